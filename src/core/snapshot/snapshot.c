/*
 * One walk of the state's tables serves for writing and for reading, so the two cannot drift apart.
 * A reader stops at the first bad value, so no row ever sees an earlier one out of its range.
 */
#include "core/snapshot/snapshot.h"

#include <assert.h>
#include <stdlib.h>

#include "base/codec.h"
#include "base/hash.h"
#include "core/build/layout.h"
#include "core/snapshot/state_field.h"

struct board_codec {
    struct codec codec;
    struct board *restored; /* the board being read; NULL when writing */
    int32_t revision;
};

static void code_rows(struct board_codec *coder, const struct state_field *field,
                      const struct state_field *end, struct state_cursor at);

static void store_number(void *place, size_t bytes, int64_t number)
{
    switch (bytes) {
    case sizeof(uint8_t):
        *(uint8_t *)place = (uint8_t)number;
        break;
    case sizeof(uint16_t):
        *(uint16_t *)place = (uint16_t)number;
        break;
    case sizeof(uint32_t):
        *(uint32_t *)place = (uint32_t)number;
        break;
    default:
        *(int64_t *)place = number;
    }
}

static void code_number(struct codec *codec, const struct state_field *field,
                        const struct state_cursor *at)
{
    const struct board *board = at->board;
    int64_t high = field->high;
    if (field->type == STATE_ID) {
        high = board->content->counts[state_field_section(field, at)] - 1;
    } else if (field->type == STATE_MEMBER) {
        high = board_party_size(board) - 1;
    } else if (field->type == STATE_SEAT) {
        high = board->ruleset.has_rivals ? board->setup->seats.count - 1 : NONE;
    }
    int64_t number = at->writable == NULL ? state_field_number(field, at) : 0;
    codec_i64(codec, &number, field->low, high);
    if (at->writable != NULL) {
        codec_require(codec, field->type != STATE_CHOICE || field->names[number] != NULL);
        store_number((char *)at->writable + state_field_offset(field, at), field->bytes, number);
    }
}

/* This and code_handle() are given the value, and where to store it if they are reading. */
static void code_point(struct codec *codec, const struct grid *grid, struct point value,
                       struct point *target)
{
    target = target != NULL ? target : &value;
    codec_i32(codec, &target->x, 0, grid->width - 1);
    codec_i32(codec, &target->y, 0, grid->height - 1);
}

/* A binary search: a pool that has just been read has its entities in order of id, with no gaps. */
static struct handle find_id(const struct pool *pool, int32_t id)
{
    int32_t low = 0;
    int32_t high = pool->span;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (pool->ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < pool->span && pool->ids[low] == id ? pool_handle(pool, low) : HANDLE_GONE;
}

static void code_handle(struct codec *codec, const struct pool *pool, struct handle value,
                        struct handle *target)
{
    int32_t id = value.id == 0 || pool_holds(pool, value) ? value.id : HANDLE_GONE.id;
    codec_i32(codec, &id, HANDLE_GONE.id, INT32_MAX);
    if (target != NULL) {
        *target = id == 0 ? (struct handle){0} : find_id(pool, id);
    }
}

static bool restore_cell(struct board *board, struct point at, int64_t packed)
{
    struct cell *cell = layout_cell(board, at);
    int32_t extra = (int32_t)(packed / TERRAIN_COUNT);
    cell->terrain = (enum terrain)(packed % TERRAIN_COUNT);
    cell->harvested = terrain_is_node(cell->terrain) ? int_min(extra, MAX_CONTENT_AMOUNT) : 0;
    cell->rubble_until_id = cell->terrain == TERRAIN_GROUND ? extra : 0;
    return (cell->terrain == TERRAIN_BASE) == (map_at(&board->setup->map, at) == MAP_BASE) &&
           (cell->terrain != TERRAIN_ROAD || board->ruleset.ground == GROUND_ROAD);
}

/* One number for each cell, which is the terrain alone unless there is rubble or a harvest. */
static void code_cells(struct board_codec *coder, const struct board *board)
{
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        for (at.x = 0; at.x < board->grid.width; at.x++) {
            const struct cell *cell = board_cell(board, at);
            int32_t extra =
                terrain_is_node(cell->terrain) ? cell->harvested : cell->rubble_until_id;
            int64_t packed = (int64_t)extra * TERRAIN_COUNT + cell->terrain;
            codec_i64(&coder->codec, &packed, 0,
                      (int64_t)INT32_MAX * TERRAIN_COUNT + TERRAIN_GROUND);
            if (coder->restored != NULL) {
                codec_require(&coder->codec, restore_cell(coder->restored, at, packed));
            }
        }
    }
}

