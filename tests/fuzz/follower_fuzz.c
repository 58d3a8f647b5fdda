/*
 * Any lines after a good header are followed or refused, and to the same end whether they come at
 * once or in pieces. The header is the replay fuzzer's concern.
 */
#include <assert.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "match/follower.h"
#include "support/scene.h"
#include "support/shipped_content.h"

enum {
    LAST_TICK = 60,
    PIECE_BYTES = 7,
};

static struct scene *scene;
static struct feed feed = {.state = FEED_LIVE};
static struct follower *follower;

/* Reading the header takes far longer than a run, so one follower is put back to its start. */
static void start_afresh(void)
{
    static struct follower fresh;
    static struct buffer snapshot;
    if (follower == NULL) {
        struct error error;
        scene = scene_sandbox("S......|..#....|......B", NULL);
        replay_header_write(&feed.recording, &scene->setup, shipped_loader(), NULL);
        buffer_append_byte(&feed.recording, '\n');
        follower = follower_new(&feed, &error);
        assert(follower != NULL);
        fresh = *follower;
        match_snapshot(follower->playback.match, &snapshot);
    }
    note_list_free(&follower->replay.notes);
    *follower = fresh;
    match_restore(follower->playback.match, &snapshot);
    buffer_truncate(&feed.recording, follower->read_bytes);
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
        sound = follower_play(follower, &feed, &result);
    }
    feed.position.tick = LAST_TICK;
    if (sound && follower_catch_up(follower, &feed, NULL, &result)) {
        assert(follower_is_idle(follower, &feed));
        error_format(&result, "%s", match_checkpoint_entry(follower->playback.match, 0).hash);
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
