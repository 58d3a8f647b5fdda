#include "format/replay/line.h"

#include <assert.h>
#include <inttypes.h>

#include "base/suggest.h"
#include "base/text.h"
#include "base/utf8.h"
#include "json/write.h"

enum {
    COMMON_KEY_COUNT = 4, /* that a command of any kind may have */
};

/* The key that tells each kind of line. */
static const char *const entry_keys[ENTRY_KIND_COUNT] = {
    [ENTRY_COMMAND] = "do", [ENTRY_HASH] = "hash", [ENTRY_EXPECT] = "expect",
    [ENTRY_END] = "end",    [ENTRY_NOTE] = "note",
};

const char *const entry_ending_names[OUTCOME_COUNT] = {
    [OUTCOME_PLAYING] = "quit",
    [OUTCOME_WON] = "won",
    [OUTCOME_LOST] = "lost",
};

/* Reads the keys that decide which others the line may have. */
static bool read_command_name(const struct json *object, struct command *command,
                              struct error *error)
{
    const char *names[COMMAND_KIND_COUNT];
    for (int32_t i = 0; i < COMMAND_KIND_COUNT; i++) {
        names[i] = command_types[i].name;
    }
    int32_t kind = 0;
    int32_t arrival = 0;
    bool sound = json_to_choice(json_get(object, "do"), names, COMMAND_KIND_COUNT, &kind, error) &&
                 (!(command_types[kind].required & ARG(ARRIVAL)) ||
                  (json_require(object, "arrival", error) &&
                   json_to_choice(json_get(object, "arrival"), arrival_names, ARRIVAL_COUNT,
                                  &arrival, error)));
    command->kind = (enum command_kind)kind;
    command->arrival = (enum arrival)arrival;
    return sound;
}

static bool check_command_keys(const struct json *object, const struct command *command,
                               bool is_in_replay, struct error *error)
{
    uint32_t required = command_required_keys(command);
    const char *keys[COMMON_KEY_COUNT + COMMAND_KEY_COUNT] = {"do", "tick", "seat", "refused"};
    int32_t count = is_in_replay ? COMMON_KEY_COUNT : 1;
    for (int32_t key = 0; key < COMMAND_KEY_COUNT; key++) {
        if ((required | command_types[command->kind].optional) >> key & 1) {
            keys[count++] = command_fields[key].name;
        }
    }
    bool sound = json_expect_keys(object, keys, count, error);
    for (int32_t key = 0; sound && key < COMMAND_KEY_COUNT; key++) {
        sound = !(required >> key & 1) || json_require(object, command_fields[key].name, error);
    }
    return sound;
}

static bool read_arguments(const struct json *object, struct command *command, struct error *error)
{
    bool sound = true;
    uint32_t allowed = command_required_keys(command) | command_types[command->kind].optional;
    for (; sound && allowed != 0; allowed &= allowed - 1) {
        const struct command_field *field = &command_fields[__builtin_ctz(allowed)];
        const struct json *value = json_get(object, field->name);
        void *place = (char *)command + field->offset;
        if (field->value == VALUE_ID) {
            sound = json_to_text(value, place, ID_BYTES, error);
        } else if (field->value == VALUE_POINT) {
            sound = json_to_point(value, INT32_MIN, INT32_MAX, place, error);
        } else if (field->value == VALUE_NUMBER) {
            sound = json_to_i32(value, field->low, field->high, place, error);
        }
    }
    return sound;
}

static bool is_argument(const char *key)
{
    for (int32_t i = 0; i < COMMAND_KEY_COUNT; i++) {
        if (text_same(key, command_fields[i].name)) {
            return true;
        }
    }
    return false;
}

static bool read_command(const struct json *object, struct entry *entry, struct error *error)
{
    int32_t reason = NONE; /* among those after REFUSAL_NONE */
    bool sound = read_command_name(object, &entry->command, error) &&
                 check_command_keys(object, &entry->command, true, error) &&
                 read_arguments(object, &entry->command, error) &&
                 json_to_choice(json_get(object, "refused"), refusal_names + 1, REFUSAL_COUNT - 1,
                                &reason, error);
    entry->refused = (enum refusal)(reason + 1);
    return sound;
}

