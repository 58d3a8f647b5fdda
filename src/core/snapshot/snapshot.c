/*
 * Two walks of the state's tables, a writer and a reader. They are apart because a host hashes a
 * snapshot of every board again and again, and a walk that only writes is several times as fast.
 */
#include "core/snapshot/snapshot.h"

#include <assert.h>
#include <stdlib.h>

#include "base/codec.h"
#include "base/hash.h"
#include "core/build/layout.h"
#include "core/snapshot/state_field.h"

enum {
    LONG_LIST_ITEMS = 8,
};

/* A cell is one number, which is the terrain alone unless there is rubble or a harvest. */
static const int64_t max_packed_cell = (int64_t)INT32_MAX * TERRAIN_COUNT + TERRAIN_GROUND;

static inline bool is_in_snapshots(const struct state_field *field, const struct board *board)
{
    return !field->is_unsaved &&
           (field->since == 0 || revision_has(board->setup->revision, field->since));
}

static inline bool is_saved(const struct state_field *field, const struct state_cursor *at)
{
    return is_in_snapshots(field, at->board) && (field->saved_if == NULL || field->saved_if(at));
}

/* The top of an integer's range. */
static inline int64_t highest(const struct state_field *field, const struct state_cursor *at)
{
    const struct board *board = at->board;
    if (field->type < STATE_ID) {
        return field->high;
    }
    if (field->type == STATE_ID) {
        return board->content->counts[state_field_section(field, at)] - 1;
    }
    if (field->type == STATE_MEMBER) {
        return board_party_size(board) - 1;
    }
    return board->ruleset.has_rivals ? board->setup->seats.count - 1 : NONE;
}

/* Writing. */

static void write_compound(struct buffer *out, const struct state_field *field,
                           const struct state_cursor *at);
static void write_list(struct buffer *out, const struct state_field *item, int32_t count,
                       struct state_cursor at);

static inline void write_row(struct buffer *out, const struct state_field *field,
                             const struct state_cursor *at)
{
    if (!is_saved(field, at)) {
        return;
    }
    if (field->type <= STATE_SEAT) {
        codec_write_i64(out, state_field_number(field, at), field->low, highest(field, at));
    } else if (field->type == STATE_LIST) {
        int32_t count = state_field_count(field, at);
        if (count > 0) {
            write_list(out, field->item, count, *at);
        }
    } else {
        write_compound(out, field, at);
    }
}

static void write_table(struct buffer *out, const struct state_field *field,
                        const struct state_cursor *at)
{
    for (; field->type != STATE_END; field++) {
        write_row(out, field, at);
    }
}

static void write_cells(struct buffer *out, const struct board *board)
{
    int32_t width = board->grid.width;
    for (int32_t y = 0; y < board->grid.height; y++) {
        const struct cell *row = board_cell(board, (struct point){0, y});
        uint8_t *end = codec_begin_run(out, (size_t)width);
        for (const struct cell *cell = row; cell < row + width; cell++) {
            int32_t extra =
                terrain_is_node(cell->terrain) ? cell->harvested : cell->rubble_until_id;
            end = codec_put_i64(end, (int64_t)extra * TERRAIN_COUNT + cell->terrain, 0,
                                max_packed_cell);
        }
        codec_end_run(out, end);
    }
}

/*
 * The items of a long list are written by a plan, made once for all of them by partial evaluation
 * of their rows: nested records are flattened, unsaved rows dropped, and ranges looked up.
 */
struct write_step {
    const struct state_field *row; /* one that depends on the item; NULL for a plain integer */
    size_t offset;                 /* in the item: of that integer, or of the row's record */
    size_t bytes;
    int64_t low;
    int64_t high;
};

struct write_plan {
    struct write_step *steps;
    int32_t count;
    int32_t capacity;
};

static void plan_step(struct write_plan *plan, struct write_step step)
{
    MEMORY_RESERVE(plan->steps, plan->capacity, plan->count + 1);
    plan->steps[plan->count++] = step;
}

static void plan_row(struct write_plan *plan, const struct state_field *field,
                     const struct board *board, size_t record_offset)
{
    size_t offset = record_offset + field->offset;
    bool is_fixed = field->saved_if == NULL && field->stride == 0 && field->section_offset == 0;
    if (!is_in_snapshots(field, board)) {
        return;
    }
    if (is_fixed && field->type <= STATE_SEAT) {
        int64_t high = highest(field, &(struct state_cursor){board, .record = board});
        plan_step(plan, (struct write_step){NULL, offset, field->bytes, field->low, high});
    } else if (is_fixed && field->type == STATE_POINT) {
        plan_step(plan, (struct write_step){NULL, offset + offsetof(struct point, x),
                                            sizeof(int32_t), 0, board->grid.width - 1});
        plan_step(plan, (struct write_step){NULL, offset + offsetof(struct point, y),
                                            sizeof(int32_t), 0, board->grid.height - 1});
    } else if (is_fixed && (field->type == STATE_RECORD || field->type == STATE_GROUP)) {
        for (const struct state_field *row = field->fields; row->type != STATE_END; row++) {
            plan_row(plan, row, board, offset);
        }
    } else {
        plan_step(plan, (struct write_step){field, .offset = record_offset});
    }
}

