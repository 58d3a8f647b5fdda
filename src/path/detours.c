/*
 * Hadlock's minimum-detour search, on bitboards.
 *
 * A step leads either outward, away from the goal, or inward, which is a detour. So a cell's
 * distance is its Manhattan distance plus twice the fewest detours that reach it. Round n of the
 * search takes one step inward from the cells of round n - 1, then all the steps outward that it
 * can. Scattered walls force few detours, so there are few rounds, and each finds long runs of
 * cells.
 *
 * The grid is cut into tiles, starting at the goal, and a tile's row is a word with a bit for each
 * cell. Tiles are mirrored so that outward is always toward higher bits and later rows. One
 * addition then floods a whole row, as the carry runs through open cells and stops at a wall.
 */
#include "path/detours.h"

#include <string.h>

#include "base/integer.h"

enum {
    TILE_WIDTH = 64,
    TILE_HEIGHT = 10, /* a vector for each row still leaves registers to work in */
    LAST_ROW = TILE_HEIGHT - 1,
    ROUND_BITS = 14, /* enough for any distance that fits an int16_t */
    IS_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__,
    LEAST_SIDE = 64, /* of a grid: in a smaller one, tiles are mostly empty */
};

/* The search gives up once it has cost more than a search by cells of the tiles it has reached. */
enum {
    CELLS_PER_FLOOD = 22,    /* that search does as many cells in the time of one flood */
    IDLE_TILES_PER_CELL = 4, /* and one cell while as many tiles are passed over */
    ALLOWANCE_DIVISOR = 16,  /* the first tiles may overspend by this part of the grid */
};

/* Where a tile lies along the x or the y axis. Places count the grid's border as 0. */
struct extent {
    int32_t start;      /* the place nearest the goal */
    int32_t outward;    /* 1 or -1 */
    int32_t length;     /* as far as the border */
    int32_t inner;      /* the offset, in columns or rows of tiles, of the next tile inward */
    int32_t inner_edge; /* the bit or row of that tile which touches this one */
};

struct bit_tile {
    uint64_t open[TILE_HEIGHT];
    uint64_t unvisited[TILE_HEIGHT];
    uint64_t seeds[TILE_HEIGHT]; /* where its next flood starts */
    /* Plane p has bit p of each cell's round, counted from `first_round`, in Gray code. */
    uint64_t planes[ROUND_BITS][TILE_HEIGHT];
    int32_t plane_count;
    int32_t first_round; /* or -1 */
    int32_t last_round;
    struct extent x;
    struct extent y;
};

/*
 * A row of tiles runs from the goal to the right border, then from the goal to the left one, and
 * the rows run down and then up. So a step outward always leads to a later tile.
 */
struct tiling {
    struct bit_tile *tiles;
    bool *has_seeds; /* by tile */
    int32_t columns;
    int32_t count;
};

/* Enough to cover `places` wherever the goal cuts them. */
static int32_t tiles_along(int32_t places, int32_t tile_length)
{
    return (places - 2) / tile_length + 2;
}

static struct extent extent_of(int32_t tile, int32_t goal, int32_t places, int32_t tile_length)
{
    const int32_t first_mirrored = (places - goal + tile_length - 1) / tile_length;
    const bool is_mirrored = tile >= first_mirrored;
    const int32_t skipped = (is_mirrored ? tile - first_mirrored : tile) * tile_length;
    return (struct extent){
        .start = is_mirrored ? goal - 1 - skipped : goal + skipped,
        .outward = is_mirrored ? -1 : 1,
        .length = int_clamp((is_mirrored ? goal : places - goal) - 1 - skipped, 0, tile_length),
        .inner = skipped > 0 ? -1 : (is_mirrored ? -first_mirrored : first_mirrored),
        .inner_edge = skipped > 0 ? tile_length - 1 : 0,
    };
}

size_t detours_scratch_bytes(const struct grid *grid)
{
    /* A spare row of tiles is there to be given no seeds by the last. */
    const int32_t count =
        tiles_along(grid->stride, TILE_WIDTH) * (tiles_along(grid->height + 2, TILE_HEIGHT) + 1);
    return int_min(grid->width, grid->height) < LEAST_SIDE
               ? 0
               : (size_t)count * (sizeof(struct bit_tile) + sizeof(bool));
}

