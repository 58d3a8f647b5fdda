/* What the game screen looks like. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/common/sprite.h"
#include "view/game/message_log.h"
#include "view/game/state.h"
#include "view/widgets/shade.h"

static struct scene *scene;
static struct screen_fixture *fixture;

static void open_screen(const char *rows, const char *overlay)
{
    scene = scene_sandbox(rows, overlay);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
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

static void run_until(const char *text, int most_ticks)
{
    for (int i = 0; i < most_ticks && strstr(screen_fixture_look(fixture), text) == NULL; i++) {
        screen_fixture_run(fixture, 1);
    }
    ck_assert_contains(screen_fixture_look(fixture), text);
}

/* Each step changes one thing that the kept scenery depends on, or nothing. */
static void change_scenery(struct random *random)
{
    static const char *const kinds[] = {"wall", "arrow", "camp"};
    static const int32_t depths[] = {0, 16, 256, SHADE_TRUE_COLOURS};
    struct canvas *canvas = &fixture->canvas;
    int32_t choice = random_between(random, 0, 9);
    struct point at = {.x = random_between(random, 1, 6)};
    at.y = random_between(random, 0, 2);
    if (choice < 3) {
        scene_do(scene, COMMAND_BUILD, kinds[choice], at.x, at.y);
    } else if (choice < 5) {
        scene_do(scene, choice == 3 ? COMMAND_UPGRADE : COMMAND_SELL, NULL, at.x, at.y);
    } else if (choice == 5) {
        canvas->colours = depths[at.x % COUNT_OF(depths)];
    } else if (choice == 6) {
        canvas->utf8 = !canvas->utf8;
    } else if (choice == 7) {
        canvas_resize(canvas, at.y == 0 ? 80 : 140, at.y == 0 ? 24 : 45);
    }
    screen_fixture_catch_up(fixture);
}

TEST(kept_scenery_equals_scenery_drawn_afresh)
{
    open_screen("~TQC#..~|S......B|........", NULL);
    struct random random = random_stream(1, 0);
    struct canvas *canvas = &fixture->canvas;
    for (int step = 0; step < 150; step++) {
        change_scenery(&random);
        screen_fixture_look(fixture);
        int32_t count = canvas->columns * canvas->rows;
        struct glyph *kept = memory_duplicate(canvas->glyphs, (size_t)count, sizeof *kept);
        scenery_layer_free(&fixture->screen->scenery);
        screen_fixture_look(fixture);
        int32_t equal = 0;
        for (int32_t i = 0; i < count; i++) {
            equal += glyph_equal(kept[i], canvas->glyphs[i]);
        }
        ck_assert_int_eq(equal, count);
        free(kept);
    }
    close_screen();
}

TEST(the_board_is_drawn_two_columns_a_cell)
{
    static const char *const golden[] = {
        "~ yyoo<>/\\    ~ ",
        ">>v|##->->->->@@",
        "  ->->^|A:=.  []",
    };
    open_screen("~TQC#..~|S......B|........", NULL);
    build("wall", 2, 1);
    build("arrow", 4, 2);
    build("camp", 5, 2);
    scene_must(scene, COMMAND_UPGRADE, NULL, 4, 2);
    screen_fixture_go_to(fixture, 7, 2);
    for (int y = 0; y < COUNT_OF(golden); y++) {
        ck_assert_str_eq(screen_fixture_cells(fixture, 0, y, 8), golden[y]);
    }
    close_screen();
}

TEST(an_enemy_shows_its_health_and_a_stack_a_plus)
{
    open_screen("S.......B|.........", NULL);
    scene_spawn(scene, "grunt", 1, 100);
    screen_fixture_run(fixture, 2);
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 0, 1), "g ");
    scene->board->enemies.records[0].hp = 35;
    screen_fixture_catch_up(fixture);
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 0, 1), "g3");
    fixture->canvas.utf8 = true;
    ck_assert_uint_eq(screen_fixture_glyphs(fixture, 0, 0)[1].character, 0x2584);
    fixture->canvas.utf8 = false;
    scene_spawn(scene, "runner", 1, 100);
    screen_fixture_run(fixture, 1);
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 0, 1), "g+");
    close_screen();
}

