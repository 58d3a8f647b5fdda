#include "view/guide/guide.h"

#include <string.h>

#include "format/sprite_file.h"
#include "support/harness.h"
#include "support/shipped_content.h"
#include "view/guide/describe.h"

enum {
    LIST_COLUMNS = 22,
};

static struct canvas canvas;
static struct buffer text;

static const char *read_canvas(void)
{
    buffer_truncate(&text, 0);
    canvas_to_text(&canvas, &text);
    return buffer_text(&text);
}

static const char *read_entry(const struct content *content, enum section section, int index)
{
    struct guide guide = {.content = content};
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    guide_turn_to(&guide, section, index);
    guide_draw(&guide, NULL, &canvas);
    /* Without the list, which names everything anyway. */
    canvas_fill(&canvas, (struct box){0, 0, LIST_COLUMNS, CANVAS_MIN_ROWS}, ' ', INK(0));
    return read_canvas();
}

/* The letters of a whole entry, on a screen of that width which needs no scrolling. */
static void read_letters(enum section section, int index, int columns, struct buffer *letters)
{
    struct guide guide = {.content = shipped_content()};
    bool is_tower =
        section == SECTION_BUILDINGS && guide.content->buildings[index].role == ROLE_TOWER;
    canvas_resize(&canvas, columns, 100);
    guide_turn_to(&guide, section, index);
    guide_draw(&guide, NULL, &canvas);
    for (int y = 2; y < canvas.rows - 1; y++) {
        for (int x = LIST_COLUMNS; x < columns; x++) {
            uint32_t character = canvas_at(&canvas, x, y)->character;
            bool is_portrait =
                is_tower && y < 3 + PICTURE_MAX_ROWS && x <= LIST_COLUMNS + PICTURE_MAX_COLUMNS;
            if (character != ' ' && !is_portrait) {
                buffer_append_byte(letters, (uint8_t)character);
            }
        }
    }
}

TEST(everything_has_an_entry_and_loses_no_letter_at_80_columns)
{
    const struct content *content = shipped_content();
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        bool has_chapter = section != SECTION_ABILITIES && section != SECTION_TREES &&
                           section != SECTION_THEMES && section != SECTION_SENDS;
        for (int index = 0; has_chapter && index < content->counts[section]; index++) {
            struct buffer narrow = {0};
            struct buffer wide = {0};
            ck_assert_contains(read_entry(content, section, index),
                               content_label(content, section, index)->name);
            read_letters(section, index, CANVAS_MIN_COLUMNS, &narrow);
            read_letters(section, index, 100, &wide);
            ck_assert_str_eq(buffer_text(&narrow), buffer_text(&wide));
            buffer_free(&narrow);
            buffer_free(&wide);
        }
    }
}

static void require_own_picture(enum art_group group, const char *id)
{
    const struct art *art = shipped_art();
    const struct picture *picture = art_find(art, group, id, false);
    ck_assert_msg(picture != NULL, "%s has no picture", id);
    for (const struct picture *other = art->pictures; other < picture; other++) {
        ck_assert_msg(memcmp(other->characters, picture->characters, sizeof other->characters) != 0,
                      "%s looks like %s", id, other->name);
    }
}

TEST_EACH(every_shipped_relic_and_tower_has_a_picture_of_its_own, 2)
{
    const struct content *content = row == 0 ? shipped_content() : &original_loader()->content;
    for (int i = 0; i < content->counts[SECTION_RELICS]; i++) {
        require_own_picture(ART_RELIC, content->relics[i].label.id);
    }
    for (int i = 0; i < content->counts[SECTION_BUILDINGS]; i++) {
        if (content->buildings[i].role == ROLE_TOWER) {
            require_own_picture(ART_PORTRAIT, content->buildings[i].label.id);
        }
    }
}

TEST(an_entry_shows_its_picture_or_else_a_shield_with_its_name)
{
    static const char file[] = "portrait arrow red=O\n|OURS        |\n|            |\n"
                               "|            |\n|            |\n|        last|\n";
    const struct content *content = shipped_content();
    struct art art;
    struct error error;
    ck_assert(sprite_file_read((struct source){"a", file, strlen(file)}, &art, &error));
    canvas.art = &art;
    canvas.colours = 256;
    int arrow = content_find(content, SECTION_BUILDINGS, "arrow");
    ck_assert_contains(read_entry(content, SECTION_BUILDINGS, arrow), "OURS");
    ck_assert_contains(read_canvas(), "last");
    ck_assert_int_eq(canvas_at(&canvas, LIST_COLUMNS + 1, 3)->pen.ink, COLOUR_RED);
    ck_assert_int_eq(canvas_at(&canvas, LIST_COLUMNS + 2, 3)->pen.ink, COLOUR_KHAKI);
    int horn = content_find(content, SECTION_RELICS, "war-horn");
    ck_assert_contains(read_entry(content, SECTION_RELICS, horn), "|  War   |");
    canvas.art = NULL;
    art_free(&art);
}

