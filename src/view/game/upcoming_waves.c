#include "view/game/upcoming_waves.h"

#include "base/integer.h"
#include "core/game.h"

enum {
    WAVES_SHOWN = 3,
};

int32_t upcoming_wave_count(const struct board *board)
{
    if (board->ruleset.horde > 0 || game_is_over(board)) {
        return 0;
    }
    return int_clamp(board->ruleset.last_wave - board->state.waves.number, 0, WAVES_SHOWN);
}

bool upcoming_wave_flies(const struct board *board)
{
    if (upcoming_wave_count(board) == 0) {
        return false;
    }
    struct wave_plan plan = wave_plan(board, board->state.waves.number + 1);
    bool flies = false;
    for (int32_t i = 0; i < plan.group_count; i++) {
        flies = flies || board->content->enemies[plan.groups[i].kind].flying;
    }
    return flies;
}

bool upcoming_wave_is_of_one_kind(const struct wave_plan *plan)
{
    bool is_alike = plan->group_count > 0;
    for (int32_t i = 1; i < plan->group_count; i++) {
        is_alike = is_alike && plan->groups[i].kind == plan->groups[0].kind;
    }
    return is_alike;
}
