#include "core/drafts/relics.h"

#include "core/combat/steering.h"
#include "core/combat/weapon.h"
#include "core/economy/effects.h"
#include "core/economy/payments.h"
#include "core/state/board.h"

void relic_gain(struct board *board, int32_t relic)
{
    if (board->state.relic_count == MAX_HELD_RELICS) {
        return;
    }
    board->state.relics[board->state.relic_count++] = relic;
    const struct relic *gained = &board->content->relics[relic];
    for (int32_t i = 0; i < gained->effect_count; i++) {
        const struct relic_effect *effect = &gained->effects[i];
        if (effect->effect == EFFECT_GRANT) {
            payments_earn(board, effect->resource, effect->amount);
        } else if (effect->effect == EFFECT_UNLOCK && effect->building != NONE) {
            board->state.unlocked[effect->building] = true;
        }
    }
    effects_refresh(board);
    weapons_refresh(board);
    steering_refresh_all(board);
    emit(board, EVENT_RELIC, relic, 0);
}

int32_t relic_weight(const struct board *board, int32_t relic, bool uninvited)
{
    const struct relic *candidate = &board->content->relics[relic];
    bool possible = candidate->uninvited == uninvited &&
                    candidate->modes >> board->ruleset.content_mode & 1 &&
                    candidate->from_wave <= board->state.waves.number;
    for (int32_t held = 0; possible && held < board->state.relic_count; held++) {
        possible = board->state.relics[held] != relic;
    }
    return possible ? candidate->weight : 0;
}
