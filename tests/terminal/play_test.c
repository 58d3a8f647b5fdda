/* `redoubt play` and the menu, as a player meets them. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "match/playback.h"
#include "store/replay_file.h"
#include "support/harness.h"
#include "support/replays.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "sys/folder.h"
#include "terminal/visitor.h"

#define SAVES "data/redoubt/saves"
#define REPLAYS "data/redoubt/replays"

static struct error error;

static int count_files(const char *folder)
{
    struct file_list files = {0};
    folder_list(folder, ".replay", &files, &error);
    int count = files.count;
    file_list_free(&files);
    return count;
}

/* Runs a file, checking its hashes, and returns how many buildings stand at its end. */
static int count_buildings(const char *path)
{
    struct replay_file *file = replay_file_open(path, NULL, NULL, &error);
    REQUIRE(file != NULL, "%s", error.text);
    struct match *match = match_resume(&file->replay, file->replay.last_tick, NULL, &error);
    REQUIRE(match != NULL, "%s", error.text);
    int count = match->boards[0]->building_pool.active;
    match_free(match);
    replay_file_close(file);
    return count;
}

static bool has_thread(pid_t pid, const char *name)
{
    char path[FILE_PATH_BYTES];
    struct file_list tasks = {0};
    bool found = false;
    text_format(path, sizeof path, "/proc/%d/task", (int)pid);
    folder_list(path, "", &tasks, &error);
    for (int i = 0; i < tasks.count; i++) {
        file_join(path, tasks.paths[i], "comm");
        found |= strcmp(scratch_read(path), name) == 0;
    }
    file_list_free(&tasks);
    return found;
}

TEST_EACH(keys_typed_ahead_are_played_saved_and_resumed, 2)
{
    scratch_enter();
    struct pty *pty =
        PTY("play", "--map", "meadow", "--record", "game", row ? "--no-threads" : NULL);
    pty_await(pty, "Lives");
    bool is_listed = USAGE_IS_KNOWN && row == 0;
    PTY_AWAIT(pty, has_thread(pty->pid, "sim\n") == is_listed &&
                       has_thread(pty->pid, "path\n") == is_listed);
    pty_type(pty, "1" ENTER UP "w" ENTER "qy");
    pty_await(pty, "redoubt play --resume game");
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(count_buildings("game"), 2);

    pty = PTY("play", "--resume", "game");
    pty_await(pty, "Lives");
    pty_type(pty, "w" DOWN DOWN ENTER "qy");
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(count_buildings("game"), 3);
    ck_assert_int_eq(count_files(SAVES), 1);
}

static const int ways_out[] = {SIGTERM, SIGHUP, SIGINT, SIGABRT};

TEST_EACH(a_signal_loses_no_tower, COUNT_OF(ways_out))
{
    scratch_enter();
    struct pty *pty = PTY("play", "--map", "meadow", "--record", "game");
    pty_await(pty, "Lives");
    pty_type(pty, "1" ENTER "n");
    PTY_AWAIT(pty, file_describe("game").kind == FILE_REGULAR &&
                       strstr(scratch_read("game"), "\"do\":\"wave\"") != NULL);
    kill(pty->pid, ways_out[row]);
    pty_await_exit(pty);
    ck_assert(pty_is_restored(pty));
    pty_free(pty);
    ck_assert_int_eq(count_buildings("game"), 1);
}

TEST(a_save_that_fails_is_shown_and_sets_the_status)
{
    scratch_enter();
    struct pty *pty = PTY("play", "--record", scratch_full_device());
    pty_await(pty, "Saved in only one of two places: No space left");
    pty_type(pty, "qy");
    pty_await(pty, "the game is saved, but ");
    visitor_expect_exit(pty, 2);
    ck_assert_int_eq(count_files(SAVES), 1);
}

TEST(recording_over_notes_keeps_them_and_says_so)
{
    scratch_enter();
    scratch_write("notes", "my plans\n");
    for (int run = 0; run < 2; run++) {
        struct pty *pty = PTY("play", "--record", "notes");
        pty_await(pty, run == 0 ? "kept as notes.~1~" : "kept as notes.~2~");
        pty_type(pty, "qy");
        pty_await(pty, "what was in notes is kept as notes.~");
        visitor_expect_exit(pty, 0);
    }
    ck_assert_str_eq(scratch_read("notes.~1~"), "my plans\n");
    ck_assert_int_eq(count_buildings("notes.~2~"), 0);

    /* A save is replaced as it goes on, and no other command may write it meanwhile. */
    struct pty *pty = PTY("play", "--resume", "notes");
    pty_await(pty, "Lives");
    struct pty *other = PTY("sim", "--bot", "idle", "--record", "notes");
    pty_await(other, "notes: another copy of the game is");
    visitor_expect_exit(other, 2);
    pty_type(pty, "qy");
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(file_describe("notes.~3~").kind, FILE_MISSING);
}

