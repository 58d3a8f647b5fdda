#include "core/ruleset.h"

#include "base/integer.h"
#include "base/text.h"

/* Files and scripts hold these: add, and never rename. */
const char *const mode_names[MODE_COUNT] = {
    [MODE_MAZE] = "maze",
    [MODE_TILES] = "tiles",
    [MODE_SANDBOX] = "sandbox",
};

/* clang-format off */
const struct mode_kind mode_kinds[MODE_COUNT] = {
    [MODE_MAZE] = {
        .title = "Maze builder",
        .about = "Your walls and towers are the maze. Make them walk.",
        .content_mode = "maze",
        .allows_rivals = true,
        .ruleset = {.ground = GROUND_OPEN, .wave_trigger = TRIGGER_COUNTDOWN,
                    .pieces = SECTION_BLOCKS, .goals = GOAL_CLEAR_WAVES, .is_scored = true},
    },
    [MODE_TILES] = {
        .title = "Tile hunter",
        .about = "Lay the road yourself, a tile every second wave. Each open end is a way in.",
        .content_mode = "tiles",
        .allows_rivals = true,
        .ruleset = {.ground = GROUND_ROAD, .wave_trigger = TRIGGER_COUNTDOWN,
                    .pieces = SECTION_TILES, .goals = GOAL_CLEAR_WAVES, .is_scored = true},
    },
    [MODE_SANDBOX] = {
        .title = "Sandbox",
        .about = "Everything unlocked, no countdown, and no score: a place to try ideas.",
        .content_mode = "sandbox",
        .is_endless = true,
        .ruleset = {.ground = GROUND_OPEN, .wave_trigger = TRIGGER_PLAYER,
                    .pieces = SECTION_BLOCKS, .has_flat_hp = true, .has_free_relics = true,
                    .is_all_unlocked = true, .can_spawn = true},
    },
};
/* clang-format on */

static void resolve_waves(struct ruleset *ruleset, const struct setup *setup,
                          const struct rules *rules)
{
    bool is_endless = setup->endless || mode_kinds[setup->mode].is_endless;
    ruleset->last_wave = ruleset->listed_waves.count > 0     ? ruleset->listed_waves.count
                         : is_endless || ruleset->has_rivals ? MAX_WAVE
                                                             : rules->waves.count;
    ruleset->fatal_boss_wave = rules->waves.last_boss_must_die && ruleset->goals & GOAL_CLEAR_WAVES
                                   ? ruleset->last_wave
                                   : NONE;
    ruleset->budget_pct = ruleset->party.budget_pct;
    ruleset->hp_curve = &rules->modes[ruleset->content_mode].hp_curve;
    ruleset->hp_growth_pct = rules->waves.growth_pct;
    ruleset->hp_growth_wave = ruleset->hp_curve->count;
    ruleset->horde = setup->horde;
    if (setup->horde > 0) {
        ruleset->wave_trigger = TRIGGER_NONE;
        ruleset->is_scored = false;
        ruleset->has_harmless_leaks = true;
    }
    if (ruleset->has_rivals) {
        ruleset->wave_trigger = TRIGGER_PULSE;
        ruleset->budget_pct = rules->versus.budget_pct;
        ruleset->hp_curve = &rules->versus.hp_curve;
        ruleset->hp_growth_pct = rules->versus.pressure_pct;
        ruleset->hp_growth_wave = rules->versus.pressure_from_pulse;
    }
}

static void resolve_economy(struct ruleset *ruleset, const struct setup *setup,
                            const struct rules *rules)
{
    const struct mode_rules *numbers = &rules->modes[ruleset->content_mode];
    const struct difficulty_rules *difficulty = &rules->difficulties[setup->difficulty];
    ruleset->income = numbers->income;
    ruleset->start = numbers->start;
    ruleset->start.amounts[GOLD] = int_percent(numbers->start.amounts[GOLD], difficulty->start_pct);
    ruleset->start.amounts[LIVES] =
        int_max(1, int_percent(numbers->start.amounts[LIVES], ruleset->party.lives_pct));
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        if (setup->start.amounts[i] != NONE) {
            ruleset->start.amounts[i] = setup->start.amounts[i];
        }
    }
    if (!ruleset->has_free_relics && (setup->level == NULL || setup->level->has_usual_drafts)) {
        ruleset->has_relic_rewards = true;
        ruleset->piece_every =
            ruleset->pieces == SECTION_TILES ? numbers->tile_every : numbers->block_every;
        ruleset->relic_every = numbers->relic_every;
        ruleset->bane_every = difficulty->bane_every;
        ruleset->tower_waves = numbers->tower_waves;
        ruleset->tower_wave_count = numbers->tower_wave_count;
    }
}

