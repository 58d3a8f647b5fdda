/* A live playback reaches the player's own state, evenly, however the feed is cut or spoilt. */
#include <string.h>

#include "base/integer.h"
#include "match/live_playback.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/shipped_content.h"

static struct scene *scene;
static struct match *played;
static struct feed feed;
static struct live_playback *live;
static struct error error;

static void begin(void)
{
    scene = scene_sandbox("S.......|........|........|.......B", NULL);
    played = match_new(&scene->setup, shipped_content());
    match_record(played, shipped_loader(), NULL);
}

static void end(void)
{
    if (live != NULL) {
        live_playback_free(live);
    }
    buffer_free(&feed.recording);
    match_free(played);
    scene_free(scene);
}

/* Passes on at most `most_bytes`, and the position once all has arrived. */
static void deliver(size_t most_bytes, int32_t speed_pct)
{
    size_t owed = played->recording.length - feed.recording.length;
    buffer_append(&feed.recording, played->recording.bytes + feed.recording.length,
                  owed < most_bytes ? owed : most_bytes);
    if (owed <= most_bytes) {
        feed.state = FEED_LIVE;
        feed.position = (struct feed_position){feed.position.generation, played->tick, speed_pct};
    }
}

static void start_following(int32_t speed_pct)
{
    deliver(SIZE_MAX, speed_pct);
    live = live_playback_new(&feed, &error);
    ck_assert_msg(live != NULL, "%s", error.text);
}

static void run(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        match_step(played);
    }
}

static int32_t followed_tick(void)
{
    return live->playback.match->tick;
}

/* What a watcher's loop does twenty times a second. */
static void watch(void)
{
    if (live != NULL && !live_playback_is_current(live, &feed)) {
        live_playback_free(live);
        live = NULL;
    }
    if (live == NULL && live_playback_can_start(&feed)) {
        live = live_playback_new(&feed, &error);
        ck_assert_msg(live != NULL, "%s", error.text);
    }
    if (live != NULL) {
        ck_assert_msg(live_playback_is_far_behind(live, &feed)
                          ? live_playback_catch_up(live, &feed, NULL, &error)
                          : live_playback_advance(live, &feed, &error),
                      "%s", error.text);
        ck_assert_int_le(followed_tick(), feed.position.tick);
    }
}

static void expect_the_same_board(void)
{
    deliver(SIZE_MAX, 0);
    do {
        watch();
    } while (!live_playback_is_idle(live, &feed));
    ck_assert_int_eq(followed_tick(), played->tick);
    ck_assert_str_eq(match_checkpoint_entry(live->playback.match, 0).hash,
                     match_checkpoint_entry(played, 0).hash);
}

static void play_at_random(struct random *random, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        struct command command = scene_random_command(match_board(played, 0), random);
        match_issue(played, &command);
        run(random_chance(random, 70));
        int32_t most_bytes = live == NULL ? 4000 : 60;
        deliver((size_t)random_below(random, most_bytes), 100);
        watch();
    }
    expect_the_same_board();
}

TEST_EACH(a_game_with_rewinds_is_followed_in_pieces_of_any_size, 2)
{
    struct random random = random_stream((uint64_t)row, 0);
    struct match_bookmark bookmark = {0};
    begin();
    play_at_random(&random, 100);
    match_bookmark(played, &bookmark);
    for (int rewinds = 0; rewinds < 2; rewinds++) {
        play_at_random(&random, 200);
        match_return(played, &bookmark);
        feed.state = FEED_LOADING;
        feed.position = (struct feed_position){.generation = feed.position.generation + 1};
        buffer_truncate(&feed.recording, 0);
        ck_assert(live_playback_advance(live, &feed, &error));
        ck_assert(!live_playback_is_current(live, &feed));
    }
    play_at_random(&random, 200);
    match_end(played);
    expect_the_same_board();
    ck_assert(replay_is_complete(&live->replay));
    ck_assert_int_gt(live->replay.entry_counts[ENTRY_COMMAND], 10);

    feed.position.tick += 1000;
    ck_assert(live_playback_is_idle(live, &feed));
    match_bookmark_free(&bookmark);
    end();
}

