/*
 * What watchers cost a solo game, through the real server on the loopback. The game has a process
 * of its own, and so has the watcher that is frozen.
 */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "core/game.h"
#include "match/live_playback.h"
#include "runtime/local_game.h"
#include "store/people/people.h"
#include "support/bench_timer.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "support/shipped_content.h"
#include "sys/clock.h"

enum {
    WATCHERS = 50,
    ROUNDS = 2,
    TIMED_TICKS = 8 * TICKS_PER_SECOND,
    FIRST_WAVE = 15,
    TICK_MS = CLOCK_MS_PER_SECOND / TICKS_PER_SECOND,
    TICK_NS = TICK_MS * CLOCK_NS_PER_MS,
    PATIENCE_MS = 30000,
    POLL_MS = 10,
};

static const char player_name[] = "player";
static const char *root;
static struct host_process server;

/* What the game's process writes to a pipe, as it starts and again as it ends. */
struct game_timing {
    int64_t start_ns; /* tick `start_tick + n` is due n ticks after this */
    int32_t start_tick;
    int32_t count;
    double late_ms[TIMED_TICKS];
    int64_t simulation_ns; /* processor time of that thread, and of the whole process */
    int64_t process_ns;
    int32_t last_tick;
    char last_hash[ID_BYTES];
};

static struct game_timing timing;
static bool (*plain_step)(void *context);

static struct hall_link *enter_hall(const char *account)
{
    struct error error;
    struct hall_link_options options = {.address = server.address};
    bench_require(people_add(root, account, &error) &&
                      people_issue_pass(root, account, "127.0.0.1", &options.pass, &error),
                  "a pass");
    struct hall_link *link = hall_link_open(&options, &error);
    bench_require(hall_link_await(link, PATIENCE_MS) == HALL_OPEN, "the hall");
    return link;
}

static void wait_a_little(int64_t since_ms, const char *what)
{
    bench_require(clock_now_ms() - since_ms < PATIENCE_MS, what);
    clock_sleep_ms(POLL_MS);
}

static bool timed_step(void *context)
{
    if (timing.count == TIMED_TICKS) {
        return false;
    }
    int64_t due_ns = timing.start_ns + (int64_t)(timing.count + 1) * TICK_NS;
    timing.late_ms[timing.count++] = (double)(clock_now_ns() - due_ns) / CLOCK_NS_PER_MS;
    bool goes_on = plain_step(context);
    timing.simulation_ns = clock_thread_cpu_ns();
    return goes_on;
}

/* A bot's game in mid-course, as yet with no thread. */
static struct local_game *begin_game(const struct waker *waker)
{
    struct error error;
    struct setup setup = setup_default();
    setup.seed = 1;
    struct local_game *local = local_game_new(&(struct local_game_options){.bot = "planner"});
    bench_require(game_prepare(&setup, shipped_content(), &error) &&
                      local_game_begin(local, &setup, shipped_loader(), &error) &&
                      local_game_start(local, true, waker, &error),
                  "the game");
    while (match_board(local->match, 0)->state.waves.number < FIRST_WAVE) {
        bench_require(local->driver.step(local), "the early waves");
    }
    plain_step = local->driver.step;
    local->driver.step = timed_step;
    return local;
}

static void send_timing(int pipe_end)
{
    bench_require(write(pipe_end, &timing, sizeof timing) == sizeof timing, "the pipe");
}

