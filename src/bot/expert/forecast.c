#include "bot/expert/forecast.h"

#include "base/integer.h"
#include "core/economy/effects.h"
#include "core/waves/wave_source.h"

enum {
    /* How many waves are drawn to find the themes and the bosses, and how often each comes. */
    THEME_DRAWS = 32,
    BOSS_DRAWS = 8,

    /* Weights: of each wave in the preview, of all that come after it, and of the next boss. */
    PREVIEW_WEIGHT = 100,
    LATER_WEIGHT = 350,
    BOSS_WEIGHT = 170,
    FATAL_BOSS_WEIGHT = 300,

    /* For each wave until a boss comes, the defence is taken to gain this much on it. */
    BOSS_CATCH_UP_PCT = 4,

    /* The themes are those of a wave this far ahead. */
    LATER_WAVES = 4,

    /* About how long an enemy is under fire. */
    FIRE_TICKS = 80,

    /* The share of an escort's health that draws fire from its boss. */
    ESCORT_PCT = 70,

    /* Abilities make an enemy as hard to kill as if it had this much health. */
    ABLE_PCT = 135,
    ABLE_BOSS_PCT = 130,

    MAX_COUNT_PCT = 100000,
};

/* What an assault needs besides its wave. */
struct wave_sample {
    struct wave_plan plan;
    int32_t number;
    int32_t weight;
    int32_t hp_pct;
};

static struct column column_of(const struct board *board, const struct wave_group *group,
                               int32_t hp_pct)
{
    static const struct trait no_trait = {.speed_pct = 100, .tree = NONE};
    const struct enemy_kind *kind = &board->content->enemies[group->kind];
    const struct trait *trait =
        group->trait != NONE ? &board->content->traits[group->trait] : &no_trait;
    int32_t shield_pct = int_max(
        kind->shield_pct + trait->shield_pct + board->effect_totals[EFFECT_ENEMY_SHIELD], 0);
    int32_t able_pct = kind->tree == NONE && trait->tree == NONE ? 100
                       : kind->boss                              ? ABLE_BOSS_PCT
                                                                 : ABLE_PCT;
    int32_t speed = int_percent(kind->speed, trait->speed_pct);

    speed = int_percent(speed, board->route_count > 0 ? board->routes[0].speed_pct : 100);
    speed = effects_scale(speed, board->effect_totals[EFFECT_ENEMY_SPEED]);
    return (struct column){
        .formation = kind->flying ? FORMATION_FLOCK
                     : kind->boss ? FORMATION_BOSS
                                  : FORMATION_CROWD,
        .hp = int_max(
            int_percent(int_percent(group->hp, hp_pct), (100 + shield_pct) * able_pct / 100), 1),
        .shield_pct = 100 * shield_pct / (100 + shield_pct),
        .count_pct = int_min(100 * group->count, MAX_COUNT_PCT),
        .spawn_ticks = int_min(int_saturate((int64_t)(group->count - 1) * group->gap_ticks),
                               MAX_CONTENT_TICKS),
        .cell_ticks_pct = 100 * 100 * TICKS_PER_SECOND / int_clamp(speed, 10, MAX_ENEMY_SPEED),
        .immune = kind->immune | trait->immune,
        .is_armoured = kind->armoured || trait->armoured,
        .is_cloaked = kind->cloaked || trait->cloaked,
        .is_heavy = kind->heavy || trait->heavy,
        .is_giant = kind->boss || group->trait != NONE,
    };
}

static int64_t total_hp(const struct column *column)
{
    return (int64_t)column->hp * column->count_pct / 100;
}

/* A column's own count, and as many more as the health of the others that walk beside it. */
static int32_t crowded_count_pct(const struct column *column, const struct column all[],
                                 int32_t count)
{
    int64_t hp = 0;

    for (const struct column *other = all; other < all + count; other++) {
        int32_t beside_pct = int_min(
            100 * (column->spawn_ticks + FIRE_TICKS) / (other->spawn_ticks + FIRE_TICKS), 100);
        if (other->formation == column->formation) {
            hp += total_hp(other) * beside_pct / 100;
        } else if (formation_layer(other->formation) == formation_layer(column->formation)) {
            hp += total_hp(other) * beside_pct / 100 * ESCORT_PCT / 100;
        }
    }
    return int_clamp(int_saturate(100 * hp / column->hp), 100, MAX_COUNT_PCT);
}

static void add_assault(struct forecast *forecast, const struct board *board,
                        const struct wave_sample *wave, enum formation formation)
{
    struct column all[MAX_WAVE_GROUPS];
    int32_t count = wave->plan.group_count;
    int64_t hp = 0;

    for (int32_t i = 0; i < count; i++) {
        all[i] = column_of(board, &wave->plan.groups[i], wave->hp_pct);
        hp += all[i].formation == formation ? total_hp(&all[i]) : 0;
    }
    if (hp == 0 || forecast->assault_count == MAX_ASSAULTS ||
        forecast->column_count + count > MAX_COLUMNS) {
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        if (all[i].formation == formation) {
            struct column *column = &forecast->columns[forecast->column_count++];
            *column = all[i];
            column->assault = forecast->assault_count;
            column->share_pct = (int32_t)(100 * total_hp(column) / hp);
            column->count_pct = crowded_count_pct(column, all, count);
        }
    }
    forecast->assaults[forecast->assault_count++] =
        (struct assault){formation, wave->weight, wave->number - board->state.waves.number};
}

