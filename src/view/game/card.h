/* A few narrow lines about one thing on the board, for the side panels. */
#ifndef REDOUBT_VIEW_GAME_CARD_H
#define REDOUBT_VIEW_GAME_CARD_H

#include "view/game/state.h"

/* What is in the hand, else what is under the cursor. Bare ground draws nothing. */
void card_draw(const struct game_screen *screen, struct sheet *sheet);

/* A boss's name, health and coming move. */
void card_draw_boss(struct sheet *sheet, const struct board *board, int32_t slot);

/* A live enemy's health, shield and statuses. */
void card_draw_enemy(struct sheet *sheet, const struct board *board, int32_t slot);

/* A camp's processing queue on the current line. It changes only when a load comes or goes. */
void card_draw_queue(struct sheet *sheet, const struct camp *camp);

const char *card_worker_words(const struct worker *worker);
void card_draw_terrain(struct sheet *sheet, const struct board *board, struct point at);

#endif
