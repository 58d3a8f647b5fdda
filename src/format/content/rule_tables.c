/* The "rules" section. */
#include "format/content/tables.h"

enum {
    LEAST_FATIGUE_PCT = 10,
    MAX_THINK_TICKS = 100,
    MAX_QUOTA = 1000,
    DEFAULT_MAX_BUDGET = 1000000,
    DEFAULT_TILE_TIER = 3,
    MAX_PARTY_PCT = MAX_PARTY * MAX_CONTENT_PCT,
};

#define CURVE(record) "hp_curve", LIST(record, hp_curve.pct, hp_curve.count, 1, AMOUNT(1)), REQUIRED

static const struct schema_field wave_fields[] = {
    {AT(wave_rules, count), WAVE(1), REQUIRED},
    {AT(wave_rules, countdown_ticks), TICKS(1), REQUIRED},
    {AT(wave_rules, rest_ticks), TICKS(1), REQUIRED},
    {AT(wave_rules, early_gold), AMOUNT(0)},
    {AT(wave_rules, clear_gold), AMOUNT(0)},
    {AT(wave_rules, clear_points), AMOUNT(0)},
    {AT(wave_rules, budget), AMOUNT(0), REQUIRED},
    {AT(wave_rules, budget_per_wave), AMOUNT(0)},
    {AT(wave_rules, max_budget), AMOUNT(0), .fallback = DEFAULT_MAX_BUDGET},
    {AT(wave_rules, spawn_ticks), TICKS(1), REQUIRED},
    {AT(wave_rules, growth_pct), PERCENT(0)},
    {AT(wave_rules, elite_from_wave), WAVE(0)},
    {AT(wave_rules, elite_pct), SHARE},
    {AT(wave_rules, elite_cost_pct), PERCENT(1), .fallback = 100},
    {AT(wave_rules, boss_every), WAVE(0)},
    {AT(wave_rules, escort_pct), SHARE},
    {AT(wave_rules, last_boss_must_die), FLAG, .since = REVISION_LAST_BOSS},
};
static const struct schema wave_schema = SCHEMA(wave_fields, NULL);

static const struct schema_field combat_fields[] = {
    {AT(combat_rules, max_enemies), NUMBER(1, MAX_LIVE_ENEMIES), REQUIRED},
    {AT(combat_rules, fatigue_pct), NUMBER(LEAST_FATIGUE_PCT, 100), REQUIRED},
    {AT(combat_rules, sight_tenths), TENTHS},
    {AT(combat_rules, think_ticks), NUMBER(1, MAX_THINK_TICKS), .fallback = 1},
};
static const struct schema combat_schema = SCHEMA(combat_fields, NULL);

static const struct schema_field deposit_fields[] = {
    {AT(deposit_rules, yield), PURSE},
    {AT(deposit_rules, quota), NUMBER(0, MAX_QUOTA)},
};
static const struct schema deposit_schema = SCHEMA(deposit_fields, NULL);

static const struct schema_field economy_fields[] = {
    {AT(economy_rules, refund_pct), SHARE},
    {AT(economy_rules, node_points), AMOUNT(1), REQUIRED},
    {AT(economy_rules, max_interest_gold), AMOUNT(0)},
    {AT(economy_rules, skip_gold), AMOUNT(0)},
    {AT(economy_rules, choices), NUMBER(1, MAX_CHOICES), REQUIRED},
    {AT(economy_rules, family_pct), PERCENT(1), .fallback = 100, .since = REVISION_RELIC_FAMILIES},
    {AT(economy_rules, deposits),
     KEYED(deposit_names, struct deposit_rules, RECORD(deposit_schema))},
};
static const struct schema economy_schema = SCHEMA(economy_fields, NULL);

static bool finish_mode(const struct schema_reader *reader, const struct json *object, void *record)
{
    const struct mode_rules *mode = record;
    return mode->start.amounts[LIVES] > 0 ||
           json_fail(json_get(object, "start"), reader->error, "expected \"lives\" of 1 or more");
}

static const struct schema_field mode_fields[] = {
    {AT(mode_rules, start), PURSE, REQUIRED},
    {AT(mode_rules, income), PURSE},
    {CURVE(mode_rules)},
    {AT(mode_rules, block_every), WAVE(0)},
    {AT(mode_rules, tile_every), WAVE(0)},
    {AT(mode_rules, relic_every), WAVE(0)},
    {"tower_waves", LIST(mode_rules, tower_waves, tower_wave_count, 0, WAVE(1)),
     .since = REVISION_COMMANDERS},
};
static const struct schema mode_schema = SCHEMA(mode_fields, finish_mode);

static const struct schema_field difficulty_fields[] = {
    {AT(difficulty_rules, hp_pct), PERCENT(1), .fallback = 100},
    {AT(difficulty_rules, start_pct), PERCENT(0), .fallback = 100},
    {AT(difficulty_rules, score_pct), PERCENT(0), .fallback = 100},
    {AT(difficulty_rules, tile_tier), NUMBER(1, MAX_TILE_TIER), .fallback = DEFAULT_TILE_TIER},
    {AT(difficulty_rules, bane_every), WAVE(0)},
    {AT(difficulty_rules, sealing_loses), FLAG},
};
static const struct schema difficulty_schema = SCHEMA(difficulty_fields, NULL);

