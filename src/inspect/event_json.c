#include "inspect/event_json.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/snapshot/tables.h"

/* The members that several kinds of event show. */
enum event_part {
    WITH_ENEMY = 1 << 0,
    WITH_BUILDING = 1 << 1,
    WITH_AT = 1 << 2,
    WITH_FROM = 1 << 3,
    WITH_PLAYER = 1 << 4,
    ON_ENEMY = WITH_ENEMY | WITH_AT,
    ON_BUILDING = WITH_BUILDING | WITH_AT,
};

static bool has_building(const struct state_cursor *at)
{
    return ((const struct dated_event *)at->record)->event.building != 0;
}

#define EVENT(member) AT(dated_event, event.member)

static const struct state_field shared_fields[] = {
    {AT(dated_event, tick), TICK, KEY(1, "tick")},
    {EVENT(building), AMOUNT, KEY(6, "building"), .only = WITH_BUILDING, .shown_if = has_building},
    {EVENT(enemy), AMOUNT, KEY(7, "enemy"), .only = WITH_ENEMY},
    {EVENT(enemy_kind), ID(SECTION_ENEMIES), KEY(8, "kind"), .only = WITH_ENEMY},
    {EVENT(enemy_trait), ID(SECTION_TRAITS), OR_NONE, KEY(9, "trait"), .only = WITH_ENEMY},
    {EVENT(wave), AMOUNT, KEY(10, "wave"), .only = WITH_ENEMY},
    {EVENT(hp), ANY_NUMBER, KEY(11, "hp"), .only = WITH_ENEMY},
    {EVENT(max_hp), AMOUNT, KEY(12, "max_hp"), .only = WITH_ENEMY},
    {EVENT(from), POINT, KEY(13, "from"), .only = WITH_FROM},
    {EVENT(at), POINT, KEY(14, "at"), .only = WITH_AT},
    {EVENT(seat), SEAT, KEY(15, "player"), .only = WITH_PLAYER},
    {0},
};

#define WHAT(key) EVENT(what), KEY(4, key)
#define NAME(section) WHAT("name"), ID(section)
#define HOW_MUCH(key) EVENT(amount), ANY_NUMBER, KEY(5, key)

/* What each kind shows. Scripts rely on these keys: add, and never rename. */
static const struct {
    uint32_t parts;
    struct state_field fields[3]; /* for `what` and `amount`, and one to end the table */
} kinds[EVENT_KIND_COUNT] = {
    [EVENT_SPAWN] = {ON_ENEMY, {{HOW_MUCH("route")}}},
    [EVENT_HIT] = {ON_ENEMY | WITH_BUILDING, {{NAME(SECTION_DAMAGE_KINDS)}, {HOW_MUCH("damage")}}},
    [EVENT_STATUS] = {ON_ENEMY, {{NAME(SECTION_STATUSES)}, {HOW_MUCH("ticks")}}},
    [EVENT_RESIST] = {ON_ENEMY, {{NAME(SECTION_STATUSES)}}},
    [EVENT_DEATH] = {ON_ENEMY, {{HOW_MUCH("gold")}}},
    [EVENT_LEAK] = {ON_ENEMY, {{WHAT("sender"), SEAT}, {HOW_MUCH("lives")}}},
    [EVENT_ABILITY] = {ON_ENEMY, {{NAME(SECTION_ABILITIES)}, {HOW_MUCH("ticks")}}},
    [EVENT_CAST] = {ON_ENEMY, {{NAME(SECTION_ABILITIES)}}},
    [EVENT_HALT] = {ON_ENEMY, {{NAME(SECTION_ABILITIES)}}},
    [EVENT_STAGE] = {ON_ENEMY, {{HOW_MUCH("stage")}}},
    [EVENT_MOVED] = {.parts = ON_ENEMY | WITH_FROM},
    [EVENT_SHOT] = {ON_BUILDING | WITH_ENEMY | WITH_FROM,
                    {{NAME(SECTION_BUILDINGS)}, {HOW_MUCH("ticks")}}},
    [EVENT_IMPACT] = {ON_BUILDING | WITH_FROM,
                      {{NAME(SECTION_BUILDINGS)}, {HOW_MUCH("radius_tenths")}}},
    [EVENT_BUILD] = {ON_BUILDING, {{NAME(SECTION_BUILDINGS)}}},
    [EVENT_UPGRADE] = {ON_BUILDING, {{NAME(SECTION_BUILDINGS)}, {HOW_MUCH("tier")}}},
    [EVENT_SELL] = {ON_BUILDING, {{NAME(SECTION_BUILDINGS)}, {HOW_MUCH("gold")}}},
    [EVENT_UNDO] = {ON_BUILDING, {{NAME(SECTION_BUILDINGS)}}},
    [EVENT_JAM] = {ON_BUILDING, {{NAME(SECTION_BUILDINGS)}, {HOW_MUCH("ticks")}}},
    [EVENT_BROKEN] = {ON_BUILDING, {{NAME(SECTION_BUILDINGS)}}},
    [EVENT_DELIVERY] = {ON_BUILDING, {{WHAT("name"), CHOICE(deposit_names)}, {HOW_MUCH("units")}}},
    [EVENT_WAVE] = {0, {{WHAT("wave"), AMOUNT}, {HOW_MUCH("gold")}}},
    [EVENT_CLEARED] = {0, {{WHAT("wave"), AMOUNT}, {HOW_MUCH("gold")}}},
    [EVENT_DRAFT] = {0, {{WHAT("kind"), PRIZE_KIND}}},
    [EVENT_RELIC] = {0, {{NAME(SECTION_RELICS)}}},
    [EVENT_PLACE] = {WITH_AT,
                     {{EVENT(amount), PRIZE_KIND, KEY(3, "kind")},
                      {WHAT("name"), PRIZE(dated_event, event.amount)}}},
    [EVENT_NODE] = {WITH_AT, {{WHAT("name"), CHOICE(deposit_names)}}},
    [EVENT_UNLOCK] = {0, {{NAME(SECTION_BUILDINGS)}}},
    [EVENT_PULSE] = {0, {{WHAT("pulse"), AMOUNT}, {HOW_MUCH("gold")}}},
    [EVENT_SEND] = {0, {{NAME(SECTION_SENDS)}}},
    [EVENT_END] = {0, {{WHAT("outcome"), CHOICE(outcome_names)}}},
    [EVENT_TRADE] = {0, {{NAME(SECTION_MARKET)}}},
    [EVENT_GIFT] = {WITH_PLAYER, {{WHAT("to"), SEAT}, {HOW_MUCH("gold")}}},
    [EVENT_VOTE] = {.parts = WITH_PLAYER},
    [EVENT_TURN] = {.parts = WITH_PLAYER},
    [EVENT_COMMANDER] = {WITH_PLAYER, {{NAME(SECTION_COMMANDERS)}}},
    [EVENT_PRESENCE] = {WITH_PLAYER, {{WHAT("name"), CHOICE(presence_names)}}},
    [EVENT_DOWN] = {.parts = ON_ENEMY | WITH_PLAYER},
    [EVENT_REVIVE] = {WITH_AT | WITH_PLAYER, {{WHAT("by"), SEAT}}},
    [EVENT_FREED] = {ON_BUILDING | WITH_PLAYER, {{NAME(SECTION_BUILDINGS)}}},
    [EVENT_CHEST] = {WITH_AT, {{HOW_MUCH("gold")}}},
    [EVENT_PICKUP] = {WITH_AT | WITH_PLAYER, {{HOW_MUCH("gold")}}},
};

