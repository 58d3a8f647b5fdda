/* A daily's result as three lines of ASCII, to paste to friends. */
#ifndef REDOUBT_VIEW_COMMON_DAILY_RESULT_H
#define REDOUBT_VIEW_COMMON_DAILY_RESULT_H

#include "core/setup.h"
#include "model/summary.h"
#include "view/widgets/canvas.h"

/* Whether the game is a finished daily, of rules under which its date names all of it. */
bool daily_result_exists(const struct summary *game);

/*
 * Appends what the game was, how each wave went, and the command that plays it. The game must have
 * a result, and `setup` be its own. `streak` is 0 unless it was the scored attempt.
 */
void daily_result_write(const struct summary *game, const struct setup *setup,
                        const struct content *content, int32_t streak, struct buffer *out);

/* Takes the whole canvas, so that nothing else is on the rows that a player selects. */
void daily_result_draw(const char *lines, bool has_mouse, struct canvas *canvas);

#endif
