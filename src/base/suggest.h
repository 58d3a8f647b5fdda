/* "Did you mean...?": offer every valid name in turn, then ask for the hint. */
#ifndef REDOUBT_BASE_SUGGEST_H
#define REDOUBT_BASE_SUGGEST_H

#include <stdint.h>

enum {
    SUGGEST_HINT_BYTES = 160,
};

/* Start one as `struct suggestion s = {.typed = text};`. It borrows every name. */
struct suggestion {
    const char *typed;
    const char *nearest; /* NULL while nothing is near */
    int32_t nearest_edits;
    int32_t offered;
    char choices[SUGGEST_HINT_BYTES - 24];
    char hint[SUGGEST_HINT_BYTES];
};

void suggest_offer(struct suggestion *suggestion, const char *name);
void suggest_offer_all(struct suggestion *suggestion, const char *const names[], int32_t count);

/* The end of a message: `; did you mean "x"?`, else `; expected one of: a, b, ...`, else "". */
const char *suggest_hint(struct suggestion *suggestion);

#endif
