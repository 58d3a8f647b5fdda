/* A server's hall as people see it, its notices, the form for a room and a kiosk's title. */
#include <string.h>

#include "base/text.h"
#include "support/harness.h"
#include "support/screen_fixture.h"
#include "support/shipped_content.h"
#include "view/hall/drawing.h"
#include "view/hall/notice.h"
#include "view/menu/multiplayer.h"
#include "view/menu/title.h"

static struct hall_person people[] = {
    {"ash", PERSON_MEMBER, WHERE_HALL, "in the hall", "", false, 0},
    {"birch", PERSON_MEMBER, WHERE_SEATED, "in dusk", "dusk", false, 0},
    {"cedar", PERSON_MEMBER, WHERE_AWAY, "Maze, wave 12", "", true, 0},
    {"elm", PERSON_GUEST, WHERE_AWAY, "in the lab", "", false, 0},
    {"fir", PERSON_MEMBER, WHERE_AWAY, "Tiles, wave 30", "", true, 3},
};

static struct room_listing rooms[] = {
    {"dawn", .phase = PHASE_PLAYING, .difficulty = DIFFICULTY_NORMAL, .seat_count = 4,
     .team_count = 2, .player_count = 4, .wave = 7},
    {"dusk", .is_quick = true, .difficulty = DIFFICULTY_NORMAL, .seat_count = 2, .player_count = 1},
};

static struct table_row scores[] = {
    {.number = 41, .place = 1, .name = "fir", .score = 9100, .wave = 30, .text = "Tiles"},
    {.number = 17, .place = 2, .name = "oak", .score = 4200, .wave = 18, .text = "Maze"},
};

static struct hall_status status;
static struct table_page best;
static struct hall_screen screen;
static struct canvas canvas;
static struct buffer text;

static const char *read_canvas(void)
{
    buffer_truncate(&text, 0);
    canvas_to_text(&canvas, &text);
    return buffer_text(&text);
}

static const char *look_at_size(int columns, int rows)
{
    canvas_resize(&canvas, columns, rows);
    hall_screen_refresh(&screen);
    hall_screen_draw(&screen, &canvas);
    return read_canvas();
}

static const char *look(void)
{
    return look_at_size(CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
}

static void open_hall(bool is_busy)
{
    status = (struct hall_status){.state = HALL_OPEN,
                                  .name = "ash",
                                  .kind = PERSON_MEMBER,
                                  .has_lists = true,
                                  .people = people,
                                  .person_count = is_busy ? COUNT_OF(people) : 1,
                                  .rooms = rooms,
                                  .room_count = is_busy ? COUNT_OF(rooms) : 0};
    best =
        (struct table_page){TABLE_TODAY, .rows = scores, .count = is_busy ? COUNT_OF(scores) : 0};
    screen = (struct hall_screen){.status = &status, .best = &best};
    look();
}

/* Returns the request of the last key. */
static struct hall_request type(const char *keys)
{
    struct hall_request request = {0};
    for (; *keys != '\0'; keys++) {
        request = hall_screen_press(&screen, screen_fixture_key_of(*keys));
        look();
    }
    return request;
}

static struct hall_request click_on(const char *words)
{
    const char *whole = look();
    ck_assert_contains(whole, words);
    struct key click = {.code = INPUT_CLICK};
    for (const char *end = strstr(whole, words); whole < end; whole++) {
        click.at = *whole == '\n' ? (struct point){0, click.at.y + 1}
                                  : (struct point){click.at.x + 1, click.at.y};
    }
    return hall_screen_press(&screen, click);
}

static void say(const char *name, const char *words)
{
    struct chat_line line = {0};
    text_copy(line.name, sizeof line.name, name);
    text_copy(line.text, sizeof line.text, words);
    chat_add(&status.chat, &line);
}

TEST_EACH(a_busy_hall_shows_everything_at_once, 2)
{
    open_hall(true);
    text_copy(status.motd, sizeof status.motd, "Cup on Sunday.\nBe kind.");
    say("birch", "anyone for a duel?");
    say("", "fir beat oak in a duel");
    const char *shown = row == 0 ? look() : look_at_size(140, 45);
    static const char *const parts[] = {"Cup on Sunday.",
                                        "Be kind.",
                                        "1 waiting",
                                        "Maze, wave 12",
                                        "3 watching",
                                        "in the lab",
                                        "maze, 2 teams of 2",
                                        "wave 7",
                                        "1 free",
                                        "9100",
                                        "birch: anyone for a duel?",
                                        "* fir beat oak in a duel",
                                        "? help  Esc back"};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        ck_assert_contains(shown, parts[i]);
    }
    ck_assert(strstr(shown, "Tiles, wave 30") < strstr(shown, "in the lab"));
}

