/* `sim` with the built-in bots against release 1.0's, on the same games, as whole processes. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/bench_command.h"
#include "support/bench_timer.h"
#include "support/scratch.h"

enum {
    TURNS = 3,
    TARGET_OVER_1_0 = 2,
    WORD_BYTES = 96,
};

enum {
    OLD,
    NEW,
    COMMAND_COUNT,
};

/* The sum of the field over the lines of results. */
static double count_ticks(const char *path)
{
    static const char key[] = "\"ticks\":";
    double ticks = 0;

    for (const char *at = strstr(scratch_read(path), key); at != NULL; at = strstr(at + 1, key)) {
        ticks += strtod(at + strlen(key), NULL);
    }
    return ticks;
}

/* A line of results has the game's last fingerprint, so equal lines mean equal games. */
static void measure(const char *bot, const char *mode)
{
    char work[WORD_BYTES];

    text_format(work, sizeof work, "sim, %s, %s", bot, mode);
    const char *release = bench_release_1_0(work);
    if (release == NULL) {
        return;
    }
    struct bench_command commands[COMMAND_COUNT] = {
        [OLD] = {BENCH_WORDS(release, "sim", "--bot", bot, "--mode", mode, "--seeds", "1..20",
                             "--jobs", "1", "--json"),
                 .output = "old.json"},
        [NEW] = {BENCH_WORDS(bench_program, "sim", "--bot", bot, "--mode", mode, "--seeds", "1..20",
                             "--jobs", "1", "--json", "--rules", "1"),
                 .output = "new.json"},
    };
    bench_hold_commands(commands, COMMAND_COUNT, TURNS);
    bench_require(bench_files_are_equal("old.json", "new.json"), work);
    bench_report(work, "1.0", commands[OLD].cost.processor_ns / commands[NEW].cost.processor_ns,
                 TARGET_OVER_1_0);
    text_format(work, sizeof work, "sim, %s, %s, a tick", bot, mode);
    bench_figure(work, 1e-3 * commands[NEW].cost.processor_ns / count_ticks("new.json"), " us");
}

int main(void)
{
    scratch_enter();
    measure("simple", "maze");
    measure("simple", "tiles");
    measure("planner", "maze");
    measure("planner", "tiles");
    return EXIT_SUCCESS;
}