TEST_EACH(bursts_are_played_evenly_at_the_players_speed, 3)
{
    int32_t ticks_per_call = (int32_t[]){1, 2, 8}[row];
    struct random random = random_stream(1, 0);
    begin();
    start_following(100 * ticks_per_call);
    for (int call = 0, due = 0; call < 100; call++) {
        run(ticks_per_call);
        if (call == due) {
            deliver(SIZE_MAX, 100 * ticks_per_call);
            due += 1 + random_below(&random, 4);
        }
        int32_t before = followed_tick();
        watch();
        if (call > 10) {
            ck_assert_int_eq(followed_tick() - before, ticks_per_call);
            ck_assert_int_le(played->tick - followed_tick(), 10 * ticks_per_call);
        }
    }
    end();
}

TEST(a_short_delay_is_made_up_gradually)
{
    begin();
    start_following(100);
    run(40);
    for (int call = 0; call < 60; call++) {
        run(1);
        deliver(SIZE_MAX, 100);
        int32_t before = followed_tick();
        watch();
        ck_assert_int_le(followed_tick() - before, 5);
    }
    ck_assert_int_le(played->tick - followed_tick(), 10);
    end();
}

static bool stop_half_way(void *context, const char *unit, int64_t done, int64_t total)
{
    (void)context;
    (void)unit;
    return done < total / 2;
}

TEST(catching_up_reports_its_progress_and_can_be_stopped)
{
    begin();
    run(400);
    start_following(0);
    ck_assert(live_playback_is_far_behind(live, &feed));
    ck_assert(
        !live_playback_catch_up(live, &feed, &(struct progress){.report = stop_half_way}, &error));
    ck_assert_str_eq(error.text, PROGRESS_STOPPED);
    ck_assert_int_eq(followed_tick(), 200);
    end();
}

static const struct {
    const char *line;
    const char *message;
} bad_lines[] = {
    {"\033[2J\n", "recording:2"},
    {"{\"tick\":9,\"do\":\"fly\"}\n", "fly"},
    {"{\"tick\":9,\"hash\":\"0\"}\n", "recording:2: tick 9: diverged"},
    {"{\"tick\":9,\"do\":\"sell\",\"at\":[1,1]}\n", "it was refused"},
    {"{\"tick\":2,\"do\":\"wave\"}\n", "came after the game had reached tick 5"},
    {"{\"tick\":9,\"end\":\"won\"}\n", "still playing"},
    {"{\"tick\":9,\"end\":\"quit\"}\n{\"tick\":9,\"do\":\"wave\"}\n", "may follow the end line"},
};

TEST_EACH(a_bad_line_is_named, COUNT_OF(bad_lines))
{
    begin();
    run(5);
    start_following(0);
    expect_the_same_board();
    buffer_append_text(&feed.recording, bad_lines[row].line);
    feed.position.tick = INT32_MAX;
    ck_assert(!live_playback_catch_up(live, &feed, NULL, &error));
    ck_assert_contains(error.text, bad_lines[row].message);
    ck_assert(strchr(error.text, '\033') == NULL);
    end();
}

TEST(a_header_must_be_whole_in_itself_and_for_one_player)
{
    feed.state = FEED_LIVE;
    buffer_append_text(&feed.recording,
                       "{\"redoubt\":2,\"mode\":\"maze\",\"seed\":1,\"map\":\"/a\"}");
    ck_assert(!live_playback_can_start(&feed));
    buffer_append_byte(&feed.recording, '\n');
    ck_assert_ptr_null(live_playback_new(&feed, &error));
    ck_assert_contains(error.text, "map");

    begin();
    buffer_truncate(&feed.recording, 0);
    buffer_printf(&feed.recording, "{\"seats\":2,\"coop\":true,%s", played->recording.bytes + 1);
    memcpy(strstr(feed.recording.bytes, "\"sandbox\""), "\"maze\"   ", strlen("\"sandbox\""));
    ck_assert_ptr_null(live_playback_new(&feed, &error));
    ck_assert_contains(error.text, "2 seats");
    end();
}