bool entry_read_command(const struct json *object, struct command *command, struct error *error)
{
    *command = (struct command){0};
    return json_require(object, "do", error) && read_command_name(object, command, error) &&
           check_command_keys(object, command, false, error) &&
           read_arguments(object, command, error);
}

static bool read_end(const struct json *object, int32_t seat_count, struct entry *entry,
                     struct error *error)
{
    static const char *const keys[] = {"tick", "end", "winners"};
    const struct json *winners = json_get(object, "winners");
    int32_t outcome = 0;
    if (!json_expect_keys(object, keys, COUNT_OF(keys) - (seat_count == 1), error) ||
        !json_to_choice(json_get(object, "end"), entry_ending_names, OUTCOME_COUNT, &outcome,
                        error) ||
        !json_expect_array(winners, 0, seat_count, error)) {
        return false;
    }
    entry->outcome = (enum outcome)outcome;
    JSON_FOR_EACH (winner, winners) {
        int32_t seat = 0;
        if (!json_to_i32(winner, 0, seat_count - 1, &seat, error)) {
            return false;
        }
        entry->winners |= UINT32_C(1) << seat;
    }
    return true;
}

static bool read_check(const struct json *object, struct entry *entry, struct error *error)
{
    const char *const keys[] = {"tick", "seat", entry_keys[entry->kind]};
    return json_expect_keys(object, keys, COUNT_OF(keys), error) &&
           json_to_text(json_get(object, "hash"), entry->hash, sizeof entry->hash, error) &&
           json_expect(json_get(object, "expect"), JSON_OBJECT, error);
}

static bool read_note(const struct json *object, struct entry *entry, struct error *error)
{
    static const char *const keys[] = {"tick", "seat", "note"};
    const struct json *note = json_get(object, "note");
    if (!json_expect_keys(object, keys, COUNT_OF(keys), error) ||
        !json_expect(note, JSON_STRING, error)) {
        return false;
    }
    if (utf8_count(note->text) > MAX_NOTE_CHARACTERS) {
        return json_fail(note, error, "found %" PRId32 " characters; the limit is %d",
                         utf8_count(note->text), MAX_NOTE_CHARACTERS);
    }
    text_sanitize(entry->note, sizeof entry->note, note->text);
    return true;
}

static bool read_kind(const struct json *object, enum entry_kind *kind, struct error *error)
{
    if (!json_expect(object, JSON_OBJECT, error)) {
        return false;
    }
    for (int32_t i = 0; i < ENTRY_KIND_COUNT; i++) {
        if (json_get(object, entry_keys[i]) != NULL) {
            *kind = (enum entry_kind)i;
            return true;
        }
    }
    if (json_get(object, "redoubt") != NULL) {
        return json_fail(object, error, "found a second header; a file holds one game");
    }
    struct suggestion suggestion = {0};
    for (const struct json *member = object->first; member != NULL && suggestion.nearest == NULL;
         member = member->next) {
        suggestion = (struct suggestion){.typed = member->key};
        if (!is_argument(member->key)) {
            suggest_offer_all(&suggestion, entry_keys, ENTRY_KIND_COUNT);
        }
    }
    return json_fail(object, error,
                     "expected one of \"do\", \"expect\", \"hash\", \"note\" and \"end\"%s",
                     suggestion.nearest != NULL ? suggest_hint(&suggestion) : "");
}

static bool read_tick_and_seat(const struct json *object, int32_t seat_count, struct entry *entry,
                               struct error *error)
{
    const struct json *tick = json_get(object, "tick");
    if (json_is(tick, JSON_NUMBER) && tick->number > MAX_GAME_TICKS) {
        return json_fail(tick, error, "found %.16g; the limit of a game is %d ticks (24 hours)",
                         tick->number, MAX_GAME_TICKS);
    }
    bool needs_seat = seat_count > 1 && entry->kind != ENTRY_END;
    return json_require(object, "tick", error) &&
           json_to_i32(tick, 0, MAX_GAME_TICKS, &entry->tick, error) &&
           (!needs_seat || json_require(object, "seat", error)) &&
           json_to_i32(json_get(object, "seat"), 0, seat_count - 1, &entry->seat, error);
}

