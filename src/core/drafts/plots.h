/* The tile hunter's world as a lattice of plots and open ends, where placements are judged. */
#ifndef REDOUBT_CORE_DRAFTS_PLOTS_H
#define REDOUBT_CORE_DRAFTS_PLOTS_H

#include "core/refusal.h"
#include "core/state/board.h"

enum {
    MAX_PLOTS_SIDE = MAX_BOARD_SIDE / TILE_SIDE,
    EXIT_SETS = 1 << DIRECTION_COUNT,
};

struct plot {
    bool taken;
    uint8_t open_ends; /* a bit for each edge whose centre is a spawn */
};

struct plots {
    int32_t columns;
    int32_t rows;
    int32_t spawn_count; /* on the whole board */
    struct plot plots[MAX_PLOTS_SIDE * MAX_PLOTS_SIDE];
};

/* The cell at the centre of one edge of a plot. */
struct point plots_edge_cell(struct point plot, int32_t direction);

void plots_read(struct plots *plots, const struct board *board);

/* The edges of a plot that face an open end. */
uint32_t plots_ends_facing(const struct plots *plots, struct point plot);

/* Whether a tile with this set of exits may go on a plot of the lattice. */
enum refusal plots_check(const struct plots *plots, struct point plot, uint32_t exits);

/* Whether, after that legal placement, no set of exits in the mask `offered` fits anywhere. */
bool plots_would_seal(struct plots *plots, struct point plot, uint32_t exits, uint32_t offered);

#endif