/* The health of the next wave, against that of a later one. */
static int32_t present_hp_pct(const struct board *board, int32_t number, int32_t kind)
{
    int32_t next = int_min(board->state.waves.number + 1, number);
    int64_t pct = 100 * (int64_t)wave_enemy_hp(board, next, kind, NONE) /
                  wave_enemy_hp(board, number, kind, NONE);

    return int_clamp(int_saturate(pct), 1, MAX_CONTENT_PCT);
}

static struct wave_sample sample_of(const struct board *board, struct wave_plan plan,
                                    int32_t number, int32_t weight)
{
    int32_t hp_pct = plan.group_count > 0 ? present_hp_pct(board, number, plan.groups[0].kind) : 0;

    return (struct wave_sample){plan, number, weight, hp_pct};
}

static void add_crowds(struct forecast *forecast, const struct board *board,
                       struct wave_sample wave)
{
    add_assault(forecast, board, &wave, FORMATION_CROWD);
    add_assault(forecast, board, &wave, FORMATION_FLOCK);
}

/* `share_pct` is the chance that it is this boss that comes. */
static void add_boss(struct forecast *forecast, const struct board *board, struct wave_plan plan,
                     int32_t number, int32_t share_pct)
{
    int32_t weight = number == board->ruleset.fatal_boss_wave ? FATAL_BOSS_WEIGHT : BOSS_WEIGHT;
    int32_t waves = int_max(number - board->state.waves.number - 1, 0);
    struct wave_sample wave = sample_of(board, plan, number, int_percent(weight, share_pct));

    wave.hp_pct = wave.hp_pct * 100 / (100 + BOSS_CATCH_UP_PCT * waves);
    add_assault(forecast, board, &wave, FORMATION_BOSS);
}

/*
 * Draws the plans that a wave would have in `count` games of other seeds, and keeps the first of
 * each theme or boss. Returns how many.
 */
static int32_t draw_distinct(const struct board *board, int32_t number, int32_t count,
                             struct wave_plan plans[], int32_t times[])
{
    struct setup setup = *board->setup;
    struct board other = *board;
    int32_t distinct = 0;

    other.setup = &setup;
    other.ruleset.listed_waves.count = 0;
    for (int32_t seed = 0; seed < count; seed++) {
        setup.seed = (uint64_t)seed;
        struct wave_plan plan = wave_plan(&other, number);
        int32_t i = 0;
        while (i < distinct &&
               (plan.boss != NONE ? plans[i].boss != plan.boss : plans[i].theme != plan.theme)) {
            i++;
        }
        if (i == distinct) {
            plans[distinct] = plan;
            times[distinct++] = 0;
        }
        times[i]++;
    }
    return distinct;
}

static void add_unseen(struct forecast *forecast, const struct board *board, int32_t first)
{
    int32_t every = board->content->rules.waves.boss_every;
    int32_t last = board->ruleset.last_wave;
    int32_t boss_wave = every > 0 ? (board->state.waves.number / every + 1) * every : NONE;
    int32_t number = int_min(board->state.waves.number + LATER_WAVES, last);
    struct wave_plan plans[THEME_DRAWS];
    int32_t times[THEME_DRAWS];

    if (boss_wave >= first && boss_wave <= last) {
        int32_t count = draw_distinct(board, boss_wave, BOSS_DRAWS, plans, times);
        for (int32_t i = 0; i < count; i++) {
            add_boss(forecast, board, plans[i], boss_wave, 100 * times[i] / BOSS_DRAWS);
        }
    }
    number -= every > 1 && number % every == 0;
    int32_t count = first <= last ? draw_distinct(board, number, THEME_DRAWS, plans, times) : 0;
    int32_t weight = int_min(LATER_WEIGHT, PREVIEW_WEIGHT * (last - first + 1));
    for (int32_t i = 0; i < count; i++) {
        add_crowds(forecast, board,
                   sample_of(board, plans[i], number, weight * times[i] / THEME_DRAWS));
    }
}

static struct column typical_column(const struct forecast *forecast, enum formation formation)
{
    struct column mean = {.formation = formation, .is_heavy = formation != FORMATION_CROWD};
    int64_t count_pct = 100;
    int64_t spawn_ticks = 0;
    int64_t cell_ticks_pct = 100;
    int64_t total = 1;

    for (int32_t i = 0; i < forecast->column_count; i++) {
        const struct column *column = &forecast->columns[i];
        int64_t share = column->formation == formation ? column->share_pct : 0;
        count_pct += share * column->count_pct;
        spawn_ticks += share * column->spawn_ticks;
        cell_ticks_pct += share * column->cell_ticks_pct;
        total += share;
    }
    mean.count_pct = (int32_t)(count_pct / total);
    mean.spawn_ticks = (int32_t)(spawn_ticks / total);
    mean.cell_ticks_pct = (int32_t)(cell_ticks_pct / total);
    return mean;
}

void forecast_make(struct forecast *forecast, const struct board *board)
{
    const struct waves *waves = &board->state.waves;
    int32_t last_seen =
        int_min(waves->number + wave_preview_count(board), board->ruleset.last_wave);

    forecast->column_count = 0;
    forecast->assault_count = 0;
    for (int32_t number = int_max(waves->number + (waves->open_count == 0), 1); number <= last_seen;
         number++) {
        struct wave_plan plan = wave_plan(board, number);
        add_crowds(forecast, board, sample_of(board, plan, number, PREVIEW_WEIGHT));
        add_boss(forecast, board, plan, number, 100);
    }
    add_unseen(forecast, board, last_seen + 1);
    for (enum formation formation = 0; formation < FORMATION_COUNT; formation++) {
        forecast->typical[formation] = typical_column(forecast, formation);
    }
}
