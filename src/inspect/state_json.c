#include "inspect/state_json.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "json/write.h"

/*
 * Copies each row to the index of its position, with those of groups among them. A group that lies
 * at an offset can show only plain members, since a function would be given the wrong record.
 */
static void place_keys(struct state_keys *keys, const struct state_field *field, size_t offset,
                       uint32_t roles)
{
    for (; field != NULL && field->type != STATE_END; field++) {
        if (field->only != 0 && (field->only & roles) == 0) {
            continue;
        }
        if (field->type == STATE_GROUP) {
            place_keys(keys, field->fields, offset + field->offset, roles);
        } else if (field->key != NULL) {
            assert(field->position > 0 && field->position <= MAX_STATE_KEYS);
            struct state_field *copy = &keys->fields[field->position - 1];
            assert(copy->key == NULL && "two keys have one position");
            assert(offset == 0 || (field->bytes > 0 && field->shown_if == NULL));
            *copy = *field;
            copy->offset += offset;
        }
    }
}

void state_keys_list(struct state_keys *keys, const struct state_field table[], uint32_t roles)
{
    for (int32_t i = 0; i < MAX_STATE_KEYS; i++) {
        keys->fields[i].key = NULL;
    }
    place_keys(keys, table, 0, roles);
    keys->count = 0;
    for (int32_t i = 0; i < MAX_STATE_KEYS; i++) {
        if (keys->fields[i].key != NULL) {
            keys->fields[keys->count++] = keys->fields[i];
        }
    }
}

const struct state_field *state_keys_find(const struct state_keys *keys, const char *key)
{
    for (int32_t i = 0; i < keys->count; i++) {
        if (strcmp(key, keys->fields[i].key) == 0) {
            return &keys->fields[i];
        }
    }
    return NULL;
}

/* An item that is built in a copy cannot be left out, so none is built just to be counted. */
static bool is_shown(const struct state_field *list, struct state_cursor at)
{
    const struct state_field *item = list->item;
    if (item->locate != NULL && item->copy_bytes == 0) {
        at.record = item->locate(&at);
    }
    return (list->roles == 0 || (list->roles >> board_kind_of(at.board, at.record)->role & 1)) &&
           (item->shown_if == NULL || item->shown_if(&at));
}

struct handles state_list_items(const struct state_field *list, struct state_cursor at)
{
    const struct pool *pool = list->type == STATE_POOL ? state_field_pool(list, at.board) : NULL;
    int32_t count = pool != NULL ? pool->active : state_field_count(list, &at);
    struct handles items = {0};
    MEMORY_RESERVE(items.items, items.capacity, count);
    if (pool != NULL) {
        pool_list(pool, items.items);
    }
    for (int32_t i = 0; i < count; i++) {
        at.index = pool != NULL ? items.items[i].slot : i;
        if (is_shown(list, at)) {
            items.items[items.count++].slot = at.index;
        }
    }
    return items;
}

static struct state_value value_of(const struct state_field *field, const struct state_cursor *at)
{
    if (field->derive != NULL) {
        return field->derive(at);
    }
    const void *place = state_field_place(field, at);
    if (field->type == STATE_POINT) {
        return (struct state_value){.point = *(const struct point *)place};
    }
    if (field->type == STATE_HANDLE) {
        const struct handle *handle = place;
        bool is_live = pool_holds(state_field_pool(field, at->board), *handle);
        return (struct state_value){.number = is_live ? handle->id : NONE};
    }
    return (struct state_value){.number = state_field_number(field, at)};
}

static void write_scalar(struct buffer *out, const char *key, const struct state_field *field,
                         const struct state_cursor *at)
{
    struct state_value value = value_of(field, at);
    if (field->type == STATE_CHOICE) {
        value.text = field->names[value.number];
    } else if (field->type == STATE_ID && value.number != NONE) {
        enum section section = state_field_section(field, at);
        value.text = content_label(at->board->content, section, (int32_t)value.number)->id;
    }
    if (value.text != NULL) {
        json_write_text(out, key, value.text);
    } else if (field->type == STATE_FLAG) {
        json_write_bool(out, key, (value.number & field->high) != 0);
    } else if (field->type == STATE_POINT) {
        json_write_point(out, key, value.point);
    } else if (field->type == STATE_U64) {
        json_write_u64(out, key, (uint64_t)value.number);
    } else if (field->type == STATE_HASH) {
        json_write_hash(out, key, (uint64_t)value.number);
    } else if (field->type == STATE_TEXT || (value.number == NONE && field->low >= NONE)) {
        json_write_null(out, key);
    } else {
        json_write_int(out, key, value.number);
    }
}

static void write_list(struct buffer *out, const char *key, const struct state_field *list,
                       struct state_cursor at)
{
    struct handles items = state_list_items(list, at);
    (list->is_keyed ? json_begin_object : json_begin_array)(out, key);
    for (int32_t i = 0; i < items.count; i++) {
        at.index = items.items[i].slot;
        const char *id =
            list->is_keyed ? content_label(at.board->content, list->section, at.index)->id : NULL;
        state_write_item(out, id, list, at);
    }
    (list->is_keyed ? json_end_object : json_end_array)(out);
    free(items.items);
}

void state_write_field(struct buffer *out, const char *key, const struct state_field *field,
                       struct state_cursor at)
{
    if (field->shown_if != NULL && !field->shown_if(&at)) {
        json_write_null(out, key);
    } else if (field->type == STATE_RECORD) {
        struct state_keys keys;
        state_keys_list(&keys, field->fields, field->roles);
        at.record = state_field_place(field, &at);
        state_write_object(out, key, &keys, at);
    } else if (field->item != NULL) {
        write_list(out, key, field, at);
    } else {
        write_scalar(out, key, field, &at);
    }
}

void state_write_item(struct buffer *out, const char *key, const struct state_field *list,
                      struct state_cursor at)
{
    struct state_field item = *list->item;
    item.roles = list->roles;
    at.copy = memory_new(item.copy_bytes, 1);
    at.record = item.locate != NULL ? item.locate(&at) : at.record;
    state_write_field(out, key, &item, at);
    free(at.copy);
}

void state_write_object(struct buffer *out, const char *key, const struct state_keys *keys,
                        struct state_cursor at)
{
    json_begin_object(out, key);
    for (int32_t i = 0; i < keys->count; i++) {
        state_write_field(out, keys->fields[i].key, &keys->fields[i], at);
    }
    json_end_object(out);
}

void state_write(struct buffer *out, const struct board *board)
{
    const struct state_field root = {.type = STATE_RECORD, .fields = board_fields};
    state_write_field(out, NULL, &root, state_cursor_of(board));
}
