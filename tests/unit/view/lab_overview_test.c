/* A zoomed-out picture that is kept between drawings is the one that drawing afresh would give. */
#include "view/lab/overview.h"

#include "base/random.h"
#include "model/map_generator.h"
#include "support/harness.h"
#include "support/lab_rig.h"
#include "view/lab/exhibits.h"
#include "view/lab/screen.h"

static void assert_drawn_as_afresh(struct lab_rig *rig, int turn)
{
    struct lab *lab = &rig->lab;
    lab_rig_screen(rig);
    struct canvas fresh = {.colours = rig->canvas.colours, .utf8 = rig->canvas.utf8};
    canvas_resize(&fresh, rig->canvas.columns, rig->canvas.rows);
    struct overview kept[EXHIBIT_MAX_PANES];
    MEMORY_COPY(kept, lab->overviews, EXHIBIT_MAX_PANES);
    MEMORY_CLEAR(lab->overviews, EXHIBIT_MAX_PANES);
    lab_draw(lab, &fresh);
    for (int index = 0; index < fresh.columns * fresh.rows; index++) {
        REQUIRE(glyph_equal(fresh.glyphs[index], rig->canvas.glyphs[index]),
                "turn %d, frame %d, at %d,%d", turn, lab->exhibit.frame, index % fresh.columns,
                index / fresh.columns);
    }
    for (int pane = 0; pane < EXHIBIT_MAX_PANES; pane++) {
        overview_free(&lab->overviews[pane]);
        lab->overviews[pane] = kept[pane];
    }
    canvas_free(&fresh);
}

static const enum exhibit_kind routines[] = {EXHIBIT_FIELD, EXHIBIT_RACE, EXHIBIT_ROUTES,
                                             EXHIBIT_CUTS};

TEST_EACH(any_keys_leave_it_as_if_drawn_afresh, SEARCH_ALGORITHM_COUNT + COUNT_OF(routines))
{
    static const char keys[] = "..,,]][[>>><<GgLJLJwcioff";
    struct random random = random_stream(4, (uint64_t)row);
    struct lab_rig *rig = lab_rig_new(generate_map(GENERATOR_ROCKS, 70, 44, (uint64_t)row));
    rig->canvas.utf8 = row % 2 == 1;
    rig->canvas.colours = rig->canvas.utf8 ? 256 : 0;
    if (row < SEARCH_ALGORITHM_COUNT) {
        rig->lab.exhibit.settings.methods[0].algorithm = (enum search_algorithm)row;
        rig->lab.exhibit.settings.methods[0].limit = 3000;
    }
    lab_show(&rig->lab, row < SEARCH_ALGORITHM_COUNT ? EXHIBIT_SEARCH
                                                     : routines[row - SEARCH_ALGORITHM_COUNT]);
    int far_turns = 0;
    for (int turn = 0; turn < 60; turn++) {
        lab_rig_type(rig, (char[]){keys[random_below(&random, (int)sizeof keys - 1)], '\0'});
        assert_drawn_as_afresh(rig, turn);
        far_turns += camera_scale(&rig->lab.camera).span.y > 1;
    }
    ck_assert_int_gt(far_turns, 20);
    lab_rig_free(rig);
}

static int count_stale(struct lab_rig *rig)
{
    struct overview *overview = &rig->lab.overviews[0];
    overview_find_stale(overview, &rig->lab.exhibit, 0, &rig->lab.camera, &rig->canvas);
    int count = 0;
    for (int32_t square = 0; overview_next_stale(overview, &square);) {
        count++;
    }
    return count;
}

TEST(a_step_either_way_makes_only_the_edge_of_a_search_stale)
{
    struct lab_rig *rig = lab_rig_new(generate_map(GENERATOR_EMPTY, 160, 160, 1));
    exhibit_seek(&rig->lab.exhibit, 9000);
    lab_rig_screen(rig);
    int squares = rig->lab.camera.box.width * rig->lab.camera.box.height;
    exhibit_seek(&rig->lab.exhibit, 9001);
    int forwards = count_stale(rig);
    exhibit_seek(&rig->lab.exhibit, 8999);
    int backwards = count_stale(rig);
    ck_assert(forwards > 0 && forwards < squares / 5);
    ck_assert(backwards > 0 && backwards < squares / 5);
    lab_rig_free(rig);
}
