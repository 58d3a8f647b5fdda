#include "bot/lanes.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/combat/enemy.h"
#include "core/combat/weapon.h"

enum {
    /* How much the planned maze counts beside today's. */
    PLANNED_SHARE_PCT = 35,
};

void lanes_free(struct lanes *lanes)
{
    free(lanes->cells);
    *lanes = (struct lanes){0};
}

/* Adds a lane, and returns its cells for the caller to fill. */
static struct point *add_lane(struct lanes *lanes, struct lane lane)
{
    lane.first = lanes->cell_count;
    lanes->items[lanes->count++] = lane;
    lanes->cell_count += lane.count;
    MEMORY_RESERVE(lanes->cells, lanes->cell_capacity, lanes->cell_count + 1);
    return &lanes->cells[lane.first];
}

static void add_walk(struct lanes *lanes, const struct grid *grid, const struct field *field,
                     const struct route *route, int32_t share_pct)
{
    struct point at = route->spawn;
    int32_t count = int_max(field->steps[grid_index(grid, at)], 0);
    struct point *cells =
        add_lane(lanes, (struct lane){0, count, LAYER_GROUND, share_pct, route->hp_pct});

    for (int32_t i = 0; i < count; i++) {
        cells[i] = at;
        at = point_step(at, field_direction(field, grid, grid_index(grid, at)));
    }
}

static void add_flight(struct lanes *lanes, const struct board *board, const struct route *route,
                       int32_t share_pct)
{
    struct point base = grid_point(&board->grid, board->base);
    int32_t count = flight_steps(route->spawn, base);
    struct point *cells =
        add_lane(lanes, (struct lane){0, count, LAYER_AIR, share_pct, route->hp_pct});

    for (int32_t i = 0; i < count; i++) {
        cells[i] = flight_cell(route->spawn, base, count - i);
    }
}

void lanes_trace(struct lanes *lanes, const struct board *board, const struct blueprint *blueprint)
{
    int32_t sampled = int_min(board->route_count, MAX_SAMPLED_ROUTES);
    int32_t planned_pct = blueprint != NULL && blueprint->unbuilt_count > 0 ? PLANNED_SHARE_PCT : 0;

    lanes->count = 0;
    lanes->cell_count = 0;
    for (int32_t i = 0; i < sampled; i++) {
        const struct route *route = &board->routes[i * board->route_count / sampled];
        add_walk(lanes, &board->grid, &board->field, route, (100 - planned_pct) / sampled);
        if (planned_pct > 0) {
            add_walk(lanes, &blueprint->grid, &blueprint->field, route, planned_pct / sampled);
        }
        add_flight(lanes, board, route, 100 / sampled);
    }
}

static struct cover cover_lane(const struct lanes *lanes, const struct lane *lane,
                               const struct board *board, const struct weapon *weapon,
                               struct point from, int32_t reached[])
{
    int32_t reach = weapon->range_tenths / TENTHS_PER_CELL;
    int32_t latest = lane->first - COLUMN_CELLS;
    struct cover cover = {0};

    for (int32_t i = lane->first; i < lane->first + lane->count; i++) {
        struct point to = lanes->cells[i];
        int32_t beyond = point_chebyshev_steps(from, to) - reach;
        if (beyond > 0) {
            i += beyond - 1; /* a lane comes no nearer than a cell a step */
        } else if (within_tenths(from, to, weapon->range_tenths) &&
                   weapon_reaches(board, weapon, from, to)) {
            reached[cover.cells++] = i;
            cover.busy_cells += int_min(i - latest, COLUMN_CELLS);
            cover.aligned_cells += to.x == from.x || to.y == from.y;
            latest = i;
        }
    }
    return cover;
}

int32_t lanes_cover(const struct lanes *lanes, const struct board *board,
                    const struct weapon *weapon, struct point from, struct cover covers[MAX_LANES],
                    int32_t reached[])
{
    int32_t count = 0;

    for (int32_t i = 0; i < lanes->count; i++) {
        const struct lane *lane = &lanes->items[i];
        bool hits = lane->layer == LAYER_AIR ? weapon->hits_air : weapon->hits_ground;
        covers[i] = hits && weapon->attack != ATTACK_NONE
                        ? cover_lane(lanes, lane, board, weapon, from, &reached[count])
                        : (struct cover){0};
        count += covers[i].cells;
    }
    return count;
}
