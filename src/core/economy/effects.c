#include "core/economy/effects.h"

#include <assert.h>

#include "base/macros.h"
#include "base/memory.h"
#include "core/economy/payments.h"

static_assert(EFFECT_KIND_COUNT <= 64, "each kind is a bit of `effect_kinds`");

static void add_effect(struct board *board, struct effect effect)
{
    MEMORY_RESERVE(board->effects, board->effect_capacity, board->effect_count + 1);
    board->effects[board->effect_count++] = effect;
    board->effect_totals[effect.effect] += effect.purses == 0 ? effect.amount : 0;
    board->effect_kinds |= UINT64_C(1) << effect.effect;
}

static void add_list(struct board *board, const struct effect_list *list, int32_t times)
{
    for (int32_t i = 0; times > 0 && i < list->count; i++) {
        struct effect effect = list->items[i];
        effect.amount = int_clamp(effect.amount * times, -MAX_CONTENT_PCT, MAX_CONTENT_PCT);
        add_effect(board, effect);
    }
}

/* What is not personal holds for the whole board, and once, however many have that commander. */
static void add_commander(struct board *board, int32_t index)
{
    const struct commander *commander = &board->content->commanders[index];
    const struct effect_list *lists[] = {&commander->rule, &commander->weakness};
    uint32_t purses = 0;
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        purses |= (uint32_t)(board_commander(board, seat) == index) << seat;
    }
    for (int32_t list = 0; purses != 0 && list < COUNT_OF(lists); list++) {
        for (int32_t i = 0; i < lists[list]->count; i++) {
            struct effect effect = lists[list]->items[i];
            effect.purses =
                board->ruleset.is_coop && effect_is_personal(effect.effect) ? purses : 0;
            add_effect(board, effect);
        }
    }
}

int32_t effects_family_size(const struct board *board, int32_t family)
{
    int32_t size = 0;
    for (int32_t held = 0; held < board->state.relic_count; held++) {
        size += board->content->relics[board->state.relics[held]].family == family;
    }
    return size;
}

void effects_refresh(struct board *board)
{
    const struct content *content = board->content;
    board->effect_count = 0;
    board->effect_kinds = 0;
    MEMORY_CLEAR(board->effect_totals, EFFECT_KIND_COUNT);
    for (int32_t commander = 0; commander < content->counts[SECTION_COMMANDERS]; commander++) {
        add_commander(board, commander);
    }
    for (int32_t rank = 0; rank < board->setup->rank; rank++) {
        add_list(board, &content->ranks[rank].effects, 1);
    }
    if (board->ruleset.island != NONE) {
        add_list(board, &content->islands[board->ruleset.island].effects, 1);
    }
    for (int32_t i = 0; i < board->ruleset.twist_count; i++) {
        add_list(board, &content->twists[board->ruleset.twists[i]].effects, 1);
    }
    for (int32_t held = 0; held < board->state.relic_count; held++) {
        add_list(board, &content->relics[board->state.relics[held]].effects, 1);
    }
    for (int32_t family = 0; family < content->counts[SECTION_FAMILIES]; family++) {
        add_list(board, &content->families[family].bonus, effects_family_size(board, family) - 1);
    }
    for (int32_t trade = 0; trade < content->counts[SECTION_MARKET]; trade++) {
        add_list(board, &content->trades[trade].effects, board->state.trades_made[trade]);
    }
}

void effects_grant(struct board *board, const struct effect effects[], int32_t count)
{
    for (const struct effect *effect = effects; count-- > 0; effect++) {
        if (effect->purses != 0) {
            continue;
        }
        if (effect->effect == EFFECT_GRANT) {
            payments_earn(board, effect->resource, effect->amount);
        } else if (effect->effect == EFFECT_UNLOCK && effect->building != NONE &&
                   !ruleset_limits(&board->ruleset, effect->building)) {
            board->state.unlocked[effect->building] = true;
        }
    }
}

static int32_t subject_of(const struct effect *effect)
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

static bool is_on(const struct effect *part, enum effect_kind effect, int32_t subject)
{
    return part->effect == effect && (subject_of(part) == NONE || subject_of(part) == subject);
}

int32_t effects_on(const struct board *board, enum effect_kind effect, int32_t subject)
{
    int32_t sum = 0;
    for (int32_t i = 0; board->effect_kinds >> effect & 1 && i < board->effect_count; i++) {
        const struct effect *part = &board->effects[i];
        sum += is_on(part, effect, subject) && part->purses == 0 ? part->amount : 0;
    }
    return sum;
}

int32_t effects_for_seat(const struct board *board, int32_t seat, enum effect_kind effect,
                         int32_t subject)
{
    int32_t sum = 0;
    for (int32_t i = 0; i < board->effect_count; i++) {
        const struct effect *part = &board->effects[i];
        if (is_on(part, effect, subject) && board_effect_is_for(board, part, seat)) {
            sum += part->amount;
        }
    }
    return sum;
}

bool effects_unlock_for_seat(const struct board *board, int32_t seat, int32_t kind)
{
    for (int32_t i = 0; i < board->effect_count; i++) {
        const struct effect *effect = &board->effects[i];
        if (effect->effect == EFFECT_UNLOCK && effect->building == kind &&
            board_effect_is_for(board, effect, seat)) {
            return true;
        }
    }
    return false;
}

int32_t effects_tower_limit(const struct board *board, int32_t seat)
{
    int32_t limit = NONE;
    for (int32_t i = 0; i < board->effect_count; i++) {
        const struct effect *effect = &board->effects[i];
        if (effect->effect == EFFECT_TOWER_LIMIT && board_effect_is_for(board, effect, seat) &&
            (limit == NONE || effect->amount < limit)) {
            limit = effect->amount;
        }
    }
    return limit;
}

int32_t effects_trait_for(const struct board *board, int32_t kind)
{
    for (int32_t i = 0; i < board->effect_count; i++) {
        const struct effect *effect = &board->effects[i];
        if ((effect->effect == EFFECT_ENEMY_TRAIT && effect->enemy == kind) ||
            (effect->effect == EFFECT_BOSS_TRAIT && board->content->enemies[kind].boss)) {
            return effect->trait;
        }
    }
    return NONE;
}
