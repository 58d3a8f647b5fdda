/* Drafts, reports and whole games, through the keys. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/drafts/tiles.h"
#include "core/waves/wave_source.h"
#include "model/best_places.h"
#include "model/preview.h"
#include "support/board_audit.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/common/display_text.h"
#include "view/game/input/keys.h"

/* A Block or a tile after every wave, and no other draft. */
#define ONLY_PIECES                                                                \
    "'rules':{'modes':{'maze':{'block_every':1,'relic_every':0,'tower_waves':[]}," \
    "'tiles':{'tile_every':1,'relic_every':0,'tower_waves':[]}},"                  \
    "'roads':{'fork_relic':false},'difficulties':{'normal':{'bane_every':0}}}"

static struct scene *scene;
static struct screen_fixture *fixture;

static void open_screen(struct setup setup, const char *overlay)
{
    scene = scene_start(setup, overlay);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
}

static void close_screen(void)
{
    screen_fixture_close(fixture);
    scene_free(scene);
}

static struct setup rich_setup(enum mode mode, uint64_t seed)
{
    struct setup setup = setup_default();
    setup.mode = mode;
    setup.seed = seed;
    setup.start = (struct purse){{2000, 50, 50, 50, 10, 100000}};
    return setup;
}

static void await_draft(void)
{
    for (int i = 0; i < 200 && !scene->board->state.drafts.open; i++) {
        if (scene->board->state.waves.open_count == 0) {
            screen_fixture_type(fixture, "n");
        }
        screen_fixture_run(fixture, 40);
    }
    ck_assert(scene->board->state.drafts.open);
}

TEST_EACH(the_guard_is_told_of_the_countdowns_wave_and_not_of_the_players, 2)
{
    open_screen(rich_setup(MODE_MAZE, 1), "{'rules':{'waves':{'countdown_ticks':10}}}");
    fixture->lags = row == 1;
    screen_fixture_type(fixture, "nn");
    screen_fixture_catch_up(fixture);
    screen_fixture_run(fixture, 9);
    screen_fixture_catch_up(fixture);
    ck_assert_ptr_null(fixture->change.what);
    screen_fixture_run(fixture, 1);
    screen_fixture_catch_up(fixture);
    ck_assert_contains(fixture->change.what, "wave");
    ck_assert_int_eq(fixture->change.action, GAME_WAVE);
    close_screen();
}

TEST(the_guard_is_told_of_a_draft_that_comes_or_ends_by_itself)
{
    open_screen(rich_setup(MODE_MAZE, 1), NULL);
    await_draft();
    screen_fixture_type(fixture, "d");
    ck_assert_contains(fixture->change.what, "draft has just come");
    ck_assert_int_eq(fixture->change.action, GAME_PLACE);

    scene_must(scene, COMMAND_SKIP, NULL, 0, 0); /* as a match does when its time is up */
    screen_fixture_run(fixture, 1);
    screen_fixture_catch_up(fixture);
    ck_assert_contains(fixture->change.what, "draft has just ended");
    ck_assert_ptr_null(fixture->change.keymap);

    await_draft();
    screen_fixture_catch_up(fixture);
    fixture->change.what = NULL;
    screen_fixture_type(fixture, "dx");
    screen_fixture_catch_up(fixture);
    ck_assert_ptr_null(fixture->change.what);
    close_screen();
}

TEST(the_guard_is_told_of_the_ending)
{
    open_screen(rich_setup(MODE_MAZE, 1), NULL);
    scene->board->state.purses[0].amounts[LIVES] = 1;
    screen_fixture_type(fixture, "n");
    while (!game_is_over(scene->board)) {
        screen_fixture_run(fixture, 40);
    }
    screen_fixture_catch_up(fixture);
    ck_assert_ptr_nonnull(fixture->change.what);
    ck_assert_int_eq(fixture->change.action, GAME_DROP);
    close_screen();
}

