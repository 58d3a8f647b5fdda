/*
 * A board passing through a codec, in either direction, and the kinds of field that all its parts
 * share. Entities go in order of id and handles go as ids, so slots never show in the bytes.
 */
#ifndef REDOUBT_CORE_SNAPSHOT_BOARD_CODEC_H
#define REDOUBT_CORE_SNAPSHOT_BOARD_CODEC_H

#include "base/codec.h"
#include "core/state/board.h"

enum {
    /* Nothing is ever set for a later tick than this. */
    MAX_FUTURE_TICK = MAX_GAME_TICKS + 4 * MAX_CONTENT_TICKS,
};

struct board_codec {
    struct codec codec;
    struct board *board; /* never changed when writing */
};

static inline bool transfer_is_reading(const struct board_codec *transfer)
{
    return codec_is_reading(&transfer->codec);
}

/* Fails the transfer unless `condition` holds, and returns whether it is still sound. */
static inline bool transfer_require(struct board_codec *transfer, bool condition)
{
    return codec_require(&transfer->codec, condition);
}

void transfer_amount(struct board_codec *transfer, int32_t *amount);
void transfer_tick(struct board_codec *transfer, int32_t *tick);
void transfer_point(struct board_codec *transfer, struct point *at);
void transfer_purse(struct board_codec *transfer, struct purse *purse);
void transfer_tally(struct board_codec *transfer, struct tally *tally);

/* An index in a section of the content; the second also takes NONE. */
void transfer_index(struct board_codec *transfer, int32_t *index, enum section section);
void transfer_optional(struct board_codec *transfer, int32_t *index, enum section section);

/* The entities of the pool must have gone through already. */
void transfer_handle(struct board_codec *transfer, struct handle *handle, const struct pool *pool);

/* Passes a pool's ids, and calls `each` with the slot of every entity in order of id. */
void transfer_pool(struct board_codec *transfer, struct pool *pool,
                   void (*each)(struct board_codec *transfer, int32_t slot));

/* The parts of a snapshot, in the order in which they go. Each relies on those before it. */

void transfer_state(struct board_codec *transfer);

/* Cells, buildings and the undo stack. A reader has its field and routes after this. */
void transfer_layout(struct board_codec *transfer);

void transfer_enemies(struct board_codec *transfer);

/* Towers' targets and shots, which refer to enemies. */
void transfer_towers(struct board_codec *transfer);

void transfer_timers(struct board_codec *transfer);

#endif
