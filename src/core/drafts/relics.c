#include "core/drafts/relics.h"

#include "core/build/construction.h"
#include "core/combat/steering.h"
#include "core/combat/weapon.h"
#include "core/economy/effects.h"
#include "core/state/board.h"

void relics_take_effect(struct board *board)
{
    effects_refresh(board);
    weapons_refresh(board);
    steering_refresh_all(board);
}

void relic_gain(struct board *board, int32_t relic)
{
    if (board->state.relic_count == MAX_HELD_RELICS) {
        return;
    }
    const struct effect_list *effects = &board->content->relics[relic].effects;
    board->state.relics[board->state.relic_count++] = relic;
    effects_grant(board, effects->items, effects->count);
    relics_take_effect(board);
    emit(board, EVENT_RELIC, relic, 0);
}

bool relic_is_held(const struct board *board, int32_t relic)
{
    for (int32_t held = 0; held < board->state.relic_count; held++) {
        if (board->state.relics[held] == relic) {
            return true;
        }
    }
    return false;
}

static enum relic_source source_of(const struct relic *relic)
{
    return relic->uninvited ? RELIC_UNINVITED : relic->rare ? RELIC_FROM_BOSS : RELIC_FROM_DRAFT;
}

static bool has_needed_tower(const struct board *board, const struct relic *relic)
{
    for (int32_t i = 0; i < relic->need_count; i++) {
        if (construction_is_open(board, board->state.drafts.seat, relic->needs[i])) {
            return true;
        }
    }
    return relic->need_count == 0;
}

int32_t relic_weight(const struct board *board, int32_t relic, enum relic_source source)
{
    const struct relic *candidate = &board->content->relics[relic];
    if (source_of(candidate) != source || !(candidate->modes >> board->ruleset.content_mode & 1) ||
        candidate->from_wave > board->state.waves.number || relic_is_held(board, relic) ||
        !has_needed_tower(board, candidate)) {
        return 0;
    }
    bool has_kin = candidate->family != NONE && effects_family_size(board, candidate->family) > 0;
    return int_percent(candidate->weight, has_kin ? board->content->rules.economy.family_pct : 100);
}
