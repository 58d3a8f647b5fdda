/* From a finished game to the tables and the career, through kills, full disks and damage. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "base/text.h"
#include "store/careers.h"
#include "store/save.h"
#include "store/tables/scores.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "support/shipped_content.h"
#include "sys/clock.h"

#define MUST(call) REQUIRE((call), "%s", error.text)
#define OLD_LINE(game, mode, score)                                                    \
    "{\"game\":\"" game "\",\"player\":\"ada\",\"mode\":\"" mode "\",\"ranked\":true," \
    "\"outcome\":\"lost\",\"score\":" #score "}\n"

static struct error error;
static struct store store;
static struct save save;
static struct score_tables tables;
static struct career career;
static const struct buffer recording = {(char[]){"game\n"}, 5, 0};

static void enter_store(void)
{
    NEED_SQLITE();
    MUST(store_for_player(&store, scratch_enter(), "ada", 0, &error));
}

static struct summary game_of(int32_t score)
{
    return (struct summary){.mode = "maze",
                            .outcome = "lost",
                            .rules = 2,
                            .seed = UINT64_MAX,
                            .counts = true,
                            .ranked = true,
                            .score = score};
}

static bool finish(struct summary game)
{
    bool done = save_create(&save, &store, STORE_SAVES, "maze", &error) &&
                save_finish(&save, game, &recording, &error);
    save_close(&save);
    return done;
}

static int count_scores(struct score_filter filter, enum results_state state)
{
    MUST(scores_read(&store, &filter, &tables, &error) == state);
    int count = 0;
    for (int i = 0; i < tables.count; i++) {
        count += tables.items[i].count;
    }
    return count;
}

static int count_all(void)
{
    return count_scores((struct score_filter){0}, RESULTS_SOUND);
}

static int count_lines(const char *path)
{
    int count = 0;
    if (file_describe(path).kind != FILE_MISSING) {
        for (const char *text = scratch_read(path); *text != '\0'; text++) {
            count += *text == '\n';
        }
    }
    return count;
}

TEST(looking_at_an_empty_store_makes_no_file)
{
    enter_store();
    ck_assert_int_eq(count_all(), 0);
    MUST(careers_read(&store, &career, &error));
    ck_assert(!career.is_unknown);
    ck_assert_int_eq(file_describe("scores.db").kind, FILE_MISSING);
}

TEST(sixteen_finish_at_once_and_sixteen_scores_remain)
{
    enter_store();
    int gate[2];
    ck_assert_int_eq(pipe(gate), 0);
    for (int i = 0; i < 16; i++) {
        if (fork() == 0) {
            char byte;
            close(gate[1]);
            MUST(store_for_player(&store, ".", i % 2 ? "ada" : "b'o\"b", 0, &error));
            MUST(read(gate[0], &byte, 1) == 0 && finish(game_of(i)));
            _exit(0);
        }
    }
    close(gate[1]);
    for (int status; wait(&status) > 0;) {
        ck_assert_int_eq(status, 0);
    }
    ck_assert_int_eq(count_all(), 16);
    ck_assert_int_eq(count_lines("scores.jsonl"), 16);
    for (int i = 0; i < 16; i++) {
        const struct summary *score = &tables.items[0].scores[i];
        char path[FILE_PATH_BYTES];
        ck_assert_int_eq(score->score, 15 - i);
        ck_assert(score->seed == UINT64_MAX);
        MUST(scores_replay_path(&store, score, path, &error));
    }
    MUST(careers_read(&store, &career, &error));
    ck_assert_int_eq(career.figures[FIGURE_GAMES], 8);
}

TEST(old_scores_are_entered_once_under_their_own_rules_however_the_file_changes)
{
    enter_store();
    scratch_write("scores.jsonl", OLD_LINE("a", "maze", 5) OLD_LINE("b", "tiles", 7));
    MUST(finish(game_of(1)));
    ck_assert_int_eq(count_all(), 3);
    ck_assert_int_eq(tables.count, 3);
    ck_assert_int_eq(count_lines("scores.jsonl"), 3);
    ck_assert_int_eq(count_scores((struct score_filter){.rules = 2}, RESULTS_SOUND), 1);

    /* Release 1.0 drops its lowest line as it adds one. */
    scratch_write("scores.jsonl", OLD_LINE("b", "tiles", 7) OLD_LINE("c", "maze", 60));
    ck_assert_int_eq(count_all(), 4);
    ck_assert_int_eq(count_scores((struct score_filter){.rules = 1, .mode = "maze"}, RESULTS_SOUND),
                     2);
    ck_assert_str_eq(tables.items[0].scores[0].game, "c");
}

