#include "core/command.h"

#include "base/text.h"
#include "core/build/construction.h"
#include "core/build/layout.h"
#include "core/build/placement.h"
#include "core/combat/spawn.h"
#include "core/combat/weapon.h"
#include "core/drafts/drafts.h"
#include "core/economy/market.h"
#include "core/economy/payments.h"
#include "core/state/board.h"
#include "core/waves/versus.h"
#include "core/waves/wave_source.h"
#include "core/waves/waves.h"

const char *const arrival_names[ARRIVAL_COUNT] = {
    [ARRIVAL_SEND] = "send",
    [ARRIVAL_GOLD] = "gold",
    [ARRIVAL_FALL] = "fall",
};

/* A command with what its check has looked up, which applying it then relies on. */
struct checked_command {
    const struct command *command;
    int32_t what;
    int32_t trait;
    struct purse price;
};

/* Looks up `what`, and says whether there is such a thing. */
static bool find(const struct board *board, enum section section, struct checked_command *checked)
{
    checked->what = content_find(board->content, section, checked->command->what);
    return checked->what != NONE;
}

static enum refusal check_build(const struct board *board, struct checked_command *checked)
{
    if (!find(board, SECTION_BUILDINGS, checked)) {
        return REFUSAL_UNKNOWN;
    }
    checked->price = price_of_tier(board, checked->what, 0);
    return construction_check_build(board, checked->what, checked->command->at);
}

static void apply_build(struct board *board, const struct checked_command *checked)
{
    construction_build(board, checked->what, checked->command->at, &checked->price);
}

static enum refusal check_node(const struct board *board, struct checked_command *checked)
{
    checked->what = text_find(checked->command->what, deposit_names, DEPOSIT_COUNT);
    checked->price = price_of_node(board);
    return checked->what == NONE ? REFUSAL_UNKNOWN
                                 : placement_check(board, checked->command->at, ROLE_WORKS);
}

static void apply_node(struct board *board, const struct checked_command *checked)
{
    struct point at = checked->command->at;
    *layout_cell(board, at) =
        (struct cell){.terrain = (enum terrain)(TERRAIN_TREES + checked->what), .building = NONE};
    board->state.nodes_bought = int_add(board->state.nodes_bought, 1);
    emit(board, EVENT_NODE, checked->what, 0)->at = at;
    layout_commit(board);
}

static enum refusal check_sell(const struct board *board, struct checked_command *checked)
{
    return construction_check_sell(board, checked->command->at);
}

static void apply_sell(struct board *board, const struct checked_command *checked)
{
    construction_sell(board, checked->command->seat, checked->command->at);
}

static enum refusal check_upgrade(const struct board *board, struct checked_command *checked)
{
    const struct command *command = checked->command;
    enum refusal refusal =
        construction_check_upgrade(board, command->at, command->what, &checked->what);
    if (refusal == REFUSAL_NONE) {
        checked->price =
            price_of_tier(board, board_building_at(board, command->at)->kind, checked->what);
    }
    return refusal;
}

static void apply_upgrade(struct board *board, const struct checked_command *checked)
{
    construction_upgrade(board, checked->command->at, checked->what, &checked->price);
}

static enum refusal check_target(const struct board *board, struct checked_command *checked)
{
    const struct building *building = board_building_at(board, checked->command->at);
    checked->what = text_find(checked->command->what, priority_names, PRIORITY_COUNT);
    if (checked->what == NONE) {
        return REFUSAL_UNKNOWN;
    }
    if (building == NULL) {
        return construction_check_building(board, checked->command->at);
    }
    return building->tower.weapon.attack != ATTACK_NONE ? REFUSAL_NONE : REFUSAL_NOT_A_TOWER;
}

static void apply_target(struct board *board, const struct checked_command *checked)
{
    struct tower *tower = &layout_building(board, checked->command->at)->tower;
    tower->priority = (enum priority)checked->what;
    if (tower->target.id != 0) {
        tower->target = HANDLE_GONE;
    }
}

static enum refusal check_wave(const struct board *board, struct checked_command *checked)
{
    (void)checked;
    return waves_check_call(board);
}

