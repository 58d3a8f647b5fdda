#include "inspect/state_json.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "json/write.h"

/*
 * Copies each row to the index of its position, with those of groups among them, and sets that bit
 * of `placed`. A group that lies at an offset can show only plain members, since a function would
 * be given the wrong record.
 */
static void place_keys(struct state_keys *keys, uint64_t *placed, const struct state_field *field,
                       size_t offset, uint32_t roles)
{
    for (; field != NULL && field->type != STATE_END; field++) {
        if (field->only != 0 && (field->only & roles) == 0) {
            continue;
        }
        if (field->type == STATE_GROUP) {
            place_keys(keys, placed, field->fields, offset + field->offset, roles);
        } else if (field->key != NULL) {
            assert(field->position > 0 && field->position <= MAX_STATE_KEYS);
            struct state_field *copy = &keys->fields[field->position - 1];
            uint64_t bit = UINT64_C(1) << (field->position - 1);
            assert((*placed & bit) == 0 && "two keys have one position");
            assert(offset == 0 || (field->bytes > 0 && field->shown_if == NULL));
            *copy = *field;
            copy->offset += offset;
            *placed |= bit;
        }
    }
}

void state_keys_list(struct state_keys *keys, const struct state_field table[], uint32_t roles)
{
    static_assert(MAX_STATE_KEYS <= 64, "each position has a bit");
    uint64_t placed = 0;
    place_keys(keys, &placed, table, 0, roles);
    keys->count = 0;
    for (int32_t i = 0; placed != 0; i++, placed >>= 1) {
        if ((placed & 1) != 0 && keys->count++ < i) {
            keys->fields[keys->count - 1] = keys->fields[i];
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

/*
 * Moves `at` from the list's record to the item's. An item that is built in a copy cannot be left
 * out, so none is built just to be counted.
 */
static bool is_shown(const struct state_field *list, struct state_cursor *at)
{
    const struct state_field *item = list->item;
    if (item->locate != NULL && item->copy_bytes == 0) {
        at->record = item->locate(at);
    }
    return (list->roles == 0 || (list->roles >> board_kind_of(at->board, at->record)->role & 1)) &&
           (item->shown_if == NULL || item->shown_if(at));
}

struct handles state_list_items(const struct state_field *list, struct state_cursor at)
{
    const void *holder = at.record;
    const struct pool *pool = list->type == STATE_POOL ? state_field_pool(list, at.board) : NULL;
    int32_t count = pool != NULL ? pool->span : state_field_count(list, &at);
    struct handles items = {0};
    for (at.index = 0; at.index < count; at.index++) {
        at.record = holder;
        if ((pool == NULL || pool_is_live(pool, at.index)) && is_shown(list, &at)) {
            MEMORY_RESERVE(items.items, items.capacity, items.count + 1);
            items.items[items.count++] =
                pool != NULL ? pool_handle(pool, at.index) : (struct handle){.slot = at.index};
        }
    }
    if (pool != NULL) {
        handles_sort(&items);
    }
    return items;
}

static inline int64_t number_of(const struct state_field *field, const struct state_cursor *at)
{
    return field->derive != NULL ? field->derive(at).number : state_field_number(field, at);
}

static void write_number(struct buffer *out, const char *key, const struct state_field *field,
                         int64_t number)
{
    if (number == NONE && field->low >= NONE) {
        json_write_null(out, key);
    } else {
        json_write_int(out, key, number);
    }
}

static const char *id_of(const struct state_field *field, const struct state_cursor *at)
{
    int32_t index = (int32_t)number_of(field, at);
    enum section section = state_field_section(field, at);
    return index != NONE ? content_label(at->board->content, section, index)->id : NULL;
}

static int32_t entity_of(const struct state_field *field, const struct state_cursor *at)
{
    const struct handle *handle = state_field_place(field, at);
    return pool_holds(state_field_pool(field, at->board), *handle) ? handle->id : NONE;
}

static struct point point_of(const struct state_field *field, const struct state_cursor *at)
{
    return field->derive != NULL ? field->derive(at).point
                                 : *(const struct point *)state_field_place(field, at);
}

static void write_record(struct buffer *out, const char *key, const struct state_field *field,
                         const struct state_cursor *at);
static void write_list(struct buffer *out, const char *key, const struct state_field *list,
                       const struct state_cursor *at);

static void write_value(struct buffer *out, const char *key, const struct state_field *field,
                        const struct state_cursor *at)
{
    switch (field->type) {
    case STATE_NUMBER:
    case STATE_MEMBER:
    case STATE_SEAT:
        write_number(out, key, field, number_of(field, at));
        break;
    case STATE_FLAG:
        json_write_bool(out, key, (number_of(field, at) & field->high) != 0);
        break;
    case STATE_CHOICE:
        json_write_text(out, key, field->names[number_of(field, at)]);
        break;
    case STATE_ID:
        json_write_text(out, key, id_of(field, at));
        break;
    case STATE_U64:
        json_write_u64(out, key, (uint64_t)number_of(field, at));
        break;
    case STATE_POINT:
        json_write_point(out, key, point_of(field, at));
        break;
    case STATE_HANDLE:
        write_number(out, key, field, entity_of(field, at));
        break;
    case STATE_HASH:
        json_write_hash(out, key, (uint64_t)number_of(field, at));
        break;
    case STATE_TEXT:
        json_write_text(out, key, field->derive(at).text);
        break;
    case STATE_RECORD:
        write_record(out, key, field, at);
        break;
    case STATE_LIST:
    case STATE_POOL:
        write_list(out, key, field, at);
        break;
    case STATE_END:
    case STATE_CELLS:
    case STATE_GROUP:
        assert(false && "a row of this type has no key");
    }
}

/* Most values are numbers, which are therefore spared the call. */
static inline void write_shown(struct buffer *out, const char *key, const struct state_field *field,
                               const struct state_cursor *at)
{
    if (field->type == STATE_NUMBER) {
        write_number(out, key, field, number_of(field, at));
    } else {
        write_value(out, key, field, at);
    }
}

static inline void write_field(struct buffer *out, const char *key, const struct state_field *field,
                               const struct state_cursor *at)
{
    if (field->shown_if != NULL && !field->shown_if(at)) {
        json_write_null(out, key);
    } else {
        write_shown(out, key, field, at);
    }
}

void state_write_object(struct buffer *out, const char *key, const struct state_keys *keys,
                        struct state_cursor at)
{
    json_begin_object(out, key);
    for (int32_t i = 0; i < keys->count; i++) {
        write_field(out, keys->fields[i].key, &keys->fields[i], &at);
    }
    json_end_object(out);
}

static void write_record(struct buffer *out, const char *key, const struct state_field *field,
                         const struct state_cursor *at)
{
    struct state_keys keys;
    state_keys_list(&keys, field->fields, field->roles);
    struct state_cursor inside = *at;
    inside.record = state_field_place(field, at);
    state_write_object(out, key, &keys, inside);
}

/*
 * Writes the items at those slots, or without slots the first `count`. The keys of a record, and
 * the room for a copy, are prepared once for them all.
 */
static void write_items(struct buffer *out, const struct state_field *list, struct handles items,
                        const struct state_cursor *holder)
{
    const struct state_field *item = list->item;
    struct state_keys keys;
    state_keys_list(&keys, item->fields, list->roles);
    struct state_cursor at = *holder;
    at.copy = item->copy_bytes > 0 ? memory_new(item->copy_bytes, 1) : NULL;
    for (int32_t i = 0; i < items.count; i++) {
        at.index = items.items != NULL ? items.items[i].slot : i;
        at.record = holder->record;
        at.record = item->locate != NULL ? item->locate(&at) : at.record;
        const char *key =
            list->is_keyed ? content_label(at.board->content, list->section, at.index)->id : NULL;
        if (item->type == STATE_RECORD) {
            at.record = state_field_place(item, &at);
            state_write_object(out, key, &keys, at);
        } else {
            write_shown(out, key, item, &at);
        }
    }
    free(at.copy);
}

static void write_list(struct buffer *out, const char *key, const struct state_field *list,
                       const struct state_cursor *at)
{
    bool shows_all = list->type == STATE_LIST && list->roles == 0 && list->item->shown_if == NULL;
    struct handles items = shows_all ? (struct handles){.count = state_field_count(list, at)}
                                     : state_list_items(list, *at);
    (list->is_keyed ? json_begin_object : json_begin_array)(out, key);
    if (items.count > 0) {
        write_items(out, list, items, at);
    }
    (list->is_keyed ? json_end_object : json_end_array)(out);
    free(items.items);
}

void state_write_field(struct buffer *out, const char *key, const struct state_field *field,
                       struct state_cursor at)
{
    write_field(out, key, field, &at);
}

void state_write_item(struct buffer *out, const struct state_field *list, struct state_cursor at)
{
    struct handle item = {.slot = at.index};
    write_items(out, list, (struct handles){.items = &item, .count = 1}, &at);
}

void state_write(struct buffer *out, const struct board *board)
{
    const struct state_field root = {.type = STATE_RECORD, .fields = board_fields};
    state_write_field(out, NULL, &root, state_cursor_of(board));
}
