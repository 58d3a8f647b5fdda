#include "core/waves/wave_source.h"

#include "core/economy/effects.h"
#include "core/setup.h"

struct wave_draw {
    const struct board *board;
    int32_t number;
    struct random random;
    struct wave_plan plan;
};

static int32_t compound(int32_t pct, int32_t growth_pct, int32_t times)
{
    for (; times > 0 && growth_pct > 0 && pct < INT32_MAX; times--) {
        pct = int_percent(pct, 100 + growth_pct);
    }
    return pct;
}

/* The difficulty's change of health grows from a third of it at wave 1 to all of it at the last. */
static int32_t difficulty_pct(const struct board *board, int32_t number)
{
    const struct rules *rules = &board->content->rules;
    int32_t span = int_max(1, rules->waves.count - 1);
    int32_t change_pct = rules->difficulties[board->setup->difficulty].hp_pct - 100;
    return 100 + change_pct * (span + 2 * int_clamp(number - 1, 0, span)) / (3 * span);
}

static int32_t strength_pct(const struct board *board, int32_t number)
{
    const struct ruleset *ruleset = &board->ruleset;
    const struct curve *curve = ruleset->hp_curve;
    if (ruleset->has_flat_hp) {
        return curve->pct[0];
    }
    int32_t pct = curve->pct[int_clamp(number, 1, curve->count) - 1];
    pct = compound(pct, ruleset->hp_growth_pct, number - ruleset->hp_growth_wave);
    return int_percent(pct, difficulty_pct(board, number));
}

static int32_t hp_for_party(const struct board *board, int32_t number, int32_t kind, int32_t hp)
{
    const struct party_rules *party = &board->ruleset.party;
    const struct party_health *health = &party->health[board->ruleset.content_mode];
    int32_t span = int_max(1, board->content->rules.waves.count - 1);
    int32_t rise_pct =
        (health->last_pct - health->first_pct) * int_clamp(number - 1, 0, span) / span;
    hp = int_percent(hp, health->first_pct + rise_pct);
    return board->content->enemies[kind].boss ? int_percent(hp, party->boss_pct) : hp;
}

static int32_t hp_with_effects(const struct board *board, int32_t hp)
{
    return int_clamp(effects_scale(hp, board->effect_totals[EFFECT_ENEMY_HP]), 1, MAX_HP);
}

static int32_t count_with_effects(const struct board *board, int32_t kind, int32_t count)
{
    if (!board->content->enemies[kind].boss) {
        count = effects_scale(count, board->effect_totals[EFFECT_ENEMY_COUNT]);
    }
    return int_clamp(count, 1, MAX_GROUP_COUNT);
}

int32_t wave_enemy_hp(const struct board *board, int32_t number, int32_t kind, int32_t trait)
{
    int32_t hp = int_percent(board->content->enemies[kind].hp, strength_pct(board, number));
    hp = int_percent(hp, trait != NONE ? board->content->traits[trait].hp_pct : 100);
    return hp_with_effects(board, hp_for_party(board, number, kind, hp));
}

static struct random stream_for(const struct board *board, int32_t number)
{
    return random_stream(board->setup->seed, (uint64_t)STREAM_WAVES + (uint64_t)number);
}

/* With no theme, any enemy will do. */
static int32_t enemy_weight(const struct enemy_kind *kind, int32_t number, int32_t theme)
{
    bool suits = theme == NONE || kind->themes >> theme & 1;
    return suits && !kind->boss && kind->from_wave <= number ? kind->weight : 0;
}

static int32_t draw_theme(const struct content *content, int32_t number, struct random *random)
{
    int32_t weights[MAX_THEMES] = {0};
    for (int32_t theme = 0; theme < content->counts[SECTION_THEMES]; theme++) {
        for (int32_t kind = 0; kind < content->counts[SECTION_ENEMIES]; kind++) {
            if (content->themes[theme].from_wave <= number &&
                enemy_weight(&content->enemies[kind], number, theme) > 0) {
                weights[theme] = content->themes[theme].weight;
                break;
            }
        }
    }
    return random_weighted(random, weights, content->counts[SECTION_THEMES]);
}