TEST(a_narrow_list_drops_whole_clauses)
{
    open_hall(true);
    struct hall_person wordy[] = {
        {"ash", PERSON_MEMBER, WHERE_SPECTATING, "watching in sixteen-letters-", "", false, 0},
        {"elm", PERSON_MEMBER, WHERE_SEATED, "playing in a private room, wave 12", "", false, 0},
        {"fir", PERSON_MEMBER, WHERE_AWAY, "Maze, wave 1, 20 lives", "", true, 1},
    };
    status.people = wordy;
    status.person_count = COUNT_OF(wordy);
    ck_assert_contains(look(), "Maze, wave 1         1 watching");
    ck_assert_contains(look(), "playing in a private room\n");
    ck_assert_contains(look(), "watching in sixteen-letters- you");
    ck_assert_contains(look_at_size(160, 45), "Maze, wave 1, 20 lives");
}

TEST(an_empty_hall_says_what_to_do_and_enter_starts_a_duel)
{
    open_hall(false);
    ck_assert_contains(look(), "Press d for a duel");
    ck_assert_contains(look(), "No score yet today.");
    ck_assert(screen_cursor_is_at(&canvas, "> d  Duel"));
    struct hall_request request = type("\n");
    ck_assert(request.kind == HALL_REQUEST_SEAT && request.room.choice == ROOM_QUICK);
    ck_assert_int_eq(request.room.game.seat_count, 2);
    ck_assert_int_eq(type("t").room.game.team_count, 2);
    ck_assert(type("c").room.game.is_coop);
    ck_assert_int_eq(type("w").kind, HALL_REQUEST_NONE);
    ck_assert_contains(look(), "Nobody is playing");
    ck_assert_int_eq(type("q").kind, HALL_REQUEST_LEAVE);
}

TEST(choosing_a_row_watches_joins_or_replays)
{
    open_hall(true);
    ck_assert_str_eq(type("w").text, "fir");
    struct hall_request request = type("\t\n");
    ck_assert_int_eq(request.kind, HALL_REQUEST_WATCH);
    ck_assert_str_eq(request.text, "cedar");
    request = type("jj\n");
    ck_assert_int_eq(request.kind, HALL_REQUEST_SPECTATE);
    ck_assert_str_eq(request.room.name, "dusk");
    ck_assert_int_eq(type("jj\n").kind, HALL_REQUEST_NONE);
    ck_assert_contains(look(), "elm has no game that you can watch.");

    request = type("\t\n");
    ck_assert(request.kind == HALL_REQUEST_SEAT && request.room.choice == ROOM_EXISTING);
    ck_assert_contains(look(), "Maze, duel: birch.");
    ck_assert_int_eq(type("w").kind, HALL_REQUEST_SPECTATE);
    ck_assert_int_eq(type("j\n").kind, HALL_REQUEST_SPECTATE);
    request = type("\tj\n");
    ck_assert(request.kind == HALL_REQUEST_REPLAY && request.number == 17);
}

TEST(a_click_chooses_in_any_pane_and_on_the_hints)
{
    open_hall(true);
    ck_assert_str_eq(click_on("Tiles, wave 30").text, "fir");
    ck_assert_str_eq(click_on("dawn").room.name, "dawn");
    ck_assert_int_eq(click_on("New room").kind, HALL_REQUEST_NEW_ROOM);
    ck_assert_int_eq(click_on("ratings").kind, HALL_REQUEST_RATINGS);
    click_on("Nobody has said");
    ck_assert_contains(look(), "Say: ");
}

TEST(the_selection_stays_on_its_person_and_enter_is_held_back_if_they_leave)
{
    open_hall(true);
    type("\tj");
    people[2].can_be_watched = false;
    ck_assert_ptr_null(hall_screen_refresh(&screen).what);
    ck_assert_str_eq(type("\n").text, "fir");
    status.person_count--;
    ck_assert_ptr_nonnull(hall_screen_refresh(&screen).what);
    type("\t");
    status.room_count = 0;
    look();
    ck_assert(screen_cursor_is_at(&canvas, "> d  Duel"));
}

TEST(a_kept_seat_comes_first)
{
    open_hall(true);
    ck_assert_int_eq(type("m").kind, HALL_REQUEST_NONE);
    status.has_match = true;
    status.match = rooms[0];
    ck_assert_ptr_nonnull(hall_screen_refresh(&screen).what);
    ck_assert_contains(look(), "Your match is still running. Press m to return to it.");
    struct hall_request request = type("\n");
    ck_assert_int_eq(request.kind, HALL_REQUEST_SEAT);
    ck_assert_str_eq(request.room.name, "dawn");
    ck_assert_int_eq(click_on("wave 7").kind, HALL_REQUEST_SEAT);
}