TEST(the_command_to_go_on_can_be_pasted_and_points_out_a_later_save)
{
    scratch_enter();
    struct pty *pty = PTY("play", "--map", "meadow", "--record", "Ada's game");
    pty_await(pty, "Lives");
    pty_type(pty, "p.qy"); /* a tick apart, the file's two checkpoints are not both in the save */
    pty_await(pty, "--resume 'Ada'\\''s game'");
    visitor_expect_exit(pty, 0);

    pty = PTY(NULL);
    visitor_choose(pty, "Continue");
    pty_await(pty, "Lives");
    pty_type(pty, "w" ENTER "Y");
    pty_await(pty, "Y does nothing here.");
    pty_type(pty, CONTROL_C);
    visitor_expect_exit(pty, 0);

    pty = PTY("play", "--resume", "Ada's game");
    pty_await(pty, "A later save of this game is in the menu");
    pty_type(pty, "qy");
    visitor_expect_exit(pty, 0);
}

TEST(a_game_on_the_screen_may_come_from_a_pipe_and_go_to_one)
{
    scratch_enter();
    struct pty *pty = pty_start(&(struct pty_setup){
        "sh",
        {"-c", "printf 'S....B\\n......\\n' | \"$0\" play --map - --record - | cat >piped",
         BUILD_ROOT "/redoubt"},
        .rows = 24});
    pty_await(pty, "Lives");
    pty_type(pty, "w" ENTER "qy");
    pty_await(pty, "--resume /");
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(count_buildings("piped"), 1);

    pty = PTY("play", "--record", "-");
    pty_await(pty, "the screen needs the terminal");
    visitor_expect_exit(pty, 2);
}

static void choose(struct pty *pty, const char *entry)
{
    pty_await(pty, MENU_SIGN);
    visitor_choose(pty, entry);
}

static void play_daily(struct pty *pty)
{
    choose(pty, "Daily");
    pty_await(pty, "Play today's game");
    pty_type(pty, ENTER);
    pty_await(pty, "Lives");
}

TEST(the_menu_starts_continues_and_deletes_games)
{
    scratch_enter();
    struct pty *pty = PTY(NULL);
    choose(pty, "New game");
    pty_type(pty, DOWN RIGHT DOWN LEFT END "4711");
    pty_await(pty, "< 4711 >");
    pty_type(pty, ENTER);
    pty_await(pty, "Lives");
    pty_type(pty, "1" ENTER "qy");
    play_daily(pty);
    pty_type(pty, "nqy");
    pty_await(pty, "Go on with");
    pty_type(pty, "q");
    pty_await(pty, "2 saves");

    choose(pty, "Continue");
    pty_await(pty, "daily, normal");
    pty_type(pty, "x" ENTER "x" DOWN ENTER);
    pty_await(pty, "Seed 4711");
    ck_assert(pty_shows(pty, "tiles, easy"));
    ck_assert_int_eq(count_files(SAVES), 1);
    pty_type(pty, ENTER);
    pty_await(pty, "Lives");
    pty_type(pty, "qy");
    pty_await(pty, MENU_SIGN);
    pty_type(pty, END);
    pty_await(pty, "> Quit");
    choose(pty, "Quit");
    visitor_expect_exit(pty, 0);
}

TEST_EACH(a_game_from_the_menu_is_saved_only_once_something_is_done, 2)
{
    scratch_enter();
    struct pty *pty = PTY(NULL);
    play_daily(pty);
    pty_type(pty, "1" UP "q");
    pty_await(pty, "There is nothing to save yet.");
    pty_type(pty, "y");
    pty_await(pty, "Play today's game");
    pty_type(pty, ENTER);
    pty_await(pty, "Lives");
    ck_assert_int_eq(count_files(SAVES), 0);
    if (row == 1) {
        pty_type(pty, "n");
        PTY_AWAIT(pty, count_files(SAVES) == 1);
    }
    pty_hang_up(pty);
    pty_free(pty);
    ck_assert_int_eq(count_files(SAVES), row);
}

TEST(a_look_at_the_daily_from_the_command_line_saves_nothing)
{
    scratch_enter();
    struct pty *pty = PTY("play", "--daily");
    pty_await(pty, "Lives");
    pty_type(pty, "qy");
    pty_await(pty, "so it was not saved");
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(count_files(SAVES), 0);
}

