#include "inspect/event_json.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/content/content.h"
#include "inspect/entity_json.h"
#include "json/write.h"

/* How an event's `what` is printed. */
enum meaning {
    AS_NUMBER,
    AS_ID, /* in the layout's section */
    AS_DEPOSIT,
    AS_PRIZE_KIND,
    AS_PRIZE,
    AS_OUTCOME,
};

enum part {
    WITH_ENEMY = 1 << 0,
    WITH_BUILDING = 1 << 1,
    WITH_AT = 1 << 2,
    WITH_FROM = 1 << 3,
    ON_ENEMY = WITH_ENEMY | WITH_AT,
    ON_BUILDING = WITH_BUILDING | WITH_AT,
};

#define NAMING(key, in) .what_key = (key), .meaning = AS_ID, .section = (in)

/* Scripts rely on these keys: add, and never rename. */
static const struct layout {
    uint32_t parts;
    const char *amount_key; /* NULL where the event has no such thing, as with `what_key` */
    const char *what_key;
    enum meaning meaning;
    enum section section;
} layouts[EVENT_KIND_COUNT] = {
    [EVENT_SPAWN] = {ON_ENEMY, .amount_key = "route"},
    [EVENT_HIT] = {ON_ENEMY | WITH_BUILDING, "damage", NAMING("name", SECTION_DAMAGE_KINDS)},
    [EVENT_STATUS] = {ON_ENEMY, "ticks", NAMING("name", SECTION_STATUSES)},
    [EVENT_RESIST] = {ON_ENEMY, NAMING("name", SECTION_STATUSES)},
    [EVENT_DEATH] = {ON_ENEMY, .amount_key = "gold"},
    [EVENT_LEAK] = {ON_ENEMY, "lives", .what_key = "sender"},
    [EVENT_ABILITY] = {ON_ENEMY, "ticks", NAMING("name", SECTION_ABILITIES)},
    [EVENT_CAST] = {ON_ENEMY, NAMING("name", SECTION_ABILITIES)},
    [EVENT_HALT] = {ON_ENEMY, NAMING("name", SECTION_ABILITIES)},
    [EVENT_STAGE] = {ON_ENEMY, .amount_key = "stage"},
    [EVENT_MOVED] = {.parts = ON_ENEMY | WITH_FROM},
    [EVENT_SHOT] = {ON_BUILDING | WITH_ENEMY | WITH_FROM, "ticks",
                    NAMING("name", SECTION_BUILDINGS)},
    [EVENT_IMPACT] = {ON_BUILDING | WITH_FROM, "radius_tenths", NAMING("name", SECTION_BUILDINGS)},
    [EVENT_BUILD] = {ON_BUILDING, NAMING("name", SECTION_BUILDINGS)},
    [EVENT_UPGRADE] = {ON_BUILDING, "tier", NAMING("name", SECTION_BUILDINGS)},
    [EVENT_SELL] = {ON_BUILDING, "gold", NAMING("name", SECTION_BUILDINGS)},
    [EVENT_UNDO] = {ON_BUILDING, NAMING("name", SECTION_BUILDINGS)},
    [EVENT_JAM] = {ON_BUILDING, "ticks", NAMING("name", SECTION_BUILDINGS)},
    [EVENT_BROKEN] = {ON_BUILDING, NAMING("name", SECTION_BUILDINGS)},
    [EVENT_DELIVERY] = {ON_BUILDING, "units", "name", .meaning = AS_DEPOSIT},
    [EVENT_WAVE] = {.amount_key = "gold", .what_key = "wave"},
    [EVENT_CLEARED] = {.amount_key = "gold", .what_key = "wave"},
    [EVENT_DRAFT] = {.what_key = "kind", .meaning = AS_PRIZE_KIND},
    [EVENT_RELIC] = {NAMING("name", SECTION_RELICS)},
    [EVENT_PLACE] = {WITH_AT, .what_key = "name", .meaning = AS_PRIZE},
    [EVENT_NODE] = {WITH_AT, .what_key = "name", .meaning = AS_DEPOSIT},
    [EVENT_UNLOCK] = {NAMING("name", SECTION_BUILDINGS)},
    [EVENT_PULSE] = {.amount_key = "gold", .what_key = "pulse"},
    [EVENT_SEND] = {NAMING("name", SECTION_SENDS)},
    [EVENT_END] = {.what_key = "outcome", .meaning = AS_OUTCOME},
};

const char *event_prize_name(enum section section)
{
    return section == SECTION_BLOCKS ? "block" : section == SECTION_TILES ? "tile" : "relic";
}

static void write_what(struct buffer *out, const struct content *content, const struct event *event)
{
    const struct layout *layout = &layouts[event->kind];
    const char *key = layout->what_key;
    switch (layout->meaning) {
    case AS_NUMBER:
        entity_write_optional(out, key, event->what, NONE);
        break;
    case AS_ID:
        entity_write_id(out, key, content, layout->section, event->what);
        break;
    case AS_DEPOSIT:
        json_write_text(out, key, deposit_names[event->what]);
        break;
    case AS_PRIZE_KIND:
        json_write_text(out, key, event_prize_name((enum section)event->what));
        break;
    case AS_PRIZE:
        json_write_text(out, "kind", event_prize_name((enum section)event->amount));
        entity_write_id(out, key, content, (enum section)event->amount, event->what);
        break;
    case AS_OUTCOME:
        json_write_text(out, key, outcome_names[event->what]);
        break;
    }
}

