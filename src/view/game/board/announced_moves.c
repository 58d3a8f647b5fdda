#include "view/game/board/announced_moves.h"

#include "core/behaviour/ability.h"
#include "core/combat/enemy.h"

enum {
    CELLS_AHEAD = 5,
    LEAST_WARNING_TICKS = TICKS_PER_SECOND, /* the mark of a quicker move would only flicker */
};

struct announcement {
    const struct board *board;
    const struct viewport *viewport;
    struct canvas *canvas;
    int32_t slot;
    const struct ability *ability;
};

const struct ability *announced_move(const struct board *board, int32_t slot)
{
    const struct brain *brains = board->brains.records;
    for (int32_t i = board->enemies.records[slot].brain; i != NONE; i = brains[i].sibling) {
        if (brains[i].move != NONE) {
            return &board->content->abilities[brains[i].move];
        }
    }
    return NULL;
}

static bool singles_out_cells(const struct ability *ability)
{
    return ability->effect == ABILITY_JUMP || ability->effect == ABILITY_BREAK ||
           ability->effect == ABILITY_JAM;
}

static void mark_ground(const struct announcement *move, struct point at)
{
    if (board_contains(move->board, at) && sprite_may_cover(board_cell(move->board, at)) &&
        board_cell(move->board, at)->terrain != TERRAIN_WATER) {
        viewport_draw(move->viewport, move->canvas, at, sprite_of_danger(move->canvas));
    }
}

static void draw_area(const struct announcement *move)
{
    const struct board *board = move->board;
    if (!enemy_kind_of(board, move->slot)->boss || singles_out_cells(move->ability)) {
        return;
    }
    struct point centre = board_enemy_at(board, move->slot);
    int32_t reach = move->ability->radius_tenths / TENTHS_PER_CELL;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            struct point at = point_add(centre, (struct point){x, y});
            if (within_tenths(centre, at, move->ability->radius_tenths)) {
                mark_ground(move, at);
            }
        }
    }
    int32_t cell = grid_index(&board->grid, centre);
    bool marks_ahead = reach == 0 && !enemy_kind_of(board, move->slot)->flying;
    for (int32_t i = 0; marks_ahead && i < CELLS_AHEAD && board->field.steps[cell] > 0; i++) {
        cell = grid_step(&board->grid, cell, field_direction(&board->field, &board->grid, cell));
        mark_ground(move, grid_point(&board->grid, cell));
    }
}

/* A building keeps its first character, so that the player sees which one is in danger. */
static void draw_targets(const struct announcement *move)
{
    struct ability_targets targets = ability_targets(move->board, move->slot, move->ability);
    for (int32_t i = 0; i < targets.count; i++) {
        const struct building *building = board_building_at(move->board, targets.cells[i]);
        struct sprite sprite = sprite_of_danger(move->canvas);
        sprite.pen = PEN(COLOUR_YELLOW, COLOUR_DARK_RED, PEN_BOLD | PEN_UNDERLINE);
        if (building != NULL) {
            sprite.characters[0] = (uint8_t)board_kind_of(move->board, building)->look.glyph[0];
        }
        if (!move->viewport->is_large) {
            viewport_draw(move->viewport, move->canvas, targets.cells[i], sprite);
            continue;
        }
        struct large_sprite large = {{U"\\!!/", {'/', sprite.characters[0], '!', '\\'}},
                                     {PEN(sprite.pen.ink, sprite.pen.paper, PEN_BOLD), sprite.pen}};
        viewport_draw_large(move->viewport, move->canvas, targets.cells[i], &large);
    }
}

static void for_each_move(const struct board *board, const struct crowd *crowd,
                          struct canvas *canvas, void (*draw)(const struct announcement *move))
{
    for (int32_t i = 0; i < crowd->count; i++) {
        if (crowd->enemies[i].move == NULL) {
            continue;
        }
        int32_t slot = enemy_shown_in_cell(board, crowd->enemies[i].at);
        const struct ability *ability = announced_move(board, slot);
        if (ability != NULL && ability->windup_ticks >= LEAST_WARNING_TICKS) {
            draw(&(struct announcement){board, crowd->viewport, canvas, slot, ability});
        }
    }
}

void announced_moves_draw_areas(const struct board *board, const struct crowd *crowd,
                                struct canvas *canvas)
{
    for_each_move(board, crowd, canvas, draw_area);
}

void announced_moves_draw_targets(const struct board *board, const struct crowd *crowd,
                                  struct canvas *canvas)
{
    for_each_move(board, crowd, canvas, draw_targets);
}
