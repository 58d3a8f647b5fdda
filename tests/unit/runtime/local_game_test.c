/* A live game, from requests in to frames and files out, with no terminal. */
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/game.h"
#include "core/snapshot/snapshot.h"
#include "runtime/local_game.h"
#include "store/game_list.h"
#include "store/tables/scores.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "support/shipped_content.h"
#include "sys/clock.h"
#include "unit/disk_faults.h"

#define MUST(call) REQUIRE((call), "%s", error.text)

static struct error error;
static struct store store;
static struct game_list games;

static struct local_game *local;
static struct waker waker;
static struct path_thread *path;
static struct pipeline *pipeline;
static struct frame frame;

static void set_up(void)
{
    setenv("REDOUBT_DATA", SOURCE_ROOT "/data", 1);
    setenv("XDG_DATA_HOME", scratch_enter(), 1);
    MUST(store_for_user(&store, &error) && waker_open(&waker, &error));
}

static void start(bool threaded)
{
    path = threaded ? path_thread_start(&waker, &error) : NULL;
    MUST(local_game_start(local, threaded, &waker, &error));
    pipeline = pipeline_start(&local->driver, path, &waker, &error);
    MUST(pipeline != NULL);
}

static void begin(enum mode mode, const char *bot, const char *record_path, bool threaded)
{
    struct setup setup = setup_default();
    setup.mode = mode;
    setup.seed = 5;
    local = local_game_new(&(struct local_game_options){&store, record_path, bot, .ranked = true});
    MUST(game_prepare(&setup, shipped_content(), &error) &&
         local_game_begin(local, &setup, shipped_loader(), &error));
    setup_free(&setup);
    start(threaded);
}

static bool try_resume(const char *file, const char *record_path)
{
    local =
        local_game_new(&(struct local_game_options){.store = &store, .record_path = record_path});
    if (local_game_resume(local, file, &error)) {
        return true;
    }
    local_game_free(local);
    return false;
}

/* Returns the deep hash of the board as it was left. */
static uint64_t stop(void)
{
    pipeline_stop(pipeline);
    if (path != NULL) {
        path_thread_stop(path);
    }
    MUST(local_game_stop(local, &error));
    uint64_t hash = snapshot_hash(local->match->boards[0]);
    frame_free(&frame);
    local_game_free(local);
    return hash;
}

static void send_request(enum pipeline_request_kind kind, int32_t value)
{
    pipeline_send(pipeline, &(struct pipeline_request){.kind = kind, .value = value});
}

static void command(enum command_kind kind, const char *what, struct point at)
{
    pipeline_send(pipeline, &(struct pipeline_request){PIPELINE_COMMAND,
                                                       .command = command_make(kind, what, at)});
}

/* What a random player does in each tick follows from the tick alone. */
static void play_ticks(int32_t from, int32_t to)
{
    static const enum command_kind kinds[] = {COMMAND_BUILD, COMMAND_BUILD, COMMAND_BUILD,
                                              COMMAND_SELL,  COMMAND_UNDO,  COMMAND_UPGRADE};
    for (int32_t tick = from; tick < to; tick++) {
        struct random random = random_stream(9, (uint64_t)tick);
        enum command_kind kind = kinds[random_below(&random, COUNT_OF(kinds))];
        struct point at = {.x = random_between(&random, 10, 16)};
        at.y = random_between(&random, 6, 12);
        if (tick % 200 == 50) {
            command(COMMAND_WAVE, NULL, at);
        } else if (tick % 3 == 0) {
            command(kind, kind != COMMAND_BUILD ? NULL : tick % 15 == 0 ? "arrow" : "wall", at);
        }
        send_request(PIPELINE_STEP, 0);
    }
}

static void sleep_until_woken(void)
{
    bool is_inline = pipeline_deadline_ms(pipeline) != INT64_MAX;
    poll(&(struct pollfd){waker.read_descriptor, POLLIN, 0}, 1, is_inline ? 1 : -1);
    waker_clear(&waker);
}

