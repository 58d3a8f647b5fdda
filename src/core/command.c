#include "core/command.h"

#include "base/text.h"
#include "core/build/construction.h"
#include "core/build/layout.h"
#include "core/build/placement.h"
#include "core/combat/spawn.h"
#include "core/combat/weapon.h"
#include "core/drafts/drafts.h"
#include "core/economy/effects.h"
#include "core/state/board.h"
#include "core/waves/versus.h"
#include "core/waves/wave_source.h"
#include "core/waves/waves.h"

const char *const command_kind_names[COMMAND_KIND_COUNT] = {
    [COMMAND_BUILD] = "build",     [COMMAND_NODE] = "node",     [COMMAND_SELL] = "sell",
    [COMMAND_UPGRADE] = "upgrade", [COMMAND_TARGET] = "target", [COMMAND_WAVE] = "wave",
    [COMMAND_UNDO] = "undo",       [COMMAND_SKIP] = "skip",     [COMMAND_UNLOCK] = "unlock",
    [COMMAND_PICK] = "pick",       [COMMAND_SEND] = "send",     [COMMAND_PLACE] = "place",
    [COMMAND_SPAWN] = "spawn",     [COMMAND_ARRIVE] = "arrive",
};

const char *const arrival_names[ARRIVAL_COUNT] = {
    [ARRIVAL_SEND] = "send",
    [ARRIVAL_GOLD] = "gold",
    [ARRIVAL_FALL] = "fall",
};

/* A command with what its check has looked up, which its deed then relies on. */
struct order {
    const struct command *command;
    int32_t what;
    int32_t trait;
    struct purse price;
};

/* Looks up `what`, and says whether there is such a thing. */
static bool find(const struct board *board, enum section section, struct order *order)
{
    order->what = content_find(board->content, section, order->command->what);
    return order->what != NONE;
}

static enum refusal check_build(const struct board *board, struct order *order)
{
    if (!find(board, SECTION_BUILDINGS, order)) {
        return REFUSAL_UNKNOWN;
    }
    order->price = price_of_tier(board, order->what, 0);
    if (!construction_is_open(board, order->what)) {
        return REFUSAL_LOCKED;
    }
    return placement_check(board, order->command->at, board->content->buildings[order->what].role);
}

static void do_build(struct board *board, const struct order *order)
{
    construction_build(board, order->what, order->command->at, &order->price);
}

static enum refusal check_node(const struct board *board, struct order *order)
{
    order->what = text_find(order->command->what, deposit_names, DEPOSIT_COUNT);
    order->price = price_of_node(board);
    return order->what == NONE ? REFUSAL_UNKNOWN
                               : placement_check(board, order->command->at, ROLE_WORKS);
}

static void do_node(struct board *board, const struct order *order)
{
    struct point at = order->command->at;
    *layout_cell(board, at) =
        (struct cell){.terrain = (enum terrain)(TERRAIN_TREES + order->what), .building = NONE};
    board->state.nodes_bought = int_add(board->state.nodes_bought, 1);
    emit(board, EVENT_NODE, order->what, 0)->at = at;
    layout_commit(board);
}

static enum refusal check_sell(const struct board *board, struct order *order)
{
    return construction_check_building(board, order->command->at);
}

static void do_sell(struct board *board, const struct order *order)
{
    construction_sell(board, order->command->at);
}

static enum refusal check_upgrade(const struct board *board, struct order *order)
{
    const struct command *command = order->command;
    enum refusal refusal =
        construction_check_upgrade(board, command->at, command->what, &order->what);
    if (refusal == REFUSAL_NONE) {
        order->price =
            price_of_tier(board, board_building_at(board, command->at)->kind, order->what);
    }
    return refusal;
}

static void do_upgrade(struct board *board, const struct order *order)
{
    construction_upgrade(board, order->command->at, order->what, &order->price);
}

