/*
 * Two boards are compared by their images. An image is a copy of each struct, with the entities in
 * order of id, and with whatever may rightly differ cleared by name: addresses, capacities, slots,
 * and dead values, which no rule reads before it sets them again. If a new member makes the boards
 * differ, it needs a row in the state's tables; only if it is one of those things does it go here.
 */
#include "support/board_audit.h"

#include <stdlib.h>

#include "core/build/layout.h"
#include "core/combat/coverage.h"
#include "core/snapshot/snapshot.h"
#include "support/require.h"

/*
 * Padding may hold anything, and only gcc can clear it unaided. For other compilers CLEAR_GAP names
 * the padding of the small structs that are built on the stack; the others start out zeroed.
 */
#if __has_builtin(__builtin_clear_padding)
#define CLEAR_PADDING(copy) __builtin_clear_padding(&(copy))
#define CLEAR_GAP(after, before) (void)0
#else
#define CLEAR_PADDING(copy) (void)0
#define CLEAR_GAP(after, before) \
    memset(&(after) + 1, 0, (size_t)((char *)(before) - (char *)(&(after) + 1)))
#endif

#define COPY(type, copy, original) \
    type copy;                     \
    memcpy(&(copy), &(original), sizeof(copy))
#define CLEAR(member) memset(&(member), 0, sizeof(member))
#define CLEAR_FROM(array, count) MEMORY_CLEAR((array) + (count), COUNT_OF(array) - (count))
#define ADD(image, copy) (CLEAR_PADDING(copy), buffer_append((image), &(copy), sizeof(copy)))
#define ADD_ALL(image, items, count) \
    buffer_append((image), (items), (size_t)(count) * sizeof *(items))

static void clear_pool(struct pool *pool)
{
    CLEAR(pool->ids), CLEAR(pool->capacity), CLEAR(pool->span), CLEAR(pool->free_link);
}

static void clear_handles(struct handles *handles)
{
    CLEAR(handles->items), CLEAR(handles->capacity);
}

/* All handles to the dead are alike. */
static void clear_slot(struct handle *handle, const struct pool *pool)
{
    handle->id = handle->id == 0 || pool_holds(pool, *handle) ? handle->id : HANDLE_GONE.id;
    handle->slot = 0;
}

/* Release it with free(). */
static struct handle *in_order_of_id(const struct pool *pool)
{
    struct handle *handles;
    MEMORY_NEW(handles, pool->active);
    pool_list(pool, handles);
    return handles;
}

static void add_state(struct buffer *image, const struct board *board)
{
    COPY(struct board_state, state, board->state);
    CLEAR_FROM(state.waves.open, state.waves.open_count);
    CLEAR_FROM(state.drafts.queue, state.drafts.queued);
    CLEAR_FROM(state.drafts.bosses, state.drafts.queued);
    CLEAR_FROM(state.drafts.offer.choices, state.drafts.offer.count);
    if (!state.drafts.open) {
        CLEAR(state.drafts.offer);
    }
    CLEAR_FROM(state.versus.announced, state.versus.announced_count);
    ADD(image, state);
}

/* What is left once the arrays are gone: their counts, and any member that is new. */
static void add_board(struct buffer *image, const struct board *board)
{
    COPY(struct board, rest, *board);
    CLEAR(rest.content), CLEAR(rest.setup), CLEAR(rest.ruleset), CLEAR(rest.hooks);
    CLEAR(rest.state), CLEAR(rest.cells), CLEAR(rest.scratch);
    struct enemies *enemies = &rest.enemies;
    clear_pool(&enemies->pool);
    CLEAR(enemies->capacity), CLEAR(enemies->records), CLEAR(enemies->positions);
    CLEAR(enemies->progress), CLEAR(enemies->speed);
    for (int status = 0; status < MAX_STATUSES; status++) {
        struct status_column *column = &enemies->statuses[status];
        CLEAR(column->ticks_left), CLEAR(column->power), CLEAR(column->source);
        CLEAR(column->afflicted_by_group);
    }
    clear_pool(&rest.brains.pool);
    CLEAR(rest.brains.pool.last_id); /* brains have no ids of their own */
    CLEAR(rest.brains.capacity), CLEAR(rest.brains.records), CLEAR(rest.brains.slots);
    clear_pool(&rest.building_pool);
    CLEAR(rest.buildings), CLEAR(rest.building_capacity);
    CLEAR(rest.timers.heap), CLEAR(rest.timers.items);
    CLEAR(rest.timers.span), CLEAR(rest.timers.capacity);
    CLEAR(rest.undos), CLEAR(rest.undo_capacity);
    CLEAR(rest.events), CLEAR(rest.event_count), CLEAR(rest.event_capacity);
    CLEAR(rest.grid.open), CLEAR(rest.field), CLEAR(rest.on_route);
    CLEAR(rest.routes), CLEAR(rest.route_capacity);
    CLEAR(rest.effects), CLEAR(rest.effect_capacity);
    CLEAR(rest.occupants), CLEAR(rest.bags), CLEAR(rest.regions);
    clear_handles(&rest.towers), clear_handles(&rest.camps), clear_handles(&rest.boosters);
    CLEAR(rest.layout_revision);
    ADD(image, rest);
}

