/* The second tab: which towers, and which other buildings, the level allows. */
#include "base/text.h"
#include "view/common/display_text.h"
#include "view/level_editor/tabs.h"

enum {
    LIST_COLUMNS = 40,
    MAX_ROWS = MAX_BUILDING_KINDS + DESIGN_LIST_COUNT,
    LABEL_BYTES = NAME_BYTES + 8,
};

/* A kind of building, or with NONE the heading of its list. */
struct tower_row {
    int32_t list;
    int32_t kind;
};

static int32_t list_rows(const struct content *content, struct tower_row rows[MAX_ROWS])
{
    int32_t count = 0;

    for (int32_t list = 0; list < DESIGN_LIST_COUNT; list++) {
        rows[count++] = (struct tower_row){list, NONE};
        for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
            if (level_design_list_of(&content->buildings[kind]) == list) {
                rows[count++] = (struct tower_row){list, kind};
            }
        }
    }
    return count;
}

static int32_t count_rows(const struct level_editor *editor)
{
    struct tower_row rows[MAX_ROWS];
    return list_rows(editor->content, rows);
}

static enum editor_request press(struct level_editor *editor, struct tab_key key)
{
    struct level_design *design = &editor->design;
    struct tower_row rows[MAX_ROWS];

    if (key.list_action != LIST_CHOOSE) {
        return REQUEST_NOTHING;
    }
    list_rows(editor->content, rows);
    struct tower_row row = rows[editor->lists[TAB_TOWERS].selected];
    bool had_list = design->has_list[row.list];

    design->has_list[row.list] = row.kind != NONE || !had_list;
    if (row.kind != NONE) {
        level_design_set_listed(design, row.kind,
                                !had_list || !level_design_lists(design, row.kind));
    }
    return REQUEST_CHECK;
}

static void write_building(struct sheet *sheet, const struct building_kind *kind)
{
    sheet_sprite(sheet, sprite_of_building_in_text(kind, 1));
    sheet_line(sheet, BOLD(COLOUR_GOLD), " %s", kind->label.name);
    sheet_price(sheet, &kind->tiers[0].cost, NULL);
    sheet_end(sheet);
    sheet_end(sheet);
    sheet_paragraph(sheet, PLAIN, kind->label.about);
}

static void write_list(struct sheet *sheet, const struct level_editor *editor, int32_t list)
{
    int32_t count = 0;

    if (!editor->design.has_list[list]) {
        sheet_paragraph(sheet, PLAIN,
                        list == DESIGN_TOWERS
                            ? "The player has the commander's towers, as in an ordinary game."
                            : "The player has walls, camps and the rest, as in an ordinary game.");
        return;
    }
    sheet_line(sheet, BOLD(COLOUR_GOLD), "The player can build");
    for (int32_t i = 0; i < editor->design.listed_count; i++) {
        const struct building_kind *kind = &editor->content->buildings[editor->design.listed[i]];
        if (level_design_list_of(kind) == list) {
            sheet_flow(sheet, PLAIN, "%s%s", count++ > 0 ? ", " : "", kind->label.name);
        }
    }
    sheet_flow(sheet, PLAIN, count > 0 ? "." : "none of these.");
}

static const char *draw(struct level_editor *editor, struct canvas *canvas, struct box box)
{
    static const char *const headings[DESIGN_LIST_COUNT] = {"TOWERS", "OTHER BUILDINGS"};
    const struct level_design *design = &editor->design;
    struct tower_row rows[MAX_ROWS];
    struct list_item items[MAX_ROWS];
    char labels[MAX_ROWS][LABEL_BYTES];
    int32_t count = list_rows(editor->content, rows);

    for (int32_t i = 0; i < count; i++) {
        bool has_list = design->has_list[rows[i].list];
        items[i] = (struct list_item){headings[rows[i].list],
                                      has_list ? "only those ticked" : "as usual", false};
        if (rows[i].kind != NONE) {
            text_format(labels[i], LABEL_BYTES, "[%c] %s",
                        has_list && level_design_lists(design, rows[i].kind) ? 'x' : ' ',
                        editor->content->buildings[rows[i].kind].label.name);
            items[i] = (struct list_item){labels[i], NULL, !has_list};
        }
    }
    struct tower_row row = rows[editor->lists[TAB_TOWERS].selected];
    struct box card = {box.x + LIST_COLUMNS + 1, box.y, box.width - LIST_COLUMNS - 1, box.height};
    struct sheet sheet = {.canvas = canvas, .box = box_inside(card)};

    canvas_window(canvas, card, FAINT, NULL);
    if (row.kind != NONE) {
        write_building(&sheet, &editor->content->buildings[row.kind]);
    } else {
        write_list(&sheet, editor, row.list);
    }
    list_draw(&editor->lists[TAB_TOWERS], canvas,
              (struct box){box.x, box.y, LIST_COLUMNS, box.height}, items);
    return row.kind != NONE ? "What is ticked is unlocked from the start, and the rest is refused. "
                              "Towers get their keys in the order of ticking."
                            : "Switches between your own list and that of an ordinary game.";
}

const struct tab_class towers_tab = {.title = "Towers",
                                     .choose_hint = "tick",
                                     .count_rows = count_rows,
                                     .press = press,
                                     .draw = draw};
