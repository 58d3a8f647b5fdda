/* What the keys do with a draft: open it, pick a choice, and find a place for the piece. */
#ifndef REDOUBT_VIEW_GAME_INPUT_DRAFTING_H
#define REDOUBT_VIEW_GAME_INPUT_DRAFTING_H

#include "view/game/state.h"

/* Opens its window, even if it is a friend's; or replies that there is none. */
void drafting_open(struct game_screen *screen);

/* Picks the open draft's choice at that position. A Block or a tile becomes the cursor's tool. */
void drafting_pick(struct game_screen *screen, int32_t choice);

/* Swaps the piece in hand for the draft's next. */
void drafting_pick_next(struct game_screen *screen);

/* Moves the piece in hand through its best places. From any other place it goes to the first. */
void drafting_step_through_places(struct game_screen *screen, int32_t step);

#endif
