/* The fields of a board's players, with their captains, and of its chests. */
#include "core/coop/captains.h"
#include "core/coop/party.h"
#include "core/drafts/relics.h"
#include "core/snapshot/tables.h"

static bool check_captain(struct board *board, const struct state_cursor *at)
{
    (void)board;
    const struct captain *captain = &((const struct member *)at->record)->captain;
    return !captain->is_down || point_equal(captain->at, captain->goal);
}

static const struct state_field captain_fields[] = {
    {AT(captain, at), POINT, KEY(1, "at")},
    {AT(captain, goal), POINT, KEY(2, "goal")},
    {AT(captain, is_down), FLAG, KEY(3, "down")},
    {AT(captain, step_units), NUMBER(0, CELL_UNITS - 1)},
    {AT(captain, safe_until_tick), TICK},
    {0},
};

static struct state_value absent_ticks(const struct state_cursor *at)
{
    return (struct state_value){.number = party_absent_ticks(at->board, at->index)};
}

static const struct state_field member_fields[] = {
    {AT(member, presence), CHOICE(presence_names), KEY(1, "presence")},
    {AT(member, absence_count), AMOUNT, KEY(2, "absences")},
    {DERIVED(absent_ticks), AMOUNT, KEY(3, "absent_ticks")},
    {AT(member, absent_ticks), NUMBER(0, MAX_GAME_TICKS)},
    {AT(member, left_tick), NUMBER(0, MAX_GAME_TICKS)},
    {AT(member, commander), ID(SECTION_COMMANDERS), OR_NONE, COOP_ONLY, KEY(4, "commander")},
    {AT(member, allows_selling), FLAG, COOP_ONLY, KEY(5, "allows_selling")},
    {AT(member, has_built), FLAG, COOP_ONLY},
    {AT(member, has_voted), FLAG, COOP_ONLY, KEY(6, "voted")},
    {AT(member, captain), RECORD(captain_fields), COOP_ONLY, .then = check_captain,
     KEY(7, "captain")},
    {AT(member, tally.damage), NUMBER(0, INT64_MAX / 2), COOP_ONLY, KEY(8, "dealt")},
    {AT(member, tally.kills), AMOUNT, COOP_ONLY, KEY(9, "kills")},
    {AT(member, revive_count), AMOUNT, COOP_ONLY, KEY(10, "revives")},
    {AT(member, chest_count), AMOUNT, COOP_ONLY, KEY(11, "chests")},
    {0},
};

static struct state_value chest_gold(const struct state_cursor *at)
{
    return (struct state_value){.number = chest_contents(at->board, at->record)->amounts[GOLD]};
}

static const struct state_field chest_fields[] = {
    {AT(chest, at), POINT, KEY(1, "at")},
    {DERIVED(chest_gold), AMOUNT, KEY(2, "gold")},
    {AT(chest, until_tick), TICK, KEY(3, "until_tick")},
    {AT(chest, is_from_boss), FLAG},
    {0},
};

static bool has_seats(const struct state_cursor *at)
{
    return at->board->setup->seats.count > 1;
}

static int32_t count_members(const struct state_cursor *at)
{
    return board_party_size(at->board);
}

/* The commanders are read last of all, so what depends on effects is worked out again. */
static bool refresh_effects(struct board *board, const struct state_cursor *at)
{
    (void)at;
    relics_take_effect(board);
    return true;
}

const struct state_field party_fields[] = {
    {LIST(count_members), ITEM(EACH(board, state.party.members), RECORD(member_fields)),
     .saved_if = has_seats, .shown_if = has_seats, KEY(51, "players")},
    {LIST(count_members), UNSAVED, .shown_if = state_is_coop, KEY(52, "purses"),
     ITEM(EACH(board, state.purses), RECORD(purse_fields))},
    {AT(board, state.party.elite_chest_wave), NUMBER(0, MAX_WAVE), COOP_ONLY},
    {AT(board, state.party.chest_count), NUMBER(0, MAX_CHESTS), COOP_ONLY, .then = refresh_effects},
    {LIST_BY(board, state.party.chest_count),
     ITEM(EACH(board, state.party.chests), RECORD(chest_fields)), COOP_ONLY, KEY(53, "chests")},
    {0},
};
