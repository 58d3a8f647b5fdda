#include "core/drafts/tiles.h"

#include "core/build/layout.h"
#include "core/build/site.h"
#include "core/drafts/plots.h"
#include "core/drafts/relics.h"
#include "core/state/emit.h"

char tile_letter(const struct tile *tile, int32_t turn, struct point at)
{
    for (int32_t quarter = 0; quarter < turn; quarter++) {
        at = (struct point){at.y, TILE_SIDE - 1 - at.x};
    }
    return tile->rows[at.y][at.x];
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
    if (board->setup->mode != MODE_TILES || board->content->tiles[tile].tier == 0) {
        return REFUSAL_LOCKED;
    }
    if (!point_inside(at, board->grid.width - TILE_SIDE + 1, board->grid.height - TILE_SIDE + 1)) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    if (at.x % TILE_SIDE != 0 || at.y % TILE_SIDE != 0) {
        return REFUSAL_OFF_GRID;
    }
    struct plots plots;
    plots_read(&plots, board);
    return plots_check(&plots, plot_at(at), tile_exits(&board->content->tiles[tile], turn));
}

bool tile_would_seal(const struct board *board, int32_t tile, int32_t turn, struct point at)
{
    struct plots plots;
    plots_read(&plots, board);
    uint32_t exits = tile_exits(&board->content->tiles[tile], turn);
    return plots_would_seal(&plots, plot_at(at), exits, offered_sets(board));
}

struct tile_fits tiles_survey(const struct board *board)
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
        struct cell *beyond = site_cell(board, point_step(edge, direction));
        if (!(exits >> direction & 1)) {
            continue;
        }
        if (beyond->terrain == TERRAIN_SPAWN) {
            beyond->terrain = TERRAIN_ROAD;
        } else {
            site_cell(board, edge)->terrain = TERRAIN_SPAWN;
        }
    }
}

void tile_place(struct board *board, int32_t tile, int32_t turn, struct point at)
{
    const struct tile *placed = &board->content->tiles[tile];
    bool seals = tile_would_seal(board, tile, turn, at);
    for (struct point within = {0, 0}; within.y < TILE_SIDE; within.y++) {
        for (within.x = 0; within.x < TILE_SIDE; within.x++) {
            site_cell(board, point_add(at, within))->terrain =
                terrain_from_letter(tile_letter(placed, turn, within), MODE_TILES);
        }
    }
    join_roads(board, plot_at(at), tile_exits(placed, turn));
    layout_commit(board);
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
