#include "bot/threat.h"

#include <string.h>

#include "base/integer.h"
#include "core/economy/effects.h"
#include "core/waves/wave_source.h"

enum {
    MAX_GROUPS = MAX_WAVE_GROUPS + MAX_SENDS,
    NOMINAL_SPEED = 100 * TICKS_PER_SECOND / NOMINAL_CELL_TICKS,

    /* Enemies that come closer together than one a cell are a swarm. */
    SWARM_DENSITY_PCT = 100,
    MAX_DENSITY_PCT = 300,

    /* The groups of a wave walk together, so each is in a thicker crowd than its own. */
    MIXED_WAVE_PCT = 180,

    /* The weight of the next wave, the loss for each wave after, and those of possible enemies. */
    NEXT_WAVE_WEIGHT = 300,
    LATER_WAVE_STEP = 70,
    POSSIBLE_WEIGHT = 500,
    POSSIBLE_BOSS_WEIGHT = 60,
    POSSIBLE_FLYER_WEIGHT = 30,

    /* How far ahead a kind of enemy is prepared for. */
    LOOKAHEAD_WAVES = 3,
    BOSS_LOOKAHEAD_WAVES = 7,

    /* A boss counts as this much of its health, since it has an escort and abilities. */
    BOSS_DANGER_PCT = 230,
};

/* Weighted sums, from which the means are taken. */
struct threat_sums {
    int64_t weight;
    int64_t hp;
    int64_t density_pct;
    int64_t wave_hp;
};

struct enemy_sample {
    enum threat_type type;
    int32_t hp;
    int32_t paced_hp; /* a fast enemy gives less time, as if it had more health */
    int32_t density_pct;
};

static enum threat_type classify(const struct enemy_kind *kind, const struct trait *trait,
                                 int32_t density_pct)
{
    if (kind->flying) {
        return THREAT_FLYER;
    }
    if (kind->boss) {
        return THREAT_BOSS;
    }
    if (kind->cloaked || trait->cloaked) {
        return THREAT_CLOAKED;
    }
    if (kind->armoured || trait->armoured) {
        return THREAT_ARMOURED;
    }
    if (kind->shield_pct + trait->shield_pct > 0) {
        return THREAT_SHIELDED;
    }
    return density_pct > SWARM_DENSITY_PCT ? THREAT_SWARM : THREAT_PLAIN;
}

static struct enemy_sample sample_of(const struct content *content, const struct wave_group *group)
{
    static const struct trait no_trait = {.speed_pct = 100};
    const struct enemy_kind *kind = &content->enemies[group->kind];
    const struct trait *trait = group->trait != NONE ? &content->traits[group->trait] : &no_trait;
    int32_t speed = int_max(int_percent(kind->speed, trait->speed_pct), 1);
    int32_t hp = int_percent(group->hp, 100 + kind->shield_pct + trait->shield_pct);
    int32_t gap_ticks = group->gap_ticks > 0 ? group->gap_ticks : kind->gap_ticks;
    int32_t density_pct = 100 * 100 * TICKS_PER_SECOND / (speed * gap_ticks);

    return (struct enemy_sample){
        .type = classify(kind, trait, density_pct),
        .hp = hp,
        .paced_hp = int_saturate((int64_t)hp * (speed + NOMINAL_SPEED) / (2 * NOMINAL_SPEED)),
        .density_pct =
            kind->boss ? 0 : int_min(int_percent(density_pct, MIXED_WAVE_PCT), MAX_DENSITY_PCT),
    };
}

static void add(struct threat_sums sums[THREAT_TYPE_COUNT], struct enemy_sample sample,
                int64_t wave_hp, int64_t weight)
{
    struct threat_sums *sum = &sums[sample.type];

    if (sample.type == THREAT_BOSS) {
        wave_hp = int_percent(sample.paced_hp, BOSS_DANGER_PCT);
    }
    sum->weight += weight;
    sum->hp += weight * sample.hp;
    sum->density_pct += weight * sample.density_pct;
    sum->wave_hp += weight * int_saturate(wave_hp);
}

static void add_groups(struct threat_sums sums[THREAT_TYPE_COUNT], const struct board *board,
                       const struct wave_group groups[], int32_t count, int32_t weight)
{
    struct enemy_sample samples[MAX_GROUPS];
    int64_t group_hp[MAX_GROUPS];
    int64_t layer_hp[LAYER_COUNT] = {0};

    for (int32_t i = 0; i < count; i++) {
        samples[i] = sample_of(board->content, &groups[i]);
        group_hp[i] = int_saturate((int64_t)samples[i].paced_hp * groups[i].count);
        layer_hp[threat_layer(samples[i].type)] += group_hp[i];
    }
    for (int32_t i = 0; i < count; i++) {
        int64_t wave_hp = layer_hp[threat_layer(samples[i].type)];
        add(sums, samples[i], wave_hp,
            samples[i].type == THREAT_BOSS ? weight : weight * group_hp[i] / (wave_hp + 1));
    }
}

