/* Each test is a way in which replays have broken in some other game. */
#include <string.h>

#include "core/snapshot/snapshot.h"
#include "export/headless_screen.h"
#include "match/playback.h"
#include "support/harness.h"
#include "support/replays.h"
#include "support/sample_replays.h"
#include "support/scene.h"

static void read_sample_replay(struct sample *sample, int stop, uint64_t seed)
{
    struct buffer text = {0};
    sample_replay_record((enum sample_replay_kind)stop, seed, &text);
    sample_read(sample, text.bytes);
    buffer_free(&text);
}

static void assert_holds(const char *text)
{
    struct verdict verdict = sample_judge(text);
    ck_assert_msg(verdict.level == VERDICT_PASSED, "%s", buffer_text(&verdict.faults));
    verdict_free(&verdict);
}

static void run_to(struct playback *playback, int32_t tick)
{
    struct error error;
    REQUIRE(playback_run(playback, tick, &error), "%s", error.text);
}

TEST(a_game_is_the_same_after_another_in_one_process)
{
    struct buffer first = {0};
    struct buffer other = {0};
    sample_replay_record(SAMPLE_REPLAY_MAZE, 1, &first);
    assert_holds(first.bytes);
    sample_replay_record(SAMPLE_REPLAY_TILES, 2, &other);
    assert_holds(other.bytes);
    assert_holds(first.bytes);
    sample_replay_record(SAMPLE_REPLAY_MAZE, 1, &other);
    ck_assert(strcmp(first.bytes, other.bytes) == 0);
    buffer_free(&first);
    buffer_free(&other);
}

TEST_EACH(drawing_at_any_size_changes_nothing, 2)
{
    static const struct point sizes[] = {{80, 24}, {1, 1}, {200, 60}, {79, 40}, {120, 30}};
    struct sample sample;
    read_sample_replay(&sample, row == 0 ? SAMPLE_REPLAY_MAZE : SAMPLE_REPLAY_TILES, 4);
    struct playback unseen = playback_start(&sample.replay);
    struct playback drawn = playback_start(&sample.replay);
    struct headless_screen headless;
    headless_screen_open(&headless, &drawn, 0);
    struct canvas canvas = {.colours = 256};
    for (int32_t tick = 0; tick <= sample.replay.last_tick; tick += 7) {
        run_to(&unseen, tick);
        run_to(&drawn, tick);
        canvas_resize(&canvas, sizes[tick % COUNT_OF(sizes)].x, sizes[tick % COUNT_OF(sizes)].y);
        headless_screen_draw(&headless, &canvas);
    }
    ck_assert(snapshot_hash(drawn.match->boards[0]) == snapshot_hash(unseen.match->boards[0]));
    canvas_free(&canvas);
    headless_screen_close(&headless);
    playback_free(&unseen);
    playback_free(&drawn);
    sample_free(&sample);
}

TEST_EACH(random_building_selling_and_undoing_is_replayed, 4)
{
    struct sample sample;
    sample_read(&sample, sample_quoted("{'redoubt':2,'mode':'sandbox','seed':5}"));
    struct error error;
    struct match *match = match_resume(&sample.replay, 0, NULL, &error);
    struct random random = random_stream((uint64_t)row, 0);
    for (int i = 1; i <= 1500; i++) {
        struct command command = scene_random_command(match->boards[0], &random);
        /* Nothing can be undone once there are enemies. */
        if (i < 1000 && (command.kind == COMMAND_SPAWN || command.kind == COMMAND_WAVE)) {
            command = (struct command){.kind = COMMAND_UNDO};
        }
        size_t before = match->recording.length;
        bool is_refused = match_issue(match, &command) != REFUSAL_NONE;
        REQUIRE(is_refused == (match->recording.length == before), "only what is done is recorded");
        match_checkpoint(match);
        if (random_chance(&random, 30)) {
            match_step(match);
        }
    }
    ck_assert_contains(match->recording.bytes, "\"do\":\"undo\"");
    ck_assert_contains(match->recording.bytes, "\"do\":\"sell\"");
    assert_holds(match->recording.bytes);
    match_free(match);
    sample_free(&sample);
}

/* Each leg loads the last save, plays on with the original's commands, and saves. */
TEST_EACH(saving_and_loading_again_and_again_equals_an_unbroken_run, SAMPLE_REPLAY_COUNT)
{
    struct sample original;
    read_sample_replay(&original, row, 6);
    struct playback guide = playback_start(&original.replay);
    struct random random = random_stream(6, (uint64_t)row);
    struct buffer save = {0};
    buffer_append(&save, original.replay.header_line.text, original.replay.header_line.length);
    while (guide.match->tick < original.replay.last_tick) {
        struct sample loaded;
        sample_read(&loaded, save.bytes);
        struct error error;
        struct match *match = match_resume(&loaded.replay, loaded.replay.last_tick, NULL, &error);
        ck_assert_msg(match != NULL, "%s", error.text);
        int32_t goal = match->tick + random_between(&random, 1, 700);
        for (bool found = true; found;) {
            struct entry entry;
            found = playback_next(&guide, goal, &entry);
            while (match->tick < guide.match->tick) {
                match_step(match);
            }
            if (found && entry.kind == ENTRY_COMMAND) {
                playback_follow(&guide, &entry, &error);
                match_issue(match, &entry.command);
            }
        }
        ck_assert(snapshot_hash(match->boards[0]) == snapshot_hash(guide.match->boards[0]));
        match_checkpoint(match);
        buffer_truncate(&save, 0);
        buffer_append_text(&save, match->recording.bytes);
        match_free(match);
        sample_free(&loaded);
    }
    assert_holds(save.bytes);
    buffer_free(&save);
    playback_free(&guide);
    sample_free(&original);
}
