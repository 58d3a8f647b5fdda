#include "core/drafts/blocks.h"

#include "core/build/layout.h"
#include "core/build/placement.h"
#include "core/economy/payments.h"

void block_cells(const struct block *block, int32_t turn, struct point at,
                 struct point cells[MAX_BLOCK_CELLS])
{
    struct point corner = {INT32_MAX, INT32_MAX};
    for (int32_t i = 0; i < block->cell_count; i++) {
        cells[i] = block->cells[i];
        for (int32_t quarter = 0; quarter < turn; quarter++) {
            cells[i] = (struct point){-cells[i].y, cells[i].x};
        }
        corner = (struct point){int_min(corner.x, cells[i].x), int_min(corner.y, cells[i].y)};
    }
    for (int32_t i = 0; i < block->cell_count; i++) {
        cells[i] = (struct point){cells[i].x - corner.x + at.x, cells[i].y - corner.y + at.y};
    }
}

/* New land may overlap old, which stays as it is. */
static enum refusal check_land(const struct board *board, const struct point cells[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
            if (board_cell(board, cells[i])->terrain == TERRAIN_WATER &&
                board_cell(board, point_step(cells[i], direction))->terrain != TERRAIN_WATER) {
                return REFUSAL_NONE;
            }
        }
    }
    return REFUSAL_NO_SHORE;
}

bool block_covers(const struct board *board, const struct building *building, enum role role)
{
    enum role present = board_kind_of(board, building)->role;
    return board_has_change(board, REVISION_BLOCKS) &&
           (present == ROLE_WALL
                ? role != ROLE_TRAP
                : present == ROLE_TOWER && role == ROLE_PLATFORM && building->platform == NONE);
}

enum refusal block_cell_check(const struct board *board, struct point at, enum role role)
{
    const struct building *building = board_building_at(board, at);
    return building != NULL && block_covers(board, building, role)
               ? REFUSAL_NONE
               : placement_check_site(board, at, role);
}

static enum refusal check_buildings(const struct board *board, const struct point cells[],
                                    int32_t count, enum role role)
{
    for (int32_t i = 0; i < count; i++) {
        enum refusal refusal = block_cell_check(board, cells[i], role);
        if (refusal != REFUSAL_NONE) {
            return refusal;
        }
    }
    return role != ROLE_TRAP && placement_blocks_path(board, cells, count) ? REFUSAL_BLOCKS_PATH
                                                                           : REFUSAL_NONE;
}

enum refusal block_check(const struct board *board, int32_t block, int32_t turn, struct point at)
{
    const struct block *shape = &board->content->blocks[block];
    if (!board_contains(board, at)) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    struct point cells[MAX_BLOCK_CELLS];
    block_cells(shape, turn, at, cells);
    for (int32_t i = 0; i < shape->cell_count; i++) {
        if (!board_contains(board, cells[i])) {
            return REFUSAL_OUT_OF_BOUNDS;
        }
    }
    if (shape->building == NONE) {
        return check_land(board, cells, shape->cell_count);
    }
    return check_buildings(board, cells, shape->cell_count,
                           board->content->buildings[shape->building].role);
}

static void place_cell(struct board *board, int32_t kind, struct point at)
{
    const struct building *covered = board_building_at(board, at);
    if (covered != NULL && board_kind_of(board, covered)->role == ROLE_TOWER) {
        layout_building(board, at)->platform = kind;
        return;
    }
    if (covered != NULL) {
        payments_return(board, covered->owner, &covered->paid);
    }
    layout_add_building(board, kind, at, 0)->owner = board->state.drafts.seat;
}

void block_place(struct board *board, int32_t block, int32_t turn, struct point at)
{
    const struct block *shape = &board->content->blocks[block];
    struct point cells[MAX_BLOCK_CELLS];
    block_cells(shape, turn, at, cells);
    for (int32_t i = 0; i < shape->cell_count; i++) {
        if (shape->building != NONE) {
            place_cell(board, shape->building, cells[i]);
        } else if (board_cell(board, cells[i])->terrain == TERRAIN_WATER) {
            layout_cell(board, cells[i])->terrain = TERRAIN_GROUND;
        }
    }
    layout_commit(board);
}