/* A theme that the wave before also drew first is drawn again, which makes repeats rare. */
static void choose_theme(struct wave_draw *draw)
{
    const struct content *content = draw->board->content;
    struct random earlier = stream_for(draw->board, draw->number - 1);
    draw->plan.theme = draw_theme(content, draw->number, &draw->random);
    if (draw->plan.theme == draw_theme(content, draw->number - 1, &earlier)) {
        draw->plan.theme = draw_theme(content, draw->number, &draw->random);
    }
}

/* Up to the last wave only the bosses with the latest `from_wave` are drawn; after it, any. */
static int32_t draw_boss(struct wave_draw *draw)
{
    const struct content *content = draw->board->content;
    const struct wave_rules *rules = &content->rules.waves;
    if (rules->boss_every == 0 || draw->number % rules->boss_every != 0) {
        return NONE;
    }
    int32_t count = content->counts[SECTION_ENEMIES];
    int32_t weights[MAX_ENEMY_KINDS];
    int32_t newest = 0;
    for (int32_t i = 0; i < count; i++) {
        const struct enemy_kind *kind = &content->enemies[i];
        weights[i] = kind->boss && kind->from_wave <= draw->number ? kind->weight : 0;
        newest = weights[i] > 0 ? int_max(newest, kind->from_wave) : newest;
    }
    for (int32_t i = 0; draw->number <= rules->count && i < count; i++) {
        weights[i] = content->enemies[i].from_wave == newest ? weights[i] : 0;
    }
    return random_weighted(&draw->random, weights, count);
}

static void add_group(struct wave_draw *draw, int32_t kind, int32_t trait, int32_t count)
{
    const struct board *board = draw->board;
    struct wave_plan *plan = &draw->plan;
    int32_t gap_ticks = board->content->enemies[kind].gap_ticks * (trait != NONE ? 2 : 1);
    trait = trait != NONE ? trait : effects_trait_for(board, kind);
    count = count_with_effects(board, kind, count);
    plan->groups[plan->group_count] = (struct wave_group){
        .kind = kind,
        .trait = trait,
        .count = count,
        .hp = wave_enemy_hp(board, draw->number, kind, trait),
        .route = NONE,
        .delay_ticks = plan->group_count * WAVE_STAGGER_TICKS,
        .gap_ticks =
            int_max(1, int_min(gap_ticks, board->content->rules.waves.spawn_ticks / count)),
    };
    plan->group_count++;
}

static int32_t draw_kinds(struct wave_draw *draw, int32_t kinds[MAX_WAVE_GROUPS])
{
    const struct content *content = draw->board->content;
    int32_t theme = draw->plan.theme;
    int32_t weights[MAX_ENEMY_KINDS];
    for (int32_t kind = 0; kind < content->counts[SECTION_ENEMIES]; kind++) {
        weights[kind] = enemy_weight(&content->enemies[kind], draw->number, theme);
    }
    int32_t count = 0;
    for (; count < (theme != NONE ? content->themes[theme].groups : 1); count++) {
        kinds[count] = random_weighted(&draw->random, weights, content->counts[SECTION_ENEMIES]);
        if (kinds[count] == NONE) {
            break;
        }
        weights[kinds[count]] = 0;
    }
    return count;
}

static int32_t draw_trait(struct wave_draw *draw)
{
    const struct content *content = draw->board->content;
    int32_t from_wave = content->rules.waves.elite_from_wave;
    int32_t weights[MAX_TRAITS];
    for (int32_t trait = 0; trait < content->counts[SECTION_TRAITS]; trait++) {
        weights[trait] =
            from_wave > 0 && draw->number >= from_wave ? content->traits[trait].weight : 0;
    }
    return random_weighted(&draw->random, weights, content->counts[SECTION_TRAITS]);
}

