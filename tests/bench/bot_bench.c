/*
 * What it costs to play through a pipe: the processor time of `sim` and a trivial bot together,
 * over that of `verify` on the recording that they made. And the memory of a long tournament.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "bot/bot.h"
#include "match/playback.h"
#include "support/bench_command.h"
#include "support/bench_timer.h"
#include "support/replays.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "sys/clock.h"

#define CALL_WAVE "{\"commands\":[{\"do\":\"wave\"}]}\n"

enum {
    WAIT_TICKS = 20,
    SEEDS = 6,
    ROUNDS = 7,
    TARGET_OVER_VERIFY = 5,
    ENTRANTS = 30,
    WORD_BYTES = 64,
};

static const char bot_source[] = SOURCE_ROOT "/tests/bench/script_bot.c";
static const double target_for_memory = 1.1;

enum script {
    WHOLE_STATES,
    CHANGES,
    WAVES_ALONE,
    SCRIPT_COUNT,
};

static const char *const script_names[SCRIPT_COUNT] = {"whole states", "changes", "waves alone"};

/* Processor times. */
struct round {
    double play_ms;
    double verify_ms;
};

static double children_ms(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return 1e3 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-3 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/* User and system time, of all that it started too: this process inherits and waits for orphans. */
static double run_ms(const char *const words[])
{
    double before_ms = children_ms();
    int status = 0;
    bench_require(waitpid(bench_start(words, "out"), &status, 0) > 0 && status == 0, words[1]);
    while (wait(NULL) > 0) {
    }
    return children_ms() - before_ms;
}

#define RUN_MS(...) run_ms(BENCH_WORDS(__VA_ARGS__))

/* The planner's game when it may act only as often as a program does. Returns its ticks. */
static int32_t record_planner(const char *mode, int seed, struct buffer *recording)
{
    struct error error;
    struct sample header;
    buffer_printf(recording, "{\"redoubt\":2,\"mode\":\"%s\",\"seed\":%d}", mode, seed);
    sample_read(&header, recording->bytes);
    struct match *match = match_resume(&header.replay, 0, NULL, &error);
    struct player bot;
    bench_require(bot_take_seat(&bot, 0, "planner", (uint64_t)seed, match->content, &error), mode);
    while (!match_is_over(match)) {
        if (match->tick % WAIT_TICKS == 0) {
            match_poll(match, &bot, INT32_MAX);
        }
        match_step(match);
    }
    match_end(match);
    int32_t ticks = match->tick;
    buffer_truncate(recording, 0);
    buffer_append_text(recording, match->recording.bytes);
    player_free(&bot);
    match_free(match);
    sample_free(&header);
    return ticks;
}

static const char *next_line(const char *text)
{
    return strchr(text, '\n') + 1;
}

/* An answer for each turn, which holds the recording's commands of that tick. */
static void write_answers(const char *recording, bool wants_changes, struct buffer *answers)
{
    const char *line = next_line(recording);
    for (long tick = 0; *line != '\0'; tick += WAIT_TICKS) {
        buffer_printf(answers, "{%s\"commands\":[",
                      wants_changes && tick == 0 ? "\"changes\":true," : "");
        const char *comma = "";
        char *rest = NULL;
        while (*line != '\0' && strtol(strchr(line, ':') + 1, &rest, 10) <= tick) {
            if (text_has_prefix(rest, ",\"do\"")) {
                buffer_printf(answers, "%s{%.*s", comma, (int)strcspn(rest + 1, "\n"), rest + 1);
                comma = ",";
            }
            line = next_line(line);
        }
        buffer_append_text(answers, "]}\n");
    }
}

/* Plays one game and verifies it. `expected` is its recording, or NULL if that is not known. */
static struct round time_round(const char *mode, int seed, const char *expected)
{
    char seed_text[WORD_BYTES];
    text_format(seed_text, sizeof seed_text, "%d", seed);
    remove("game.replay");
    struct round round;
    round.play_ms = RUN_MS(bench_program, "sim", "--mode", mode, "--seed", seed_text, "--bot",
                           "exec:./script_bot answers", "--record", "game.replay");
    round.verify_ms = RUN_MS(bench_program, "verify", "game.replay");
    const char *played = next_line(scratch_read("game.replay"));
    bench_require(expected != NULL ? strcmp(played, next_line(expected)) == 0
                                   : strstr(played, "\"end\":\"lost\"") != NULL,
                  "the bot's game");
    return round;
}

static double ratio_of(const struct round *round)
{
    return round->play_ms / round->verify_ms;
}

static int compare_rounds(const void *left, const void *right)
{
    double a = ratio_of(left);
    double b = ratio_of(right);
    return (a > b) - (a < b);
}

/* A shared machine's speed drifts, so each round is its own ratio, and the median is taken. */
static struct round time_game(const char *mode, int seed, enum script script, const char *recording)
{
    struct buffer answers = {0};
    write_answers(recording, script == CHANGES, &answers);
    scratch_write("answers", script == WAVES_ALONE ? CALL_WAVE : answers.bytes);
    buffer_free(&answers);
    struct round rounds[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        rounds[i] = time_round(mode, seed, script == WAVES_ALONE ? NULL : recording);
    }
    qsort(rounds, ROUNDS, sizeof *rounds, compare_rounds);
    return rounds[ROUNDS / 2];
}

/* The target is for any game, so it is held against the worst. */
static void measure_games(const char *mode)
{
    double worst[SCRIPT_COUNT] = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        struct buffer recording = {0};
        int32_t ticks = record_planner(mode, seed, &recording);
        printf("%s, seed %d, %4d turns", mode, seed, ticks / WAIT_TICKS);
        for (enum script script = 0; script < SCRIPT_COUNT; script++) {
            struct round median = time_game(mode, seed, script, recording.bytes);
            printf("; %s %5.1f / %4.1f ms", script_names[script], median.play_ms, median.verify_ms);
            worst[script] = fmax(worst[script], ratio_of(&median));
        }
        printf("\n");
        buffer_free(&recording);
    }
    for (enum script script = 0; script < SCRIPT_COUNT; script++) {
        char work[WORD_BYTES];
        text_format(work, sizeof work, "A C bot, %s, %s / verify", mode, script_names[script]);
        bench_at_most(work, worst[script], "x", TARGET_OVER_VERIFY);
    }
}

