#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/random.h"
#include "format/map_file.h"
#include "model/map_generator.h"
#include "path/field.h"
#include "path/teaching/stepper.h"
#include "support/cost_map_oracle.h"
#include "support/harness.h"
#include "support/lab_rig.h"
#include "view/lab/exhibits.h"
#include "view/widgets/shade.h"

static uint64_t screen_hash(struct lab_rig *rig)
{
    lab_rig_screen(rig);
    return hash_bytes(rig->text.bytes, rig->text.length, 0);
}

/* Goes to the end by one key, back by another and on again, and compares the screens. */
static void check_both_ways(struct lab_rig *rig, const char *on, const char *back)
{
    static uint64_t seen[4000];
    int count = 0;
    rig->lab.notice[0] = '\0';
    seen[0] = screen_hash(rig);
    while (!rig->lab.exhibit.at_end) {
        lab_rig_type(rig, on);
        REQUIRE(count + 1 < COUNT_OF(seen), "too many frames");
        seen[++count] = screen_hash(rig);
    }
    for (int step = count - 1; step >= 0; step--) {
        lab_rig_type(rig, back);
        REQUIRE(screen_hash(rig) == seen[step], "back to %d:\n%s", step, rig->text.bytes);
    }
    for (int step = 1; step <= count; step++) {
        lab_rig_type(rig, on);
        REQUIRE(screen_hash(rig) == seen[step], "on to %d:\n%s", step, rig->text.bytes);
    }
}

TEST_EACH(stepping_back_then_forwards_gives_the_same_frames, SEARCH_ALGORITHM_COUNT)
{
    /* Those that deepen take each cell many times. */
    bool deepens = row == SEARCH_IDDFS || row == SEARCH_IDASTAR;
    struct point size = deepens ? (struct point){5, 5} : (struct point){7, 6};
    for (int trial = 0; trial < 4; trial++) {
        /* With weights, two of these are refused, and IDA* takes thousands of steps. */
        bool weighted =
            trial % 2 == 0 && row != SEARCH_JPS && row != SEARCH_THETA && row != SEARCH_IDASTAR;
        struct lab_rig *rig = lab_rig_new(generate_map(weighted ? GENERATOR_HILLS : GENERATOR_ROCKS,
                                                       size.x, size.y, (uint64_t)trial));
        rig->lab.exhibit.settings.methods[0].algorithm = (enum search_algorithm)row;
        lab_rig_type(rig, trial < 2 ? "d" : "dd");
        check_both_ways(rig, "]", "[");
        lab_rig_type(rig, trial % 2 == 0 ? "g" : "gc");
        check_both_ways(rig, ".", ",");
        ck_assert_contains(lab_rig_screen(rig), "length");
        lab_rig_free(rig);
    }
}

TEST_EACH(the_games_routines_step_both_ways_too, EXHIBIT_KIND_COUNT)
{
    struct lab_rig *rig = lab_rig_new(generate_map(GENERATOR_LOOPS, 9, 7, 3));
    marks_add(&rig->lab.lab_map.marks, (struct point){4, 2});
    lab_show(&rig->lab, (enum exhibit_kind)row);
    ck_assert_ptr_null(rig->lab.exhibit.refusal);
    check_both_ways(rig, ".", ",");
    ck_assert_int_gt(rig->lab.exhibit.frame, 0);
    lab_rig_free(rig);
}

TEST(the_stepped_bfs_equals_the_games_field)
{
    struct random random = random_stream(4, 0);
    struct cost_map terrain = {0};
    struct stepper stepper = {0};
    struct search_method bfs = search_method_plain(SEARCH_BFS);
    for (int trial = 0; trial < 500; trial++) {
        cost_map_randomize(&terrain, &random, 30, true);
        struct point base = cost_map_random_point(&terrain, &random);
        cost_map_set(&terrain, base, 1);
        struct grid grid;
        struct field field;
        grid_init(&grid, terrain.width, terrain.height);
        for (int index = 0; index < grid.cell_count; index++) {
            grid.open[index] = cost_map_at(&terrain, grid_point(&grid, index)) != COST_BLOCKED;
        }
        field_init(&field, &grid);
        field_compute(&field, &grid, grid_index(&grid, base));
        stepper_start(&stepper, &(struct search_problem){.map = &terrain,
                                                         .method = bfs,
                                                         .start = base,
                                                         .goal = SEARCH_EVERYWHERE});
        while (stepper_step(&stepper)) {
        }
        for (int index = 0; index < grid.cell_count; index++) {
            int64_t g = search_state_cell(&stepper.state, SIDE_START, grid_point(&grid, index)).g;
            REQUIRE(field.steps[index] ==
                        (g < SEARCH_INFINITE ? g / SEARCH_STRAIGHT : FIELD_UNREACHED),
                    "trial %d, cell %d", trial, index);
        }
        field_free(&field);
        grid_free(&grid);
    }
    stepper_free(&stepper);
    cost_map_free(&terrain);
}

