/* The fields of an enemy, of its statuses and brains, and of the timers. */
#include "core/combat/enemy.h"
#include "core/combat/steering.h"
#include "core/snapshot/tables.h"
#include "core/state/occupancy.h"

enum {
    /* A slot holds a tick, a count, an index, or a bit for each child of a parallel node. */
    MAX_SLOT_VALUE = 1 << MAX_PARALLEL_CHILDREN,
    LASTING_FLAGS = ENEMY_FLYING | ENEMY_CLOAKED | ENEMY_REVEALED | ENEMY_BURROWED | ENEMY_STANDING,
};

/* One status on one enemy. */
struct dose {
    int32_t status;
    uint16_t ticks_left;
    uint16_t power;
    struct point source;
};

/* An enemy's record, with what no row could point at there: its bit fields and its columns. */
struct enemy_copy {
    struct enemy enemy;
    int32_t id;
    int32_t wave;
    int32_t generation;
    struct point at;
    struct point origin;
    int32_t came;
    int32_t heading;
    int16_t progress;
    int16_t speed;
    int32_t dose_count;
    struct dose doses[MAX_STATUSES];
};

static void copy_doses(const struct enemies *enemies, int32_t slot, struct enemy_copy *copy)
{
    copy->dose_count = 0;
    for (int32_t status = 0; copy->enemy.statuses >> status != 0; status++) {
        const struct status_column *column = &enemies->statuses[status];
        if (enemy_has_status(&copy->enemy, status)) {
            copy->doses[copy->dose_count++] = (struct dose){
                status, column->ticks_left[slot], column->power[slot],
                column->source != NULL ? small_point_widen(column->source[slot]) : copy->at};
        }
    }
}

static void *copy_enemy(const struct state_cursor *at)
{
    const struct enemies *enemies = &at->board->enemies;
    int32_t slot = at->index;
    struct enemy_copy *copy = at->copy;
    copy->enemy = enemies->records[slot];
    copy->id = enemies->pool.ids[slot];
    copy->wave = copy->enemy.wave;
    copy->generation = copy->enemy.generation;
    copy->at = board_enemy_at(at->board, slot);
    copy->origin = board_enemy_origin(at->board, slot);
    copy->came = enemies->positions[slot].came;
    copy->heading = enemies->positions[slot].heading;
    copy->progress = enemies->progress[slot];
    copy->speed = enemies->speed[slot];
    copy_doses(enemies, slot, copy);
    return copy;
}

static void grow_enemies(struct board *board, int32_t slot)
{
    (void)slot;
    enemies_fit(&board->enemies, board->content);
}

/* The kind, the trait and the statuses' bits say which brains and doses the snapshot goes on to. */
static bool add_brains_and_doses(struct board *board, const struct state_cursor *at)
{
    struct enemy_copy *copy = at->writable;
    struct enemy *enemy = &copy->enemy;
    if (enemy->statuses >> board->content->counts[SECTION_STATUSES] != 0) {
        return false;
    }
    enemy->brain = brains_add_for(&board->brains, board->content, enemy->kind, enemy->trait, 0);
    copy_doses(&board->enemies, at->index, copy);
    return true;
}

static bool is_on_its_way(const struct board *board, const struct enemy_copy *copy)
{
    if (enemy_layer(&copy->enemy) == LAYER_GROUND) {
        int32_t steps = board_distance_steps(board, copy->at);
        return steps > 0 &&
               board_distance_steps(board, point_step(copy->at, copy->heading)) == steps - 1;
    }
    struct point base = grid_point(&board->grid, board->base);
    int32_t steps_left = flight_steps(copy->at, base);
    return steps_left > 0 && steps_left <= flight_steps(copy->origin, base) &&
           point_equal(copy->at, flight_cell(copy->origin, base, steps_left));
}

static bool store_enemy(struct board *board, const struct state_cursor *at)
{
    const struct enemy_copy *copy = at->record;
    struct enemies *enemies = &board->enemies;
    int32_t slot = at->index;
    if (copy->enemy.hp > copy->enemy.max_hp || !is_on_its_way(board, copy)) {
        return false;
    }
    enemies->records[slot] = copy->enemy;
    enemies->records[slot].wave = (uint32_t)copy->wave & ENEMY_WAVE_MASK;
    enemies->records[slot].generation = (uint32_t)copy->generation & MAX_GENERATION;
    enemies->positions[slot].cell = grid_index(&board->grid, copy->at);
    enemies->positions[slot].origin = small_point_of(copy->origin);
    enemy_position_face(&enemies->positions[slot], copy->came, copy->heading);
    enemies->progress[slot] = copy->progress;
    for (const struct dose *dose = copy->doses; dose < copy->doses + copy->dose_count; dose++) {
        struct status_column *column = &enemies->statuses[dose->status];
        status_column_count(column, slot, 1);
        column->ticks_left[slot] = dose->ticks_left;
        column->power[slot] = dose->power;
        if (column->source != NULL) {
            column->source[slot] = small_point_of(dose->source);
        }
    }
    occupancy_enter(board, slot);
    steering_refresh(board, slot);
    return true;
}

