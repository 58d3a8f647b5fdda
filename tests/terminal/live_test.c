/* One kiosk watches another's solo game through the real server. */
#include "base/calendar.h"
#include "base/text.h"
#include "format/replay/header.h"
#include "runtime/hall_link.h"
#include "store/game_options.h"
#include "store/people/people.h"
#include "support/harness.h"
#include "support/host_process.h"
#include "support/scene.h"
#include "support/scratch.h"
#include "support/shipped_content.h"
#include "terminal/visitor.h"

enum {
    PATIENCE_MS = 60000,
};

static struct host_process server;

static void start_server(void)
{
    scratch_enter();
    server = host_process_start_server("--root root");
}

static struct pty *log_in(const char *name)
{
    char address[VISITOR_ADDRESS_BYTES];
    text_format(address, sizeof address, "127.0.0.1:%d", server.address.port);
    struct pty *pty = PTY("kiosk", "--root", "root", "--player", name, "--host", address);
    pty_await(pty, "Hall");
    return pty;
}

static struct pty *start_watching(const char *activity)
{
    struct pty *pty = log_in("watcher");
    visitor_choose(pty, "Hall");
    PTY_AWAIT(pty, pty_shows(pty, activity) && pty_shows(pty, " live"));
    pty_type(pty, "w");
    return pty;
}

TEST(a_watcher_chats_follows_the_next_game_and_is_sent_away)
{
    start_server();
    struct pty *player = log_in("player");
    visitor_start_game(player);
    pty_type(player, "p");
    struct pty *watcher = start_watching("Maze, wave 1, 20 lives");
    pty_await(watcher, "LIVE  player");
    pty_await(watcher, "PAUSED");
    pty_await(watcher, "Wave 1/");
    pty_await(player, "1 watching");

    pty_type(watcher, "/good luck" ENTER);
    pty_await(player, "watcher: good luck");
    pty_type(player, "?/quite so" ENTER);
    pty_await(watcher, "player: quite so");

    pty_type(player, "?qy");
    pty_await(watcher, "player has left this game");
    visitor_choose(player, "Tutorial");
    pty_await(watcher, "Wave 0/");
    pty_await(player, "1 watching");

    pty_type(player, "/\t");
    pty_await(watcher, "no longer lets others watch");
    pty_await_gone(player, "1 watching");
    ck_assert_contains(scratch_read("root/players/player/settings.json"), "\"private\": true");
    pty_free(watcher);
    pty_free(player);
    host_process_stop(&server);
}

/* The test itself is the player, whose game has the day's seed or else a false checkpoint. */
TEST_EACH(a_game_that_may_not_be_shown_returns_the_watcher_to_the_hall, 2)
{
    start_server();
    struct error error;
    struct hall_link_options options = {.address = server.address};
    ck_assert(people_add("root", "player", &error) &&
              people_issue_pass("root", "player", "", &options.pass, &error));
    struct scene *scene = scene_sandbox("S..|..B", NULL);
    scene->setup.seed = row == 0 ? calendar_digits(game_options_today()) : 1;
    struct buffer text = {0};
    replay_header_write(&text, &scene->setup, shipped_loader(), NULL);
    buffer_append_text(&text, "\n{\"tick\":5,\"hash\":\"0\"}\n");

    struct hall_link *link = hall_link_open(&options, &error);
    ck_assert_int_eq(hall_link_await(link, PATIENCE_MS), HALL_OPEN);
    hall_link_set_activity(link, "Sandbox");
    hall_link_publish(link, (struct feed_position){.tick = 9}, text.bytes, text.length);
    struct pty *watcher = start_watching("Sandbox");
    pty_await(watcher, row == 0 ? "Finish your own attempt first" : "cannot be followed");
    pty_await(watcher, "WHO IS ON");
    pty_free(watcher);
    hall_link_close(link);
    buffer_free(&text);
    scene_free(scene);
    host_process_stop(&server);
}
