/*
 * What the real program sends to a terminal, and what it costs the server. It runs in real time
 * on a pty in 256 colours, with the default settings: at 80 x 24, or at 140 x 45 for large cells.
 *
 *     link_bench [SECONDS [SCENE]]
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/integer.h"
#include "base/macros.h"
#include "base/text.h"
#include "support/bench_timer.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "sys/clock.h"
#include "term/decoder.h"
#include "terminal/pty.h"

enum {
    DEFAULT_SECONDS = 10,
    WARM_UP_MS = 5000, /* time for the first frame to cross the slowest link */
    LEAST_FRAMES_PER_S = 10,
    MOST_PROCESSOR_PCT = 2,
    MOST_MEBIBYTES = 16,
    THIN_BYTES_PER_S = 16000,
    THIN_ROUND_TRIP_MS = 100,
    MOST_LAG_MS = 500,
    MOST_HANG_UP_MS = 1000,
    LARGE_TERMINAL_COLUMNS = 140,
    LARGE_TERMINAL_ROWS = 45,
    TRIALS_AT_ONCE = 4, /* each sleeps nearly all the time */
};

static const char *const painters[] = {"curses", "tickit"};

struct scene {
    const char *name;
    const char *command[8];
    const char *keys;
    int most_bytes_per_s;
    int link_bytes_per_s; /* 0 for no limit and no delay */
    bool is_large;
};

#define LATE_GAME                                                                        \
    {                                                                                    \
        "play", "--resume", "late.replay", "--record", "game.replay", "--bot", "planner" \
    }
#define HORDE(count)                            \
    {                                           \
        "play", "--seed", "1", "--horde", count \
    }

/* At 80 x 24 a scene may send a quarter more than it did in release 1.0. */
#define AS_IN_1_0(bytes_per_s) ((bytes_per_s)*5 / 4)

static const struct scene scenes[] = {
    {"menu", {"menu"}, "", 0, 0, false},
    {"paused", HORDE("100"), "p", 0, 0, false},
    {"ordinary", LATE_GAME, "", AS_IN_1_0(1060), 0, false},
    {"100", HORDE("100"), "", AS_IN_1_0(3899), 0, false},
    {"2000", HORDE("2000"), "", AS_IN_1_0(4239), 0, false},
    {"8x", LATE_GAME, "+++", AS_IN_1_0(3976), 0, false},
    {"8x-100", HORDE("100"), "+++", AS_IN_1_0(7010), 0, false},
    {"8x-2000", HORDE("2000"), "+++", AS_IN_1_0(4123), 0, false},
    {"thin", HORDE("100"), "+++", AS_IN_1_0(7039), THIN_BYTES_PER_S, false},
    {"choked", HORDE("100"), "+++", AS_IN_1_0(3966), THIN_BYTES_PER_S / 4, false},
    {"large-paused", HORDE("100"), "p", 0, 0, true},
    {"large-ordinary", LATE_GAME, "", 5000, 0, true},
    {"large-100", HORDE("100"), "", 20000, 0, true},
    {"large-2000", HORDE("2000"), "", 20000, 0, true},
};

struct figures {
    double bytes_per_s;
    double frames_per_s;
    double wake_ups_per_s;
    double processor_pct;
    double mebibytes;
    double repaint_ratio;
    int lag_ms;
    int hang_up_ms;
};

static void run_for(struct pty *pty, int64_t duration_ms)
{
    for (int64_t end_ms = clock_now_ms() + duration_ms; clock_now_ms() < end_ms;) {
        pty_pump(pty, 10);
    }
}

/* Each frame ends in a status request. */
static int count_frames(const char *output, size_t *largest_bytes)
{
    int frames = 0;
    *largest_bytes = 0;
    for (const char *end; (end = strstr(output, DECODER_STATUS_REQUEST)) != NULL;
         output = end + 1) {
        *largest_bytes =
            (size_t)(end - output) > *largest_bytes ? (size_t)(end - output) : *largest_bytes;
        frames++;
    }
    return frames;
}

