#include "view/game/predicted_board.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void foresight_free(struct foresight *foresight)
{
    if (foresight->copy != NULL) {
        board_free(foresight->copy);
    }
    free(foresight->pending);
    *foresight = (struct foresight){0};
}

static void apply(struct foresight *foresight, const struct command *command)
{
    if (foresight->board != foresight->copy) {
        foresight->copy = board_copy(foresight->copy, foresight->board);
        foresight->board = foresight->copy;
    }
    command_apply(foresight->copy, command);
}

void foresight_rebase(struct foresight *foresight, const struct board *board, uint32_t done_count)
{
    uint32_t newly_done = done_count - foresight->done_count;
    foresight->done_count = done_count;
    foresight->board = board;
    if (newly_done >= (uint32_t)foresight->pending_count) {
        foresight->pending_count = 0;
        return;
    }
    foresight->pending_count -= (int32_t)newly_done;
    memmove(foresight->pending, foresight->pending + newly_done,
            (size_t)foresight->pending_count * sizeof *foresight->pending);
    for (int32_t i = 0; i < foresight->pending_count; i++) {
        apply(foresight, &foresight->pending[i]);
    }
}

enum refusal foresight_add(struct foresight *foresight, const struct command *command)
{
    enum refusal refusal = command_check(foresight->board, command);
    if (refusal == REFUSAL_NONE) {
        apply(foresight, command);
        MEMORY_RESERVE(foresight->pending, foresight->pending_capacity,
                       foresight->pending_count + 1);
        foresight->pending[foresight->pending_count++] = *command;
    }
    return refusal;
}