static void apply_wave(struct board *board, const struct checked_command *checked)
{
    (void)checked;
    waves_call(board);
}

static enum refusal check_undo(const struct board *board, struct checked_command *checked)
{
    return construction_check_undo(board, &checked->price);
}

static void apply_undo(struct board *board, const struct checked_command *checked)
{
    construction_undo(board, checked->command->seat);
}

static enum refusal check_skip(const struct board *board, struct checked_command *checked)
{
    (void)checked;
    return board->state.drafts.open ? REFUSAL_NONE : REFUSAL_NO_DRAFT;
}

static void apply_skip(struct board *board, const struct checked_command *checked)
{
    (void)checked;
    payments_earn(board, GOLD, board->content->rules.economy.skip_gold);
    drafts_close(board);
}

static enum refusal check_unlock(const struct board *board, struct checked_command *checked)
{
    if (!find(board, SECTION_BUILDINGS, checked)) {
        return REFUSAL_UNKNOWN;
    }
    checked->price = board->content->buildings[checked->what].unlock;
    if (construction_is_open(board, checked->what)) {
        return REFUSAL_ALREADY_UNLOCKED;
    }
    return construction_is_for_sale(board, checked->what) ? REFUSAL_NONE : REFUSAL_LOCKED;
}

static void apply_unlock(struct board *board, const struct checked_command *checked)
{
    construction_unlock(board, checked->what);
}

static enum refusal check_pick(const struct board *board, struct checked_command *checked)
{
    return drafts_check_pick(board, checked->command->what, &checked->what);
}

static void apply_pick(struct board *board, const struct checked_command *checked)
{
    drafts_pick(board, checked->what);
}

static enum refusal check_send(const struct board *board, struct checked_command *checked)
{
    if (!find(board, SECTION_SENDS, checked)) {
        return REFUSAL_UNKNOWN;
    }
    checked->price.amounts[GOLD] = board->content->sends[checked->what].cost_gold;
    return versus_check_send(board, checked->what);
}

static void apply_send(struct board *board, const struct checked_command *checked)
{
    versus_send(board, checked->what);
}

static enum refusal check_place(const struct board *board, struct checked_command *checked)
{
    return drafts_check_place(board, checked->command->turn, checked->command->at);
}

static void apply_place(struct board *board, const struct checked_command *checked)
{
    drafts_place(board, checked->command->turn, checked->command->at);
}

static enum refusal check_spawn(const struct board *board, struct checked_command *checked)
{
    const struct command *command = checked->command;
    checked->trait = content_find(board->content, SECTION_TRAITS, command->trait);
    if (!find(board, SECTION_ENEMIES, checked) ||
        (command->trait[0] != '\0' && checked->trait == NONE)) {
        return REFUSAL_UNKNOWN;
    }
    if (!board->ruleset.can_spawn) {
        return REFUSAL_LOCKED;
    }
    if (command->route < 0 || command->route >= board->route_count || command->count < 0 ||
        command->hp < 0 || command->hp > MAX_HP) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    return command->count > MAX_GAME_TICKS ? REFUSAL_TOO_MANY : REFUSAL_NONE;
}

static void apply_spawn(struct board *board, const struct checked_command *checked)
{
    const struct command *command = checked->command;
    struct spawn_group group = {
        .kind = checked->what,
        .trait = checked->trait,
        .count = int_max(1, command->count),
        .gap_ticks = 1,
        .hp =
            command->hp > 0 ? command->hp : wave_enemy_hp(board, 1, checked->what, checked->trait),
        .sender = NONE,
        .route = command->route,
        .at = board->routes[command->route].spawn,
    };
    spawn_later(board, group, 0);
}

static enum refusal check_arrive(const struct board *board, struct checked_command *checked)
{
    const struct command *command = checked->command;
    bool is_send = command->arrival == ARRIVAL_SEND;
    if (is_send && !find(board, SECTION_SENDS, checked)) {
        return REFUSAL_UNKNOWN;
    }
    if (!board->ruleset.has_rivals) {
        return REFUSAL_LOCKED;
    }
    if (command->from < 0 || command->from >= board->setup->seats.count || command->gold < 0) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    return is_send && board->state.versus.announced_count == MAX_ANNOUNCED_SENDS ? REFUSAL_TOO_MANY
                                                                                 : REFUSAL_NONE;
}

