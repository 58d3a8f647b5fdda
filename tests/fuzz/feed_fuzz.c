/*
 * Any lines after a good header are followed or refused, and to the same end whether they come at
 * once or in pieces. The header is the replay fuzzer's concern.
 */
#include <assert.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "match/live_playback.h"
#include "support/scene.h"
#include "support/shipped_content.h"

enum {
    LAST_TICK = 60,
    PIECE_BYTES = 7,
};

static struct scene *scene;
static struct feed feed = {.state = FEED_LIVE};
static struct live_playback *live;

/* Reading the header takes far longer than a run, so one live playback is put back to its start. */
static void start_afresh(void)
{
    static struct live_playback fresh;
    static struct buffer snapshot;
    if (live == NULL) {
        struct error error;
        scene = scene_sandbox("S......|..#....|......B", NULL);
        replay_header_write(&feed.recording, &scene->setup, shipped_loader(), NULL);
        buffer_append_byte(&feed.recording, '\n');
        live = live_playback_new(&feed, &error);
        assert(live != NULL);
        fresh = *live;
        match_snapshot(live->playback.match, &snapshot);
    }
    note_list_free(&live->replay.notes);
    *live = fresh;
    bool is_restored = match_restore(live->playback.match, snapshot.bytes, snapshot.length);
    assert(is_restored);
    buffer_truncate(&feed.recording, live->read_bytes);
    feed.position.tick = 0;
}

/* Gives the hash of the board, or else the error. */
static struct error follow(const uint8_t *bytes, size_t length, size_t piece_bytes)
{
    struct error result;
    start_afresh();
    bool sound = true;
    for (size_t done = 0; sound && done < length; done += piece_bytes) {
        buffer_append(&feed.recording, bytes + done,
                      length - done < piece_bytes ? length - done : piece_bytes);
        sound = live_playback_advance(live, &feed, &result);
    }
    feed.position.tick = LAST_TICK;
    if (sound && live_playback_catch_up(live, &feed, NULL, &result)) {
        assert(live_playback_is_idle(live, &feed));
        error_format(&result, "%s", match_checkpoint_entry(live->playback.match, 0).hash);
    }
    return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error whole = follow(bytes, length, length);
    struct error pieces = follow(bytes, length, PIECE_BYTES);
    assert(strcmp(whole.text, pieces.text) == 0);
    return 0;
}
