/* The lab and `path` on large maps: what a cast, a step and a whole search cost, beside 1.0. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "format/map_file.h"
#include "model/map_generator.h"
#include "support/bench_command.h"
#include "support/bench_timer.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "terminal/pty.h"
#include "view/lab/exhibits.h"
#include "view/lab/screen.h"

enum {
    SMALL_SIDE = 512,
    LARGE_SIDE = 4096,
    TURNS = 3,
    WORK_BYTES = 96,
};

static const double target_for_casts = 10;
static const double target_path_gb = 0.4;
static const double target_lab_gb = 0.6;
static const double gb_per_mib = 1024 * 1024 / 1e9;

/* From the top left to the bottom right. */
static void write_map(const char *name, enum generator generator, int32_t side)
{
    struct map map = generator == GENERATOR_EMPTY ? map_new(side, side, MAP_GROUND)
                                                  : generate_map(generator, side, side, 1);
    if (generator == GENERATOR_EMPTY) {
        map_set(&map, (struct point){0, 0}, MAP_SPAWN);
        map_set(&map, (struct point){side - 1, side - 1}, MAP_BASE);
    }
    struct buffer text = {0};
    map_write(&map, MAP_FORM_GRID, &text);
    scratch_write(name, buffer_text(&text));
    buffer_free(&text);
    map_free(&map);
}

static int count_lines(const char *path)
{
    int count = 0;
    for (const char *text = scratch_read(path); *text != '\0'; text++) {
        count += *text == '\n';
    }
    return count;
}

/* The pictures of 1.0 are drawn differently, but its result and its frames must be the same. */
static void time_cast(const char *map, const char *algorithm, int32_t turns, bool has_target)
{
    char work[WORK_BYTES];
    text_format(work, sizeof work, "path --cast, %s on %s", algorithm, map);
    const char *release = bench_release_1_0(work);
    if (release == NULL) {
        return;
    }
    struct bench_command commands[] = {
        {.words = BENCH_WORDS(bench_program, "path", map, "--algo", algorithm, "--json", "--cast",
                              "ours.cast"),
         .output = "ours"},
        {.words = BENCH_WORDS(release, "path", map, "--algo", algorithm, "--json", "--cast",
                              "theirs.cast"),
         .output = "theirs"}};
    bench_hold_commands(commands, COUNT_OF(commands), turns);
    bench_require(bench_files_are_equal("ours", "theirs") &&
                      count_lines("ours.cast") == count_lines("theirs.cast"),
                  work);
    double ratio = commands[1].cost.processor_ns / commands[0].cost.processor_ns;
    printf("%s: %.2f s, and 1.0 %.2f s\n", work, commands[0].cost.processor_ns / 1e9,
           commands[1].cost.processor_ns / 1e9);
    if (has_target) {
        bench_report(work, "1.0", ratio, target_for_casts);
    } else {
        text_format(work, sizeof work, "path --cast, %s on %s / 1.0", algorithm, map);
        bench_figure(work, ratio, "x");
    }
}

static void weigh_path(void)
{
    const char *release = bench_release_1_0("path, memory of 1.0");
    struct bench_cost cost =
        bench_run(BENCH_WORDS(bench_program, "path", "hills4096", "--algo", "dijkstra"), "ours");
    bench_at_most("path, memory, dijkstra", cost.peak_mib * gb_per_mib, " GB", target_path_gb);
    if (release != NULL) {
        cost = bench_run(BENCH_WORDS(release, "path", "hills4096", "--algo", "dijkstra"), "theirs");
        bench_require(bench_files_are_equal("ours", "theirs"), "path");
        bench_figure("path, memory of 1.0, dijkstra", cost.peak_mib * gb_per_mib, " GB");
    }
    /* It also finds the shortest route, to say how far from that its own is. */
    cost = bench_run(
        BENCH_WORDS(bench_program, "path", "hills4096", "--algo", "bfs", "--cast", "ours.cast"),
        "ours");
    bench_at_most("path, memory, bfs with --cast", cost.peak_mib * gb_per_mib, " GB",
                  target_path_gb);
}

/* Dijkstra's search beside A*, to the end and back to the start. Leaves the totals in `totals`. */
static double weigh_lab(const char *program, char totals[WORK_BYTES])
{
    struct pty *pty =
        pty_start(&(struct pty_setup){.program = program, .arguments = {"lab", "hills4096"}});
    pty_await(pty, "BFS");
    pty_type(pty, "a");
    pty_await(pty, "Dijkstra");
    pty_type(pty, "c");
    pty_await(pty, "A*");
    pty_type(pty, "G");
    pty_await(pty, "Found a route");
    pty_settle(pty);
    const char *row = strstr(pty_text(pty), "expanded");
    text_format(totals, WORK_BYTES, "%.*s", (int)strcspn(row, "|\n\342"), row);
    pty_type(pty, "g");
    pty_await(pty, "expanded 0");
    double gb = (double)usage_of(pty->pid).peak_kibibytes / 1024 * gb_per_mib;
    pty_free(pty);
    return gb;
}

static void weigh_labs(void)
{
    char ours[WORK_BYTES];
    char theirs[WORK_BYTES];
    bench_at_most("lab, memory, Dijkstra beside A*", weigh_lab(NULL, ours), " GB", target_lab_gb);
    const char *release = bench_release_1_0("lab, memory of 1.0");
    if (release != NULL) {
        bench_figure("lab, memory of 1.0", weigh_lab(release, theirs), " GB");
        bench_require(strcmp(ours, theirs) == 0, "lab");
    }
}

static struct lab lab;
static struct canvas canvas;

static void step_and_draw(void *steps)
{
    exhibit_seek(&lab.exhibit, lab.exhibit.frame + *(int32_t *)steps);
    canvas_clear(&canvas);
    lab_draw(&lab, &canvas);
}

/* Half way through the search, where its edge is longest. */
static void time_steps(int32_t side)
{
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    lab_init(&lab, NULL, NULL, generate_map(GENERATOR_HILLS, side, side, 1));
    lab.exhibit.settings.methods[0].algorithm = SEARCH_DIJKSTRA;
    lab_restart_exhibit(&lab);
    exhibit_seek(&lab.exhibit, side * side / 2);
    for (int32_t steps = 1; steps >= -1; steps -= 2) {
        char work[WORK_BYTES];
        text_format(work, sizeof work, "lab, a step %s on hills%d, drawn",
                    steps > 0 ? "on" : "back", (int)side);
        struct contender contender = {work, step_and_draw, &steps, 0};
        bench_hold(&contender, 1, TURNS);
        bench_figure(work, contender.ns / 1e6, " ms");
    }
    lab_free(&lab);
    canvas_free(&canvas);
}

int main(void)
{
    scratch_enter();
    write_map("open512", GENERATOR_EMPTY, SMALL_SIDE);
    write_map("hills512", GENERATOR_HILLS, SMALL_SIDE);
    write_map("maze512", GENERATOR_LOOPS, SMALL_SIDE);
    write_map("open4096", GENERATOR_EMPTY, LARGE_SIDE);
    write_map("hills4096", GENERATOR_HILLS, LARGE_SIDE);
    time_cast("open512", "astar", TURNS, true);
    time_cast("open512", "dijkstra", TURNS, true);
    time_cast("maze512", "bfs", TURNS, true);
    time_cast("hills512", "astar", TURNS, true);
    time_cast("open4096", "astar", 1, true);
    time_cast("open4096", "dijkstra", 1, true);
    weigh_path();
    weigh_labs();
    time_steps(LARGE_SIDE);
    return 0;
}