#define AWAIT_FRAME(condition)                                 \
    while (!pipeline_take(pipeline, &frame) || !(condition)) { \
        sleep_until_woken();                                   \
    }

static int count_in(enum store_list which)
{
    MUST(game_list_read(&store, which, &games, &error));
    return games.count;
}

static int count_scores(void)
{
    struct score_tables tables = {0};
    MUST(scores_read(&store, &(struct score_filter){0}, &tables, &error) == RESULTS_SOUND);
    int count = tables.count > 0 ? tables.items[0].count : 0;
    ck_assert_int_le(tables.count, 1);
    score_tables_free(&tables);
    return count;
}

TEST(threads_change_no_byte_of_a_recording)
{
    set_up();
    uint64_t hashes[2];
    for (int threaded = 0; threaded < 2; threaded++) {
        begin(MODE_MAZE, NULL, threaded ? "threads" : "inline", threaded);
        play_ticks(0, 600);
        hashes[threaded] = stop();
    }
    ck_assert(hashes[0] == hashes[1]);
    char *inline_text = strdup(scratch_read("inline"));
    ck_assert_contains(inline_text, "\"do\":\"sell\"");
    ck_assert(strcmp(inline_text, scratch_read("threads")) == 0);
    free(inline_text);
}

TEST(saving_and_resuming_again_and_again_equals_an_unbroken_run)
{
    set_up();
    begin(MODE_MAZE, NULL, NULL, false);
    play_ticks(0, 500);
    uint64_t unbroken = stop();

    begin(MODE_MAZE, NULL, "save", false);
    const int32_t stops[] = {0, 1, 51, 100, 137, 251, 333, 500};
    for (int i = 1; i < COUNT_OF(stops); i++) {
        stop();
        MUST(try_resume("save", NULL));
        ck_assert_int_eq(local->match->tick, stops[i - 1]);
        start(i % 2 == 0);
        play_ticks(stops[i - 1], stops[i]);
    }
    ck_assert(stop() == unbroken);
    ck_assert_int_eq(count_in(STORE_SAVES), 2); /* resuming left no stale copy behind */
}

TEST_EACH(time_runs_until_paused_and_then_no_frame_comes, 2)
{
    set_up();
    begin(MODE_TILES, NULL, NULL, row);
    send_request(PIPELINE_PACE, 800);
    AWAIT_FRAME(frame.board->state.tick >= 10);
    send_request(PIPELINE_PACE, 0);
    command(COMMAND_UNDO, NULL, (struct point){0});
    AWAIT_FRAME(frame.notes.commands_done == 1);
    ck_assert_int_eq(frame.notes.last_refusal, REFUSAL_NOTHING_TO_UNDO);
    ck_assert(pipeline_deadline_ms(pipeline) == INT64_MAX);
    clock_sleep_ms(60);
    ck_assert(!pipeline_take(pipeline, &frame));
    stop();
}

/* Without threads, the pipeline's deadline tells when its next batch will run. */
TEST(only_fast_ticks_wait_for_the_screen_and_only_briefly)
{
    set_up();
    begin(MODE_MAZE, NULL, NULL, false);
    send_request(PIPELINE_PACE, 800);
    int64_t due_ms = pipeline_deadline_ms(pipeline);
    pipeline_want_frame_at(pipeline, due_ms + 3000);
    ck_assert_int_eq(pipeline_deadline_ms(pipeline), due_ms);
    pipeline_want_frame_at(pipeline, due_ms + 80);
    ck_assert_int_eq(pipeline_deadline_ms(pipeline), due_ms + 80);
    send_request(PIPELINE_PACE, 100);
    ck_assert_int_eq(pipeline_deadline_ms(pipeline), due_ms);
    stop();
}

