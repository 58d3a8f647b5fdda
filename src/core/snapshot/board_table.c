/* The fields of a board as a whole. The table at the end of the file is the root of all others. */
#include "core/build/construction.h"
#include "core/build/layout.h"
#include "core/build/routes.h"
#include "core/drafts/relics.h"
#include "core/economy/effects.h"
#include "core/fingerprint.h"
#include "core/game.h"
#include "core/snapshot/tables.h"
#include "core/waves/wave_source.h"

const char *const prize_names[SECTION_COUNT] = {
    [SECTION_BUILDINGS] = "tower",
    [SECTION_BLOCKS] = "block",
    [SECTION_TILES] = "tile",
    [SECTION_RELICS] = "relic",
};

static struct state_value item_index(const struct state_cursor *at)
{
    return (struct state_value){.number = at->index};
}

/* Waves. */

static const struct state_field open_wave_fields[] = {
    {AT(open_wave, number), NUMBER(1, MAX_WAVE), KEY(1, "wave")},
    {AT(open_wave, enemies_left), AMOUNT, KEY(2, "left")},
    {AT(open_wave, leaks), AMOUNT, KEY(3, "leaks")},
    {0},
};

static int32_t count_next_waves(const struct state_cursor *at)
{
    return wave_preview_count(at->board);
}

static struct state_value next_wave_number(const struct state_cursor *at)
{
    return (struct state_value){.number = at->board->state.waves.number + 1 + at->index};
}

static void *plan_next_wave(const struct state_cursor *at)
{
    *(struct wave_plan *)at->copy = wave_plan(at->board, (int32_t)next_wave_number(at).number);
    return at->copy;
}

static const struct state_field wave_group_fields[] = {
    {AT(wave_group, kind), ID(SECTION_ENEMIES), KEY(1, "kind")},
    {AT(wave_group, trait), ID(SECTION_TRAITS), OR_NONE, KEY(2, "trait")},
    {AT(wave_group, count), AMOUNT, KEY(3, "count")},
    {AT(wave_group, hp), AMOUNT, KEY(4, "hp")},
    {0},
};

static const struct state_field next_wave_fields[] = {
    {DERIVED(next_wave_number), AMOUNT, KEY(1, "wave")},
    {AT(wave_plan, theme), ID(SECTION_THEMES), OR_NONE, KEY(2, "theme")},
    {AT(wave_plan, boss), ID(SECTION_ENEMIES), OR_NONE, KEY(3, "boss")},
    {LIST_BY(wave_plan, group_count), ITEM(EACH(wave_plan, groups), RECORD(wave_group_fields)),
     KEY(4, "groups")},
    {0},
};

/* Drafts. */

static bool is_draft_open(const struct state_cursor *at)
{
    return at->board->state.drafts.open;
}

static bool check_picked(struct board *board, const struct state_cursor *at)
{
    return board->state.drafts.picked == NONE ||
           (is_draft_open(at) && (board->state.drafts.offer.section == SECTION_BLOCKS ||
                                  board->state.drafts.offer.section == SECTION_TILES));
}

static bool check_boss(struct board *board, const struct state_cursor *at)
{
    const struct drafts *drafts = &board->state.drafts;
    int32_t boss = drafts->bosses[at->index] - 1;
    return boss == NONE || (boss < board->content->counts[SECTION_ENEMIES] &&
                            board->content->enemies[boss].relic != NONE &&
                            drafts->queue[at->index] == SECTION_RELICS);
}

static const struct state_field draft_fields[] = {
    {AT(drafts, open), FLAG},
    {AT(drafts, offer.section), PRIZE_KIND, .saved_if = is_draft_open, KEY(1, "kind")},
    {AT(drafts, offer.count), NUMBER(1, MAX_CHOICES), .saved_if = is_draft_open},
    {LIST_BY(drafts, offer.count), ITEM(EACH(drafts, offer.choices), PRIZE(drafts, offer.section)),
     .saved_if = is_draft_open, KEY(2, "offers")},
    {AT(drafts, picked), PRIZE(drafts, offer.section), OR_NONE, .then = check_picked,
     KEY(3, "picked")},
    {AT(drafts, opened_pulse), TICK},
    {AT(drafts, opened_count), AMOUNT},
    {AT(drafts, queued), NUMBER(0, MAX_QUEUED_DRAFTS), KEY(4, "queued")},
    {LIST_BY(drafts, queued), ITEM(EACH(drafts, queue), PRIZE_KIND)},
    {LIST_BY(drafts, queued), .since = REVISION_RELIC_FAMILIES,
     ITEM(EACH(drafts, bosses), NUMBER(0, MAX_ENEMY_KINDS), .then = check_boss)},
    {AT(drafts, seat), MEMBER, COOP_ONLY, KEY(5, "player")},
    {AT(drafts, turn_tick), TICK, COOP_ONLY},
    {0},
};

