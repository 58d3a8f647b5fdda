/* Enemies, what they can do, and the ways in which they are put together. */
#include "format/content/tables.h"

#include <inttypes.h>

enum {
    MAX_LEAK_LIVES = 1000,
    MAX_GAP_TICKS = 200,
    MAX_GROUP = 64,
    MAX_THEME_GROUPS = 4,
    MAX_SEND_INCOME_GOLD = 1000,
    MAX_SEND_STOCK = 20,
    MAX_RESTOCK_PULSES = 100,
};

static bool finish_enemy(const struct schema_reader *reader, const struct json *object,
                         void *record)
{
    struct enemy_kind *kind = record;
    if (!kind->boss && kind->relic != NONE) {
        return json_fail(json_get(object, "relic"), reader->error, "only a boss leaves a relic");
    }
    if (kind->boss && json_get(object, "glyph") == NULL) {
        kind->look.glyph[0] = '&';
        return true;
    }
    return look_finish(reader, object, &kind->label, &kind->look);
}

static const struct schema_field enemy_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {LOOK_GLYPH(enemy_kind)},
    {LOOK_COLOUR(enemy_kind)},
    {AT(enemy_kind, hp), AMOUNT(1), REQUIRED},
    {AT(enemy_kind, speed), NUMBER(1, MAX_ENEMY_SPEED), REQUIRED},
    {AT(enemy_kind, shield_pct), PERCENT(0)},
    {AT(enemy_kind, bounty_gold), AMOUNT(0)},
    {AT(enemy_kind, lives), NUMBER(0, MAX_LEAK_LIVES), .fallback = 1},
    {AT(enemy_kind, armoured), FLAG},
    {AT(enemy_kind, flying), FLAG},
    {AT(enemy_kind, cloaked), FLAG},
    {AT(enemy_kind, heavy), FLAG},
    {AT(enemy_kind, immune), SET(REFERENCE(SECTION_STATUSES), REQUIRED)},
    {AT(enemy_kind, tree), REFERENCE(SECTION_TREES)},
    {AT(enemy_kind, relic), REFERENCE(SECTION_RELICS), .since = REVISION_RELIC_FAMILIES},
    {AT(enemy_kind, themes), SET(REFERENCE(SECTION_THEMES), REQUIRED)},
    {AT(enemy_kind, weight), WEIGHT},
    {AT(enemy_kind, cost), AMOUNT(1), .fallback = 10},
    {AT(enemy_kind, from_wave), WAVE(1), .fallback = 1},
    {AT(enemy_kind, gap_ticks), NUMBER(1, MAX_GAP_TICKS), .fallback = TICKS_PER_SECOND},
};
const struct schema enemy_schema = SCHEMA(enemy_fields, finish_enemy);

static const struct schema_field trait_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(trait, hp_pct), PERCENT(1), .fallback = 100},
    {AT(trait, speed_pct), PERCENT(1), .fallback = 100},
    {AT(trait, shield_pct), PERCENT(0)},
    {AT(trait, bounty_pct), PERCENT(0), .fallback = 100},
    {AT(trait, armoured), FLAG},
    {AT(trait, cloaked), FLAG},
    {AT(trait, heavy), FLAG},
    {AT(trait, immune), SET(REFERENCE(SECTION_STATUSES), REQUIRED)},
    {AT(trait, tree), REFERENCE(SECTION_TREES)},
    {AT(trait, weight), WEIGHT},
};
const struct schema trait_schema = SCHEMA(trait_fields, NULL);

/* The keys that only some abilities take, as bits and by name. */
enum {
    TAKES_AMOUNT = 1 << 0,
    TAKES_COUNT = 1 << 1,
    TAKES_DURATION = 1 << 2,
    TAKES_ENEMY = 1 << 3,
    TAKES_RADIUS = 1 << 4,
};

static const char *const ability_keys[] = {"amount", "count", "duration_ticks", "enemy",
                                           "radius_tenths"};

