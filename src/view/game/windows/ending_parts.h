/* The parts of the last page of a game, which ending.c lays out. Each writes whole lines. */
#ifndef REDOUBT_VIEW_GAME_WINDOWS_ENDING_PARTS_H
#define REDOUBT_VIEW_GAME_WINDOWS_ENDING_PARTS_H

#include "view/game/state.h"

enum {
    ENDING_SECOND_COLUMN = 39,
};

/* From ending_result.c: the outcome and the game that it was; how the score adds up; and what it
 * earned, or why it earned nothing. */
void ending_write_headline(const struct game_screen *screen, struct sheet *sheet);
void ending_write_score(const struct game_screen *screen, struct sheet *sheet);
void ending_write_gains(const struct game_screen *screen, struct sheet *sheet);

/* From ending_level.c, in place of the headline. */
void ending_write_level(const struct game_screen *screen, struct sheet *sheet);

/* From ending_review.c. Each writes nothing if the game has given it nothing to show. */
void ending_write_cause(const struct game_screen *screen, struct sheet *sheet);
void ending_write_towers(const struct game_screen *screen, struct sheet *sheet);
void ending_write_relics(const struct game_screen *screen, struct sheet *sheet);
void ending_write_lives_chart(const struct game_screen *screen, struct sheet *sheet);
void ending_write_income_chart(const struct game_screen *screen, struct sheet *sheet);

#endif
