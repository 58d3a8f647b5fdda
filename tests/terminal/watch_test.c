/* The replay viewer, and the recordings that the real screen leaves. */
#include "support/harness.h"
#include "support/replays.h"
#include "support/scratch.h"
#include "sys/folder.h"
#include "terminal/pty.h"

#define HEADER "{'redoubt':2,'mode':'sandbox','seed':7,'start':{'lives':999,'gold':700}}\n"

static const char game[] = HEADER "{'tick':100,'do':'wave'}\n{'tick':700,'do':'wave'}\n"
                                  "{'tick':1300,'do':'wave'}\n{'tick':2400,'end':'quit'}\n";

static struct pty *watch(const char *text, const char *threads)
{
    scratch_enter();
    scratch_write("game.replay", sample_quoted(text));
    struct pty *pty = PTY("watch", "game.replay", "--tick", "11", threads);
    pty_await(pty, "tick 11");
    return pty;
}

TEST_EACH(each_key_goes_where_it_says, 2)
{
    static const char *const moves[][2] = {
        {".", "tick 12"},         {",,", "tick 10"},         {">", "0:10/2:00  tick 210"},
        {"]", "tick 700"},        {"]", "tick 1300"},        {"[", "tick 700"},
        {">", "tick 900"},        {"[", "tick 700"},         {"<", "tick 500"},
        {END, "tick 2400"},       {HOME, "tick 0"},          {"g12349\177" ENTER, "tick 1234"},
        {"w1" ENTER, "tick 100"}, {"w9" ENTER, "tick 2400"},
    };
    struct pty *pty = watch(game, row == 0 ? NULL : "--no-threads");
    for (int i = 0; i < COUNT_OF(moves); i++) {
        pty_type(pty, moves[i][0]);
        pty_await(pty, moves[i][1]);
    }
    pty_type(pty, "g2395" ENTER);
    pty_await(pty, "tick 2395");
    pty_type(pty, "p");
    pty_await(pty, "tick 2400");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_await_exit(pty), 0);
    pty_free(pty);
}

TEST(the_bar_shows_the_whole_tick_of_a_long_game)
{
    struct pty *pty = watch(HEADER "{'tick':1728000,'end':'quit'}\n", NULL);
    pty_type(pty, "g100001\r");
    pty_await(pty, "83:20/1440:00  tick 100001");
    pty_free(pty);
}

/* The keyframes would be written again if the second run had to play the game. */
TEST(a_long_recording_is_played_through_only_once_and_leaves_nothing_beside_it)
{
    struct sample sample;
    struct error error;
    scratch_enter();
    sample_read(&sample, sample_quoted(HEADER "{'tick':36100,'do':'wave'}\n"));
    struct match *match = match_resume(&sample.replay, 36500, NULL, &error);
    scratch_write("mine/game.replay", match->recording.bytes);
    struct file_info written[2];
    for (int run = 0; run < 2; run++) {
        struct pty *pty = PTY("watch", "mine/game.replay", "--tick", "36500");
        pty_await(pty, "tick 36500");
        pty_type(pty, "[");
        pty_await(pty, "tick 36100");
        pty_free(pty);
        struct file_list files = {0};
        ck_assert(folder_walk(".", ".keyframes", &files, &error) && files.count == 1);
        ck_assert_contains(files.paths[0], "cache/redoubt/");
        written[run] = file_describe(files.paths[0]);
        file_list_free(&files);
    }
    ck_assert(file_info_equal(written[0], written[1]));
    match_free(match);
    sample_free(&sample);
}

TEST(taking_over_branches_and_leaves_the_replay_alone)
{
    struct pty *pty = watch(game, NULL);
    pty_type(pty, "]]t");
    pty_await(pty, "Play on from here");
    pty_type(pty, "y");
    pty_await(pty, "BUILD");
    pty_type(pty, "qy");
    ck_assert_int_eq(pty_await_exit(pty), 0);
    pty_free(pty);
    ck_assert_str_eq(scratch_read("game.replay"), sample_quoted(game));

    struct file_list saves = {0};
    struct error error;
    ck_assert(folder_walk("data/redoubt", ".replay", &saves, &error) && saves.count == 1);
    struct sample save;
    sample_read(&save, scratch_read(saves.paths[0]));
    ck_assert_int_eq(save.replay.entry_counts[ENTRY_COMMAND], 2);
    ck_assert_int_eq(save.replay.last_tick, 700);
    sample_free(&save);
    file_list_free(&saves);
}