/* `at` is at the record that holds the list. */
static inline const char *find_item(const struct state_field *item, const struct state_cursor *at)
{
    return item->locate != NULL ? item->locate(at) : at->record;
}

static inline void write_by_plan(struct buffer *out, const struct write_plan *plan,
                                 const char *item, const struct state_cursor *at)
{
    const struct write_step *last = plan->steps + plan->count;
    uint8_t *end = codec_begin_run(out, (size_t)plan->count);
    for (const struct write_step *step = plan->steps; step < last; step++) {
        const char *place = item + step->offset;
        if (step->bytes == sizeof(int32_t) && step->low >= 0) { /* by far the commonest */
            end = codec_put_i64(end, *(const uint32_t *)place, step->low, step->high);
        } else if (step->row == NULL) {
            int64_t number = state_load_number(place, step->bytes, step->low, step->high);
            end = codec_put_i64(end, number, step->low, step->high);
        } else {
            codec_end_run(out, end);
            write_row(out, step->row, &(struct state_cursor){at->board, place, .index = at->index});
            end = codec_begin_run(out, (size_t)plan->count);
        }
    }
    codec_end_run(out, end);
}

static void write_long_list(struct buffer *out, const struct state_field *item, int32_t count,
                            struct state_cursor at)
{
    struct write_plan plan = {0};
    plan_row(&plan, item, at.board, 0);
    for (at.index = 0; at.index < count; at.index++) {
        write_by_plan(out, &plan, find_item(item, &at), &at);
    }
    free(plan.steps);
}

static void write_list(struct buffer *out, const struct state_field *item, int32_t count,
                       struct state_cursor at)
{
    assert(item->copy_bytes == 0);
    if (count >= LONG_LIST_ITEMS) {
        write_long_list(out, item, count, at);
        return;
    }
    for (at.index = 0; at.index < count; at.index++) {
        write_row(out, item,
                  &(struct state_cursor){at.board, find_item(item, &at), .index = at.index});
    }
}

/* The last id issued, the count, and then each entity after its id's distance from the last. */
static void write_pool(struct buffer *out, const struct state_field *list, struct state_cursor at)
{
    const struct pool *pool = state_field_pool(list, at.board);
    struct handle *in_order;
    MEMORY_NEW(in_order, pool->active);
    pool_list(pool, in_order);
    codec_write_i64(out, pool->last_id, 0, INT32_MAX);
    codec_write_i64(out, pool->active, 0, pool->limit);
    struct write_plan plan = {0};
    plan_row(&plan, list->item, at.board, 0);
    at.copy = memory_new(list->item->copy_bytes, 1);
    for (int32_t i = 0, id = 0; i < pool->active; id = in_order[i++].id) {
        codec_write_i64(out, in_order[i].id - id, 1, pool->last_id - id);
        at.index = in_order[i].slot;
        write_by_plan(out, &plan, find_item(list->item, &at), &at);
    }
    free(plan.steps);
    free(at.copy);
    free(in_order);
}

static void write_compound(struct buffer *out, const struct state_field *field,
                           const struct state_cursor *at)
{
    const struct board *board = at->board;
    const void *value = state_field_place(field, at);
    if (field->type == STATE_POINT) {
        const struct point *point = value;
        codec_write_i64(out, point->x, 0, board->grid.width - 1);
        codec_write_i64(out, point->y, 0, board->grid.height - 1);
    } else if (field->type == STATE_POOL) {
        write_pool(out, field, *at);
    } else if (field->type == STATE_HANDLE) {
        const struct handle *handle = value;
        bool is_gone = handle->id != 0 && !pool_holds(state_field_pool(field, board), *handle);
        codec_write_i64(out, is_gone ? HANDLE_GONE.id : handle->id, HANDLE_GONE.id, INT32_MAX);
    } else if (field->type == STATE_U64) {
        codec_write_u64(out, *(const uint64_t *)value);
    } else if (field->type == STATE_CELLS) {
        write_cells(out, board);
    } else {
        write_table(out, field->fields, &(struct state_cursor){board, value, .index = at->index});
    }
}

void snapshot_write(const struct board *board, struct buffer *out)
{
    struct state_cursor at = state_cursor_of(board);
    write_table(out, board_fields, &at);
}

