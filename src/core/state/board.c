#include "core/state/board.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/state/scratch.h"

enum {
    ENEMY_RESERVE = 128,
    BUILDING_RESERVE = 64,
    EVENT_RESERVE = 512,
    TIMER_RESERVE = 256,
    LIST_RESERVE = 512,
};

const char terrain_letters[TERRAIN_COUNT] = {
    [TERRAIN_WATER] = MAP_WATER, [TERRAIN_GROUND] = MAP_GROUND, [TERRAIN_ROCK] = MAP_ROCK,
    [TERRAIN_ROAD] = MAP_ROAD,   [TERRAIN_SPAWN] = MAP_SPAWN,   [TERRAIN_BASE] = MAP_BASE,
    [TERRAIN_TREES] = MAP_TREES, [TERRAIN_QUARRY] = MAP_QUARRY, [TERRAIN_CRYSTAL] = MAP_CRYSTAL,
};

enum terrain terrain_from_letter(char letter, enum ground ground)
{
    const char *found = memchr(terrain_letters, letter, sizeof terrain_letters);
    if (found == NULL || (letter == MAP_ROAD && ground != GROUND_ROAD)) {
        return TERRAIN_GROUND;
    }
    return (enum terrain)(found - terrain_letters);
}

struct open_wave *board_find_wave(struct board *board, int32_t number)
{
    struct waves *waves = &board->state.waves;
    for (int32_t i = 0; i < waves->open_count; i++) {
        if (waves->open[i].number == number) {
            return &waves->open[i];
        }
    }
    return NULL;
}

const struct grid *board_foot_grid(const struct board *board)
{
    struct scratch *scratch = board->scratch;
    if (scratch->foot_grid_is_valid) {
        return &scratch->foot_grid;
    }
    grid_copy(&scratch->foot_grid, &board->grid);
    /* Clear ground is open already, except where enemies keep to the road. */
    const struct cell *cells = board->cells;
    int32_t count = board->ruleset.ground == GROUND_ROAD ? board->grid.cell_count : 0;
    for (int32_t cell = 0; cell < count; cell++) {
        if (board_is_clear_ground(board, &cells[cell])) {
            scratch->foot_grid.open[cell] = true;
        }
    }
    scratch->foot_grid_is_valid = true;
    return &scratch->foot_grid;
}

static void allocate_cells(struct board *board, int32_t width, int32_t height)
{
    grid_init(&board->grid, width, height);
    field_init(&board->field, &board->grid);
    int32_t cell_count = board->grid.cell_count;
    MEMORY_NEW(board->cells, cell_count);
    MEMORY_NEW(board->occupants, cell_count);
    MEMORY_NEW(board->on_route, cell_count);
    for (int32_t i = 0; i < cell_count; i++) {
        board->cells[i].building = NONE;
        board->occupants[i] = (struct occupants){.bag = {NONE, NONE}};
    }
    board->region_columns = (width + REGION_CELLS - 1) / REGION_CELLS;
    board->region_rows = (height + REGION_CELLS - 1) / REGION_CELLS;
    MEMORY_NEW(board->regions, board->region_columns * board->region_rows);
    for (struct point at = {0, 0}; at.y < height; at.y++) {
        for (at.x = 0; at.x < width; at.x++) {
            int32_t cell = grid_index(&board->grid, at);
            struct region *region = board_region(board, at);
            board->occupants[cell].region = (int16_t)(region - board->regions);
            board->occupants[cell].bit = (int16_t)region_bit(at);
            region->corner = region_bit(at) == 0 ? cell : region->corner;
        }
    }
}

struct board *board_allocate(const struct setup *setup, const struct content *content)
{
    struct board *board;
    MEMORY_NEW(board, 1);
    board->setup = setup;
    board->content = content;
    board->ruleset = ruleset_resolve(setup, content);
    allocate_cells(board, setup->map.width, setup->map.height);
    enemies_init(&board->enemies, content, int_max(ENEMY_RESERVE, setup->horde));
    if (board->ruleset.is_coop) {
        int32_t *limit = &board->enemies.pool.limit;
        *limit = int_min(*limit, content->rules.coop.enemies_each * board_party_size(board));
    }
    bags_init(&board->bags, board->enemies.capacity, board->grid.cell_count * LAYER_COUNT);
    brains_init(&board->brains, content);
    pool_init(&board->building_pool, BUILDING_RESERVE, setup->map.width * setup->map.height);
    MEMORY_RESERVE(board->buildings, board->building_capacity, BUILDING_RESERVE);
    MEMORY_RESERVE(board->events, board->event_capacity, EVENT_RESERVE);
    timers_reserve(&board->timers, TIMER_RESERVE);
    board->scratch =
        scratch_new(&board->grid, board->region_columns * board->region_rows, LIST_RESERVE);
    return board;
}

void board_free(struct board *board)
{
    if (board == NULL) {
        return;
    }
    free(board->cells);
    enemies_free(&board->enemies);
    brains_free(&board->brains);
    pool_free(&board->building_pool);
    free(board->buildings);
    timers_free(&board->timers);
    free(board->undos);
    free(board->events);
    grid_free(&board->grid);
    field_free(&board->field);
    free(board->routes);
    free(board->on_route);
    free(board->occupants);
    bags_free(&board->bags);
    free(board->regions);
    free(board->towers.items);
    free(board->camps.items);
    free(board->boosters.items);
    free(board->effects);
    scratch_free(board->scratch);
    free(board);
}

