#include <locale.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"
#include "core/units.h"
#include "format/sprite_file.h"
#include "support/harness.h"

static struct art read_good(const char *text)
{
    struct art art;
    struct error error;
    ck_assert_msg(sprite_file_read((struct source){"a.sprites", text, strlen(text)}, &art, &error),
                  "%s", error.text);
    return art;
}

TEST_EACH(a_picture_reads_the_same_however_it_was_saved, 4)
{
    static const char *const texts[] = {
        "building arrow/2 gold\n|/|\\ |\n|#  ||\n",
        "\xEF\xBB\xBF# A comment\r\n\r\nbuilding arrow/2 gold\r\n|/|\\ |\r\n|#  ||\r\n",
        "Building  ARROW/2\tGold \n\n|/|\\ |  \n  # Another\n|#  ||",
        "  building arrow/2 gold\n    |/|\\ |\n\t|#  ||\n",
    };
    struct art art = read_good(texts[row]);
    const struct picture *picture = art_find(&art, ART_BUILDING, "arrow/2", false);
    ck_assert_int_eq(art.count, 1);
    ck_assert_ptr_nonnull(picture);
    ck_assert_int_eq(picture->hue, HUE_GOLD);
    for (int x = 0; x < 4; x++) {
        ck_assert_int_eq(picture->characters[0][x], "/|\\ "[x]);
        ck_assert_int_eq(picture->characters[1][x], "#  |"[x]);
    }
    art_free(&art);
}

TEST(a_name_has_an_ascii_form_and_a_utf8_form)
{
    struct art art = read_good("shot arrow\n|─►|\nshot arrow\n|->|\nshot frost\n|**|\n");
    ck_assert_int_eq(art_find(&art, ART_SHOT, "arrow", true)->characters[0][1], 0x25BA);
    ck_assert_int_eq(art_find(&art, ART_SHOT, "arrow", false)->characters[0][1], '>');
    ck_assert_int_eq(art_find(&art, ART_SHOT, "frost", true)->characters[0][1], '*');
    ck_assert_int_eq(art_find(&art, ART_SHOT, "frost", true)->hue, NONE);
    ck_assert_ptr_null(art_find(&art, ART_ENEMY, "frost", true));
    art_free(&art);
}

#define FIVE_ROWS "|o=#é        |\n|            |\n|            |\n|            |\n|           o|"

TEST(an_accent_colours_the_characters_that_it_lists)
{
    struct art art =
        read_good("relic a gold red=o= sky=éx\n" FIVE_ROWS "\nrelic b sky=#\n" FIVE_ROWS);
    const struct picture *picture = art_find(&art, ART_RELIC, "a", true);
    ck_assert_int_eq(picture->hue, HUE_GOLD);
    ck_assert_int_eq(picture->accents[0][0], HUE_RED);
    ck_assert_int_eq(picture->accents[0][1], HUE_RED);
    ck_assert_int_eq(picture->accents[0][2], NONE);
    ck_assert_int_eq(picture->accents[0][3], HUE_SKY);
    ck_assert_int_eq(picture->accents[4][11], HUE_RED);
    picture = art_find(&art, ART_RELIC, "b", true);
    ck_assert_int_eq(picture->hue, NONE);
    ck_assert_int_eq(picture->accents[0][2], HUE_SKY);
    art_free(&art);
}

TEST(a_layer_hides_what_lies_below_it)
{
    struct art art = read_good("shot a\n|──|\nshot a\n|--|\nshot b\n|──|\nshot b\n|--|\n"
                               "shot c\n|──|\nshot c\n|--|\n");
    struct art layer = read_good("shot a\n|==|\nshot b\n|══|\nshot c\n|══|\nshot c\n|==|\n");
    art_lay(&art, &layer);
    ck_assert_int_eq(art_find(&art, ART_SHOT, "a", true)->characters[0][0], '=');
    ck_assert_int_eq(art_find(&art, ART_SHOT, "b", true)->characters[0][0], 0x2550);
    ck_assert_int_eq(art_find(&art, ART_SHOT, "b", false)->characters[0][0], '-');
    ck_assert_int_eq(art_find(&art, ART_SHOT, "c", true)->characters[0][0], 0x2550);
    ck_assert_int_eq(art_find(&art, ART_SHOT, "c", false)->characters[0][0], '=');
    art_free(&layer);
    art_free(&art);
}

static const struct {
    const char *text;
    const char *message;
} faults[] = {
    {"\nshto a\n|->|", "a.sprites:2: there is no group \"shto\"; did you mean \"shot\"?"},
    {"shot\n|->|", "a.sprites:1: the picture has no name"},
    {"shot a golt\n|->|", "a.sprites:1: there is no colour \"golt\"; did you mean \"gold\"?"},
    {"shot a gold red\n|->|", "a.sprites:1: found \"red\"; only a portrait or a relic has"},
    {"relic a gold red\n" FIVE_ROWS, "a.sprites:1: found \"red\"; expected COLOUR=CHARACTERS"},
    {"relic a red=\n" FIVE_ROWS, "a.sprites:1: found \"red=\"; expected COLOUR=CHARACTERS"},
    {"relic a rad=o\n" FIVE_ROWS, "a.sprites:1: there is no colour \"rad\""},
    {"shot aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "longer than 63"},
    {"|->|", "a.sprites:1: this row belongs to no picture"},
    {"shot a\n|->", "a.sprites:2: the row does not end with a bar"},
    {"shot a\n|", "a.sprites:2: the row does not end with a bar"},
    {"shot a\n|>|", "a.sprites:2: the row is 1 wide; expected 2 in the group \"shot\""},
    {"shot a\n|------------------>|", "a.sprites:2: the row is 19 wide"},
    {"shot a\n->", "a.sprites:1: shot a is 0 high; expected 1, with each row between two bars"},
    {"shot a\n|->|\n|->|", "a.sprites:1: shot a is 2 high; expected 1"},
    {"building a\n|/--\\|\nshot a\n|->|", "a.sprites:1: building a is 1 high; expected 2"},
    {"shot a\n|-\t|", "a.sprites:2: character 2 of the row is U+0009"},
    {"shot a\n|世|", "a.sprites:2: character 1 of the row is U+4E16"},
    {"shot a\n|e\xCC\x81|", "a.sprites:2: character 2 of the row is U+0301"},
    {"shot a\n|-\xBB|", "a.sprites:2: the row is not UTF-8"},
    {"shot a\n|->|\nshot A\n|=>|", "a.sprites:3: shot a already has a picture in ASCII, at line 1"},
    {"\xFF\xFEs", "a.sprites:1: the text is UTF-16"},
};

TEST_EACH(a_fault_is_named_with_its_line, COUNT_OF(faults))
{
    struct art art;
    struct error error;
    struct source source = {"a.sprites", faults[row].text, strlen(faults[row].text)};
    ck_assert(!sprite_file_read(source, &art, &error));
    ck_assert_contains(error.text, faults[row].message);
}

TEST(every_allowed_character_is_safe_and_one_column_wide)
{
    bool knows_widths = setlocale(LC_CTYPE, "C.UTF-8") != NULL;
    for (uint32_t character = 0; character < 0x20000; character++) {
        if (sprite_file_allows(character)) {
            ck_assert_msg(text_is_safe_character(character) &&
                              (!knows_widths || wcwidth((wchar_t)character) == 1),
                          "U+%04X", (unsigned)character);
        }
    }
}
