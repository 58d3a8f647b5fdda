#include "view/menu/mods.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "view/widgets/sheet.h"

enum {
    BODY_Y = 2,
    BODY_ROWS = 18,
    LIST_COLUMNS = 30,
    CARD_X = 32,
    CARD_COLUMNS = 47,
    LABEL_COLUMNS = 10,
    CONTENT_ROWS = 3,
    EMPTY_X = 6,
};

static const struct {
    const char *mark;
    const char *help;
} states[] = {
    [MOD_OFF] = {"[ ]", "Switched on, it changes New game, the Lab, the Guide and the matches "
                        "that you host. Those games do not rank."},
    [MOD_ON] = {"[x]", "It is on, so new games do not rank. The Daily and the campaign ignore it. "
                       "Of two mods, the one switched on later has the last word."},
    [MOD_NEEDED] = {"[+]", "It is in use because another mod needs it, or the command line "
                           "names it."},
    [MOD_LEFT_OUT] = {"[!]", "It is switched on, but is left out until its fault is mended."},
};

static const char *const part_names[MOD_PART_COUNT] = {
    [MOD_LEVELS] = "Levels",
    [MOD_MAPS] = "Maps",
    [MOD_LESSONS] = "Lessons",
    [MOD_PICTURES] = "Pictures",
};

void mods_page_init(struct mods_page *page, const struct mod mods[], int32_t count,
                    const char *folder, int32_t own_level_count)
{
    *page = (struct mods_page){{.title = "MODS", .list.count = count + (own_level_count > 0)},
                               mods,
                               folder,
                               own_level_count};
}

static int32_t mod_of_row(const struct mods_page *page, int32_t row)
{
    return page->own_level_count == 0 ? row : row > 0 ? row - 1 : NONE;
}

int32_t mods_page_selected(const struct mods_page *page)
{
    return page->page.list.count > 0 ? mod_of_row(page, page->page.list.selected) : NONE;
}

/* A labelled paragraph of at most CONTENT_ROWS, with dots at its end if it was cut. */
static void write_row(struct sheet *sheet, const char *label, const char *text)
{
    sheet_put(sheet, FAINT, "%s", label);
    struct sheet part = sheet_indented(sheet, LABEL_COLUMNS);
    int32_t end_row = sheet->row + CONTENT_ROWS;
    part.box.height = int_min(part.box.height, end_row);
    sheet_paragraph(&part, INK(COLOUR_SKY), text);
    if (part.row > end_row) {
        part.row = end_row - 1;
        part.column = part.box.width - (int32_t)strlen(" ...");
        sheet_line(&part, INK(COLOUR_SKY), " ...");
    }
    sheet_end_indented(sheet, &part);
}

static void write_holdings(struct sheet *sheet, const struct mod *mod)
{
    struct buffer needs = {0};
    int32_t first_row = sheet->row;

    if (mod->content[0] != '\0') {
        write_row(sheet, "Content", mod->content);
    }
    for (int32_t part = 0; part < MOD_PART_COUNT; part++) {
        if (mod->counts[part] > 0) {
            sheet_field(sheet, FAINT, part_names[part], LABEL_COLUMNS, LABEL_COLUMNS);
            sheet_line(sheet, INK(COLOUR_SKY), "%" PRId32, mod->counts[part]);
        }
    }
    if (sheet->row == first_row && mod->fault.text[0] == '\0') {
        sheet_line(sheet, FAINT, "It holds nothing that the game reads.");
    }
    for (int32_t i = 0; i < mod->manifest.need_count; i++) {
        buffer_printf(&needs, "%s%s", i > 0 ? ", " : "", mod->manifest.needs[i].name);
    }
    if (needs.length > 0) {
        write_row(sheet, "Needs", buffer_text(&needs));
    }
    buffer_free(&needs);
}

static void draw_card(const struct mod *mod, struct canvas *canvas, struct box window)
{
    const struct mod_manifest *manifest = &mod->manifest;
    bool has_fault = mod->fault.text[0] != '\0';
    struct sheet sheet = {.canvas = canvas, .box = box_inside(window)};

    canvas_window(canvas, window, INK(has_fault ? COLOUR_RED : COLOUR_GREY), NULL);
    sheet_paragraph(&sheet, BOLD(COLOUR_GOLD), mod_title(mod));
    if (manifest->title[0] != '\0' || manifest->version[0] != '\0' || manifest->author[0] != '\0') {
        sheet_line(&sheet, FAINT, "%s%s%s%s%s", mod->name, manifest->version[0] != '\0' ? " " : "",
                   manifest->version, manifest->author[0] != '\0' ? ", by " : "", manifest->author);
    }
    sheet_end(&sheet);
    if (has_fault || manifest->about[0] != '\0') {
        sheet_paragraph(&sheet, has_fault ? BOLD(COLOUR_RED) : PLAIN,
                        has_fault ? mod->fault.text : manifest->about);
        sheet_end(&sheet);
    }
    write_holdings(&sheet, mod);
}

