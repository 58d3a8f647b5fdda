/* The order in which the files of a server's match are written. */
#include "runtime/autosave.h"

#include <stdio.h>

#include "support/harness.h"
#include "support/scratch.h"

/* A replay cannot be resumed without it. A write that fails stands for a kill at that point. */
TEST(a_rooms_resume_file_is_written_before_its_replay)
{
    scratch_enter();
    scratch_write("match.replay/in-the-way", "");
    struct user_file file;
    user_file_open_own(&file, "match.replay");
    struct error error;
    struct autosave *autosave = autosave_start(
        &(struct autosave_options){.file = &file, .appends = true, .is_one_of_many = true}, &error);
    struct buffer text = {0};
    buffer_append_text(&text, "text\n");
    autosave_attach(autosave, &text);
    autosave_submit(autosave, &text, NULL, AUTOSAVE_WRITE);
    struct autosave_status status;
    autosave_status(autosave, &status);
    ck_assert(autosave_status_is_lost(&status) && user_file_has_resume_file("match.replay"));

    ck_assert(remove("match.replay/in-the-way") == 0 && remove("match.replay") == 0);
    ck_assert(autosave_stop(autosave, &status));
    ck_assert_str_eq(scratch_read("match.replay"), "text\n");
    user_file_close(&file);
    buffer_free(&text);
}
