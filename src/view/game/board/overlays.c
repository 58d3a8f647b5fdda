/* Overlays show the engine's own data on the open cells: routes, distances, coverage and more. */
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/build/placement.h"
#include "core/combat/weapon.h"
#include "path/field.h"
#include "view/game/board/drawing.h"

enum {
    BAND_STEPS = 5,
};

struct overlay_context {
    const struct board *board;
    const struct canvas *canvas;
    int32_t *marks; /* by grid index, for the overlays that count or trace */
};

static struct sprite arrow(const struct overlay_context *context, int32_t index, struct pen pen)
{
    static const uint32_t arrows[2][DIRECTION_COUNT] = {{'^', '>', 'v', '<'},
                                                        {0x2191, 0x2192, 0x2193, 0x2190}};
    int32_t direction = field_direction(&context->board->field, &context->board->grid, index);
    return (struct sprite){{arrows[context->canvas->utf8][direction], ' '}, pen};
}

/* Each gives the sprite of a cell, or returns false to leave it as it is. */

static bool route_cell(const struct overlay_context *context, int32_t index, struct sprite *sprite)
{
    static const enum colour trace_inks[] = {COLOUR_MINT, COLOUR_PINK, COLOUR_SKY, COLOUR_YELLOW,
                                             COLOUR_VIOLET};
    int32_t trace = context->marks[index];
    if (trace == 0) {
        return false;
    }
    *sprite =
        arrow(context, index, PEN(trace_inks[(trace - 1) % COUNT_OF(trace_inks)], COLOUR_ROUTE, 0));
    sprite->characters[1] = trace == 1 ? ' ' : (uint32_t)('0' + trace % 10);
    return true;
}

static bool field_cell(const struct overlay_context *context, int32_t index, struct sprite *sprite)
{
    static const enum colour bands[] = {COLOUR_DARK_RED,   COLOUR_DARK_BROWN, COLOUR_DARK_YELLOW,
                                        COLOUR_DARK_GREEN, COLOUR_DARK_CYAN,  COLOUR_DARK_VIOLET};
    int32_t steps = context->board->field.steps[index];
    *sprite = (struct sprite){
        {steps < 10 ? ' ' : (uint32_t)('0' + steps / 10 % 10), (uint32_t)('0' + steps % 10)},
        PEN(steps % 2 == 0 ? COLOUR_WHITE : COLOUR_SILVER,
            bands[steps / BAND_STEPS % COUNT_OF(bands)], steps % 2 == 0 ? PEN_BOLD : 0),
    };
    return true;
}

static bool arrow_cell(const struct overlay_context *context, int32_t index, struct sprite *sprite)
{
    *sprite = arrow(context, index,
                    context->board->on_route[index] != 0 ? BOLD(COLOUR_GOLD) : INK(COLOUR_GREY));
    return true;
}

static bool blocking_cell(const struct overlay_context *context, int32_t index,
                          struct sprite *sprite)
{
    *sprite = (struct sprite){{'X', 'X'}, PEN(COLOUR_RED, COLOUR_DARK_RED, 0)};
    struct point at = grid_point(&context->board->grid, index);
    return placement_check(context->board, at, ROLE_WALL) == REFUSAL_BLOCKS_PATH;
}

static bool coverage_cell(const struct overlay_context *context, int32_t index,
                          struct sprite *sprite)
{
    static const enum colour papers[] = {COLOUR_DARK_RED, COLOUR_DARK_CYAN, COLOUR_DARK_GREEN,
                                         COLOUR_DARK_YELLOW, COLOUR_DARK_BROWN};
    int32_t count = context->marks[index];
    bool is_on_route = context->board->on_route[index] != 0;
    *sprite = (struct sprite){
        {(uint32_t)('0' + int_min(count, 9)), count > 9 ? '+' : ' '},
        PEN(is_on_route ? COLOUR_WHITE : COLOUR_SILVER,
            papers[int_min(count, COUNT_OF(papers) - 1)], is_on_route ? PEN_BOLD : 0),
    };
    return count > 0 || is_on_route;
}

static bool region_cell(const struct overlay_context *context, int32_t index, struct sprite *sprite)
{
    struct point at = grid_point(&context->board->grid, index);
    const struct region *region = board_region(context->board, at);
    bool is_corner = at.x % REGION_CELLS == 0 && at.y % REGION_CELLS == 0;
    bool is_awake = (region->occupied[LAYER_GROUND] | region->occupied[LAYER_AIR]) != 0;
    *sprite = (struct sprite){{is_corner  ? '+'
                               : is_awake ? '`'
                                          : ' ',
                               ' '},
                              PEN(COLOUR_SKY, is_awake ? COLOUR_DARK_CYAN : COLOUR_DEFAULT, 0)};
    return is_corner || is_awake;
}