static bool has_source(const struct state_cursor *at)
{
    const struct dose *dose = at->record;
    return at->board->enemies.statuses[dose->status].source != NULL;
}

static const struct state_field dose_fields[] = {
    {SHOWN(dose, status), ID(SECTION_STATUSES), KEY(1, "name")},
    {AT(dose, ticks_left), NUMBER(1, MAX_CONTENT_TICKS), KEY(3, "ticks")},
    {AT(dose, power), NUMBER(0, MAX_STATUS_POWER), KEY(2, "power")},
    {AT(dose, source), POINT, .saved_if = has_source},
    {0},
};

static int32_t count_brains(const struct state_cursor *at)
{
    int32_t first = ((const struct enemy_copy *)at->record)->enemy.brain;
    return first == NONE ? 0 : at->board->brains.records[first].sibling == NONE ? 1 : 2;
}

static void *locate_brain(const struct state_cursor *at)
{
    struct brain *brains = at->board->brains.records;
    struct brain *first = &brains[((const struct enemy_copy *)at->record)->enemy.brain];
    return at->index == 0 ? first : &brains[first->sibling];
}

static bool check_brain(struct board *board, const struct state_cursor *at)
{
    const struct brain *brain = at->record;
    return brain->running_node < board->content->trees[brain->tree].node_count;
}

static bool has_move(const struct state_cursor *at)
{
    return ((const struct brain *)at->record)->move != NONE;
}

static int32_t count_slots(const struct state_cursor *at)
{
    return at->board->content->trees[((const struct brain *)at->record)->tree].slot_count;
}

static void *locate_slot(const struct state_cursor *at)
{
    const struct brains *brains = &at->board->brains;
    const struct brain *brain = at->record;
    return &brains_slots(brains, (int32_t)(brain - brains->records))[at->index];
}

static const struct state_field brain_fields[] = {
    {SHOWN(brain, tree), ID(SECTION_TREES), KEY(1, "tree")},
    {AT(brain, born_tick), TICK},
    {AT(brain, wake_tick), TICK},
    {AT(brain, stage), AMOUNT, KEY(2, "stage")},
    {AT(brain, loot_gold), AMOUNT, KEY(5, "loot")},
    {AT(brain, stood_ticks), AMOUNT},
    {AT(brain, interrupted), FLAG},
    {AT(brain, running_node), NUMBER(NONE, INT32_MAX), .then = check_brain},
    {AT(brain, move), ID(SECTION_ABILITIES), OR_NONE, KEY(3, "move")},
    {AT(brain, move_tick), TICK, KEY(4, "move_tick"), .shown_if = has_move},
    {LIST(count_slots),
     ITEM(.locate = locate_slot, .bytes = sizeof(int32_t), NUMBER(0, MAX_SLOT_VALUE))},
    {0},
};

static struct state_value position(const struct state_cursor *at)
{
    return (struct state_value){.point = enemy_position_units(at->board, at->index)};
}

static struct state_value remaining(const struct state_cursor *at)
{
    return (struct state_value){.number = enemy_remaining_units(at->board, at->index)};
}

static struct state_value visible(const struct state_cursor *at)
{
    return (struct state_value){.number = enemy_is_visible(at->board, at->index)};
}

/* These have a table of their own, so that a snapshot of a horde skips them all in one step. */
static const struct state_field unsaved_enemy_fields[] = {
    {SHOWN(enemy_copy, id), AMOUNT, KEY(1, "id")},
    {SHOWN(enemy_copy, enemy.incoming), AMOUNT, KEY(9, "incoming")},
    {SHOWN(enemy_copy, speed), ANY_NUMBER, KEY(16, "speed")},
    {SHOWN(enemy_copy, enemy.flags), BIT(ENEMY_FLYING), KEY(18, "flying")},
    {SHOWN(enemy_copy, enemy.flags), BIT(ENEMY_CLOAKED), KEY(19, "cloaked")},
    {SHOWN(enemy_copy, enemy.flags), BIT(ENEMY_BURROWED), KEY(20, "burrowed")},
    {DERIVED(position), POINT, KEY(14, "position")},
    {DERIVED(remaining), AMOUNT, KEY(15, "remaining")},
    {DERIVED(visible), FLAG, KEY(21, "visible")},
    {LIST_BY(enemy_copy, dose_count), UNSAVED, KEY(6, "status"),
     ITEM(AT(enemy_copy, doses[0].status), .stride = sizeof(struct dose), ID(SECTION_STATUSES))},
    {0},
};

