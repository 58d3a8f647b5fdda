/* Buildings, and the damage and statuses that they deal. */
#include "format/content/tables.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_SHOT_SPEED = 100000,
    MAX_WORKER_SPEED = 2000,
    DEFAULT_MAX_POWER = 60000,
};

const char tile_letters[] = "=.#~TQCB";

static const struct schema_field damage_kind_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(damage_kind, armour_pct), PERCENT(0), .fallback = 100},
    {AT(damage_kind, shield_pct), PERCENT(1), .fallback = 100},
    {AT(damage_kind, flying_pct), PERCENT(0), .fallback = 100},
    {AT(damage_kind, passes_shield), FLAG},
};
const struct schema damage_kind_schema = SCHEMA(damage_kind_fields, NULL);

static bool finish_status(const struct schema_reader *reader, const struct json *object,
                          void *record)
{
    static const char *const keys[] = {"pulse_ticks", "damage_kind"};
    struct status_kind *status = record;
    return schema_check_allowed(object, keys, COUNT_OF(keys),
                                status->effect == STATUS_DAMAGE ? UINT32_MAX : 0, "effect",
                                status_effect_names[status->effect], reader->error) &&
           look_finish(reader, object, &status->label, &status->look);
}

static const struct schema_field status_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {LOOK_GLYPH(status_kind)},
    {LOOK_COLOUR(status_kind)},
    {AT(status_kind, effect), CHOICE(status_effect_names)},
    {AT(status_kind, stacking), CHOICE(stacking_names)},
    {AT(status_kind, max_power), NUMBER(0, MAX_STATUS_POWER), .fallback = DEFAULT_MAX_POWER},
    {AT(status_kind, pulse_ticks), TICKS(1), .fallback = TICKS_PER_SECOND},
    {AT(status_kind, damage_kind), REFERENCE(SECTION_DAMAGE_KINDS)},
    {AT(status_kind, quenches), SET(REFERENCE(SECTION_STATUSES), REQUIRED)},
    {AT(status_kind, conducts), REFERENCE(SECTION_DAMAGE_KINDS)},
    {AT(status_kind, conducts_pct), PERCENT(0)},
    {AT(status_kind, reveals), FLAG},
};
const struct schema status_schema = SCHEMA(status_fields, finish_status);

static const struct schema_field infliction_fields[] = {
    {AT(infliction, status), REFERENCE(SECTION_STATUSES), REQUIRED},
    {AT(infliction, power), NUMBER(0, MAX_STATUS_POWER)},
    {AT(infliction, ticks), TICKS(1), REQUIRED},
};
static const struct schema infliction_schema = SCHEMA(infliction_fields, NULL);

static bool finish_weapon(const struct schema_reader *reader, const struct json *object,
                          void *record)
{
    const struct weapon *weapon = record;
    if (weapon->attack != ATTACK_NONE && !weapon->hits_ground && !weapon->hits_air) {
        return json_fail(object, reader->error,
                         "it can hit nothing; expected \"hits_ground\" or \"hits_air\" to be true");
    }
    return true;
}

static const struct schema_field weapon_fields[] = {
    {AT(weapon, attack), CHOICE(attack_names)},
    {AT(weapon, damage), AMOUNT(0)},
    {AT(weapon, damage_kind), REFERENCE(SECTION_DAMAGE_KINDS)},
    {AT(weapon, cooldown_ticks), TICKS(1), .fallback = TICKS_PER_SECOND},
    {AT(weapon, shot_speed), NUMBER(0, MAX_SHOT_SPEED)},
    {AT(weapon, range_tenths), TENTHS},
    {AT(weapon, min_range_tenths), TENTHS},
    {AT(weapon, splash_tenths), TENTHS},
    {AT(weapon, chain), NUMBER(0, MAX_CHAIN)},
    {AT(weapon, chain_tenths), TENTHS},
    {AT(weapon, chain_pct), SHARE, .fallback = 100},
    {AT(weapon, pull_cells), NUMBER(0, MAX_PULL_CELLS)},
    {AT(weapon, ramp_pct), PERCENT(0)},
    {AT(weapon, execute_pct), SHARE},
    {AT(weapon, health_pct), SHARE, .since = REVISION_BLOCKS},
    {AT(weapon, giant_pct), PERCENT(0)},
    {AT(weapon, bounty_gold), AMOUNT(0)},
    {AT(weapon, hits_ground), FLAG},
    {AT(weapon, hits_air), FLAG},
    {AT(weapon, lobs), FLAG},
    {AT(weapon, reveals), FLAG},
    {"inflicts", LIST(weapon, inflicts, inflict_count, 0, RECORD(infliction_schema))},
};
static const struct schema weapon_schema = SCHEMA(weapon_fields, finish_weapon);

