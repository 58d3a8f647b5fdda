#include "core/seats.h"

#include <assert.h>

#include "base/integer.h"

struct seat_table seats_teams(int32_t count, int32_t team_count)
{
    assert(count >= 1 && count <= MAX_SEATS && team_count >= 1 && count % team_count == 0);
    struct seat_table seats = {
        .count = count, .board_count = count, .team_count = team_count, .purse_count = 1};
    for (int32_t seat = 0; seat < count; seat++) {
        seats.items[seat] = (struct seat){.board = seat, .team = seat % team_count};
    }
    return seats;
}

struct seat_table seats_ring(int32_t count)
{
    return seats_teams(count, count);
}

struct seat_table seats_coop(int32_t count)
{
    assert(count >= 1 && count <= MAX_PARTY);
    struct seat_table seats = {
        .count = count, .board_count = 1, .team_count = 1, .purse_count = count};
    for (int32_t seat = 0; seat < count; seat++) {
        seats.items[seat].purse = seat;
    }
    return seats;
}

struct seat_table seats_choose(int32_t count, int32_t team_count, bool is_coop)
{
    return is_coop ? seats_coop(count) : seats_teams(count, team_count > 0 ? team_count : count);
}

struct ranking seats_rank(const struct seat_table *seats, const int32_t fall_ticks[])
{
    int32_t stood_ticks[MAX_SEATS] = {0}; /* by team; INT32_MAX while it stands */
    for (int32_t board = 0; board < seats->board_count; board++) {
        int32_t *stood = &stood_ticks[seats->items[board].team];
        *stood = int_max(*stood, fall_ticks[board] != NONE ? fall_ticks[board] : INT32_MAX);
    }
    int32_t standing_count = 0;
    for (int32_t team = 0; team < seats->team_count; team++) {
        standing_count += stood_ticks[team] == INT32_MAX;
    }

    struct ranking ranking = {.is_decided = standing_count <= 1};
    for (int32_t seat = 0; seat < seats->count; seat++) {
        int32_t place = 1;
        for (int32_t team = 0; team < seats->team_count; team++) {
            place += stood_ticks[team] > stood_ticks[seats->items[seat].team];
        }
        ranking.places[seat] = place;
        ranking.leaders |= (uint32_t)(place == 1) << seat;
    }
    return ranking;
}