TEST(a_lost_game_can_be_tried_again_and_its_commander_is_remembered)
{
    scratch_enter();
    scratch_write("short.map.txt", "S.B\n...\n");
    scratch_write("mod/rules.json", "{\"rules\": {\"modes\": {\"maze\": {\"start\": "
                                    "{\"gold\": 99, \"lives\": 1}}}}}");
    struct pty *pty =
        PTY("play", "--map", "short.map.txt", "--content", "mod", "--commander", "mason");
    pty_await(pty, "Lives");
    pty_type(pty, "+++n");
    pty_await(pty, "Try again");
    pty_type(pty, "R");
    pty_await(pty, "Wave 0/");
    pty_type(pty, "1" ENTER "qy");
    pty_await(pty, "redoubt play --resume");
    visitor_expect_exit(pty, 0);
    ck_assert_int_eq(count_files(REPLAYS), 1);
    char save[FILE_PATH_BYTES];
    visitor_find_game(SAVES, save);
    ck_assert_int_eq(count_buildings(save), 1);
    ck_assert_contains(scratch_read(save), "\"commander\":\"mason\"");

    scratch_write("config/redoubt/settings.json", "{\"unlock_all\": true}");
    pty = PTY(NULL);
    choose(pty, "New game");
    pty_await(pty, "Mason");
    pty_free(pty);
}

TEST(the_pointer_is_tracked_only_over_the_board)
{
    scratch_enter();
    scratch_write("config/redoubt/settings.json", "{\"mouse\": true}");
    struct pty *pty = PTY("play", "--map", "meadow", "--record", "game");
    PTY_AWAIT(pty, pty->emulator.hover);
    pty_type(pty, "w\033[<35;21;8M");
    pty_await(pty, "Click places");
    pty_type(pty, "\033[<0;21;8M\033[<32;25;8M");
    pty_await(pty, "Release builds 3 walls");
    pty_type(pty, "\033[<0;25;8mq");
    PTY_AWAIT(pty, pty->emulator.mouse && !pty->emulator.hover);

    /* Any other key would answer the question with no. */
    pty_type(pty, "\033[<35;9;9M\033[<0;9;9my");
    pty_await_exit(pty);
    ck_assert(pty_is_restored(pty));
    pty_free(pty);
    ck_assert_int_eq(count_buildings("game"), 3);
}

TEST(a_lost_game_is_in_the_scores_with_its_replay)
{
    scratch_enter();
    struct pty *pty = PTY(NULL);
    play_daily(pty);
    pty_type(pty, "+++nnnnnnnn");
    PTY_AWAIT(pty, file_describe("data/redoubt/scores.jsonl").kind == FILE_REGULAR);
    pty_hang_up(pty);
    pty_free(pty);
    ck_assert_int_eq(count_files(REPLAYS), 1);
    ck_assert_int_eq(count_files(SAVES), 0);

    pty = PTY(NULL);
    choose(pty, "Progress");
    pty_type(pty, LEFT);
    pty_await(pty, "Daily of ");
    pty_type(pty, ENTER);
    pty_await(pty, "SCORES");
    ck_assert(pty_shows(pty, "lost"));
    pty_type(pty, ENTER);
    pty_await(pty, "Gold");
    pty_type(pty, "q");

    /* Trouble that the page has shown is no reason for a later exit to fail. */
    char replay[FILE_PATH_BYTES];
    visitor_find_game(REPLAYS, replay);
    ck_assert_int_eq(remove(replay), 0);
    pty_await(pty, "Lives left");
    pty_type(pty, ENTER);
    pty_await_gone(pty, "Lives left");
    pty_type(pty, CONTROL_C);
    visitor_expect_exit(pty, 0);
}

TEST(a_hint_warns_first_and_then_marks_the_game)
{
    scratch_enter();
    struct pty *pty = PTY(NULL);
    pty_await(pty, MENU_SIGN);
    visitor_start_game(pty);
    pty_type(pty, "pi");
    pty_await(pty, "Ask again");
    pty_type(pty, "i");
    pty_await_gone(pty, "Ask again");
    pty_type(pty, CONTROL_C);
    visitor_expect_exit(pty, 0);
    struct file_list summaries = {0};
    ck_assert(folder_list(SAVES, ".json", &summaries, &error) && summaries.count == 1);
    ck_assert_contains(scratch_read(summaries.paths[0]), "\"hinted\":true");
    file_list_free(&summaries);
}

TEST(the_tutorial_offers_the_mouse_and_leads_on_to_the_campaign)
{
    scratch_enter();
    struct pty *pty = PTY(NULL);
    choose(pty, "Tutorial");
    pty_await(pty, "TUTORIAL");
    pty_type(pty, "y");
    PTY_AWAIT(pty, pty->emulator.mouse);
    ck_assert_contains(scratch_read("config/redoubt/settings.json"), "\"mouse\": true");
    pty_type(pty, "qy");
    pty_await(pty, "> Campaign");
    pty_free(pty);
}