TEST_EACH(every_generated_map_can_be_played, GENERATOR_COUNT)
{
    struct random random = random_stream(5, 0);
    for (int trial = 0; trial < 200; trial++) {
        int width = random_between(&random, GENERATE_MIN_SIDE, 48);
        int height = random_between(&random, GENERATE_MIN_SIDE, 48);
        struct map map = generate_map((enum generator)row, width, height, (uint64_t)trial);
        struct error error;
        REQUIRE(map_check(&map, MAP_FOR_GAME, "map", &error), "trial %d: %s", trial, error.text);
        map_free(&map);
    }
}

static void assert_letters(const struct lab_rig *rig, const char *letters)
{
    ck_assert_mem_eq(rig->lab.lab_map.map.letters, letters, strlen(letters));
}

TEST(a_finished_search_follows_each_edit_and_each_undo)
{
    struct lab_rig *rig = lab_rig_from_text("S...B\n.....\n");
    lab_rig_type(rig, "Gllw");
    ck_assert_contains(lab_rig_screen(rig), "length 6");
    lab_rig_type(rig, "jw");
    ck_assert_contains(lab_rig_screen(rig), "there is no route");
    lab_rig_type(rig, "5");
    ck_assert_contains(lab_rig_screen(rig), "length 10");
    lab_rig_type(rig, "hhsllllt");
    assert_letters(rig, "..#..S.5.B");
    lab_rig_type(rig, "uuuuu");
    assert_letters(rig, "S...B.....");
    ck_assert_contains(lab_rig_screen(rig), "length 4");
    lab_rig_free(rig);
}

TEST(a_stroke_spares_the_ends_and_is_undone_as_one)
{
    struct lab_rig *rig = lab_rig_from_text(".S..B.\n");
    lab_rig_type(rig, "hpLp");
    assert_letters(rig, "#S##B#");
    lab_rig_type(rig, "hs");
    ck_assert_contains(lab_rig_screen(rig), "a cell each");
    lab_rig_type(rig, "u");
    assert_letters(rig, ".S..B.");
    lab_rig_free(rig);
}

TEST(a_dragged_mouse_paints_every_cell_that_it_passes)
{
    struct lab_rig *rig = lab_rig_from_text("S....B\n......\n");
    lab_rig_screen(rig);
    struct box box = rig->lab.camera.box;
    struct point left = {box.x, box.y + box.height - 1};
    lab_press(&rig->lab, (struct key){INPUT_CLICK, left}, 0);
    lab_press(&rig->lab, (struct key){INPUT_DRAG, {box.x + box.width - 1, left.y}}, 0);
    assert_letters(rig, "S....B######");
    lab_rig_free(rig);
}

TEST(a_senseless_search_is_explained_and_a_risky_one_is_flagged)
{
    struct lab_rig *rig = lab_rig_from_text("S.9.B\n.....\n");
    ck_assert_contains(lab_rig_screen(rig), "May not be shortest");
    lab_rig_type(rig, "aa");
    ck_assert_ptr_null(strstr(lab_rig_screen(rig), "shortest"));
    lab_rig_type(rig, ")");
    ck_assert_contains(lab_rig_screen(rig), "manhattan x 1.2");
    ck_assert_contains(lab_rig_screen(rig), "overestimate");
    lab_rig_type(rig, "aaaG");
    ck_assert_contains(lab_rig_screen(rig), "Jump point search skips cells");
    lab_rig_free(rig);
}

TEST(a_large_map_scrolls_to_keep_the_cursor_in_view)
{
    struct lab_rig *rig = lab_rig_new(generate_map(GENERATOR_EMPTY, 300, 300, 0));
    const struct camera *camera = &rig->lab.camera;
    lab_rig_screen(rig);
    ck_assert_int_ge(camera->box.width * camera_scale(camera).span.x, 300);
    while (camera->level > ZOOM_TWO_COLUMNS) {
        lab_rig_type(rig, "i");
    }
    lab_rig_type(rig, "LLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLL");
    lab_rig_type(rig, "h");
    ck_assert_contains(lab_rig_screen(rig), "239,150 base");
    ck_assert_int_gt(camera->origin.x, 239 - camera->box.width / 2);
    ck_assert_int_le(camera->origin.x, 239);
    lab_rig_free(rig);
}