TEST(a_status_is_a_colour_or_else_a_symbol)
{
    static const struct {
        const char *id;
        enum colour ink;
        char symbol;
    } looks[] = {{"poison", COLOUR_LIME, '%'},
                 {"stun", COLOUR_WHITE, '!'},
                 {"slow", COLOUR_SKY, '*'},
                 {"burn", COLOUR_ORANGE, '^'}};
    open_screen("S.B", NULL);
    for (int i = 0; i < COUNT_OF(looks); i++) {
        int status = content_find(scene->content, SECTION_STATUSES, looks[i].id);
        struct enemy_look look = {.hp = 1, .max_hp = 1, .statuses = 1U << status};
        struct sprite plain = sprite_of_enemy(&(struct canvas){0}, scene->content, &look);
        struct sprite rich =
            sprite_of_enemy(&(struct canvas){.colours = 256}, scene->content, &look);
        ck_assert_int_eq(plain.characters[1], looks[i].symbol);
        ck_assert_int_eq(rich.characters[1], ' ');
        ck_assert_int_eq(rich.pen.ink, looks[i].ink);
    }
    close_screen();
}

static int add_enemy_sprites(const struct canvas *canvas, struct sprite sprites[], int count)
{
    const struct content *content = scene->content;
    for (int kind = 0; kind < content->counts[SECTION_ENEMIES]; kind++) {
        if (content->enemies[kind].boss && content->enemies[kind - 1].boss) {
            continue; /* the panel names a boss */
        }
        struct enemy_look looks[MAX_STATUSES + 6] = {{.hp = 2},
                                                     {.hp = 1},
                                                     {.hp = 2, .others = 1},
                                                     {.hp = 2, .elite = true},
                                                     {.hp = 2, .shielded = true},
                                                     {.hp = 2, .hidden = true}};
        for (int i = 0; i < 6 + content->counts[SECTION_STATUSES]; i++) {
            looks[i].kind = kind;
            looks[i].max_hp = 2;
            looks[i].statuses = i >= 6 ? 1U << (i - 6) : 0;
            sprites[count++] = sprite_of_enemy(canvas, content, &looks[i]);
        }
    }
    return count;
}

TEST(without_colour_no_two_things_look_alike)
{
    open_screen("S.B", NULL);
    const struct canvas *canvas = &fixture->canvas;
    static struct sprite sprites[1024];
    int count = 0;
    sprites[count++] = sprite_of_route(canvas, EAST);
    sprites[count++] = sprite_of_rubble();
    for (int terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        sprites[count++] = sprite_of_terrain(canvas, (enum terrain)terrain, (struct point){0, 0});
    }
    for (int kind = 0; kind < scene->content->counts[SECTION_BUILDINGS]; kind++) {
        const struct building_kind *building = &scene->content->buildings[kind];
        for (int level = 1; level <= building->level_count + (building->specialisation_count > 0);
             level++) {
            sprites[count++] = sprite_of_building(building, level);
        }
    }
    count = add_enemy_sprites(canvas, sprites, count);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            /* Not every terminal shows bold, so it does not count. */
            REQUIRE(memcmp(sprites[i].characters, sprites[j].characters,
                           sizeof sprites[i].characters) != 0 ||
                        ((sprites[i].pen.style ^ sprites[j].pen.style) & PEN_UNDERLINE) != 0,
                    "two things are both %c%c", sprites[i].characters[0], sprites[i].characters[1]);
        }
    }
    close_screen();
}

static void start_battle(void)
{
    open_screen("..............|S............B|..............|..............", NULL);
    build("cannon", 3, 2);
    build("lance", 5, 0);
    build("tesla", 7, 3);
    build("arrow", 9, 3);
    screen_fixture_go_to(fixture, 13, 3);
    scene_spawn(scene, "grunt", 1, 1);
    screen_fixture_run(fixture, 20);
    scene_spawn(scene, "grunt", 12, 300);
}

TEST(animations_never_hide_an_enemy)
{
    start_battle();
    int sightings = 0;
    for (int tick = 0; tick < 120; tick++) {
        fixture->canvas.colours = tick % 2 * 256;
        screen_fixture_run(fixture, 1);
        const struct glyph *road = screen_fixture_glyphs(fixture, 0, 1);
        for (int x = 0; x < 14; x++) {
            bool is_there = enemies_in_cell(scene->board, (struct point){x, 1}) > 0;
            REQUIRE(is_there == (road[2 * x].character == 'g'), "cell %d at tick %d", x, tick);
            sightings += is_there;
        }
    }
    ck_assert_int_gt(sightings, 100);
    close_screen();
}