TEST(a_wave_is_saved_without_being_asked)
{
    set_up();
    begin(MODE_MAZE, NULL, NULL, true);
    command(COMMAND_WAVE, NULL, (struct point){0});
    pipeline_await(pipeline);
    autosave_await(local->autosave);
    ck_assert_int_eq(count_in(STORE_SAVES), 1);
    ck_assert_int_eq(games.entries[0].summary.wave, 1);
    ck_assert_contains(scratch_read(local->save.write_lock.path), "\"do\":\"wave\"");
    stop();
}

TEST_EACH(a_finished_game_becomes_a_replay_and_only_a_person_scores, 2)
{
    NEED_SQLITE();
    set_up();
    begin(MODE_MAZE, row == 0 ? NULL : "idle", "record", true);
    command(COMMAND_WAVE, NULL, (struct point){0});
    send_request(PIPELINE_PACE, 1000000);
    while (!pipeline_take(pipeline, &frame) || frame.board->state.outcome == OUTCOME_PLAYING) {
        sleep_until_woken();
        if (row == 0) {
            command(COMMAND_SKIP, NULL, (struct point){0});
        }
    }
    command(COMMAND_WAVE, NULL, (struct point){0});
    stop();
    ck_assert_int_eq(count_in(STORE_SAVES), 0);
    ck_assert_int_eq(count_in(STORE_REPLAYS), 1);
    ck_assert_str_eq(games.entries[0].summary.outcome, "lost");
    ck_assert_int_eq(count_scores(), row == 0);
    ck_assert(!try_resume("record", NULL));
    ck_assert_contains(error.text, "that game is over");
}

TEST(a_failed_save_is_reported_and_tried_again)
{
    set_up();
    begin(MODE_MAZE, NULL, "record", true);
    autosave_await(local->autosave);
    disk_fault_set(DISK_FAULT_SYNC);
    command(COMMAND_WAVE, NULL, (struct point){0});
    struct autosave_status status;
    while (autosave_status(local->autosave, &status), !autosave_status_is_lost(&status)) {
        sleep_until_woken();
    }
    ck_assert_contains(status.failure.text, "No space left");
    ck_assert_ptr_null(strstr(scratch_read("record"), "\"do\":"));
    disk_fault_set(DISK_FAULT_NONE);
    stop();
    ck_assert_contains(scratch_read("record"), "\"do\":\"wave\"");
}

/* Plays on from "record" until it is killed, and returns the last tick that it knew to be saved. */
static int32_t play_until_killed(int step)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        disk_fault_kill_at(step);
        MUST(try_resume("record", NULL));
        start(false);
        for (int32_t tick = local->match->tick;; tick += 2) {
            file_write_all(ends[1], &tick, sizeof tick);
            play_ticks(tick, tick + 2);
            send_request(PIPELINE_CUSTOM, 0);
        }
    }
    close(ends[1]);
    int32_t saved_tick = 0;
    while (read(ends[0], &saved_tick, sizeof saved_tick) > 0) {
    }
    close(ends[0]);
    int status;
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    ck_assert_int_eq(WTERMSIG(status), SIGKILL);
    return saved_tick;
}

TEST(a_kill_at_any_step_of_a_save_loses_nothing_that_was_saved)
{
    enum {
        FIRST_TICK = 60,
        LAST_TICK = 240, /* no wave is called in between, which would save in mid-tick */
        STEPS_OF_THREE_SAVES = 36,
    };
    disk_fault_set(DISK_FAULT_NONE); /* skips the test here, if it must, and not in a child */
    set_up();
    begin(MODE_MAZE, NULL, "record", false);
    play_ticks(0, FIRST_TICK);
    stop();
    struct random random = random_stream(15, 0);
    for (int round = 0; round < 40; round++) {
        int32_t saved_tick = play_until_killed(random_between(&random, 1, STEPS_OF_THREE_SAVES));
        MUST(try_resume("record", NULL));
        ck_assert_int_ge(local->match->tick, saved_tick);
        local_game_free(local);
    }
    MUST(try_resume("record", NULL));
    ck_assert_int_gt(local->match->tick, FIRST_TICK);
    start(false);
    play_ticks(local->match->tick, LAST_TICK);
    uint64_t broken = stop();
    begin(MODE_MAZE, NULL, NULL, false);
    play_ticks(0, LAST_TICK);
    ck_assert(stop() == broken);
    for (int i = 0, count = count_in(STORE_SAVES); i < count; i++) {
        local = local_game_new(&(struct local_game_options){.store = &store});
        MUST(local_game_continue(local, &games.entries[i].summary, &error));
        local_game_free(local);
    }
}