void event_keys_list(struct state_keys *keys, enum event_kind kind)
{
    const struct state_field table[] = {
        {EVENT(kind), .type = STATE_CHOICE, .names = event_kind_names, .low = kind, .high = kind,
         KEY(2, "event")},
        {GROUP(kinds[kind].fields)},
        {GROUP(shared_fields)},
        {0},
    };
    state_keys_list(keys, table, kinds[kind].parts);
}

void event_write(struct buffer *out, const struct board *board, const struct dated_event *event)
{
    struct state_keys keys;
    event_keys_list(&keys, event->event.kind);
    state_write_object(out, NULL, &keys, (struct state_cursor){board, .record = event});
}

static bool names_what_exists(const struct state_field *field, const struct state_cursor *at,
                              int64_t lowest)
{
    int64_t number = state_field_number(field, at);
    switch (field->type) {
    case STATE_ID:
        return number >= lowest &&
               number < at->board->content->counts[state_field_section(field, at)];
    case STATE_CHOICE:
        return number >= field->low && number <= field->high && field->names[number] != NULL;
    case STATE_SEAT:
        return number >= NONE && number < at->board->setup->seats.count;
    default:
        return true;
    }
}

bool event_is_sound(const struct board *board, const struct event *event)
{
    struct dated_event dated = {.event = *event};
    struct state_cursor at = {board, .record = &dated};
    bool may_name_none = event->kind == EVENT_HIT || event->kind == EVENT_RESIST;
    bool is_sound = event->enemy_kind != NONE || (kinds[event->kind].parts & WITH_ENEMY) == 0;
    for (const struct state_field *row = shared_fields; row->type != STATE_END; row++) {
        is_sound = is_sound && (row->type == STATE_POINT || names_what_exists(row, &at, NONE));
    }
    for (const struct state_field *row = kinds[event->kind].fields; row->type != STATE_END; row++) {
        is_sound = is_sound && names_what_exists(row, &at, may_name_none ? NONE : 0);
    }
    return is_sound;
}

void event_log_add(struct event_log *log, const struct board *board, uint64_t wanted)
{
    for (int32_t i = 0; i < board->event_count; i++) {
        const struct event *event = &board->events[i];
        if (wanted >> event->kind & 1) {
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
