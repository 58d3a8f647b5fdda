/* What commands would do, found by carrying them out on a copy of the board. */
#ifndef REDOUBT_MODEL_PREVIEW_H
#define REDOUBT_MODEL_PREVIEW_H

#include "core/command.h"
#include "core/state/board.h"

enum {
    PREVIEW_MAX_COMMANDS = 64,
};

/* One command, or a line of walls. */
struct plan {
    struct command commands[PREVIEW_MAX_COMMANDS];
    int32_t count;
};

struct route_figures {
    int32_t count;
    int32_t shortest_steps;
    int32_t longest_steps;
    int32_t speed_pct; /* of enemies, with the board's effects */
    int32_t hp_pct;    /* likewise, on the route where it is highest */
};

/* Zeroed, it is empty. It belongs to one thread at a time. */
struct preview {
    struct plan plan;
    struct board *board;      /* owned; once computed, the board after the plan */
    uint32_t layout_revision; /* of the board that it was copied from */

    enum refusal refusals[PREVIEW_MAX_COMMANDS];
    int32_t accepted;
    struct purse price; /* of all that was accepted */
    struct route_figures before;
    struct route_figures after;
    bool seals;
};

void preview_free(struct preview *preview);

/* Copies the board and the plan. Call it on the thread that owns the board. */
void preview_prepare(struct preview *preview, const struct board *board, const struct plan *plan);

/*
 * Applies the plan to the copy, on any thread. Refused commands are skipped. But a single command
 * that only costs too much is applied anyway, so that the player sees what saving up would buy.
 */
void preview_compute(struct preview *preview);

bool plan_equal(const struct plan *a, const struct plan *b);

struct route_figures route_figures_of(const struct board *board);

#endif