static void draw_own_card(const struct mods_page *page, struct canvas *canvas, struct box window)
{
    struct sheet sheet = {.canvas = canvas, .box = box_inside(window)};

    canvas_window(canvas, window, INK(COLOUR_GREY), NULL);
    sheet_line(&sheet, BOLD(COLOUR_GOLD), "Your own levels");
    sheet_end(&sheet);
    sheet_paragraph(&sheet, PLAIN, "Those that you have saved in the Lab's level editor.");
    sheet_end(&sheet);
    sheet_field(&sheet, FAINT, part_names[MOD_LEVELS], LABEL_COLUMNS, LABEL_COLUMNS);
    sheet_line(&sheet, INK(COLOUR_SKY), "%" PRId32, page->own_level_count);
    if (page->folder != NULL) {
        sheet_end(&sheet);
        sheet_paragraph(&sheet, FAINT, "To install a mod, put its folder in");
        sheet_paragraph(&sheet, FAINT, page->folder);
    }
}

static void draw_list(struct mods_page *page, struct canvas *canvas, struct box box)
{
    int32_t count = page->page.list.count;
    struct list_item *items;
    char(*labels)[MOD_NAME_BYTES];

    MEMORY_NEW(items, count);
    MEMORY_NEW(labels, count);
    for (int32_t i = 0; i < count; i++) {
        if (mod_of_row(page, i) == NONE) {
            items[i].label = "    Your own levels";
            continue;
        }
        const struct mod *mod = &page->mods[mod_of_row(page, i)];
        bool has_fault = mod->fault.text[0] != '\0';
        text_format(labels[i], sizeof labels[i], "%s %s", states[mod->state].mark, mod_title(mod));
        items[i] = (struct list_item){labels[i], has_fault ? "fault" : NULL, has_fault};
    }
    list_draw(&page->page.list, canvas, box, items);
    free(labels);
    free(items);
}

static void draw_empty(const struct mods_page *page, struct canvas *canvas, struct box area)
{
    static const char *const example[][2] = {
        {"mod.manifest", "its title and author"},
        {"*.json", "towers, enemies, relics, rules"},
        {"*.sprites", "pictures"},
        {"levels/*.level", "levels, as the Lab's editor makes"},
        {"maps/*.txt", "maps"},
        {"lessons/*.json", "lessons for the Lab"},
    };
    struct sheet sheet = {
        .canvas = canvas,
        .box = {area.x + EMPTY_X, area.y + BODY_Y + 1, area.width - 2 * EMPTY_X, BODY_ROWS}};

    if (page->folder == NULL) {
        sheet_line(&sheet, PLAIN, "There are no mods here.");
        return;
    }
    sheet_line(&sheet, PLAIN, "There are no mods yet. A mod is a folder; put one in");
    sheet_end(&sheet);
    sheet_paragraph(&sheet, BOLD(COLOUR_GOLD), page->folder);
    sheet_end(&sheet);
    sheet_line(&sheet, PLAIN, "and open this page again. It may hold any of these:");
    sheet_end(&sheet);
    for (int32_t i = 0; i < COUNT_OF(example); i++) {
        sheet_put(&sheet, INK(COLOUR_SKY), "  %-18s", example[i][0]);
        sheet_line(&sheet, PLAIN, "%s", example[i][1]);
    }
    sheet_end(&sheet);
    sheet_line(&sheet, FAINT, "The manual has a worked one: man redoubt-content");
}

void mods_page_draw(struct mods_page *page, const struct settings *settings, struct canvas *canvas)
{
    struct box area = page_area(canvas);
    struct box card = {area.x + CARD_X, area.y + BODY_Y, CARD_COLUMNS, BODY_ROWS};
    int32_t selected = mods_page_selected(page);

    page_draw_bar(canvas, area, page->page.title, "");
    if (selected != NONE) {
        const struct mod *mod = &page->mods[selected];
        bool is_on = mod->state == MOD_ON || mod->state == MOD_LEFT_OUT;
        draw_card(mod, canvas, card);
        bool is_plain = mod->content[0] == '\0' && mod->manifest.need_count == 0 &&
                        (mod->state == MOD_OFF || mod->state == MOD_ON);
        page->page.help = is_plain ? "It changes no rule, so games still rank while it is on."
                                   : states[mod->state].help;
        page->page.choose_hint = is_on ? "switch off" : "switch on";
        page->page.sideways_hint = mod->counts[MOD_LEVELS] > 0 ? "play its levels" : NULL;
    } else if (page->own_level_count > 0) {
        draw_own_card(page, canvas, card);
        page->page.help = "They are played with the mods that are on.";
        page->page.choose_hint = "play them";
        page->page.sideways_hint = NULL;
    } else {
        draw_empty(page, canvas, area);
    }
    if (page->page.list.count > 0) {
        draw_list(page, canvas,
                  (struct box){area.x + 1, area.y + BODY_Y + 1, LIST_COLUMNS, BODY_ROWS - 2});
    }
    page_draw_foot(&page->page, settings, canvas,
                   (struct box){area.x + 1, area.y + BODY_Y, area.width - 2, BODY_ROWS});
}