void event_write(struct buffer *out, const struct content *content, int32_t tick,
                 const struct event *event)
{
    const struct layout *layout = &layouts[event->kind];
    json_begin_object(out, NULL);
    json_write_int(out, "tick", tick);
    json_write_text(out, "event", event_kind_names[event->kind]);
    if (layout->what_key != NULL) {
        write_what(out, content, event);
    }
    if (layout->amount_key != NULL) {
        json_write_int(out, layout->amount_key, event->amount);
    }
    if (layout->parts & WITH_BUILDING) {
        entity_write_optional(out, "building", event->building, 0);
    }
    if (layout->parts & WITH_ENEMY) {
        json_write_int(out, "enemy", event->enemy);
        entity_write_id(out, "kind", content, SECTION_ENEMIES, event->enemy_kind);
        entity_write_id(out, "trait", content, SECTION_TRAITS, event->enemy_trait);
        json_write_int(out, "wave", event->wave);
        json_write_int(out, "hp", event->hp);
        json_write_int(out, "max_hp", event->max_hp);
    }
    if (layout->parts & WITH_FROM) {
        json_write_point(out, "from", event->from);
    }
    if (layout->parts & WITH_AT) {
        json_write_point(out, "at", event->at);
    }
    json_end_object(out);
}

int32_t event_keys(enum event_kind kind, const char *keys[EVENT_MAX_KEYS])
{
    const struct layout *layout = &layouts[kind];
    bool with_enemy = (layout->parts & WITH_ENEMY) != 0;
    const struct {
        const char *key;
        bool is_written;
    } all[EVENT_MAX_KEYS] = {
        {"tick", true},
        {"event", true},
        {"kind", layout->meaning == AS_PRIZE},
        {layout->what_key, layout->what_key != NULL},
        {layout->amount_key, layout->amount_key != NULL},
        {"building", (layout->parts & WITH_BUILDING) != 0},
        {"enemy", with_enemy},
        {"kind", with_enemy},
        {"trait", with_enemy},
        {"wave", with_enemy},
        {"hp", with_enemy},
        {"max_hp", with_enemy},
        {"from", (layout->parts & WITH_FROM) != 0},
        {"at", (layout->parts & WITH_AT) != 0},
    };
    int32_t count = 0;
    for (int32_t i = 0; i < EVENT_MAX_KEYS; i++) {
        if (all[i].is_written) {
            keys[count++] = all[i].key;
        }
    }
    return count;
}

static void offer_prize_kinds(struct suggestion *suggestion)
{
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        if (PRIZE_SECTIONS >> section & 1) {
            suggest_offer(suggestion, event_prize_name(section));
        }
    }
}

static void offer_what(const struct layout *layout, const struct content *content,
                       struct suggestion *suggestion)
{
    switch (layout->meaning) {
    case AS_NUMBER:
        break;
    case AS_ID:
        content_suggest_ids(content, 1U << layout->section, suggestion);
        break;
    case AS_DEPOSIT:
        suggest_offer_all(suggestion, deposit_names, DEPOSIT_COUNT);
        break;
    case AS_PRIZE_KIND:
        offer_prize_kinds(suggestion);
        break;
    case AS_PRIZE:
        content_suggest_ids(content, PRIZE_SECTIONS, suggestion);
        break;
    case AS_OUTCOME:
        suggest_offer_all(suggestion, outcome_names, OUTCOME_COUNT);
        break;
    }
}

void event_offer_names(enum event_kind kind, const char *key, const struct content *content,
                       struct suggestion *suggestion)
{
    const struct layout *layout = &layouts[kind];
    if (layout->what_key != NULL && strcmp(key, layout->what_key) == 0) {
        offer_what(layout, content, suggestion);
    } else if (strcmp(key, "event") == 0) {
        suggest_offer(suggestion, event_kind_names[kind]);
    } else if (strcmp(key, "trait") == 0) {
        content_suggest_ids(content, 1U << SECTION_TRAITS, suggestion);
    } else if (strcmp(key, "kind") == 0 && layout->meaning == AS_PRIZE) {
        offer_prize_kinds(suggestion);
    } else if (strcmp(key, "kind") == 0) {
        content_suggest_ids(content, 1U << SECTION_ENEMIES, suggestion);
    }
}

void event_log_add(struct event_log *log, const struct board *board, uint64_t kinds)
{
    for (int32_t i = 0; i < board->event_count; i++) {
        const struct event *event = &board->events[i];
        if (kinds >> event->kind & 1) {
            struct event_list *list = &log->by_kind[event->kind];
            MEMORY_RESERVE(list->items, list->capacity, list->count + 1);
            list->items[list->count++] = (struct dated_event){board->state.tick, *event};
        }
    }
}

void event_log_free(struct event_log *log)
{
    for (int32_t i = 0; i < EVENT_KIND_COUNT; i++) {
        free(log->by_kind[i].items);
    }
    *log = (struct event_log){0};
}