static enum refusal check_target(const struct board *board, struct order *order)
{
    const struct building *building = board_building_at(board, order->command->at);
    order->what = text_find(order->command->what, priority_names, PRIORITY_COUNT);
    if (order->what == NONE) {
        return REFUSAL_UNKNOWN;
    }
    if (building == NULL) {
        return construction_check_building(board, order->command->at);
    }
    return building->tower.weapon.attack != ATTACK_NONE ? REFUSAL_NONE : REFUSAL_NOT_A_TOWER;
}

static void do_target(struct board *board, const struct order *order)
{
    struct tower *tower = &layout_building(board, order->command->at)->tower;
    tower->priority = (enum priority)order->what;
    if (tower->target.id != 0) {
        tower->target = HANDLE_GONE;
    }
}

static enum refusal check_wave(const struct board *board, struct order *order)
{
    (void)order;
    return waves_check_call(board);
}

static void do_wave(struct board *board, const struct order *order)
{
    (void)order;
    waves_call(board);
}

static enum refusal check_undo(const struct board *board, struct order *order)
{
    (void)order;
    return construction_check_undo(board);
}

static void do_undo(struct board *board, const struct order *order)
{
    (void)order;
    construction_undo(board);
}

static enum refusal check_skip(const struct board *board, struct order *order)
{
    (void)order;
    return board->state.drafts.open ? REFUSAL_NONE : REFUSAL_NO_DRAFT;
}

static void do_skip(struct board *board, const struct order *order)
{
    (void)order;
    effects_earn(board, board->content->rules.economy.skip_gold);
    drafts_close(board);
}

static enum refusal check_unlock(const struct board *board, struct order *order)
{
    if (!find(board, SECTION_BUILDINGS, order)) {
        return REFUSAL_UNKNOWN;
    }
    const struct building_kind *kind = &board->content->buildings[order->what];
    order->price = kind->unlock;
    if (construction_is_open(board, order->what)) {
        return REFUSAL_ALREADY_UNLOCKED;
    }
    return kind->block_only ? REFUSAL_LOCKED : REFUSAL_NONE;
}

static void do_unlock(struct board *board, const struct order *order)
{
    board->state.unlocked[order->what] = true;
    emit(board, EVENT_UNLOCK, order->what, 0);
}

static enum refusal check_pick(const struct board *board, struct order *order)
{
    return drafts_check_pick(board, order->command->what, &order->what);
}

static void do_pick(struct board *board, const struct order *order)
{
    drafts_pick(board, order->what);
}

static enum refusal check_send(const struct board *board, struct order *order)
{
    if (!find(board, SECTION_SENDS, order)) {
        return REFUSAL_UNKNOWN;
    }
    order->price.amounts[GOLD] = board->content->sends[order->what].cost_gold;
    return versus_check_send(board, order->what);
}

static void do_send(struct board *board, const struct order *order)
{
    versus_send(board, order->what);
}

static enum refusal check_place(const struct board *board, struct order *order)
{
    return drafts_check_place(board, order->command->turn, order->command->at);
}

static void do_place(struct board *board, const struct order *order)
{
    drafts_place(board, order->command->turn, order->command->at);
}

static enum refusal check_spawn(const struct board *board, struct order *order)
{
    const struct command *command = order->command;
    order->trait = content_find(board->content, SECTION_TRAITS, command->trait);
    if (!find(board, SECTION_ENEMIES, order) ||
        (command->trait[0] != '\0' && order->trait == NONE)) {
        return REFUSAL_UNKNOWN;
    }
    if (board->setup->mode != MODE_SANDBOX) {
        return REFUSAL_LOCKED;
    }
    if (command->route < 0 || command->route >= board->route_count || command->count < 0 ||
        command->hp < 0 || command->hp > MAX_HP) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    return command->count > MAX_GAME_TICKS ? REFUSAL_TOO_MANY : REFUSAL_NONE;
}

static void do_spawn(struct board *board, const struct order *order)
{
    const struct command *command = order->command;
    struct spawn_group group = {
        .kind = order->what,
        .trait = order->trait,
        .count = int_max(1, command->count),
        .gap_ticks = 1,
        .hp = command->hp > 0 ? command->hp : wave_enemy_hp(board, 1, order->what, order->trait),
        .sender = NONE,
        .route = command->route,
        .at = board->routes[command->route].spawn,
    };
    spawn_later(board, group, 0);
}

