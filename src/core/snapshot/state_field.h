/*
 * Each field of a board's state is declared once, as a row of a table: where it lies, what it can
 * hold, and its key in the JSON. The snapshot, the JSON writer and the expectation language all
 * walk these rows, and know no field by name. tables.h says how a row is written.
 */
#ifndef REDOUBT_CORE_SNAPSHOT_STATE_FIELD_H
#define REDOUBT_CORE_SNAPSHOT_STATE_FIELD_H

#include "core/state/board.h"

enum state_type {
    STATE_END,    /* the row that ends a table */
    STATE_NUMBER, /* from `low` to `high`. Unless `low` is below NONE, NONE is shown as null */
    STATE_FLAG,   /* true if it has a bit of `high` */
    STATE_CHOICE, /* an index in `names` */
    STATE_ID,     /* an index in a section of the content; shown as the entry's id */
    STATE_MEMBER, /* a seat on this board, in co-op */
    STATE_SEAT,   /* a rival's. The types down to here are integers with a range */
    STATE_U64,    /* shown as a string of digits */
    STATE_POINT,  /* a struct point on the board */
    STATE_HANDLE, /* saved and shown as the entity's id */
    STATE_HASH,   /* never saved */
    STATE_TEXT,   /* never saved */
    STATE_CELLS,  /* never shown: all the board's cells */
    STATE_RECORD, /* a struct with a table of `fields`; shown as an object */
    STATE_GROUP,  /* the same, but its keys are shown among those of the enclosing object */
    STATE_LIST,   /* an `item` for each index below a count */
    STATE_POOL,   /* an `item` for each entity, in order of id, with its slot for an index */
};

/* The record that a walk of the tables has reached. */
struct state_cursor {
    const struct board *board;
    const void *record;
    void *writable; /* the same record while a snapshot is being read, and otherwise NULL */
    int32_t index;  /* in the innermost list */
    void *copy;     /* room for a `locate` to build its item in */
};

/* Only the member that suits the field's type is set. */
struct state_value {
    int64_t number;
    struct point point;
    const char *text;
};

struct state_field {
    /* Its place: `offset` + index * `stride` in the record, unless `derive` computes it. */
    size_t offset;
    size_t stride;
    size_t bytes;
    struct state_value (*derive)(const struct state_cursor *at);

    /* What it holds. */
    enum state_type type;
    enum section section;
    int64_t low;
    int64_t high;
    const char *const *names;
    size_t section_offset; /* if not 0, the member of the record that names a prize's section */
    void (*suggest)(const struct content *content, uint32_t roles, struct suggestion *texts);
    const struct state_field *fields;
    size_t pool_offset; /* in the board */
    uint32_t roles;     /* of the buildings that it lists or names, as bits; 0 for any */

    /* A list's length: from `count`, or else from an int32_t that an earlier row has saved. */
    int32_t (*count)(const struct state_cursor *at);
    size_t count_offset;
    const struct state_field *item;

    /* For an item outside the list's record: finds it, or builds it in a copy of `copy_bytes`. */
    void *(*locate)(const struct state_cursor *at);
    size_t copy_bytes;
    void (*grow)(struct board *board, int32_t index); /* makes room for one about to be read */

    /* In the snapshot. `then` follows reading: it checks what a range cannot, and fills caches. */
    bool is_unsaved;
    enum revision since;
    bool (*saved_if)(const struct state_cursor *at);
    bool (*then)(struct board *board, const struct state_cursor *at);

    /* In the JSON. Where `shown_if` fails, a member is null and an item is left out. */
    const char *key;  /* NULL if it is not shown */
    int32_t position; /* among the keys of its object, from 1 */
    uint32_t only;    /* if not 0, it is shown only for these roles, or these parts of an event */
    bool is_keyed;    /* a list that is shown as an object, by the ids of `section` */
    bool (*shown_if)(const struct state_cursor *at);
};

/* The table of a struct board. */
extern const struct state_field board_fields[];

static inline struct state_cursor state_cursor_of(const struct board *board)
{
    return (struct state_cursor){.board = board, .record = board};
}

static inline size_t state_field_offset(const struct state_field *field,
                                        const struct state_cursor *at)
{
    return field->offset + (size_t)at->index * field->stride;
}

static inline const void *state_field_place(const struct state_field *field,
                                            const struct state_cursor *at)
{
    return (const char *)at->record + state_field_offset(field, at);
}

/* Loads an integer, enum or bool of any width. The range tells whether it has a sign. */
static inline int64_t state_load_number(const void *place, size_t bytes, int64_t low, int64_t high)
{
    if (bytes == sizeof(int32_t)) {
        int32_t number = *(const int32_t *)place;
        return high > INT32_MAX ? (int64_t)(uint32_t)number : number;
    }
    if (bytes == sizeof(int16_t)) {
        return low < 0 ? *(const int16_t *)place : *(const uint16_t *)place;
    }
    if (bytes == sizeof(int8_t)) {
        return low < 0 ? *(const int8_t *)place : *(const uint8_t *)place;
    }
    return *(const int64_t *)place;
}

static inline int64_t state_field_number(const struct state_field *field,
                                         const struct state_cursor *at)
{
    return state_load_number(state_field_place(field, at), field->bytes, field->low, field->high);
}

static inline enum section state_field_section(const struct state_field *field,
                                               const struct state_cursor *at)
{
    const void *member = (const char *)at->record + field->section_offset;
    return field->section_offset != 0 ? *(const enum section *)member : field->section;
}

static inline const struct pool *state_field_pool(const struct state_field *field,
                                                  const struct board *board)
{
    return (const void *)((const char *)board + field->pool_offset);
}

static inline int32_t state_field_count(const struct state_field *list,
                                        const struct state_cursor *at)
{
    const void *counter = (const char *)at->record + list->count_offset;
    return list->count != NULL ? list->count(at) : *(const int32_t *)counter;
}

#endif