TEST_EACH(random_keys_keep_the_map_sound_at_any_size, 3)
{
    static const char keys[] = " r.,][><Gg+-ade)(TRIc\tw\npstEuviofnN?hjklHJKL12349";
    struct random random = random_stream(6, (uint64_t)row);
    struct lab_rig *rig = row == 0 ? lab_rig_from_lesson("7-astar") : lab_rig_from_text("S.B");
    struct lab *lab = &rig->lab;
    for (int step = 0; step < 2500; step++) {
        uint32_t code = (uint8_t)keys[random_below(&random, COUNT_OF(keys) - 1)];
        int x = random_below(&random, rig->canvas.columns);
        struct key key = {code == '\n'   ? INPUT_ENTER
                          : code == '\t' ? INPUT_TAB
                                         : code,
                          {x, random_below(&random, rig->canvas.rows)}};
        if (random_chance(&random, 10)) {
            key.code = (uint32_t)random_between(&random, INPUT_CLICK, INPUT_WHEEL_DOWN);
        }
        for (int pane = 0; pane < EXHIBIT_MAX_PANES; pane++) {
            lab->exhibit.settings.methods[pane].limit = 2000; /* IDDFS would take millions */
        }
        lab_press(lab, key, step * 100);
        if (step % 100 == 99 && row > 0) {
            int width = random_between(&random, GENERATE_MIN_SIDE, 60);
            lab_replace_map(lab, generate_map(step / 100 % GENERATOR_COUNT, width, 9, 1));
            lab_show(lab, (enum exhibit_kind)random_below(&random, EXHIBIT_KIND_COUNT));
        } else if (step % 50 == 0) {
            canvas_resize(&rig->canvas, random_between(&random, 80, 170), 24 + step % 300 / 10);
            rig->canvas.colours = step % 3 == 0 ? 0 : 256;
            rig->canvas.utf8 = step % 4 == 0;
        }
        lab_rig_screen(rig);
        REQUIRE(map_at(&lab->lab_map.map, lab->lab_map.start) == MAP_SPAWN &&
                    map_at(&lab->lab_map.map, lab->lab_map.goal) == MAP_BASE,
                "step %d lost an end", step);
    }
    lab_rig_free(rig);
}

static bool stop_when_counted_down(void *context, const char *unit, int64_t done, int64_t total)
{
    int *reports_left = context;
    ck_assert_msg(done >= 0 && total > 0, "%s: %d of %d", unit, (int)done, (int)total);
    return (*reports_left)-- > 0;
}

static struct lab_rig *open_wide_field(struct progress *progress)
{
    struct map map = map_new(300, 300, MAP_GROUND);
    map_set(&map, (struct point){0, 0}, MAP_SPAWN);
    map_set(&map, (struct point){299, 299}, MAP_BASE);
    struct lab_rig *rig = lab_rig_new(map);
    rig->lab.exhibit.progress = progress;
    return rig;
}

TEST(an_enemy_between_the_sampled_cells_still_shows)
{
    struct lab_rig *rig = open_wide_field(NULL);
    const struct exhibit *exhibit = &rig->lab.exhibit;
    lab_show(&rig->lab, EXHIBIT_FIELD);
    const struct box inside = {1, 1, 298, 298};
    ck_assert_int_eq(exhibit_role(exhibit, 0, (struct point){1, 1}), CELL_PLAIN);
    ck_assert_int_eq(exhibit_highest_role(exhibit, 0, inside, inside.width), CELL_ENEMY);
    lab_rig_free(rig);
}

TEST(a_route_between_the_sampled_cells_still_shows)
{
    struct lab_rig *rig = open_wide_field(NULL);
    const struct exhibit *exhibit = &rig->lab.exhibit;
    lab_rig_type(rig, "G");
    for (struct box line = {0, 1, 300, 1}; line.y < 300; line.y++) {
        ck_assert_int_eq(exhibit_highest_role(exhibit, 0, line, line.width), CELL_ROUTE);
    }
    ck_assert_int_eq(exhibit_highest_role(exhibit, 0, (struct box){1, 1, 298, 298}, 298),
                     CELL_TAKEN);
    lab_rig_free(rig);
}

