#include "model/chronicle.h"

#include <string.h>

#include "base/integer.h"

static int32_t cell_bit(struct point at)
{
    return at.y * MAX_BOARD_SIDE + at.x;
}

/* The open report holds the board's running totals, from which the closing takes differences. */
static void open_report(struct chronicle *chronicle, const struct board *board)
{
    chronicle->begun = true;
    chronicle->open = (struct wave_report){
        .kills = board->now.kills,
        .earned_gold = board->now.earned_gold,
    };
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        chronicle->open.damage[kind] = board->now.tallies[kind].damage;
    }
    memset(chronicle->fired, 0, sizeof chronicle->fired);
}

static void survey_buildings(struct chronicle *chronicle, const struct board *board)
{
    struct wave_report *report = &chronicle->report;
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        int32_t *invested = &report->invested_gold[tower->kind];
        *invested = int_add(*invested, tower->paid.amounts[GOLD]);
        int32_t bit = cell_bit(tower->at);
        if (tower->tower.weapon.attack == ATTACK_NONE || chronicle->fired[bit / 8] >> bit % 8 & 1) {
            continue;
        }
        if (report->idle_count < CHRONICLE_MAX_IDLE) {
            report->idle[report->idle_count] = (struct idle_tower){tower->kind, tower->at};
        }
        report->idle_count++;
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
        .wave = chronicle->report.wave,
        .lives = board->now.purse.amounts[LIVES],
        .income_gold = chronicle->report.earned_gold,
    };
}

static void close_report(struct chronicle *chronicle, const struct board *board, int32_t wave)
{
    struct wave_report *report = &chronicle->report;
    *report = chronicle->open;
    report->wave = wave;
    report->kills = board->now.kills - report->kills;
    report->earned_gold = board->now.earned_gold - report->earned_gold;
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        report->damage[kind] = board->now.tallies[kind].damage - report->damage[kind];
    }
    survey_buildings(chronicle, board);
    add_sample(chronicle, board, board->now.outcome != OUTCOME_PLAYING);
    open_report(chronicle, board);
}

static void note_leak(struct wave_report *report, const struct event *event)
{
    if (report->leak_count < CHRONICLE_MAX_LEAKS) {
        report->leaks[report->leak_count] =
            (struct leaked_enemy){event->enemy_kind, event->enemy_trait, event->hp, event->max_hp};
    }
    report->leak_count = int_add(report->leak_count, 1);
    report->lives_lost = int_add(report->lives_lost, event->amount);
}

void chronicle_observe(struct chronicle *chronicle, const struct board *board)
{
    if (!chronicle->begun) {
        open_report(chronicle, board);
    }
    int32_t ended_wave = 0;
    for (int32_t i = 0; i < board->event_count; i++) {
        const struct event *event = &board->events[i];
        if (event->kind == EVENT_SHOT) {
            int32_t bit = cell_bit(event->from);
            chronicle->fired[bit / 8] |= (uint8_t)(1 << bit % 8);
        } else if (event->kind == EVENT_LEAK) {
            note_leak(&chronicle->open, event);
        } else if (event->kind == EVENT_CLEARED) {
            ended_wave = int_max(ended_wave, event->what);
        } else if (event->kind == EVENT_END && event->what == OUTCOME_LOST) {
            ended_wave = board->now.waves.number;
        }
    }
    if (ended_wave > 0) {
        close_report(chronicle, board, ended_wave);
    }
}
