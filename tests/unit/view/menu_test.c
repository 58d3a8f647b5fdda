/* The forms that choose a commander, a rank and an island, and the lists that name them. */
#include <string.h>

#include "format/summary_file.h"
#include "support/harness.h"
#include "support/shipped_content.h"
#include "view/menu/career_page.h"
#include "view/menu/games.h"
#include "view/menu/multiplayer.h"
#include "view/menu/new_game.h"

static struct canvas canvas;
static struct buffer text;
static struct new_game_form game;

static const char *read_canvas(void)
{
    buffer_truncate(&text, 0);
    canvas_to_text(&canvas, &text);
    return buffer_text(&text);
}

/* Types on the new-game form, and returns its screen. */
static const char *type(const char *keys)
{
    for (; *keys != '\0'; keys++) {
        new_game_form_press(&game, NULL, (struct key){.code = (uint32_t)*keys});
    }
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    new_game_form_draw(&game, &game.setup, NULL, &canvas);
    return read_canvas();
}

static int count_of(const char *whole, const char *part)
{
    int count = 0;
    for (; (whole = strstr(whole, part)) != NULL; whole++) {
        count++;
    }
    return count;
}

TEST(each_commander_and_rank_is_shown_whole_and_goes_into_the_setup)
{
    const struct content *content = shipped_content();
    new_game_form_init(&game, content, 1, 0);
    type("jjj");
    for (int i = 0; i < content->counts[SECTION_COMMANDERS]; i++) {
        const struct commander *commander = &content->commanders[i];
        const char *screen = type(i > 0 ? "l" : "");
        ck_assert_contains(screen, content->buildings[commander->towers[3]].label.name);
        ck_assert_contains(screen, strrchr(commander->label.about, ' '));
        ck_assert_int_eq(count_of(screen, " + ") + count_of(screen, " - "),
                         commander->rule.count + commander->weakness.count);
        ck_assert_int_eq(ruleset_resolve(&game.setup, content).commander, i);
    }
    type("j");
    for (int i = 0; i < content->counts[SECTION_RANKS]; i++) {
        const char *screen = type("l");
        ck_assert_contains(screen, content->ranks[i].label.name);
        ck_assert_contains(screen, strrchr(content->ranks[i].label.about, ' ') + 1);
        ck_assert_int_eq(game.setup.rank, i + 1);
    }
}

TEST(an_island_is_chosen_only_for_a_seeded_maze)
{
    new_game_form_init(&game, shipped_content(), 1, 1);
    ck_assert_contains(type("jjjjjj"), "< any >");
    type("l");
    ck_assert_str_eq(game.setup.island, shipped_content()->islands[0].label.id);
    ck_assert_ptr_null(strstr(type("kl"), "Island "));
    ck_assert_str_eq(game.setup.island, "");
    ck_assert_ptr_null(strstr(type("lkkkkl"), "Island "));
    ck_assert_str_eq(game.setup.island, "");
}

TEST(the_form_has_no_rows_for_what_the_content_lacks)
{
    new_game_form_init(&game, &original_loader()->content, 1, 0);
    ck_assert_contains(type("jjj"), "> Map");
    ck_assert_contains(type("j"), "> Endless");
}

TEST(a_host_chooses_them_too)
{
    const struct content *content = shipped_content();
    struct match_form match;
    match_form_init(&match, "Ada", 1);
    match_form_begin(&match, PURPOSE_HOST, content);
    for (int item = 1; item <= 9; item++) {
        match_form_press(&match, NULL, (struct key){.code = INPUT_DOWN});
        if (item >= 7) {
            match_form_press(&match, NULL, (struct key){.code = INPUT_RIGHT});
        }
    }
    struct setup setup = match_form_setup(&match);
    ck_assert_str_eq(setup.commander, content->commanders[1].label.id);
    ck_assert_int_eq(setup.rank, 1);
    ck_assert_str_eq(setup.island, content->islands[0].label.id);
}

