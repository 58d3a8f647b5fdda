/* The last page of a game, and of a level. */
#include <string.h>

#include "support/harness.h"
#include "support/levels.h"
#include "support/scene.h"
#include "support/screen_fixture.h"

#define LEVEL                                                                                    \
    "{'level':1,'title':'The ford','map':{'rows':['S.....B','.......']},"                        \
    "'start':{'gold':200,'lives':5},'towers':['arrow'],'waves':[[{'what':'grunt','hp':1}]],"     \
    "'story':[{'from':'won','say':'Held. {again} tries again.'},{'from':'lost','say':'Alas.'}]," \
    "'medals':[{'about':'No leak','lives':{'min':5}},{'about':'Thrift','spent':{'max':1}}],"

static struct screen_fixture *fixture;

static void expect(const char *text)
{
    ck_assert_contains(screen_fixture_look(fixture), text);
}

static bool shows(const char *text)
{
    return strstr(screen_fixture_look(fixture), text) != NULL;
}

/* A win on hard at rank 2, with a specialised tower and a plain one. */
static struct scene *win(void)
{
    struct setup setup = setup_default();
    setup.difficulty = DIFFICULTY_HARD;
    setup.rank = 2;
    setup.map = scene_map("S..........B|............");
    setup.start = (struct purse){{9000, 90, 90, 90, 0, 20}};
    struct scene *scene = scene_start(setup, "{'rules':{'waves':{'count':1,'budget':30}}}");
    scene_must(scene, COMMAND_BUILD, "arrow", 2, 1);
    scene_must(scene, COMMAND_BUILD, "arrow", 5, 1);
    scene_must(scene, COMMAND_UPGRADE, NULL, 2, 1);
    scene_must(scene, COMMAND_UPGRADE, NULL, 2, 1);
    scene_must(scene, COMMAND_UPGRADE, "barbs", 2, 1);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
    screen_fixture_type(fixture, "n");
    screen_fixture_run(fixture, 1000);
    return scene;
}

TEST(the_score_adds_up_and_the_build_is_a_tab_away_or_in_view_if_there_is_room)
{
    struct scene *scene = win();
    struct score_parts score = game_score_parts(scene->board);
    ck_assert_int_eq(score.total, (100 + 3 + 2000 + 1000) * 160 / 100 * 110 / 100);
    expect("SCORE                       5460");
    expect("20 lives left               2000");
    expect("hard                      x 1.60");
    expect("rank 2                    x 1.10");
    ck_assert(!shows("TOWERS  "));
    screen_fixture_type(fixture, "\t");
    expect("100%  1 Barbs, 1 at level 1");
    expect("Marshal");
    canvas_resize(&fixture->canvas, 140, 45);
    ck_assert(shows("SCORE") && shows("1 Barbs") && shows("INCOME") && !shows("[Build]"));
    screen_fixture_close(fixture);
    scene_free(scene);
}

TEST(it_says_what_was_gained_or_why_nothing_was_and_offers_what_its_owner_can_do)
{
    struct scene *scene = win();
    ck_assert(!shows("GAINED") && !shows("Try again") && !shows("Next") && !shows("endlessly"));
    screen_fixture_type(fixture, "RNEC");
    ck_assert(!fixture->has_left && shows("You won"));

    struct summary result = {.counts = true, .ranked = true, .score = 99};
    struct gains gains = {.place = 2,
                          .table_size = 9,
                          .is_best_score = true,
                          .former_best = 77,
                          .achievement_count = 1,
                          .achievements = {{.id = "id", .name = "100%s", .about = "Its words."}},
                          .option_count = 1,
                          .options = {"Rank 3"}};
    *game_screen_overrides(fixture->screen) = (struct game_screen_overrides){.result = &result,
                                                                             .gains = &gains,
                                                                             .can_try_again = true,
                                                                             .can_extend = true,
                                                                             .next_game = "more"};
    static const char *const lines[] = {"A new best score: 99, up from 77",
                                        "Place 2 of 9",
                                        "Open: Rank 3",
                                        "100%s  Its words.",
                                        "R  Try again",
                                        "N  Next: more",
                                        "E  Go on"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        expect(lines[i]);
    }
    gains = (struct gains){0};
    result.hinted = true;
    expect("Hinted: this game does not rank.");
    result.taken_over = true;
    expect("Taken over");
    ck_assert(!shows("GAINED"));
    screen_fixture_type(fixture, "E");
    ck_assert(fixture->has_left);
    screen_fixture_close(fixture);
    scene_free(scene);
}

TEST(a_key_of_the_game_starts_nothing_and_says_what_would)
{
    struct scene *scene = win();
    screen_fixture_type(fixture, "n");
    expect("n does nothing here. Press q to leave.");
    *game_screen_overrides(fixture->screen) =
        (struct game_screen_overrides){.can_try_again = true, .next_game = "more"};
    screen_fixture_type(fixture, "r");
    expect("r does nothing here. Press Shift-N, Shift-R, or q to leave.");
    game_screen_press(fixture->screen, (struct key){.code = INPUT_ENTER});
    expect("Enter does nothing here.");
    screen_fixture_type(fixture, "j");
    ck_assert(!fixture->has_left && !shows("does nothing"));
    screen_fixture_close(fixture);
    scene_free(scene);
}

