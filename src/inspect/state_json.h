/* The state of a board as JSON, from its tables: whole, or a field or a list's item at a time. */
#ifndef REDOUBT_INSPECT_STATE_JSON_H
#define REDOUBT_INSPECT_STATE_JSON_H

#include "base/buffer.h"
#include "core/snapshot/state_field.h"

enum {
    MAX_STATE_KEYS = 64,
};

/* The rows that one object shows, in order, with their offsets from the object's record. */
struct state_keys {
    int32_t count;
    struct state_field fields[MAX_STATE_KEYS];
};

/* `roles` decides on the rows that have `only`. A NULL table has no keys. */
void state_keys_list(struct state_keys *keys, const struct state_field table[], uint32_t roles);

/* NULL if there is none of exactly that name. */
const struct state_field *state_keys_find(const struct state_keys *keys, const char *key);

/*
 * In the functions below, `at` is at the record that holds the field or the list. This one returns
 * the index of each item that a list shows, as a slot. Release its `items` with free().
 */
struct handles state_list_items(const struct state_field *list, struct state_cursor at);

/* Each appends one value. The item is the one at `at.index`. */
void state_write_field(struct buffer *out, const char *key, const struct state_field *field,
                       struct state_cursor at);
void state_write_item(struct buffer *out, const struct state_field *list, struct state_cursor at);
void state_write_object(struct buffer *out, const char *key, const struct state_keys *keys,
                        struct state_cursor at);
void state_write(struct buffer *out, const struct board *board);

#endif
