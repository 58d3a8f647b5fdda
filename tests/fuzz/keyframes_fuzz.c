/*
 * A file of keyframes that is taken is safe to seek in, and to resume from. Each three bytes of the
 * input change one byte of a real file, which is then sealed again, so no stored input goes stale.
 */
#include <assert.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "match/timeline.h"
#include "runtime/game_keyframes.h"
#include "store/keyframe_files.h"
#include "support/replays.h"
#include "support/scene.h"
#include "support/shipped_content.h"

#define FIRST_LINE "redoubt keyframes\n"

enum {
    WAVE_TICK = 36700,
    LAST_TICK = 36830, /* just after the first keyframe that is worth keeping */
};

static const uint64_t event_kinds = 1 << EVENT_SPAWN | 1 << EVENT_WAVE;

static struct sample sample;
static struct buffer real_file;

struct recorded_game {
    struct match *match;
    struct game_keyframes keyframes;
    struct event_log events;
};

static void notice(void *context, int32_t seat, const struct board *board)
{
    struct recorded_game *game = context;
    (void)seat;
    event_log_add(&game->events, board, event_kinds);
    game_keyframes_notice(&game->keyframes, game->match);
}

static void make_sample(void)
{
    struct scene *scene = scene_sandbox("S......|..#....|......B", NULL);
    struct recorded_game game = {.match = match_new(&scene->setup, scene->content)};
    struct match_observer observer = {.notice = notice, .context = &game};
    game_keyframes_init(&game.keyframes, &game.events, event_kinds);
    match_record(game.match, shipped_loader(), NULL);
    match_observe(game.match, &observer);
    struct command build = command_make(COMMAND_BUILD, "arrow", (struct point){1, 1});
    match_issue(game.match, &build);
    while (game.match->tick < LAST_TICK) {
        if (game.match->tick == WAVE_TICK) {
            match_issue(game.match, &(struct command){.kind = COMMAND_WAVE});
        }
        match_step(game.match);
    }
    match_checkpoint(game.match);
    keyframes_thin(&game.keyframes.list, 1, SIZE_MAX);
    game_keyframes_write(&game.keyframes, game.match, true, &real_file);
    sample_read(&sample, game.match->recording.bytes);
    game_keyframes_free(&game.keyframes);
    event_log_free(&game.events);
    match_free(game.match);
    scene_free(scene);
}

static bool resume(struct source file)
{
    struct game_keyframes keyframes;
    struct event_log events = {0};
    struct frame observer = {0};
    struct playback playback = playback_start(&sample.replay);
    struct error ignored;
    game_keyframes_init(&keyframes, &events, event_kinds);
    bool is_taken = keyframes_read(&keyframes.list, file, &sample.replay, keyframe_files_build()) &&
                    game_keyframes_restore(&keyframes, &playback, LAST_TICK, &observer);
    if (is_taken) {
        struct buffer text = {0};
        for (int32_t i = 0; i < observer.event_count; i++) {
            struct dated_event event = {observer.events[i].tick, observer.events[i].event};
            event_write(&text, playback.match->boards[0], &event);
        }
        playback_run(&playback, LAST_TICK, &ignored);
        frame_observe(&observer, playback.match->boards[0]);
        buffer_free(&text);
    }
    playback_free(&playback);
    frame_free(&observer);
    event_log_free(&events);
    game_keyframes_free(&keyframes);
    return is_taken;
}

static void seek(struct source file)
{
    struct keyframes keyframes = {0};
    struct timeline *timeline = timeline_new(&sample.replay);
    if (keyframes_read(&keyframes, file, &sample.replay, keyframe_files_build())) {
        timeline_adopt(timeline, &keyframes);
        timeline_seek(timeline, LAST_TICK, NULL);
    }
    timeline_free(timeline);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (real_file.length == 0) {
        make_sample();
    }
    size_t start = strlen(FIRST_LINE);
    struct buffer fields = {0};
    buffer_append(&fields, real_file.bytes + start,
                  real_file.length - start - (HASH_TEXT_BYTES - 1));
    for (size_t i = 0; i + 2 < length; i += 3) {
        fields.bytes[(size_t)(bytes[i] << 8 | bytes[i + 1]) % fields.length] = (char)bytes[i + 2];
    }
    struct buffer file = fuzz_seal(FIRST_LINE, (const uint8_t *)fields.bytes, fields.length);
    struct source source = {"fuzz", file.bytes, file.length};
    bool is_taken = resume(source);
    assert(is_taken || length >= 3);
    if (is_taken) {
        seek(source);
    }
    buffer_free(&fields);
    buffer_free(&file);
    return 0;
}
