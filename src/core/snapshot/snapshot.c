#include "core/snapshot/snapshot.h"

#include <assert.h>

#include "base/hash.h"
#include "base/macros.h"
#include "core/snapshot/board_codec.h"

static void transfer_board(struct board_codec *transfer)
{
    static void (*const parts[])(struct board_codec * transfer) = {
        transfer_state, transfer_layout, transfer_enemies, transfer_towers, transfer_timers,
    };
    for (int32_t i = 0; i < COUNT_OF(parts) && !transfer->codec.failed; i++) {
        parts[i](transfer);
    }
}

void snapshot_write(const struct board *board, struct buffer *out)
{
    /* One description serves both directions, and a writer never stores through it. */
    struct board_codec transfer = {codec_writer(out), (struct board *)board};
    transfer_board(&transfer);
    assert(!transfer.codec.failed);
}

struct board *snapshot_read(const struct setup *setup, const struct content *content,
                            const void *bytes, size_t length)
{
    struct board_codec transfer = {codec_reader(bytes, length), board_allocate(setup, content)};
    transfer_board(&transfer);
    if (!codec_finished(&transfer.codec)) {
        board_free(transfer.board);
        return NULL;
    }
    return transfer.board;
}

uint64_t snapshot_hash(const struct board *board)
{
    struct buffer bytes = {0};
    snapshot_write(board, &bytes);
    uint64_t hash = hash_bytes(bytes.bytes, bytes.length, 0);
    buffer_free(&bytes);
    return hash;
}
