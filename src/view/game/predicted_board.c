#include "view/game/predicted_board.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void predicted_board_free(struct predicted_board *predicted)
{
    if (predicted->copy != NULL) {
        board_free(predicted->copy);
    }
    free(predicted->pending);
    *predicted = (struct predicted_board){0};
}

static void apply(struct predicted_board *predicted, const struct command *command)
{
    if (predicted->board != predicted->copy) {
        predicted->copy = board_copy(predicted->copy, predicted->board);
        predicted->board = predicted->copy;
    }
    command_apply(predicted->copy, command);
}

void predicted_board_rebase(struct predicted_board *predicted, const struct board *board,
                            uint32_t done_count)
{
    uint32_t newly_done = done_count - predicted->done_count;
    predicted->done_count = done_count;
    predicted->board = board;
    if (newly_done >= (uint32_t)predicted->pending_count) {
        predicted->pending_count = 0;
        return;
    }
    predicted->pending_count -= (int32_t)newly_done;
    memmove(predicted->pending, predicted->pending + newly_done,
            (size_t)predicted->pending_count * sizeof *predicted->pending);
    for (int32_t i = 0; i < predicted->pending_count; i++) {
        apply(predicted, &predicted->pending[i]);
    }
}

enum refusal predicted_board_add(struct predicted_board *predicted, const struct command *command)
{
    enum refusal refusal = command_check(predicted->board, command);
    if (refusal == REFUSAL_NONE) {
        apply(predicted, command);
        MEMORY_RESERVE(predicted->pending, predicted->pending_capacity,
                       predicted->pending_count + 1);
        predicted->pending[predicted->pending_count++] = *command;
    }
    return refusal;
}