TEST_EACH(a_failed_assertion_loses_no_command, 2)
{
    set_up();
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        begin(MODE_MAZE, NULL, "record", row);
        play_ticks(0, 40);
        AWAIT_FRAME(frame.board->state.tick == 40);
        abort();
    }
    int status;
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    ck_assert_int_eq(WTERMSIG(status), SIGABRT);

    MUST(try_resume("record", NULL));
    start(false);
    for (int32_t tick = local->match->tick; tick < 40; tick++) {
        send_request(PIPELINE_STEP, 0);
    }
    uint64_t rescued = stop();
    begin(MODE_MAZE, NULL, NULL, false);
    play_ticks(0, 40);
    ck_assert(stop() == rescued);
}

TEST(a_crash_between_the_end_and_its_writing_loses_neither_replay_nor_score)
{
    NEED_SQLITE();
    set_up();
    disk_fault_set(DISK_FAULT_NONE); /* if there can be none, this skips the test, not the child */
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        begin(MODE_MAZE, NULL, NULL, false);
        disk_fault_set(DISK_FAULT_OPEN);
        while (!local->match->has_ended) {
            command(COMMAND_SKIP, NULL, (struct point){0});
            command(COMMAND_WAVE, NULL, (struct point){0});
            send_request(PIPELINE_STEP, 0);
        }
        disk_fault_set(DISK_FAULT_NONE);
        abort();
    }
    ck_assert_int_eq(waitpid(child, NULL, 0), child);
    ck_assert_int_eq(count_in(STORE_SAVES), 1);
    local = local_game_new(&(struct local_game_options){.store = &store});
    MUST(local_game_continue(local, &games.entries[0].summary, &error));
    start(false);
    stop();
    ck_assert_int_eq(count_in(STORE_SAVES), 0);
    ck_assert_int_eq(count_scores(), 1);
}

TEST(a_file_in_play_is_refused_to_a_second_copy)
{
    set_up();
    begin(MODE_MAZE, NULL, "record", false);
    struct local_game *first = local;
    ck_assert(!try_resume("record", NULL));
    ck_assert_contains(error.text, "another copy");
    ck_assert(!try_resume(first->save.write_lock.path, NULL));
    ck_assert_contains(error.text, "another copy");
    local = first;
    stop();
}

TEST(resuming_never_rewrites_a_scenario_or_a_file_recorded_elsewhere)
{
    set_up();
    const char *scenario = "{\"redoubt\":2,\"mode\":\"sandbox\",\"seed\":1}\n# mine\n";
    scratch_write("scenario", scenario);
    MUST(try_resume("scenario", NULL));
    start(false);
    stop();
    ck_assert_str_eq(scratch_read("scenario"), scenario);

    begin(MODE_MAZE, NULL, "first", false);
    stop();
    int64_t size_bytes = file_describe("first").size_bytes;
    MUST(try_resume("first", "second"));
    start(false);
    play_ticks(0, 60);
    stop();
    ck_assert_int_eq(file_describe("first").size_bytes, size_bytes);
    ck_assert_int_gt(file_describe("second").size_bytes, size_bytes);
}

TEST(a_bots_unfinished_game_is_a_replay_and_no_save)
{
    set_up();
    begin(MODE_MAZE, "simple", NULL, false);
    send_request(PIPELINE_STEP, 0);
    stop();
    ck_assert_int_eq(count_in(STORE_SAVES), 0);
    ck_assert_int_eq(count_in(STORE_REPLAYS), 1);
}
