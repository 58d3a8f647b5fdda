/* The cursor and what it holds, and the commands that Enter would make of them. */
#ifndef REDOUBT_VIEW_GAME_HAND_H
#define REDOUBT_VIEW_GAME_HAND_H

#include "model/preview.h"

enum tool {
    TOOL_NONE,
    TOOL_BUILDING,
    TOOL_NODE,
    TOOL_BLOCK,
    TOOL_TILE,
};

struct hand {
    struct point cursor; /* always on the board; with a tile, in the middle of a plot */
    enum tool tool;
    int32_t index; /* the building kind, deposit, Block or tile */
    int32_t turn;
    bool anchored; /* a line runs from `anchor` to the cursor */
    struct point anchor;
};

/* Empty, on the free ground nearest to a cell, or to the middle of the route. */
struct hand hand_near(const struct board *board, struct point middle);
struct hand hand_start(const struct board *board);

/* A tile goes straight to the nearest place where it fits, by choice one that does not seal. */
void hand_take(struct hand *hand, const struct board *board, enum tool tool, int32_t index);

/* A tile moves only between the plots where it fits, and turns only in the ways that fit. */
void hand_move(struct hand *hand, const struct board *board, int32_t direction, int32_t cells);
void hand_move_to(struct hand *hand, const struct board *board, struct point at);
void hand_turn(struct hand *hand, const struct board *board);

/* Holds what a build, node or place command would put down, where it would. */
void hand_mimic(struct hand *hand, const struct board *board, const struct command *command);

/* Empty if the hand is. */
void hand_plan(const struct hand *hand, const struct board *board, struct plan *plan);

/* Whether a tile fits in some turn on the plot whose top left cell is `corner`. */
bool tile_fits_plot(const struct board *board, int32_t tile, struct point corner);

#endif
