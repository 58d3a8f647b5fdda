#include "core/waves/waves.h"

#include <string.h>

#include "core/build/routes.h"
#include "core/combat/spawn.h"
#include "core/combat/steering.h"
#include "core/combat/targeting.h"
#include "core/coop/captains.h"
#include "core/coop/party.h"
#include "core/drafts/drafts.h"
#include "core/economy/effects.h"
#include "core/economy/market.h"
#include "core/economy/payments.h"
#include "core/economy/workers.h"
#include "core/state/board.h"
#include "core/waves/wave_source.h"

enum {
    EARLY_GOLD_TICKS = 10 * TICKS_PER_SECOND,
    MAX_START_PERIOD_TICKS = 5 * TICKS_PER_SECOND,
    TOLL_STEPS = 10,
};

enum refusal waves_check_room(const struct board *board)
{
    if (board->state.waves.number >= board->ruleset.last_wave) {
        return REFUSAL_NO_MORE_WAVES;
    }
    return board->state.waves.open_count == MAX_OPEN_WAVES ? REFUSAL_TOO_MANY : REFUSAL_NONE;
}

enum refusal waves_check_call(const struct board *board)
{
    enum wave_trigger trigger = board->ruleset.wave_trigger;
    return trigger == TRIGGER_COUNTDOWN || trigger == TRIGGER_PLAYER ? waves_check_room(board)
                                                                     : REFUSAL_LOCKED;
}

int32_t waves_early_gold(const struct board *board)
{
    int64_t gold = (int64_t)int_max(0, board->state.waves.countdown_ticks) *
                   board->content->rules.waves.early_gold;
    return effects_scale(int_saturate(gold / EARLY_GOLD_TICKS),
                         board->effect_totals[EFFECT_EARLY_CALL]);
}

static int32_t next_countdown_ticks(const struct board *board, const struct wave_plan *plan)
{
    if (board->ruleset.wave_trigger != TRIGGER_COUNTDOWN ||
        board->state.waves.number == board->ruleset.last_wave) {
        return NONE;
    }
    int32_t ticks = plan->countdown_ticks > 0 ? plan->countdown_ticks
                                              : board->content->rules.waves.countdown_ticks;
    return int_clamp(effects_scale(ticks, board->effect_totals[EFFECT_COUNTDOWN]), 1,
                     MAX_CONTENT_TICKS);
}

/* The least common multiple of the scan's period and those of the statuses that do damage. */
int32_t waves_start_period_ticks(const struct board *board)
{
    if (!board->ruleset.builds_first || board->ruleset.goal_route_steps > 0) {
        return NONE;
    }
    int32_t period = 2 * TARGETING_PASS_TICKS;
    for (int32_t i = 0; i < board->content->counts[SECTION_STATUSES]; i++) {
        const struct status_kind *status = &board->content->statuses[i];
        int32_t step = period;
        while (status->effect == STATUS_DAMAGE && period % status->pulse_ticks != 0) {
            period += step;
            if (period > MAX_START_PERIOD_TICKS) {
                return NONE;
            }
        }
    }
    return period;
}

static int32_t start_delay_ticks(const struct board *board)
{
    int32_t period = waves_start_period_ticks(board);
    return period != NONE ? (period - board->state.tick % period) % period : 0;
}

static void send_group(struct board *board, struct open_wave *wave, const struct wave_group *group)
{
    struct spawn_group spawn = {
        .kind = group->kind,
        .trait = group->trait,
        .count = group->count,
        .gap_ticks = group->gap_ticks,
        .hp = group->hp,
        .wave = wave->number,
        .sender = NONE,
    };
    if (group->route != NONE) {
        spawn_on_route(board, spawn, group->delay_ticks, group->route);
    } else {
        /* Groups take the routes in turn, each starting where the one before stopped. */
        spawn_on_routes(board, spawn, group->delay_ticks, wave->number - 1 + wave->enemies_left);
    }
    wave->enemies_left += group->count;
}

/* A group spawns one enemy a tick at most, so in co-op a large one comes in several columns. */
static void send_columns(struct board *board, struct open_wave *wave, struct wave_group group)
{
    int32_t count = group.count;
    int32_t spawn_ticks = board->content->rules.waves.spawn_ticks;
    int32_t columns = board->ruleset.is_coop ? (count + spawn_ticks - 1) / spawn_ticks : 1;
    for (int32_t i = 0; i < columns; i++) {
        group.count = (count + i) / columns;
        send_group(board, wave, &group);
    }
}

void waves_call(struct board *board)
{
    struct waves *waves = &board->state.waves;
    int32_t gold = waves_early_gold(board);
    payments_earn(board, GOLD, gold);
    struct open_wave *wave = &waves->open[waves->open_count++];
    *wave = (struct open_wave){.number = ++waves->number};
    if (waves->speed_pct != board->routes[0].speed_pct) {
        waves->speed_pct = board->routes[0].speed_pct;
        steering_refresh_all(board);
    }
    /* The wave's speed is now fixed by the route, so a wall sold to shorten that stays sold. */
    if (board_has_change(board, REVISION_UNDO_SALE)) {
        board->undo_count = 0;
    }
    party_clear_votes(board);
    workers_renew_quotas(board);
    market_restock(board);
    struct wave_plan plan = wave_plan(board, wave->number);
    waves->countdown_ticks = next_countdown_ticks(board, &plan);
    for (int32_t i = 0; i < plan.group_count; i++) {
        plan.groups[i].delay_ticks += start_delay_ticks(board);
        send_columns(board, wave, plan.groups[i]);
    }
    emit(board, EVENT_WAVE, wave->number, gold);
}

