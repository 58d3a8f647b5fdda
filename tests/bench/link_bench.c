/*
 * What the real program sends to a terminal, and what it costs the server. It runs in real time
 * on a pty in 256 colours, with the default settings: at 80 x 24, or at 140 x 45 for large cells.
 * Release 1.0 plays the same scenes beside it.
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
#include "core/state/board.h"
#include "support/bench_command.h"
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
    TRIALS_AT_ONCE = 8, /* each sleeps nearly all the time */
    RACE_SPEED = 8,
    CHECKPOINT_EVERY_TICKS = 100,
    LEAST_TICK_RATE_PCT = 97, /* of the rate that the speed asks for */
};

/* Against release 1.0. */
static const double most_bytes_ratio = 1.25;
static const double most_time_pct = 66.7;

static const char *const painters[] = {"curses", "tickit"};

enum build {
    TODAY,
    RELEASE_1_0,
    OLD_RULES, /* this build under --rules 1 */
    BUILD_COUNT,
};

static const char *const build_names[BUILD_COUNT] = {"today", "1.0", "rules 1"};

/* What a scene is held to. */
enum standard {
    SILENCE,      /* no bytes and no wake-ups */
    BYTES_OF_1_0, /* which plays it too */
    RACE,         /* those, and 1.0's processor time, on one game at RACE_SPEED */
    OWN_BUDGET,   /* for large cells, which 1.0 lacks */
};

struct scene {
    const char *name;
    const char *command[8]; /* ending with NULL */
    const char *keys;
    enum standard standard;
    int most_bytes_per_s; /* for OWN_BUDGET */
    int link_bytes_per_s; /* 0 for no limit and no delay */
    bool is_large;
};

#define LATE_GAME                                                                        \
    {                                                                                    \
        "play", "--resume", "late.replay", "--record", "game.replay", "--bot", "planner" \
    }
#define HORDE(count)                                                       \
    {                                                                      \
        "play", "--seed", "1", "--horde", count, "--record", "game.replay" \
    }

static const struct scene scenes[] = {
    {"menu", {"menu"}, "", SILENCE, 0, 0, false},
    {"paused", HORDE("100"), "p", SILENCE, 0, 0, false},
    {"ordinary", LATE_GAME, "", BYTES_OF_1_0, 0, 0, false},
    {"100", HORDE("100"), "", BYTES_OF_1_0, 0, 0, false},
    {"2000", HORDE("2000"), "", BYTES_OF_1_0, 0, 0, false},
    {"8x", LATE_GAME, "+++", BYTES_OF_1_0, 0, 0, false},
    {"8x-100", HORDE("100"), "+++", BYTES_OF_1_0, 0, 0, false},
    {"8x-2000", HORDE("2000"), "+++", RACE, 0, 0, false},
    {"thin", HORDE("100"), "+++", BYTES_OF_1_0, 0, THIN_BYTES_PER_S, false},
    {"choked", HORDE("100"), "+++", BYTES_OF_1_0, 0, THIN_BYTES_PER_S / 4, false},
    {"large-paused", HORDE("100"), "p", SILENCE, 0, 0, true},
    {"large-ordinary", LATE_GAME, "", OWN_BUDGET, 5000, 0, true},
    {"large-100", HORDE("100"), "", OWN_BUDGET, 20000, 0, true},
    {"large-2000", HORDE("2000"), "", OWN_BUDGET, 20000, 0, true},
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

    /* In a race. */
    double ticks_per_s;
    char checkpoint[64]; /* the last that every build has had the time to reach */
};

/* One scene with one build and painter, measured by a process of its own in a folder of its own. */
struct trial {
    const struct scene *scene; /* NULL if this build does not play it */
    enum build build;
    const char *painter;
    pid_t child;
    int answer; /* the pipe that its figures come through */
    struct figures figures;
};

struct scene_trials {
    struct trial of[BUILD_COUNT][COUNT_OF(painters)];
};