/* Eight bytes of 0 or 1 as eight bits: the product gathers them in its top byte. */
static uint64_t pack_byte(const uint8_t cells[], bool is_mirrored)
{
    uint64_t bytes;
    memcpy(&bytes, cells, sizeof bytes);
    return bytes * (is_mirrored != IS_BIG_ENDIAN ? 0x8040201008040201 : 0x0102040810204080) >> 56;
}

/* A row may take in a few cells from beyond the border, where no flood comes. */
static void read_tile(struct bit_tile *tile, const struct grid *grid)
{
    const bool is_mirrored = tile->x.outward < 0;
    for (int32_t row = 0; row < TILE_HEIGHT; row++) {
        const int32_t y = tile->y.start + row * tile->y.outward;
        uint64_t open = 0;
        if (row < tile->y.length) {
            const uint8_t *cells = &grid->open[y * grid->stride + tile->x.start - 7 * is_mirrored];
#pragma GCC unroll 8
            for (int32_t bit = 0; bit < TILE_WIDTH; bit += 8) {
                if (bit >= tile->x.length) {
                    break;
                }
                open |= pack_byte(cells + bit * tile->x.outward, is_mirrored) << bit;
            }
        }
        tile->open[row] = tile->unvisited[row] = open;
        tile->seeds[row] = 0;
    }
    tile->plane_count = 0;
    tile->first_round = -1;
}

/*
 * Gives the round's number to all the unvisited cells; those that this flood finds will keep it. In
 * Gray code, a number differs from the one before it in a single plane.
 */
static void number_unvisited(struct bit_tile *tile, int32_t round)
{
    const uint32_t number = (uint32_t)(round - tile->first_round);
    const uint32_t changes = number ^ (uint32_t)(tile->last_round - tile->first_round);
    tile->last_round = round;
    while (number >> tile->plane_count != 0) {
        memset(tile->planes[tile->plane_count++], 0, sizeof *tile->planes);
    }
    for (uint32_t planes = changes ^ changes >> 1; planes != 0; planes &= planes - 1) {
        const int32_t plane = __builtin_ctz(planes);
#pragma GCC unroll 8
        for (int32_t row = 0; row < TILE_HEIGHT; row++) {
            tile->planes[plane][row] ^= tile->unvisited[row];
        }
    }
}

static void seed_row(struct tiling tiling, int32_t index, int32_t row, uint64_t cells)
{
    cells &= tiling.tiles[index].unvisited[row];
    tiling.tiles[index].seeds[row] |= cells;
    tiling.has_seeds[index] |= cells != 0;
}

static inline void seed_column(struct tiling tiling, int32_t index, int32_t bit,
                               const uint64_t found[restrict], int32_t found_bit)
{
    struct bit_tile *tile = &tiling.tiles[index];
    uint64_t any = 0;
    for (int32_t row = 0; row < TILE_HEIGHT; row++) {
        const uint64_t cell = (found[row] >> found_bit & 1) << bit & tile->unvisited[row];
        tile->seeds[row] |= cell;
        any |= cell;
    }
    tiling.has_seeds[index] |= any != 0;
}

/*
 * Floods outward from a tile's seeds, and seeds the unvisited cells beside those found. The later
 * tiles take theirs up in this round; this tile and the earlier ones, in the next.
 */
