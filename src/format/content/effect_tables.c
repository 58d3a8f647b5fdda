/* Effects, and the entries that are little more than lists of them. */
#include <string.h>

#include "base/text.h"
#include "core/mapgen/island.h"
#include "format/content/tables.h"

enum {
    DEFAULT_RANK_SCORE_PCT = 5,
};

/* The keys that only some effects take, as bits and by name. */
enum {
    TAKES_AMOUNT = 1 << 0,
    TAKES_BUILDING = 1 << 1,
    TAKES_RESOURCE = 1 << 2,
    TAKES_STATUS = 1 << 3,
    TAKES_TICKS = 1 << 4,
    TAKES_WHEN = 1 << 5,
    TAKES_UNLESS = 1 << 6,
    TAKES_DAMAGE_KIND = 1 << 7,
    TAKES_ENEMY = 1 << 8,
    TAKES_TRAIT = 1 << 9,
    ON_TOWERS = TAKES_BUILDING | TAKES_WHEN | TAKES_UNLESS | TAKES_DAMAGE_KIND,
};

static const char *const effect_keys[] = {"amount", "building", "resource",    "status", "ticks",
                                          "when",   "unless",   "damage_kind", "enemy",  "trait"};

static uint32_t effect_takes(enum effect_kind effect)
{
    switch (effect) {
    case EFFECT_PIERCE:
    case EFFECT_LOB:
    case EFFECT_REVEAL:
        return ON_TOWERS;
    case EFFECT_INFLICT:
        return ON_TOWERS | TAKES_AMOUNT | TAKES_STATUS | TAKES_TICKS;
    case EFFECT_COST:
    case EFFECT_UPGRADE_COST:
    case EFFECT_REPEAT_COST:
        return TAKES_AMOUNT | TAKES_BUILDING;
    case EFFECT_UNLOCK:
        return TAKES_BUILDING;
    case EFFECT_STATUS_TIME:
    case EFFECT_STATUS_POWER:
    case EFFECT_CONTAGION:
        return TAKES_AMOUNT | TAKES_STATUS;
    case EFFECT_GRANT:
    case EFFECT_INCOME:
        return TAKES_AMOUNT | TAKES_RESOURCE;
    case EFFECT_ENEMY_TRAIT:
        return TAKES_ENEMY | TAKES_TRAIT;
    case EFFECT_BOSS_TRAIT:
        return TAKES_TRAIT;
    default:
        return effect_is_on_towers(effect) ? ON_TOWERS | TAKES_AMOUNT : TAKES_AMOUNT;
    }
}

static enum revision revision_of(enum effect_kind kind)
{
    bool is_later = kind == EFFECT_UPGRADE_COST || kind == EFFECT_REPEAT_COST ||
                    kind == EFFECT_MARKET_COST || kind > EFFECT_LEAK;
    return is_later ? REVISION_COMMANDERS : REVISION_ORIGINAL;
}

/* What the effect lacks, in words; or NULL. */
static const char *find_lack(const struct effect *effect)
{
    switch (effect->effect) {
    case EFFECT_UNLOCK:
        return effect->building == NONE ? "a \"building\"" : NULL;
    case EFFECT_INFLICT:
        return effect->status == NONE || effect->ticks == 0 || effect->amount < 0
                   ? "a \"status\", \"ticks\" above 0 and an \"amount\" of 0 or more"
                   : NULL;
    case EFFECT_TOWER_LIMIT:
        return effect->amount <= 0 ? "an \"amount\" above 0" : NULL;
    case EFFECT_ENEMY_TRAIT:
        return effect->enemy == NONE || effect->trait == NONE ? "an \"enemy\" and a \"trait\""
                                                              : NULL;
    case EFFECT_BOSS_TRAIT:
        return effect->trait == NONE ? "a \"trait\"" : NULL;
    default:
        return NULL;
    }
}

static bool finish_effect(const struct schema_reader *reader, const struct json *object,
                          void *record)
{
    const struct effect *effect = record;
    const char *name = effect_kind_names[effect->effect];
    const char *lack = find_lack(effect);
    if (lack != NULL) {
        return json_fail(object, reader->error, "the effect \"%s\" needs %s", name, lack);
    }
    if (effect->unless == WHEN_ALWAYS && json_get(object, "unless") != NULL) {
        return json_fail(json_get(object, "unless"), reader->error,
                         "the effect would never hold; expected another condition");
    }
    return schema_check_revision(reader, json_get(object, "effect"), "effect",
                                 revision_of(effect->effect)) &&
           (effect->when < WHEN_MIXED || schema_check_revision(reader, json_get(object, "when"),
                                                               "condition", REVISION_COMMANDERS)) &&
           schema_check_allowed(object, effect_keys, COUNT_OF(effect_keys),
                                effect_takes(effect->effect), "effect", name, reader->error);
}

