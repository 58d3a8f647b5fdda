#include "view/guide/guide.h"

#include "support/harness.h"
#include "support/shipped_content.h"
#include "view/guide/describe.h"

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
    canvas_fill(&canvas, (struct box){0, 0, 22, CANVAS_MIN_ROWS}, ' ', INK(0));
    return read_canvas();
}

TEST(everything_has_an_entry)
{
    static const enum section sections[] = {SECTION_BUILDINGS, SECTION_ENEMIES,      SECTION_TRAITS,
                                            SECTION_STATUSES,  SECTION_DAMAGE_KINDS, SECTION_BLOCKS,
                                            SECTION_TILES,     SECTION_RELICS};
    const struct content *content = shipped_content();
    for (int i = 0; i < COUNT_OF(sections); i++) {
        for (int index = 0; index < content->counts[sections[i]]; index++) {
            ck_assert_contains(read_entry(content, sections[i], index),
                               content_label(content, sections[i], index)->name);
        }
    }
}

TEST(figures_come_from_the_content)
{
    struct content_loader loader = shipped_content_with(
        "{'towers':{'arrow':{'levels':[{'cost':{'gold':77},'weapon':{'attack':'bolt','damage':123,"
        "'damage_kind':'fire','cooldown_ticks':30,'range_tenths':45,'hits_air':true}}]}}}");
    const char *entry = read_entry(&loader.content, SECTION_BUILDINGS, 0);
    ck_assert_contains(entry, "77g  123 fire every 1.5s, range 4.5.");
    content_loader_free(&loader);
}

TEST(it_tells_of_a_weapon_that_holds_on_and_of_the_last_boss)
{
    struct content_loader loader =
        shipped_content_with("{'towers':{'arrow':{'levels':{'0':{'weapon':{'ramp_pct':9}}}}}}");
    const struct content *content = &loader.content;
    ck_assert_contains(read_entry(content, SECTION_BUILDINGS, 0), "keeps");
    ck_assert_contains(
        read_entry(content, SECTION_ENEMIES, content_find(content, SECTION_ENEMIES, "warden")),
        "last wave");
    content_loader_free(&loader);
}

TEST(every_effect_of_a_relic_is_described_and_harm_is_called_a_bane)
{
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, EFFECT_KIND_COUNT);
    struct sheet sheet = {.canvas = &canvas, .box = {0, 0, canvas.columns, canvas.rows}};
    for (int kind = 0; kind < EFFECT_KIND_COUNT; kind++) {
        struct relic relic = {
            .family = NONE,
            .effects = {1, {{(enum effect_kind)kind, 15, .status = NONE, .damage_kind = NONE}}}};
        describe_relic(&sheet, shipped_content(), &relic);
        ck_assert_int_eq(sheet.row, kind + 1);
    }
    ck_assert_contains(read_canvas(), "Boon Arrow: +1.5 range\n");
    ck_assert_contains(read_canvas(), "Bane Arrow: +15% price\n");
    ck_assert_contains(read_canvas(), "Bane Enemies: +15% health\n");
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