static const struct schema_field boost_fields[] = {
    {AT(boost, radius_tenths), TENTHS},
    {AT(boost, damage_pct), PERCENT(0)},
    {AT(boost, rate_pct), PERCENT(0)},
    {AT(boost, range_tenths), TENTHS},
};
static const struct schema boost_schema = SCHEMA(boost_fields, NULL);

static const struct schema_field gathering_fields[] = {
    {AT(gathering, reach_steps), NUMBER(1, MAX_WORKER_ROUTE_STEPS), .fallback = 10},
    {AT(gathering, worker_speed), NUMBER(1, MAX_WORKER_SPEED), .fallback = 100},
    {AT(gathering, load), NUMBER(1, MAX_LOAD_UNITS), .fallback = 1},
    {AT(gathering, harvest_ticks), TICKS(1), .fallback = TICKS_PER_SECOND},
    {AT(gathering, process_ticks), TICKS(1), .fallback = TICKS_PER_SECOND},
};
static const struct schema gathering_schema = SCHEMA(gathering_fields, NULL);

static const struct schema_field tier_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(tier, cost), PURSE},
    {AT(tier, weapon), RECORD(weapon_schema)},
    {AT(tier, boost), RECORD(boost_schema)},
    {AT(tier, gathering), RECORD(gathering_schema)},
    {AT(tier, income), PURSE},
};
static const struct schema tier_schema = SCHEMA(tier_fields, NULL);

/* A trap strikes whoever walks in, so it has nothing to aim or fire. */
static bool check_trap(const struct json *weapon, struct error *error)
{
    for (int32_t i = 0; weapon != NULL && i < COUNT_OF(weapon_fields); i++) {
        const char *key = weapon_fields[i].key;
        bool is_allowed = text_same(key, "damage") || text_same(key, "damage_kind") ||
                          text_same(key, "execute_pct") || text_same(key, "health_pct") ||
                          text_same(key, "inflicts");
        if (!schema_check_allowed(weapon, &key, 1, is_allowed, "role", role_names[ROLE_TRAP],
                                  error)) {
            return false;
        }
    }
    return true;
}

static bool read_tier(const struct schema_reader *reader, const struct json *object, enum role role,
                      struct tier *tier)
{
    static const char *const keys[] = {"weapon", "gathering"};
    uint32_t takes = (role == ROLE_TOWER || role == ROLE_TRAP) | (uint32_t)(role == ROLE_CAMP) << 1;
    static const char *const trap_key = "health_pct";
    const struct json *weapon = json_get(object, "weapon");
    return schema_read(reader, &tier_schema, object, tier) &&
           schema_check_allowed(object, keys, COUNT_OF(keys), takes, "role", role_names[role],
                                reader->error) &&
           (role == ROLE_TRAP ? check_trap(weapon, reader->error)
                              : schema_check_allowed(weapon, &trap_key, 1, 0, "role",
                                                     role_names[role], reader->error));
}

static struct tier inherit(const struct tier *before)
{
    struct tier tier = *before;
    tier.label = (struct label){0};
    tier.cost = (struct purse){0};
    return tier;
}

static bool read_levels(const struct schema_reader *reader, const struct json *list, void *record)
{
    struct building_kind *kind = record;
    if (!json_expect_array(list, 1, MAX_LEVELS, reader->error)) {
        return false;
    }
    schema_reset(&tier_schema, &kind->tiers[0]);
    JSON_FOR_EACH (level, list) {
        struct tier *tier = &kind->tiers[kind->level_count];
        if (kind->level_count++ > 0) {
            *tier = inherit(tier - 1);
        }
        if (!read_tier(reader, level, kind->role, tier)) {
            return false;
        }
    }
    return true;
}