TEST(the_setting_and_a_congested_link_thin_animations_out)
{
    start_battle();
    int marks[ANIMATION_LEVEL_COUNT + 1] = {0};
    int coins = 0;
    for (int tick = 0; tick < 120; tick++) {
        screen_fixture_run(fixture, 1);
        for (int level = 0; level <= ANIMATION_LEVEL_COUNT; level++) {
            fixture->settings.animations = (enum animation_level)(level % ANIMATION_LEVEL_COUNT);
            game_screen_set_link(fixture->screen, 0, level == ANIMATION_LEVEL_COUNT);
            for (const char *at = screen_fixture_cells(fixture, 0, 1, 14); *at != '\0'; at += 2) {
                marks[level] += strchr("g>@", *at) == NULL && strncmp(at, "->", 2) != 0;
                coins += at[1] == '$';
            }
        }
    }
    ck_assert_int_gt(coins, 0);
    ck_assert_int_gt(marks[ANIMATIONS_FULL], marks[ANIMATIONS_LIGHT]);
    ck_assert_int_gt(marks[ANIMATIONS_LIGHT], 0);
    ck_assert_int_eq(marks[ANIMATIONS_OFF], 0);
    ck_assert_int_eq(marks[ANIMATION_LEVEL_COUNT], 0);
    close_screen();
}

TEST(nothing_moves_between_ticks)
{
    start_battle();
    fixture->canvas.colours = 256;
    for (int i = 0; i < 40; i++) {
        screen_fixture_run(fixture, 2);
        screen_fixture_look(fixture);
        size_t count = CANVAS_MIN_COLUMNS * CANVAS_MIN_ROWS;
        struct glyph *before = memory_duplicate(fixture->canvas.glyphs, count, sizeof *before);
        screen_fixture_catch_up(fixture);
        screen_fixture_look(fixture);
        for (size_t j = 0; j < count; j++) {
            REQUIRE(glyph_equal(before[j], fixture->canvas.glyphs[j]), "glyph %zu changed", j);
        }
        free(before);
    }
    close_screen();
}

TEST(a_leak_rings_the_bell_once_and_is_reported)
{
    open_screen("S..B|....", NULL);
    scene_spawn(scene, "runner", 1, 6);
    run_until("Runner got through with 6 of 6 HP: 1 life lost.", 100);
    scene_spawn(scene, "grunt", 1, 6);
    screen_fixture_run(fixture, 100);
    screen_fixture_look(fixture);
    ck_assert(fixture->canvas.bell);
    screen_fixture_look(fixture);
    ck_assert(!fixture->canvas.bell);
    close_screen();
}

TEST(a_boss_has_a_panel_that_announces_its_move_and_a_tree_that_is_lit)
{
    open_screen("S............................B|..............................", NULL);
    scene_spawn(scene, "warden", 1, 1000);
    screen_fixture_run(fixture, 2);
    ck_assert_contains(screen_fixture_look(fixture), "& The Warden");
    scene->board->enemies.records[0].hp = 300;
    run_until(" 2s\n", 40);
    screen_fixture_type(fixture, "m");
    const char *text = screen_fixture_look(fixture);
    const char *move = scene->content->abilities[scene->board->brains.records[0].move].label.name;
    char node[64];
    snprintf(node, sizeof node, "-%s!", move);
    const char *found = strstr(text, node);
    ck_assert_ptr_nonnull(found);
    struct point at = {0, 0};
    for (; text <= found; text++) {
        at = *text == '\n' ? (struct point){0, at.y + 1} : (struct point){at.x + 1, at.y};
    }
    ck_assert(canvas_at(&fixture->canvas, at.x, at.y)->pen.style & PEN_REVERSE);
    close_screen();
}

TEST(overlays_show_what_the_engine_knows)
{
    open_screen("S..#...|......B|...#...", NULL);
    build("arrow", 6, 2);
    screen_fixture_go_to(fixture, 5, 0);
    screen_fixture_type(fixture, "v");
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 0, 4), ">>> v /\\");
    ck_assert_contains(screen_fixture_look(fixture), "1 way to the base for 1 spawn");
    screen_fixture_type(fixture, "v");
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 1, 7), " 6 5 4 3 2 1@@");
    screen_fixture_type(fixture, "v");
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 2, 3), "^ ^ ^ ");
    screen_fixture_type(fixture, "v");
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 1, 7), "    XXXXXX->@@");
    screen_fixture_type(fixture, "v");
    ck_assert_str_eq(screen_fixture_cells(fixture, 2, 1, 1), "0 ");
    ck_assert_str_eq(screen_fixture_cells(fixture, 5, 1, 1), "1 ");
    scene_spawn(scene, "grunt", 3, 500);
    screen_fixture_run(fixture, 8);
    screen_fixture_type(fixture, "v");
    ck_assert_contains(screen_fixture_look(fixture), "Enemies     3 ");
    screen_fixture_type(fixture, "vv");
    ck_assert_contains(screen_fixture_look(fixture), "1 way to the base for 3 enemies");
    close_screen();
}