/* The same for every trial. */
struct bench_plan {
    int32_t seconds;
    const char *release; /* the path of 1.0, or NULL */
    char *late_games[BUILD_COUNT];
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

static struct pty *start_program(const struct trial *trial, const struct bench_plan *plan)
{
    const struct scene *scene = trial->scene;
    struct pty_setup setup = {.program = trial->build == RELEASE_1_0 ? plan->release : NULL,
                              .columns = scene->is_large ? LARGE_TERMINAL_COLUMNS : 0,
                              .rows = scene->is_large ? LARGE_TERMINAL_ROWS : 0,
                              .bytes_per_s = scene->link_bytes_per_s,
                              .round_trip_ms =
                                  scene->link_bytes_per_s > 0 ? THIN_ROUND_TRIP_MS : 0};
    int count = 0;
    for (; scene->command[count] != NULL; count++) {
        setup.arguments[count] = scene->command[count];
    }
    setup.arguments[count++] = "--painter";
    setup.arguments[count++] = trial->painter;
    setup.arguments[count] = trial->build == OLD_RULES ? "--rules=1" : NULL;
    return pty_start(&setup);
}

/* From the recording, whose last line is the checkpoint that the hang-up made. */
static void read_progress(struct figures *figures, int seconds, int64_t played_ms)
{
    int due_tick = (WARM_UP_MS / CLOCK_MS_PER_SECOND + seconds) * RACE_SPEED * TICKS_PER_SECOND;
    char start[sizeof figures->checkpoint];
    text_format(start, sizeof start, "{\"tick\":%d,\"hash\"",
                due_tick - due_tick % CHECKPOINT_EVERY_TICKS);
    const char *recording = scratch_read("game.replay");
    const char *line = strstr(recording, start);
    REQUIRE(line != NULL, "the game did not reach tick %d", due_tick);
    text_format(figures->checkpoint, sizeof figures->checkpoint, "%.*s", (int)strcspn(line, "}"),
                line);
    long last_tick = strtol(strchr(strrchr(recording, '{'), ':') + 1, NULL, 10);
    figures->ticks_per_s = (double)last_tick * CLOCK_MS_PER_SECOND / (double)played_ms;
}

static struct figures measure(const struct trial *trial, const struct bench_plan *plan)
{
    const struct scene *scene = trial->scene;
    int seconds = plan->seconds;
    struct pty *pty = start_program(trial, plan);
    PTY_AWAIT(pty, strstr(buffer_text(&pty->output), DECODER_STATUS_REQUEST) != NULL);
    pty_type(pty, scene->keys);
    int64_t started_ms = clock_now_ms();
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
    if (scene->standard == RACE) {
        read_progress(&figures, seconds, closed_ms - started_ms);
    }
    return figures;
}

/*
 * A save from well into a game, when waves are large and the maze is full of towers. It can be
 * neither won nor lost, so that no change of balance leaves a still screen to measure.
 */
static char *make_late_game(const char *program, const char *file)
{
    struct pty *sim = pty_start(&(struct pty_setup){
        .program = program,
        .arguments = {"sim", "--seed", "1", "--endless", "--max-ticks", "10000",
                      "--set=rules.modes.maze.start.lives=5000", "--record", file}});
    pty_await_exit(sim);
    pty_free(sim);
    char *text = strdup(scratch_read(file));
    text[strlen(text) - 1] = '\0';
    strrchr(text, '\n')[1] = '\0'; /* a save is a replay without its end line */
    return text;
}

static void begin_trial(struct trial *trial, const struct bench_plan *plan)
{
    int ends[2];
    fflush(stdout);
    REQUIRE(pipe(ends) == 0, "cannot make a pipe");
    trial->child = fork();
    REQUIRE(trial->child >= 0, "cannot start a process");
    if (trial->child == 0) {
        scratch_enter();
        if (plan->late_games[trial->build] != NULL) {
            scratch_write("late.replay", plan->late_games[trial->build]);
        }
        struct figures figures = measure(trial, plan);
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
            "the scene \"%s\" failed with %s (%s)", trial->scene->name, trial->painter,
            build_names[trial->build]);
    close(trial->answer);
    waitpid(trial->child, NULL, 0);
    printf("%-14s %-7s %-7s %6.0f %6.1f %7.1fx %8.1f %5.2f%% %5.1f %6d %7d\n", trial->scene->name,
           build_names[trial->build], trial->painter, figures->bytes_per_s, figures->frames_per_s,
           figures->repaint_ratio, figures->wake_ups_per_s, figures->processor_pct,
           figures->mebibytes, figures->lag_ms, figures->hang_up_ms);
}

/* How many builds play a scene, in the order of their enum. */
static int count_builds(const struct scene *scene, const struct bench_plan *plan)
{
    if (plan->release == NULL || scene->standard == SILENCE || scene->standard == OWN_BUDGET) {
        return 1;
    }
    return scene->standard == RACE ? BUILD_COUNT : RELEASE_1_0 + 1;
}

/* All the trials of a scene run at the same time, so that a busy machine slows all alike. */
static void run_scenes(const struct scene chosen[], int count, const struct bench_plan *plan,
                       struct scene_trials results[])
{
    for (int next = 0; next < count;) {
        struct trial *running[TRIALS_AT_ONCE];
        int running_count = 0;
        for (; next < count; next++) {
            int trial_count = count_builds(&chosen[next], plan) * COUNT_OF(painters);
            if (running_count + trial_count > TRIALS_AT_ONCE) {
                break;
            }
            for (int i = 0; i < trial_count; i++) {
                enum build build = (enum build)(i / COUNT_OF(painters));
                int painter = i % COUNT_OF(painters);
                struct trial *trial = &results[next].of[build][painter];
                *trial = (struct trial){
                    .scene = &chosen[next], .build = build, .painter = painters[painter]};
                begin_trial(trial, plan);
                running[running_count++] = trial;
            }
        }
        for (int i = 0; i < running_count; i++) {
            end_trial(running[i]);
        }
    }
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static void report_race(const struct scene_trials *trials)
{
    for (int painter = 0; painter < COUNT_OF(painters); painter++) {
        const struct figures *release = &trials->of[RELEASE_1_0][painter].figures;
        const struct figures *same_game = &trials->of[OLD_RULES][painter].figures;
        bench_require(strcmp(release->checkpoint, same_game->checkpoint) == 0, "the checkpoint");
        for (enum build build = 0; build < BUILD_COUNT; build++) {
            const struct figures *figures = &trials->of[build][painter].figures;
            bench_require(100 * figures->ticks_per_s >=
                              LEAST_TICK_RATE_PCT * RACE_SPEED * TICKS_PER_SECOND,
                          "the rate of ticks");
            if (build != RELEASE_1_0) {
                char work[64];
                text_format(work, sizeof work, "  %s, %s / 1.0's time", build_names[build],
                            painters[painter]);
                bench_at_most(work, 100 * figures->processor_pct / release->processor_pct, "%",
                              most_time_pct);
            }
        }
    }
}

static double bytes_over_1_0(const struct scene_trials *trials, int painter)
{
    return trials->of[TODAY][painter].figures.bytes_per_s /
           trials->of[RELEASE_1_0][painter].figures.bytes_per_s;
}

/* The targets of one scene, for the worse of the two painters. */
static void report_scene(const struct scene_trials *trials)
{
    const struct scene *scene = trials->of[TODAY][0].scene;
    struct figures a = trials->of[TODAY][0].figures;
    struct figures b = trials->of[TODAY][1].figures;
    bool has_release = trials->of[RELEASE_1_0][0].scene != NULL;
    char work[64];
    text_format(work, sizeof work, "terminal, %s", scene->name);
    if (scene->standard == SILENCE || scene->standard == OWN_BUDGET) {
        bench_at_most(work, larger(a.bytes_per_s, b.bytes_per_s), " B/s", scene->most_bytes_per_s);
    } else {
        bench_figure(work, larger(a.bytes_per_s, b.bytes_per_s), " B/s");
    }
    if (has_release) {
        bench_at_most("  bytes over 1.0's",
                      larger(bytes_over_1_0(trials, 0), bytes_over_1_0(trials, 1)), "x",
                      most_bytes_ratio);
    }
    if (scene->standard == SILENCE) {
        bench_at_most("  wake-ups", larger(a.wake_ups_per_s, b.wake_ups_per_s), "/s", 0);
    } else if (scene->link_bytes_per_s == 0) {
        bench_at_least("  frames", -larger(-a.frames_per_s, -b.frames_per_s), "/s",
                       LEAST_FRAMES_PER_S);
    } else if (scene->link_bytes_per_s >= THIN_BYTES_PER_S) {
        bench_at_most("  lag", int_max(a.lag_ms, b.lag_ms), " ms", MOST_LAG_MS);
    }
    if (has_release && scene->standard == RACE) {
        report_race(trials);
    }
}

static void report(const struct scene_trials results[], int count)
{
    struct figures worst = {0};
    for (int i = 0; i < count; i++) {
        report_scene(&results[i]);
        for (int painter = 0; painter < COUNT_OF(painters); painter++) {
            const struct figures *figures = &results[i].of[TODAY][painter].figures;
            worst.processor_pct = larger(worst.processor_pct, figures->processor_pct);
            worst.mebibytes = larger(worst.mebibytes, figures->mebibytes);
            worst.hang_up_ms = int_max(worst.hang_up_ms, figures->hang_up_ms);
        }
    }
    bench_at_most("terminal, most of a core", worst.processor_pct, "%", MOST_PROCESSOR_PCT);
    bench_at_most("terminal, most memory", worst.mebibytes, " MiB", MOST_MEBIBYTES);
    bench_at_most("terminal, slowest exit on a hang-up", worst.hang_up_ms, " ms", MOST_HANG_UP_MS);
}

int main(int count, char *words[])
{
    struct scene chosen[COUNT_OF(scenes)];
    int chosen_count = 0;
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        if (count <= 2 || strcmp(words[2], scenes[i].name) == 0) {
            chosen[chosen_count++] = scenes[i];
        }
    }
    struct bench_plan plan = {.seconds = DEFAULT_SECONDS};
    if (count > 3 || chosen_count == 0 ||
        (count > 1 && (!text_to_i32(words[1], &plan.seconds) || plan.seconds < 1))) {
        fprintf(stderr, "usage: %s [SECONDS [SCENE]]\n", words[0]);
        return 2;
    }
    plan.release = bench_release_1_0("terminal, against 1.0");
    scratch_enter();
    plan.late_games[TODAY] = make_late_game(NULL, "today.replay");
    if (plan.release != NULL) {
        plan.late_games[RELEASE_1_0] = make_late_game(plan.release, "release.replay");
    }
    printf("%-14s %-7s %-7s %6s %6s %8s %8s %6s %5s %6s %7s\n", "scene", "build", "painter", "B/s",
           "fps", "repaint", "wakes/s", "core", "MiB", "lag ms", "gone ms");
    struct scene_trials results[COUNT_OF(scenes)] = {0};
    run_scenes(chosen, chosen_count, &plan, results);
    report(results, chosen_count);
    free(plan.late_games[TODAY]);
    free(plan.late_games[RELEASE_1_0]);
    return EXIT_SUCCESS;
}
