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

static const struct buffer *header(void)
{
    static struct match *match;
    static struct scene *scene;
    if (match == NULL) {
        scene = scene_sandbox("S......|..#....|......B", NULL);
        match = match_new(&scene->setup, shipped_content());
        match_record(match, shipped_loader(), NULL);
    }
    return &match->recording;
}

/* Gives the hash of the board, or else the error. */
static struct error follow(const uint8_t *bytes, size_t length, size_t piece_bytes)
{
    struct error result;
    struct feed feed = {.state = FEED_LIVE};
    buffer_append(&feed.recording, header()->bytes, header()->length);
    struct follower *follower = follower_new(&feed, &result);
    assert(follower != NULL);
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
    follower_free(follower);
    buffer_free(&feed.recording);
    return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error whole = follow(bytes, length, length);
    struct error pieces = follow(bytes, length, PIECE_BYTES);
    assert(strcmp(whole.text, pieces.text) == 0);
    return 0;
}