static const struct schema_field effect_fields[] = {
    {AT(effect, effect), CHOICE(effect_kind_names), REQUIRED},
    {AT(effect, amount), PERCENT(-MAX_CONTENT_PCT)},
    {AT(effect, building), REFERENCE(SECTION_BUILDINGS)},
    {AT(effect, status), REFERENCE(SECTION_STATUSES)},
    {AT(effect, resource), CHOICE(resource_names)},
    {AT(effect, ticks), TICKS(0)},
    {AT(effect, when), CHOICE(tower_condition_names)},
    {AT(effect, unless), CHOICE(tower_condition_names), .since = REVISION_COMMANDERS},
    {AT(effect, damage_kind), REFERENCE(SECTION_DAMAGE_KINDS), .since = REVISION_COMMANDERS},
    {AT(effect, enemy), REFERENCE(SECTION_ENEMIES), .since = REVISION_COMMANDERS},
    {AT(effect, trait), REFERENCE(SECTION_TRAITS), .since = REVISION_COMMANDERS},
};
const struct schema effect_schema = SCHEMA(effect_fields, finish_effect);

static bool check_lasting(const struct json *list, const struct effect_list *effects,
                          struct error *error)
{
    int32_t i = 0;
    JSON_FOR_EACH (item, list) {
        enum effect_kind kind = effects->items[i++].effect;
        if (kind == EFFECT_GRANT || kind == EFFECT_UNLOCK) {
            return json_fail(item, error, "the effect \"%s\" acts once; expected one that lasts",
                             effect_kind_names[kind]);
        }
    }
    return true;
}

static bool finish_family(const struct schema_reader *reader, const struct json *object,
                          void *record)
{
    const struct family *family = record;
    return check_lasting(json_get(object, "bonus"), &family->bonus, reader->error);
}

static const struct schema_field family_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {EFFECTS(family, bonus, 1), REQUIRED},
};
const struct schema family_schema = SCHEMA(family_fields, finish_family);

static bool finish_trade(const struct schema_reader *reader, const struct json *object,
                         void *record)
{
    const struct trade *trade = record;
    return !(trade->restocks && trade->effects.count > 0) ||
           json_fail(json_get(object, "effects"), reader->error,
                     "a trade that restocks cannot have effects, which would end with the wave");
}

static const struct schema_field trade_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(trade, cost), PURSE, REQUIRED},
    {AT(trade, gain), PURSE},
    {AT(trade, rise_pct), PERCENT(0)},
    {AT(trade, stock), NUMBER(1, MAX_TRADES_MADE), .fallback = MAX_TRADES_MADE},
    {AT(trade, restocks), FLAG},
    {AT(trade, drafts_relic), FLAG},
    {AT(trade, from_wave), WAVE(0)},
    {EFFECTS(trade, effects, 0)},
};
const struct schema trade_schema = SCHEMA(trade_fields, finish_trade);

static const struct schema_field commander_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {"towers", LIST(commander, towers, tower_count, 0, REFERENCE(SECTION_BUILDINGS), REQUIRED)},
    {EFFECTS(commander, rule, 0)},
    {EFFECTS(commander, weakness, 0)},
};
const struct schema commander_schema = SCHEMA(commander_fields, NULL);

static const struct schema_field rank_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(rank, score_pct), PERCENT(0), .fallback = DEFAULT_RANK_SCORE_PCT},
    {EFFECTS(rank, effects, 1), REQUIRED},
};
const struct schema rank_schema = SCHEMA(rank_fields, NULL);

static const struct schema_field twist_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(twist, side), CHOICE(twist_side_names), REQUIRED},
    {AT(twist, modes), SET(CHOICE(content_mode_names)), .fallback = ALL_MODES},
    {"not_for", LIST(twist, not_for, not_for_count, 0, REFERENCE(SECTION_COMMANDERS), REQUIRED)},
    {"not_with", LIST(twist, not_with, not_with_count, 0, REFERENCE(SECTION_TWISTS), REQUIRED)},
    {EFFECTS(twist, effects, 1), REQUIRED},
};
const struct schema twist_schema = SCHEMA(twist_fields, NULL);

static bool read_sketch(const struct schema_reader *reader, const struct json *rows, void *record)
{
    struct island *island = record;
    if (!json_expect_array(rows, SKETCH_ROWS, SKETCH_ROWS, reader->error)) {
        return false;
    }
    int32_t y = 0;
    JSON_FOR_EACH (row, rows) {
        if (row->kind != JSON_STRING || strlen(row->text) != SKETCH_COLUMNS ||
            strspn(row->text, ".~#?%Bb1234") != SKETCH_COLUMNS) {
            return json_mismatch(row, "15 of the letters . ~ # ? % B 1 2 3 4", reader->error);
        }
        for (int32_t x = 0; x < SKETCH_COLUMNS; x++) {
            island->rows[y][x] = text_upper(row->text[x]);
        }
        y++;
    }
    return island_is_joined(island) ||
           json_fail(rows, reader->error,
                     "expected a B and a 1, and land that joins every B and every digit");
}

static const struct schema_field island_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {"rows", CUSTOM(read_sketch), REQUIRED},
    {AT(island, patches),
     KEYED(patch_names, int32_t, NUMBER(0, MAX_ISLAND_PATCHES), .fallback = 2)},
    {AT(island, weight), WEIGHT, .fallback = 10},
    {EFFECTS(island, effects, 0)},
};
const struct schema island_schema = SCHEMA(island_fields, NULL);
