/* The names that people on a server may choose, and when two could be taken for each other. */
#ifndef REDOUBT_MODEL_SERVER_NAME_H
#define REDOUBT_MODEL_SERVER_NAME_H

#include "base/error.h"
#include "model/roster.h"
#include "model/summary.h"

enum {
    NAME_MIN_CHARACTERS = 2,
    NAME_SKELETON_BYTES = 2 * SUMMARY_NAME_BYTES,
};

/* What the bot in each seat of a match is called. */
extern const char *const name_of_bot[MAX_SEATS];

/*
 * Names look alike if they have the same skeleton, after Unicode's report on confusable text: the
 * name with no case, accent, space or punctuation, and with one letter standing for all that
 * resemble it. "Ada_1", "ada-l" and "ÅDAI" have one skeleton. Any text has one, perhaps empty.
 */
struct name_skeleton {
    char text[NAME_SKELETON_BYTES];
};

struct name_skeleton name_skeleton(const char *name);

/* Whether it looks like the name of a bot, of a guest, or of those who run the server. */
bool name_is_reserved(const char *name);

/* Whether it may be chosen, if nobody has it. The error is for the one who typed it. */
bool name_check(const char *name, struct error *error);

#endif
