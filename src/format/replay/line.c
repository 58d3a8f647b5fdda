#include "format/replay/line.h"

#include <assert.h>

#include "base/suggest.h"
#include "base/text.h"
#include "json/write.h"

enum {
    MAX_LINE_KEYS = 16,
};

enum argument {
    TAKES_ARRIVAL = 1 << 0,
    TAKES_FROM = 1 << 1,
    TAKES_WHAT = 1 << 2,
    TAKES_TURN = 1 << 3,
    TAKES_AT = 1 << 4,
    TAKES_PRIORITY = 1 << 5,
    TAKES_TRAIT = 1 << 6,
    TAKES_COUNT = 1 << 7,
    TAKES_ROUTE = 1 << 8,
    TAKES_HP = 1 << 9,
    TAKES_GOLD = 1 << 10,
};

/* By the bits above. */
static const char *const argument_keys[] = {
    "arrival", "from", "what", "turn", "at", "priority", "trait", "count", "route", "hp", "gold",
};

static const struct signature {
    uint32_t required;
    uint32_t optional;
} signatures[COMMAND_KIND_COUNT] = {
    [COMMAND_BUILD] = {TAKES_WHAT | TAKES_AT, 0},
    [COMMAND_NODE] = {TAKES_WHAT | TAKES_AT, 0},
    [COMMAND_SELL] = {TAKES_AT, 0},
    [COMMAND_UPGRADE] = {TAKES_AT, TAKES_WHAT},
    [COMMAND_TARGET] = {TAKES_AT | TAKES_PRIORITY, 0},
    [COMMAND_UNLOCK] = {TAKES_WHAT, 0},
    [COMMAND_PICK] = {TAKES_WHAT, 0},
    [COMMAND_SEND] = {TAKES_WHAT, 0},
    [COMMAND_PLACE] = {TAKES_AT, TAKES_TURN},
    [COMMAND_SPAWN] = {TAKES_WHAT, TAKES_TRAIT | TAKES_COUNT | TAKES_ROUTE | TAKES_HP},
    [COMMAND_ARRIVE] = {TAKES_ARRIVAL | TAKES_FROM, 0},
};

/* What each arrival requires besides. */
static const uint32_t arrival_arguments[ARRIVAL_COUNT] = {
    [ARRIVAL_SEND] = TAKES_WHAT,
    [ARRIVAL_GOLD] = TAKES_GOLD,
};

/* The key that tells each kind of line. */
static const char *const entry_keys[ENTRY_KIND_COUNT] = {
    [ENTRY_COMMAND] = "do",
    [ENTRY_HASH] = "hash",
    [ENTRY_EXPECT] = "expect",
    [ENTRY_END] = "end",
};

/* What an end line calls each outcome: a game that was still being played was quit. */
static const char *const ending_names[OUTCOME_COUNT] = {
    [OUTCOME_PLAYING] = "quit",
    [OUTCOME_WON] = "won",
    [OUTCOME_LOST] = "lost",
};

static struct signature signature_of(const struct command *command)
{
    struct signature signature = signatures[command->kind];
    signature.required |= command->kind == COMMAND_ARRIVE ? arrival_arguments[command->arrival] : 0;
    return signature;
}

/* Reads the keys that decide which others the line may have. */
static bool read_verb(const struct json *object, struct command *command, struct error *error)
{
    int32_t kind = 0;
    int32_t arrival = 0;
    bool sound =
        json_to_choice(json_get(object, "do"), command_kind_names, COMMAND_KIND_COUNT, &kind,
                       error) &&
        (kind != COMMAND_ARRIVE || (json_require(object, "arrival", error) &&
                                    json_to_choice(json_get(object, "arrival"), arrival_names,
                                                   ARRIVAL_COUNT, &arrival, error)));
    command->kind = (enum command_kind)kind;
    command->arrival = (enum arrival)arrival;
    return sound;
}