static enum refusal check_arrive(const struct board *board, struct order *order)
{
    const struct command *command = order->command;
    bool is_send = command->arrival == ARRIVAL_SEND;
    if (is_send && !find(board, SECTION_SENDS, order)) {
        return REFUSAL_UNKNOWN;
    }
    if (!board_is_versus(board)) {
        return REFUSAL_LOCKED;
    }
    if (command->from < 0 || command->from >= board->setup->seats || command->gold < 0) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    return is_send && board->state.versus.announced_count == MAX_ANNOUNCED_SENDS ? REFUSAL_TOO_MANY
                                                                                 : REFUSAL_NONE;
}

static void do_arrive(struct board *board, const struct order *order)
{
    const struct command *command = order->command;
    if (command->arrival == ARRIVAL_SEND) {
        versus_announce(board, order->what, command->from);
    } else if (command->arrival == ARRIVAL_GOLD) {
        effects_earn(board, command->gold);
    } else {
        versus_rival_falls(board, command->from);
    }
}

static const struct {
    enum refusal (*check)(const struct board *board, struct order *order);
    void (*deed)(struct board *board, const struct order *order);
    bool keeps_undo;
} handlers[COMMAND_KIND_COUNT] = {
    [COMMAND_BUILD] = {check_build, do_build, true},
    [COMMAND_NODE] = {check_node, do_node, false},
    [COMMAND_SELL] = {check_sell, do_sell, false},
    [COMMAND_UPGRADE] = {check_upgrade, do_upgrade, true},
    [COMMAND_TARGET] = {check_target, do_target, true},
    [COMMAND_WAVE] = {check_wave, do_wave, false},
    [COMMAND_UNDO] = {check_undo, do_undo, true},
    [COMMAND_SKIP] = {check_skip, do_skip, false},
    [COMMAND_UNLOCK] = {check_unlock, do_unlock, false},
    [COMMAND_PICK] = {check_pick, do_pick, false},
    [COMMAND_SEND] = {check_send, do_send, false},
    [COMMAND_PLACE] = {check_place, do_place, false},
    [COMMAND_SPAWN] = {check_spawn, do_spawn, false},
    [COMMAND_ARRIVE] = {check_arrive, do_arrive, false},
};

/* No price takes the last life. */
static bool can_afford(const struct board *board, const struct purse *price)
{
    struct purse spendable = board->state.purse;
    purse_change(&spendable, LIVES, -1);
    return purse_covers(&spendable, price);
}

static enum refusal check(const struct board *board, const struct command *command,
                          struct order *order)
{
    *order = (struct order){.command = command};
    enum refusal refusal = handlers[command->kind].check(board, order);
    if (board->state.outcome != OUTCOME_PLAYING) {
        return REFUSAL_GAME_OVER;
    }
    if (refusal == REFUSAL_NONE && !can_afford(board, &order->price)) {
        return REFUSAL_TOO_POOR;
    }
    return refusal;
}

struct command command_make(enum command_kind kind, const char *what, struct point at)
{
    struct command command = {.kind = kind, .at = at};
    text_copy(command.what, sizeof command.what, what != NULL ? what : "");
    return command;
}

enum refusal command_check(const struct board *board, const struct command *command)
{
    struct order order;
    return check(board, command, &order);
}

struct purse command_price(const struct board *board, const struct command *command)
{
    struct order order;
    check(board, command, &order);
    return order.price;
}

enum refusal command_apply(struct board *board, const struct command *command)
{
    struct order order;
    enum refusal refusal = check(board, command, &order);
    board->event_count = 0;
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (!handlers[command->kind].keeps_undo) {
        board->undo_count = 0;
    }
    purse_pay(&board->state.purse, &order.price);
    handlers[command->kind].deed(board, &order);
    if (order.price.amounts[LIVES] > 0) {
        weapons_refresh(board);
    }
    return REFUSAL_NONE;
}