static const struct schema_field bonus_fields[] = {
    {AT(route_bonus, pct), PERCENT(0)},
    {AT(route_bonus, per_steps), AMOUNT(1), .fallback = 1},
    {AT(route_bonus, max_pct), PERCENT(0)},
};
static const struct schema bonus_schema = SCHEMA(bonus_fields, NULL);

static const struct schema_field road_fields[] = {
    {AT(road_rules, speed), RECORD(bonus_schema)},
    {AT(road_rules, hp), RECORD(bonus_schema)},
    {AT(road_rules, fork_gold), AMOUNT(0), .since = REVISION_TILES},
    {AT(road_rules, fork_relic), FLAG, .since = REVISION_TILES},
    {AT(road_rules, max_forks), AMOUNT(0), .fallback = MAX_CONTENT_AMOUNT, .since = REVISION_TILES},
};
static const struct schema road_schema = SCHEMA(road_fields, NULL);

static const struct schema_field horde_fields[] = {
    {AT(horde_rules, hp_pct), AMOUNT(1), .fallback = 100},
    {"enemies", LIST(horde_rules, enemies, enemy_count, 1, REFERENCE(SECTION_ENEMIES), REQUIRED),
     REQUIRED},
};
static const struct schema horde_schema = SCHEMA(horde_fields, NULL);

static const struct schema_field versus_fields[] = {
    {AT(versus_rules, pulse_ticks), TICKS(TICKS_PER_SECOND), REQUIRED},
    {AT(versus_rules, income_gold), AMOUNT(0)},
    {AT(versus_rules, leak_gold), AMOUNT(0)},
    {AT(versus_rules, shuffle_pulses), AMOUNT(1), REQUIRED},
    {AT(versus_rules, draft_pulses), AMOUNT(1), REQUIRED},
    {AT(versus_rules, budget_pct), PERCENT(0), .fallback = 100},
    {AT(versus_rules, pressure_from_pulse), AMOUNT(0)},
    {AT(versus_rules, pressure_pct), PERCENT(0)},
    {AT(versus_rules, siege_from_pulse), AMOUNT(0)},
    {AT(versus_rules, siege_lives), AMOUNT(0)},
    {CURVE(versus_rules)},
};
static const struct schema versus_schema = SCHEMA(versus_fields, NULL);

#define SCALE(most) NUMBER(1, most), .fallback = 100

static const struct schema_field health_fields[] = {
    {AT(party_health, first_pct), SCALE(MAX_CONTENT_PCT)},
    {AT(party_health, last_pct), SCALE(MAX_CONTENT_PCT)},
};
static const struct schema health_schema = SCHEMA(health_fields, NULL);

static const struct schema_field party_fields[] = {
    {AT(party_rules, side_pct), NUMBER(100, MAX_PARTY_SIDE_PCT), .fallback = 100},
    {AT(party_rules, budget_pct), SCALE(MAX_PARTY_PCT)},
    {AT(party_rules, boss_pct), SCALE(MAX_PARTY_PCT)},
    {AT(party_rules, lives_pct), SCALE(MAX_CONTENT_PCT)},
    {AT(party_rules, pieces), NUMBER(1, MAX_PARTY), .fallback = 1},
    {AT(party_rules, health),
     KEYED(content_mode_names, struct party_health, RECORD(health_schema))},
};
static const struct schema party_schema = SCHEMA(party_fields, NULL);

static const struct schema_field captain_fields[] = {
    {AT(captain_rules, speed), NUMBER(1, CELL_UNITS / UNITS_PER_TICK_PER_SPEED), REQUIRED},
    {AT(captain_rules, reach_tenths), TENTHS},
    {AT(captain_rules, damage_pct), PERCENT(0)},
    {AT(captain_rules, grace_ticks), TICKS(0)},
};
static const struct schema captain_schema = SCHEMA(captain_fields, NULL);

static const struct schema_field coop_fields[] = {
    {"parties", LIST(coop_rules, parties, party_count, 1, RECORD(party_schema)), REQUIRED},
    {AT(coop_rules, enemies_each), NUMBER(1, MAX_LIVE_ENEMIES), REQUIRED},
    {AT(coop_rules, turn_ticks), TICKS(1), REQUIRED},
    {AT(coop_rules, captain), RECORD(captain_schema), REQUIRED},
    {AT(coop_rules, boss_chest), PURSE},
    {AT(coop_rules, elite_chest), PURSE},
    {AT(coop_rules, chest_ticks), TICKS(1), REQUIRED},
};
static const struct schema coop_schema = SCHEMA(coop_fields, NULL);

static const struct schema_field rules_fields[] = {
    {AT(rules, waves), RECORD(wave_schema), REQUIRED},
    {AT(rules, combat), RECORD(combat_schema), REQUIRED},
    {AT(rules, economy), RECORD(economy_schema), REQUIRED},
    {AT(rules, modes), KEYED(content_mode_names, struct mode_rules, RECORD(mode_schema), REQUIRED),
     REQUIRED},
    {AT(rules, difficulties),
     KEYED(difficulty_names, struct difficulty_rules, RECORD(difficulty_schema))},
    {AT(rules, roads), RECORD(road_schema)},
    {AT(rules, horde), RECORD(horde_schema), REQUIRED},
    {AT(rules, versus), RECORD(versus_schema), REQUIRED},
    {AT(rules, coop), RECORD(coop_schema), .since = REVISION_FRIENDS},
};
const struct schema rules_schema = SCHEMA(rules_fields, NULL);