static bool read_specialisations(const struct schema_reader *reader, const struct json *object,
                                 void *record)
{
    struct building_kind *kind = record;
    if (kind->level_count == 0) {
        return schema_fail_quietly(reader);
    }
    if (!json_expect(object, JSON_OBJECT, reader->error)) {
        return false;
    }
    JSON_FOR_EACH (entry, object) {
        if (kind->specialisation_count == MAX_SPECIALISATIONS) {
            return json_fail(entry, reader->error, "too many specialisations; the limit is %d",
                             MAX_SPECIALISATIONS);
        }
        struct tier *tier = &kind->tiers[kind->level_count + kind->specialisation_count++];
        *tier = inherit(&kind->tiers[kind->level_count - 1]);
        if (!label_from_key(entry, &tier->label, reader->error) ||
            !read_tier(reader, entry, kind->role, tier)) {
            return false;
        }
    }
    return true;
}

/* A tower may be drafted, and any other building but a wall or a camp may be a square. */
static bool check_source(const struct schema_reader *reader, const struct json *object,
                         const struct building_kind *kind)
{
    static const char *const keys[] = {"draft_weight", "letter"};
    bool may_be_square = kind->role >= ROLE_PLATFORM && kind->role <= ROLE_TRAP;
    return schema_check_allowed(object, keys, COUNT_OF(keys),
                                (kind->role == ROLE_TOWER) | (uint32_t)may_be_square << 1, "role",
                                role_names[kind->role], reader->error);
}

static bool check_letter(const struct schema_reader *reader, const struct json *object,
                         struct building_kind *kind)
{
    const struct json *letter = json_get(object, "letter");
    if (letter == NULL) {
        return true;
    }
    kind->block_only = true;
    kind->letter[0] = text_upper(kind->letter[0]);
    if (kind->letter[0] <= ' ' || strchr(tile_letters, kind->letter[0]) != NULL) {
        return json_mismatch(letter, "one character other than = . # ~ T Q C B", reader->error);
    }
    for (const struct building_kind *other = reader->content->buildings; other != kind; other++) {
        if (other->letter[0] == kind->letter[0]) {
            return json_fail(letter, reader->error, "\"%s\" has this letter too", other->label.id);
        }
    }
    return true;
}

static bool finish_tower(const struct schema_reader *reader, const struct json *object,
                         void *record)
{
    struct building_kind *kind = record;
    if (!check_source(reader, object, kind) ||
        !look_finish(reader, object, &kind->label, &kind->look)) {
        return false;
    }
    if (json_get(object, "glyph") == NULL) {
        kind->look.glyph[0] = text_upper(kind->look.glyph[0]);
    }
    return true;
}

static bool finish_building(const struct schema_reader *reader, const struct json *object,
                            void *record)
{
    struct building_kind *kind = record;
    if (kind->role == ROLE_TOWER) {
        return json_fail(json_get(object, "role"), reader->error, "a tower goes under \"towers\"");
    }
    if (kind->role == ROLE_PLATFORM && kind->level_count + kind->specialisation_count > 1) {
        return json_fail(object, reader->error, "a platform has one level and no specialisation");
    }
    return check_source(reader, object, kind) && check_letter(reader, object, kind) &&
           look_finish(reader, object, &kind->label, &kind->look);
}

/* A tower has all but the first, and so keeps the role of a zeroed record. */
static_assert(ROLE_TOWER == 0, "a tower states no role");
static const struct schema_field building_fields[] = {
    {AT(building_kind, role), CHOICE(role_names), REQUIRED, .fallback = ROLE_WALL},
    {LABEL_NAME},
    {LABEL_ABOUT},
    {LOOK_GLYPH(building_kind)},
    {LOOK_COLOUR(building_kind)},
    {AT(building_kind, block_only), FLAG},
    {AT(building_kind, locked), FLAG},
    {AT(building_kind, unlock), PURSE},
    {AT(building_kind, draft_weight), WEIGHT, .since = REVISION_COMMANDERS},
    {AT(building_kind, letter), .type = FIELD_TEXT, .bytes = 2, .since = REVISION_TILES},
    {"levels", CUSTOM(read_levels), REQUIRED},
    {"specialisations", CUSTOM(read_specialisations)},
};
const struct schema building_schema = SCHEMA(building_fields, finish_building);
const struct schema tower_schema = {building_fields + 1, COUNT_OF(building_fields) - 1,
                                    finish_tower};
