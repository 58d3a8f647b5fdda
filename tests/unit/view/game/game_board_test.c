/* The board's order of importance, its large cells, and its moments. */
#include <string.h>

#include "format/settings_file.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/game/board/announced_moves.h"
#include "view/game/state.h"
#include "view/widgets/shade.h"

static struct scene *scene;
static struct screen_fixture *fixture;

static void open_screen(const char *rows, const char *overlay, bool is_large)
{
    scene = scene_sandbox(rows, overlay);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
    fixture->canvas.colours = SHADED_COLOURS;
    if (is_large) {
        canvas_resize(&fixture->canvas, 140, 44);
    }
}

static void close_screen(void)
{
    screen_fixture_close(fixture);
    scene_free(scene);
}

static void build(const char *what, int x, int y)
{
    scene_must(scene, COMMAND_BUILD, what, x, y);
    screen_fixture_catch_up(fixture);
}

static bool shows(const char *text)
{
    return strstr(screen_fixture_look(fixture), text) != NULL;
}

static void run_until(const char *text, int most_ticks)
{
    for (int i = 0; i < most_ticks && !shows(text); i++) {
        screen_fixture_run(fixture, 1);
    }
    ck_assert_contains(screen_fixture_look(fixture), text);
}

/* The characters of a large cell's two rows, joined by a slash. */
static const char *large_cell(int x, int y)
{
    static char text[] = "..../....";
    const struct glyph *glyphs = screen_fixture_glyphs(fixture, x, y);
    for (int i = 0; i < LARGE_COLUMNS; i++) {
        text[i] = (char)glyphs[i].character;
        text[LARGE_COLUMNS + 1 + i] = (char)glyphs[fixture->canvas.columns + i].character;
    }
    return text;
}

static bool is_bright_and_filled(struct glyph glyph, struct depth depth)
{
    struct shade shade = shade_of(glyph, depth);
    if (depth.colours == 0) {
        return (shade.style & PEN_REVERSE) != 0;
    }
    if (depth.colours < SHADED_COLOURS) {
        return shade.paper != ANSI_BLACK;
    }
    depth.colours = SHADE_TRUE_COLOURS;
    int rgb = shade_of(glyph, depth).paper;
    return (rgb >> 16 & 0xFF) > 0xB0 || (rgb >> 8 & 0xFF) > 0xB0 || (rgb & 0xFF) > 0xB0;
}

TEST_EACH(enemies_are_the_only_bright_filled_cells, 5)
{
    static const struct depth depths[] = {
        {0, false}, {8, false}, {256, false}, {256, true}, {SHADE_TRUE_COLOURS, false}};
    open_screen("~TQC#.........|S............B|..............|..............", NULL, false);
    fixture->canvas.colours = depths[row].colours;
    static const char *const kinds[] = {"cannon", "frost", "venom", "burner", "wall", "camp"};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        build(kinds[i], 2 + 2 * i, 2);
    }
    screen_fixture_go_to(fixture, 13, 3);
    scene_spawn(scene, "grunt", 8, 900);
    int sightings = 0;
    for (int step = 0; step < 25; step++) {
        screen_fixture_run(fixture, 3);
        screen_fixture_look(fixture);
        for (int i = 0; i < 14 * 3; i++) {
            struct point at = {i % 14, i / 14};
            bool is_there = enemies_in_cell(scene->board, at) > 0;
            struct glyph glyph = *viewport_glyphs(&fixture->screen->viewport, &fixture->canvas, at);
            REQUIRE(is_bright_and_filled(glyph, depths[row]) == is_there, "%d,%d", at.x, at.y);
            sightings += is_there;
        }
    }
    ck_assert_int_gt(sightings, 25);
    close_screen();
}

TEST(the_route_is_a_band_with_an_arrow_at_each_turn_and_the_maze_one_masonry)
{
    open_screen("S..#..B|##.#.##|##...##|.......", NULL, false);
    build("wall", 0, 3);
    build("arrow", 1, 3);
    screen_fixture_go_to(fixture, 6, 3);
    ck_assert_str_eq(screen_fixture_cells(fixture, 2, 0, 1), "v ");
    ck_assert_str_eq(screen_fixture_cells(fixture, 2, 2, 3), ">   ^ ");
    ck_assert_int_eq(screen_fixture_glyphs(fixture, 3, 2)->pen.paper, COLOUR_ROUTE);
    ck_assert_int_eq(screen_fixture_glyphs(fixture, 0, 3)->pen.paper, COLOUR_MASONRY);
    ck_assert_int_eq(screen_fixture_glyphs(fixture, 1, 3)->pen.paper, COLOUR_MASONRY);
    close_screen();
}