/* PvP. */

static bool has_rivals(const struct state_cursor *at)
{
    return at->board->ruleset.has_rivals;
}

static int32_t count_sends(const struct state_cursor *at)
{
    return at->board->content->counts[SECTION_SENDS];
}

static bool check_stock(struct board *board, const struct state_cursor *at)
{
    return board->state.versus.stock[at->index] <= board->content->sends[at->index].stock;
}

static int32_t count_seats(const struct state_cursor *at)
{
    return at->board->setup->seats.count;
}

static bool has_fallen(const struct state_cursor *at)
{
    return (at->board->state.versus.fallen >> at->index & 1) != 0;
}

static const struct state_field announced_fields[] = {
    {AT(announced_send, send), ID(SECTION_SENDS), KEY(1, "name")},
    {AT(announced_send, sender), SEAT, KEY(2, "from")},
    {0},
};

static const struct state_field versus_fields[] = {
    {LIST(count_seats), UNSAVED, ITEM(DERIVED(item_index), SEAT, .shown_if = has_fallen),
     KEY(5, "fallen")},
    {AT(versus, pulse), TICK, KEY(1, "pulse")},
    {AT(versus, income_gold), AMOUNT, KEY(2, "income")},
    {LIST(count_sends), ITEM(EACH(versus, stock), AMOUNT, .then = check_stock), KEY(3, "stock"),
     .is_keyed = true, .section = SECTION_SENDS},
    {AT(versus, fallen), NUMBER(0, UINT32_MAX)},
    {AT(versus, announced_count), NUMBER(0, MAX_ANNOUNCED_SENDS)},
    {LIST_BY(versus, announced_count), ITEM(EACH(versus, announced), RECORD(announced_fields)),
     KEY(4, "announced")},
    {0},
};

/* The map, as the JSON shows it. The snapshot has the cells alone. */

static void *locate_route(const struct state_cursor *at)
{
    return &at->board->routes[at->index];
}

static const struct state_field route_fields[] = {
    {AT(route, spawn), POINT, KEY(1, "spawn")},
    {AT(route, length_steps), ANY_NUMBER, KEY(2, "length")},
    {AT(route, speed_pct), ANY_NUMBER, KEY(3, "speed_pct")},
    {AT(route, hp_pct), ANY_NUMBER, KEY(4, "hp_pct")},
    {0},
};

static void *locate_cell(const struct state_cursor *at)
{
    return &at->board->cells[at->index];
}

static struct state_value cell_point(const struct state_cursor *at)
{
    return (struct state_value){.point = grid_point(&at->board->grid, at->index)};
}

/* Most boards have no rubble, and are then not searched for it. */
static int32_t count_cells_if_rubble(const struct state_cursor *at)
{
    return at->board->rubble_count > 0 ? at->board->grid.cell_count : 0;
}

static bool has_rubble(const struct state_cursor *at)
{
    return at->board->cells[at->index].rubble_until_id != 0;
}

static const struct state_field rubble_fields[] = {
    {DERIVED(cell_point), POINT, KEY(1, "at")},
    {AT(cell, rubble_until_id), AMOUNT, KEY(2, "until_enemy")},
    {0},
};

static bool is_node(const struct state_cursor *at)
{
    return terrain_is_node(at->board->cells[at->index].terrain);
}

static struct state_value deposit(const struct state_cursor *at)
{
    return (struct state_value){.number = terrain_deposit(at->board->cells[at->index].terrain)};
}

static const struct state_field node_fields[] = {
    {DERIVED(deposit), CHOICE(deposit_names), KEY(1, "kind")},
    {DERIVED(cell_point), POINT, KEY(2, "at")},
    {AT(cell, harvested), AMOUNT, KEY(3, "harvested")},
    {0},
};

