#include "model/history.h"

#include "base/integer.h"
#include "model/summary.h"

static struct wave_result *result_of(struct game_history *history, int32_t wave)
{
    return &history->open[wave % MAX_OPEN_WAVES];
}

bool wave_report_finds_idle(const struct wave_report *report, const struct board *board,
                            const struct building *tower)
{
    return tower->tower.weapon.attack != ATTACK_NONE &&
           board_building_id(board, tower) <= report->newest_building &&
           (tower->tally.shots == 0 || tower->tower.shot.fired_tick < report->result.start_tick);
}

static void count_towers(struct wave_report *report, const struct board *board)
{
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        int32_t *invested = &report->invested_gold[tower->kind];
        *invested = int_add(*invested, tower->paid.amounts[GOLD]);
        if (wave_report_finds_idle(report, board, tower)) {
            report->idle[tower->kind]++;
            report->idle_count++;
        }
    }
}

/* When the array is full, every other sample is dropped and the sampling rate is halved. */
static void add_sample(struct game_history *history, const struct board *board, bool is_last)
{
    bool is_due = history->report_count++ % (1 << history->thinning) == 0;
    if (!is_due && !is_last) {
        return;
    }
    if (history->sample_count == HISTORY_MAX_SAMPLES) {
        history->sample_count /= 2;
        history->thinning++;
        for (int32_t i = 0; i < history->sample_count; i++) {
            history->samples[i] = history->samples[2 * i];
        }
    }
    history->samples[history->sample_count++] = (struct history_sample){
        .wave = board->state.waves.number,
        .lives = board_lives(board),
        .income_gold = history->report.earned_gold,
    };
}

static void make_report(struct game_history *history, const struct board *board, int32_t wave)
{
    struct wave_report *report = &history->report;
    *report = (struct wave_report){
        .wave = wave,
        .newest_building = board->building_pool.last_id,
        .result = *result_of(history, wave),
        .earned_gold = board->state.earned_gold - history->reported_gold,
    };
    history->reported_gold = board->state.earned_gold;
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        report->damage[kind] = board->state.tallies[kind].damage - history->reported_damage[kind];
        history->reported_damage[kind] = board->state.tallies[kind].damage;
    }
    count_towers(report, board);
    add_sample(history, board, board->state.outcome != OUTCOME_PLAYING);
}

static void record_leak(struct wave_result *result, const struct event *event)
{
    if (result->leak_count < HISTORY_MAX_LEAKS) {
        result->leaks[result->leak_count] =
            (struct leaked_enemy){event->enemy_kind, event->enemy_trait, event->hp, event->max_hp};
    }
    result->leak_count = int_add(result->leak_count, 1);
    result->lives_lost = int_add(result->lives_lost, event->amount);
}

static void record_unlocks(struct game_history *history, const struct board *board)
{
    bool is_recorded[MAX_BUILDING_KINDS] = {false};
    for (int32_t i = 0; i < history->unlock_count; i++) {
        is_recorded[history->unlocks[i]] = true;
    }
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        if (board->state.unlocked[kind] && !is_recorded[kind]) {
            history->unlocks[history->unlock_count++] = kind;
        }
    }
}

int32_t history_lives_to_lose(const struct game_history *history, const struct board *board)
{
    return board_lives(board) == 0 && history->lives > 0 ? history->lives : INT32_MAX;
}

struct event history_limit_leak(struct event event, int32_t *lives)
{
    if (event.kind == EVENT_LEAK) {
        event.amount = int_min(event.amount, *lives);
        *lives -= event.amount;
    }
    return event;
}

static void skip_unseen_ticks(struct game_history *history, const struct board *board)
{
    if (board->state.tick > history->tick + 1 || board->state.tick < history->tick) {
        history->reported_gold = board->state.earned_gold;
        for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
            history->reported_damage[kind] = board->state.tallies[kind].damage;
        }
    }
    history->tick = board->state.tick;
}

void history_observe(struct game_history *history, const struct board *board)
{
    skip_unseen_ticks(history, board);
    int32_t fatal_wave = board->state.waves.number;
    int32_t lives = history_lives_to_lose(history, board);
    history->lives = board_lives(board);
    for (int32_t i = 0; i < board->event_count; i++) {
        const struct event *event = &board->events[i];
        struct event leak;
        if (event->kind == EVENT_LEAK) {
            leak = history_limit_leak(*event, &lives);
            event = &leak;
            int32_t *lost = &history->lives_lost[event->enemy_kind];
            *lost = int_add(*lost, event->amount);
        }
        if (event->kind == EVENT_WAVE && history->first_lives == 0) {
            history->first_lives = board_lives(board);
        }
        if (event->kind == EVENT_WAVE) {
            *result_of(history, event->what) =
                (struct wave_result){.start_tick = board->state.tick};
        } else if (event->kind == EVENT_DEATH && event->wave > 0) {
            result_of(history, event->wave)->kills++;
        } else if (event->kind == EVENT_LEAK && event->wave > 0) {
            record_leak(result_of(history, event->wave), event);
            fatal_wave = event->wave;
            history->leaked_waves |=
                event->wave <= SUMMARY_MARKED_WAVES ? 1 << (event->wave - 1) : 0;
        } else if (event->kind == EVENT_UNLOCK || event->kind == EVENT_RELIC) {
            record_unlocks(history, board);
        } else if (event->kind == EVENT_CLEARED) {
            make_report(history, board, event->what);
        } else if (event->kind == EVENT_END && event->what == OUTCOME_LOST &&
                   fatal_wave != history->report.wave) {
            make_report(history, board, fatal_wave);
        }
    }
}