/* A share of a wave's budget, as an effect changes it. */
static int32_t share_pct(const struct board *board, int32_t pct, enum effect_kind effect)
{
    return int_clamp(pct + board->effect_totals[effect], 0, 100);
}

static void spend(struct wave_draw *draw, int32_t budget)
{
    const struct content *content = draw->board->content;
    const struct wave_rules *rules = &content->rules.waves;
    int32_t kinds[MAX_WAVE_GROUPS];
    int32_t kind_count = draw_kinds(draw, kinds);
    if (kind_count == 0) {
        return;
    }
    int32_t elite_kind = kinds[random_below(&draw->random, kind_count)];
    int32_t elite_pct = share_pct(draw->board, rules->elite_pct, EFFECT_ELITES);
    int32_t trait = draw->plan.boss == NONE && elite_pct > 0 ? draw_trait(draw) : NONE;
    int32_t elite_cost =
        int_max(1, int_percent(content->enemies[elite_kind].cost, rules->elite_cost_pct));
    int32_t elites = trait != NONE ? int_max(1, int_percent(budget, elite_pct) / elite_cost) : 0;
    budget -= elites * elite_cost;
    /* What one group cannot spend goes to the next. */
    for (int32_t i = 0; i < kind_count; i++) {
        int32_t cost = content->enemies[kinds[i]].cost;
        int32_t count = int_max(1, int_divide_nearest(budget / (kind_count - i), cost));
        add_group(draw, kinds[i], NONE, count);
        budget -= count * cost;
    }
    if (elites > 0) {
        add_group(draw, elite_kind, trait, elites);
    }
}

static struct wave_plan seeded_wave(const struct board *board, int32_t number)
{
    const struct rules *rules = &board->content->rules;
    struct wave_draw draw = {board, number, stream_for(board, number), {0}};
    int64_t rising = rules->waves.budget + (int64_t)rules->waves.budget_per_wave * (number - 1);
    int32_t budget = int_min(int_saturate(rising), rules->waves.max_budget);
    choose_theme(&draw);
    draw.plan.boss = draw_boss(&draw);
    budget = int_percent(budget, board->ruleset.budget_pct);
    if (draw.plan.boss != NONE) {
        budget = int_percent(budget, share_pct(board, rules->waves.escort_pct, EFFECT_ESCORT));
    }
    spend(&draw, budget);
    if (draw.plan.boss != NONE) {
        add_group(&draw, draw.plan.boss, NONE, 1);
    }
    return draw.plan;
}

/* Effects change a listed wave as they do a drawn one. Past the end of the list, waves are empty.
 */
static struct wave_plan listed_wave(const struct board *board, int32_t number)
{
    const struct wave_list *list = &board->ruleset.listed_waves;
    struct wave_plan plan = {.theme = NONE, .boss = NONE};
    if (number <= list->count) {
        plan = list->items[number - 1];
    }
    for (struct wave_group *group = plan.groups; group < plan.groups + plan.group_count; group++) {
        group->trait = group->trait != NONE ? group->trait : effects_trait_for(board, group->kind);
        group->count = count_with_effects(board, group->kind, group->count);
        group->hp = group->hp > 0 ? hp_with_effects(board, group->hp)
                                  : wave_enemy_hp(board, number, group->kind, group->trait);
    }
    return plan;
}

struct wave_plan wave_plan(const struct board *board, int32_t number)
{
    int32_t listed = board->ruleset.listed_waves.count;
    bool is_past_list = board->state.is_extended && number > listed;
    return listed > 0 && !is_past_list ? listed_wave(board, number) : seeded_wave(board, number);
}

int32_t wave_preview_count(const struct board *board)
{
    int32_t shown =
        int_clamp(MAX_PREVIEW_WAVES + board->effect_totals[EFFECT_PREVIEW], 1, MAX_PREVIEW_WAVES);
    return int_min(shown, board->ruleset.last_wave - board->state.waves.number);
}
