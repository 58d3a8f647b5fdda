#include "core/build/placement.h"

#include "core/state/scratch.h"

/* Whether an enemy in the neighbour towards `direction` is partly in this cell too. */
static bool is_entered_from(const struct board *board, int32_t cell, int32_t direction)
{
    const struct enemies *enemies = &board->enemies;
    OCCUPANTS_FOR_EACH (slot, board, grid_step(&board->grid, cell, direction), LAYER_GROUND) {
        const struct enemy_position *position = &enemies->positions[slot];
        int32_t progress = enemies->progress[slot];
        if ((progress < HALF_CELL_UNITS && position->came == direction) ||
            (progress > HALF_CELL_UNITS && position->heading == direction_opposite(direction))) {
            return true;
        }
    }
    return false;
}

static bool has_walker(const struct board *board, int32_t cell)
{
    bool held = board->occupants[cell].count[LAYER_GROUND] > 0;
#pragma GCC unroll 4
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        held = held || is_entered_from(board, cell, direction);
    }
    return held;
}

enum refusal placement_check_site(const struct board *board, struct point at, enum role role)
{
    if (!board_contains(board, at)) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    const struct building *building = board_building_at(board, at);
    if (building != NULL) {
        enum role present = board_kind_of(board, building)->role;
        bool bears_a_tower = present == ROLE_WALL || present == ROLE_PLATFORM;
        return role == ROLE_TOWER && bears_a_tower ? REFUSAL_NONE : REFUSAL_OCCUPIED;
    }
    bool vacant = board_cell(board, at)->terrain == TERRAIN_GROUND &&
                  !has_walker(board, grid_index(&board->grid, at));
    return vacant ? REFUSAL_NONE : REFUSAL_OCCUPIED;
}

/*
 * An enemy between two cells needs only one marked: neither can be built on, so they stay joined.
 */
static bool needs_base(const struct board *board, int32_t cell)
{
    return board->cells[cell].terrain == TERRAIN_SPAWN ||
           board->occupants[cell].count[LAYER_GROUND] > 0;
}

static bool is_forbidden(const struct board *board, int32_t cell)
{
    struct scratch *scratch = board->scratch;
    if (!scratch->cuts_are_valid) {
        for (int32_t i = 0; i < board->grid.cell_count; i++) {
            scratch->needs_goal[i] = needs_base(board, i);
        }
        cuts_compute(&scratch->cuts, &board->grid, board->base, scratch->needs_goal);
        scratch->cuts_are_valid = true;
    }
    return scratch->cuts.forbidden[cell] || scratch->needs_goal[cell];
}

bool placement_blocks_path(const struct board *board, const struct point cells[], int32_t count)
{
    if (count == 1) {
        int32_t cell = grid_index(&board->grid, cells[0]);
        return board->grid.open[cell] && is_forbidden(board, cell);
    }
    struct scratch *scratch = board->scratch;
    grid_copy(&scratch->trial_grid, &board->grid);
    for (int32_t i = 0; i < count; i++) {
        scratch->trial_grid.open[grid_index(&board->grid, cells[i])] = 0;
    }
    field_compute(&scratch->trial_field, &scratch->trial_grid, board->base);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (scratch->trial_field.steps[cell] == FIELD_UNREACHED && needs_base(board, cell)) {
            return true;
        }
    }
    return false;
}

enum refusal placement_check(const struct board *board, struct point at, enum role role)
{
    enum refusal refusal = placement_check_site(board, at, role);
    if (refusal == REFUSAL_NONE && role != ROLE_TRAP && placement_blocks_path(board, &at, 1)) {
        return REFUSAL_BLOCKS_PATH;
    }
    return refusal;
}

/* Flattened, because a bot is told about every cell at every turn. */
__attribute__((flatten)) void placement_check_row(const struct board *board, int32_t y,
                                                  enum role role, enum refusal refusals[])
{
    for (struct point at = {0, y}; at.x < board->grid.width; at.x++) {
        refusals[at.x] = placement_check(board, at, role);
    }
}