static struct state_value terrain_row(const struct state_cursor *at)
{
    char *letters = at->copy;
    for (struct point cell = {0, at->index}; cell.x < at->board->grid.width; cell.x++) {
        letters[cell.x] = terrain_letter(board_cell(at->board, cell)->terrain);
    }
    return (struct state_value){.text = letters};
}

static void *locate_distance_row(const struct state_cursor *at)
{
    return &at->board->field.steps[grid_index(&at->board->grid, (struct point){0, at->index})];
}

static int32_t count_columns(const struct state_cursor *at)
{
    return at->board->grid.width;
}

static const struct state_field distance_row = {
    .locate = locate_distance_row,
    LIST(count_columns),
    ITEM(.bytes = sizeof(int32_t), .stride = sizeof(int32_t), ANY_NUMBER)};

/* Pools. */

static struct state_value reserve(const struct state_cursor *at)
{
    const struct pool *pool = at->record;
    return (struct state_value){.number = pool->capacity - pool->active};
}

static const struct state_field pool_fields[] = {
    {AT(pool, active), AMOUNT, KEY(1, "active")},
    {DERIVED(reserve), AMOUNT, KEY(2, "reserve")},
    {AT(pool, last_id), AMOUNT, KEY(3, "issued")},
    {AT(pool, limit), AMOUNT, KEY(4, "limit")},
    {0},
};

static const struct state_field pools_fields[] = {
    {AT(board, enemies.pool), RECORD(pool_fields), KEY(1, "enemies")},
    {AT(board, brains.pool), RECORD(pool_fields), KEY(2, "brains")},
    {AT(board, building_pool), RECORD(pool_fields), KEY(3, "buildings")},
    {0},
};

/* The board. */

static struct state_value hash(const struct state_cursor *at)
{
    return (struct state_value){.number = (int64_t)board_fingerprint(at->board)};
}

static struct state_value score(const struct state_cursor *at)
{
    return (struct state_value){.number = game_score(at->board)};
}

static struct state_value base(const struct state_cursor *at)
{
    return (struct state_value){.point = grid_point(&at->board->grid, at->board->base)};
}

static struct state_value mode(const struct state_cursor *at)
{
    return (struct state_value){.number = at->board->setup->mode};
}

static struct state_value seed(const struct state_cursor *at)
{
    return (struct state_value){.number = (int64_t)at->board->setup->seed};
}

static struct state_value difficulty(const struct state_cursor *at)
{
    return (struct state_value){.number = at->board->setup->difficulty};
}

static struct state_value rank(const struct state_cursor *at)
{
    return (struct state_value){.number = at->board->setup->rank};
}

static bool has_level(const struct state_cursor *at)
{
    return at->board->setup->level != NULL;
}

static struct state_value level_name(const struct state_cursor *at)
{
    return (struct state_value){.text = has_level(at) ? at->board->setup->level->name : ""};
}

static struct state_value medals(const struct state_cursor *at)
{
    return (struct state_value){.number = medals_count(at->board->state.medals)};
}

static struct state_value shortest_route(const struct state_cursor *at)
{
    return (struct state_value){.number = routes_shortest_steps(at->board)};
}

static bool counts_spending(const struct state_cursor *at)
{
    return board_has_change(at->board, REVISION_LEVELS);
}

static int32_t count_trades(const struct state_cursor *at)
{
    return at->board->content->counts[SECTION_MARKET];
}

/* The market's upgrades are read after the towers, so what depends on effects is worked out again.
 */
static bool refresh_effects(struct board *board, const struct state_cursor *at)
{
    (void)at;
    relics_take_effect(board);
    return true;
}

static bool extend_ruleset(struct board *board, const struct state_cursor *at)
{
    (void)at;
    if (board->state.is_extended) {
        ruleset_extend(&board->ruleset);
    }
    return true;
}

static bool is_extended(const struct state_cursor *at)
{
    return at->board->state.is_extended;
}

static int32_t count_purses(const struct state_cursor *at)
{
    return at->board->setup->seats.purse_count;
}

static bool check_lives(struct board *board, const struct state_cursor *at)
{
    return board->state.purses[at->index].amounts[LIVES] == board_lives(board);
}