static bool check_command_keys(const struct json *object, struct signature signature,
                               struct error *error)
{
    const char *keys[MAX_LINE_KEYS] = {"tick", "seat", "do", "refused"};
    int32_t count = 4;
    for (int32_t i = 0; i < COUNT_OF(argument_keys); i++) {
        if ((signature.required | signature.optional) >> i & 1) {
            keys[count++] = argument_keys[i];
        }
    }
    bool sound = json_expect_keys(object, keys, count, error);
    for (int32_t i = 0; sound && i < COUNT_OF(argument_keys); i++) {
        sound = !(signature.required >> i & 1) || json_require(object, argument_keys[i], error);
    }
    return sound;
}

/* Whether a name, a cell or a route exists is for the board to say, as a refusal. */
static bool read_arguments(const struct json *object, struct command *command, struct error *error)
{
    return json_to_text(json_get(object, "what"), command->what, ID_BYTES, error) &&
           json_to_text(json_get(object, "priority"), command->what, ID_BYTES, error) &&
           json_to_text(json_get(object, "trait"), command->trait, ID_BYTES, error) &&
           json_to_point(json_get(object, "at"), INT32_MIN, INT32_MAX, &command->at, error) &&
           json_to_i32(json_get(object, "turn"), 0, DIRECTION_COUNT - 1, &command->turn, error) &&
           json_to_i32(json_get(object, "count"), 1, INT32_MAX, &command->count, error) &&
           json_to_i32(json_get(object, "route"), INT32_MIN, INT32_MAX, &command->route, error) &&
           json_to_i32(json_get(object, "hp"), 1, MAX_HP, &command->hp, error) &&
           json_to_i32(json_get(object, "from"), 0, MAX_SEATS - 1, &command->from, error) &&
           json_to_i32(json_get(object, "gold"), 0, INT32_MAX, &command->gold, error);
}

static bool read_command(const struct json *object, struct entry *entry, struct error *error)
{
    int32_t reason = NONE; /* among those after REFUSAL_NONE */
    bool sound = read_verb(object, &entry->command, error) &&
                 check_command_keys(object, signature_of(&entry->command), error) &&
                 read_arguments(object, &entry->command, error) &&
                 json_to_choice(json_get(object, "refused"), refusal_names + 1, REFUSAL_COUNT - 1,
                                &reason, error);
    entry->refused = (enum refusal)(reason + 1);
    return sound;
}

