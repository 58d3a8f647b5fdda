/* Who played a game. It is kept in the recording, and no rule of a board reads it. */
#ifndef REDOUBT_MODEL_ROSTER_H
#define REDOUBT_MODEL_ROSTER_H

#include <stdint.h>

#include "core/units.h"

enum {
    ROSTER_NAME_BYTES = 16 * 4 + 1, /* sixteen characters of UTF-8 */
};

/* Zeroed, it names nobody. */
struct roster {
    char names[MAX_SEATS][ROSTER_NAME_BYTES]; /* by seat; each passes text_is_safe() */
    uint64_t host_seed;                       /* of a match: orders its ring */
};

#endif
