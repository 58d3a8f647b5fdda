#include "bot/party/manners.h"

#include "core/build/construction.h"
#include "core/coop/party.h"
#include "core/waves/waves.h"

enum {
    /* People who have built this many walls are making a maze. */
    MAZE_WALLS = 3,

    /* If they have not by this wave, the bots make one. */
    UNCLAIMED_MAZE_WAVE = 2,
};

static bool is_person(const struct board *board, int32_t seat, int32_t other)
{
    enum presence own = board_member(board, seat)->presence;

    return board->ruleset.is_coop && other != seat &&
           (own == PRESENCE_BOT || own == PRESENCE_STAND_IN) &&
           board_member(board, other)->presence != PRESENCE_BOT;
}

static bool has_person_here(const struct board *board, int32_t seat)
{
    for (int32_t other = 0; other < board_party_size(board); other++) {
        if (is_person(board, seat, other) &&
            board_member(board, other)->presence == PRESENCE_HERE) {
            return true;
        }
    }
    return false;
}

bool manners_is_persons(const struct board *board, int32_t seat, const struct building *building)
{
    return is_person(board, seat, building->owner);
}

bool manners_keeps_route(const struct board *board, int32_t seat)
{
    int32_t wall_count = 0;

    if (!board->ruleset.is_coop) {
        return false;
    }
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *building = &board->buildings[slot];
        wall_count += board_kind_of(board, building)->role == ROLE_WALL &&
                      !purse_is_empty(&building->paid) && manners_is_persons(board, seat, building);
    }
    return wall_count >= MAZE_WALLS ||
           (board->state.waves.number < UNCLAIMED_MAZE_WAVE && has_person_here(board, seat));
}

bool manners_holds_back(const struct board *board, int32_t seat)
{
    const struct waves *waves = &board->state.waves;

    return waves->number == 0 && waves->countdown_ticks == NONE && has_person_here(board, seat) &&
           construction_count_towers(board, seat, NONE) > 0;
}

bool manners_can_call_wave(const struct board *board, int32_t seat)
{
    return !board_member(board, seat)->has_voted && waves_check_call(board) == REFUSAL_NONE &&
           (!board->ruleset.is_coop || (party_voters(board) >> seat & 1) != 0);
}