/* `at` is at the record that holds the list. */
static void code_item(struct board_codec *coder, const struct state_field *item,
                      struct state_cursor at)
{
    if (item->grow != NULL && coder->restored != NULL) {
        item->grow(coder->restored, at.index);
    }
    if (item->locate != NULL) {
        void *record = item->locate(&at);
        at.record = record;
        at.writable = coder->restored != NULL ? record : NULL;
    }
    code_rows(coder, item, item + 1, at);
}

static void code_list(struct board_codec *coder, const struct state_field *list,
                      struct state_cursor at)
{
    assert(list->item->copy_bytes == 0);
    int32_t count = state_field_count(list, &at);
    for (at.index = 0; at.index < count && !coder->codec.failed; at.index++) {
        code_item(coder, list->item, at);
    }
}

/* The last id issued, the count, and then each entity after its id's distance from the last. */
static void code_pool(struct board_codec *coder, const struct state_field *list,
                      struct state_cursor at)
{
    const struct pool *pool = state_field_pool(list, at.board);
    struct pool *restored =
        coder->restored != NULL ? (void *)((char *)coder->restored + list->pool_offset) : NULL;
    int32_t last_id = pool->last_id;
    int32_t count = pool->active;
    struct handle *in_order;
    MEMORY_NEW(in_order, count);
    pool_list(pool, in_order);
    codec_i32(&coder->codec, restored != NULL ? &restored->last_id : &last_id, 0, INT32_MAX);
    codec_count(&coder->codec, &count, pool->limit);
    at.copy = memory_new(list->item->copy_bytes, 1);
    for (int32_t i = 0, id = 0; i < count; i++) {
        int32_t gap = restored != NULL ? 0 : in_order[i].id - id;
        codec_i32(&coder->codec, &gap, 1, pool->last_id - id);
        if (coder->codec.failed) {
            break;
        }
        id += gap;
        at.index = restored != NULL ? pool_take_again(restored, id).slot : in_order[i].slot;
        code_item(coder, list->item, at);
    }
    free(at.copy);
    free(in_order);
}

static void code_compound(struct board_codec *coder, const struct state_field *field,
                          const struct state_cursor *at)
{
    struct codec *codec = &coder->codec;
    const void *value = state_field_place(field, at);
    void *target =
        at->writable != NULL ? (char *)at->writable + state_field_offset(field, at) : NULL;
    if (field->type == STATE_POINT) {
        code_point(codec, &at->board->grid, *(const struct point *)value, target);
    } else if (field->type == STATE_LIST) {
        code_list(coder, field, *at);
    } else if (field->type == STATE_POOL) {
        code_pool(coder, field, *at);
    } else if (field->type == STATE_HANDLE) {
        code_handle(codec, state_field_pool(field, at->board), *(const struct handle *)value,
                    target);
    } else if (field->type == STATE_U64) {
        codec_u64(codec, target != NULL ? target : &(uint64_t){*(const uint64_t *)value});
    } else if (field->type == STATE_CELLS) {
        code_cells(coder, at->board);
    } else {
        code_rows(coder, field->fields, NULL,
                  (struct state_cursor){at->board, value, target, at->index, NULL});
    }
}

/* Walks the rows before `end`, or if that is NULL, the rest of their table. */
static void code_rows(struct board_codec *coder, const struct state_field *field,
                      const struct state_field *end, struct state_cursor at)
{
    for (; field != end && field->type != STATE_END && !coder->codec.failed; field++) {
        if (field->is_unsaved || !revision_has(coder->revision, field->since) ||
            (field->saved_if != NULL && !field->saved_if(&at))) {
            continue;
        }
        if (field->type <= STATE_SEAT) {
            code_number(&coder->codec, field, &at);
        } else {
            code_compound(coder, field, &at);
        }
        if (field->then != NULL && coder->restored != NULL && !coder->codec.failed) {
            codec_require(&coder->codec, field->then(coder->restored, &at));
        }
    }
}

void snapshot_write(const struct board *board, struct buffer *out)
{
    struct board_codec coder = {codec_writer(out), NULL, board->setup->revision};
    code_rows(&coder, board_fields, NULL, state_cursor_of(board));
}

struct board *snapshot_read(const struct setup *setup, const struct content *content,
                            const void *bytes, size_t length)
{
    struct board *board = board_allocate(setup, content);
    struct board_codec coder = {codec_reader(bytes, length), board, setup->revision};
    code_rows(&coder, board_fields, NULL, (struct state_cursor){board, board, .writable = board});
    if (!codec_finished(&coder.codec)) {
        board_free(board);
        return NULL;
    }
    return board;
}

uint64_t snapshot_hash(const struct board *board)
{
    struct buffer bytes = {0};
    snapshot_write(board, &bytes);
    uint64_t hash = hash_bytes(bytes.bytes, bytes.length, 0);
    buffer_free(&bytes);
    return hash;
}
