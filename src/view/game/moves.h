/* The player's moves: each turns the hand into commands, and replies with what came of it. */
#ifndef REDOUBT_VIEW_GAME_MOVES_H
#define REDOUBT_VIEW_GAME_MOVES_H

#include "view/game/state.h"

void move_place(struct game_screen *screen);
void move_line(struct game_screen *screen);
void move_upgrade(struct game_screen *screen);
void move_sell(struct game_screen *screen);
void move_priority(struct game_screen *screen);
void move_undo(struct game_screen *screen);
void move_wave(struct game_screen *screen);
void move_draft(struct game_screen *screen);

/* Takes the open draft's choice at that position: a relic for good, or a piece into the hand. */
void move_pick(struct game_screen *screen, int32_t choice);

/* The position in the open draft of the piece that was picked, or 0. */
int32_t picked_choice(const struct board *board);

/* Readies a suggested move, and says which key makes it. */
void move_suggest(struct game_screen *screen, const struct command *command, const char *reason);

#endif