TEST(chat_takes_every_letter_wraps_and_scrolls)
{
    open_hall(true);
    ck_assert_str_eq(type("/ duel? q\n").text, "duel? q");
    ck_assert_int_eq(type("d\033").kind, HALL_REQUEST_NONE);
    say("elm", "oldest");
    char words[MAX_CHAT_CHARACTERS + 1] = "";
    memset(words, 'w', MAX_CHAT_CHARACTERS);
    say("elm", words);
    words[MAX_CHAT_CHARACTERS - 1] = '!';
    say("fir", words);
    ck_assert_contains(look(), "ww!");
    ck_assert_ptr_null(strstr(look(), "oldest"));
    type("hkkkk");
    ck_assert_contains(look(), "elm: oldest");
    ck_assert_contains(look(), "2 newer");
}

TEST(a_broken_link_shows_and_loses_no_typed_line)
{
    open_hall(true);
    status.state = HALL_RECONNECTING;
    ck_assert_contains(look(), "The server does not answer.");
    ck_assert_int_eq(type("d").kind, HALL_REQUEST_NONE);
    ck_assert_int_eq(type("/hello\n").kind, HALL_REQUEST_NONE);
    status.state = HALL_OPEN;
    ck_assert_str_eq(type("\n").text, "hello");
    ck_assert_ptr_null(strstr(look(), "does not answer"));
}

TEST(help_has_every_key_and_the_rest_of_a_long_message)
{
    open_hall(false);
    text_copy(status.motd, sizeof status.motd, "one\ntwo\nthree\nthe last line");
    ck_assert_contains(look(), "? shows the rest");
    type("?");
    for (int i = 0; i < hall_keymap.count; i++) {
        ck_assert_contains(look(), hall_keymap.bindings[i].help);
    }
    ck_assert_contains(look(), "the last line");
    ck_assert_int_eq(type("d").kind, HALL_REQUEST_NONE);
    ck_assert_int_eq(type("a").kind, HALL_REQUEST_ACCOUNT);
    screen.address = "127.0.0.1:1";
    ck_assert_int_eq(type("a").kind, HALL_REQUEST_NONE);
}

TEST(an_announcement_leaves_the_top_row_and_the_cursor_alone)
{
    open_hall(true);
    struct hall_notice notice = {HALL_NOTICE_ANNOUNCEMENT, {.text = "Restart at noon."}};
    struct point cursor = canvas.cursor;
    hall_notice_draw(&notice, &canvas);
    ck_assert_contains(read_canvas(), "ash\n ANNOUNCEMENT  Restart at noon.\n");
    ck_assert(point_equal(cursor, canvas.cursor));
    ck_assert_int_gt(hall_notice_duration_ms(&notice), 5000);
    notice.kind = HALL_NOTICE_WATCHER;
    ck_assert_int_eq(hall_notice_duration_ms(&notice), 0);
}

TEST(the_form_for_a_room_has_no_address_and_makes_its_request)
{
    static struct match_form form;
    match_form_init(&form, "ash", 0);
    match_form_begin(&form, PURPOSE_ROOM, shipped_content());
    struct room_request request;
    match_form_room(&form, &request);
    ck_assert_int_eq(request.choice, ROOM_NAMED);
    ck_assert_str_eq(request.name, "ash's room");
    for (const char *key = "jljljjljll"; *key != '\0'; key++) {
        match_form_press(&form, NULL, screen_fixture_key_of(*key));
    }
    match_form_room(&form, &request);
    ck_assert(request.choice == ROOM_PRIVATE && request.name[0] == '\0');
    ck_assert(request.game.team_count == 2 && request.game.seat_count == 6);
    ck_assert_int_eq(request.game.bot_count, 2);
    for (int item = 0; item < form.form.page.list.count; item++) {
        ck_assert_int_ne(form.form.rows[form.form.row_of_item[item]].kind, FORM_ROW_TEXT);
    }
}

static const char *look_at_title(struct title_server server)
{
    static struct title_menu menu;
    title_init(&menu, "account");
    title_set_server(&menu, server);
    canvas_clear(&canvas);
    title_draw(&menu, NULL, &canvas);
    return read_canvas();
}

TEST(the_title_of_a_kiosk_tells_of_its_server)
{
    open_hall(true);
    status.online_count = 12;
    text_copy(status.motd, sizeof status.motd, "Cup on Sunday.\nBe kind.");
    ck_assert_contains(look_at_title((struct title_server){0}), "Multiplayer");
    const char *shown = look_at_title((struct title_server){&status, .result = "oak beat ash"});
    ck_assert_contains(shown, "Hall (h)      12 on");
    ck_assert_contains(shown, "h hall");
    ck_assert_contains(shown, "Cup on Sunday.\n");
    ck_assert_contains(shown, "Your last match: oak beat ash");
    shown = look_at_title((struct title_server){&status, .has_match = true, .offers_return = true});
    ck_assert_contains(shown, "Return to match");
    ck_assert_contains(shown, "Your match is still running");
}