uint64_t snapshot_hash(const struct board *board)
{
    struct buffer bytes = {0};
    snapshot_write(board, &bytes);
    uint64_t hash = hash_bytes(bytes.bytes, bytes.length, 0);
    buffer_free(&bytes);
    return hash;
}

/* Reading. It stops at the first bad value, so no row ever sees an earlier one out of its range. */

struct snapshot_reader {
    struct codec codec;
    struct board *board;
};

static void read_row(struct snapshot_reader *reader, const struct state_field *field,
                     const struct state_cursor *at);

static void read_table(struct snapshot_reader *reader, const struct state_field *field,
                       const struct state_cursor *at)
{
    for (; field->type != STATE_END && !reader->codec.failed; field++) {
        read_row(reader, field, at);
    }
}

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

static void read_cells(struct snapshot_reader *reader)
{
    struct board *board = reader->board;
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        for (at.x = 0; at.x < board->grid.width; at.x++) {
            int64_t packed = 0;
            codec_i64(&reader->codec, &packed, 0, max_packed_cell);
            codec_require(&reader->codec, restore_cell(board, at, packed));
        }
    }
}

static void read_item(struct snapshot_reader *reader, const struct state_field *item,
                      struct state_cursor at)
{
    if (item->grow != NULL) {
        item->grow(reader->board, at.index);
    }
    if (item->locate != NULL) {
        at.writable = item->locate(&at);
        at.record = at.writable;
    }
    read_row(reader, item, &at);
}

static void read_list(struct snapshot_reader *reader, const struct state_field *list,
                      struct state_cursor at)
{
    int32_t count = state_field_count(list, &at);
    for (at.index = 0; at.index < count && !reader->codec.failed; at.index++) {
        read_item(reader, list->item, at);
    }
}

static void read_pool(struct snapshot_reader *reader, const struct state_field *list,
                      struct state_cursor at)
{
    struct pool *pool = (void *)((char *)reader->board + list->pool_offset);
    int32_t count = 0;
    codec_i32(&reader->codec, &pool->last_id, 0, INT32_MAX);
    codec_count(&reader->codec, &count, pool->limit);
    at.copy = memory_new(list->item->copy_bytes, 1);
    for (int32_t i = 0, id = 0; i < count; i++) {
        int32_t gap = 0;
        codec_i32(&reader->codec, &gap, 1, pool->last_id - id);
        if (reader->codec.failed) {
            break;
        }
        id += gap;
        at.index = pool_take_again(pool, id).slot;
        read_item(reader, list->item, at);
    }
    free(at.copy);
}

static void read_value(struct snapshot_reader *reader, const struct state_field *field,
                       const struct state_cursor *at)
{
    struct codec *codec = &reader->codec;
    const struct board *board = at->board;
    void *target = (char *)at->writable + state_field_offset(field, at);
    if (field->type <= STATE_SEAT) {
        int64_t number = 0;
        codec_i64(codec, &number, field->low, highest(field, at));
        codec_require(codec, field->type != STATE_CHOICE || field->names[number] != NULL);
        store_number(target, field->bytes, number);
    } else if (field->type == STATE_POINT) {
        struct point *point = target;
        codec_i32(codec, &point->x, 0, board->grid.width - 1);
        codec_i32(codec, &point->y, 0, board->grid.height - 1);
    } else if (field->type == STATE_LIST) {
        read_list(reader, field, *at);
    } else if (field->type == STATE_POOL) {
        read_pool(reader, field, *at);
    } else if (field->type == STATE_HANDLE) {
        int32_t id = 0;
        codec_i32(codec, &id, HANDLE_GONE.id, INT32_MAX);
        *(struct handle *)target =
            id == 0 ? (struct handle){0} : find_id(state_field_pool(field, board), id);
    } else if (field->type == STATE_U64) {
        codec_u64(codec, target);
    } else if (field->type == STATE_CELLS) {
        read_cells(reader);
    } else {
        read_table(reader, field->fields,
                   &(struct state_cursor){board, target, target, .index = at->index});
    }
}

static void read_row(struct snapshot_reader *reader, const struct state_field *field,
                     const struct state_cursor *at)
{
    if (!is_saved(field, at)) {
        return;
    }
    read_value(reader, field, at);
    if (field->then != NULL && !reader->codec.failed) {
        codec_require(&reader->codec, field->then(reader->board, at));
    }
}

struct board *snapshot_read(const struct setup *setup, const struct content *content,
                            const void *bytes, size_t length)
{
    struct board *board = board_allocate(setup, content);
    struct snapshot_reader reader = {codec_reader(bytes, length), board};
    read_table(&reader, board_fields, &(struct state_cursor){board, board, .writable = board});
    if (!codec_finished(&reader.codec)) {
        board_free(board);
        return NULL;
    }
    return board;
}