TEST(squares_have_a_chapter_of_their_own_and_empty_chapters_are_left_out)
{
    struct guide guide = {.content = shipped_content()};
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, 60);
    guide_draw(&guide, NULL, &canvas);
    ck_assert_contains(read_canvas(), "Islands");
    ck_assert_ptr_null(strstr(read_canvas(), "Shrine"));
    guide_turn_to(&guide, SECTION_BUILDINGS,
                  content_find(guide.content, SECTION_BUILDINGS, "vent"));
    guide_draw(&guide, NULL, &canvas);
    ck_assert_contains(read_canvas(), "> Vent");
    ck_assert_contains(read_canvas(), "% of health a step");

    guide = (struct guide){.content = &original_loader()->content};
    guide_press(&guide, NULL, (struct key){.code = INPUT_LEFT});
    guide_draw(&guide, NULL, &canvas);
    ck_assert_contains(read_canvas(), "Tiles  Relics\n");
    ck_assert_contains(read_canvas(), "> Sea Fog");
}

TEST(figures_come_from_the_content)
{
    struct content_loader loader = shipped_content_with(
        "{'towers':{'arrow':{'levels':[{'cost':{'gold':77},'weapon':{'attack':'bolt','damage':123,"
        "'damage_kind':'fire','cooldown_ticks':30,'range_tenths':45,'hits_air':true}}]}}}");
    const char *entry = read_entry(&loader.content, SECTION_BUILDINGS, 0);
    ck_assert_contains(entry, "$77: 123 fire damage every 1.5s, range 4.5.");
    content_loader_free(&loader);
}

TEST(it_tells_of_a_weapon_that_holds_on_and_of_the_last_boss)
{
    struct content_loader loader =
        shipped_content_with("{'towers':{'arrow':{'levels':{'0':{'weapon':{'ramp_pct':9}}}}}}");
    const struct content *content = &loader.content;
    ck_assert_contains(read_entry(content, SECTION_BUILDINGS, 0), "Keeps");
    ck_assert_contains(
        read_entry(content, SECTION_ENEMIES, content_find(content, SECTION_ENEMIES, "warden")),
        "costs them all");
    content_loader_free(&loader);
}

static struct effect_list one_effect(enum effect_kind kind)
{
    return (struct effect_list){1, {{kind, 15, .building = 0, .status = 0, .damage_kind = NONE}}};
}

TEST(every_effect_is_described_and_harm_is_marked)
{
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, EFFECT_KIND_COUNT);
    struct sheet sheet = {.canvas = &canvas, .box = {0, 0, canvas.columns, canvas.rows}};
    for (int kind = 0; kind < EFFECT_KIND_COUNT; kind++) {
        struct effect_list effects = one_effect((enum effect_kind)kind);
        describe_effects(&sheet, shipped_content(), &effects, 1);
        ck_assert_int_eq(sheet.row, kind + 1);
    }
    ck_assert_contains(read_canvas(), "+ Arrow towers gain 1.5 cells of range\n");
    ck_assert_contains(read_canvas(), "- Arrow towers cost 15% more\n");
    ck_assert_contains(read_canvas(), "- Enemies have 15% more health\n");
    ck_assert_contains(read_canvas(), "- You may have only 15 towers\n");
    ck_assert_contains(read_canvas(), "- Every plain Grunt is ");
    ck_assert_contains(read_canvas(), "+ Gain $15 for a wave with no leak\n");
    ck_assert_ptr_null(strpbrk(read_canvas(), "{|}[]"));
}

TEST(every_condition_is_described_as_a_need_and_as_an_exception)
{
    const struct content *content = shipped_content();
    struct effect effect = {EFFECT_DAMAGE, 15, .building = NONE,
                            .damage_kind = content_find(content, SECTION_DAMAGE_KINDS, "fire")};
    for (enum tower_condition when = WHEN_ALONE; when < WHEN_COUNT; when++) {
        effect.when = effect.unless = when;
        buffer_truncate(&text, 0);
        effect_to_text(content, &effect, &text);
        ck_assert_ptr_null(strstr(buffer_text(&text), "null"));
    }
    ck_assert_str_eq(buffer_text(&text),
                     "Fire towers deal 15% more damage if near a camp unless near a camp");
}

TEST(keys_turn_the_chapters_and_close_the_book)
{
    struct guide guide = {.content = shipped_content()};
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    ck_assert(guide_press(&guide, NULL, (struct key){.code = INPUT_RIGHT}));
    ck_assert(guide_press(&guide, NULL, (struct key){.code = INPUT_DOWN}));
    guide_draw(&guide, NULL, &canvas);
    ck_assert_contains(read_canvas(), "> Runner");
    ck_assert(!guide_press(&guide, NULL, (struct key){.code = INPUT_ESCAPE}));
}