TEST(a_crowded_table_pushes_out_no_other)
{
    enter_store();
    struct buffer text = {0};
    buffer_append_text(&text, OLD_LINE("low", "tiles", 1));
    for (int i = 0; i < 5001; i++) {
        buffer_printf(&text, "{\"game\":\"g\",\"mode\":\"maze\",\"score\":%d}\n", 100 + i);
    }
    scratch_write("scores.jsonl", text.bytes);
    buffer_free(&text);
    MUST(finish(game_of(0)));
    ck_assert_int_eq(count_all(), 5003);
    ck_assert_int_eq(count_scores((struct score_filter){.limit = 2}, RESULTS_SOUND), 4);
}

TEST(a_damaged_line_is_named_and_kept)
{
    enter_store();
    scratch_write("scores.jsonl", "{\"game\":\"../../x\",\"score\":3,\"later\":1}\r\n{\"game\":");
    MUST(finish(game_of(9)));
    ck_assert_int_eq(count_scores((struct score_filter){0}, RESULTS_FLAWED), 2);
    ck_assert_contains(error.text, "scores.jsonl:2:");
    ck_assert_contains(scratch_read("scores.jsonl"), "\"later\":1}\r\n{\"game\":\n{\"game\":");
    char path[FILE_PATH_BYTES];
    ck_assert(!scores_replay_path(&store, &tables.items[1].scores[0], path, &error));
    ck_assert_contains(error.text, "not the name of a game");
}

/* Overwrites its heading, or else all after its first page. */
TEST_EACH(a_damaged_database_is_named_and_nothing_is_lost, 2)
{
    enter_store();
    struct summary level = game_of(4);
    text_copy(level.level, sizeof level.level, "ford");
    text_copy(level.outcome, sizeof level.outcome, "won");
    level.medals = 5;
    MUST(finish(level) && finish(game_of(1)));
    struct buffer bytes = {0};
    MUST(file_read("scores.db", 1 << 20, &bytes, &error));
    memset(bytes.bytes + row * 4096, 'x', row == 0 ? 16 : bytes.length - 4096);
    MUST(file_write("scores.db", bytes.bytes, bytes.length, &error));

    ck_assert(!finish(game_of(2)));
    ck_assert_contains(error.text, "is kept for later");
    ck_assert_int_eq(count_scores((struct score_filter){0}, RESULTS_FLAWED), 3);
    ck_assert_contains(error.text, "scores.db: it is damaged");
    struct buffer after = {0};
    MUST(file_read("scores.db", 1 << 20, &after, &error));
    ck_assert(after.length == bytes.length && memcmp(after.bytes, bytes.bytes, bytes.length) == 0);
    buffer_free(&after);
    buffer_free(&bytes);

    ck_assert_int_eq(rename("scores.db", "away"), 0);
    ck_assert_int_eq(count_all(), 3);
    ck_assert_int_eq(count_lines("scores.jsonl"), 2); /* which has no levels */
    MUST(careers_read(&store, &career, &error));
    ck_assert_int_eq(career_find_level(&career, "ford")->medals, 5);
}

TEST(after_a_kill_at_any_moment_each_finished_game_is_there_once)
{
    enter_store();
    struct random random = random_stream(3, 0);
    for (int round = 0; round < 25; round++) {
        int ends[2];
        char byte = 0;
        ck_assert_int_eq(pipe(ends), 0);
        pid_t child = fork();
        if (child == 0) {
            for (int i = 0;; i++) {
                MUST(finish(game_of(round * 1000 + i)) && file_write_all(ends[1], &byte, 1));
            }
        }
        close(ends[1]);
        int before = count_lines("scores.jsonl");
        ck_assert_int_eq(read(ends[0], &byte, 1), 1);
        usleep((useconds_t)random_below(&random, 15000));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        close(ends[0]);
        int count = count_all();
        ck_assert_int_ge(count, before);
        ck_assert_int_gt(count, round);
        ck_assert_int_eq(count, count_lines("players/ada/results.jsonl"));
        ck_assert_int_eq(count, count_lines("scores.jsonl"));
    }
}

