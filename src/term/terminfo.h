/* What the terminfo database says. Apart, because <term.h> takes a macro for every word in it. */
#ifndef REDOUBT_TERM_TERMINFO_H
#define REDOUBT_TERM_TERMINFO_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TERMINFO_SEQUENCE_BYTES = 96,
};

struct terminfo {
    bool addresses_cursor;
    bool speaks_ansi;
    int32_t colours;
    char enter[TERMINFO_SEQUENCE_BYTES]; /* to the alternate screen, with the cursor hidden */
    char leave[TERMINFO_SEQUENCE_BYTES];
};

/* False if there is no entry of that name. */
bool terminfo_read(const char *type, struct terminfo *terminfo);

#endif
