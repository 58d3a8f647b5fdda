#include "core/drafts/plots.h"

static int32_t index_of(const struct plots *plots, struct point plot)
{
    return plot.y * plots->columns + plot.x;
}

static bool contains(const struct plots *plots, struct point plot)
{
    return point_inside(plot, plots->columns, plots->rows);
}

static int32_t count_edges(uint32_t edges)
{
    return (int32_t)((edges & 1) + (edges >> 1 & 1) + (edges >> 2 & 1) + (edges >> 3 & 1));
}

struct point plots_edge_cell(struct point plot, int32_t direction)
{
    struct point way = point_step((struct point){0, 0}, direction);
    int32_t half = TILE_SIDE / 2;
    return (struct point){plot.x * TILE_SIDE + half + way.x * half,
                          plot.y * TILE_SIDE + half + way.y * half};
}

static struct plot read_plot(const struct board *board, struct point plot)
{
    struct plot read = {0};
    for (int32_t i = 0; !read.taken && i < TILE_SIDE * TILE_SIDE; i++) {
        struct point at = {plot.x * TILE_SIDE + i % TILE_SIDE, plot.y * TILE_SIDE + i / TILE_SIDE};
        read.taken = board_cell(board, at)->terrain != TERRAIN_WATER;
    }
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (board_cell(board, plots_edge_cell(plot, direction))->terrain == TERRAIN_SPAWN) {
            read.open_ends = (uint8_t)(read.open_ends | 1 << direction);
        }
    }
    return read;
}

void plots_read(struct plots *plots, const struct board *board)
{
    plots->columns = board->grid.width / TILE_SIDE;
    plots->rows = board->grid.height / TILE_SIDE;
    plots->spawn_count = board->route_count;
    for (struct point plot = {0, 0}; plot.y < plots->rows; plot.y++) {
        for (plot.x = 0; plot.x < plots->columns; plot.x++) {
            plots->plots[index_of(plots, plot)] = read_plot(board, plot);
        }
    }
}

/* What lies round a plot, each as a set of its edges. */
struct surroundings {
    uint32_t ends;
    uint32_t taken;
    uint32_t outside;
};

static struct surroundings look_round(const struct plots *plots, struct point plot)
{
    struct surroundings round = {0};
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        struct point next = point_step(plot, direction);
        if (!contains(plots, next)) {
            round.outside |= 1u << direction;
            continue;
        }
        const struct plot *neighbour = &plots->plots[index_of(plots, next)];
        round.taken |= (uint32_t)neighbour->taken << direction;
        round.ends |= (uint32_t)(neighbour->open_ends >> direction_opposite(direction) & 1)
                      << direction;
    }
    return round;
}

uint32_t plots_ends_facing(const struct plots *plots, struct point plot)
{
    return look_round(plots, plot).ends;
}

enum refusal plots_check(const struct plots *plots, struct point plot, uint32_t exits)
{
    if (plots->plots[index_of(plots, plot)].taken) {
        return REFUSAL_OCCUPIED;
    }
    struct surroundings round = look_round(plots, plot);
    if ((exits & round.ends) == 0) {
        return REFUSAL_NOT_JOINED;
    }
    if ((exits & round.taken) != round.ends) {
        return REFUSAL_ROAD_MISMATCH;
    }
    if (exits & round.outside) {
        return REFUSAL_OFF_WORLD;
    }
    bool ends_remain = exits != round.ends || plots->spawn_count > count_edges(round.ends);
    return ends_remain ? REFUSAL_NONE : REFUSAL_NO_OPEN_END;
}

static bool anything_fits(const struct plots *plots, uint32_t offered)
{
    for (struct point plot = {0, 0}; plot.y < plots->rows; plot.y++) {
        for (plot.x = 0; plot.x < plots->columns; plot.x++) {
            if (plots->plots[index_of(plots, plot)].taken || plots_ends_facing(plots, plot) == 0) {
                continue;
            }
            for (uint32_t exits = 0; exits < EXIT_SETS; exits++) {
                if (offered >> exits & 1 && plots_check(plots, plot, exits) == REFUSAL_NONE) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* The ends that it joins keep their bits, which is harmless: they face a taken plot. */
bool plots_would_seal(struct plots *plots, struct point plot, uint32_t exits, uint32_t offered)
{
    uint32_t joined = plots_ends_facing(plots, plot);
    int32_t spawn_count = plots->spawn_count;
    plots->plots[index_of(plots, plot)] = (struct plot){true, (uint8_t)(exits & ~joined)};
    plots->spawn_count += count_edges(exits & ~joined) - count_edges(joined);
    bool sealed = !anything_fits(plots, offered);
    plots->plots[index_of(plots, plot)] = (struct plot){0};
    plots->spawn_count = spawn_count;
    return sealed;
}
