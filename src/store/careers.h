/* Reads a player's career from their results, and the achievements that ship with the game. */
#ifndef REDOUBT_STORE_CAREERS_H
#define REDOUBT_STORE_CAREERS_H

#include "core/level.h"
#include "model/career.h"
#include "store/store.h"

/*
 * Replaces `career`, which starts zeroed. With a NULL store it is unknown. False with something to
 * tell the player; the career then still holds all that could be read.
 */
bool careers_read(const struct store *store, struct career *career, struct error *error);

/* What a game that has been given to results_note() added. Zeroed if that cannot be read. */
struct gains careers_read_gains(const struct store *store, const struct summary *game,
                                const struct content *content,
                                const struct achievements *achievements);

/*
 * The name under which a career has a level: its own if it is a shipped one, word for word, and
 * otherwise "own/" and that. Returns whether it is shipped, for which it reads the shipped file.
 */
bool careers_name_level(const struct level *level, char name[SUMMARY_NAME_BYTES]);

/* Fills a zeroed list, for achievements_free(). The data folder of release 1.0 has none. */
bool careers_load_achievements(struct achievements *achievements, struct error *error);

#endif
