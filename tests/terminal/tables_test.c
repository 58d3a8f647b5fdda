/* The screen of tables in a kiosk: from a real server, and from the kiosk's own store. */
#include "support/harness.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "terminal/pty.h"

#define SCORE(player, game, score, commander)                                         \
    "{\"player\":\"" player "\",\"game\":\"" game "\",\"mode\":\"maze\",\"rules\":2," \
    "\"score\":" #score ",\"commander\":\"" commander "\"}\n"

static void fill_root(void)
{
    scratch_enter();
    scratch_write("root/scores.jsonl",
                  SCORE("bob", "kept", 900, "ranger") SCORE("bob", "worse", 800, "mason")
                      SCORE("ada", "gone", 700, "ranger"));
    scratch_write("root/matches.jsonl",
                  "{\"game\":\"m\",\"kind\":\"pvp\",\"decided\":true,\"seats\":["
                  "{\"player\":\"ada\",\"team\":0,\"place\":1},"
                  "{\"player\":\"bob\",\"team\":1,\"place\":2}]}\n");
    scratch_write("root/players/bob/replays/kept.replay", "");
    struct pty *sim = PTY("sim", "--bot", "idle", "--max-ticks", "1234", "--record",
                          "root/players/bob/replays/kept.replay");
    ck_assert_int_eq(pty_await_exit(sim), 0);
    pty_free(sim);
}

static void press_for(struct pty *pty, const char *key, const char *text)
{
    pty_type(pty, key);
    pty_await(pty, text);
}

TEST_EACH(a_table_has_each_players_best_and_opens_the_replay_behind_it, 2)
{
    fill_root();
    struct host_process server = host_process_start_server("--root root");
    char address[ADDRESS_TEXT_BYTES];
    address_to_text(&server.address, address);
    struct pty *pty = PTY("kiosk", "--root", "root", "--player", "ada", "--host", address);
    pty_await(pty, "1 on");
    pty_open_entry(pty, row == 0 ? "Hall" : "Progress");
    pty_await(pty, row == 0 ? "THE HALL" : "PROGRESS");
    press_for(pty, row == 0 ? "s" : LEFT, "2 of 2");
    press_for(pty, ENTER, "2* ada");
    ck_assert(pty_shows(pty, "900") && !pty_shows(pty, "800"));
    press_for(pty, "y", ">       2* ada");
    press_for(pty, ENTER, "no longer kept");
    press_for(pty, "c", "800");
    press_for(pty, "c", "900");
    press_for(pty, ENTER, "/1:01");
    press_for(pty, "q", "2* ada");
    press_for(pty, ESCAPE, "[Scores]");
    if (row == 0) {
        press_for(pty, LEFT, "ada beat bob in a duel");
        press_for(pty, LEFT LEFT LEFT, "1662?");
    }
    pty_free(pty);
    ck_assert_int_eq(host_process_stop(&server), 0);
}
