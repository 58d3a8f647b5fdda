#include "core/coop/party.h"

#include "core/combat/weapon.h"
#include "core/economy/effects.h"
#include "core/economy/payments.h"

static struct member *member_of(struct board *board, int32_t seat)
{
    return &board->state.party.members[board_place_of(board, seat)];
}

/* What the seat's commander grants to it alone. Nothing is taken by a negative grant. */
static struct purse own_grants(const struct board *board, int32_t seat)
{
    struct purse grants = {0};
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        purse_change(&grants, (enum resource)i,
                     effects_for_seat(board, seat, EFFECT_GRANT, i) -
                         effects_on(board, EFFECT_GRANT, i));
    }
    return grants;
}

static void grant(struct board *board, int32_t seat)
{
    struct purse grants = own_grants(board, seat);
    payments_return(board, seat, &grants);
}

void party_start(struct board *board)
{
    int32_t first = board->ruleset.commander;
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        member_of(board, seat)->commander =
            first != NONE ? (first + seat) % board->content->counts[SECTION_COMMANDERS] : NONE;
    }
    effects_refresh(board);
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        grant(board, seat);
    }
}

int32_t party_absent_ticks(const struct board *board, int32_t seat)
{
    const struct member *member = board_member(board, seat);
    return member->absent_ticks +
           (presence_is_absence(member->presence) ? board->state.tick - member->left_tick : 0);
}

void party_set_presence(struct board *board, int32_t seat, enum presence presence)
{
    struct member *member = member_of(board, seat);
    if (!presence_is_absence(presence)) {
        member->absent_ticks = int_clamp(party_absent_ticks(board, seat), 0, MAX_GAME_TICKS);
    } else if (!presence_is_absence(member->presence)) {
        member->left_tick = board->state.tick;
        member->absence_count = int_add(member->absence_count, 1);
    }
    member->presence = presence;
    emit(board, EVENT_PRESENCE, (int32_t)presence, 0);
}

static uint32_t seats_that_are(const struct board *board, enum presence presence)
{
    uint32_t seats = 0;
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        seats |= (uint32_t)(board_member(board, seat)->presence == presence) << seat;
    }
    return seats;
}

uint32_t party_voters(const struct board *board)
{
    uint32_t here = seats_that_are(board, PRESENCE_HERE);
    return here != 0 ? here : seats_that_are(board, PRESENCE_BOT);
}

struct votes party_count_votes(const struct board *board, uint32_t ayes)
{
    uint32_t voters = party_voters(board);
    return (struct votes){__builtin_popcount(ayes & voters), __builtin_popcount(voters) / 2 + 1};
}

struct votes party_wave_votes(const struct board *board)
{
    uint32_t ayes = 0;
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        ayes |= (uint32_t)board_member(board, seat)->has_voted << seat;
    }
    return party_count_votes(board, ayes);
}

void party_vote(struct board *board, int32_t seat)
{
    member_of(board, seat)->has_voted = true;
    emit(board, EVENT_VOTE, NONE, 0);
}

void party_clear_votes(struct board *board)
{
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        member_of(board, seat)->has_voted = false;
    }
}

void party_note_building(struct board *board, int32_t seat)
{
    member_of(board, seat)->has_built = board->ruleset.is_coop;
}

enum refusal party_check_commander(const struct board *board, int32_t seat, struct purse *price)
{
    if (!board->ruleset.is_coop || board->ruleset.commander == NONE) {
        return REFUSAL_LOCKED;
    }
    *price = own_grants(board, seat);
    return board->state.waves.number > 0 || board_member(board, seat)->has_built ? REFUSAL_TOO_LATE
                                                                                 : REFUSAL_NONE;
}

void party_set_commander(struct board *board, int32_t seat, int32_t commander)
{
    member_of(board, seat)->commander = commander;
    effects_refresh(board);
    weapons_refresh(board);
    grant(board, seat);
    emit(board, EVENT_COMMANDER, commander, 0);
}

enum refusal party_check_gift(const struct board *board, int32_t seat, int32_t to, int32_t gold)
{
    const struct seat_table *seats = &board->setup->seats;
    if (!seats_have_friends(seats)) {
        return REFUSAL_LOCKED;
    }
    if (to < 0 || to >= seats->count || gold < 1) {
        return REFUSAL_OUT_OF_BOUNDS;
    }
    bool has_fallen = (board->state.versus.fallen >> seats->items[to].board & 1) != 0;
    return seats_are_friends(seats, seat, to) && !has_fallen ? REFUSAL_NONE : REFUSAL_NOT_A_FRIEND;
}

void party_give(struct board *board, int32_t seat, int32_t to, int32_t gold)
{
    if (board->ruleset.is_coop) {
        payments_refund(board, to, &(struct purse){.amounts[GOLD] = gold});
    }
    emit(board, EVENT_GIFT, to, gold)->seat = seat;
}

void party_receive(struct board *board, int32_t seat, int32_t from, int32_t gold)
{
    if (seats_are_friends(&board->setup->seats, seat, from)) {
        payments_refund(board, seat, &(struct purse){.amounts[GOLD] = gold});
        emit(board, EVENT_GIFT, seat, gold)->seat = from;
    } else {
        payments_earn(board, GOLD, gold);
    }
}
