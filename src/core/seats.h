/*
 * The table of seats: which board each player acts on, with which purse, and on whose side.
 * Playing alone, a ring, teams and co-op differ in nothing but this table.
 */
#ifndef REDOUBT_CORE_SEATS_H
#define REDOUBT_CORE_SEATS_H

#include <stdbool.h>
#include <stdint.h>

#include "core/units.h"

struct seat {
    int32_t board;
    int32_t team;
    int32_t purse; /* among those of its board */
};

/* Seat N is the first to sit at board N, and all the seats of a board are in one team. */
struct seat_table {
    int32_t count; /* 1..MAX_SEATS */
    int32_t board_count;
    int32_t team_count;
    int32_t purse_count; /* on each board */
    struct seat items[MAX_SEATS];
};

/* A board for each seat, and each against all the others. A ring of one is a game alone. */
struct seat_table seats_ring(int32_t count);

/* A board for each seat, in teams of equal size: `team_count` divides `count`. */
struct seat_table seats_teams(int32_t count, int32_t team_count);

/* One board and one team, with a purse for each seat: up to MAX_PARTY. */
struct seat_table seats_coop(int32_t count);

/* One of those three, as options choose it: `team_count` is 0 for a ring. */
struct seat_table seats_choose(int32_t count, int32_t team_count, bool is_coop);

/* Whether two seats are different, and in one team. */
static inline bool seats_are_friends(const struct seat_table *seats, int32_t a, int32_t b)
{
    return a != b && seats->items[a].team == seats->items[b].team;
}

static inline bool seats_are_coop(const struct seat_table *seats)
{
    return seats->purse_count > 1;
}

/* Whether seats have friends: in co-op, or in teams. */
static inline bool seats_have_friends(const struct seat_table *seats)
{
    return seats->team_count < seats->count;
}

/* Whether there are several teams, and more than one seat in each. */
static inline bool seats_have_teams(const struct seat_table *seats)
{
    return seats->team_count > 1 && seats_have_friends(seats);
}

struct ranking {
    bool is_decided;           /* at most one team stands */
    bool is_draw;              /* teams share first place; only match_ranking() says so */
    uint32_t leaders;          /* a bit for each seat in first place */
    int32_t places[MAX_SEATS]; /* by seat: 1, and 1 more for each team that has outlasted its own */
};

/*
 * Decides who has won. A team stands until its last board falls, and teams rank by how long they
 * stood. `fall_ticks` has, for each board, the tick at which it lost, or NONE.
 */
struct ranking seats_rank(const struct seat_table *seats, const int32_t fall_ticks[]);

#endif
