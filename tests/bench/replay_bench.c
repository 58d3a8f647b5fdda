/*
 * Verifying against release 1.0 and against real time, seeking against playing from the start, and
 * growth with the file.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/bot.h"
#include "match/playback.h"
#include "match/timeline.h"
#include "support/bench_command.h"
#include "support/bench_timer.h"
#include "support/replays.h"
#include "support/scratch.h"
#include "support/shipped_content.h"

enum {
    TURNS = 5,
    TARGET_OVER_REAL_TIME = 10000,
    TARGET_FOR_SEEKING = 20,
    SEEKS = 20,
    ROUND_TICKS = 100,
    USUAL_ROUNDS = 240, /* twenty minutes */
    GROWTH = 10,
    OLD_GAMES = 6,
    OLD_TURNS = 21,
    WORD_BYTES = 64,
    TARGET_OVER_1_0 = 2,
};

struct seeker {
    const struct replay *replay;
    struct timeline *timeline; /* NULL to play from the start each time */
    int64_t gold;
};

/* With lives enough to see all thirty waves, whatever the balance. */
static void record_game(const char *mode, struct buffer *text)
{
    struct error error;
    struct sample start;
    buffer_printf(text, "{\"redoubt\":2,\"mode\":\"%s\",\"seed\":7,\"start\":{\"lives\":9999}}",
                  mode);
    sample_read(&start, text->bytes);
    struct match *match = match_resume(&start.replay, 0, NULL, &error);
    struct player bot;
    bench_require(bot_take_seat(&bot, 0, "planner", 7, match->content, &error), "planner");
    while (!match_is_over(match)) {
        match_poll(match, &bot, INT32_MAX);
        match_step(match);
    }
    bench_require(match_outcome(match) == OUTCOME_WON, mode);
    match_end(match);
    buffer_truncate(text, 0);
    buffer_append_text(text, match->recording.bytes);
    player_free(&bot);
    match_free(match);
    sample_free(&start);
}

/* From the text, so that reading the content and every line is counted. */
static void verify(void *context)
{
    const struct buffer *text = context;
    struct verdict verdict = sample_judge(text->bytes);
    bench_require(verdict.level == VERDICT_PASSED, buffer_text(&verdict.faults));
    verdict_free(&verdict);
}

static void seek(void *context)
{
    struct seeker *seeker = context;
    struct random random = random_stream(1, 0);
    seeker->gold = 0;
    for (int i = 0; i < SEEKS; i++) {
        int32_t tick = random_below(&random, seeker->replay->last_tick);
        if (seeker->timeline != NULL) {
            timeline_seek(seeker->timeline, tick, NULL);
            seeker->gold += seeker->timeline->playback.match->boards[0]->state.earned_gold;
            continue;
        }
        struct error error;
        struct playback playback = playback_start(seeker->replay);
        playback_run(&playback, tick, &error);
        seeker->gold += playback.match->boards[0]->state.earned_gold;
        playback_free(&playback);
    }
}

static void measure_game(const char *mode)
{
    struct buffer text = {0};
    record_game(mode, &text);
    struct sample sample;
    sample_read(&sample, text.bytes);
    const struct replay *replay = &sample.replay;
    struct seeker seekers[] = {{replay, timeline_new(replay), 0}, {replay, NULL, 0}};
    timeline_seek(seekers[0].timeline, replay->last_tick, NULL);
    struct contender contenders[] = {{"verify", verify, &text, 0},
                                     {"snapshots", seek, &seekers[0], 0},
                                     {"from the start", seek, &seekers[1], 0}};
    bench_hold(contenders, COUNT_OF(contenders), TURNS);
    bench_require(seekers[0].gold == seekers[1].gold, "seeking");
    printf("%s, 30 waves: %d ticks and %zu kB; verified in %.1f ms; a seek takes %.2f ms\n", mode,
           replay->last_tick, text.length / 1000, contenders[0].ns / 1e6,
           contenders[1].ns / 1e6 / SEEKS);
    char work[32];
    snprintf(work, sizeof work, "Verifying, %s", mode);
    bench_report(work, "real time", 1e9 * replay->last_tick / TICKS_PER_SECOND / contenders[0].ns,
                 TARGET_OVER_REAL_TIME);
    snprintf(work, sizeof work, "Seeking, %s", mode);
    bench_report(work, contenders[2].name, contenders[2].ns / contenders[1].ns, TARGET_FOR_SEEKING);
    timeline_free(seekers[0].timeline);
    sample_free(&sample);
    buffer_free(&text);
}