/* Copies an array that grows, with its count. */
#define COPY_LIST(to, from, items, count, capacity)                 \
    do {                                                            \
        MEMORY_RESERVE((to)->items, (to)->capacity, (from)->count); \
        MEMORY_COPY((to)->items, (from)->items, (from)->count);     \
        (to)->count = (from)->count;                                \
    } while (0)

static void copy_caches(struct board *to, const struct board *from)
{
    int32_t cell_count = from->grid.cell_count;
    to->base = from->base;
    grid_copy(&to->grid, &from->grid);
    MEMORY_COPY(to->field.steps, from->field.steps, cell_count);
    COPY_LIST(to, from, routes, route_count, route_capacity);
    MEMORY_COPY(to->on_route, from->on_route, cell_count);
    MEMORY_COPY(to->occupants, from->occupants, cell_count);
    bags_copy(&to->bags, &from->bags);
    MEMORY_COPY(to->regions, from->regions, from->region_columns * from->region_rows);
    handles_copy(&to->towers, &from->towers);
    handles_copy(&to->camps, &from->camps);
    handles_copy(&to->boosters, &from->boosters);
    to->rubble_count = from->rubble_count;
    COPY_LIST(to, from, effects, effect_count, effect_capacity);
    MEMORY_COPY(to->effect_totals, from->effect_totals, EFFECT_KIND_COUNT);
    to->effect_kinds = from->effect_kinds;
    to->layout_revision = from->layout_revision;
    scratch_forget_layout(to->scratch);
}

/* The sizes are compared too, in case a new setup lies where a freed one did. */
static bool is_alike(const struct board *a, const struct board *b)
{
    return a->setup == b->setup && a->content == b->content && a->grid.width == b->grid.width &&
           a->grid.height == b->grid.height;
}

struct board *board_copy(struct board *to, const struct board *from)
{
    if (to == NULL || !is_alike(to, from)) {
        board_free(to);
        to = board_allocate(from->setup, from->content);
    }
    to->ruleset = from->ruleset;
    to->state = from->state;
    MEMORY_COPY(to->cells, from->cells, from->grid.cell_count);
    enemies_copy(&to->enemies, &from->enemies, from->content);
    brains_copy(&to->brains, &from->brains);
    pool_copy(&to->building_pool, &from->building_pool);
    COPY_LIST(to, from, buildings, building_pool.span, building_capacity);
    timers_copy(&to->timers, &from->timers);
    COPY_LIST(to, from, undos, undo_count, undo_capacity);
    COPY_LIST(to, from, events, event_count, event_capacity);
    copy_caches(to, from);
    return to;
}

static struct event *add_event(struct board *board)
{
    MEMORY_RESERVE(board->events, board->event_capacity, board->event_count + 1);
    return &board->events[board->event_count++];
}

struct event *emit(struct board *board, enum event_kind kind, int32_t what, int32_t amount)
{
    struct event *event = add_event(board);
    *event = (struct event){
        .kind = kind,
        .what = what,
        .amount = amount,
        .enemy_kind = NONE,
        .enemy_trait = NONE,
    };
    return event;
}

struct event *emit_enemy(struct board *board, enum event_kind kind, int32_t slot, int32_t what,
                         int32_t amount)
{
    struct event *event = add_event(board);
    const struct enemy *enemy = &board->enemies.records[slot];
    struct point at = board_enemy_at(board, slot);
    *event = (struct event){
        .kind = kind,
        .what = what,
        .amount = amount,
        .at = at,
        .from = at,
        .enemy = board->enemies.pool.ids[slot],
        .enemy_kind = enemy->kind,
        .enemy_trait = (int32_t)enemy->trait,
        .wave = enemy->wave,
        .hp = enemy->hp,
        .max_hp = enemy->max_hp,
    };
    return event;
}

struct event *emit_building(struct board *board, enum event_kind kind,
                            const struct building *building, int32_t amount)
{
    struct event *event = emit(board, kind, building->kind, amount);
    event->at = event->from = building->at;
    event->building = board_building_id(board, building);
    return event;
}

void emit_outcome(struct board *board, enum outcome outcome)
{
    board->state.outcome = outcome;
    emit(board, EVENT_END, (int32_t)outcome, 0);
}

void brain_wake_at(struct board *board, int32_t slot, int32_t brain, int32_t tick)
{
    board->brains.records[brain].wake_tick = tick;
    timers_add(&board->timers, tick, TIMER_BEHAVIOUR)->subject =
        pool_handle(&board->enemies.pool, slot);
}

void brain_interrupt(struct board *board, int32_t slot)
{
    struct brain *brains = board->brains.records;
    for (int32_t brain = board->enemies.records[slot].brain; brain != NONE;
         brain = brains[brain].sibling) {
        brains[brain].interrupted = true;
        brain_wake_at(board, slot, brain, board->state.tick + 1);
    }
}