static bool call_if_agreed(struct board *board)
{
    struct votes votes = party_wave_votes(board);
    bool is_agreed = votes.cast >= votes.needed && waves_check_call(board) == REFUSAL_NONE;
    if (is_agreed) {
        waves_call(board);
    }
    return is_agreed;
}

/* The first wave has no countdown, so a vote starts one: nobody can hold the game up for ever. */
void waves_vote(struct board *board, int32_t seat)
{
    struct waves *waves = &board->state.waves;
    party_vote(board, seat);
    if (!call_if_agreed(board) && waves->number == 0 && waves->countdown_ticks == NONE &&
        party_wave_votes(board).cast > 0) {
        waves->countdown_ticks = next_countdown_ticks(board, &(struct wave_plan){0});
    }
}

void waves_count_down(struct board *board)
{
    struct waves *waves = &board->state.waves;
    /* Those who have voted may have become the majority, if another has left. */
    if (board->ruleset.is_coop && call_if_agreed(board)) {
        return;
    }
    /* A draft stops it only between waves, or a player could leave one open to delay the next. */
    if (waves->countdown_ticks == NONE || (board->state.drafts.open && waves->open_count == 0)) {
        return;
    }
    waves->countdown_ticks = int_max(0, waves->countdown_ticks - 1);
    if (waves->countdown_ticks == 0 && waves_check_room(board) == REFUSAL_NONE) {
        waves_call(board);
    }
}

static int32_t gold_from_effects(const struct board *board, bool flawless)
{
    const int32_t *totals = board->effect_totals;
    int32_t cap = board->content->rules.economy.max_interest_gold;
    int32_t interest =
        int_percent(payments_total_gold(board) / board_party_size(board), totals[EFFECT_INTEREST]);
    int64_t toll = (int64_t)totals[EFFECT_TOLL] * (routes_shortest_steps(board) / TOLL_STEPS);
    return int_saturate(int_clamp(interest, -cap, cap) + toll +
                        (flawless ? totals[EFFECT_FLAWLESS] : 0));
}

/* What a cleared wave pays to every seat, apart from effects of income. */
static struct purse common_income(const struct board *board, struct open_wave wave)
{
    const struct rules *rules = &board->content->rules;
    const struct wave_list *listed = &board->ruleset.listed_waves;
    struct purse income = board->ruleset.income;
    if (wave.number <= listed->count) {
        purse_change(&income, GOLD, listed->items[wave.number - 1].gold);
    }
    purse_change(&income, GOLD, rules->waves.clear_gold);
    purse_change(&income, POINTS, rules->waves.clear_points);
    int64_t forks = routes_rewarded_forks(board, board->route_count);
    purse_change(&income, GOLD, int_saturate(forks * rules->roads.fork_gold));
    return income;
}

/* Pays a seat that income, with its own buildings' and effects', and returns the gold in it. */
static int32_t pay_seat(struct board *board, int32_t seat, struct purse income, int32_t more_gold)
{
    POOL_FOR_EACH (slot, &board->building_pool) {
        if (board->buildings[slot].owner == seat) {
            purse_add(&income, &board_tier_of(board, &board->buildings[slot])->income);
        }
    }
    int32_t amounts[RESOURCE_COUNT];
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        amounts[i] = int_add(int_add(income.amounts[i], i == GOLD ? more_gold : 0),
                             effects_for_seat(board, seat, EFFECT_INCOME, i));
    }
    /* The lives are everybody's, so those that all would get are paid to the first seat alone. */
    amounts[LIVES] -= seat > 0 ? effects_on(board, EFFECT_INCOME, LIVES) : 0;
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        payments_earn_for(board, seat, (enum resource)i, amounts[i]);
    }
    return amounts[GOLD];
}

/* Returns the gold that a seat gets, on average. */
static int32_t pay_income(struct board *board, struct open_wave wave)
{
    struct purse income = common_income(board, wave);
    int32_t more_gold = gold_from_effects(board, wave.leaks == 0);
    int64_t gold = 0;
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        gold += pay_seat(board, seat, income, more_gold);
        income.amounts[LIVES] = 0;
    }
    return (int32_t)(gold / board_party_size(board));
}

static void clear(struct board *board, struct open_wave wave)
{
    struct waves *waves = &board->state.waves;
    waves->cleared = int_min(waves->cleared + 1, MAX_WAVE);
    emit(board, EVENT_CLEARED, wave.number, pay_income(board, wave));
    captains_revive_all(board);
    if (waves->open_count == 0 && waves->number == board->ruleset.last_wave &&
        board->ruleset.goals & GOAL_CLEAR_WAVES) {
        bool is_long_enough = routes_shortest_steps(board) >= board->ruleset.goal_route_steps;
        emit_outcome(board, is_long_enough ? OUTCOME_WON : OUTCOME_LOST);
        return;
    }
    if (waves->open_count == 0) {
        waves->countdown_ticks =
            int_min(waves->countdown_ticks, board->content->rules.waves.rest_ticks);
    }
    drafts_after_wave(board, wave.number);
}

void waves_close_cleared(struct board *board)
{
    struct waves *waves = &board->state.waves;
    for (int32_t i = 0; i < waves->open_count;) {
        struct open_wave wave = waves->open[i];
        if (wave.enemies_left > 0) {
            i++;
            continue;
        }
        waves->open_count--;
        memmove(&waves->open[i], &waves->open[i + 1],
                (size_t)(waves->open_count - i) * sizeof wave);
        clear(board, wave);
    }
}

void waves_extend(struct board *board)
{
    board->state.outcome = OUTCOME_PLAYING;
    board->state.is_extended = true;
    ruleset_extend(&board->ruleset);
    board->state.waves.countdown_ticks = next_countdown_ticks(board, &(struct wave_plan){0});
    drafts_after_wave(board, board->state.waves.number);
}