TEST(cells_are_large_from_140_by_44_and_a_key_zooms_on_any_terminal)
{
    static const struct {
        int columns;
        int rows;
        bool is_large;
    } sizes[] = {{80, 24, false}, {139, 44, false}, {140, 43, false}, {140, 44, true}};
    open_screen("S............................B|..............................", NULL, false);
    const struct viewport *viewport = &fixture->screen->viewport;
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        canvas_resize(&fixture->canvas, sizes[i].columns, sizes[i].rows);
        screen_fixture_look(fixture);
        ck_assert_int_eq(viewport->is_large, sizes[i].is_large);
    }
    canvas_resize(&fixture->canvas, 80, 24);
    screen_fixture_go_to(fixture, 0, 1);
    ck_assert(!shows("|>>|"));
    screen_fixture_type(fixture, "Z");
    ck_assert(shows("|>>|") && !shows("BASE"));
    screen_fixture_go_to(fixture, 29, 1);
    ck_assert(shows("BASE") && !shows("|>>|"));
    struct box base = viewport_box(viewport, (struct point){29, 0});
    struct point cell;
    ck_assert(viewport_cell_at(viewport, (struct point){base.x + 3, base.y + 1}, &cell));
    ck_assert(point_equal(cell, (struct point){29, 0}));
    screen_fixture_type(fixture, "Z");
    ck_assert(shows(">>") && shows("@@") && !viewport->is_large);
    close_screen();
}

TEST(the_setting_chooses_the_size_of_cell_to_start_with)
{
    static const char text[] = "{\"cells\": \"large\"}";
    open_screen("S......B|........", NULL, false);
    struct error error;
    ck_assert(settings_read((struct source){"settings.json", text, sizeof text - 1},
                            &fixture->settings, &error));
    struct game_screen *screen = game_screen_new(GAME_PLAYED, &fixture->settings);
    game_screen_show(screen, &fixture->frame);
    game_screen_draw(screen, &fixture->canvas);
    ck_assert(game_screen_layout(screen)->has_large_cells);
    game_screen_free(screen);
    close_screen();
}

static void add_unique(uint32_t seen[][LARGE_ROWS * LARGE_COLUMNS], int *count,
                       struct large_sprite sprite, const char *id)
{
    for (int i = 0; i < *count; i++) {
        REQUIRE(memcmp(seen[i], sprite.characters, sizeof seen[i]) != 0, "%s looks like another",
                id);
    }
    memcpy(seen[(*count)++], sprite.characters, sizeof seen[0]);
}

TEST(every_shipped_tier_enemy_and_shot_has_a_picture_of_its_own)
{
    open_screen("S.B", NULL, true);
    const struct canvas *canvas = &fixture->canvas;
    const struct content *content = scene->content;
    static uint32_t seen[512][LARGE_ROWS * LARGE_COLUMNS];
    int count = 0;
    for (int i = 0; i < content->counts[SECTION_BUILDINGS]; i++) {
        const struct building_kind *kind = &content->buildings[i];
        const char *id = kind->label.id;
        REQUIRE(art_find(canvas->art, ART_BUILDING, id, false) != NULL, "%s has no picture", id);
        for (int tier = 0; tier < kind->level_count + kind->specialisation_count; tier++) {
            int level = (tier < kind->level_count ? tier : kind->level_count) + 1;
            add_unique(seen, &count, large_sprite_of_building(canvas, kind, level, tier), id);
        }
        if (kind->role == ROLE_TOWER && kind->tiers[0].weapon.attack != ATTACK_NONE) {
            add_unique(seen, &count, large_sprite_from_small(sprite_of_shot(canvas, kind)), id);
        }
    }
    for (int i = 0; i < content->counts[SECTION_ENEMIES]; i++) {
        const char *id = content->enemies[i].label.id;
        REQUIRE(art_find(canvas->art, ART_ENEMY, id, false) != NULL &&
                    content->enemies[i].boss ==
                        (art_find(canvas->art, ART_BOSS, id, false) != NULL),
                "%s has no picture", id);
        struct enemy_look look = {.kind = i, .hp = 1, .max_hp = 1};
        add_unique(seen, &count, large_sprite_of_enemy(canvas, content, &look), id);
    }
    ck_assert_int_gt(count, 130);
    close_screen();
}