static int32_t count_kinds(const struct state_cursor *at)
{
    return at->board->content->counts[SECTION_BUILDINGS];
}

static bool can_be_built(const struct state_cursor *at)
{
    return construction_is_open(at->board, 0, at->index);
}

static const struct state_field kind_fields[] = {
    {EACH(board, state.unlocked), FLAG},
    {EACH(board, state.tallies), RECORD(tally_fields)},
    {0},
};

/* Enemies are checked against the distance field, so it is computed before they are read. */
static bool rebuild_layout(struct board *board, const struct state_cursor *at)
{
    (void)at;
    effects_refresh(board);
    layout_rebuild(board);
    bool is_sound = board->route_count > 0 && board->building_pool.last_id < INT32_MAX / 2 &&
                    board->state.first_route_steps <= board->grid.cell_count;
    for (int32_t i = 0; i < board->route_count; i++) {
        is_sound = is_sound && board->routes[i].length_steps > 0;
    }
    return is_sound;
}

#define BUILDINGS(bits) POOL(building_pool), UNSAVED, .item = &building_item, .roles = (bits)

const struct state_field board_fields[] = {
    {SHOWN(board, state.purses[0]), GROUP(purse_fields)},
    {DERIVED(hash), .type = STATE_HASH, KEY(10, "hash")},
    {DERIVED(mode), CHOICE(mode_names), KEY(11, "mode")},
    {DERIVED(seed), U64, KEY(12, "seed")},
    {DERIVED(difficulty), CHOICE(difficulty_names), KEY(13, "difficulty")},
    {DERIVED(score), ANY_NUMBER, KEY(14, "score")},
    {LIST(count_kinds), UNSAVED, KEY(24, "unlocked"),
     ITEM(DERIVED(item_index), ID(SECTION_BUILDINGS), .shown_if = can_be_built)},
    {LIST(count_next_waves), UNSAVED, KEY(26, "next_waves"),
     ITEM(COPIED(plan_next_wave, struct wave_plan), RECORD(next_wave_fields))},
    {DERIVED(base), POINT, KEY(28, "base")},
    {LIST_BY(board, route_count), UNSAVED, KEY(29, "routes"),
     ITEM(.locate = locate_route, RECORD(route_fields))},
    {BUILDINGS(1 << ROLE_WALL), KEY(31, "walls")},
    {BUILDINGS(1 << ROLE_CAMP), KEY(32, "camps")},
    {BUILDINGS(1 << ROLE_PLATFORM | 1 << ROLE_WORKS | 1 << ROLE_TRAP), KEY(33, "works")},
    {LIST(count_cells_if_rubble), UNSAVED, KEY(34, "rubble"),
     ITEM(.locate = locate_cell, RECORD(rubble_fields), .shown_if = has_rubble)},
    {LIST_BY(board, grid.cell_count), UNSAVED, KEY(35, "nodes"),
     ITEM(.locate = locate_cell, RECORD(node_fields), .shown_if = is_node)},
    {LIST_BY(board, towers.count), UNSAVED, .item = &shot_item, KEY(36, "shots")},
    {LIST_BY(board, grid.height), UNSAVED, KEY(38, "terrain"),
     ITEM(DERIVED(terrain_row), TEXT, .copy_bytes = MAX_BOARD_SIDE + 1)},
    {LIST_BY(board, grid.height), UNSAVED, .item = &distance_row, KEY(39, "distance")},
    {UNSAVED, RECORD(pools_fields), KEY(40, "pools")},
    {SHOWN(board, ruleset.commander), ID(SECTION_COMMANDERS), OR_NONE, KEY(41, "commander")},
    {DERIVED(rank), AMOUNT, KEY(42, "rank")},
    {SHOWN(board, ruleset.island), ID(SECTION_ISLANDS), OR_NONE, KEY(43, "island")},
    {DERIVED(level_name), TEXT, .shown_if = has_level, KEY(45, "level")},
    {DERIVED(medals), AMOUNT, KEY(46, "medals")},
    {DERIVED(shortest_route), ANY_NUMBER, KEY(47, "route")},
    {LIST_BY(board, ruleset.twist_count), UNSAVED, KEY(49, "twists"),
     ITEM(EACH(board, ruleset.twists), ID(SECTION_TWISTS))},

    {AT(board, state.tick), NUMBER(0, MAX_GAME_TICKS), KEY(1, "tick")},
    {AT(board, state.outcome), CHOICE(outcome_names), KEY(2, "outcome")},
    {AT(board, state.draft_random.state), U64},
    {AT(board, state.behaviour_random.state), U64},
    {AT(board, state.horde_random.state), U64},
    {LIST(count_purses),
     ITEM(EACH(board, state.purses), RECORD(purse_fields), .then = check_lives)},
    {AT(board, state.bounty_cents), NUMBER(0, 99)},
    {AT(board, state.nodes_bought), AMOUNT},
    {LIST(count_kinds), ITEM(RECORD(kind_fields))},
    {AT(board, state.relic_count), NUMBER(0, MAX_HELD_RELICS)},
    {LIST_BY(board, state.relic_count), ITEM(EACH(board, state.relics), ID(SECTION_RELICS)),
     KEY(23, "relics")},
    {AT(board, state.waves.number), NUMBER(0, MAX_WAVE), KEY(3, "wave")},
    {AT(board, state.waves.cleared), NUMBER(0, MAX_WAVE), KEY(18, "cleared")},
    {AT(board, state.waves.countdown_ticks), NUMBER(NONE, MAX_CONTENT_TICKS), KEY(19, "countdown")},
    {AT(board, state.waves.speed_pct), AMOUNT},
    {AT(board, state.waves.open_count), NUMBER(0, MAX_OPEN_WAVES)},
    {LIST_BY(board, state.waves.open_count), KEY(25, "open_waves"),
     ITEM(EACH(board, state.waves.open), RECORD(open_wave_fields))},
    {AT(board, state.drafts), RECORD(draft_fields), KEY(22, "draft"), .shown_if = is_draft_open},
    {AT(board, state.versus), RECORD(versus_fields), .saved_if = has_rivals, KEY(27, "versus"),
     .shown_if = has_rivals},
    {AT(board, state.first_route_steps), AMOUNT},
    {AT(board, state.sealed), FLAG, KEY(21, "sealed")},
    {AT(board, state.kills), AMOUNT, KEY(15, "kills")},
    {AT(board, state.leaks), AMOUNT, KEY(16, "leaks")},
    {AT(board, state.earned_gold), AMOUNT, KEY(17, "earned")},
    {.type = STATE_CELLS},
    {POOL(building_pool), .item = &building_item},
    {AT(board, undo_count), NUMBER(0, INT32_MAX / 2), KEY(20, "undos")},
    {LIST_BY(board, undo_count), .item = &undo_item, .then = rebuild_layout},
    {POOL(enemies.pool), .item = &enemy_item, KEY(37, "enemies")},
    /* A tower's own fields wait until here, because they hold handles to enemies. */
    {LIST_BY(board, towers.count), .item = &tower_item, .roles = 1 << ROLE_TOWER,
     KEY(30, "towers")},
    {AT(board, timers.next_sequence), U64},
    {AT(board, timers.count), NUMBER(0, INT32_MAX / 2)},
    {LIST_BY(board, timers.count), .item = &timer_item},

    {LIST_BY(board, undo_count), .item = &sale_item, .since = REVISION_UNDO_SALE},
    {LIST_BY(board, grid.cell_count), .since = REVISION_CELL_RELOAD,
     ITEM(.locate = locate_cell, AT(cell, ready_tick), TICK)},
    {LIST(count_trades), ITEM(EACH(board, state.trades_made), NUMBER(0, MAX_TRADES_MADE)),
     .since = REVISION_MARKET, .then = refresh_effects, KEY(44, "trades"), .is_keyed = true,
     .section = SECTION_MARKET},
    {AT(board, state.spent_gold), AMOUNT, .since = REVISION_LEVELS, .shown_if = counts_spending,
     KEY(48, "spent")},
    {AT(board, state.medals), NUMBER(0, (2 << MAX_LEVEL_MEDALS) - 1), .since = REVISION_LEVELS},
    {AT(board, state.is_extended), FLAG, .since = REVISION_EXTENSION, .then = extend_ruleset,
     KEY(50, "extended"), .shown_if = is_extended},
    {GROUP(party_fields), .since = REVISION_PRESENCE},
    {0},
};
