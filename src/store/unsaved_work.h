/* Keeps a map or a level that was being edited when the program had to end. */
#ifndef REDOUBT_STORE_UNSAVED_WORK_H
#define REDOUBT_STORE_UNSAVED_WORK_H

#include "store/store.h"

struct unsaved_kind {
    const char *noun;
    const char *folder; /* within the player's */
    const char *suffix;
    const char *lab_flag; /* what `redoubt lab` takes before such a name */
};

/*
 * Writes the text among the player's own files, as the first free of "unsaved", "unsaved-2" and so
 * on; a kiosk keeps five, and then replaces the oldest. It tells the player where, or why not, once
 * the screen is gone. `store` may be NULL.
 */
void unsaved_work_keep(const struct store *store, const struct unsaved_kind *kind,
                       const struct buffer *text, bool has_crashed);

#endif