/* Traces the routes of the walking enemies, or of the spawns if there are none. */
static struct display_text trace_walkers(const struct board *board, int32_t marks[])
{
    int32_t *starts;
    MEMORY_NEW(starts, board->grid.cell_count + board->route_count);
    int32_t count = 0;
    int32_t walkers = 0;
    for (int32_t i = 0; i < board->grid.cell_count; i++) {
        if (board->occupants[i].count[LAYER_GROUND] > 0) {
            walkers += board->occupants[i].count[LAYER_GROUND];
            starts[count++] = i;
        }
    }
    for (int32_t i = 0; walkers == 0 && i < board->route_count; i++) {
        starts[count++] = grid_index(&board->grid, board->routes[i].spawn);
    }
    int32_t traces = field_trace_crowd(&board->field, &board->grid, starts, count, marks);
    free(starts);
    struct display_text caption;
    const char *served = walkers > 1    ? "enemies"
                         : walkers == 1 ? "enemy"
                         : count == 1   ? "spawn"
                                        : "spawns";
    text_format(caption.text, sizeof caption.text,
                "Routes: %d way%s to the base for %d %s, each drawn until it joins another.",
                traces, plural(traces), walkers > 0 ? walkers : count, served);
    return caption;
}

static void count_coverage(const struct board *board, int32_t marks[])
{
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        const struct weapon *weapon = &tower->tower.weapon;
        int32_t reach = weapon->attack != ATTACK_NONE ? weapon->range_tenths / TENTHS_PER_CELL : -1;
        for (int32_t y = -reach; y <= reach; y++) {
            for (int32_t x = -reach; x <= reach; x++) {
                struct point at = point_add(tower->at, (struct point){x, y});
                if (board_contains(board, at) && weapon_reaches(board, weapon, tower->at, at)) {
                    marks[grid_index(&board->grid, at)]++;
                }
            }
        }
    }
}

static const struct {
    bool (*cell)(const struct overlay_context *context, int32_t index, struct sprite *sprite);
    struct display_text caption;
} overlays[OVERLAY_COUNT] = {
    [OVERLAY_OWNERS] = {NULL, {"Owners: each building has the number of its player."}},
    [OVERLAY_ROUTES] = {route_cell, {""}},
    [OVERLAY_FIELD] = {field_cell,
                       {"Distance field: steps to the base (last two digits), from one search."}},
    [OVERLAY_ARROWS] = {arrow_cell, {"Flow: from every cell, the way to a cell one step nearer."}},
    [OVERLAY_BLOCKING] =
        {blocking_cell,
         {"Cells that would block: building on XX would cut off a spawn or an enemy."}},
    [OVERLAY_COVERAGE] = {coverage_cell,
                          {"Coverage: how many towers reach each cell. A 0 is unguarded route."}},
    [OVERLAY_ENGINE] = {region_cell,
                        {"Engine: lit regions hold enemies; a tower with none in range sleeps."}},
};

static void draw_owners(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *building = &board->buildings[slot];
        struct sprite sprite = sprite_of_friends_cursor(building->owner);
        sprite.characters[0] = (uint8_t)board_kind_of(board, building)->look.glyph[0];
        sprite.pen.style = building->owner == screen->seat ? PEN_REVERSE : PEN_BOLD;
        viewport_draw(&screen->viewport, canvas, building->at, sprite);
    }
}

struct display_text board_draw_overlay(const struct game_screen *screen, struct canvas *canvas)
{
    struct display_text caption = overlays[screen->overlay].caption;
    if (screen->overlay == OVERLAY_NONE) {
        return caption;
    }
    if (screen->overlay == OVERLAY_OWNERS) {
        draw_owners(screen, canvas);
        return caption;
    }
    const struct board *board = screen_board(screen);
    struct overlay_context context = {.board = board, .canvas = canvas};
    MEMORY_NEW(context.marks, board->grid.cell_count);
    if (screen->overlay == OVERLAY_ROUTES) {
        caption = trace_walkers(board, context.marks);
    } else if (screen->overlay == OVERLAY_COVERAGE) {
        count_coverage(board, context.marks);
    }
    struct box view = screen->viewport.cells;
    for (int32_t i = 0; i < view.width * view.height; i++) {
        struct point at = {view.x + i % view.width, view.y + i / view.width};
        int32_t index = grid_index(&board->grid, at);
        struct sprite sprite;
        if (board->field.steps[index] > 0 && board->cells[index].terrain != TERRAIN_SPAWN &&
            overlays[screen->overlay].cell(&context, index, &sprite)) {
            viewport_draw(&screen->viewport, canvas, at, sprite);
        }
    }
    free(context.marks);
    return caption;
}
