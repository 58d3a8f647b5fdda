#include "bot/expert/strength.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/state/occupancy.h"

enum {
    /* A column takes this fraction of its health for free, so that loads stay finite. */
    FLOOR_DIVISOR = 8,

    /* The damage that is dealt in play, against the model's. */
    CROWD_DAMAGE_PCT = 100,
    BOSS_DAMAGE_PCT = 115,
    FLOCK_DAMAGE_PCT = 95,

    /* A shot's area is measured at about so many of the cells in range. */
    AREA_SAMPLES = 8,

    /* The enemies in a target's own cell count as this much road. */
    OWN_CELL_PCT = 125,
};

void battlefield_free(struct battlefield *field)
{
    enemy_paths_free(&field->paths);
    free(field->traffic_pct);
    field->traffic_pct = NULL;
    field->traffic_capacity = 0;
}

static int32_t *traffic_at(const struct battlefield *field, const struct board *board,
                           struct point at, enum layer layer)
{
    return &field->traffic_pct[grid_index(&board->grid, at) * LAYER_COUNT + (int32_t)layer];
}

void battlefield_trace(struct battlefield *field, const struct board *board)
{
    const struct enemy_paths *paths = &field->paths;

    enemy_paths_trace(&field->paths, board, NULL);
    MEMORY_RESERVE(field->traffic_pct, field->traffic_capacity,
                   board->grid.cell_count * LAYER_COUNT);
    MEMORY_CLEAR(field->traffic_pct, board->grid.cell_count * LAYER_COUNT);
    for (const struct enemy_path *path = paths->items; path < paths->items + paths->count; path++) {
        for (int32_t i = 0; i < path->count; i++) {
            *traffic_at(field, board, paths->cells[path->first + i], path->layer) +=
                path->share_pct;
        }
    }
}

void estimate_free(struct estimate *estimate)
{
    free(estimate->emplacements);
    free(estimate->reached);
    free(estimate->aid_pct);
    *estimate = (struct estimate){0};
}

/* The road that a shot at `aim` takes in. For a chain, it is the road within one leap. */
static int32_t area_pct(const struct battlefield *field, const struct board *board,
                        const struct emplacement *tower, struct point aim, enum layer layer)
{
    const struct weapon *weapon = &tower->weapon;
    int32_t area = int_percent(*traffic_at(field, board, aim, layer), OWN_CELL_PCT - 100);

    if (weapon->attack == ATTACK_LINE) {
        int32_t steps = int_max(point_chebyshev_steps(tower->at, aim), 1);
        for (int32_t step = 1; step <= weapon->range_tenths / TENTHS_PER_CELL; step++) {
            struct point at = point_along(tower->at, aim, step, steps);
            if (board_contains(board, at) && within_tenths(tower->at, at, weapon->range_tenths)) {
                area += *traffic_at(field, board, at, layer);
            }
        }
        return int_max(area, 0);
    }
    int32_t radius = weapon->splash_tenths > 0 || weapon->chain == 0 ? weapon->splash_tenths
                                                                     : weapon->chain_tenths;
    struct bounds bounds = occupancy_bounds(board, aim, radius);
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            area += within_tenths(aim, at, radius) ? *traffic_at(field, board, at, layer) : 0;
        }
    }
    return area;
}

/* A trap reaches its own cell alone. Like enemy_paths_cover(), it lists and counts the cells. */
static int32_t cover_trap(const struct enemy_paths *paths, struct point at,
                          struct path_coverage coverage[MAX_PATHS], int32_t reached[])
{
    int32_t count = 0;

    for (int32_t i = 0; i < paths->count; i++) {
        const struct enemy_path *path = &paths->items[i];
        coverage[i] = (struct path_coverage){0};
        for (int32_t cell = path->first; cell < path->first + path->count; cell++) {
            if (path->layer == LAYER_GROUND && point_equal(paths->cells[cell], at)) {
                coverage[i].cells++;
                reached[count++] = cell;
            }
        }
    }
    return count;
}

/* The part of an engagement that depends on no other tower. */
static struct engagement engage(const struct battlefield *field, const struct board *board,
                                const struct emplacement *tower, const int32_t *reached,
                                enum layer layer)
{
    struct engagement engagement = {0};
    int32_t stride = tower->reached_count / AREA_SAMPLES + 1;
    int64_t area = 0;
    int32_t samples = 0;

    for (int32_t i = 0; i < field->paths.count; reached += tower->cells[i++]) {
        const struct enemy_path *path = &field->paths.items[i];
        int32_t cells = path->layer == layer ? tower->cells[i] : 0;
        engagement.cells_pct += cells * path->share_pct;
        if (100 * cells > engagement.longest_pct) {
            engagement.longest_pct = 100 * cells;
            engagement.gaps_pct = 100 * (reached[cells - 1] - reached[0] + 1 - cells);
        }
        for (int32_t cell = int_min(stride, cells) / 2; cell < cells; cell += stride, samples++) {
            area += area_pct(field, board, tower, field->paths.cells[reached[cell]], layer);
        }
    }
    engagement.area_pct = (int32_t)(area / int_max(samples, 1));
    return engagement;
}