/* A full repaint by the same painter, which is far smaller than one that colours each cell. */
static size_t measure_repaint(struct pty *pty)
{
    size_t start = pty->output.length;
    size_t bytes;
    pty_type(pty, CONTROL_L);
    run_for(pty, CLOCK_MS_PER_SECOND);
    count_frames(buffer_text(&pty->output) + start, &bytes);
    return bytes;
}

static struct figures measure(const struct scene *scene, const char *painter, int seconds)
{
    struct pty_setup setup = {.arguments = {scene->command[0], "--painter", painter},
                              .columns = scene->is_large ? LARGE_TERMINAL_COLUMNS : 0,
                              .rows = scene->is_large ? LARGE_TERMINAL_ROWS : 0,
                              .bytes_per_s = scene->link_bytes_per_s,
                              .round_trip_ms =
                                  scene->link_bytes_per_s > 0 ? THIN_ROUND_TRIP_MS : 0};
    memcpy(&setup.arguments[3], &scene->command[1], sizeof scene->command - sizeof(char *));
    struct pty *pty = pty_start(&setup);
    PTY_AWAIT(pty, strstr(buffer_text(&pty->output), DECODER_STATUS_REQUEST) != NULL);
    pty_type(pty, scene->keys);
    run_for(pty, WARM_UP_MS);

    size_t start = pty->output.length;
    pty->down.worst_lag_ms = 0;
    struct usage before = usage_of(pty->pid);
    run_for(pty, (int64_t)seconds * CLOCK_MS_PER_SECOND);
    struct usage after = usage_of(pty->pid);

    size_t largest_bytes;
    struct figures figures = {
        .bytes_per_s = (double)(pty->output.length - start) / seconds,
        .frames_per_s =
            (double)count_frames(buffer_text(&pty->output) + start, &largest_bytes) / seconds,
        .wake_ups_per_s = (double)(after.switches - before.switches) / seconds,
        .processor_pct = 100.0 * (double)(after.processor_ns - before.processor_ns) /
                         CLOCK_NS_PER_SECOND / seconds,
        .mebibytes = (double)after.peak_kibibytes / 1024,
        .lag_ms = (int)pty->down.worst_lag_ms,
    };
    if (figures.bytes_per_s > 0) {
        figures.repaint_ratio =
            (double)measure_repaint(pty) * figures.frames_per_s / figures.bytes_per_s;
    }
    int64_t closed_ms = clock_now_ms();
    pty_free(pty);
    figures.hang_up_ms = (int)(clock_now_ms() - closed_ms);
    return figures;
}

/*
 * A save from well into a game, when waves are large and the maze is full of towers. It can be
 * neither won nor lost, so that no change of balance leaves a still screen to measure.
 */
static char *make_late_game(void)
{
    struct pty *sim = PTY("sim", "--seed", "1", "--endless", "--max-ticks", "10000",
                          "--set=rules.modes.maze.start.lives=5000", "--record", "whole.replay");
    pty_await_exit(sim);
    pty_free(sim);
    char *text = strdup(scratch_read("whole.replay"));
    text[strlen(text) - 1] = '\0';
    strrchr(text, '\n')[1] = '\0'; /* a save is a replay without its end line */
    return text;
}

/* One scene with one painter, measured by a process of its own in a folder of its own. */
struct trial {
    const struct scene *scene;
    const char *painter;
    pid_t child;
    int answer; /* the pipe that its figures come through */
    struct figures figures;
};

