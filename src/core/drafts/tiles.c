#include "core/drafts/tiles.h"

#include "base/integer.h"
#include "core/build/layout.h"
#include "core/drafts/relics.h"
#include "core/state/board.h"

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

/* Reads the plots within `reach` rows and columns of one, and leaves the others unset. */
static void read_plots_near(struct plots *plots, const struct board *board, struct point middle,
                            int32_t reach)
{
    plots->columns = board->grid.width / TILE_SIDE;
    plots->rows = board->grid.height / TILE_SIDE;
    plots->spawn_count = board->route_count;
    struct point first = {int_max(middle.x - reach, 0), int_max(middle.y - reach, 0)};
    struct point last = {int_min(middle.x + reach, plots->columns - 1),
                         int_min(middle.y + reach, plots->rows - 1)};
    for (struct point plot = first; plot.y <= last.y; plot.y++) {
        for (plot.x = first.x; plot.x <= last.x; plot.x++) {
            plots->plots[index_of(plots, plot)] = read_plot(board, plot);
        }
    }
}

void plots_read(struct plots *plots, const struct board *board)
{
    read_plots_near(plots, board, (struct point){0, 0}, MAX_PLOTS_SIDE);
}

/* What lies round a plot, each as a set of its edges. */
struct surroundings {
    uint32_t ends;
    uint32_t taken;
    uint32_t outside;
};

static struct surroundings surroundings_of(const struct plots *plots, struct point plot)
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
    return surroundings_of(plots, plot).ends;
}

/* Whether a tile with this set of exits may go on a plot. Only its neighbours matter. */
static enum refusal plots_check(const struct plots *plots, struct point plot, uint32_t exits)
{
    if (plots->plots[index_of(plots, plot)].taken) {
        return REFUSAL_OCCUPIED;
    }
    struct surroundings round = surroundings_of(plots, plot);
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

/*
 * Whether, after that legal placement, no set of exits in the mask `offered` fits anywhere. The
 * ends that it joins keep their bits, which is harmless: they face a taken plot.
 */
static bool plots_would_seal(struct plots *plots, struct point plot, uint32_t exits,
                             uint32_t offered)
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

/* Where a cell of a turned tile lies in the tile as it is written. */
static struct point unturn(int32_t turn, struct point at)
{
    for (int32_t quarter = 0; quarter < turn; quarter++) {
        at = (struct point){at.y, TILE_SIDE - 1 - at.x};
    }
    return at;
}

char tile_letter(const struct tile *tile, int32_t turn, struct point at)
{
    at = unturn(turn, at);
    return tile->rows[at.y][at.x];
}

int32_t tile_square(const struct tile *tile, int32_t turn, struct point at)
{
    at = unturn(turn, at);
    return tile->squares[at.y][at.x];
}

uint32_t tile_exits(const struct tile *tile, int32_t turn)
{
    uint32_t exits = 0;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        char letter = tile_letter(tile, turn, plots_edge_cell((struct point){0, 0}, direction));
        exits |= (uint32_t)(letter == MAP_ROAD) << direction;
    }
    return exits;
}

/* The sets of exits that a tile has in its four turns, as a mask. */
static uint32_t exit_sets(const struct tile *tile)
{
    uint32_t exits = tile_exits(tile, 0);
    uint32_t sets = 0;
    for (int32_t turn = 0; turn < DIRECTION_COUNT; turn++) {
        sets |= 1u << exits;
        exits = (exits << 1 | exits >> (DIRECTION_COUNT - 1)) % EXIT_SETS;
    }
    return sets;
}

bool tile_is_among(const struct tile *tile, uint32_t fits)
{
    return (exit_sets(tile) & fits) != 0;
}

bool tile_is_offered(const struct board *board, int32_t tile)
{
    int32_t tier = board->content->tiles[tile].tier;
    return tier > 0 &&
           tier <= board->content->rules.difficulties[board->setup->difficulty].tile_tier;
}