/* Finds what a weapon reaches, and the aid that it gives there. */
static void survey(struct emplacement *tower, const struct board *board,
                   const struct battlefield *field, int32_t reached[])
{
    struct path_coverage coverage[MAX_PATHS];

    tower->reached_count =
        tower->weapon.attack == ATTACK_NONE
            ? cover_trap(&field->paths, tower->at, coverage, reached)
            : enemy_paths_cover(&field->paths, board, &tower->weapon, tower->at, coverage, reached);
    for (int32_t i = 0; i < field->paths.count; i++) {
        tower->cells[i] = coverage[i].cells;
    }
    tower->engagements[FORMATION_CROWD] = engage(field, board, tower, reached, LAYER_GROUND);
    tower->engagements[FORMATION_BOSS] = tower->engagements[FORMATION_CROWD];
    tower->engagements[FORMATION_FLOCK] = engage(field, board, tower, reached, LAYER_AIR);
    for (enum formation formation = 0; formation < FORMATION_COUNT; formation++) {
        tower->lasting_cells[formation] =
            firepower_aid(board, &tower->weapon, &tower->engagements[formation],
                          &field->forecast.typical[formation], tower->aid_pct[formation]);
        tower->engagements[formation].aid_pct[0] = NONE; /* its damage is yet to be worked out */
    }
}

static const struct emplacement *find_same(const struct estimate *similar, struct point at,
                                           const struct weapon *weapon)
{
    for (int32_t i = 0; similar != NULL && i < similar->emplacement_count; i++) {
        const struct emplacement *other = &similar->emplacements[i];
        if (point_equal(other->at, at)) {
            return memcmp(&other->weapon, weapon, sizeof *weapon) == 0 ? other : NULL;
        }
    }
    return NULL;
}

static void add_emplacement(struct estimate *estimate, const struct board *board,
                            const struct battlefield *field, const struct estimate *similar,
                            struct point at, const struct weapon *weapon)
{
    const struct emplacement *same = find_same(similar, at, weapon);

    MEMORY_RESERVE(estimate->emplacements, estimate->emplacement_capacity,
                   estimate->emplacement_count + 1);
    MEMORY_RESERVE(estimate->reached, estimate->reached_capacity,
                   estimate->reached_count + field->paths.cell_count + 1);
    struct emplacement *tower = &estimate->emplacements[estimate->emplacement_count++];
    int32_t *reached = &estimate->reached[estimate->reached_count];

    if (same != NULL) {
        *tower = *same;
        MEMORY_COPY(reached, &similar->reached[same->first_reached], same->reached_count);
    } else {
        *tower = (struct emplacement){.at = at, .weapon = *weapon};
        survey(tower, board, field, reached);
    }
    tower->first_reached = estimate->reached_count;
    estimate->reached_count += tower->reached_count;
}

static void combine_aid(int32_t total_pct[AID_COUNT], const int32_t given_pct[AID_COUNT],
                        bool is_in_range)
{
    total_pct[AID_SLOW] = int_max(total_pct[AID_SLOW], given_pct[AID_SLOW]);
    total_pct[AID_EXPOSE] = int_max(total_pct[AID_EXPOSE], given_pct[AID_EXPOSE]);
    if (is_in_range) {
        total_pct[AID_HOLD] = int_max(total_pct[AID_HOLD], given_pct[AID_HOLD]);
        total_pct[AID_REVEAL] = int_max(total_pct[AID_REVEAL], given_pct[AID_REVEAL]);
        total_pct[AID_SHRED] += given_pct[AID_SHRED];
        total_pct[AID_DOSE] += given_pct[AID_DOSE];
    }
}

/* Adds a tower's aid to the cells that it reaches, and to those just after where it lasts. */
static void give_aid(struct estimate *estimate, const struct enemy_paths *paths,
                     const struct emplacement *tower, enum formation formation)
{
    const int32_t *reached = &estimate->reached[tower->first_reached];

    for (int32_t i = 0; i < paths->count; reached += tower->cells[i++]) {
        const struct enemy_path *path = &paths->items[i];
        int32_t count = path->layer == formation_layer(formation) ? tower->cells[i] : 0;
        for (int32_t k = 0; k < count; k++) {
            int32_t end = int_min(k + 1 < count ? reached[k + 1] : path->first + path->count,
                                  reached[k] + 1 + tower->lasting_cells[formation]);
            for (int32_t cell = reached[k]; cell < end; cell++) {
                combine_aid(estimate->aid_pct[cell][formation], tower->aid_pct[formation],
                            cell == reached[k]);
            }
        }
    }
}

/* Takes the mean aid in a tower's cells, and if that has changed works out its damage again. */
static void take_aid(const struct estimate *estimate, const struct board *board,
                     const struct battlefield *field, struct emplacement *tower,
                     enum formation formation)
{
    const int32_t *reached = &estimate->reached[tower->first_reached];
    struct engagement *engagement = &tower->engagements[formation];
    int32_t mean_pct[AID_COUNT] = {0};
    int32_t count = 0;