static void resolve_level(struct ruleset *ruleset, const struct level *level)
{
    ruleset->is_scored = false;
    ruleset->goal_route_steps = level->goal_route_steps;
    ruleset->has_harmless_leaks = level->goal_route_steps > 0;
    ruleset->listed_waves = level->waves;
    ruleset->wave_trigger = level->has_countdown ? TRIGGER_COUNTDOWN : TRIGGER_PLAYER;
    ruleset->listed_drafts = level->drafts;
    ruleset->listed_draft_count = level->draft_count;
    ruleset->is_block_barred = level->is_block_barred;
    ruleset->is_limited = level->is_limited;
    ruleset->forbidden_commands = level->forbidden_commands;
    ruleset->builds_first = level->builds_first || level->goal_route_steps > 0;
}

/* Where all is unlocked, a game has a commander only if it names one. */
static int32_t find_commander(const struct ruleset *ruleset, const struct setup *setup,
                              const struct content *content)
{
    if (setup->commander[0] != '\0') {
        return content_find(content, SECTION_COMMANDERS, setup->commander);
    }
    return content->counts[SECTION_COMMANDERS] > 0 && !ruleset->is_all_unlocked ? 0 : NONE;
}

static struct party_rules find_party(int32_t size, const struct coop_rules *coop)
{
    if (size >= 2 && size - 2 < coop->party_count) {
        return coop->parties[size - 2];
    }
    struct party_rules alone = {
        .side_pct = 100, .budget_pct = 100, .boss_pct = 100, .lives_pct = 100, .pieces = 1};
    for (int32_t mode = 0; mode < CONTENT_MODE_COUNT; mode++) {
        alone.health[mode] = (struct party_health){100, 100};
    }
    return alone;
}

struct ruleset ruleset_resolve(const struct setup *setup, const struct content *content)
{
    const struct mode_kind *mode = &mode_kinds[setup->mode];
    struct ruleset ruleset = mode->ruleset;
    ruleset.content_mode = text_find(mode->content_mode, content_mode_names, CONTENT_MODE_COUNT);
    ruleset.commander = find_commander(&ruleset, setup, content);
    ruleset.island = content_find(content, SECTION_ISLANDS, setup->island);
    for (; ruleset.twist_count < setup->twist_count; ruleset.twist_count++) {
        ruleset.twists[ruleset.twist_count] =
            content_find(content, SECTION_TWISTS, setup->twists[ruleset.twist_count]);
    }
    ruleset.can_undo = setup->seats.count == 1;
    ruleset.has_rivals = setup->seats.team_count > 1;
    ruleset.is_coop = seats_are_coop(&setup->seats);
    ruleset.party = find_party(setup->seats.purse_count, &content->rules.coop);
    ruleset.goals |= ruleset.has_rivals ? GOAL_OUTLAST_RIVALS : 0;
    if (setup->level != NULL) {
        resolve_level(&ruleset, setup->level);
    }
    resolve_waves(&ruleset, setup, &content->rules);
    resolve_economy(&ruleset, setup, &content->rules);
    ruleset.can_extend = revision_has(setup->revision, REVISION_EXTENSION) &&
                         setup->seats.count == 1 && ruleset.last_wave < MAX_WAVE &&
                         (setup->level == NULL || setup->level->kind == LEVEL_ORDINARY);
    return ruleset;
}

void ruleset_extend(struct ruleset *ruleset)
{
    ruleset->last_wave = MAX_WAVE;
    ruleset->fatal_boss_wave = NONE;
    ruleset->can_extend = false;
}

enum map_use map_use_in(enum mode mode)
{
    return mode_kinds[mode].ruleset.ground == GROUND_ROAD ? MAP_FOR_ROADS : MAP_FOR_GAME;
}
