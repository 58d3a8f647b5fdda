#include "core/command_types.h"

#include "base/macros.h"
#include "base/text.h"
#include "core/build/construction.h"
#include "core/build/layout.h"
#include "core/build/placement.h"
#include "core/combat/spawn.h"
#include "core/coop/captains.h"
#include "core/coop/party.h"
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

const char *const permission_names[2] = {[false] = "nothing", [true] = "selling"};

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
    checked->price = price_of_tier(board, checked->command->seat, checked->what, 0);
    return construction_check_build(board, checked->command->seat, checked->what,
                                    checked->command->at);
}

static void apply_build(struct board *board, const struct checked_command *checked)
{
    party_note_building(board, checked->command->seat);
    construction_build(board, checked->command->seat, checked->what, checked->command->at,
                       &checked->price);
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
    return construction_check_sell(board, checked->command->seat, checked->command->at);
}

static void apply_sell(struct board *board, const struct checked_command *checked)
{
    construction_sell(board, checked->command->at);
}

static enum refusal check_upgrade(const struct board *board, struct checked_command *checked)
{
    const struct command *command = checked->command;
    enum refusal refusal =
        construction_check_upgrade(board, command->at, command->what, &checked->what);
    if (refusal == REFUSAL_NONE) {
        checked->price = price_of_tier(board, checked->command->seat,
                                       board_building_at(board, command->at)->kind, checked->what);
    }
    return refusal;
}

static void apply_upgrade(struct board *board, const struct checked_command *checked)
{
    party_note_building(board, checked->command->seat);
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
    return building->tower.weapon.attack != ATTACK_NONE
               ? construction_check_owner(board, checked->command->seat, building)
               : REFUSAL_NOT_A_TOWER;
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
    return board_member(board, checked->command->seat)->has_voted ? REFUSAL_ALREADY_VOTED
                                                                  : waves_check_call(board);
}

static void apply_wave(struct board *board, const struct checked_command *checked)
{
    if (board->ruleset.is_coop) {
        waves_vote(board, checked->command->seat);
    } else {
        waves_call(board);
    }
}

static enum refusal check_undo(const struct board *board, struct checked_command *checked)
{
    return construction_check_undo(board, &checked->price);
}

static void apply_undo(struct board *board, const struct checked_command *checked)
{
    construction_undo(board, checked->command->seat);
}

static bool is_anothers_draft(const struct board *board, const struct checked_command *checked)
{
    return board->state.drafts.open && !drafts_await(board, checked->command->seat);
}

static enum refusal check_skip(const struct board *board, struct checked_command *checked)
{
    if (is_anothers_draft(board, checked)) {
        return REFUSAL_NOT_YOUR_TURN;
    }
    return board->state.drafts.open ? REFUSAL_NONE : REFUSAL_NO_DRAFT;
}

static void apply_skip(struct board *board, const struct checked_command *checked)
{
    payments_earn_for(board, checked->command->seat, GOLD, board->content->rules.economy.skip_gold);
    drafts_close(board);
}