TEST(what_has_no_picture_is_drawn_from_its_glyph)
{
    open_screen("S......B|........", NULL, true);
    fixture->canvas.art = NULL;
    build("arrow", 3, 1);
    screen_fixture_go_to(fixture, 7, 1);
    ck_assert_str_eq(large_cell(3, 1), "n__n/[A.]");
    scene_spawn(scene, "runner", 1, 1000);
    run_until("(rr)", 5);
    scene_spawn(scene, "lich", 1, 1000);
    run_until("<(O  O)>", 5);
    close_screen();
}

TEST(in_a_large_cell_an_enemy_has_a_health_bar_and_moves_column_by_column)
{
    open_screen("S........B|..........", NULL, true);
    screen_fixture_go_to(fixture, 9, 1);
    scene_spawn(scene, "grunt", 1, 80);
    screen_fixture_run(fixture, 10);
    scene->board->enemies.records[0].hp = 30;
    int columns_visited = 0;
    int last = NONE;
    while (board_enemy_at(scene->board, 0).x < 4) {
        screen_fixture_run(fixture, 1);
        const struct glyph *line = screen_fixture_glyphs(fixture, 0, 0);
        int column = 0;
        while (line[column].character != '(') {
            column++;
        }
        const struct glyph *bar = &line[fixture->canvas.columns + column];
        ck_assert(bar[0].character == '=' && bar[1].character == '-' && bar[2].character == ' ');
        ck_assert(last == NONE || column == last || column == last + 1);
        columns_visited += column != last;
        last = column;
    }
    ck_assert_int_ge(columns_visited, 10);
    close_screen();
}

TEST(utf8_joins_walls_and_marks_shores_and_true_colour_adds_light)
{
    open_screen("S.......B|.........|......~~~", NULL, false);
    build("wall", 1, 1);
    build("wall", 2, 1);
    build("wall", 2, 2);
    build("arrow", 4, 1);
    screen_fixture_go_to(fixture, 0, 2);
    ck_assert_uint_eq(screen_fixture_glyphs(fixture, 2, 1)->character, '#');
    ck_assert_int_eq(screen_fixture_glyphs(fixture, 5, 1)->light.strength_pct, 0);
    fixture->canvas.utf8 = true;
    fixture->canvas.colours = SHADE_TRUE_COLOURS;
    ck_assert_uint_eq(screen_fixture_glyphs(fixture, 2, 1)->character, U'╗');
    ck_assert_uint_eq(screen_fixture_glyphs(fixture, 7, 2)->character, U'▔');
    struct glyph lit = *screen_fixture_glyphs(fixture, 5, 1);
    struct glyph unlit = {.character = lit.character, .pen = lit.pen};
    struct depth depth = {SHADE_TRUE_COLOURS, false};
    ck_assert_int_eq(lit.light.colour, COLOUR_KHAKI);
    ck_assert_int_gt(shade_of(lit, depth).paper, shade_of(unlit, depth).paper);
    close_screen();
}

TEST_EACH(a_boss_enters_is_named_and_dies_under_a_banner, 2)
{
    open_screen("....................|S..................B|....................", NULL, row == 1);
    scene_spawn(scene, "warden", 1, 10);
    run_until(">>>  BOSS: The Warden  <<<", 2);
    ck_assert(shows(row == 1 ? "[|o  o|]" : "<[&&]>"));
    screen_fixture_run(fixture, 3 * TICKS_PER_SECOND);
    ck_assert(!shows(">>>  BOSS"));
    build("sniper", 5, 2);
    run_until("The Warden has fallen: +$", 400);
    ck_assert(shows("|o  o|"));
    screen_fixture_run(fixture, 3 * TICKS_PER_SECOND);
    ck_assert(!shows("* * *") && !shows("|o  o|"));
    close_screen();
}

