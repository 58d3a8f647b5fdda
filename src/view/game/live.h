/*
 * What the game screen adds for someone who watches a game as it is played: the player's drafts,
 * and what they choose. It applies while the overrides say `is_live`.
 */
#ifndef REDOUBT_VIEW_GAME_LIVE_H
#define REDOUBT_VIEW_GAME_LIVE_H

#include "model/frame.h"
#include "view/widgets/sheet.h"

struct game_screen;

/* For each frame, with its events: logs how a draft has ended, and then closes its window. */
void live_follow_frame(struct game_screen *screen, const struct frame *frame);

/*
 * Opens the window of a draft that the player has paused to choose from, once for each draft. It
 * closes again when they go on, or are no longer present.
 */
void live_show_draft(struct game_screen *screen, bool is_present);

/* For the status row: what the player has to choose from or to place. False with no draft open. */
bool live_put_draft(const struct game_screen *screen, struct sheet *sheet);

#endif
