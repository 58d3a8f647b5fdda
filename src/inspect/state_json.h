/* The state of a board as JSON: whole, or a field or an item of a long list at a time. */
#ifndef REDOUBT_INSPECT_STATE_JSON_H
#define REDOUBT_INSPECT_STATE_JSON_H

#include "base/buffer.h"
#include "core/state/board.h"

/* A member of the state. It has `write`, or `list` and `write_item`, or else is a plain number. */
struct state_field {
    const char *name;
    void (*write)(struct buffer *out, const char *key, const struct board *board);
    void (*list)(const struct board *board, struct handles *items); /* adds to them, in order */
    void (*write_item)(struct buffer *out, const struct board *board, int32_t slot);
    size_t number_offset; /* in `struct board_state` */
};

/* By rising `index`; then NULL. */
const struct state_field *state_field_at(int32_t index);

/* NULL if there is none of exactly that name. */
const struct state_field *state_field_named(const char *name);

void state_write_field(struct buffer *out, const char *key, const struct state_field *field,
                       const struct board *board);

/* Appends one object. */
void state_write(struct buffer *out, const struct board *board);

#endif
