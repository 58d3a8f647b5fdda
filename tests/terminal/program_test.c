/* `play --bot exec:`, with small shell scripts as the programs. */
#include <string.h>
#include <unistd.h>

#include "support/harness.h"
#include "support/replays.h"
#include "support/scratch.h"
#include "terminal/pty.h"

/*
 * It makes a file named "asked" in its second turn, which lasts until there is one named "go". It
 * then says what that holds.
 */
static const char waiting_bot[] =
    "read -r start; read -r turn; echo 'for the log' >&2\n"
    "echo '{\"commands\":[{\"do\":\"wave\"},{\"do\":\"build\",\"what\":\"wall\",\"at\":[-1,4]}],"
    "\"note\":\"first plan\",\"wait\":2}'\n"
    "read -r turn; : >asked; until [ -s go ]; do sleep 0.02; done; cat go\n"
    "while read -r line; do case $line in\n"
    "*'\"event\":\"turn\"'*) echo '{\"commands\":[]}' ;; *) echo \"$line\" >end.json ;;\n"
    "esac; done\n";

static struct pty *start_thinking(const char *threads)
{
    scratch_enter();
    scratch_write("bot.sh", waiting_bot);
    struct pty *pty = PTY("play", "--seed", "7", "--bot", "exec:sh bot.sh", "--bot-timeout",
                          "600000", "--record", "game.replay", threads);
    PTY_AWAIT(pty, access("asked", F_OK) == 0);
    pty_await(pty, "THINKING");
    return pty;
}

static const char *sound_recording(void)
{
    const char *text = scratch_read("game.replay");
    struct verdict verdict = sample_judge(text);
    ck_assert_msg(verdict.level == VERDICT_PASSED, "%s", buffer_text(&verdict.faults));
    verdict_free(&verdict);
    ck_assert(strstr(text, "bot.sh") == NULL);
    return text;
}

TEST_EACH(the_game_waits_for_a_turn_and_the_screen_does_not, 2)
{
    struct pty *pty = start_thinking(row == 0 ? NULL : "--no-threads");
    pty_await(pty, "first plan");
    pty_await(pty, "Refused build wall at -1,4: out-of-bounds");
    ck_assert(!pty_shows(pty, "for the log"));
    ck_assert(!pty_shows(pty, "NOW"));
    pty_type(pty, "po");
    pty_await(pty, "Note: first plan");
    pty_type(pty, "o");
    pty_await(pty, "NOW          tick 2");
    scratch_write("go", "{\"commands\":[],\"note\":\"second plan\"}\n");
    pty_await(pty, "second plan");
    pty_await(pty, "PAUSED");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_await_exit(pty), 0);
    pty_free(pty);
    ck_assert_contains(sound_recording(), "{\"tick\":2,\"note\":\"second plan\"}");
    ck_assert_contains(scratch_read("end.json"), "\"outcome\":\"quit\"");
}

TEST(a_turn_that_never_ends_does_not_keep_the_player)
{
    struct pty *pty = start_thinking(NULL);
    pty_type(pty, "q");
    ck_assert_int_eq(pty_await_exit(pty), 0);
    pty_free(pty);
    ck_assert_contains(sound_recording(), "{\"tick\":2,\"hash\"");
}

TEST(a_forfeit_stops_the_game_and_says_why)
{
    struct pty *pty = start_thinking(NULL);
    scratch_write("go", "debugging\n");
    pty_await(pty, "Forfeit at tick 2 (bad-line)");
    pty_await(pty, "debugging");
    pty_await(pty, "The end of its standard error");
    pty_type(pty, DOWN ENTER);
    ck_assert_int_eq(pty_await_exit(pty), 1);
    ck_assert(pty_shows(pty, "for the log"));
    pty_free(pty);
    ck_assert_contains(sound_recording(), "{\"tick\":2,\"note\":\"Forfeit: ");
    ck_assert_contains(sound_recording(), "{\"tick\":2,\"end\":\"quit\"}");
}

/* All but the header and the checkpoints, of which a game on the screen has more. */
static struct buffer moves_in(const char *path)
{
    struct sample sample;
    struct buffer moves = {0};
    sample_read(&sample, scratch_read(path));
    struct line_reader reader = sample.replay.body;
    for (struct entry entry; replay_next(&sample.replay, &reader, &entry);) {
        if (entry.kind != ENTRY_HASH) {
            buffer_append(&moves, entry.line.text, entry.line.length);
        }
    }
    sample_free(&sample);
    return moves;
}

TEST(a_slow_program_plays_the_game_that_it_plays_in_sim)
{
    scratch_enter();
    scratch_write("bot.sh", "read -r start; for x in 3 4 5 6; do read -r turn; sleep 0.0$x\n"
                            "printf '{\"commands\":[{\"do\":\"build\",\"what\":\"wall\","
                            "\"at\":[%d,7]}],\"wait\":1,\"note\":\"at %d\"}\\n' $x $x; done\n"
                            "read -r turn; echo done; read -r end\n");
    struct pty *pty = PTY("sim", "--seed", "7", "--bot", "exec:sh bot.sh", "--bot-timeout",
                          "600000", "--record", "sim.replay");
    ck_assert_int_eq(pty_await_exit(pty), 1);
    pty_free(pty);
    pty = PTY("play", "--seed", "7", "--bot", "exec:sh bot.sh", "--bot-timeout", "600000",
              "--record", "play.replay");
    pty_await(pty, "Forfeit at tick 4");
    pty_type(pty, DOWN ENTER);
    ck_assert_int_eq(pty_await_exit(pty), 1);
    pty_free(pty);
    struct buffer simulated = moves_in("sim.replay");
    struct buffer played = moves_in("play.replay");
    ck_assert_contains(played.bytes, "{\"tick\":3,\"do\":\"build\"");
    ck_assert_str_eq(played.bytes, simulated.bytes);
    buffer_free(&simulated);
    buffer_free(&played);
}
