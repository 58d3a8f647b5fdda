/* Puts the layers of the player's board together, and draws the flight lines and the workers. */
#include <stdlib.h>

#include "base/cache.h"
#include "core/combat/enemy.h"
#include "core/coop/captains.h"
#include "view/common/seat_colour.h"
#include "view/game/board/announced_moves.h"
#include "view/game/board/crowd.h"
#include "view/game/board/drawing.h"
#include "view/game/board/scenery.h"
#include "view/game/party/layers.h"
#include "view/game/upcoming_waves.h"

enum {
    /* With more enemies than this, they alone fill the link, so animations drop to light. */
    MANY_ENEMIES = 150,
};

struct shown_boards {
    const struct board *board;
    const struct board *routes; /* the same, or the preview's while there is a ghost */
    int32_t seat;
};

static void add_building(struct scenery_cell *look, const struct board *board, int32_t seat,
                         const struct building *building)
{
    look->building = board_kind_of(board, building);
    look->level = board_level_of(board, building);
    look->tier = building->tier;
    look->is_raised = building->platform != NONE;
    look->is_stuck =
        look->building->role == ROLE_TOWER
            ? building->tower.jammed_until_tick > board->state.tick
            : look->building->role == ROLE_CAMP && building->camp.worker.state == WORKER_CUT_OFF;
    bool is_tower = look->building->role == ROLE_TOWER;
    if (board->ruleset.is_coop && (is_tower || look->building->role == ROLE_CAMP)) {
        look->owner_ink = seat_colour(building->owner).ink;
        look->is_own = building->owner == seat;
        look->is_strengthened = is_tower && captains_are_near(board, building->at);
    }
}

/* Another thread wrote the frame, so its buildings miss the cache. This overlaps the misses. */
static void prefetch_buildings(const struct board *board)
{
    for (int32_t slot = 0; slot < board->building_pool.span; slot++) {
        cache_prefetch(&board->buildings[slot].kind);
        cache_prefetch(&board->buildings[slot].tower.jammed_until_tick);
    }
}

static void look_at(const void *context, struct point at, struct scenery_cell *look)
{
    const struct shown_boards *boards = context;
    const struct board *board = boards->board;
    const struct board *routes = boards->routes;
    int32_t index = grid_index(&board->grid, at);
    const struct cell *cell = &board->cells[index];
    look->terrain = cell->terrain;
    look->direction = NONE;
    look->is_raised_rock = cell->terrain == TERRAIN_ROCK && board->setup->level != NULL;
    if (cell->terrain == TERRAIN_SPAWN && routes->cells[index].terrain != TERRAIN_SPAWN) {
        look->terrain = TERRAIN_ROAD;
    }
    if (routes->on_route[index] != 0 && routes->field.steps[index] > 0) {
        look->is_on_route = true;
        look->is_new_route = board->on_route[index] == 0;
        look->direction = field_direction(&routes->field, &routes->grid, index);
    }
    if (cell->building != NONE) {
        add_building(look, board, boards->seat, &board->buildings[cell->building]);
    } else {
        look->has_rubble = cell->rubble_until_id != 0;
    }
}

/* From the preview of a wave with flyers on that route, or on any for NONE, until it is cleared. */
static bool flyers_are_due(const struct board *board, int32_t route)
{
    const struct waves *waves = &board->state.waves;
    bool found = upcoming_wave_count(board) > 0 && wave_has_flyers(board, waves->number + 1, route);
    for (int32_t i = 0; !found && i < waves->open_count; i++) {
        found = wave_has_flyers(board, waves->open[i].number, route);
    }
    return found;
}

static bool any_is_aloft(const struct board *board)
{
    bool found = false;
    for (int32_t i = 0; !found && i < board->region_columns * board->region_rows; i++) {
        found = board->regions[i].occupied[LAYER_AIR] != 0;
    }
    return found;
}

/*
 * A cell of the route keeps its arrow and its pen: it is repainted after every walker, and a change
 * of pen would cost more bytes each time.
 */
static void mark_flight(const struct board *board, const struct viewport *viewport,
                        struct canvas *canvas, struct point at)
{
    struct sprite sprite = sprite_of_flight();
    struct box cell = viewport_box(viewport, at);
    struct point place = {cell.x + (cell.width - CELL_COLUMNS) / 2, cell.y + cell.height - 1};
    int32_t columns = CELL_COLUMNS;
    int32_t index = grid_index(&board->grid, at);
    const struct glyph *under = viewport_glyphs(viewport, canvas, at);
    if (under == NULL || !sprite_may_cover(&board->cells[index])) {
        return;
    }
    if (!viewport->is_large && board->on_route[index] != 0) {
        sprite.pen = under->pen;
        place.x += under[1].character == ' ' ||
                   field_direction(&board->field, &board->grid, index) != EAST;
        columns = 1;
    }
    viewport_write(viewport, canvas, place, sprite.characters, columns, sprite.pen);
}

