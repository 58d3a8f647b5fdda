#include "core/combat/status.h"

#include "core/combat/damage.h"
#include "core/combat/enemy.h"
#include "core/combat/steering.h"
#include "core/combat/sweep.h"
#include "core/economy/effects.h"
#include "core/state/board.h"

enum {
    /* With no more enemies than this afflicted, a sweep costs more than a visit to each. */
    MOST_WHEN_RARE = 12,
    PREFETCH_SLOTS = 8 * ENEMY_GROUP_SLOTS,
};

static bool any_changes_speed(const struct board *board, uint32_t statuses)
{
    const uint16_t *by_effect = board->enemies.statuses_by_effect;
    return (statuses & (by_effect[STATUS_SLOW] | by_effect[STATUS_HALT])) != 0;
}

void status_end(struct board *board, int32_t slot, uint32_t statuses)
{
    struct enemy *enemy = &board->enemies.records[slot];
    uint32_t ending = statuses & enemy->statuses;
    enemy->statuses = (uint16_t)(enemy->statuses & ~ending);
    for (uint32_t left = ending; left != 0; left &= left - 1) {
        struct status_column *column = &board->enemies.statuses[__builtin_ctz(left)];
        column->ticks_left[slot] = 0;
        column->power[slot] = 0;
        status_column_count(column, slot, -1);
    }
    if (any_changes_speed(board, ending)) {
        steering_refresh(board, slot);
    }
}

int32_t status_after_fatigue(const struct board *board, int32_t slot, int32_t amount)
{
    int32_t lost_pct =
        board->enemies.records[slot].fatigue * board->content->rules.combat.fatigue_pct;
    return int_percent(amount, int_max(0, 100 - lost_pct));
}

void status_add_fatigue(struct enemy *enemy)
{
    enemy->fatigue = (uint8_t)int_min(enemy->fatigue + 1, MAX_FATIGUE);
}

static bool is_resisted(const struct board *board, int32_t slot, int32_t status)
{
    for (uint32_t held = board->enemies.records[slot].statuses; held != 0; held &= held - 1) {
        if (board->content->statuses[__builtin_ctz(held)].quenches >> status & 1) {
            return true;
        }
    }
    return enemy_is_immune(board, slot, status);
}

static void stack(struct board *board, int32_t slot, struct infliction dose, struct point source)
{
    const struct status_kind *kind = &board->content->statuses[dose.status];
    struct status_column *column = &board->enemies.statuses[dose.status];
    struct enemy *enemy = &board->enemies.records[slot];
    int32_t had = column->power[slot];
    int32_t power = kind->stacking == STACKING_ADD ? had + dose.power : int_max(had, dose.power);
    column->power[slot] = (uint16_t)int_min(power, kind->max_power);
    column->ticks_left[slot] = (uint16_t)int_max(column->ticks_left[slot], dose.ticks);
    if (column->source != NULL && (kind->stacking == STACKING_ADD || dose.power >= had)) {
        column->source[slot] = small_point_of(source);
    }
    if (!enemy_has_status(enemy, dose.status)) {
        status_column_count(column, slot, 1);
        enemy->statuses = (uint16_t)(enemy->statuses | 1 << dose.status);
    }
}

static void apply(struct board *board, int32_t slot, struct infliction dose, struct point source)
{
    const struct status_kind *kind = &board->content->statuses[dose.status];
    struct enemy *enemy = &board->enemies.records[slot];
    if (enemy->flags & ENEMY_LEAVING ||
        (kind->stacking == STACKING_NONE && enemy_has_status(enemy, dose.status))) {
        return;
    }
    if (kind->effect == STATUS_HALT) {
        dose.ticks = status_after_fatigue(board, slot, dose.ticks);
    }
    if (dose.ticks == 0 || is_resisted(board, slot, dose.status)) {
        emit_enemy(board, EVENT_RESIST, slot, dose.status, 0);
        return;
    }
    if (enemy->statuses & kind->quenches) {
        status_end(board, slot, kind->quenches);
    }
    stack(board, slot, dose, source);
    if (kind->effect == STATUS_HALT) {
        status_add_fatigue(enemy);
        brain_interrupt(board, slot);
    }
    if (any_changes_speed(board, 1U << dose.status)) {
        steering_refresh(board, slot);
    }
    emit_enemy(board, EVENT_STATUS, slot, dose.status, dose.ticks);
}

