/* A game's history for the reports: how the last wave went, and samples for the ending's charts. */
#ifndef REDOUBT_MODEL_HISTORY_H
#define REDOUBT_MODEL_HISTORY_H

#include "core/state/board.h"

enum {
    HISTORY_MAX_LEAKS = 6,
    HISTORY_MAX_SAMPLES = 60,
};

struct leaked_enemy {
    int32_t kind;
    int32_t trait; /* or NONE */
    int32_t hp;
    int32_t max_hp;
};

/* What became of one wave's enemies. The list holds the first of those that leaked. */
struct wave_result {
    int32_t start_tick;
    int32_t kills;
    int32_t lives_lost;
    int32_t leak_count;
    struct leaked_enemy leaks[HISTORY_MAX_LEAKS];
};

/* Waves may overlap, so gold and damage are counted since the previous report. */
struct wave_report {
    int32_t wave; /* 0 until one has ended */
    struct wave_result result;
    int32_t earned_gold;
    int32_t newest_building; /* its id, to tell towers that were built later */
    int32_t idle_count;
    int32_t idle[MAX_BUILDING_KINDS]; /* towers that never fired */
    int64_t damage[MAX_BUILDING_KINDS];
    int32_t invested_gold[MAX_BUILDING_KINDS]; /* in the buildings that stood at the end */
};

struct history_sample {
    int32_t wave;
    int32_t lives;
    int32_t income_gold; /* earned in that wave */
};

/* Zeroed, it is empty. It is copied by assignment. */
struct game_history {
    struct wave_report report;
    struct history_sample samples[HISTORY_MAX_SAMPLES];
    int32_t sample_count;
    int32_t first_lives; /* when the first wave was called */
    int32_t thinning;    /* one report in 2^thinning becomes a sample */
    int32_t report_count;
    int32_t lives_lost[MAX_ENEMY_KINDS]; /* in the whole game */
    int32_t leaked_waves;                /* as in a summary */
    int32_t unlocks[MAX_BUILDING_KINDS]; /* kinds, the earliest first */
    int32_t unlock_count;

    /* Running totals for the next report. */
    struct wave_result open[MAX_OPEN_WAVES]; /* indexed by wave number modulo MAX_OPEN_WAVES */
    int32_t lives;                           /* as last observed */
    int32_t tick;                            /* likewise */
    int32_t reported_gold;
    int64_t reported_damage[MAX_BUILDING_KINDS];
};

/*
 * How many lives the leaks of the board's latest step can have taken. Their events give the full
 * cost, even when fewer were left. Call it before history_observe().
 */
int32_t history_lives_to_lose(const struct game_history *history, const struct board *board);

/* Lowers the cost of a leak to at most `*lives`, and takes it from them. */
struct event history_limit_leak(struct event event, int32_t *lives);

/*
 * Call after every step and every command that was carried out. If ticks have been missed, as when
 * a snapshot is loaded, what they earned and dealt goes in no report.
 */
void history_observe(struct game_history *history, const struct board *board);

/* Whether a tower existed at the report, and has not fired since that wave began. */
bool wave_report_finds_idle(const struct wave_report *report, const struct board *board,
                            const struct building *tower);

#endif
