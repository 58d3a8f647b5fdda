#include "expect/state_keys.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "inspect/event_json.h"
#include "inspect/state_json.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BUILDING "id", "kind", "at", "level", "specialisation", "refund"
#define POOL "active", "reserve", "issued", "limit"

/* A test holds these to what the state's writers print. */
static const struct {
    const char *place;
    const char *const *keys;
} objects[] = {
    {"draft", KEYS("kind", "offers", "picked", "queued")},
    {"open_waves", KEYS("wave", "left", "leaks")},
    {"next_waves", KEYS("wave", "theme", "boss", "groups")},
    {"next_waves.groups", KEYS("kind", "trait", "count", "hp")},
    {"versus", KEYS("pulse", "income", "stock", "announced", "fallen")},
    {"versus.announced", KEYS("name", "from")},
    {"routes", KEYS("spawn", "length", "speed_pct", "hp_pct")},
    {"towers", KEYS(BUILDING, "priority", "target", "shot", "awake", "jammed", "platform", "damage",
                    "cooldown_ticks", "range_tenths", "shots", "kills", "dealt")},
    {"walls", KEYS(BUILDING)},
    {"camps", KEYS(BUILDING, "worker", "queue", "gathered")},
    {"camps.worker", KEYS("state", "at", "node", "load", "walked", "route")},
    {"camps.queue", KEYS("deposit", "units")},
    {"works", KEYS(BUILDING)},
    {"rubble", KEYS("at", "until_enemy")},
    {"nodes", KEYS("kind", "at", "harvested")},
    {"shots", KEYS("tower", "enemy", "from", "aim", "fired_tick", "landing_tick")},
    {"enemies", KEYS("id", "kind", "at", "hp", "max_hp", "status", "doses", "shield", "incoming",
                     "trait", "wave", "route", "sender", "position", "remaining", "speed",
                     "fatigue", "flying", "cloaked", "burrowed", "visible", "minds")},
    {"enemies.doses", KEYS("name", "power", "ticks")},
    {"enemies.minds", KEYS("tree", "stage", "move", "move_tick", "loot")},
    {"pools", KEYS("enemies", "brains", "buildings")},
    {"pools.enemies", KEYS(POOL)},
    {"pools.brains", KEYS(POOL)},
    {"pools.buildings", KEYS(POOL)},
};

static const char event_prefix[] = "events.";

static void add(struct state_keys *keys, const char *key)
{
    assert(keys->count < MAX_STATE_KEYS);
    keys->keys[keys->count++] = key;
}

static void add_fields(struct state_keys *keys)
{
    for (int32_t i = 0; state_field_at(i) != NULL; i++) {
        add(keys, state_field_at(i)->name);
    }
    add(keys, "events");
}

static void add_event_kinds(struct state_keys *keys)
{
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        add(keys, event_kind_names[kind]);
    }
}

static void add_event_keys(struct state_keys *keys, const char *name)
{
    _Static_assert((int)EVENT_MAX_KEYS <= (int)MAX_STATE_KEYS, "an event fits an outline");
    int32_t kind = text_find(name, event_kind_names, EVENT_KIND_COUNT);
    keys->count = kind >= 0 ? event_keys((enum event_kind)kind, keys->keys) : 0;
}

static void add_object_keys(struct state_keys *keys, const char *place)
{
    for (int32_t i = 0; i < COUNT_OF(objects); i++) {
        bool is_there = strcmp(place, objects[i].place) == 0;
        for (const char *const *key = objects[i].keys; is_there && *key != NULL; key++) {
            add(keys, *key);
        }
    }
}

struct state_keys state_keys_at(const char *place)
{
    struct state_keys keys = {.is_open = strcmp(place, "versus.stock") == 0};
    if (place[0] == '\0') {
        add_fields(&keys);
    } else if (strcmp(place, "events") == 0) {
        add_event_kinds(&keys);
    } else if (strncmp(place, event_prefix, strlen(event_prefix)) == 0) {
        add_event_keys(&keys, place + strlen(event_prefix));
    } else {
        add_object_keys(&keys, place);
    }
    return keys;
}

bool state_keys_has(const struct state_keys *keys, const char *key)
{
    for (int32_t i = 0; i < keys->count; i++) {
        if (strcmp(key, keys->keys[i]) == 0) {
            return true;
        }
    }
    return keys->is_open;
}