static void flood(struct tiling tiling, int32_t index)
{
    struct bit_tile *tile = &tiling.tiles[index];
    uint64_t found[TILE_HEIGHT];
    uint64_t columns = 0;
    uint64_t any_seeds = 0;
    uint64_t cells = 0;
#pragma GCC unroll TILE_HEIGHT
    for (int32_t row = 0; row < TILE_HEIGHT; row++) {
        const uint64_t unvisited = tile->unvisited[row];
        const uint64_t seeds = (tile->seeds[row] | cells) & unvisited;
        /* The sum clears each run from its first seed on, but may set the later seeds again. */
        tile->unvisited[row] = (unvisited + seeds) & (unvisited ^ seeds);
        found[row] = cells = unvisited ^ tile->unvisited[row];
        columns |= cells;
        if (row > 0) {
            tile->seeds[row - 1] = (found[row - 1] >> 1 | cells) & tile->unvisited[row - 1];
            any_seeds |= tile->seeds[row - 1];
        }
    }
    tile->seeds[LAST_ROW] = cells >> 1 & tile->unvisited[LAST_ROW];
    tiling.has_seeds[index] = (any_seeds | tile->seeds[LAST_ROW]) != 0;
    seed_row(tiling, index + tiling.columns, 0, found[LAST_ROW]);
    seed_row(tiling, index + tile->y.inner * tiling.columns, tile->y.inner_edge, found[0]);
    if (columns >> (TILE_WIDTH - 1) != 0) {
        seed_column(tiling, index + 1, 0, found, TILE_WIDTH - 1);
    }
    if ((columns & 1) != 0) {
        seed_column(tiling, index + tile->x.inner, tile->x.inner_edge, found, 0);
    }
}

/* Entry n has the bits of n, and entry 256 + n has them mirrored. */
#define LANE(n, x) (-((n) >> ((n) < 256 ? (x) : 7 - (x)) & 1))
#define LANES_1(n)                                                                          \
    {                                                                                       \
        LANE(n, 0), LANE(n, 1), LANE(n, 2), LANE(n, 3), LANE(n, 4), LANE(n, 5), LANE(n, 6), \
            LANE(n, 7)                                                                      \
    }
#define LANES_4(n) LANES_1(n), LANES_1((n) + 1), LANES_1((n) + 2), LANES_1((n) + 3)
#define LANES_16(n) LANES_4(n), LANES_4((n) + 4), LANES_4((n) + 8), LANES_4((n) + 12)
#define LANES_64(n) LANES_16(n), LANES_16((n) + 16), LANES_16((n) + 32), LANES_16((n) + 48)
#define LANES_256(n) LANES_64(n), LANES_64((n) + 64), LANES_64((n) + 128), LANES_64((n) + 192)

/* The opposite of pack_byte(), with each bit as 0 or -1. */
static const int16_t unpacked[2][256][8] = {{LANES_256(0)}, {LANES_256(256)}};

static inline uint8_t byte_of(const uint64_t *word, int32_t byte)
{
    return ((const uint8_t *)word)[IS_BIG_ENDIAN ? 7 - byte : byte];
}

/*
 * Writes eight columns of a tile, each row as one vector. The steps are all -1 before, and are
 * merged with an AND, so that what lies beyond the border changes nothing. To keep `rounds` in
 * registers, this is not inlined and its loops over rows are unrolled. Those over x are not
 * unrolled, as they would then not be vectorised.
 */
__attribute__((noinline)) static void write_columns(int32_t steps[], ptrdiff_t stride,
                                                    const struct bit_tile *tile, int32_t bit,
                                                    int32_t least_steps)
{
    static const int16_t columns[2][8] = {{0, 1, 2, 3, 4, 5, 6, 7}, {7, 6, 5, 4, 3, 2, 1, 0}};
    const bool is_mirrored = tile->x.outward < 0;
    const int16_t(*lanes)[8] = unpacked[is_mirrored];
    int16_t rounds[TILE_HEIGHT][8];
#pragma GCC unroll TILE_HEIGHT
    for (int32_t row = 0; row < TILE_HEIGHT; row++) {
#pragma GCC unroll 1
        for (int32_t x = 0; x < 8; x++) {
            rounds[row][x] = 0;
        }
    }
    for (int32_t plane = tile->plane_count - 1; plane >= 0; plane--) {
#pragma GCC unroll TILE_HEIGHT
        for (int32_t row = 0; row < TILE_HEIGHT; row++) {
            const int16_t *is_set = lanes[byte_of(&tile->planes[plane][row], bit / 8)];
#pragma GCC unroll 1
            for (int32_t x = 0; x < 8; x++) {
                rounds[row][x] = (int16_t)(2 * rounds[row][x] - is_set[x]);
            }
        }
    }
    const int32_t row_count = tile->y.length;
#pragma GCC unroll TILE_HEIGHT
    for (int32_t row = 0; row < TILE_HEIGHT; row++) {
        if (row == row_count) {
            break;
        }
        const int16_t *is_unreached = lanes[byte_of(&tile->unvisited[row], bit / 8)];
#pragma GCC unroll 1
        for (int32_t x = 0; x < 8; x++) {
            const int32_t outward = least_steps + columns[is_mirrored][x] + row;
            steps[row * stride + x] &= (int16_t)((outward + 2 * rounds[row][x]) | is_unreached[x]);
        }
    }
}

