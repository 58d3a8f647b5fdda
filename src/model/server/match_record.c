#include "model/server/match_record.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_LISTED_NAMES = 3,
};

const char *const match_type_names[MATCH_TYPE_COUNT] = {"pvp", "teams", "coop"};

static uint32_t all_seats(const struct match_record *match)
{
    return (UINT32_C(1) << match->seat_count) - 1;
}

static uint32_t winning_seats(const struct match_record *match)
{
    uint32_t seats = 0;
    for (int32_t seat = 0; seat < match->seat_count; seat++) {
        seats |= (uint32_t)(match->is_decided && match->seats[seat].place == 1) << seat;
    }
    return seats;
}

/* The seats of every team that has one of these. */
static uint32_t with_friends(const struct match_record *match, uint32_t seats)
{
    uint32_t found = 0;
    for (int32_t seat = 0; seat < match->seat_count; seat++) {
        for (int32_t other = 0; other < match->seat_count; other++) {
            if ((seats >> other & 1) != 0 && match->seats[seat].team == match->seats[other].team) {
                found |= UINT32_C(1) << seat;
            }
        }
    }
    return found;
}

bool match_record_is_win(const struct match_record *match, int32_t seat)
{
    uint32_t winners = winning_seats(match);
    return (winners >> seat & 1) != 0 && (winners & ~with_friends(match, UINT32_C(1) << seat)) == 0;
}

int32_t match_record_find(const struct match_record *match, const char *account)
{
    for (int32_t seat = 0; account[0] != '\0' && seat < match->seat_count; seat++) {
        if (strcmp(match->seats[seat].account, account) == 0) {
            return seat;
        }
    }
    return NONE;
}

bool match_record_is_rated(const struct match_record *match)
{
    for (int32_t seat = 0; seat < match->seat_count; seat++) {
        if (match_record_find(match, match->seats[seat].account) != seat) {
            return false;
        }
    }
    return match->kind != MATCH_TYPE_COOP && winning_seats(match) != 0 &&
           with_friends(match, 1) != all_seats(match);
}

/* "ada", "ada and bob", "ada, bob and cy", or "ada, bob and 2 more". */
static void append_names(struct buffer *out, const struct match_record *match, uint32_t seats)
{
    int32_t count = __builtin_popcount(seats);
    int32_t named = count <= MAX_LISTED_NAMES ? count : MAX_LISTED_NAMES - 1;
    for (int32_t i = 0; i < named; i++, seats &= seats - 1) {
        buffer_append_text(out, i == 0 ? "" : i == count - 1 ? " and " : ", ");
        buffer_append_text(out, match->seats[__builtin_ctz(seats)].name);
    }
    if (named < count) {
        buffer_printf(out, " and %" PRId32 " more", count - named);
    }
}

static void append_kind(struct buffer *out, const struct match_record *match)
{
    if (match->kind == MATCH_TYPE_COOP) {
        buffer_append_text(out, "a co-op game");
    } else if (match->kind == MATCH_TYPE_TEAMS) {
        buffer_append_text(out, "a team match");
    } else if (match->seat_count == 2) {
        buffer_append_text(out, "a duel");
    } else {
        buffer_printf(out, "a match of %" PRId32, match->seat_count);
    }
}

void match_record_describe(const struct match_record *match, struct buffer *out)
{
    uint32_t winners = winning_seats(match);
    uint32_t losers = all_seats(match) & ~with_friends(match, winners);
    bool is_coop = match->kind == MATCH_TYPE_COOP;
    bool is_draw = winners != 0 && !match_record_is_win(match, __builtin_ctz(winners));
    append_names(out, match, winners != 0 ? winners : all_seats(match));
    if (winners == 0) {
        buffer_append_text(out, match->is_decided && is_coop ? " lost " : " did not finish ");
    } else if (is_draw || losers == 0) {
        buffer_append_text(out, is_draw ? " drew " : " won ");
    } else {
        buffer_append_text(out, " beat ");
        append_names(out, match, losers);
        buffer_append_text(out, " in ");
    }
    append_kind(out, match);
}