TEST(the_report_leads_back_to_the_page_whose_keys_work_on_the_board_too)
{
    struct scene *scene = win();
    game_screen_overrides(fixture->screen)->next_game = "more";
    screen_fixture_type(fixture, "e");
    ck_assert(!shows("[Result]"));
    game_screen_press(fixture->screen, (struct key){.code = INPUT_ESCAPE});
    expect("[Result]");
    game_screen_press(fixture->screen, (struct key){.code = INPUT_ESCAPE});
    ck_assert(!shows("[Result]"));
    char hint[128];
    struct focus focus = game_screen_focus(fixture->screen);
    ck_assert(!focus_explain_unbound(&focus, NULL, 'N', hint, sizeof hint));
    screen_fixture_type(fixture, "N");
    ck_assert(fixture->has_left);
    screen_fixture_close(fixture);
    scene_free(scene);
}

TEST(a_path_that_fits_a_row_is_not_broken)
{
    static const char path[] =
        "~/a/folder/with/a/name/that/is/very/long/redoubt/replays/2031-07-04.replay";
    struct scene *scene = win();
    game_screen_overrides(fixture->screen)->replay_path = path;
    expect(path);
    screen_fixture_close(fixture);
    scene_free(scene);
}

/* Builds one tower, and plays the wave. */
static struct board *play_level(struct level_sample *sample, const char *text)
{
    level_sample_read(sample, text);
    struct board *board = game_start(&sample->setup, &sample->loader.content);
    struct command build = command_make(COMMAND_BUILD, "arrow", (struct point){2, 1});
    ck_assert_int_eq(command_apply(board, &build), REFUSAL_NONE);
    fixture = screen_fixture_open(board, GAME_PLAYED);
    screen_fixture_type(fixture, "n");
    screen_fixture_run(fixture, 400);
    return board;
}

TEST(a_level_leads_with_its_closing_line_and_each_medal)
{
    struct level_sample sample;
    struct board *board = play_level(&sample, LEVEL "'best':{'spent':5,'proved':true}}");
    game_award_medals(board, 1 | 2);
    screen_fixture_catch_up(fixture);
    struct gains gains = {.medals = 1 | 2, .new_medals = 2};
    struct summary result = {.counts = true};
    game_screen_overrides(fixture->screen)->gains = &gains;
    game_screen_overrides(fixture->screen)->result = &result;
    expect(" The ford ");
    expect("Held. [R] tries again.");
    expect("EARNED            \\\\ //  NEW MEDAL                missed");
    expect("Hold 1 wave       .-V-.  No leak           .---.  Thrift");
    expect("The best possible is $5.");
    expect("5 lives left                 500");

    gains.is_best_score = true;
    expect("A new best score");
    gains.new_medals = 1;
    ck_assert(!shows("A new best score"));

    gains = (struct gains){.medals = 1 | 4};
    result.hinted = true;
    ck_assert(shows("lost to a hint") && shows("earned before"));
    screen_fixture_close(fixture);
    board_free(board);
    level_sample_free(&sample);
}

TEST(a_route_that_falls_short_is_shown_beside_the_goal_and_the_best)
{
    struct level_sample sample;
    struct board *board = play_level(&sample, LEVEL "'goal':{'route':8},'best':{'route':10}}");
    expect("Alas.");
    expect("Make the route 8");
    expect("Your route is 6 steps. The best known is 10.");
    ck_assert(!shows("EARNED"));
    screen_fixture_close(fixture);
    board_free(board);
    level_sample_free(&sample);
}

TEST(a_wave_that_is_not_held_shows_its_cost_beside_the_best)
{
    struct level_sample sample;
    struct board *board =
        play_level(&sample, "{'level':1,'kind':'puzzle','map':{'rows':['S.....B','.......']},"
                            "'start':{'gold':200,'lives':1},'towers':['arrow'],"
                            "'waves':[[{'what':'grunt','hp':9000}]],'best':{'spent':190}}");
    expect(", and it did not hold. The best known is $190.");
    expect("It cost you the one life lost.");
    ck_assert(!shows("SCORE"));
    screen_fixture_close(fixture);
    board_free(board);
    level_sample_free(&sample);
}

TEST(a_level_that_went_on_is_named_once_and_says_that_the_win_keeps_its_score)
{
    struct level_sample sample;
    struct board *board = play_level(&sample, LEVEL "'about':'A ford.'}");
    board->state.is_extended = true;
    screen_fixture_catch_up(fixture);
    game_screen_overrides(fixture->screen)->gains = &(struct gains){0};
    game_screen_overrides(fixture->screen)->result = &(struct summary){.extended = true};
    expect("Your win keeps its own score.");
    const char *title = strstr(screen_fixture_look(fixture), "The ford");
    ck_assert(title != NULL && strstr(title + 1, "The ford") == NULL);
    ck_assert(!shows("seed"));
    screen_fixture_close(fixture);
    board_free(board);
    level_sample_free(&sample);
}
