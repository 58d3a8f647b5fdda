/* Resuming a save of 24 hours, and seeking to the end of that game, against release 1.0. */
#include <string.h>

#include "base/text.h"
#include "support/bench_command.h"
#include "support/bench_timer.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "sys/clock.h"
#include "sys/folder.h"
#include "terminal/pty.h"

#define RESUME_WORK "Resuming a 24-hour save"
#define SEEK_WORK "A seek to its end, once opened"

enum {
    TURNS = 5,
    PUMP_MS = 20,
    REPORT_ROWS = 10, /* of the side panel, which both releases fill alike */
};

static const double target = 10;

/* Waves stop growing, and the base does not fall. */
static const char lasting[] = "{\"rules\": {\"waves\": {\"growth_pct\": 0, \"max_budget\": 400},\n"
                              " \"modes\": {\"maze\": {\"start\": {\"lives\": 1000000}}}}}\n";

/* The save stops at the last checkpoint before a keyframe, which is the worst place. */
static void make_files(const char *release_1_0)
{
    struct buffer save = {0};
    scratch_write("lasting/rules.json", lasting);
    bench_run(BENCH_WORDS(release_1_0, "sim", "--seed", "1", "--endless", "--content", "lasting",
                          "--max-ticks", "1728000", "--record", "day.replay"),
              "sim.log");
    const char *day = scratch_read("day.replay");
    const char *rest = strstr(day, "{\"tick\":1728000,");
    bench_require(rest != NULL, "the length of the game");
    buffer_append(&save, day, rest != NULL ? (size_t)(rest - day) : 0);
    scratch_write("old.replay", save.bytes);
    scratch_write("new.replay", save.bytes);
    buffer_free(&save);
}

static double processor_ms(const struct pty *pty)
{
    return (double)usage_of(pty->pid).processor_ns / CLOCK_NS_PER_MS;
}

static void await(struct pty *pty, const char *text)
{
    while (!pty_shows(pty, text)) {
        bench_require(!pty->exited, text);
        pty_pump(pty, PUMP_MS);
    }
    pty_settle(pty);
}

/* The processor time from the start of the program to its first frame of the game. */
static double open_ms(const struct pty_setup *setup, struct buffer *screen)
{
    struct pty *pty = pty_start(setup);
    await(pty, "PAUSED");
    double ms = processor_ms(pty);
    buffer_truncate(screen, 0);
    buffer_append_text(screen, pty_text(pty));
    pty_free(pty);
    return ms;
}

/* The first opening plays the whole game, and every later one must show the same screen. */
static double reopen_ms(const char *first_work, const struct pty_setup *setup, struct buffer *first)
{
    struct buffer screen = {0};
    double figures[TURNS];
    bench_figure(first_work, open_ms(setup, first), " ms");
    for (int turn = 0; turn < TURNS; turn++) {
        figures[turn] = open_ms(setup, &screen);
        bench_require(strcmp(screen.bytes, first->bytes) == 0, first_work);
    }
    buffer_free(&screen);
    return bench_median(figures, TURNS);
}

static void report(const char *work, double old_ms, double new_ms)
{
    char label[64];
    text_format(label, sizeof label, "%s: 1.0", work);
    bench_figure(label, old_ms, " ms");
    bench_figure(work, new_ms, " ms");
    bench_report(work, "1.0", old_ms / new_ms, target);
}

/* Each release writes the save again, ending with the hash of the board that it has resumed. */
static void resume(const char *release_1_0)
{
    struct buffer screen = {0};
    double old_ms = open_ms(
        &(struct pty_setup){release_1_0, .arguments = {"play", "--resume", "old.replay"}}, &screen);
    folder_remove("data");
    double new_ms =
        reopen_ms("Resuming a save of 1.0's, the first time",
                  &(struct pty_setup){.arguments = {"play", "--resume", "new.replay"}}, &screen);
    bench_require(bench_files_are_equal("old.replay", "new.replay"), RESUME_WORK);
    report(RESUME_WORK, old_ms, new_ms);
    buffer_free(&screen);
}

/* The rows of the side panel below its heading: the kills, and each tower's damage in a wave. */
static struct buffer read_report(const char *screen)
{
    struct buffer rows = {0};
    const char *line = strstr(screen, "THE END");
    for (int row = 0; row < REPORT_ROWS && line != NULL; row++) {
        line = strchr(line + 1, '|');
        if (line != NULL) {
            buffer_append(&rows, line, strcspn(line, "\n"));
        }
    }
    bench_require(line != NULL, "the side panel");
    return rows;
}

static void seek(const char *release_1_0)
{
    struct pty_setup setup = {
        release_1_0, {"watch", "day.replay", "--tick", "1728000"}, .environment = {"LC_ALL=C"}};
    struct buffer old_screen = {0};
    struct buffer new_screen = {0};
    double old_ms = open_ms(&setup, &old_screen);
    setup.program = NULL;
    double new_ms = reopen_ms("A seek to its end, the first time", &setup, &new_screen);
    struct buffer old_report = read_report(old_screen.bytes);
    struct buffer new_report = read_report(new_screen.bytes);
    bench_require(strcmp(buffer_text(&old_report), buffer_text(&new_report)) == 0, SEEK_WORK);
    buffer_free(&old_report);
    buffer_free(&new_report);
    report(SEEK_WORK, old_ms, new_ms);

    struct pty *pty = pty_start(&setup);
    await(pty, "PAUSED");
    double before_ms = processor_ms(pty);
    pty_type(pty, "[[");
    await(pty, " Wave 3660 ");
    bench_figure("Two waves back from there", processor_ms(pty) - before_ms, " ms");
    pty_free(pty);
    buffer_free(&old_screen);
    buffer_free(&new_screen);
}

int main(void)
{
    const char *release_1_0 = bench_release_1_0(RESUME_WORK);
    if (release_1_0 == NULL) {
        bench_skip(SEEK_WORK);
        return 0;
    }
    scratch_enter();
    make_files(release_1_0);
    resume(release_1_0);
    seek(release_1_0);
    return 0;
}
