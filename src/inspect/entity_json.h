/* The things on a board as JSON objects. Scripts rely on every key: add, and never rename. */
#ifndef REDOUBT_INSPECT_ENTITY_JSON_H
#define REDOUBT_INSPECT_ENTITY_JSON_H

#include "base/buffer.h"
#include "core/state/board.h"

/* Each appends one item of a list. */
void entity_write_enemy(struct buffer *out, const struct board *board, int32_t slot);
void entity_write_building(struct buffer *out, const struct board *board, int32_t slot);
void entity_write_shot(struct buffer *out, const struct board *board, int32_t tower_slot);

/* The id of an entry of the content, or null for NONE. */
void entity_write_id(struct buffer *out, const char *key, const struct content *content,
                     enum section section, int32_t index);

/* A number, or null if it equals `absent`. */
void entity_write_optional(struct buffer *out, const char *key, int32_t number, int32_t absent);

#endif