static bool read_end(const struct json *object, int32_t seats, struct entry *entry,
                     struct error *error)
{
    static const char *const keys[] = {"tick", "end", "winners"};
    const struct json *winners = json_get(object, "winners");
    int32_t outcome = 0;
    if (!json_expect_keys(object, keys, COUNT_OF(keys) - (seats == 0), error) ||
        !json_to_choice(json_get(object, "end"), ending_names, OUTCOME_COUNT, &outcome, error) ||
        !json_expect_array(winners, 0, seats, error)) {
        return false;
    }
    entry->outcome = (enum outcome)outcome;
    JSON_FOR_EACH (winner, winners) {
        int32_t seat = 0;
        if (!json_to_i32(winner, 0, seats - 1, &seat, error)) {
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
        if (text_find(member->key, argument_keys, COUNT_OF(argument_keys)) < 0) {
            suggest_offer_all(&suggestion, entry_keys, ENTRY_KIND_COUNT);
        }
    }
    return json_fail(object, error, "expected one of \"do\", \"expect\", \"hash\" and \"end\"%s",
                     suggestion.nearest != NULL ? suggest_hint(&suggestion) : "");
}

static bool read_stamp(const struct json *object, int32_t seats, struct entry *entry,
                       struct error *error)
{
    const struct json *tick = json_get(object, "tick");
    if (json_is(tick, JSON_NUMBER) && tick->number > MAX_GAME_TICKS) {
        return json_fail(tick, error, "found %.16g; the limit of a game is %d ticks (24 hours)",
                         tick->number, MAX_GAME_TICKS);
    }
    bool needs_seat = seats > 0 && entry->kind != ENTRY_END;
    return json_require(object, "tick", error) &&
           json_to_i32(tick, 0, MAX_GAME_TICKS, &entry->tick, error) &&
           (!needs_seat || json_require(object, "seat", error)) &&
           json_to_i32(json_get(object, "seat"), 0, seats > 0 ? seats - 1 : 0, &entry->seat, error);
}

/* A board does not know its own seat, so it could not refuse this. */
static bool check_rival(const struct json *object, int32_t seats, const struct entry *entry,
                        struct error *error)
{
    const struct json *from = json_get(object, "from");
    return from == NULL || seats == 0 || entry->command.from != entry->seat ||
           json_mismatch(from, "a rival's seat, and not the line's own", error);
}

bool entry_read(const struct json *object, int32_t seats, struct entry *entry, struct error *error)
{
    *entry = (struct entry){0};
    if (!read_kind(object, &entry->kind, error)) {
        return false;
    }
    bool sound = entry->kind == ENTRY_COMMAND ? read_command(object, entry, error)
                 : entry->kind == ENTRY_END   ? read_end(object, seats, entry, error)
                                              : read_check(object, entry, error);
    return sound && read_stamp(object, seats, entry, error) &&
           check_rival(object, seats, entry, error);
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

static void write_if_set(struct buffer *out, const char *key, int32_t number)
{
    if (number != 0) {
        json_write_int(out, key, number);
    }
}

static void write_command(struct buffer *out, const struct command *command)
{
    struct signature signature = signature_of(command);
    uint32_t takes = signature.required | signature.optional;
    json_write_text(out, "do", command_kind_names[command->kind]);
    if (takes & TAKES_ARRIVAL) {
        json_write_text(out, "arrival", arrival_names[command->arrival]);
        json_write_int(out, "from", command->from);
    }
    if (takes & TAKES_GOLD) {
        json_write_int(out, "gold", command->gold);
    }
    if (takes & TAKES_WHAT) {
        write_name(out, "what", command->what);
    }
    if (takes & TAKES_TURN) {
        json_write_int(out, "turn", command->turn);
    }
    if (takes & TAKES_AT) {
        json_write_point(out, "at", command->at);
    }
    if (takes & TAKES_PRIORITY) {
        write_name(out, "priority", command->what);
    }
    if (takes & TAKES_COUNT) {
        write_name(out, "trait", command->trait);
        write_if_set(out, "count", command->count);
        write_if_set(out, "route", command->route);
        write_if_set(out, "hp", command->hp);
    }
}

static void write_end(struct buffer *out, const struct entry *entry, int32_t seats)
{
    json_write_text(out, "end", ending_names[entry->outcome]);
    if (seats > 0) {
        json_begin_array(out, "winners");
        for (int32_t seat = 0; seat < seats; seat++) {
            if (entry->winners >> seat & 1) {
                json_write_int(out, NULL, seat);
            }
        }
        json_end_array(out);
    }
}

void entry_write(struct buffer *out, const struct entry *entry, int32_t seats)
{
    assert(entry->kind != ENTRY_EXPECT);
    buffer_append_byte(out, '{');
    json_write_int(out, "tick", entry->tick);
    if (seats > 0 && entry->kind != ENTRY_END) {
        json_write_int(out, "seat", entry->seat);
    }
    if (entry->kind == ENTRY_COMMAND) {
        write_command(out, &entry->command);
    } else if (entry->kind == ENTRY_HASH) {
        json_write_text(out, "hash", entry->hash);
    } else {
        write_end(out, entry, seats);
    }
    if (entry->refused != REFUSAL_NONE) {
        json_write_text(out, "refused", refusal_names[entry->refused]);
    }
    json_end_object(out);
}