/* The game is published in a pause. One byte on `go` starts it, and another ends the process. */
static void be_player(int go, int results)
{
    struct error error;
    struct waker waker;
    bench_require(waker_open(&waker, &error), "a waker");
    struct local_game *local = begin_game(&waker);
    local->hall = enter_hall(player_name);
    timing.start_tick = local->match->tick;
    struct pipeline *pipeline =
        pipeline_start(&local->driver, path_thread_start(&waker, &error), &waker, &error);
    clock_sleep_ms(TICK_MS);
    send_timing(results);

    char byte;
    bench_require(read(go, &byte, 1) == 1, "the start");
    int64_t before_ns = clock_cpu_ns();
    timing.start_ns = clock_now_ns();
    send_timing(results);
    pipeline_send(pipeline, &(struct pipeline_request){.kind = PIPELINE_PACE, .value = 100});
    clock_sleep_ms((int64_t)(TIMED_TICKS + 2) * TICK_MS);
    pipeline_stop(pipeline);
    timing.process_ns = clock_cpu_ns() - before_ns;
    timing.last_tick = local->match->tick;
    text_copy(timing.last_hash, ID_BYTES, match_checkpoint_entry(local->match, 0).hash);
    send_timing(results);
    bench_require(read(go, &byte, 1) == 1, "the end");
    _Exit(EXIT_SUCCESS);
}

struct watcher {
    struct hall_link *link;
    struct feed feed;
    struct live_playback *live;
};

static void start_watching(struct watcher *watcher, int number)
{
    struct error error;
    char account[ROSTER_NAME_BYTES];
    text_format(account, sizeof account, "watcher%d", number);
    *watcher = (struct watcher){.link = enter_hall(account)};
    hall_link_watch(watcher->link, player_name);
    for (int64_t since_ms = clock_now_ms(); !live_playback_can_start(&watcher->feed);) {
        wait_a_little(since_ms, "the feed");
        hall_link_take_feed(watcher->link, &watcher->feed);
    }
    watcher->live = live_playback_new(&watcher->feed, &error);
    bench_require(watcher->live != NULL &&
                      live_playback_catch_up(watcher->live, &watcher->feed, NULL, &error),
                  "catching up");
}