TEST(a_block_is_chosen_from_pictures_turned_and_placed)
{
    struct setup setup = rich_setup(MODE_MAZE, 1);
    setup.map = scene_map("S........B|..........|..........|..........");
    open_screen(setup,
                "{" ONLY_PIECES
                ",'blocks':{'test':{'name':'Tester','rows':['###','#..'],'building':'wall'}}}");
    await_draft();
    scene->board->state.drafts.offer.choices[1] =
        content_find(scene->content, SECTION_BLOCKS, "test");
    screen_fixture_go_to(fixture, 4, 1);
    ck_assert_contains(screen_fixture_look(fixture), "Press d to choose a Block");
    screen_fixture_type(fixture, "d");
    ck_assert_contains(screen_fixture_look(fixture), "2 Tester");
    ck_assert_contains(screen_fixture_look(fixture), "|         ######         |");
    int gain = block_best_gain(scene->board, scene->board->state.drafts.offer.choices[1]);
    ck_assert_int_eq(gain, 6);
    ck_assert_contains(screen_fixture_look(fixture), "Route: at best +6");
    screen_fixture_type(fixture, "l");
    screen_fixture_look(fixture);
    ck_assert(screen_cursor_is_at(&fixture->canvas, "2 Tester"));
    screen_fixture_type(fixture, "2rrrr");
    ck_assert_contains(screen_fixture_look(fixture),
                       "Route 9 -> 15 steps (+6). Enter places the Block.");
    screen_fixture_type(fixture, "\n");
    ck_assert_int_eq(scene->board->routes[0].length_steps, 15);
    ck_assert(!scene->board->state.drafts.open);
    close_screen();
}

TEST_EACH(a_tile_in_cursor_always_fits_and_does_what_its_ghost_said, 3)
{
    struct setup setup = rich_setup(MODE_TILES, (uint64_t)row);
    setup.world = row == 2 ? WORLD_WIDE : WORLD_STANDARD;
    open_screen(setup, "{" ONLY_PIECES "}");
    struct random random = random_stream((uint64_t)row, 0);
    for (int tile = 0; tile < 6 && !scene->board->state.sealed; tile++) {
        await_draft();
        screen_fixture_type(fixture, "d1");
        for (int i = 0; i < 4; i++) {
            screen_fixture_press(
                fixture, (struct key){.code = (uint32_t) "hjklr"[random_below(&random, 5)]});
        }
        screen_fixture_type(fixture, "y");
        char said[CANVAS_MIN_COLUMNS * CANVAS_MIN_ROWS * 2];
        snprintf(said, sizeof said, "%s", screen_fixture_look(fixture));
        struct route_figures before = route_figures_of(scene->board);
        screen_fixture_type(fixture, "\n");
        ck_assert(!scene->board->state.drafts.open);
        struct route_figures after = route_figures_of(scene->board);
        struct display_text change = display_enemy_change(&before, &after);
        ck_assert_contains(said, scene->board->state.sealed ? "SEALS" : change.text);
    }
    close_screen();
}

TEST(the_ghost_warns_of_a_tile_that_seals_the_map)
{
    /* The one free plot beyond the next is walled in, so a straight road ends there for good. */
    struct setup setup = rich_setup(MODE_TILES, 1);
    setup.difficulty = DIFFICULTY_HARD;
    setup.map = scene_map(
        ".....~~~~~~~~~~|.....~~~~~~~~~~|B===S~~~~~~~~~~|.....~~~~~~~~~~|.....~~~~~~~~~~");
    open_screen(setup, "{" ONLY_PIECES "}");
    await_draft();
    screen_fixture_type(fixture, "d");
    ck_assert_contains(screen_fixture_look(fixture), "Seals the map");
    screen_fixture_type(fixture, "1");
    ck_assert_contains(screen_fixture_look(fixture),
                       "This SEALS the map: no tile will ever fit again, and the run is lost!");
    close_screen();
}

