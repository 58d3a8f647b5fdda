/*
 * Reads JSON into structs by tables. A row names a key, the member that it fills, and what it may
 * hold, so that a new field of content is one line and cannot go unchecked.
 */
#ifndef REDOUBT_FORMAT_CONTENT_SCHEMA_H
#define REDOUBT_FORMAT_CONTENT_SCHEMA_H

#include <stddef.h>

#include "base/buffer.h"
#include "core/content/content.h"
#include "core/revision.h"
#include "json/json.h"

/* What a load that goes on past its faults has found. Start one zeroed, and free `lines`. */
struct content_faults {
    bool lacks_entries; /* a file could not be read, so an id that is unknown may be no fault */
    struct buffer lines;
    int32_t count;
};

/* Every entry has its id before any is read, so entries may refer to each other in any order. */
struct schema_reader {
    struct content *content;
    const struct json **entries[SECTION_COUNT]; /* what each is read from */
    int32_t revision;                           /* a key of a later one is refused */
    struct error *error;
    struct content_faults *faults; /* or NULL, to stop at the first */
};

enum field_type {
    FIELD_NUMBER,    /* int32_t from `low` to `high` */
    FIELD_FLAG,      /* bool */
    FIELD_TEXT,      /* char[bytes] */
    FIELD_CHOICE,    /* the index of one of `high` `names` */
    FIELD_REFERENCE, /* the index of an id in `section`; NONE for "none" */
    FIELD_RECORD,    /* a struct, by `schema` */
    FIELD_SET,       /* a list of choices or references, `item`, as a mask */
    FIELD_LIST,      /* `low` to `high` of `item`, `bytes` apart; an int32_t counts them */
    FIELD_KEYED,     /* an `item`, `bytes` apart, for each of `high` `names`, which are the keys */
    FIELD_CUSTOM,    /* `read` is given the whole struct */
};

struct schema;

struct schema_field {
    const char *key;
    size_t offset;
    enum field_type type;
    bool required;
    enum revision since; /* that brings the key, if it is not of the first */
    int32_t fallback;    /* when left out. Recordings rely on it, so it never changes */
    int32_t low;
    int32_t high;
    enum section section;
    size_t bytes;
    size_t count_offset;
    const char *const *names;
    const struct schema_field *item;
    const struct schema *schema;
    bool (*read)(const struct schema_reader *reader, const struct json *value, void *record);
};

struct schema {
    const struct schema_field *fields; /* in the order of reading */
    int32_t count;

    /* Optional: what must hold between the fields, once they are read. */
    bool (*finish)(const struct schema_reader *reader, const struct json *object, void *record);
};

/* Call after a failure. If faults are being listed, adds its error and returns whether to go on. */
bool schema_note_fault(const struct schema_reader *reader);

/* Fails with no message, for a fault that may only be a consequence of one that is listed. */
bool schema_fail_quietly(const struct schema_reader *reader);

/* Refuses `value`, which is a `noun`, in content for rules older than `since`. */
bool schema_check_revision(const struct schema_reader *reader, const struct json *value,
                           const char *noun, enum revision since);

/* Gives each field its fallback. */
void schema_reset(const struct schema *schema, void *record);

/* Reads the fields that `object` has over those of `record`. */
bool schema_read(const struct schema_reader *reader, const struct schema *schema,
                 const struct json *object, void *record);

/* Reads one value into `place`. */
bool schema_read_field(const struct schema_reader *reader, const struct schema_field *field,
                       const struct json *value, void *place);

/*
 * Refuses each of `keys` that has no bit in `allowed`, because the `noun` called `name` would
 * ignore it. A key that is refused can be given a meaning later without changing any old file.
 */
bool schema_check_allowed(const struct json *object, const char *const keys[], int32_t count,
                          uint32_t allowed, const char *noun, const char *name,
                          struct error *error);

/* Makes the key of `entry` the label's id, and its name until another is read. */
bool label_from_key(const struct json *entry, struct label *label, struct error *error);

/* How the tables are written: a row is {AT(struct, member), WHAT IT HOLDS}. */
#define AT(record, member) .key = #member, .offset = offsetof(struct record, member)
#define REQUIRED .required = true

#define NUMBER(from, to) .type = FIELD_NUMBER, .low = (from), .high = (to)
#define AMOUNT(from) NUMBER(from, MAX_CONTENT_AMOUNT)
#define PERCENT(from) NUMBER(from, MAX_CONTENT_PCT)
#define TICKS(from) NUMBER(from, MAX_CONTENT_TICKS)
#define TENTHS NUMBER(0, MAX_RANGE_TENTHS)
#define WAVE(from) NUMBER(from, MAX_WAVE)
#define SHARE NUMBER(0, 100)
#define WEIGHT NUMBER(0, 1000)
#define FLAG .type = FIELD_FLAG
#define CHOICE(list) .type = FIELD_CHOICE, .names = (list), .high = COUNT_OF(list)
#define REFERENCE(to) .type = FIELD_REFERENCE, .section = (to), .fallback = NONE
#define RECORD(of) .type = FIELD_RECORD, .schema = &(of)
#define CUSTOM(reader) .type = FIELD_CUSTOM, .read = (reader)

#define ITEM(...) .item = (&(const struct schema_field){__VA_ARGS__})
#define SET(...) .type = FIELD_SET, ITEM(__VA_ARGS__)
#define KEYED(list, element, ...)                                                           \
    .type = FIELD_KEYED, .names = (list), .high = COUNT_OF(list), .bytes = sizeof(element), \
    ITEM(__VA_ARGS__)
#define LIST(record, member, counter, fewest, ...)                                  \
    .offset = offsetof(struct record, member), .type = FIELD_LIST, .low = (fewest), \
    .high = COUNT_OF(((struct record *)NULL)->member),                              \
    .bytes = sizeof(((struct record *)NULL)->member[0]),                            \
    .count_offset = offsetof(struct record, counter), ITEM(__VA_ARGS__)

#define SCHEMA(fields, finish)               \
    {                                        \
        (fields), COUNT_OF(fields), (finish) \
    }

/* The two rows of any struct that starts with a label. */
#define LABEL_NAME AT(label, name), .type = FIELD_TEXT, .bytes = NAME_BYTES
#define LABEL_ABOUT AT(label, about), .type = FIELD_TEXT, .bytes = ABOUT_BYTES

/* The two rows of a look, which lie flat in their entry. */
#define LOOK_GLYPH(record)                                                             \
    .key = "glyph", .offset = offsetof(struct record, look.glyph), .type = FIELD_TEXT, \
    .bytes = sizeof(((struct look *)NULL)->glyph)
#define LOOK_COLOUR(record) \
    .key = "colour", .offset = offsetof(struct record, look.colour), CHOICE(hue_names)

/* Checks the glyph, or takes the id's first letter for one. */
bool look_finish(const struct schema_reader *reader, const struct json *object,
                 const struct label *label, struct look *look);

#define PURSE KEYED(resource_names, int32_t, AMOUNT(0))

#endif
