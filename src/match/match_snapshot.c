#include "match/match_snapshot.h"

#include <assert.h>
#include <string.h>

#include "core/snapshot/snapshot.h"

/* Starts a snapshot, which never leaves the process. Each board's bytes follow. */
struct snapshot_index {
    int32_t tick;
    int32_t fall_ticks[MAX_SEATS];
    size_t board_bytes[MAX_SEATS];
};

void match_snapshot(const struct match *match, struct buffer *out)
{
    struct snapshot_index index = {.tick = match->tick};
    memcpy(index.fall_ticks, match->fall_ticks, sizeof index.fall_ticks);
    size_t start = out->length;
    buffer_extend(out, sizeof index);
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        size_t before = out->length;
        snapshot_write(match->boards[seat], out);
        index.board_bytes[seat] = out->length - before;
    }
    memcpy(out->bytes + start, &index, sizeof index);
}

void match_restore(struct match *match, const struct buffer *snapshot)
{
    assert(match->recording.length == 0);
    struct snapshot_index index;
    memcpy(&index, snapshot->bytes, sizeof index);
    match->tick = index.tick;
    memcpy(match->fall_ticks, index.fall_ticks, sizeof index.fall_ticks);
    const char *bytes = snapshot->bytes + sizeof index;
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        struct board *board =
            snapshot_read(&match->setup, match->content, bytes, index.board_bytes[seat]);
        assert(board != NULL);
        match->boards[seat] = board_copy(match->boards[seat], board);
        board_free(board);
        bytes += index.board_bytes[seat];
    }
}
