/*
 * Tiles: the world of the tile hunter is a lattice of plots, each TILE_SIDE cells square. A plot
 * that is all water is empty, and a road that ends at an empty plot is a spawn.
 */
#ifndef REDOUBT_CORE_DRAFTS_TILES_H
#define REDOUBT_CORE_DRAFTS_TILES_H

#include "core/refusal.h"
#include "core/state/board.h"

/* The map letter at `at` within a tile that is turned clockwise. */
char tile_letter(const struct tile *tile, int32_t turn, struct point at);

/* The kind of building that comes with that cell, or NONE. */
int32_t tile_square(const struct tile *tile, int32_t turn, struct point at);

/* A bit for each `enum direction` in which its road leaves. */
uint32_t tile_exits(const struct tile *tile, int32_t turn);

/* `at` is the top left cell of a plot. */
enum refusal tile_check(const struct board *board, int32_t tile, int32_t turn, struct point at);

/* Whether a legal placement would leave no end that any tile on offer in this game fits. */
bool tile_would_seal(const struct board *board, int32_t tile, int32_t turn, struct point at);

/* Lays its cells and joins its roads. tile_place() also gives its relic, and may seal the map. */
void tile_lay(struct board *board, int32_t tile, int32_t turn, struct point at);
void tile_place(struct board *board, int32_t tile, int32_t turn, struct point at);

/* Whether the difficulty offers this tile. */
bool tile_is_offered(const struct board *board, int32_t tile);

/* Sets of exits, as bits of a mask by tile_exits(), that can be placed somewhere. */
struct tile_fits {
    uint32_t legal;
    uint32_t safe; /* without sealing the map */
};

struct tile_fits tiles_find_fits(const struct board *board);

/* Whether the tile, in some turn, is in one of those masks. */
bool tile_is_among(const struct tile *tile, uint32_t fits);

enum {
    MAX_PLOTS_SIDE = MAX_BOARD_SIDE / TILE_SIDE,
    EXIT_SETS = 1 << DIRECTION_COUNT,
};

struct plot {
    bool taken;
    uint8_t open_ends; /* a bit for each edge whose centre is a spawn */
};

/* The board as plots and open ends, which is all that a placement depends on. */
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

#endif
