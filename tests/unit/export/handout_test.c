#include <stdlib.h>

#include "base/text.h"
#include "export/handout.h"
#include "format/lab/search_trace.h"
#include "model/map_generator.h"
#include "support/harness.h"
#include "support/lab_rig.h"
#include "support/scratch.h"
#include "support/shipped_content.h"
#include "view/lab/exhibits.h"

#define THAI_NAME "\u0E17\u0E35\u0E48\u0E2A\u0E38\u0E14"

TEST(a_frame_spells_a_name_in_any_locale_and_leaves_the_locale_alone)
{
    struct lab_rig *rig = lab_rig_from_text("S........B\n..........");
    char overlay[128];
    text_format(overlay, sizeof overlay, "{'bosses':{'%s':{'name':'" THAI_NAME "'}}}",
                rig->lab.exhibit.settings.boss);
    struct content_loader loader = shipped_content_with(overlay);
    rig->lab.exhibit.content = &loader.content;
    lab_show(&rig->lab, EXHIBIT_TREE);

    struct buffer text = {0};
    ck_assert_uint_eq(MB_CUR_MAX, 1);
    struct error error;
    ck_assert(handout_write(&rig->lab.exhibit, &(struct handout_request){.kind = HANDOUT_FRAME},
                            &text, &error));
    ck_assert_contains(buffer_text(&text), THAI_NAME);
    ck_assert_uint_eq(MB_CUR_MAX, 1);
    buffer_free(&text);
    lab_rig_free(rig);
    content_loader_free(&loader);
}

TEST_EACH(the_last_frame_is_known_without_going_there, SEARCH_JPS + 1)
{
    static const char *const maps[] = {"S..#.\n.#...\n...#B", "S.#..\n..#.B", "SB"};
    for (int index = 0; index < COUNT_OF(maps); index++) {
        struct lab_rig *rig = lab_rig_from_text(maps[index]);
        struct exhibit *exhibit = &rig->lab.exhibit;
        exhibit->settings.methods[0].algorithm = (enum search_algorithm)row;
        exhibit->settings.compares = index == 0;
        exhibit_start(exhibit);
        int32_t last = exhibit_last_frame(exhibit);
        ck_assert_int_eq(exhibit->frame, 0);
        exhibit_seek(exhibit, EXHIBIT_LAST_FRAME);
        ck_assert_int_eq(exhibit->frame, last);
        lab_rig_free(rig);
    }
}

static bool stop_once_drafted(void *file, const char *unit, int64_t done, int64_t total)
{
    (void)unit;
    (void)done;
    (void)total;
    return !file_draft_is_begun(&((struct user_file *)file)->draft);
}

static bool write_long_trace(bool is_stopped)
{
    struct lab_rig *rig = lab_rig_new(generate_map(GENERATOR_EMPTY, 170, 170, 1));
    rig->lab.lab_map.goal = (struct point){169, 169};
    struct user_file file;
    struct error error;
    const struct progress stopper = {stop_once_drafted, &file};
    rig->lab.exhibit.progress = is_stopped ? &stopper : NULL;
    ck_assert_int_eq(user_file_open(&file, "trace", USER_FILE_TRACE, &error), LOCK_TAKEN);
    bool is_written = handout_write_file(
        &rig->lab.exhibit, &(struct handout_request){.kind = HANDOUT_POSTHOC}, &file, &error);
    char temporary[FILE_PATH_BYTES];
    text_copy(temporary, sizeof temporary, file.draft.temporary);
    user_file_close(&file);
    ck_assert_int_eq(file_describe(temporary).kind, FILE_MISSING);
    lab_rig_free(rig);
    return is_written;
}

TEST(a_trace_that_is_written_in_parts_replaces_the_file_only_when_whole)
{
    scratch_enter();
    scratch_write("trace", "my notes\n");
    ck_assert(!write_long_trace(true));
    ck_assert_str_eq(scratch_read("trace"), "my notes\n");

    ck_assert(write_long_trace(false));
    ck_assert_str_eq(scratch_read("trace.~1~"), "my notes\n");
    const char *text = scratch_read("trace");
    ck_assert_uint_gt(strlen(text), SEARCH_TRACE_PART_BYTES);
    ck_assert(text_has_prefix(text, "{\"version\"") && text_has_suffix(text, "}\n]}\n"));
    ck_assert_ptr_null(strstr(text, "}\n{"));
}
