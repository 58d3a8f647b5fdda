/* What kind of terminal this is and how to paint on it, from TERM, the locale and their kin. */
#ifndef REDOUBT_TERM_PROFILE_H
#define REDOUBT_TERM_PROFILE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "term/painter.h"
#include "term/terminfo.h"

enum {
    PROFILE_TYPE_BYTES = 64,
};

struct profile {
    const struct painter *painter;
    char type[PROFILE_TYPE_BYTES]; /* the name to give the painter */
    struct terminfo terminfo;      /* an xterm's, where the terminal has no entry */
    int32_t colours;               /* as in `struct depth` */
    bool utf8;
};

/* Also sets LC_CTYPE. `painter` is a name, or NULL to choose. Refuses what cannot show a game. */
bool profile_detect(struct profile *profile, const char *painter, struct error *error);

#endif