static uint32_t offered_sets(const struct board *board)
{
    uint32_t sets = 0;
    for (int32_t tile = 0; tile < board->content->counts[SECTION_TILES]; tile++) {
        sets |= tile_is_offered(board, tile) ? exit_sets(&board->content->tiles[tile]) : 0;
    }
    return sets;
}

static struct point plot_at(struct point at)
{
    return (struct point){at.x / TILE_SIDE, at.y / TILE_SIDE};
}

enum refusal tile_check(const struct board *board, int32_t tile, int32_t turn, struct point at)
{
    if (board->ruleset.ground != GROUND_ROAD || board->content->tiles[tile].tier == 0) {
        return REFUSAL_LOCKED;
    }
    if (!point_inside(at, board->grid.width - TILE_SIDE + 1, board->grid.height - TILE_SIDE + 1)) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    if (at.x % TILE_SIDE != 0 || at.y % TILE_SIDE != 0) {
        return REFUSAL_OFF_GRID;
    }
    struct plots plots;
    read_plots_near(&plots, board, plot_at(at), 1);
    return plots_check(&plots, plot_at(at), tile_exits(&board->content->tiles[tile], turn));
}

bool tile_would_seal(const struct board *board, int32_t tile, int32_t turn, struct point at)
{
    struct plots plots;
    plots_read(&plots, board);
    uint32_t exits = tile_exits(&board->content->tiles[tile], turn);
    return plots_would_seal(&plots, plot_at(at), exits, offered_sets(board));
}

struct tile_fits tiles_find_fits(const struct board *board)
{
    struct plots plots;
    plots_read(&plots, board);
    uint32_t offered = offered_sets(board);
    struct tile_fits fits = {0};
    for (struct point plot = {0, 0}; plot.y < plots.rows; plot.y++) {
        for (plot.x = 0; plot.x < plots.columns; plot.x++) {
            for (uint32_t exits = 0; exits < EXIT_SETS; exits++) {
                if (fits.safe >> exits & 1 || plots_check(&plots, plot, exits) != REFUSAL_NONE) {
                    continue;
                }
                fits.legal |= 1u << exits;
                fits.safe |= (uint32_t)!plots_would_seal(&plots, plot, exits, offered) << exits;
            }
        }
    }
    return fits;
}

/* Each exit closes the open end that it meets, or else is one. */
static void join_roads(struct board *board, struct point plot, uint32_t exits)
{
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        struct point edge = plots_edge_cell(plot, direction);
        struct cell *beyond = layout_cell(board, point_step(edge, direction));
        if (!(exits >> direction & 1)) {
            continue;
        }
        if (beyond->terrain == TERRAIN_SPAWN) {
            beyond->terrain = TERRAIN_ROAD;
        } else {
            layout_cell(board, edge)->terrain = TERRAIN_SPAWN;
        }
    }
}

void tile_lay(struct board *board, int32_t tile, int32_t turn, struct point at)
{
    const struct tile *placed = &board->content->tiles[tile];
    for (struct point within = {0, 0}; within.y < TILE_SIDE; within.y++) {
        for (within.x = 0; within.x < TILE_SIDE; within.x++) {
            layout_cell(board, point_add(at, within))->terrain =
                terrain_from_letter(tile_letter(placed, turn, within), GROUND_ROAD);
            int32_t square = tile_square(placed, turn, within);
            if (square != NONE) {
                layout_add_building(board, square, point_add(at, within), 0)->owner =
                    board->state.drafts.seat;
            }
        }
    }
    join_roads(board, plot_at(at), tile_exits(placed, turn));
    layout_commit(board);
}

void tile_place(struct board *board, int32_t tile, int32_t turn, struct point at)
{
    const struct tile *placed = &board->content->tiles[tile];
    bool seals = tile_would_seal(board, tile, turn, at);
    tile_lay(board, tile, turn, at);
    if (placed->relic != NONE) {
        relic_gain(board, placed->relic);
    }
    if (seals) {
        board->state.sealed = true;
        emit(board, EVENT_SEALED, NONE, 0);
        if (board->content->rules.difficulties[board->setup->difficulty].sealing_loses) {
            emit_outcome(board, OUTCOME_LOST);
        }
    }
}