static void add_cells(struct buffer *image, const struct board *board)
{
    struct cell *cells =
        memory_duplicate(board->cells, (size_t)board->grid.cell_count, sizeof *cells);
    for (struct cell *cell = cells; cell < cells + board->grid.cell_count; cell++) {
        cell->building = cell->building != NONE ? board->building_pool.ids[cell->building] : NONE;
        CLEAR_PADDING(*cell);
    }
    ADD_ALL(image, cells, board->grid.cell_count);
    free(cells);
}

/* Clears all that may differ between two buildings that are alike. */
static void clear_building(struct building *building, const struct board *board)
{
    struct worker *worker = &building->camp.worker;
    clear_slot(&building->tower.target, &board->enemies.pool);
    clear_slot(&building->tower.shot.victim, &board->enemies.pool);
    if (board_kind_of(board, building)->role != ROLE_CAMP) {
        CLEAR(worker->at);
    }
    CLEAR_FROM(building->camp.queue, building->camp.queued);
    CLEAR_FROM(worker->route, worker->step_count);
    MEMORY_CLEAR(worker->route, worker->steps_taken);
}

static void add_buildings(struct buffer *image, const struct board *board)
{
    struct handle *handles = in_order_of_id(&board->building_pool);
    for (int i = 0; i < board->building_pool.active; i++) {
        COPY(struct building, building, board->buildings[handles[i].slot]);
        clear_building(&building, board);
        ADD(image, handles[i].id);
        ADD(image, building);
    }
    free(handles);
}

static void add_brains(struct buffer *image, const struct board *board, int32_t first)
{
    for (int32_t slot = first; slot != NONE; slot = board->brains.records[slot].sibling) {
        COPY(struct brain, brain, board->brains.records[slot]);
        CLEAR(brain.sibling);
        CLEAR_GAP(brain.interrupted, &brain.running_node);
        ADD(image, brain);
        ADD_ALL(image, brains_slots(&board->brains, slot), board->brains.stride);
    }
}

static void add_enemies(struct buffer *image, const struct board *board)
{
    const struct enemies *enemies = &board->enemies;
    struct handle *handles = in_order_of_id(&enemies->pool);
    for (int i = 0; i < enemies->pool.active; i++) {
        int32_t slot = handles[i].slot;
        COPY(struct enemy, enemy, enemies->records[slot]);
        COPY(struct enemy_position, position, enemies->positions[slot]);
        CLEAR(enemy.brain), CLEAR(position.place);
        CLEAR_GAP(enemy.fatigue, &enemy + 1);
        CLEAR_GAP(position.origin, &position.cloaked); /* with the bit fields, so put those back */
        enemy_position_face(&position, enemies->positions[slot].came,
                            enemies->positions[slot].heading);
        position.layer = enemies->positions[slot].layer;
        ADD(image, handles[i].id);
        ADD(image, enemy);
        ADD(image, position);
        ADD_ALL(image, &enemies->progress[slot], 1);
        ADD_ALL(image, &enemies->speed[slot], 1);
        for (int status = 0; status < board->content->counts[SECTION_STATUSES]; status++) {
            const struct status_column *column = &enemies->statuses[status];
            ADD_ALL(image, &column->ticks_left[slot], 1);
            ADD_ALL(image, &column->power[slot], 1);
            if (column->source != NULL && enemy_has_status(&enemy, status)) {
                ADD_ALL(image, &column->source[slot], 1);
            }
        }
        add_brains(image, board, enemies->records[slot].brain);
    }
    free(handles);
}

static void add_timers(struct buffer *image, const struct board *board)
{
    for (int i = 0; i < board->timers.count; i++) {
        COPY(struct timer, timer, *timers_at(&board->timers, i));
        clear_slot(&timer.subject,
                   timer.kind == TIMER_DELIVERY ? &board->building_pool : &board->enemies.pool);
        ADD(image, timer);
    }
}