static const uint32_t ability_takes[ABILITY_EFFECT_COUNT] = {
    [ABILITY_HEAL] = TAKES_AMOUNT | TAKES_RADIUS,
    [ABILITY_SHIELD] = TAKES_AMOUNT | TAKES_RADIUS,
    [ABILITY_HASTE] = TAKES_AMOUNT | TAKES_DURATION | TAKES_RADIUS,
    [ABILITY_SUMMON] = TAKES_COUNT | TAKES_ENEMY,
    [ABILITY_SPLIT] = TAKES_COUNT | TAKES_ENEMY,
    [ABILITY_JUMP] = TAKES_AMOUNT | TAKES_COUNT,
    [ABILITY_BURROW] = TAKES_DURATION,
    [ABILITY_CLOAK] = TAKES_DURATION | TAKES_RADIUS,
    [ABILITY_JAM] = TAKES_COUNT | TAKES_DURATION | TAKES_RADIUS,
    [ABILITY_BREAK] = TAKES_RADIUS,
    [ABILITY_CLEANSE] = TAKES_RADIUS,
    [ABILITY_STEAL] = TAKES_AMOUNT,
};

static bool finish_ability(const struct schema_reader *reader, const struct json *object,
                           void *record)
{
    struct ability *ability = record;
    const struct json *timeout = json_get(object, "timeout_ticks");
    if (timeout == NULL) {
        ability->timeout_ticks = ability->windup_ticks + TICKS_PER_SECOND;
    } else if (ability->timeout_ticks <= ability->windup_ticks) {
        return json_fail(timeout, reader->error,
                         "found %" PRId32 "; expected more than windup_ticks, which is %" PRId32,
                         ability->timeout_ticks, ability->windup_ticks);
    }
    const char *effect = ability_effect_names[ability->effect];
    uint32_t takes = ability_takes[ability->effect];
    if (takes & TAKES_ENEMY && ability->enemy == NONE) {
        return json_fail(object, reader->error, "the effect \"%s\" needs an \"enemy\"", effect);
    }
    return schema_check_allowed(object, ability_keys, COUNT_OF(ability_keys), takes, "effect",
                                effect, reader->error);
}

static const struct schema_field ability_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(ability, effect), CHOICE(ability_effect_names), REQUIRED},
    {AT(ability, windup_ticks), TICKS(0)},
    {AT(ability, timeout_ticks), TICKS(1)},
    {AT(ability, duration_ticks), TICKS(0)},
    {AT(ability, radius_tenths), TENTHS},
    {AT(ability, amount), AMOUNT(0)},
    {AT(ability, count), NUMBER(0, MAX_ABILITY_COUNT), .fallback = 1},
    {AT(ability, enemy), REFERENCE(SECTION_ENEMIES)},
    {AT(ability, stands), FLAG},
};
const struct schema ability_schema = SCHEMA(ability_fields, finish_ability);

static const struct schema_field theme_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(theme, weight), WEIGHT},
    {AT(theme, from_wave), WAVE(1), .fallback = 1},
    {AT(theme, groups), NUMBER(1, MAX_THEME_GROUPS), .fallback = 1},
};
const struct schema theme_schema = SCHEMA(theme_fields, NULL);

static const struct schema_field send_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(send, enemy), REFERENCE(SECTION_ENEMIES), REQUIRED},
    {AT(send, trait), REFERENCE(SECTION_TRAITS)},
    {AT(send, count), NUMBER(1, MAX_GROUP), .fallback = 1},
    {AT(send, cost_gold), AMOUNT(0), REQUIRED},
    {AT(send, income_gold), NUMBER(-MAX_SEND_INCOME_GOLD, MAX_SEND_INCOME_GOLD)},
    {AT(send, stock), NUMBER(1, MAX_SEND_STOCK), .fallback = 1},
    {AT(send, restock_pulses), NUMBER(1, MAX_RESTOCK_PULSES), .fallback = 1},
    {AT(send, from_pulse), AMOUNT(0)},
};
const struct schema send_schema = SCHEMA(send_fields, NULL);
