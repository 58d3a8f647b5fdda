#include "core/combat/condition.h"

#include "core/state/occupancy.h"

enum {
    DESPERATE_LIVES = 5,
    BESIDE_TENTHS = 15,
};

/* A question about a cell of the board, on behalf of a tower of some kind. */
typedef bool cell_test(const struct board *board, const struct cell *cell, int32_t kind);

static bool has_role(const struct board *board, const struct cell *cell, enum role role)
{
    return cell->building != NONE &&
           board_kind_of(board, &board->buildings[cell->building])->role == role;
}

static bool is_tower(const struct board *board, const struct cell *cell, int32_t kind)
{
    (void)kind;
    return has_role(board, cell, ROLE_TOWER);
}

static bool is_same_tower(const struct board *board, const struct cell *cell, int32_t kind)
{
    return cell->building != NONE && board->buildings[cell->building].kind == kind;
}

static bool is_other_tower(const struct board *board, const struct cell *cell, int32_t kind)
{
    return has_role(board, cell, ROLE_TOWER) && !is_same_tower(board, cell, kind);
}

static bool is_wall(const struct board *board, const struct cell *cell, int32_t kind)
{
    (void)kind;
    return cell->terrain == TERRAIN_ROCK || has_role(board, cell, ROLE_WALL) ||
           has_role(board, cell, ROLE_PLATFORM);
}

static inline int32_t count_beside(const struct board *board, const struct tower_site *tower,
                                   cell_test *counts)
{
    int32_t count = 0;
    for (int32_t dy = -1; dy <= 1; dy++) {
        for (int32_t dx = -1; dx <= 1; dx++) {
            const struct cell *cell =
                board_cell(board, point_add(tower->at, (struct point){dx, dy}));
            count += (dx != 0 || dy != 0) && counts(board, cell, tower->kind);
        }
    }
    return count;
}

/* `terrains` has a bit for each that counts. The border of the board is not among the cells. */
static bool has_terrain_near(const struct board *board, struct point centre, int32_t tenths,
                             uint32_t terrains)
{
    struct bounds bounds = occupancy_bounds(board, centre, tenths);
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            if (terrains >> board_cell(board, at)->terrain & 1 && !point_equal(at, centre) &&
                within_tenths(centre, at, tenths)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_near_camp(const struct board *board, struct point at)
{
    for (int32_t i = 0; i < board->camps.count; i++) {
        if (within_tenths(board->buildings[board->camps.items[i].slot].at, at, NEAR_CAMP_TENTHS)) {
            return true;
        }
    }
    return false;
}

static bool is_unique(const struct board *board, const struct tower_site *tower)
{
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *other = &board->buildings[board->towers.items[i].slot];
        if (other->kind == tower->kind && !point_equal(other->at, tower->at)) {
            return false;
        }
    }
    return true;
}

static bool holds(const struct board *board, const struct tower_site *tower,
                  enum tower_condition when)
{
    switch (when) {
    case WHEN_ALONE:
        return count_beside(board, tower, is_tower) == 0;
    case WHEN_PACKED:
        return count_beside(board, tower, is_tower) >= 2;
    case WHEN_SHORE:
        return has_terrain_near(board, tower->at, BESIDE_TENTHS, 1 << TERRAIN_WATER);
    case WHEN_BY_NODE:
        return has_terrain_near(board, tower->at, BESIDE_TENTHS,
                                1 << TERRAIN_TREES | 1 << TERRAIN_QUARRY | 1 << TERRAIN_CRYSTAL);
    case WHEN_BASIC:
        return tower->tier == 0;
    case WHEN_SPECIALISED:
        return tower->tier >= board->content->buildings[tower->kind].level_count;
    case WHEN_UNIQUE:
        return is_unique(board, tower);
    case WHEN_DESPERATE:
        return board_lives(board) <= DESPERATE_LIVES;
    case WHEN_MIXED:
        return count_beside(board, tower, is_other_tower) > 0;
    case WHEN_PAIRED:
        return count_beside(board, tower, is_same_tower) > 0;
    case WHEN_WALLED:
        return count_beside(board, tower, is_wall) >= 2;
    case WHEN_RAISED:
        return board_platform_at(board, tower->at) != NONE;
    case WHEN_NEAR_BASE:
        return within_tenths(grid_point(&board->grid, board->base), tower->at, NEAR_BASE_TENTHS);
    case WHEN_NEAR_SPAWN:
        return has_terrain_near(board, tower->at, NEAR_SPAWN_TENTHS, 1 << TERRAIN_SPAWN);
    case WHEN_NEAR_CAMP:
        return is_near_camp(board, tower->at);
    default:
        return true;
    }
}

bool condition_matches(const struct board *board, const struct tower_site *tower,
                       const struct effect *effect)
{
    const struct weapon *weapon = &board->content->buildings[tower->kind].tiers[tower->tier].weapon;
    return board_effect_is_for(board, effect, tower->seat) &&
           (effect->building == NONE || effect->building == tower->kind) &&
           (effect->damage_kind == NONE || effect->damage_kind == weapon->damage_kind) &&
           holds(board, tower, effect->when) &&
           (effect->unless == WHEN_ALWAYS || !holds(board, tower, effect->unless));
}