/* Adds a previewed wave. The sends that have been announced arrive with the next one. */
static void add_wave(struct threat_sums sums[THREAT_TYPE_COUNT], const struct board *board,
                     int32_t number, int32_t weight)
{
    const struct versus *versus = &board->state.versus;
    struct wave_plan plan = wave_plan(board, number);
    struct wave_group groups[MAX_GROUPS];
    int32_t send_counts[MAX_SENDS] = {0};
    int32_t count = plan.group_count;

    memcpy(groups, plan.groups, sizeof plan.groups);
    for (int32_t i = 0; number == board->state.waves.number + 1 && i < versus->announced_count;
         i++) {
        send_counts[versus->announced[i].send]++;
    }
    for (int32_t i = 0; i < board->content->counts[SECTION_SENDS]; i++) {
        const struct send *send = &board->content->sends[i];
        if (send_counts[i] > 0) {
            groups[count++] =
                (struct wave_group){send->enemy, send->trait, send->count * send_counts[i],
                                    .hp = wave_enemy_hp(board, number, send->enemy, send->trait)};
        }
    }
    add_groups(sums, board, groups, count, weight);
}

/* Adds each enemy that the rules allow by about this wave, as if a whole wave were made of it. */
static void add_possible(struct threat_sums sums[THREAT_TYPE_COUNT], const struct board *board,
                         int32_t number)
{
    const struct content *content = board->content;
    const struct wave_rules *rules = &content->rules.waves;
    int32_t budget = int_min(int_saturate(rules->budget + (int64_t)rules->budget_per_wave * number),
                             rules->max_budget);
    int64_t total_weights[2] = {1, 1}; /* of plain enemies, and of bosses */

    budget = int_percent(budget, board->ruleset.budget_pct);
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < content->counts[SECTION_ENEMIES]; i++) {
            const struct enemy_kind *kind = &content->enemies[i];
            if (kind->from_wave > number + (kind->boss ? BOSS_LOOKAHEAD_WAVES : LOOKAHEAD_WAVES)) {
                continue;
            }
            if (pass == 0) {
                total_weights[kind->boss] += kind->weight;
                continue;
            }
            int32_t trait = effects_trait_for(board, i);
            struct wave_group group = {i, trait, 1, .hp = wave_enemy_hp(board, number, i, trait)};
            struct enemy_sample sample = sample_of(content, &group);
            int64_t weight = (kind->boss ? POSSIBLE_BOSS_WEIGHT : POSSIBLE_WEIGHT) * kind->weight /
                             total_weights[kind->boss];
            add(sums, sample, (int64_t)sample.paced_hp * budget / int_max(kind->cost, 1),
                weight + (kind->flying && weight > 0 ? POSSIBLE_FLYER_WEIGHT : 0));
        }
    }
}

void threats_estimate(const struct board *board, bool reads_preview,
                      struct threat threats[THREAT_TYPE_COUNT])
{
    const struct waves *waves = &board->state.waves;
    int32_t last = board->ruleset.last_wave;
    struct threat_sums sums[THREAT_TYPE_COUNT] = {{0}};
    int64_t total_weight = 1;

    add_possible(sums, board, int_min(waves->number + 2, last));
    for (int32_t i = waves->open_count > 0 ? 0 : 1; reads_preview && i <= wave_preview_count(board);
         i++) {
        if (waves->number + i >= 1 && waves->number + i <= last) {
            add_wave(sums, board, waves->number + i,
                     NEXT_WAVE_WEIGHT - int_abs(i - 1) * LATER_WAVE_STEP);
        }
    }
    for (int32_t type = 0; type < THREAT_TYPE_COUNT; type++) {
        total_weight += sums[type].weight;
    }
    for (int32_t type = 0; type < THREAT_TYPE_COUNT; type++) {
        const struct threat_sums *sum = &sums[type];
        threats[type] = sum->weight == 0
                            ? (struct threat){0}
                            : (struct threat){(int32_t)(1000 * sum->weight / total_weight),
                                              int_max((int32_t)(sum->hp / sum->weight), 1),
                                              (int32_t)(sum->density_pct / sum->weight),
                                              sum->wave_hp / sum->weight + 1};
    }
}

bool threats_are_equal(const struct threat left[THREAT_TYPE_COUNT],
                       const struct threat right[THREAT_TYPE_COUNT])
{
    for (int32_t type = 0; type < THREAT_TYPE_COUNT; type++) {
        if (left[type].weight != right[type].weight || left[type].hp != right[type].hp ||
            left[type].density_pct != right[type].density_pct ||
            left[type].wave_hp != right[type].wave_hp) {
            return false;
        }
    }
    return true;
}