/* Every round is the same work, unlike the waves of a longer game. */
static void write_rounds(int rounds, struct buffer *text)
{
    buffer_append_text(text,
                       sample_quoted("{'redoubt':2,'mode':'sandbox','seed':7,'start':{'gold':"
                                     "9999999},'map':{'rows':['S........B','..........']}}\n"));
    for (int i = 0; i < rounds; i++) {
        int tick = i * ROUND_TICKS;
        buffer_printf(text,
                      "{\"tick\":%d,\"do\":\"build\",\"what\":\"arrow\",\"at\":[1,1]}\n"
                      "{\"tick\":%d,\"do\":\"spawn\",\"what\":\"grunt\",\"hp\":1}\n"
                      "{\"tick\":%d,\"expect\":{\"enemies\":0,\"events.death\":%d}}\n"
                      "{\"tick\":%d,\"do\":\"sell\",\"at\":[1,1]}\n",
                      tick, tick, tick + ROUND_TICKS, i + 1, tick + ROUND_TICKS);
    }
}

/* The most that any child has needed so far, so ask in rising order. */
static long peak_kib(int rounds)
{
    pid_t child = fork();
    if (child == 0) {
        struct buffer text = {0};
        write_rounds(rounds, &text);
        verify(&text);
        _exit(EXIT_SUCCESS);
    }
    struct rusage usage;
    waitpid(child, NULL, 0);
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
}

static void measure_growth(void)
{
    struct buffer texts[3] = {{0}, {0}, {0}};
    struct contender contenders[3];
    long peaks_kib[3];
    for (int i = 0, rounds = USUAL_ROUNDS / GROWTH; i < 3; i++, rounds *= GROWTH) {
        peaks_kib[i] = peak_kib(rounds);
        write_rounds(rounds, &texts[i]);
        contenders[i] = (struct contender){"rounds", verify, &texts[i], 0};
    }
    bench_hold(contenders, COUNT_OF(contenders), TURNS);
    for (int i = 0; i < 3; i++) {
        printf("a scenario of %4zu kB: %6.1f ms, %ld KiB at most\n", texts[i].length / 1000,
               contenders[i].ns / 1e6, peaks_kib[i]);
        buffer_free(&texts[i]);
    }
    bench_report("Bytes verified a second, 10x file", "usual",
                 GROWTH * contenders[1].ns / contenders[2].ns, 0.9);
}

/* Adds the processor time that each release takes to verify a file or a folder. */
static void time_verify(const char *old_program, const char *path, double sums_ns[2])
{
    struct bench_command commands[] = {
        {BENCH_WORDS(old_program, "verify", "--jobs", "1", path), .output = "old.out"},
        {BENCH_WORDS(bench_program, "verify", "--jobs", "1", path), .output = "new.out"},
    };
    bench_hold_commands(commands, COUNT_OF(commands), OLD_TURNS);
    bench_require(bench_files_are_equal("old.out", "new.out"), "verify");
    sums_ns[0] += commands[0].cost.processor_ns;
    sums_ns[1] += commands[1].cost.processor_ns;
}

static void report_verify(const char *mode, const char *manner, const double sums_ns[2])
{
    char work[WORD_BYTES];
    snprintf(work, sizeof work, "verify, %s, %s", mode, manner);
    printf("%s: %.1f ms a game; release 1.0: %.1f ms\n", work, sums_ns[1] / 1e6 / OLD_GAMES,
           sums_ns[0] / 1e6 / OLD_GAMES);
    bench_report(work, "1.0", sums_ns[0] / sums_ns[1], TARGET_OVER_1_0);
}

/* The first games that 1.0's planner wins, and so plays for 30 waves. */
static void measure_against_1_0(const char *old_program, const char *mode)
{
    double apart_ns[2] = {0};
    double together_ns[2] = {0};
    bench_require(mkdir(mode, S_IRWXU) == 0, "mkdir");
    for (int seed = 1, games = 0; games < OLD_GAMES; seed++) {
        char seed_text[WORD_BYTES];
        char path[WORD_BYTES];
        snprintf(seed_text, sizeof seed_text, "%d", seed);
        snprintf(path, sizeof path, "%s/%d.replay", mode, seed);
        bench_run(BENCH_WORDS(old_program, "sim", "--mode", mode, "--seed", seed_text, "--bot",
                              "planner", "--record", path),
                  "old.out");
        if (strstr(scratch_read(path), "\"end\":\"won\"") == NULL) {
            remove(path);
            continue;
        }
        time_verify(old_program, path, apart_ns);
        games++;
    }
    time_verify(old_program, mode, together_ns);
    report_verify(mode, "a process each", apart_ns);
    report_verify(mode, "one process", together_ns);
}

int main(void)
{
    shipped_loader();
    measure_growth();
    measure_game("maze");
    measure_game("tiles");
    const char *old_program = bench_release_1_0("verify / 1.0");
    if (old_program != NULL) {
        scratch_enter();
        measure_against_1_0(old_program, "maze");
        measure_against_1_0(old_program, "tiles");
    }
    return EXIT_SUCCESS;
}