void status_inflict(struct board *board, int32_t slot, struct infliction dose, struct point source)
{
    int32_t power = effects_scale(dose.power, effects_on(board, EFFECT_STATUS_POWER, dose.status));
    int32_t ticks = effects_scale(dose.ticks, effects_on(board, EFFECT_STATUS_TIME, dose.status));
    dose.power = int_clamp(power, 0, MAX_STATUS_POWER);
    dose.ticks = int_clamp(ticks, 1, MAX_CONTENT_TICKS);
    apply(board, slot, dose, source);
}

void status_pass_on(struct board *board, int32_t from, int32_t to, int32_t status)
{
    const struct status_column *column = &board->enemies.statuses[status];
    struct infliction dose = {status, column->power[from], column->ticks_left[from]};
    struct small_point source =
        column->source != NULL ? column->source[from] : (struct small_point){0};
    apply(board, to, dose, small_point_widen(source));
}

/* Enemies are visited by slot, which is safe because no pulse bears on any other enemy. */
static void pulse(struct board *board, int32_t status, int32_t first, uint64_t afflicted)
{
    const struct status_column *column = &board->enemies.statuses[status];
    for (; afflicted != 0; afflicted &= afflicted - 1) {
        int32_t slot = first + __builtin_ctzll(afflicted);
        struct hit hit = {
            .damage = column->power[slot],
            .damage_kind = board->content->statuses[status].damage_kind,
            .building = board_cell(board, small_point_widen(column->source[slot]))->building,
        };
        damage_deal(board, slot, &hit);
    }
}

/* Takes a tick off the timers of one group: one by one if the status is rare, or in one sweep. */
static void count_down(struct board *board, int32_t status, int32_t first, uint64_t afflicted)
{
    const struct status_column *column = &board->enemies.statuses[status];
    uint16_t *ticks_left = column->ticks_left + first;
    bool is_rare = column->afflicted <= MOST_WHEN_RARE;
    if (!is_rare && !sweep_count_down(ticks_left)) {
        return;
    }
    for (; afflicted != 0; afflicted &= afflicted - 1) {
        int32_t offset = __builtin_ctzll(afflicted);
        ticks_left[offset] -= is_rare;
        if (ticks_left[offset] == 0) {
            status_end(board, first + offset, 1U << status);
        }
    }
}

static void step_status(struct board *board, int32_t status)
{
    const struct status_kind *kind = &board->content->statuses[status];
    const struct status_column *column = &board->enemies.statuses[status];
    const uint64_t *groups = column->afflicted_by_group;
    bool pulses = kind->effect == STATUS_DAMAGE && board->state.tick % kind->pulse_ticks == 0;
    int32_t span = board->enemies.pool.span;
    for (int32_t first = 0; first < span; first += ENEMY_GROUP_SLOTS) {
        uint64_t afflicted = *groups++;
        if (afflicted == 0) {
            continue;
        }
        if (first + PREFETCH_SLOTS < span) {
            cache_prefetch(column->ticks_left + first + PREFETCH_SLOTS);
            cache_prefetch(column->ticks_left + first + PREFETCH_SLOTS + ENEMY_GROUP_SLOTS / 2);
        }
        if (pulses) {
            pulse(board, status, first, afflicted);
        }
        count_down(board, status, first, afflicted);
    }
}

void statuses_step(struct board *board)
{
    int32_t count = board->enemies.pool.active > 0 ? board->content->counts[SECTION_STATUSES] : 0;
    for (int32_t status = 0; status < count; status++) {
        if (board->enemies.statuses[status].afflicted > 0) {
            step_status(board, status);
        }
    }
}
