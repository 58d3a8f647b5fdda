/* The game screen of a player who is watched, and of those who watch. */
#include <string.h>

#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/game/input/keys.h"
#include "view/game/live.h"
#include "view/options/screen.h"
#include "view/replay/live_bar.h"

static struct scene *scene;
static struct screen_fixture *fixture;
static struct chat lines;
static struct live_chat chat;
static struct feed feed = {.state = FEED_LIVE, .name = "host", .position.speed_pct = 100};

static void open_screen(enum game_screen_kind kind)
{
    static const struct roster roster = {.names = {"host"}};
    struct setup setup = setup_default();
    setup.map = scene_map("S...|....|...B");
    scene = scene_start(setup, NULL);
    fixture = screen_fixture_open(scene->board, kind);
    game_screen_overrides(fixture->screen)->is_live = kind == GAME_WATCHED;
    game_screen_overrides(fixture->screen)->hides_ending = kind == GAME_WATCHED;
    game_screen_overrides(fixture->screen)->roster = &roster;
    live_chat_init(&chat, &fixture->settings, &lines, kind == GAME_PLAYED);
}

static void close_screen(void)
{
    screen_fixture_close(fixture);
    scene_free(scene);
}

static const char *look(void)
{
    screen_fixture_look(fixture);
    if (chat.is_player) {
        live_chat_draw(&chat, fixture->screen, &fixture->canvas);
    } else {
        live_bar_draw(&feed, &chat, fixture->screen, &fixture->canvas);
    }
    buffer_truncate(&fixture->text, 0);
    canvas_to_text(&fixture->canvas, &fixture->text);
    return buffer_text(&fixture->text);
}

static enum live_chat_outcome type(const char *keys)
{
    enum live_chat_outcome outcome = LIVE_CHAT_UNUSED;
    for (; *keys != '\0'; keys++) {
        outcome = live_chat_press(&chat, screen_fixture_key_of(*keys));
    }
    return outcome;
}

static void hear(struct chat_line line)
{
    chat_add(&lines, &line);
    live_chat_log(&chat, fixture->screen);
}

static void set_paused(bool paused)
{
    game_screen_set_pace(fixture->screen, (struct game_pace){paused, 100});
    live_show_draft(fixture->screen, feed.state == FEED_LIVE);
}

static void player_does(enum command_kind kind, const char *what)
{
    scene_must(scene, kind, what, 0, 0);
    frame_observe(&fixture->observer, scene->board);
    screen_fixture_catch_up(fixture);
}

TEST(a_player_sees_how_many_watch_and_what_they_say)
{
    open_screen(GAME_PLAYED);
    ck_assert_ptr_null(strstr(look(), "watching"));
    game_screen_overrides(fixture->screen)->watcher_count = 12;
    hear((struct chat_line){.name = "guest", .text = "wall the top"});
    ck_assert_contains(look(), "12 watching");

    screen_fixture_type(fixture, "n");
    ck_assert_contains(look(), "guest: wall the top");
    screen_fixture_run(fixture, 6 * TICKS_PER_SECOND);
    ck_assert_ptr_null(strstr(look(), "wall the top"));
    type("/");
    ck_assert_contains(look(), "guest: wall the top");
    close_screen();
}

TEST(chat_gives_way_to_a_failure)
{
    open_screen(GAME_PLAYED);
    hear((struct chat_line){.name = "guest", .text = "hello"});
    game_screen_log_saving(fixture->screen, "No space left on device", true);
    ck_assert_contains(look(), "No space left");
    close_screen();
}

TEST(chat_takes_no_key_until_a_line_is_begun)
{
    open_screen(GAME_PLAYED);
    ck_assert_int_eq(type("n\t\n\033"), LIVE_CHAT_UNUSED);
    ck_assert_int_eq(type("/no\033"), LIVE_CHAT_TAKEN);
    ck_assert_int_eq(type("/\n"), LIVE_CHAT_TAKEN);
    ck_assert_int_eq(type("/thanks"), LIVE_CHAT_TAKEN);
    ck_assert_contains(look(), "Say: thanks");
    ck_assert_int_eq(type("\n"), LIVE_CHAT_SAY);
    ck_assert_str_eq(chat.field.text, "thanks");
    ck_assert_int_eq(type("/\t"), LIVE_CHAT_OPT_OUT);
    type("/");
    ck_assert_contains(look(), "Tab lets nobody");
    fixture->settings.is_private = true;
    ck_assert_ptr_null(strstr(look(), "Tab lets nobody"));
    ck_assert_int_eq(type("\t\033"), LIVE_CHAT_TAKEN);

    keymap_rebind(&game_keymap, &fixture->settings, GAME_WAVE, (uint32_t[]){'/'}, 1);
    ck_assert_int_eq(type("/"), LIVE_CHAT_UNUSED);
    close_screen();
}