static enum refusal check_unlock(const struct board *board, struct checked_command *checked)
{
    if (!find(board, SECTION_BUILDINGS, checked)) {
        return REFUSAL_UNKNOWN;
    }
    checked->price = board->content->buildings[checked->what].unlock;
    if (construction_is_open(board, checked->command->seat, checked->what)) {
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
    return is_anothers_draft(board, checked)
               ? REFUSAL_NOT_YOUR_TURN
               : drafts_check_pick(board, checked->command->what, &checked->what);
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
    return is_anothers_draft(board, checked)
               ? REFUSAL_NOT_YOUR_TURN
               : drafts_check_place(board, checked->command->turn, checked->command->at);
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
        party_receive(board, command->seat, command->from, command->gold);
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

static enum refusal check_walk(const struct board *board, struct checked_command *checked)
{
    return captain_check_walk(board, checked->command->seat, checked->command->at);
}

static void apply_walk(struct board *board, const struct checked_command *checked)
{
    captain_walk(board, checked->command->seat, checked->command->at);
}

static enum refusal check_give(const struct board *board, struct checked_command *checked)
{
    const struct command *command = checked->command;
    checked->price.amounts[GOLD] = int_max(0, command->gold);
    return party_check_gift(board, command->seat, command->to, command->gold);
}

static void apply_give(struct board *board, const struct checked_command *checked)
{
    party_give(board, checked->command->seat, checked->command->to, checked->command->gold);
}

static enum refusal check_allow(const struct board *board, struct checked_command *checked)
{
    checked->what = text_find(checked->command->what, permission_names, COUNT_OF(permission_names));
    if (checked->what == NONE) {
        return REFUSAL_UNKNOWN;
    }
    return board->ruleset.is_coop ? REFUSAL_NONE : REFUSAL_LOCKED;
}

static void apply_allow(struct board *board, const struct checked_command *checked)
{
    board->state.party.members[checked->command->seat].allows_selling = checked->what;
}

static enum refusal check_commander(const struct board *board, struct checked_command *checked)
{
    return find(board, SECTION_COMMANDERS, checked)
               ? party_check_commander(board, checked->command->seat, &checked->price)
               : REFUSAL_UNKNOWN;
}

static void apply_commander(struct board *board, const struct checked_command *checked)
{
    party_set_commander(board, checked->command->seat, checked->what);
}

static enum refusal check_presence(const struct board *board, struct checked_command *checked)
{
    checked->what = text_find(checked->command->what, presence_names, PRESENCE_COUNT);
    if (checked->what == NONE) {
        return REFUSAL_UNKNOWN;
    }
    /* Whoever comes back to a fallen board has not quit, and nor has one who then leaves it. */
    if (board->state.outcome != OUTCOME_PLAYING && checked->what != PRESENCE_HERE) {
        return REFUSAL_GAME_OVER;
    }
    return board->setup->seats.count > 1 && board_has_change(board, REVISION_PRESENCE)
               ? REFUSAL_NONE
               : REFUSAL_LOCKED;
}

static void apply_presence(struct board *board, const struct checked_command *checked)
{
    party_set_presence(board, checked->command->seat, (enum presence)checked->what);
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
    [COMMAND_TRADE] = {"trade", .required = ARG(WHAT), .check = check_trade, .apply = apply_trade,
                       .since = REVISION_MARKET},
    [COMMAND_ENDLESS] = {"endless", .check = check_endless, .apply = apply_endless,
                         .since = REVISION_EXTENSION, .follows_end = true},
    [COMMAND_RESIGN] = {"resign", .check = check_resign, .apply = apply_resign,
                        .since = REVISION_RESIGN},
    [COMMAND_WALK] = {"walk", .required = ARG(AT), .check = check_walk, .apply = apply_walk,
                      .since = REVISION_FRIENDS},
    [COMMAND_GIVE] = {"give", .required = ARG(TO) | ARG(GOLD), .wire = ARG(TO) | ARG(GOLD),
                      .check = check_give, .apply = apply_give, .since = REVISION_FRIENDS},
    [COMMAND_ALLOW] = {"allow", .required = ARG(WHAT), .check = check_allow, .apply = apply_allow,
                       .since = REVISION_FRIENDS},
    [COMMAND_COMMANDER] = {"commander", .required = ARG(WHAT), .check = check_commander,
                           .apply = apply_commander, .since = REVISION_FRIENDS},
    [COMMAND_PRESENCE] = {"presence", .required = ARG(WHAT), .check = check_presence,
                          .apply = apply_presence, .since = REVISION_PRESENCE,
                          .follows_end = true, .is_referee_only = true},
};
/* clang-format on */

#define MEMBER(name) .offset = offsetof(struct command, name)

/* Whether a name, a cell or a route exists is for the check to say, as a refusal. */
const struct command_field command_fields[COMMAND_KEY_COUNT] = {
    [ARG_ARRIVAL] = {"arrival", VALUE_ARRIVAL, MEMBER(arrival)},
    [ARG_FROM] = {"from", VALUE_NUMBER, MEMBER(from), .high = MAX_SEATS - 1},
    [ARG_TO] = {"to", VALUE_NUMBER, MEMBER(to), .high = MAX_SEATS - 1},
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