static void add_undos(struct buffer *image, const struct board *board)
{
    for (int i = 0; i < board->undo_count; i++) {
        COPY(struct undo, undo, board->undos[i]);
        clear_building(&undo.sold, board);
        /* Caches, which undoing fills again. */
        CLEAR(undo.sold.tower.weapon), CLEAR(undo.sold.tower.index), CLEAR(undo.sold.camp.index);
        ADD(image, undo);
    }
}

static void add_distances(struct buffer *image, const struct board *board)
{
    ADD_ALL(image, board->grid.open, board->grid.cell_count);
    ADD_ALL(image, board->field.steps, board->grid.cell_count);
}

static void add_routes(struct buffer *image, const struct board *board)
{
    ADD_ALL(image, board->routes, board->route_count);
    ADD_ALL(image, board->on_route, board->grid.cell_count);
}

static void add_occupancy(struct buffer *image, const struct board *board)
{
    size_t count = (size_t)board->grid.cell_count;
    struct occupants *occupants = memory_duplicate(board->occupants, count, sizeof *occupants);
    for (size_t cell = 0; cell < count; cell++) {
        CLEAR(occupants[cell].bag);
    }
    ADD_ALL(image, occupants, count);
    ADD_ALL(image, board->regions, board->region_columns * board->region_rows);
    free(occupants);
}

static void add_building_lists(struct buffer *image, const struct board *board)
{
    struct handles boosters = {0}; /* whose order means nothing */
    handles_copy(&boosters, &board->boosters);
    handles_sort(&boosters);
    const struct handles *lists[] = {&board->towers, &board->camps, &boosters};
    for (int list = 0; list < COUNT_OF(lists); list++) {
        for (int i = 0; i < lists[list]->count; i++) {
            ADD_ALL(image, &lists[list]->items[i].id, 1);
        }
    }
    free(boosters.items);
}

static void add_effects(struct buffer *image, const struct board *board)
{
    ADD_ALL(image, board->effects, board->effect_count);
}

static void add_coverage(struct buffer *image, const struct board *board)
{
    for (int i = 0; i < board->towers.count; i++) {
        const struct coverage *coverage =
            coverage_of(board, &board->buildings[board->towers.items[i].slot].tower);
        for (int k = 0; k < coverage->count; k++) {
            ADD_ALL(image, &coverage->regions[k].region, 1);
            ADD_ALL(image, &coverage->regions[k].cells, 1);
        }
    }
    ADD_ALL(image, coverage_watched(board), board->region_columns * board->region_rows);
}

struct image_part {
    const char *name;
    void (*add)(struct buffer *image, const struct board *board);
};

static bool parts_equal(struct image_part part, const struct board *a, const struct board *b,
                        struct error *error)
{
    struct buffer images[2] = {{0}, {0}};
    part.add(&images[0], a);
    part.add(&images[1], b);
    size_t length = images[0].length < images[1].length ? images[0].length : images[1].length;
    bool is_equal = images[0].length == images[1].length &&
                    memcmp(buffer_text(&images[0]), buffer_text(&images[1]), length) == 0;
    size_t first = 0;
    while (!is_equal && first < length && images[0].bytes[first] == images[1].bytes[first]) {
        first++;
    }
    buffer_free(&images[0]);
    buffer_free(&images[1]);
    return is_equal || error_set(error, "at tick %d the boards differ in %s, from byte %zu",
                                 (int)a->state.tick, part.name, first);
}

bool boards_equal(const struct board *a, const struct board *b, struct error *error)
{
    static const struct image_part parts[] = {
        {"struct board_state", add_state},
        {"the cells", add_cells},
        {"the buildings", add_buildings},
        {"the enemies", add_enemies},
        {"the timers", add_timers},
        {"the undos", add_undos},
        {"the effects in force", add_effects},
        {"struct board", add_board},
        {"the distance field", add_distances},
        {"the routes", add_routes},
        {"the occupancy index", add_occupancy},
        {"the lists of buildings", add_building_lists},
    };
    bool is_equal = true;
    for (int i = 0; i < COUNT_OF(parts) && is_equal; i++) {
        is_equal = parts_equal(parts[i], a, b, error);
    }
    return is_equal;
}