/* Marks the straight lines that flyers take. Those that no wave lists may take any. */
static void draw_flight_lines(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    struct point base = grid_point(&board->grid, board->base);
    bool are_listed = flyers_are_due(board, NONE);
    if (!are_listed && !any_is_aloft(board)) {
        return;
    }
    for (int32_t i = 0; i < board->route_count; i++) {
        struct point spawn = board->routes[i].spawn;
        if (are_listed && !flyers_are_due(board, i)) {
            continue;
        }
        for (int32_t left = flight_steps(spawn, base) - 1; left > 0; left--) {
            mark_flight(board, &screen->viewport, canvas, flight_cell(spawn, base, left));
        }
    }
}

static void draw_workers(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    for (int32_t i = 0; i < board->camps.count; i++) {
        const struct worker *worker = &board->buildings[board->camps.items[i].slot].camp.worker;
        if (worker->state < WORKER_OUTBOUND || board_building_at(board, worker->at) != NULL) {
            continue;
        }
        struct sprite sprite = {{'i', ' '}, INK(COLOUR_KHAKI)};
        if (worker->state == WORKER_HARVESTING) {
            bool swings =
                screen->viewport.is_large && worker->harvest_ticks_left / TICKS_PER_SECOND % 2 != 0;
            sprite.characters[1] = swings ? '_' : '/';
        } else if (worker->state == WORKER_RETURNING) {
            sprite.characters[1] = 'o';
            sprite.pen.ink = (uint8_t)colour_of_resource(WOOD + (int32_t)worker->load.deposit);
        }
        viewport_draw(&screen->viewport, canvas, worker->at, sprite);
    }
}

static void gather_enemies(const struct board *board, struct crowd *crowd)
{
    struct box view = crowd->viewport->cells;
    int32_t *slots = enemies_shown_by_cell(board);
    for (int32_t i = 0; i < view.width * view.height; i++) {
        struct point at = {view.x + i % view.width, view.y + i / view.width};
        int32_t slot = slots[grid_index(&board->grid, at)];
        if (slot == NONE) {
            continue;
        }
        const struct ability *move = announced_move(board, slot);
        struct shown_enemy enemy = {
            .look = enemy_look_of(board, slot),
            .at = at,
            .position_units = enemy_position_units(board, slot),
            .move = move != NULL ? move->label.name : NULL,
        };
        enemy.look.others = enemies_in_cell(board, at) - 1;
        crowd_add(crowd, &enemy);
    }
    free(slots);
}

static enum animation_level animation_level(const struct game_screen *screen)
{
    if (screen->link_congested) {
        return ANIMATIONS_OFF;
    }
    bool has_many_enemies = screen_board(screen)->enemies.pool.active > MANY_ENEMIES;
    return has_many_enemies && screen->settings->animations == ANIMATIONS_FULL
               ? ANIMATIONS_LIGHT
               : screen->settings->animations;
}

struct display_text board_draw(struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    const struct viewport *viewport = &screen->viewport;
    const struct preview *preview = screen_preview(screen);
    enum animation_level level = animation_level(screen);
    struct shown_boards boards = {board, preview != NULL ? preview->board : board, screen->seat};
    struct scenery scenery = {{board->grid.width, board->grid.height},
                              board->ruleset.ground == GROUND_ROAD,
                              look_at,
                              &boards};
    struct crowd crowd = crowd_new(board->content, viewport);
    prefetch_buildings(board);
    gather_enemies(board, &crowd);

    scenery_draw(&screen->scenery, &scenery, viewport, canvas);
    struct display_text caption = board_draw_overlay(screen, canvas);
    if (screen->overlay == OVERLAY_NONE) {
        draw_flight_lines(screen, canvas);
        party_draw_ground(screen, canvas);
        board_draw_range(screen, canvas);
        announced_moves_draw_areas(board, &crowd, canvas);
        animations_draw(&screen->animations, board, level, viewport, canvas);
    }
    draw_workers(screen, canvas);
    moments_draw_rings(&screen->moments, board, level, viewport, canvas);
    crowd_draw(&crowd, canvas);
    announced_moves_draw_targets(board, &crowd, canvas);
    party_draw_figures(screen, level, canvas);
    board_draw_ghost(screen, canvas);
    scenery_light(&screen->scenery, canvas);
    if (level == ANIMATIONS_FULL) {
        crowd_light(&crowd, canvas);
    }
    moments_draw_banner(&screen->moments, board, screen->cursor.at, viewport, canvas);
    crowd_free(&crowd);
    return caption;
}