static void apply_arrive(struct board *board, const struct checked_command *checked)
{
    const struct command *command = checked->command;
    if (command->arrival == ARRIVAL_SEND) {
        versus_announce(board, checked->what, command->from);
    } else if (command->arrival == ARRIVAL_GOLD) {
        payments_earn(board, GOLD, command->gold);
    } else {
        versus_note_fall(board, command->from);
    }
}

static enum refusal check_trade(const struct board *board, struct checked_command *checked)
{
    if (!find(board, SECTION_MARKET, checked)) {
        return REFUSAL_UNKNOWN;
    }
    checked->price = market_price(board, checked->what);
    return market_check(board, checked->what);
}

static void apply_trade(struct board *board, const struct checked_command *checked)
{
    market_trade(board, checked->command->seat, checked->what);
}

static enum refusal check_endless(const struct board *board, struct checked_command *checked)
{
    (void)checked;
    return board->state.outcome == OUTCOME_WON && board->ruleset.can_extend ? REFUSAL_NONE
                                                                            : REFUSAL_LOCKED;
}

static void apply_endless(struct board *board, const struct checked_command *checked)
{
    (void)checked;
    waves_extend(board);
}

static enum refusal check_resign(const struct board *board, struct checked_command *checked)
{
    (void)checked;
    return board->ruleset.has_rivals && board_has_change(board, REVISION_RESIGN) ? REFUSAL_NONE
                                                                                 : REFUSAL_LOCKED;
}

static void apply_resign(struct board *board, const struct checked_command *checked)
{
    (void)checked;
    emit_outcome(board, OUTCOME_LOST);
}

/* clang-format off */
const struct command_type command_types[COMMAND_KIND_COUNT] = {
    [COMMAND_BUILD] = {"build", .required = ARG(WHAT) | ARG(AT),
                       .check = check_build, .apply = apply_build, .keeps_undo = true},
    [COMMAND_NODE] = {"node", .required = ARG(WHAT) | ARG(AT),
                      .check = check_node, .apply = apply_node},
    [COMMAND_SELL] = {"sell", .required = ARG(AT),
                      .check = check_sell, .apply = apply_sell, .keeps_undo = true},
    [COMMAND_UPGRADE] = {"upgrade", .required = ARG(AT), .optional = ARG(WHAT),
                         .check = check_upgrade, .apply = apply_upgrade, .keeps_undo = true},
    [COMMAND_TARGET] = {"target", .required = ARG(AT) | ARG(PRIORITY),
                        .check = check_target, .apply = apply_target, .keeps_undo = true},
    [COMMAND_WAVE] = {"wave", .check = check_wave, .apply = apply_wave},
    [COMMAND_UNDO] = {"undo", .check = check_undo, .apply = apply_undo, .keeps_undo = true},
    [COMMAND_SKIP] = {"skip", .check = check_skip, .apply = apply_skip},
    [COMMAND_UNLOCK] = {"unlock", .required = ARG(WHAT),
                        .check = check_unlock, .apply = apply_unlock},
    [COMMAND_PICK] = {"pick", .required = ARG(WHAT), .check = check_pick, .apply = apply_pick},
    [COMMAND_SEND] = {"send", .required = ARG(WHAT), .check = check_send, .apply = apply_send},
    [COMMAND_PLACE] = {"place", .required = ARG(AT), .optional = ARG(TURN),
                       .check = check_place, .apply = apply_place},
    [COMMAND_SPAWN] = {"spawn", .required = ARG(WHAT),
                       .optional = ARG(TRAIT) | ARG(COUNT) | ARG(ROUTE) | ARG(HP),
                       .check = check_spawn, .apply = apply_spawn},
    [COMMAND_ARRIVE] = {"arrive", .required = ARG(ARRIVAL) | ARG(FROM),
                        .wire = ARG(ARRIVAL) | ARG(FROM) | ARG(GOLD),
                        .check = check_arrive, .apply = apply_arrive, .is_referee_only = true},
    [COMMAND_TRADE] = {"trade", .required = ARG(WHAT), .check = check_trade, .apply = apply_trade},
    [COMMAND_ENDLESS] = {"endless", .check = check_endless, .apply = apply_endless,
                         .follows_win = true},
    [COMMAND_RESIGN] = {"resign", .check = check_resign, .apply = apply_resign},
};
/* clang-format on */