TEST(the_report_names_what_leaked_and_what_never_fired)
{
    struct setup setup = rich_setup(MODE_MAZE, 1);
    setup.map = scene_map("S...........B|.............|#############|.............");
    open_screen(setup, "{" ONLY_PIECES ",'enemies':{'grunt':{'hp':5000}}}");
    scene_must(scene, COMMAND_BUILD, "arrow", 5, 1);
    scene_must(scene, COMMAND_BUILD, "frost", 5, 3);
    await_draft();
    ck_assert_contains(screen_fixture_look(fixture), "got through, and cost");
    ck_assert_contains(screen_fixture_look(fixture), "One Frost never fired.");
    screen_fixture_type(fixture, "e");
    const struct wave_report *report = &fixture->frame.history.report;
    ck_assert_int_eq(report->result.leak_count, scene->board->state.leaks);
    ck_assert_int_lt(report->result.leaks[0].hp, report->result.leaks[0].max_hp);
    char leak[64];
    snprintf(leak, sizeof leak, "%d of %d HP left", report->result.leaks[0].hp,
             report->result.leaks[0].max_hp);
    ck_assert_contains(screen_fixture_look(fixture), leak);
    ck_assert_contains(screen_fixture_look(fixture), "per $1");
    ck_assert_contains(screen_fixture_look(fixture), "NEVER FIRED  1 Frost");
    close_screen();
}

TEST(the_ending_has_the_score_the_charts_and_the_whole_path)
{
    struct setup setup = rich_setup(MODE_MAZE, 1);
    setup.start.amounts[LIVES] = 2;
    open_screen(setup, NULL);
    game_screen_overrides(fixture->screen)->replay_path =
        "/a/folder/with/a/name/that/is/so/long/that/it/"
        "cannot/fit/on/one/row/of/the/screen/x.replay";
    screen_fixture_type(fixture, "n");
    screen_fixture_run(fixture, 1000);
    screen_fixture_type(fixture, "\n1\n");
    ck_assert_contains(screen_fixture_look(fixture), "Enter does nothing here.");
    screen_fixture_type(fixture, "k");
    char score[64];
    snprintf(score, sizeof score, " %" PRId64 " ", game_score(scene->board));
    const char *const parts[] = {"You lost", "of the 2 lives lost", score,
                                 "[Result]", "Replay: /a/folder",   "/x.replay"};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        ck_assert_contains(screen_fixture_look(fixture), parts[i]);
    }
    ck_assert(screen_cursor_is_at(&fixture->canvas, "You lost"));
    screen_fixture_type(fixture, "\t\t");
    ck_assert_contains(screen_fixture_look(fixture), "LIVES");
    ck_assert_contains(screen_fixture_look(fixture), "INCOME");
    screen_fixture_type(fixture, "\033");
    ck_assert_contains(screen_fixture_look(fixture), "THE END");
    screen_fixture_type(fixture, "q");
    ck_assert(fixture->has_left);
    close_screen();
}

TEST_EACH(a_hint_names_the_keys_that_carry_it_out, 2)
{
    open_screen(rich_setup(row == 0 ? MODE_MAZE : MODE_TILES, 5), NULL);
    int followed = 0;
    for (int i = 0; i < 40; i++) {
        screen_fixture_type(fixture, "i");
        const char *hint = strstr(screen_fixture_look(fixture), "\n [");
        if (hint == NULL || !isalpha((unsigned char)hint[3])) {
            screen_fixture_type(fixture, "\033");
            screen_fixture_run(fixture, 200);
            continue;
        }
        char said[CANVAS_MIN_COLUMNS];
        snprintf(said, sizeof said, "%.70s", hint + 2);
        uint32_t done = fixture->observer.notes.commands_done;
        screen_fixture_press(
            fixture, (struct key){.code = hint[3] == 'E' ? INPUT_ENTER : (uint32_t)hint[3]});
        ck_assert_msg(fixture->observer.notes.commands_done == done + 1,
                      "nothing came of '%s':\n%s", said, screen_fixture_look(fixture));
        followed++;
    }
    ck_assert_int_gt(followed, 10);
    close_screen();
}

TEST(a_hint_is_gone_once_it_has_been_followed)
{
    open_screen(rich_setup(MODE_MAZE, 5), NULL);
    screen_fixture_type(fixture, "i");
    ck_assert_contains(screen_fixture_look(fixture), "\n [Enter] ");
    screen_fixture_type(fixture, "\n");
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "[Enter] "));
    close_screen();
}