TEST_EACH(a_stopped_seek_goes_on_to_the_same_end, 2)
{
    int reports_left = INT32_MAX;
    struct lab_rig *rig =
        open_wide_field(&(struct progress){stop_when_counted_down, &reports_left});
    struct exhibit *exhibit = &rig->lab.exhibit;
    lab_show(&rig->lab, row ? EXHIBIT_FIELD : EXHIBIT_SEARCH);
    lab_rig_type(rig, "G");
    uint64_t at_end = screen_hash(rig);

    reports_left = 0;
    exhibit_seek(exhibit, 60000);
    ck_assert(exhibit->frame > 0 && exhibit->frame != 60000 && !exhibit->at_end);
    int frame = exhibit->frame;
    exhibit_seek(exhibit, 0);
    ck_assert_int_eq(exhibit->frame, 0);
    lab_rig_type(rig, "G");
    ck_assert(exhibit->frame > 0 && exhibit->frame < frame);
    reports_left = INT32_MAX;
    lab_rig_type(rig, "G");
    ck_assert(screen_hash(rig) == at_end);
    lab_rig_free(rig);
}

TEST(the_start_of_an_exhibit_can_be_stopped_at_any_stage)
{
    int reports_left = INT32_MAX;
    struct lab_rig *rig =
        open_wide_field(&(struct progress){stop_when_counted_down, &reports_left});
    lab_show(&rig->lab, EXHIBIT_CUTS);
    ck_assert_ptr_null(rig->lab.exhibit.refusal);
    int report_count = INT32_MAX - reports_left;
    ck_assert_int_gt(report_count, 100);
    for (int allowed = 0; allowed < report_count; allowed += 37) {
        reports_left = allowed;
        lab_show(&rig->lab, EXHIBIT_CUTS);
        ck_assert_contains(lab_rig_screen(rig), "Stopped before it was ready");
    }
    lab_rig_free(rig);
}

/* The glyph in the middle of a cell, as last drawn. */
static struct glyph glyph_of_cell(struct lab_rig *rig, int x, int y)
{
    const struct camera *camera = &rig->lab.camera;
    struct scale scale = camera_scale(camera);
    return *canvas_at(&rig->canvas, camera->box.x + x * scale.columns + scale.columns / 2,
                      camera->box.y + y * scale.rows + (scale.rows - 1) / 2);
}

static bool is_filled_brightly(struct glyph glyph, int32_t colours)
{
    struct shade shade = shade_of(glyph, (struct depth){.colours = colours});
    return colours == 0   ? (shade.style & PEN_REVERSE) != 0
           : colours == 8 ? shade.paper != ANSI_BLACK
                          : glyph.pen.paper < COLOUR_BLACK;
}

TEST_EACH(of_a_search_only_the_cell_in_hand_and_the_queue_are_bright, 3)
{
    static const int32_t depths[] = {0, 8, 256};
    struct lab_rig *rig = lab_rig_from_text("S.....B\n#~T#29#\n");
    rig->canvas.colours = depths[row];
    lab_rig_type(rig, "...");
    lab_rig_screen(rig);
    for (int x = 1; x < 6; x++) {
        ck_assert_int_eq(is_filled_brightly(glyph_of_cell(rig, x, 0), depths[row]),
                         x == 2 || x == 3);
        ck_assert(!is_filled_brightly(glyph_of_cell(rig, x, 1), depths[row]));
    }
    ck_assert(!is_filled_brightly(glyph_of_cell(rig, 0, 1), depths[row]));
    lab_rig_free(rig);
}

TEST_EACH(the_arrows_of_a_route_point_to_the_goal, 2)
{
    struct lab_rig *rig = lab_rig_from_text("S..\n##.\nB..\n");
    rig->canvas.colours = row == 0 ? 0 : 256;
    lab_rig_type(rig, "G");
    lab_rig_screen(rig);
    while (rig->lab.exhibit.settings.caption != CAPTION_ARROWS) {
        lab_rig_type(rig, "v");
    }
    lab_rig_screen(rig);
    ck_assert_int_eq(glyph_of_cell(rig, 1, 0).character, '>');
    ck_assert_int_eq(glyph_of_cell(rig, 2, 1).character, 'v');
    ck_assert_int_eq(glyph_of_cell(rig, 1, 2).character, '<');
    lab_rig_free(rig);
}