static void begin_trial(struct trial *trial, const char *late_game, int seconds)
{
    int ends[2];
    fflush(stdout);
    REQUIRE(pipe(ends) == 0, "cannot make a pipe");
    trial->child = fork();
    REQUIRE(trial->child >= 0, "cannot start a process");
    if (trial->child == 0) {
        scratch_enter();
        scratch_write("late.replay", late_game);
        struct figures figures = measure(trial->scene, trial->painter, seconds);
        bool told = write(ends[1], &figures, sizeof figures) == sizeof figures;
        exit(told ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    close(ends[1]);
    trial->answer = ends[0];
}

static void end_trial(struct trial *trial)
{
    struct figures *figures = &trial->figures;
    REQUIRE(read(trial->answer, figures, sizeof *figures) == sizeof *figures,
            "the scene \"%s\" failed with %s", trial->scene->name, trial->painter);
    close(trial->answer);
    waitpid(trial->child, NULL, 0);
    printf("%-14s %-7s %6.0f %6.1f %7.1fx %8.1f %5.2f%% %5.1f %6d %7d\n", trial->scene->name,
           trial->painter, figures->bytes_per_s, figures->frames_per_s, figures->repaint_ratio,
           figures->wake_ups_per_s, figures->processor_pct, figures->mebibytes, figures->lag_ms,
           figures->hang_up_ms);
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

/* The targets of one scene, for the worse of the two painters. */
static void report_scene(const struct scene *scene, struct figures a, struct figures b)
{
    char work[64];
    text_format(work, sizeof work, "terminal, %s", scene->name);
    bench_at_most(work, larger(a.bytes_per_s, b.bytes_per_s), " B/s", scene->most_bytes_per_s);
    if (scene->most_bytes_per_s == 0) {
        bench_at_most("  wake-ups", larger(a.wake_ups_per_s, b.wake_ups_per_s), "/s", 0);
    } else if (scene->link_bytes_per_s == 0) {
        bench_at_least("  frames", -larger(-a.frames_per_s, -b.frames_per_s), "/s",
                       LEAST_FRAMES_PER_S);
    } else if (scene->link_bytes_per_s >= THIN_BYTES_PER_S) {
        bench_at_most("  lag", int_max(a.lag_ms, b.lag_ms), " ms", MOST_LAG_MS);
    }
}

static void report(const struct trial trials[], int count)
{
    struct figures worst = {0};
    for (int i = 0; i < count; i++) {
        struct figures figures = trials[i].figures;
        worst.processor_pct = larger(worst.processor_pct, figures.processor_pct);
        worst.mebibytes = larger(worst.mebibytes, figures.mebibytes);
        worst.hang_up_ms = int_max(worst.hang_up_ms, figures.hang_up_ms);
        if (i % COUNT_OF(painters) == 0) {
            report_scene(trials[i].scene, figures, trials[i + 1].figures);
        }
    }
    bench_at_most("terminal, most of a core", worst.processor_pct, "%", MOST_PROCESSOR_PCT);
    bench_at_most("terminal, most memory", worst.mebibytes, " MiB", MOST_MEBIBYTES);
    bench_at_most("terminal, slowest exit on a hang-up", worst.hang_up_ms, " ms", MOST_HANG_UP_MS);
}

int main(int count, char *words[])
{
    struct trial trials[COUNT_OF(scenes) * COUNT_OF(painters)];
    int trial_count = 0;
    for (int i = 0; i < COUNT_OF(trials); i++) {
        const struct scene *scene = &scenes[i / COUNT_OF(painters)];
        if (count <= 2 || strcmp(words[2], scene->name) == 0) {
            trials[trial_count++] =
                (struct trial){.scene = scene, .painter = painters[i % COUNT_OF(painters)]};
        }
    }
    int32_t seconds = DEFAULT_SECONDS;
    if (count > 3 || trial_count == 0 ||
        (count > 1 && (!text_to_i32(words[1], &seconds) || seconds < 1))) {
        fprintf(stderr, "usage: %s [SECONDS [SCENE]]\n", words[0]);
        return 2;
    }
    scratch_enter();
    char *late_game = make_late_game();
    printf("%-14s %-7s %6s %6s %8s %8s %6s %5s %6s %7s\n", "scene", "painter", "B/s", "fps",
           "repaint", "wakes/s", "core", "MiB", "lag ms", "gone ms");
    for (int i = 0; i < trial_count + TRIALS_AT_ONCE; i++) {
        if (i >= TRIALS_AT_ONCE) {
            end_trial(&trials[i - TRIALS_AT_ONCE]);
        }
        if (i < trial_count) {
            begin_trial(&trials[i], late_game, seconds);
        }
    }
    report(trials, trial_count);
    free(late_game);
    return EXIT_SUCCESS;
}