TEST(a_game_that_is_over_cannot_be_taken_over)
{
    struct pty *pty = watch("{'redoubt':2,'mode':'sandbox','seed':7,'start':{'lives':1},"
                            "'map':{'rows':['S..B']}}\n{'tick':20,'do':'spawn','what':'grunt'}\n"
                            "{'tick':900,'end':'lost'}\n",
                            NULL);
    pty_type(pty, END "t");
    pty_await(pty, "Go back to take over");
    pty_type(pty, "y" HOME);
    pty_await(pty, "tick 0");
    pty_free(pty);
}

TEST(each_seat_of_a_match_can_be_watched)
{
    struct pty *pty =
        watch("{'redoubt':2,'mode':'maze','seed':7,'seats':2,'names':['left','right'],"
              "'start':{'gold':700}}\n"
              "{'tick':0,'seat':1,'do':'arrive','arrival':'gold','from':0,'gold':77}\n"
              "{'tick':1,'seat':0,'note':'of the first'}\n"
              "{'tick':2,'seat':1,'note':'of the second'}\n"
              "{'tick':50,'end':'quit'}\n",
              NULL);
    pty_await(pty, "Seat 0 left");
    pty_await(pty, "of the first");
    pty_type(pty, "s");
    pty_await(pty, "of the second");
    pty_await(pty, "Seat 1 right");
    pty_await(pty, "Gold 777");
    pty_free(pty);
}

TEST(seats_that_fall_together_have_drawn)
{
    struct pty *pty = watch("{'redoubt':2,'mode':'maze','seed':7,'seats':2}\n"
                            "{'tick':11,'seat':0,'do':'resign'}\n"
                            "{'tick':11,'seat':1,'do':'resign'}\n",
                            NULL);
    pty_await(pty, "DRAW");
    pty_free(pty);
}

TEST(a_divergence_is_shown)
{
    struct pty *pty = watch(HEADER "{'tick':40,'hash':'0'}\n{'tick':50,'end':'quit'}\n", NULL);
    ck_assert(!pty_shows(pty, "Diverged"));
    pty_type(pty, END);
    pty_await(pty, "Diverged by tick 40");
    pty_free(pty);
}

/* Cancelled and refused moves, lines of walls and undo must leave just what was carried out. */
TEST_EACH(random_keys_leave_a_recording_that_holds, 2)
{
    static const char keys[] = "hjklhjklHJKL1234wwc\r\r\r\r  \tuuxtzznn.+bdgrpy";
    scratch_enter();
    struct pty *pty = PTY("play", "--mode", row == 0 ? "sandbox" : "maze", "--seed", "3",
                          "--record", "keys.replay");
    pty_await(pty, "Lives");
    pty_type(pty, "1" ENTER "n");
    pty_await(pty, "Wave 1");
    struct random random = random_stream((uint64_t)row, 0);
    for (int i = 0; i < 2000; i++) {
        char key[] = {keys[random_below(&random, (int32_t)sizeof keys - 1)], '\0'};
        pty_type(pty, key);
        pty_pump(pty, i % 10 == 0);
    }
    pty_type(pty, CONTROL_C);
    pty_await_exit(pty);
    pty_free(pty);
    ck_assert_contains(scratch_read("keys.replay"), "\"do\":\"build\"");
    struct verdict verdict = sample_judge(scratch_read("keys.replay"));
    ck_assert_msg(verdict.level == VERDICT_PASSED, "%s", buffer_text(&verdict.faults));
    verdict_free(&verdict);
}

#define LONG_NOTE                                                                               \
    "The next wave flies, so walls are worth nothing for now; saving 120 gold for a ballista, " \
    "which covers eleven cells of the line that the flyers take, unless lives fall under "      \
    "twelve before the boss."

TEST(a_note_is_shown_from_its_tick_whichever_way_that_is_reached)
{
    struct pty *pty = watch(HEADER "{'tick':5,'note':'opening'}\n{'tick':12,'note':'second'}\n"
                                   "{'tick':900,'note':'" LONG_NOTE "'}\n"
                                   "{'tick':1000,'end':'quit'}\n",
                            NULL);
    pty_await(pty, "opening");
    pty_type(pty, ".");
    pty_await(pty, "second");
    pty_type(pty, "n");
    pty_await(pty, "0:45/0:50  tick 900");
    pty_await(pty, "The next wave");
    pty_await(pty, "boss.");
    pty_type(pty, "o");
    pty_await(pty, "Note: opening");
    pty_type(pty, "oN");
    pty_await(pty, "/0:50  tick 12");
    pty_await(pty, "second");
    pty_type(pty, ",");
    pty_await(pty, "opening");
    pty_type(pty, HOME);
    pty_await_gone(pty, "NOTE");
    pty_free(pty);
}