/* It watches until it is stopped, or until the pipe is closed. */
static pid_t fork_watcher(const int lifeline[2])
{
    pid_t pid = fork();
    if (pid == 0) {
        struct watcher watcher;
        char byte;
        close(lifeline[1]);
        start_watching(&watcher, 0);
        _Exit(read(lifeline[0], &byte, 1) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return pid;
}

/* Just before the game runs, since the server drops a client that has long been silent. */
static void freeze(pid_t pid, struct watcher *other)
{
    for (int64_t since_ms = clock_now_ms(); other->feed.watcher_count != WATCHERS;) {
        wait_a_little(since_ms, "the count of watchers");
        hall_link_take_feed(other->link, &other->feed);
    }
    kill(pid, SIGSTOP);
}

/* The sums over all rounds with one number of watchers. */
struct totals {
    double late_ms[ROUNDS * TIMED_TICKS];
    int late_count;
    double simulation_ms;
    double process_ms;
    double behind_ms;
    double most_behind_ms;
    int behind_count;
};

static void follow(struct watcher watchers[], int count, struct totals *totals)
{
    struct error error;
    for (int call = 1; call <= TIMED_TICKS + TICKS_PER_SECOND; call++) {
        int64_t due_ms = timing.start_ns / CLOCK_NS_PER_MS + (int64_t)call * TICK_MS + TICK_MS / 2;
        clock_sleep_ms(due_ms > clock_now_ms() ? due_ms - clock_now_ms() : 0);
        for (struct watcher *watcher = watchers; watcher < watchers + count; watcher++) {
            hall_link_take_feed(watcher->link, &watcher->feed);
            bench_require(live_playback_advance(watcher->live, &watcher->feed, &error),
                          "following");
            int32_t shown = watcher->live->playback.match->tick - timing.start_tick;
            if (shown > 0 && shown < TIMED_TICKS) {
                int64_t played_ns = timing.start_ns + (int64_t)shown * TICK_NS;
                double behind_ms = (double)(clock_now_ns() - played_ns) / CLOCK_NS_PER_MS;
                totals->behind_ms += behind_ms;
                totals->most_behind_ms = fmax(totals->most_behind_ms, behind_ms);
                totals->behind_count++;
            }
        }
    }
}

static void stop_watching(struct watcher *watcher)
{
    const struct match *match = watcher->live->playback.match;
    bench_require(match->tick == timing.last_tick &&
                      text_same(match_checkpoint_entry(match, 0).hash, timing.last_hash),
                  "a watcher's board");
    live_playback_free(watcher->live);
    buffer_free(&watcher->feed.recording);
    hall_link_close(watcher->link);
}

static void receive_timing(int pipe_end)
{
    bench_require(read(pipe_end, &timing, sizeof timing) == sizeof timing, "the game's process");
}

static void measure(int watcher_count, struct totals *totals)
{
    static struct watcher watchers[WATCHERS];
    int go[2];
    int results[2] = {0};
    int lifeline[2];
    bench_require(pipe(go) == 0 && pipe(results) == 0, "pipes");
    timing = (struct game_timing){0};
    pid_t player = fork();
    if (player == 0) {
        close(go[1]);
        be_player(go[0], results[1]);
    }
    close(go[0]);
    close(results[1]);
    receive_timing(results[0]);
    bench_require(pipe(lifeline) == 0, "a pipe");
    pid_t frozen = watcher_count > 0 ? fork_watcher(lifeline) : 0;
    for (int i = 1; i < watcher_count; i++) {
        start_watching(&watchers[i], i);
    }
    if (frozen > 0) {
        freeze(frozen, &watchers[1]);
    }
    bench_require(write(go[1], "", 1) == 1, "the start");
    receive_timing(results[0]);
    follow(watchers + 1, watcher_count - 1, totals);
    receive_timing(results[0]);
    bench_require(frozen == 0 || watchers[1].feed.watcher_count == WATCHERS, "the frozen watcher");
    for (int i = 1; i < watcher_count; i++) {
        stop_watching(&watchers[i]);
    }
    bench_require(timing.count == TIMED_TICKS && write(go[1], "", 1) == 1, "the end");
    waitpid(player, NULL, 0);
    if (frozen > 0) {
        kill(frozen, SIGKILL);
        waitpid(frozen, NULL, 0);
    }
    close(go[1]);
    close(results[0]);
    close(lifeline[0]);
    close(lifeline[1]);
    for (int i = 0; i < TIMED_TICKS; i++) {
        totals->late_ms[totals->late_count++] = timing.late_ms[i];
    }
    totals->simulation_ms += (double)timing.simulation_ns / CLOCK_NS_PER_MS;
    totals->process_ms += (double)timing.process_ns / CLOCK_NS_PER_MS;
}

static int compare(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static double lateness_ms(struct totals *totals, int percentile)
{
    qsort(totals->late_ms, (size_t)totals->late_count, sizeof *totals->late_ms, compare);
    return totals->late_ms[totals->late_count * percentile / 100];
}

int main(void)
{
    static struct totals alone;
    static struct totals watched;
    root = scratch_enter();
    shipped_content();
    server = host_process_start_server("--root .");
    for (int round = 0; round < ROUNDS; round++) {
        measure(0, &alone);
        measure(WATCHERS, &watched);
    }
    host_process_stop(&server);

    double played_ms = (double)ROUNDS * TIMED_TICKS * TICK_MS;
    bench_figure("Solo game alone, median tick late", lateness_ms(&alone, 50), " ms");
    bench_figure("Solo game alone, 99% of ticks late", lateness_ms(&alone, 99), " ms");
    bench_figure("Solo game alone, of a core", 100 * alone.process_ms / played_ms, "%");
    bench_at_most("50 watchers, median lateness to alone",
                  lateness_ms(&watched, 50) / lateness_ms(&alone, 50), "x", 1.5);
    bench_at_most("50 watchers, 99% of ticks late", lateness_ms(&watched, 99), " ms", 5);
    bench_at_most("50 watchers, simulation's time to alone",
                  watched.simulation_ms / alone.simulation_ms, "x", 1.25);
    bench_figure("50 watchers, process's time to alone", watched.process_ms / alone.process_ms,
                 "x");
    bench_figure("50 watchers, mean time behind", watched.behind_ms / watched.behind_count, " ms");
    bench_at_most("50 watchers, most time behind", watched.most_behind_ms, " ms", 1000);
    return EXIT_SUCCESS;
}