TEST(help_explains_what_is_under_the_cursor_from_the_content)
{
    open_screen("S......B|........",
                "{'towers':{'arrow':{'about':'Pointy.'}},'enemies':{'grunt':{'hp':777}}}");
    screen_fixture_type(fixture, "1\n?");
    ck_assert_contains(screen_fixture_look(fixture), "Pointy.");
    ck_assert_contains(screen_fixture_look(fixture), ">A.");
    screen_fixture_type(fixture, "\033\033");
    scene_spawn(scene, "grunt", 1, 0);
    screen_fixture_run(fixture, 1);
    screen_fixture_go_to(fixture, 0, 0);
    screen_fixture_type(fixture, "?");
    ck_assert_contains(screen_fixture_look(fixture), "Health 777");
    screen_fixture_type(fixture, "\t");
    ck_assert_contains(screen_fixture_look(fixture), "> Grunt");
    close_screen();
}

TEST(a_larger_terminal_adds_panels_whose_queue_changes_only_with_its_loads)
{
    open_screen("S............................B|T.............................", NULL);
    build("camp", 3, 1);
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "PROCESSING"));
    canvas_resize(&fixture->canvas, 120, 40);
    screen_fixture_type(fixture, "n");
    scene_spawn(scene, "grunt", 1, 0);
    int queued_ticks = 0;
    for (int i = 0; i < 100; i++) {
        screen_fixture_run(fixture, 4);
        int queued = board_building_at(scene->board, (struct point){3, 1})->camp.queued;
        ck_assert_contains(screen_fixture_look(fixture), queued == 0   ? "[....]"
                                                         : queued == 1 ? "[#...]"
                                                                       : "[##..]");
        queued_ticks += queued > 0;
    }
    ck_assert_int_gt(queued_ticks, 0);
    ck_assert_contains(screen_fixture_look(fixture), "0:00 Wave 1");
    close_screen();
}

TEST(a_full_log_forgets_its_oldest_lines)
{
    open_screen("S.B", NULL);
    canvas_resize(&fixture->canvas, 120, 40);
    for (int age = 2 * MESSAGE_LOG_LINES + 7; age >= 0; age--) {
        char line[32];
        snprintf(line, sizeof line, "Told %d ago.", age);
        game_screen_log(fixture->screen, COLOUR_DEFAULT, line);
    }
    ck_assert_contains(screen_fixture_look(fixture), " Told 0 ago.");
    ck_assert_contains(screen_fixture_look(fixture), "0:00 Told 1 ago.");
    screen_fixture_type(fixture, "o");
    ck_assert_contains(screen_fixture_look(fixture), "0:00 Told 0 ago.");
    for (int i = 0; i < MESSAGE_LOG_LINES; i++) {
        screen_fixture_press(fixture, (struct key){.code = INPUT_PAGE_DOWN});
    }
    ck_assert_contains(screen_fixture_look(fixture), "Told 99 ago.");
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "Told 100 ago."));
    close_screen();
}

TEST(a_larger_board_scrolls_to_the_cursor_and_has_a_minimap)
{
    struct setup setup = setup_default();
    setup.map = map_new(100, 50, MAP_GROUND);
    map_set(&setup.map, (struct point){0, 0}, MAP_SPAWN);
    map_set(&setup.map, (struct point){99, 49}, MAP_BASE);
    scene = scene_start(setup, NULL);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
    screen_fixture_go_to(fixture, 0, 1);
    ck_assert_str_eq(screen_fixture_cells(fixture, 0, 0, 1), ">>");
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "@@"));
    ck_assert_contains(screen_fixture_look(fixture), "|>..........");
    screen_fixture_go_to(fixture, 98, 49);
    ck_assert_str_eq(screen_fixture_cells(fixture, 98, 49, 2), "[]@@");
    close_screen();
}
