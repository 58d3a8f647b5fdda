#include "core/economy/effects.h"

#include "base/memory.h"

enum {
    LEAST_PCT = 10,
};

void effects_refresh(struct board *board)
{
    MEMORY_CLEAR(board->effect_totals, EFFECT_KIND_COUNT);
    for (int32_t held = 0; held < board->state.relic_count; held++) {
        const struct relic *relic = &board->content->relics[board->state.relics[held]];
        for (int32_t i = 0; i < relic->effect_count; i++) {
            board->effect_totals[relic->effects[i].effect] += relic->effects[i].amount;
        }
    }
}

static int32_t subject_of(const struct relic_effect *effect)
{
    switch (effect->effect) {
    case EFFECT_STATUS_TIME:
    case EFFECT_STATUS_POWER:
    case EFFECT_CONTAGION:
        return effect->status;
    case EFFECT_GRANT:
    case EFFECT_INCOME:
        return (int32_t)effect->resource;
    default:
        return effect->building;
    }
}

int32_t effects_on(const struct board *board, enum effect_kind effect, int32_t subject)
{
    int32_t sum = 0;
    for (int32_t held = 0; held < board->state.relic_count; held++) {
        const struct relic *relic = &board->content->relics[board->state.relics[held]];
        for (int32_t i = 0; i < relic->effect_count; i++) {
            const struct relic_effect *part = &relic->effects[i];
            if (part->effect == effect &&
                (subject_of(part) == NONE || subject_of(part) == subject)) {
                sum += part->amount;
            }
        }
    }
    return sum;
}

int32_t effects_scale(int32_t value, int32_t change_pct)
{
    return int_percent(value, int_max(LEAST_PCT, 100 + change_pct));
}