/* A board does not know its own seat, so it could not refuse this. */
static bool check_rival(const struct json *object, int32_t seat_count, const struct entry *entry,
                        struct error *error)
{
    const struct json *from = json_get(object, "from");
    return from == NULL || seat_count == 1 || entry->command.from != entry->seat ||
           json_mismatch(from, "a rival's seat, and not the line's own", error);
}

bool entry_read(const struct json *object, int32_t seat_count, struct entry *entry,
                struct error *error)
{
    *entry = (struct entry){0};
    if (!read_kind(object, &entry->kind, error)) {
        return false;
    }
    bool sound = entry->kind == ENTRY_COMMAND ? read_command(object, entry, error)
                 : entry->kind == ENTRY_END   ? read_end(object, seat_count, entry, error)
                 : entry->kind == ENTRY_NOTE  ? read_note(object, entry, error)
                                              : read_check(object, entry, error);
    sound = sound && read_tick_and_seat(object, seat_count, entry, error) &&
            check_rival(object, seat_count, entry, error);
    entry->command.seat = entry->seat;
    return sound;
}

/* Names are read in any letter case, and written in one. */
static void write_name(struct buffer *out, const char *key, const char *name)
{
    char lower[ID_BYTES] = "";
    for (size_t i = 0; i + 1 < sizeof lower && name[i] != '\0'; i++) {
        lower[i] = text_lower(name[i]);
    }
    if (lower[0] != '\0') {
        json_write_text(out, key, lower);
    }
}

static void write_argument(struct buffer *out, const struct command_field *field,
                           const struct command *command)
{
    const void *place = (const char *)command + field->offset;
    switch (field->value) {
    case VALUE_ARRIVAL:
        json_write_text(out, field->name, arrival_names[command->arrival]);
        break;
    case VALUE_ID:
        write_name(out, field->name, place);
        break;
    case VALUE_POINT:
        json_write_point(out, field->name, *(const struct point *)place);
        break;
    case VALUE_NUMBER:
        if (*(const int32_t *)place != 0 || !field->omits_zero) {
            json_write_int(out, field->name, *(const int32_t *)place);
        }
        break;
    }
}

static void write_command(struct buffer *out, const struct command *command)
{
    const struct command_type *type = &command_types[command->kind];
    uint32_t keys = command_required_keys(command) | type->optional;
    json_write_text(out, "do", type->name);
    for (int32_t key = 0; key < COMMAND_KEY_COUNT; key++) {
        if (keys >> key & 1) {
            write_argument(out, &command_fields[key], command);
        }
    }
}

static void write_end(struct buffer *out, const struct entry *entry, int32_t seat_count)
{
    json_write_text(out, "end", entry_ending_names[entry->outcome]);
    if (seat_count > 1) {
        json_begin_array(out, "winners");
        for (int32_t seat = 0; seat < seat_count; seat++) {
            if (entry->winners >> seat & 1) {
                json_write_int(out, NULL, seat);
            }
        }
        json_end_array(out);
    }
}

void entry_write(struct buffer *out, const struct entry *entry, int32_t seat_count)
{
    assert(entry->kind != ENTRY_EXPECT);
    buffer_append_byte(out, '{');
    json_write_int(out, "tick", entry->tick);
    if (seat_count > 1 && entry->kind != ENTRY_END) {
        json_write_int(out, "seat", entry->seat);
    }
    if (entry->kind == ENTRY_COMMAND) {
        write_command(out, &entry->command);
    } else if (entry->kind == ENTRY_HASH) {
        json_write_text(out, "hash", entry->hash);
    } else if (entry->kind == ENTRY_NOTE) {
        json_write_text(out, "note", entry->note);
    } else {
        write_end(out, entry, seat_count);
    }
    if (entry->refused != REFUSAL_NONE) {
        json_write_text(out, "refused", refusal_names[entry->refused]);
    }
    json_end_object(out);
}