/* The limit falls within the journal's line, or within the database as it is made or changed. */
TEST_EACH(a_full_disk_loses_no_result_and_tears_no_line, 6)
{
    static const rlim_t limits[] = {100, 1000, 30000, 400, 1000, 30000};
    enter_store();
    int earlier = row >= 3;
    MUST(!earlier || finish(game_of(1)));
    MUST(save_create(&save, &store, STORE_SAVES, "maze", &error) &&
         save_write(&save, game_of(2), &recording, &error));
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limits[row], limits[row]});
        _exit(save_finish(&save, game_of(2), &recording, &error));
    }
    int status;
    ck_assert(waitpid(child, &status, 0) == child && status == 0);

    /* Either the result is safe, or the save is there to be finished again. */
    bool has_save = file_describe(save.write_lock.path).kind == FILE_REGULAR;
    ck_assert(has_save == (row % 3 == 0));
    ck_assert_int_eq(count_all(), earlier + !has_save);
    MUST(save_finish(&save, game_of(2), &recording, &error));
    ck_assert_int_eq(count_all(), earlier + 1);
    ck_assert_int_eq(count_lines("scores.jsonl"), earlier + 1);
}

TEST(the_first_daily_to_be_saved_is_the_one_that_ranks)
{
    enter_store();
    struct summary daily = game_of(10);
    daily.daily = true;
    daily.day = 20310704;
    struct summary begun = daily;
    text_copy(begun.outcome, sizeof begun.outcome, "playing");
    static struct save first;
    MUST(save_create(&first, &store, STORE_SAVES, "maze", &error) &&
         save_write(&first, begun, &recording, &error));

    daily.score = 99;
    MUST(finish(daily) && careers_read(&store, &career, &error));
    ck_assert_int_eq(count_all(), 0);
    ck_assert_str_eq(career_find_day(&career, daily.day)->game, first.game);
    ck_assert_int_eq(career_streak(&career, daily.day), 0);

    daily.score = 10;
    MUST(save_finish(&first, daily, &recording, &error) && finish(game_of(50)));
    ck_assert_int_eq(remove("scores.db"), 0);
    ck_assert_int_eq(count_scores((struct score_filter){.only_dailies = true}, RESULTS_SOUND), 1);
    ck_assert_int_eq(tables.items[0].scores[0].score, 10);
    MUST(careers_read(&store, &career, &error));
    ck_assert_int_eq(career_streak(&career, daily.day), 1);
}

static struct gains gain(struct summary game)
{
    MUST(finish(game));
    save_name_summary(&save, &game);
    return careers_read_gains(&store, &game, shipped_content(), &(struct achievements){0});
}

TEST(a_game_is_told_its_place_and_whether_it_is_the_players_best)
{
    enter_store();
    struct gains gains = gain(game_of(50));
    ck_assert(gains.place == 1 && gains.is_best_score && gains.former_best == NONE);
    MUST(store_for_player(&store, ".", "bob", 0, &error));
    gain(game_of(20));
    gains = gain(game_of(50));
    ck_assert(gains.place == 2 && gains.is_best_score && gains.former_best == 20);
    gains = gain(game_of(30));
    ck_assert(gains.place == 2 && gains.table_size == 2 && !gains.is_best_score);

    struct summary win = game_of(90);
    text_copy(win.outcome, sizeof win.outcome, "won");
    text_copy(win.commander, sizeof win.commander, "marshal");
    gains = gain(win);
    ck_assert_int_eq(gains.option_count, 2);
    ck_assert_str_eq(gains.options[0], "Rank 1 for the Marshal");
    ck_assert_contains(gains.options[1], "Admiral");
}