    for (int32_t i = 0; i < field->paths.count; reached += tower->cells[i++]) {
        int32_t cells =
            field->paths.items[i].layer == formation_layer(formation) ? tower->cells[i] : 0;
        for (int32_t k = 0; k < cells; k++) {
            const int32_t *aid_pct = estimate->aid_pct[reached[k]][formation];
            for (enum aid aid = 0; aid < AID_COUNT; aid++) {
                mean_pct[aid] += aid_pct[aid];
            }
        }
        count += cells;
    }
    for (enum aid aid = 0; count > 0 && aid < AID_COUNT; aid++) {
        mean_pct[aid] /= count;
    }
    if (count == 0 || memcmp(mean_pct, engagement->aid_pct, sizeof mean_pct) == 0) {
        return;
    }
    memcpy(engagement->aid_pct, mean_pct, sizeof mean_pct);
    firepower_damage(board, &tower->weapon, engagement, &field->forecast, formation, tower->damage);
}

/* Adds to `loads` those of the assaults that take one path. */
static void load_path(const struct estimate *estimate, const struct battlefield *field,
                      int32_t path, int64_t loads[MAX_ASSAULTS])
{
    const int32_t damage_pct[FORMATION_COUNT] = {CROWD_DAMAGE_PCT, BOSS_DAMAGE_PCT,
                                                 FLOCK_DAMAGE_PCT};
    const struct forecast *forecast = &field->forecast;
    int64_t damage[MAX_COLUMNS] = {0};

    for (int32_t i = 0; i < estimate->emplacement_count; i++) {
        const struct emplacement *tower = &estimate->emplacements[i];

        /* Neither factor is negative, and unsigned ones make a vector loop. */
        uint32_t cells = (uint32_t)tower->cells[path];
        for (int32_t column = 0; cells > 0 && column < forecast->column_count; column++) {
            damage[column] += (int64_t)((uint64_t)cells * (uint32_t)tower->damage[column]);
        }
    }
    for (int32_t i = 0; i < forecast->column_count; i++) {
        const struct column *column = &forecast->columns[i];
        int64_t hp = (int64_t)column->hp * field->paths.items[path].hp_pct;
        if (formation_layer(column->formation) == field->paths.items[path].layer) {
            loads[column->assault] +=
                hp * (STRENGTH_ONE * column->share_pct / 100) /
                (damage[i] * damage_pct[column->formation] / 100 + hp / FLOOR_DIVISOR);
        }
    }
}

static void sum_loads(struct estimate *estimate, const struct battlefield *field)
{
    const struct forecast *forecast = &field->forecast;
    int64_t total_weight = 1;
    int64_t sum = 0;

    memset(estimate->loads, 0, sizeof estimate->loads);
    for (int32_t path = 0; path < field->paths.count; path++) {
        int64_t loads[MAX_ASSAULTS] = {0};
        load_path(estimate, field, path, loads);
        for (int32_t i = 0; i < forecast->assault_count; i++) {
            int64_t square = loads[i] * loads[i] / STRENGTH_ONE;
            sum += square * square / 100 * field->paths.items[path].share_pct *
                   forecast->assaults[i].weight;
            estimate->loads[i] = int_max(estimate->loads[i], (int32_t)loads[i]);
        }
    }
    for (int32_t i = 0; i < forecast->assault_count; i++) {
        total_weight += forecast->assaults[i].weight;
    }

    /* The mean's fourth root, with bits to spare. */
    uint64_t square = int_sqrt((uint64_t)(sum / total_weight) << 16);
    estimate->strength =
        int_saturate((int64_t)STRENGTH_ONE * STRENGTH_ONE * 16 / (int_sqrt(square << 16) + 1));
}

void estimate_make(struct estimate *estimate, const struct board *board,
                   const struct battlefield *field, const struct estimate *similar)
{
    estimate->emplacement_count = 0;
    estimate->reached_count = 0;
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *building = &board->buildings[slot];
        enum role role = board_kind_of(board, building)->role;
        if (role == ROLE_TRAP) {
            struct weapon weapon = board_tier_of(board, building)->weapon;
            weapon.attack = ATTACK_NONE;
            add_emplacement(estimate, board, field, similar, building->at, &weapon);
        } else if (role == ROLE_TOWER && building->tower.weapon.attack != ATTACK_NONE) {
            add_emplacement(estimate, board, field, similar, building->at, &building->tower.weapon);
        }
    }
    MEMORY_RESERVE(estimate->aid_pct, estimate->aid_capacity, field->paths.cell_count + 1);
    MEMORY_CLEAR(estimate->aid_pct, field->paths.cell_count);
    for (enum formation formation = 0; formation < FORMATION_COUNT; formation++) {
        for (int32_t i = 0; i < estimate->emplacement_count; i++) {
            const struct weapon *weapon = &estimate->emplacements[i].weapon;
            if (weapon->inflict_count > 0 || weapon->pull_cells > 0 || weapon->reveals) {
                give_aid(estimate, &field->paths, &estimate->emplacements[i], formation);
            }
        }
        for (int32_t i = 0; i < estimate->emplacement_count; i++) {
            take_aid(estimate, board, field, &estimate->emplacements[i], formation);
        }
    }
    sum_loads(estimate, field);
}
