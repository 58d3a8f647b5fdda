#include "core/snapshot/board_codec.h"

#include <stdlib.h>

#include "base/memory.h"

void transfer_amount(struct board_codec *transfer, int32_t *amount)
{
    codec_i32(&transfer->codec, amount, 0, INT32_MAX);
}

void transfer_tick(struct board_codec *transfer, int32_t *tick)
{
    codec_i32(&transfer->codec, tick, 0, MAX_FUTURE_TICK);
}

void transfer_point(struct board_codec *transfer, struct point *at)
{
    codec_i32(&transfer->codec, &at->x, 0, transfer->board->grid.width - 1);
    codec_i32(&transfer->codec, &at->y, 0, transfer->board->grid.height - 1);
}

void transfer_purse(struct board_codec *transfer, struct purse *purse)
{
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        transfer_amount(transfer, &purse->amounts[i]);
    }
}

void transfer_tally(struct board_codec *transfer, struct tally *tally)
{
    codec_i64(&transfer->codec, &tally->damage, 0, INT64_MAX / 2);
    transfer_amount(transfer, &tally->shots);
    transfer_amount(transfer, &tally->kills);
    transfer_amount(transfer, &tally->gathered);
    transfer_amount(transfer, &tally->spent_gold);
}

void transfer_index(struct board_codec *transfer, int32_t *index, enum section section)
{
    codec_i32(&transfer->codec, index, 0, transfer->board->content->counts[section] - 1);
}

void transfer_optional(struct board_codec *transfer, int32_t *index, enum section section)
{
    codec_i32(&transfer->codec, index, NONE, transfer->board->content->counts[section] - 1);
}

/* A pool that has just been read has its entities in order of id, with no gaps. */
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

void transfer_handle(struct board_codec *transfer, struct handle *handle, const struct pool *pool)
{
    int32_t id = handle->id == 0 || pool_holds(pool, *handle) ? handle->id : HANDLE_GONE.id;
    codec_i32(&transfer->codec, &id, HANDLE_GONE.id, INT32_MAX);
    if (transfer_is_reading(transfer)) {
        *handle = id == 0 ? (struct handle){0} : find_id(pool, id);
    }
}

void transfer_pool(struct board_codec *transfer, struct pool *pool,
                   void (*each)(struct board_codec *transfer, int32_t slot))
{
    int32_t count = pool->active;
    struct handle *in_order;
    MEMORY_NEW(in_order, count);
    pool_list(pool, in_order);
    transfer_amount(transfer, &pool->last_id);
    codec_count(&transfer->codec, &count, pool->limit);
    int32_t id = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t gap = transfer_is_reading(transfer) ? 0 : in_order[i].id - id;
        codec_i32(&transfer->codec, &gap, 1, pool->last_id - id);
        if (transfer->codec.failed) {
            break;
        }
        id += gap;
        each(transfer,
             transfer_is_reading(transfer) ? pool_take_again(pool, id).slot : in_order[i].slot);
    }
    free(in_order);
}