TEST(scouting_names_each_group_of_the_waves_to_come)
{
    open_screen(rich_setup(MODE_MAZE, 5), NULL);
    scene->board->state.waves.number = scene->board->ruleset.last_wave - 2;
    screen_fixture_catch_up(fixture);
    screen_fixture_type(fixture, "W");
    struct wave_plan plan = wave_plan(scene->board, scene->board->ruleset.last_wave - 1);
    for (int i = 0; i < plan.group_count; i++) {
        const struct wave_group *group = &plan.groups[i];
        char words[160];
        snprintf(words, sizeof words, "%s %2d %s", scene->content->enemies[group->kind].look.glyph,
                 group->count, display_enemy_name(scene->content, group->kind, group->trait).text);
        ck_assert_contains(screen_fixture_look(fixture), words);
        snprintf(words, sizeof words, " %s HP  %d li", display_amount(group->hp).text,
                 scene->content->enemies[group->kind].lives);
        ck_assert_contains(screen_fixture_look(fixture), words);
    }
    scene->board->state.waves.number += 2;
    screen_fixture_catch_up(fixture);
    ck_assert_contains(screen_fixture_look(fixture), "No more waves");
    close_screen();
}

TEST_EACH(flight_lines_are_marked_before_the_flyers_come, 2)
{
    struct setup setup = rich_setup(MODE_SANDBOX, 1);
    setup.map = scene_map("S.#...|..#...|..#..B|......");
    open_screen(setup, row == 0 ? NULL : "{'enemies':{'grunt':{'flying':true}}}");
    screen_fixture_go_to(fixture, 5, 0);
    bool is_marked[6][4] = {{false}};
    int marks = 0;
    for (int i = 0; i < 6 * 4; i++) {
        is_marked[i % 6][i / 6] =
            strchr(screen_fixture_cells(fixture, i % 6, i / 6, 1), '"') != NULL;
        marks += is_marked[i % 6][i / 6];
    }
    ck_assert_int_eq(marks, row == 0 ? 0 : 3);
    scene_spawn(scene, "grunt", 1, 0);
    for (int tick = 0; row == 1 && marks > 0; tick++) {
        REQUIRE(tick < 500, "the flyer missed %d marks", marks);
        screen_fixture_run(fixture, 1);
        struct point at = board_enemy_at(scene->board, 0);
        marks -= is_marked[at.x][at.y];
        is_marked[at.x][at.y] = false;
    }
    close_screen();
}

TEST_EACH(random_keys_at_any_size_leave_a_sound_game, 6)
{
    static const struct point sizes[] = {{80, 24},  {1, 1},   {80, 24}, {79, 23},
                                         {3, 60},   {80, 24}, {200, 2}, {81, 25},
                                         {110, 30}, {40, 12}, {171, 50}};
    struct setup setup = rich_setup((enum mode)(row % MODE_COUNT), (uint64_t)row);
    setup.world = row == 4 ? WORLD_WIDE : WORLD_STANDARD;
    open_screen(setup, NULL);
    struct random random = random_stream((uint64_t)row, 1);
    for (int i = 0; i < 1500; i++) {
        struct key key = screen_fixture_any_key((uint32_t)random_next(&random));
        fixture->lags = random_chance(&random, 50);
        if (key.code != 'i') { /* slow, and tested above */
            screen_fixture_press(fixture, key);
        }
        if (random_chance(&random, 10)) {
            screen_fixture_catch_up(fixture);
            screen_fixture_run(fixture, random_below(&random, 30));
        }
        if (i % 20 == 0) {
            struct point size = i % 700 == 0 ? (struct point){500, 200}
                                             : sizes[random_below(&random, COUNT_OF(sizes))];
            canvas_resize(&fixture->canvas, size.x, size.y);
            fixture->canvas.colours = random_below(&random, 2) * 256;
            fixture->canvas.utf8 = random_chance(&random, 50);
        }
        if (i % 4 == 0) {
            screen_fixture_look(fixture);
        }
    }
    screen_fixture_catch_up(fixture);
    ck_assert_uint_gt(fixture->observer.notes.commands_done, 10);
    ck_assert_uint_eq(fixture->observer.notes.commands_refused, 0);
    struct error error;
    ck_assert_msg(board_audit(scene->board, &error), "%s", error.text);
    close_screen();
}