/* The kernel's high-water mark, as last read before the exit. The programs' own is not counted. */
static double tournament_peak_mib(int seeds)
{
    char range[WORD_BYTES];
    char entrants[ENTRANTS][WORD_BYTES];
    text_format(range, sizeof range, "--seeds=1..%d", seeds);
    const char *words[ENTRANTS + 6] = {bench_program, "tournament", "--jobs=2", "--json", range};
    for (int i = 0; i < ENTRANTS; i++) {
        text_format(entrants[i], WORD_BYTES, "--bot=entrant-%d=exec:./script_bot answers", i);
        words[5 + i] = entrants[i];
    }
    scratch_write("answers", CALL_WAVE);
    pid_t pid = bench_start(words, "out");
    int64_t peak_kibibytes = 0;
    int status = 0;
    while (waitpid(pid, &status, WNOHANG) == 0) {
        int64_t kibibytes = usage_of(pid).peak_kibibytes;
        peak_kibibytes = kibibytes > peak_kibibytes ? kibibytes : peak_kibibytes;
        clock_sleep_ms(1);
    }
    char played[WORD_BYTES];
    int count = 0;
    text_format(played, sizeof played, "\"games\":%d,\"wins\":0,\"forfeits\":0,", seeds);
    for (const char *at = scratch_read("out"); (at = strstr(at, played)) != NULL; at++) {
        count++;
    }
    bench_require(status == 0 && count == ENTRANTS, "tournament");
    return (double)peak_kibibytes / 1024;
}

static void measure_tournament(void)
{
    double short_mib = tournament_peak_mib(10);
    double long_mib = tournament_peak_mib(100);
    bench_figure("Tournament's memory, 30 bots, 10 seeds", short_mib, " MiB");
    bench_figure("Tournament's memory, 30 bots, 100 seeds", long_mib, " MiB");
    bench_at_most("Tournament's memory, 100 seeds / 10", long_mib / short_mib, "x",
                  target_for_memory);
}

int main(void)
{
    scratch_enter();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    RUN_MS("cc", "-O2", "-o", "script_bot", bot_source);
    measure_games("maze");
    measure_games("tiles");
    measure_tournament();
    return EXIT_SUCCESS;
}