TEST(the_towers_that_a_boss_marks_are_those_that_it_jams)
{
    open_screen("S..................B|....................|....................",
                "{'bosses':{'stormcaller':{'speed':1}}}", false);
    for (int x = 0; x < 4; x++) {
        build("arrow", x, 2);
    }
    screen_fixture_go_to(fixture, 19, 2);
    scene_spawn(scene, "stormcaller", 1, 100000);
    run_until("BOSS: Hush!", 20);
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 2, 4), "A!A!A.A.");
    while (announced_move(scene->board, 0) != NULL) {
        screen_fixture_run(fixture, 1);
    }
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 2, 4), "A?A?A.A.");
    close_screen();
}

TEST_EACH(a_leak_has_a_banner_even_with_no_effects, 2)
{
    open_screen("S......B|........|........|........", NULL, false);
    fixture->settings.animations = row == 0 ? ANIMATIONS_FULL : ANIMATIONS_OFF;
    screen_fixture_go_to(fixture, 3, 2);
    scene_spawn(scene, "runner", 1, 6);
    scene_spawn(scene, "grunt", 1, 6);
    run_until("LEAK!  Runner got through: 1 life lost", 200);
    ck_assert_int_eq(screen_fixture_glyphs(fixture, 0, 2)->pen.paper == COLOUR_DARK_RED, row == 0);
    run_until("LEAK!  2 enemies got through: 2 lives lost", 3 * TICKS_PER_SECOND);
    screen_fixture_run(fixture, 3 * TICKS_PER_SECOND);
    ck_assert(!shows("LEAK!"));
    close_screen();
}

TEST(a_banner_leaves_when_the_player_works_in_a_pause)
{
    open_screen("S......B|........|........|........", NULL, false);
    screen_fixture_go_to(fixture, 3, 2);
    scene_spawn(scene, "runner", 1, 6);
    run_until("LEAK!", 200);
    screen_fixture_type(fixture, "hp");
    ck_assert(shows("LEAK!"));
    screen_fixture_type(fixture, "l");
    ck_assert(!shows("LEAK!"));
    close_screen();
}

TEST(a_watched_board_scrolls_to_a_boss_unless_the_watcher_has_just_moved)
{
    scene = scene_sandbox("S............................B|..............................", NULL);
    fixture = screen_fixture_open(scene->board, GAME_WATCHED);
    screen_fixture_look(fixture);
    screen_fixture_type(fixture, "Z");
    screen_fixture_go_to(fixture, 29, 1);
    scene_spawn(scene, "juggernaut", 1, 1000);
    screen_fixture_run(fixture, 5 * TICKS_PER_SECOND);
    ck_assert(!shows("(O)==(O)") && shows("BASE"));
    screen_fixture_run(fixture, 5 * TICKS_PER_SECOND);
    ck_assert(shows("(O)==(O)") && !shows("BASE"));
    close_screen();
}

TEST(the_flyers_way_stays_while_one_is_in_the_air)
{
    open_screen("S.........B|...........", NULL, false);
    screen_fixture_go_to(fixture, 0, 1);
    ck_assert_ptr_null(strchr(screen_fixture_cells(fixture, 9, 0, 1), '"'));
    scene_spawn(scene, "flyer", 1, 10);
    screen_fixture_run(fixture, 5);
    ck_assert_ptr_nonnull(strchr(screen_fixture_cells(fixture, 9, 0, 1), '"'));
    close_screen();
}

TEST(a_range_lights_the_route_and_dots_only_its_edge)
{
    open_screen("S.........B|...........|...........|...........|...........", NULL, false);
    build("arrow", 5, 1);
    screen_fixture_go_to(fixture, 5, 1);
    ck_assert_str_eq(screen_fixture_cells(fixture, 1, 1, 9), "   `    A.     `  ");
    ck_assert_int_eq(screen_fixture_glyphs(fixture, 3, 0)->pen.paper, COLOUR_DARK_YELLOW);
    ck_assert_int_eq(screen_fixture_glyphs(fixture, 2, 0)->pen.paper, COLOUR_ROUTE);
    close_screen();
}
