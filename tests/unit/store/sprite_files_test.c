#include <stdlib.h>

#include "store/sprite_files.h"
#include "support/harness.h"
#include "support/scratch.h"

static uint32_t first_character(const struct art *art, const char *shot)
{
    const struct picture *picture = art_find(art, ART_SHOT, shot, false);
    ck_assert_ptr_nonnull(picture);
    return picture->characters[0][0];
}

TEST(mods_add_to_the_shipped_pictures_and_replace_them_in_order)
{
    struct error error;
    scratch_enter();
    scratch_write("data/a.sprites", "shot kept\n|1>|\nshot once\n|1>|\nshot twice\n|1>|\n");
    scratch_write("mod/a.sprites", "shot once\n|2>|\nshot twice\n|2>|\nshot added\n|2>|\n");
    scratch_write("mod/deep/b.sprites", "shot added\n|3>|\n");
    scratch_write("top.sprites", "shot twice\n|4>|\n");
    ck_assert_int_eq(setenv("REDOUBT_DATA", "data", 1), 0);
    struct content_choice mods = {0};
    file_list_add(&mods.overlays, "mod");
    file_list_add(&mods.overlays, "top.sprites");

    struct art art;
    ck_assert_msg(sprite_files_load(&art, &mods, &error), "%s", error.text);
    ck_assert_int_eq(first_character(&art, "kept"), '1');
    ck_assert_int_eq(first_character(&art, "once"), '2');
    ck_assert_int_eq(first_character(&art, "added"), '3');
    ck_assert_int_eq(first_character(&art, "twice"), '4');
    art_free(&art);

    scratch_write("mod/deep/b.sprites", "\nshot added\n");
    ck_assert(!sprite_files_load(&art, &mods, &error));
    ck_assert_contains(error.text, "mod/deep/b.sprites:2: ");
    content_choice_free(&mods);
}
