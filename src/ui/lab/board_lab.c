#include "ui/lab/board_lab.h"

#include <stdlib.h>

#include "base/memory.h"
#include "ui/lab/session.h"

void board_lab_visit(const struct app *app, const struct board *board)
{
    const struct grid *grid = &board->grid;
    struct map map = map_new(grid->width, grid->height, MAP_WATER);
    struct point *walkers;
    int32_t walker_count = 0;
    MEMORY_NEW(walkers, grid->cell_count);
    for (struct point at = {0, 0}; at.y < grid->height; at.y++) {
        for (at.x = 0; at.x < grid->width; at.x++) {
            int32_t index = grid_index(grid, at);
            char letter = terrain_letter(board->cells[index].terrain);
            /* Buildings, rubble, and in tiles mode the ground beside the road. */
            bool is_barred = map_letter_is_walkable(letter) && !grid->open[index];
            map_set(&map, at, is_barred ? MAP_ROCK : letter);
            if (board->occupants[index].count[LAYER_GROUND] > 0) {
                walkers[walker_count++] = at;
            }
        }
    }
    lab_visit_board(app, &map, walkers, walker_count);
    free(walkers);
    map_free(&map);
}
