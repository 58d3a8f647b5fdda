#include "bot/enemy_paths.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/combat/enemy.h"
#include "core/combat/weapon.h"

enum {
    /* How much the planned maze counts beside today's. */
    PLANNED_SHARE_PCT = 35,
};

void enemy_paths_free(struct enemy_paths *paths)
{
    free(paths->cells);
    *paths = (struct enemy_paths){0};
}

/* Adds a path, and returns its cells for the caller to fill. */
static struct point *add_path(struct enemy_paths *paths, struct enemy_path path)
{
    path.first = paths->cell_count;
    paths->items[paths->count++] = path;
    paths->cell_count += path.count;
    MEMORY_RESERVE(paths->cells, paths->cell_capacity, paths->cell_count + 1);
    return &paths->cells[path.first];
}

static void add_walk(struct enemy_paths *paths, const struct grid *grid, const struct field *field,
                     const struct route *route, int32_t share_pct)
{
    struct point at = route->spawn;
    int32_t count = int_max(field->steps[grid_index(grid, at)], 0);
    struct point *cells =
        add_path(paths, (struct enemy_path){0, count, LAYER_GROUND, share_pct, route->hp_pct});

    for (int32_t i = 0; i < count; i++) {
        cells[i] = at;
        at = point_step(at, field_direction(field, grid, grid_index(grid, at)));
    }
}

static void add_flight(struct enemy_paths *paths, const struct board *board,
                       const struct route *route, int32_t share_pct)
{
    struct point base = grid_point(&board->grid, board->base);
    int32_t count = flight_steps(route->spawn, base);
    struct point *cells =
        add_path(paths, (struct enemy_path){0, count, LAYER_AIR, share_pct, route->hp_pct});

    for (int32_t i = 0; i < count; i++) {
        cells[i] = flight_cell(route->spawn, base, count - i);
    }
}

void enemy_paths_trace(struct enemy_paths *paths, const struct board *board,
                       const struct maze_plan *plan)
{
    int32_t sampled = int_min(board->route_count, MAX_SAMPLED_ROUTES);
    int32_t planned_pct = plan != NULL && plan->unbuilt_count > 0 ? PLANNED_SHARE_PCT : 0;

    paths->count = 0;
    paths->cell_count = 0;
    for (int32_t i = 0; i < sampled; i++) {
        const struct route *route = &board->routes[i * board->route_count / sampled];
        add_walk(paths, &board->grid, &board->field, route, (100 - planned_pct) / sampled);
        if (planned_pct > 0) {
            add_walk(paths, &plan->grid, &plan->field, route, planned_pct / sampled);
        }
        add_flight(paths, board, route, 100 / sampled);
    }
}

void enemy_paths_copy(struct enemy_paths *to, const struct enemy_paths *from)
{
    to->count = from->count;
    to->cell_count = from->cell_count;
    MEMORY_RESERVE(to->cells, to->cell_capacity, from->cell_count + 1);
    MEMORY_COPY(to->items, from->items, from->count);
    MEMORY_COPY(to->cells, from->cells, from->cell_count);
}

bool enemy_paths_are_equal(const struct enemy_paths *left, const struct enemy_paths *right)
{
    return left->count == right->count &&
           memcmp(left->items, right->items, (size_t)left->count * sizeof *left->items) == 0 &&
           (left->cell_count == 0 ||
            memcmp(left->cells, right->cells, (size_t)left->cell_count * sizeof *left->cells) == 0);
}

static struct path_coverage cover_path(const struct enemy_paths *paths,
                                       const struct enemy_path *path, const struct board *board,
                                       const struct weapon *weapon, struct point from,
                                       int32_t reached[])
{
    int32_t reach = weapon->range_tenths / TENTHS_PER_CELL;
    int32_t latest = path->first - COLUMN_CELLS;
    struct path_coverage coverage = {0};

    for (int32_t i = path->first; i < path->first + path->count; i++) {
        struct point to = paths->cells[i];
        int32_t beyond = point_chebyshev_steps(from, to) - reach;
        if (beyond > 0) {
            i += beyond - 1; /* skip ahead: each step comes at most one cell nearer */
        } else if (within_tenths(from, to, weapon->range_tenths) &&
                   weapon_reaches(board, weapon, from, to)) {
            reached[coverage.cells++] = i;
            coverage.busy_cells += int_min(i - latest, COLUMN_CELLS);
            coverage.aligned_cells += to.x == from.x || to.y == from.y;
            latest = i;
        }
    }
    return coverage;
}

int32_t enemy_paths_cover(const struct enemy_paths *paths, const struct board *board,
                          const struct weapon *weapon, struct point from,
                          struct path_coverage coverage[MAX_PATHS], int32_t reached[])
{
    int32_t count = 0;

    for (int32_t i = 0; i < paths->count; i++) {
        const struct enemy_path *path = &paths->items[i];
        bool hits = path->layer == LAYER_AIR ? weapon->hits_air : weapon->hits_ground;
        coverage[i] = hits && weapon->attack != ATTACK_NONE
                          ? cover_path(paths, path, board, weapon, from, &reached[count])
                          : (struct path_coverage){0};
        count += coverage[i].cells;
    }
    return count;
}
