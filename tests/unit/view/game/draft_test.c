/* The draft window shows every fact of every card, whatever the room. */
#include <string.h>

#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/game/state.h"
#include "view/guide/describe.h"

static struct scene *scene;
static struct screen_fixture *fixture;

static void open_screen(enum mode mode, const char *overlay)
{
    struct setup setup = setup_default();
    setup.mode = mode;
    setup.world = WORLD_WIDE;
    if (mode == MODE_MAZE) {
        /* A window is as tall as the board. */
        setup.map = scene_map("S.|..|..|..|..|..|..|..|..|..|..|..|..|..|..|"
                              "..|..|..|..|..|..|..|..|..|..|..|..|..|..|.B");
    }
    scene = scene_start(setup, overlay);
    fixture = screen_fixture_open(scene->board, GAME_PLAYED);
}

static void close_screen(void)
{
    screen_fixture_close(fixture);
    scene_free(scene);
}

static void open_draft(enum section section, int32_t index)
{
    struct drafts *drafts = &scene->board->state.drafts;
    drafts->open = true;
    drafts->opened_count++;
    drafts->offer = (struct offer){section, 3, {index, index, index}};
    screen_fixture_catch_up(fixture);
    screen_fixture_type(fixture, fixture->screen->window == WINDOW_DRAFT ? "" : "d");
}

/* Without spaces, so that it does not matter where the lines break. */
static void read_letters(struct canvas *canvas, struct box box, struct buffer *letters)
{
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            uint32_t character = canvas_at(canvas, x, y)->character;
            if (character != ' ') {
                buffer_append_byte(letters, (uint8_t)character);
            }
        }
    }
}

static void read_first_card(int columns, int rows, struct buffer *letters)
{
    canvas_resize(&fixture->canvas, columns, rows);
    screen_fixture_look(fixture);
    struct box card = fixture->screen->card_row.box;
    card.width /= fixture->screen->card_row.count;
    read_letters(&fixture->canvas,
                 (struct box){card.x + 2, card.y, card.width - 4, card.height - 1}, letters);
}

/* The card at 80 x 24 has the name, the facts, and all that follows `about` on a large screen. */
static void require_whole_card(enum section section, int32_t index)
{
    const struct label *label = content_label(scene->content, section, index);
    struct canvas page = {0};
    canvas_resize(&page, 200, 40);
    struct sheet sheet = {.canvas = &page, .box = {0, 0, page.columns, page.rows}};
    sheet_paragraph(&sheet, PLAIN, label->name);
    sheet_paragraph(&sheet, PLAIN, label->about);
    sheet.row = 2;
    describe_choice_facts(&sheet, scene->content, section, index);
    struct buffer name = {0}, about = {0}, facts = {0}, large = {0}, small = {0};
    read_letters(&page, (struct box){0, 0, page.columns, 1}, &name);
    read_letters(&page, (struct box){0, 1, page.columns, 1}, &about);
    read_letters(&page, (struct box){0, 2, page.columns, sheet.row - 2}, &facts);

    open_draft(section, index);
    read_first_card(140, 45, &large);
    read_first_card(CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS, &small);
    ck_assert_contains(buffer_text(&small), buffer_text(&name));
    ck_assert_contains(buffer_text(&small), buffer_text(&facts));
    ck_assert_contains(buffer_text(&large), buffer_text(&facts));
    ck_assert_contains(buffer_text(&large), buffer_text(&about));
    const char *foot = strstr(buffer_text(&large), buffer_text(&about)) + about.length;
    ck_assert_contains(buffer_text(&small), foot);

    struct buffer *buffers[] = {&name, &about, &facts, &large, &small};
    for (int i = 0; i < COUNT_OF(buffers); i++) {
        buffer_free(buffers[i]);
    }
    canvas_free(&page);
}

TEST_EACH(three_of_any_shipped_card_fit_at_80_by_24, 4)
{
    static const enum section sections[] = {SECTION_RELICS, SECTION_BUILDINGS, SECTION_TILES,
                                            SECTION_BLOCKS};
    enum section section = sections[row];
    open_screen(section == SECTION_TILES ? MODE_TILES : MODE_MAZE, NULL);
    const struct content *content = scene->content;
    for (int32_t index = 0; index < content->counts[section]; index++) {
        if ((section == SECTION_TILES && content->tiles[index].tier == 0) ||
            (section == SECTION_BUILDINGS && content->buildings[index].role != ROLE_TOWER)) {
            continue;
        }
        require_whole_card(section, index);
        ck_assert_msg(fixture->screen->card_row.count == 3, "%s", screen_fixture_look(fixture));
    }
    close_screen();
}

TEST(a_card_too_long_for_a_third_of_the_screen_is_made_wider)
{
    open_screen(MODE_MAZE, "{'relics':{'long':{'name':'Long',"
                           "'about':'It is long.','family':'flame','effects':["
                           "{'effect':'damage','amount':10,'when':'by-node','unless':'packed'},"
                           "{'effect':'range','amount':10,'when':'by-node','unless':'packed'},"
                           "{'effect':'giant','amount':10,'when':'by-node','unless':'packed'},"
                           "{'effect':'rate','amount':10,'when':'by-node','unless':'packed'}]}}}");
    require_whole_card(SECTION_RELICS, content_find(scene->content, SECTION_RELICS, "long"));
    ck_assert_contains(screen_fixture_look(fixture), "< 1 of 3 >");
    screen_fixture_press(fixture, (struct key){.code = INPUT_CLICK, .at = {60, 10}});
    ck_assert_contains(screen_fixture_look(fixture), "< 2 of 3 >");
    close_screen();
}

TEST(cards_keep_or_drop_their_descriptions_together)
{
    open_screen(MODE_MAZE, "{'relics':{'brief':{'about':'Few words.','effects':["
                           "{'effect':'rate','amount':1}]},"
                           "'long':{'about':'It has far too many words to fit on a card, "
                           "with so many effects above them.','effects':["
                           "{'effect':'damage','amount':10,'when':'by-node'},"
                           "{'effect':'range','amount':10,'when':'by-node'},"
                           "{'effect':'giant','amount':10,'when':'by-node'}]}}}");
    open_draft(SECTION_RELICS, content_find(scene->content, SECTION_RELICS, "brief"));
    ck_assert_contains(screen_fixture_look(fixture), "Few words.");
    scene->board->state.drafts.offer.choices[1] =
        content_find(scene->content, SECTION_RELICS, "long");
    screen_fixture_catch_up(fixture);
    ck_assert_ptr_null(strstr(screen_fixture_look(fixture), "Few words."));
    close_screen();
}
