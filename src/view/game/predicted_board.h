/*
 * The board as it will be: the latest frame's, with the commands that are still on their way
 * carried out on a copy. The same serves a simulation thread a millisecond behind and a host a
 * round trip away.
 */
#ifndef REDOUBT_VIEW_GAME_PREDICTED_BOARD_H
#define REDOUBT_VIEW_GAME_PREDICTED_BOARD_H

#include "core/command.h"

/* Zeroed, it waits for a board. */
struct predicted_board {
    const struct board *board; /* the frame's, or `copy` */
    struct board *copy;
    struct command *pending;
    int32_t pending_count;
    int32_t pending_capacity;
    uint32_t done_count;
};

void predicted_board_free(struct predicted_board *predicted);

/* Starts again from a board on which `done_count` commands have been tried. It is borrowed. */
void predicted_board_rebase(struct predicted_board *predicted, const struct board *board,
                            uint32_t done_count);

/* Carries out a command ahead of time. A refused one is not kept. */
enum refusal predicted_board_add(struct predicted_board *predicted, const struct command *command);

#endif