TEST(a_watcher_cannot_change_the_pace)
{
    open_screen(GAME_WATCHED);
    screen_fixture_type(fixture, "p+.?");
    ck_assert(game_screen_has_window(fixture->screen));
    ck_assert(!fixture->pace.paused);
    ck_assert(!game_screen_pace(fixture->screen).paused);
    ck_assert_int_eq(game_screen_pace(fixture->screen).speed_pct, 100);
    ck_assert_int_eq(scene->board->state.tick, 0);
    close_screen();
}

TEST(a_watcher_sees_a_draft_and_its_choice)
{
    open_screen(GAME_WATCHED);
    const struct label *first = &scene->content->relics[0].label;
    const struct label *second = &scene->content->relics[1].label;
    scene_offer(scene, SECTION_RELICS, first->id, second->id);
    screen_fixture_catch_up(fixture);
    set_paused(false);
    ck_assert_contains(look(), "host has a relic to choose");
    set_paused(true);
    ck_assert_contains(look(), "host IS CHOOSING A RELIC");
    screen_fixture_type(fixture, "\nx");
    ck_assert(scene->board->state.drafts.open);

    player_does(COMMAND_PICK, second->id);
    const char *choice = strstr(look(), "host chooses ");
    ck_assert(choice != NULL && text_has_prefix(choice + strlen("host chooses "), second->name));

    scene_offer(scene, SECTION_RELICS, first->id, first->id);
    screen_fixture_catch_up(fixture);
    set_paused(true);
    screen_fixture_type(fixture, "\033");
    set_paused(true);
    ck_assert(!game_screen_has_window(fixture->screen));
    player_does(COMMAND_SKIP, NULL);
    ck_assert_contains(look(), "host takes no relic.");
    close_screen();
}

TEST_EACH(the_cards_close_when_nobody_is_left_to_choose, 2)
{
    open_screen(GAME_WATCHED);
    const char *id = scene->content->relics[0].label.id;
    scene_offer(scene, SECTION_RELICS, id, id);
    screen_fixture_catch_up(fixture);
    set_paused(true);
    ck_assert(game_screen_has_window(fixture->screen));
    feed.state = row == 0 ? FEED_ENDED : FEED_LIVE;
    scene->board->state.outcome = row == 0 ? OUTCOME_PLAYING : OUTCOME_WON;
    screen_fixture_catch_up(fixture);
    set_paused(true);
    ck_assert_contains(look(), row == 0 ? "host has left" : "host has won");
    close_screen();
}

TEST(a_watcher_is_told_how_the_game_stands)
{
    open_screen(GAME_WATCHED);
    set_paused(true);
    ck_assert_contains(look(), "LIVE  host  / chat  q leave");
    ck_assert_contains(look(), "PAUSED");
    feed.state = FEED_LOADING;
    ck_assert_contains(look(), "The link to the server has broken");
    feed.state = FEED_ENDED;
    ck_assert_contains(look(), "host has left this game");
    scene->board->state.outcome = OUTCOME_LOST;
    screen_fixture_catch_up(fixture);
    ck_assert_contains(look(), "host has lost");
    close_screen();
}

TEST(an_activity_names_the_game_and_how_far_it_is)
{
    open_screen(GAME_WATCHED);
    ck_assert_str_eq(live_activity(scene->board, false).text, "Maze");
    player_does(COMMAND_WAVE, NULL);
    ck_assert_str_eq(live_activity(scene->board, true).text, "Daily, wave 1, 20 lives");
    scene->board->state.outcome = OUTCOME_LOST;
    screen_fixture_catch_up(fixture);
    ck_assert_str_eq(live_activity(scene->board, false).text, "Maze, lost at wave 1");
    close_screen();
}

TEST_EACH(options_offers_to_refuse_watchers_only_with_a_hall, 2)
{
    struct settings settings;
    struct options_screen options;
    settings_init(&settings);
    options_init(&options, &settings, NULL, 0);
    options.has_hall = row;
    options_press(&options, (struct key){.code = INPUT_END});
    options_press(&options, (struct key){.code = INPUT_ENTER});
    ck_assert_int_eq(options.settings.is_private, row);
}
