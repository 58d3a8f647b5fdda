/* Lessons from JSON, in the format of redoubt-teaching(7). */
#ifndef REDOUBT_FORMAT_LAB_LESSON_FILE_H
#define REDOUBT_FORMAT_LAB_LESSON_FILE_H

#include "base/error.h"
#include "base/lines.h"
#include "model/lesson.h"

enum {
    LESSON_FORMAT_VERSION = 1,
    LESSON_MAX_FILE_BYTES = 4 << 20,
};

/* Success fills `*lesson` for lesson_free(); failure leaves it alone. */
bool lesson_read(struct source source, struct lesson *lesson, struct error *error);

#endif