static const struct state_field enemy_fields[] = {
    {UNSAVED, GROUP(unsaved_enemy_fields)},
    {AT(enemy_copy, enemy.kind), ID(SECTION_ENEMIES), KEY(2, "kind")},
    {AT(enemy_copy, enemy.trait), ID(SECTION_TRAITS), OR_NONE, KEY(10, "trait")},
    {AT(enemy_copy, enemy.sender), SEAT, OR_NONE, KEY(13, "sender")},
    {AT(enemy_copy, enemy.max_hp), NUMBER(1, MAX_HP), KEY(5, "max_hp")},
    {AT(enemy_copy, enemy.hp), NUMBER(1, MAX_HP), KEY(4, "hp")},
    {AT(enemy_copy, enemy.shield), NUMBER(0, MAX_HP), KEY(8, "shield")},
    {AT(enemy_copy, enemy.route), NUMBER(0, UINT16_MAX), KEY(12, "route")},
    {AT(enemy_copy, wave), NUMBER(0, MAX_WAVE), KEY(11, "wave")},
    {AT(enemy_copy, generation), NUMBER(0, MAX_GENERATION)},
    {AT(enemy_copy, enemy.statuses), NUMBER(0, UINT16_MAX), .then = add_brains_and_doses},
    {AT(enemy_copy, enemy.flags), NUMBER(0, LASTING_FLAGS)},
    {AT(enemy_copy, enemy.haste_pct), NUMBER(0, MAX_HASTE_PCT)},
    {AT(enemy_copy, enemy.fatigue), NUMBER(0, MAX_FATIGUE), KEY(17, "fatigue")},
    {AT(enemy_copy, at), POINT, KEY(3, "at")},
    {AT(enemy_copy, origin), POINT},
    {AT(enemy_copy, came), NUMBER(0, DIRECTION_MASK)},
    {AT(enemy_copy, heading), NUMBER(0, DIRECTION_MASK)},
    {AT(enemy_copy, progress), NUMBER(0, CELL_UNITS - 1)},
    {LIST_BY(enemy_copy, dose_count), ITEM(EACH(enemy_copy, doses), RECORD(dose_fields)),
     KEY(7, "doses")},
    {LIST(count_brains), ITEM(.locate = locate_brain, RECORD(brain_fields)), KEY(22, "minds")},
    {0},
};

const struct state_field enemy_item = {COPIED(copy_enemy, struct enemy_copy), RECORD(enemy_fields),
                                       .grow = grow_enemies, .then = store_enemy};

static bool check_spawn_point(struct board *board, const struct state_cursor *at)
{
    const struct spawn_group *group = at->record;
    enum terrain terrain = board_cell(board, group->at)->terrain;
    return (terrain == TERRAIN_SPAWN || terrain == TERRAIN_ROAD) &&
           board_distance_steps(board, group->at) > 0;
}

static const struct state_field spawn_group_fields[] = {
    {AT(spawn_group, kind), ID(SECTION_ENEMIES)},
    {AT(spawn_group, trait), ID(SECTION_TRAITS), OR_NONE},
    {AT(spawn_group, count), NUMBER(1, MAX_GAME_TICKS)},
    {AT(spawn_group, gap_ticks), NUMBER(1, MAX_CONTENT_TICKS)},
    {AT(spawn_group, hp), NUMBER(1, MAX_HP)},
    {AT(spawn_group, wave), NUMBER(0, MAX_WAVE)},
    {AT(spawn_group, sender), SEAT, OR_NONE},
    {AT(spawn_group, route), NUMBER(0, UINT16_MAX)},
    {AT(spawn_group, at), POINT, .then = check_spawn_point},
    {0},
};

static bool is_spawn(const struct state_cursor *at)
{
    return ((const struct timer *)at->record)->kind == TIMER_SPAWN;
}

static bool is_for_camp(const struct state_cursor *at)
{
    return ((const struct timer *)at->record)->kind == TIMER_DELIVERY;
}

static bool is_for_enemy(const struct state_cursor *at)
{
    return !is_spawn(at) && !is_for_camp(at);
}

static const struct state_field timer_fields[] = {
    {AT(timer, tick), TICK},
    {AT(timer, sequence), U64},
    {AT(timer, kind), NUMBER(0, TIMER_KIND_COUNT - 1)},
    {AT(timer, group), RECORD(spawn_group_fields), .saved_if = is_spawn},
    {AT(timer, subject), HANDLE(building_pool), .saved_if = is_for_camp},
    {AT(timer, subject), HANDLE(enemies.pool), .saved_if = is_for_enemy},
    {0},
};

static void grow_timers(struct board *board, int32_t index)
{
    (void)index;
    timers_append_blank(&board->timers);
}

static bool store_timer(struct board *board, const struct state_cursor *at)
{
    timers_make_key(&board->timers, at->index);
    return true;
}

/* The heap is saved as it lies: its shape follows from the order of the game's events alone. */
static void *locate_timer(const struct state_cursor *at)
{
    return timers_at(&at->board->timers, at->index);
}

const struct state_field timer_item = {
    .locate = locate_timer, RECORD(timer_fields), .grow = grow_timers, .then = store_timer};