static struct seat_table press_on_host_form(struct match_form *match, const char *keys)
{
    for (; *keys != '\0'; keys++) {
        int32_t code = *keys == 'v' ? INPUT_DOWN : *keys == '^' ? INPUT_UP : INPUT_RIGHT;
        match_form_press(match, NULL, (struct key){.code = code});
    }
    return match_form_setup(match).seats;
}

TEST(a_host_can_choose_only_sides_that_fit_the_seats)
{
    struct match_form match;
    match_form_init(&match, "Ada", 1);
    match_form_begin(&match, PURPOSE_HOST, shipped_content());
    match.seats = match.bots = MAX_SEATS;
    match.team_size = MAX_SEATS / 2;
    struct seat_table seats = press_on_host_form(&match, "vv>v>");
    ck_assert(seats.count == 15 && seats.team_count == 3 && match.bots == 14);
    seats = press_on_host_form(&match, "^>");
    ck_assert(seats.count == 8 && seats.board_count == 1 && match.bots == 7);
}

TEST_EACH(a_summary_keeps_them_for_the_lists_and_has_no_keys_without_them, 2)
{
    struct summary summary = {.mode = "maze", .difficulty = "hard"};
    if (row == 1) {
        summary = (struct summary){
            .mode = "maze", .difficulty = "hard", .commander = "mason", .rank = 12};
    }
    struct buffer file = {0};
    struct error error;
    summary_write(&summary, &file);
    ck_assert_int_eq(count_of(buffer_text(&file), "\"commander\"") +
                         count_of(buffer_text(&file), "\"rank\""),
                     2 * row);
    struct line line = {.text = buffer_text(&file), .length = file.length - 1, .number = 1};
    summary = (struct summary){0};
    ck_assert_msg(summary_read("scores", &line, &summary, &error), "%s", error.text);
    buffer_free(&file);

    struct games_page page;
    games_page_init(&page, GAMES_REPLAYS);
    games_page_reset(&page, 1);
    page.games[0].summary = &summary;
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    games_page_draw(&page, NULL, &canvas);
    ck_assert_contains(read_canvas(), row == 1 ? "maze, hard, mason 12 " : "maze, hard ");
    games_page_free(&page);
}

TEST_EACH(a_row_names_its_game_for_people_and_keeps_its_figures_in_line, 4)
{
    static const struct {
        struct summary game;
        const char *name;
    } cases[] = {
        {{.level = "ford", .title = "The Ford"}, "The Ford, normal  "},
        {{.daily = true, .counts = true}, "00  daily, normal  "},
        {{.daily = true}, "00  practice: daily, normal"},
        {{.taken_over = true, .endless = true, .rank = 20}, "taken over: maze, normal"},
    };
    struct summary summary = cases[row].game;
    strcpy(summary.mode, "maze");
    strcpy(summary.difficulty, "normal");
    strcpy(summary.commander, "architect");
    strcpy(summary.outcome, "lost");
    summary.score = 1234;
    struct games_page page;
    games_page_init(&page, GAMES_REPLAYS);
    games_page_reset(&page, 1);
    page.games[0] = (struct listed_game){&summary, "2031-07-04 12:00"};
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    games_page_draw(&page, NULL, &canvas);
    ck_assert_contains(read_canvas(), cases[row].name);
    ck_assert_contains(read_canvas(), " lost    0     0    1234");
    games_page_free(&page);
}

static bool starts(void)
{
    return new_game_form_press(&game, NULL, (struct key){.code = INPUT_ENTER}) == FORM_ACCEPTED;
}

TEST(what_is_locked_says_how_to_open_it_and_does_not_start)
{
    static struct career career;
    new_game_form_init(&game, shipped_content(), 1, 0);
    game.run.career = &career;
    ck_assert(starts());
    ck_assert_contains(type("jjjl"), "Admiral (locked)");
    ck_assert_contains(type(""), "1 more full game.");
    ck_assert(!starts());
    ck_assert_contains(type("hjl"), "Win at rank 0 with the Marshal");
    ck_assert(!starts());

    career_add(&career, &(struct summary){.outcome = "won", .commander = "marshal"});
    ck_assert(starts());
    type("kl");
    ck_assert(!starts());
    type("jh");
    ck_assert(starts());
}