#define MEMBER(name) .offset = offsetof(struct command, name)

/* Whether a name, a cell or a route exists is for the check to say, as a refusal. */
const struct command_field command_fields[COMMAND_KEY_COUNT] = {
    [ARG_ARRIVAL] = {"arrival", VALUE_ARRIVAL, MEMBER(arrival)},
    [ARG_FROM] = {"from", VALUE_NUMBER, MEMBER(from), .high = MAX_SEATS - 1},
    [ARG_GOLD] = {"gold", VALUE_NUMBER, MEMBER(gold), .high = INT32_MAX},
    [ARG_WHAT] = {"what", VALUE_ID, MEMBER(what)},
    [ARG_TURN] = {"turn", VALUE_NUMBER, MEMBER(turn), .high = DIRECTION_COUNT - 1},
    [ARG_AT] = {"at", VALUE_POINT, MEMBER(at)},
    [ARG_PRIORITY] = {"priority", VALUE_ID, MEMBER(what)},
    [ARG_TRAIT] = {"trait", VALUE_ID, MEMBER(trait)},
    [ARG_COUNT] = {"count", VALUE_NUMBER, MEMBER(count), 1, INT32_MAX, .omits_zero = true},
    [ARG_ROUTE] = {"route", VALUE_NUMBER, MEMBER(route), INT32_MIN, INT32_MAX, .omits_zero = true},
    [ARG_HP] = {"hp", VALUE_NUMBER, MEMBER(hp), 1, MAX_HP, .omits_zero = true},
};

uint32_t command_required_keys(const struct command *command)
{
    static const uint32_t by_arrival[ARRIVAL_COUNT] = {
        [ARRIVAL_SEND] = ARG(WHAT),
        [ARRIVAL_GOLD] = ARG(GOLD),
    };
    uint32_t keys = command_types[command->kind].required;
    return keys & ARG(ARRIVAL) ? keys | by_arrival[command->arrival] : keys;
}

/* No price takes the last life. */
static bool can_afford(const struct board *board, int32_t seat, const struct purse *price)
{
    struct purse spendable = *board_purse(board, seat);
    purse_change(&spendable, LIVES, -1);
    return purse_covers(&spendable, price);
}

bool command_is_forbidden(const struct board *board, enum command_kind kind)
{
    const struct ruleset *ruleset = &board->ruleset;
    return (ruleset->forbidden_commands >> kind & 1) != 0 ||
           (ruleset->builds_first && board->state.waves.open_count > 0 && kind != COMMAND_WAVE);
}

static enum refusal check(const struct board *board, const struct command *command,
                          struct checked_command *checked)
{
    *checked = (struct checked_command){.command = command};
    enum refusal refusal = command_types[command->kind].check(board, checked);
    bool resumes = command_types[command->kind].follows_win && refusal == REFUSAL_NONE;
    if (board->state.outcome != OUTCOME_PLAYING && !resumes) {
        return REFUSAL_GAME_OVER;
    }
    if (command_is_forbidden(board, command->kind)) {
        return REFUSAL_LOCKED;
    }
    if (refusal == REFUSAL_NONE && !can_afford(board, command->seat, &checked->price)) {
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
    struct checked_command checked;
    return check(board, command, &checked);
}

struct purse command_price(const struct board *board, const struct command *command)
{
    struct checked_command checked;
    check(board, command, &checked);
    return checked.price;
}

enum refusal command_apply(struct board *board, const struct command *command)
{
    struct checked_command checked;
    enum refusal refusal = check(board, command, &checked);
    board->event_count = 0;
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (!command_types[command->kind].keeps_undo) {
        board->undo_count = 0;
    }
    payments_charge(board, command->seat, &checked.price);
    command_types[command->kind].apply(board, &checked);
    if (checked.price.amounts[LIVES] > 0) {
        weapons_refresh(board);
    }
    return REFUSAL_NONE;
}