static void write_tile(int32_t steps[], const struct grid *grid, struct bit_tile *tile,
                       struct point goal)
{
    /* From Gray code to binary. */
    for (int32_t plane = tile->plane_count - 1; plane > 0; plane--) {
        for (int32_t row = 0; row < TILE_HEIGHT; row++) {
            tile->planes[plane - 1][row] ^= tile->planes[plane][row];
        }
    }
    for (int32_t row = 0; row < TILE_HEIGHT; row++) {
        tile->unvisited[row] |= ~tile->open[row]; /* walls are unreached too */
    }
    const struct point corner = {tile->x.start, tile->y.start};
    const int32_t least_steps = point_manhattan_steps(goal, corner) + 2 * tile->first_round;
    int32_t *first = &steps[corner.y * grid->stride + corner.x - (tile->x.outward < 0 ? 7 : 0)];
    for (int32_t bit = 0; bit < tile->x.length; bit += 8) {
        write_columns(first + bit * tile->x.outward, tile->y.outward * grid->stride, tile, bit,
                      least_steps + bit);
    }
}

static enum detours_outcome search(struct tiling tiling, const struct grid *grid,
                                   const struct progress *progress)
{
    int32_t reached = 0;
    int32_t cost = 0;
    bool has_flooded = true;
    seed_row(tiling, 0, 0, 1);
    for (int32_t round = 0; has_flooded; round++) {
        if (!progress_report(progress, "cells", reached, grid->cell_count)) {
            return DETOURS_STOPPED;
        }
        if (cost > reached + grid->cell_count / ALLOWANCE_DIVISOR ||
            grid->width + grid->height + 2 * round > INT16_MAX) {
            return DETOURS_DECLINED;
        }
        cost += tiling.count / IDLE_TILES_PER_CELL;
        has_flooded = false;
        for (int32_t index = 0; index < tiling.count; index++) {
            if (!tiling.has_seeds[index]) {
                continue;
            }
            struct bit_tile *tile = &tiling.tiles[index];
            if (tile->first_round < 0) {
                tile->first_round = tile->last_round = round;
                reached += tile->x.length * tile->y.length;
            }
            number_unvisited(tile, round);
            flood(tiling, index);
            cost += CELLS_PER_FLOOD;
            has_flooded = true;
        }
    }
    return DETOURS_FILLED;
}

enum detours_outcome detours_fill_steps(int32_t steps[], const struct grid *grid, int32_t goal,
                                        void *scratch, const struct progress *progress)
{
    if (detours_scratch_bytes(grid) == 0) {
        return DETOURS_DECLINED;
    }
    const struct point origin = {goal % grid->stride, goal / grid->stride};
    struct tiling tiling = {.tiles = scratch, .columns = tiles_along(grid->stride, TILE_WIDTH)};
    tiling.count = tiling.columns * tiles_along(grid->height + 2, TILE_HEIGHT);
    tiling.has_seeds = (bool *)&tiling.tiles[tiling.count + tiling.columns];
    for (int32_t index = 0; index < tiling.count + tiling.columns; index++) {
        struct bit_tile *tile = &tiling.tiles[index];
        tile->x = extent_of(index % tiling.columns, origin.x, grid->stride, TILE_WIDTH);
        tile->y = extent_of(index / tiling.columns, origin.y, grid->height + 2, TILE_HEIGHT);
        read_tile(tile, grid);
        tiling.has_seeds[index] = false;
    }
    const enum detours_outcome outcome = search(tiling, grid, progress);
    if (outcome == DETOURS_FILLED) {
        memset(steps, -1, (size_t)grid->cell_count * sizeof *steps);
        for (int32_t index = 0; index < tiling.count; index++) {
            if (tiling.tiles[index].first_round >= 0) {
                write_tile(steps, grid, &tiling.tiles[index], origin);
            }
        }
    }
    return outcome;
}