TEST(the_progress_page_shows_ranks_achievements_and_tables)
{
    static struct career career;
    static struct settings settings;
    static struct achievements achievements = {
        2, .items = {{.label.name = "One", .figure = FIGURE_WINS, .goal = 1},
                     {.label.name = "Five", .figure = FIGURE_WINS, .goal = 5}}};
    struct summary win = {.outcome = "won", .commander = "marshal", .rank = 2, .score = 777};
    struct table_row table = {.text = "Maze (rules 1)", .score = 777};
    struct career_page view = {&career, shipped_content(), &achievements,
                               .tables = &(struct table_page){.rows = &table, .count = 1}};
    const char *const expected[CAREER_TAB_COUNT][3] = {
        {"Marshal       # # # o . .", "Ranger        . . .", "Full games (no levels)"},
        {"[*] One", "1/5", "1 of 2 earned"},
        {"Maze (rules 1)", "777", "Best score"}};
    career_add(&career, &win);
    for (int tab = 0; tab < CAREER_TAB_COUNT; tab++) {
        canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
        career_page_draw(&view, &settings, &canvas);
        ck_assert_contains(read_canvas(), expected[tab][0]);
        ck_assert_contains(read_canvas(), expected[tab][1]);
        ck_assert_contains(read_canvas(), expected[tab][2]);
        ck_assert_int_eq(career_page_press(&view, &settings, (struct key){.code = INPUT_ENTER}),
                         tab == CAREER_TAB_SCORES ? CAREER_REQUEST_TABLE : CAREER_REQUEST_NONE);
        career_page_press(&view, &settings, (struct key){.code = INPUT_RIGHT});
    }
}

TEST(the_multiplayer_page_offers_and_explains_each_kind_of_match)
{
    static const char *const rules[SIDES_COUNT] = {"one attacker", "own chat", "revives friends"};
    struct form menu;
    enum match_sides sides;
    multiplayer_menu_init(&menu, (struct multiplayer_offer){0});
    for (int32_t i = 0; i <= SIDES_COUNT; i++) {
        canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
        multiplayer_menu_draw(&menu, NULL, &canvas);
        ck_assert_contains(read_canvas(), "Host co-op");
        ck_assert_contains(read_canvas(), i < SIDES_COUNT ? rules[i] : "THE HOST CHOOSES");
        bool hosts =
            multiplayer_choice_hosts((enum multiplayer_choice)form_selected(&menu), &sides);
        ck_assert(i < SIDES_COUNT ? hosts && (int32_t)sides == i : !hosts);
        form_press(&menu, NULL, (struct key){.code = INPUT_DOWN});
    }
    struct match_form match;
    match_form_init(&match, "Ada", 1);
    match.seats = MAX_SEATS;
    match_form_set_sides(&match, SIDES_COOP);
    match_form_begin(&match, PURPOSE_HOST, shipped_content());
    ck_assert_int_eq(match_form_setup(&match).seats.purse_count, MAX_PARTY);
}

TEST_EACH(a_replays_row_has_a_dash_for_each_figure_that_it_lacks, 2)
{
    static const struct summary games[] = {
        {.mode = "maze co-op", .outcome = "won", .wave = 30, .lives = 7, .score = 999},
        {.mode = "maze match", .outcome = "unfinished", .ticks = NONE},
    };
    struct games_page page;
    games_page_init(&page, GAMES_REPLAYS);
    games_page_reset(&page, 1);
    page.file_suffix = ".replay";
    page.games[0].summary = &games[row];
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    games_page_draw(&page, NULL, &canvas);
    ck_assert_contains(read_canvas(),
                       row == 0 ? "won   30     7       -" : "unfinished    -     -       -");
    games_page_free(&page);
}
