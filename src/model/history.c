#include "model/history.h"

#include "base/integer.h"

static struct wave_fate *fate_of(struct chronicle *chronicle, int32_t wave)
{
    return &chronicle->open[wave % MAX_OPEN_WAVES];
}

bool wave_report_finds_idle(const struct wave_report *report, const struct board *board,
                            const struct building *tower)
{
    return tower->tower.weapon.attack != ATTACK_NONE &&
           board_building_id(board, tower) <= report->newest_building &&
           (tower->tally.shots == 0 || tower->tower.shot.fired_tick < report->fate.start_tick);
}

static void survey_towers(struct wave_report *report, const struct board *board)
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

static void add_sample(struct chronicle *chronicle, const struct board *board, bool is_last)
{
    bool is_due = chronicle->report_count++ % (1 << chronicle->thinning) == 0;
    if (!is_due && !is_last) {
        return;
    }
    if (chronicle->sample_count == CHRONICLE_MAX_SAMPLES) {
        chronicle->sample_count /= 2;
        chronicle->thinning++;
        for (int32_t i = 0; i < chronicle->sample_count; i++) {
            chronicle->samples[i] = chronicle->samples[2 * i];
        }
    }
    chronicle->samples[chronicle->sample_count++] = (struct chronicle_sample){
        .wave = board->now.waves.number,
        .lives = board->now.purse.amounts[LIVES],
        .income_gold = chronicle->report.earned_gold,
    };
}

static void make_report(struct chronicle *chronicle, const struct board *board, int32_t wave)
{
    struct wave_report *report = &chronicle->report;
    *report = (struct wave_report){
        .wave = wave,
        .newest_building = board->building_pool.last_id,
        .fate = *fate_of(chronicle, wave),
        .earned_gold = board->now.earned_gold - chronicle->reported_gold,
    };
    chronicle->reported_gold = board->now.earned_gold;
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        report->damage[kind] = board->now.tallies[kind].damage - chronicle->reported_damage[kind];
        chronicle->reported_damage[kind] = board->now.tallies[kind].damage;
    }
    survey_towers(report, board);
    add_sample(chronicle, board, board->now.outcome != OUTCOME_PLAYING);
}

static void note_leak(struct wave_fate *fate, const struct event *event)
{
    if (fate->leak_count < CHRONICLE_MAX_LEAKS) {
        fate->leaks[fate->leak_count] =
            (struct leaked_enemy){event->enemy_kind, event->enemy_trait, event->hp, event->max_hp};
    }
    fate->leak_count = int_add(fate->leak_count, 1);
    fate->lives_lost = int_add(fate->lives_lost, event->amount);
}

static void note_unlocks(struct chronicle *chronicle, const struct board *board)
{
    bool is_noted[MAX_BUILDING_KINDS] = {false};
    for (int32_t i = 0; i < chronicle->unlock_count; i++) {
        is_noted[chronicle->unlocks[i]] = true;
    }
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        if (board->now.unlocked[kind] && !is_noted[kind]) {
            chronicle->unlocks[chronicle->unlock_count++] = kind;
        }
    }
}

void chronicle_observe(struct chronicle *chronicle, const struct board *board)
{
    int32_t fatal_wave = board->now.waves.number;
    for (int32_t i = 0; i < board->event_count; i++) {
        const struct event *event = &board->events[i];
        if (event->kind == EVENT_LEAK) {
            int32_t *lost = &chronicle->lives_lost[event->enemy_kind];
            *lost = int_add(*lost, event->amount);
        }
        if (event->kind == EVENT_WAVE && chronicle->first_lives == 0) {
            chronicle->first_lives = board->now.purse.amounts[LIVES];
        }
        if (event->kind == EVENT_WAVE) {
            *fate_of(chronicle, event->what) = (struct wave_fate){.start_tick = board->now.tick};
        } else if (event->kind == EVENT_DEATH && event->wave > 0) {
            fate_of(chronicle, event->wave)->kills++;
        } else if (event->kind == EVENT_LEAK && event->wave > 0) {
            note_leak(fate_of(chronicle, event->wave), event);
            fatal_wave = event->wave;
        } else if (event->kind == EVENT_UNLOCK || event->kind == EVENT_RELIC) {
            note_unlocks(chronicle, board);
        } else if (event->kind == EVENT_CLEARED) {
            make_report(chronicle, board, event->what);
        } else if (event->kind == EVENT_END && event->what == OUTCOME_LOST &&
                   fatal_wave != chronicle->report.wave) {
            make_report(chronicle, board, fatal_wave);
        }
    }
}