struct board *board_restored(const struct board *board)
{
    struct buffer bytes = {0};
    snapshot_write(board, &bytes);
    struct board *restored = snapshot_read(board->setup, board->content, bytes.bytes, bytes.length);
    buffer_free(&bytes);
    REQUIRE(restored != NULL, "the snapshot of tick %d is refused", (int)board->state.tick);
    return restored;
}

/* Invariants that a comparison with a restored board would not show. */

static bool cell_lists_add_up(const struct board *board)
{
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
            int32_t listed = 0;
            OCCUPANTS_FOR_EACH (slot, board, cell, layer) {
                listed += pool_is_live(&board->enemies.pool, slot) &&
                          board->enemies.positions[slot].cell == cell &&
                          board->bags.entries[board->enemies.positions[slot].place] == slot;
            }
            if (listed != board->occupants[cell].count[layer]) {
                return false;
            }
        }
    }
    return true;
}

static bool groups_add_up(const struct board *board)
{
    int32_t span = board->enemies.pool.span;
    for (int32_t status = 0; status < board->content->counts[SECTION_STATUSES]; status++) {
        const struct status_column *column = &board->enemies.statuses[status];
        for (int32_t first = 0; first < span; first += ENEMY_GROUP_SLOTS) {
            uint64_t afflicted = 0;
            for (int32_t slot = first; slot < int_min(first + ENEMY_GROUP_SLOTS, span); slot++) {
                afflicted |= (uint64_t)(column->ticks_left[slot] > 0) << (slot - first);
            }
            if (afflicted != column->afflicted_by_group[first / ENEMY_GROUP_SLOTS]) {
                return false;
            }
        }
    }
    return true;
}

static bool no_tower_misses_its_turn(const struct board *board)
{
    const struct wheel *turns = &board->scratch->tower_turns;
    int32_t now = board->state.tick;
    for (int32_t i = 0; now > 0 && turns->tick == now && i < board->towers.count; i++) {
        const struct tower *tower = &board->buildings[board->towers.items[i].slot].tower;
        int32_t due_tick = tower->shot.state == SHOT_RESETTING ? tower->shot.ready_tick : now + 1;
        bool is_idle = tower->shot.state == SHOT_READY && tower->target.id == 0;
        if (!is_idle &&
            !(wheel_row(turns, due_tick)[i / WHEEL_WORD_BITS] >> i % WHEEL_WORD_BITS & 1)) {
            return false;
        }
    }
    return true;
}

static bool waves_add_up(const struct board *board)
{
    for (int32_t i = 0; i < board->state.waves.open_count; i++) {
        const struct open_wave *wave = &board->state.waves.open[i];
        int32_t left = 0;
        POOL_FOR_EACH (slot, &board->enemies.pool) {
            left += board->enemies.records[slot].wave == wave->number;
        }
        for (int32_t k = 0; k < board->timers.count; k++) {
            const struct timer *timer = timers_at(&board->timers, k);
            left += timer->kind == TIMER_SPAWN && timer->group.wave == wave->number
                        ? timer->group.count
                        : 0;
        }
        if (left != wave->enemies_left) {
            return false;
        }
    }
    return true;
}

static bool walkers_are_on_open_ground(const struct board *board)
{
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        const struct enemy_position *position = &board->enemies.positions[slot];
        int32_t behind =
            grid_step(&board->grid, position->cell, direction_opposite(position->came));
        if (position->layer == LAYER_GROUND && board->enemies.progress[slot] < HALF_CELL_UNITS &&
            !layout_is_open(board, behind)) {
            return false;
        }
    }
    return true;
}

bool board_audit(const struct board *board, struct error *error)
{
    static const struct {
        const char *name;
        bool (*holds)(const struct board *board);
    } invariants[] = {
        {"a cell's list of enemies", cell_lists_add_up},
        {"a count of enemies with a status", groups_add_up},
        {"the tick of a tower's next turn", no_tower_misses_its_turn},
        {"a wave's count of enemies", waves_add_up},
        {"the ground under an enemy", walkers_are_on_open_ground},
    };
    for (int i = 0; i < COUNT_OF(invariants); i++) {
        if (!invariants[i].holds(board)) {
            return error_set(error, "at tick %d, a fault in %s", (int)board->state.tick,
                             invariants[i].name);
        }
    }
    struct board *fresh = board_restored(board);
    bool is_sound =
        boards_equal(board, fresh, error) &&
        parts_equal((struct image_part){"the towers' coverage", add_coverage}, board, fresh, error);
    board_free(fresh);
    return is_sound;
}
