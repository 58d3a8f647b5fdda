#include "view/guide/guide.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "model/art.h"
#include "view/common/tree_picture.h"
#include "view/guide/describe.h"

enum {
    LIST_COLUMNS = 21,
    MAX_ENTRY_COLUMNS = 76,
    SCROLL_STEP_ROWS = 8,
};

/* Two chapters share the buildings: one has the squares, and the other all the rest. */
static const struct guide_chapter {
    const char *title;
    enum section section;
    bool has_squares;
} chapters[] = {
    {"Towers", SECTION_BUILDINGS, false},    {"Bestiary", SECTION_ENEMIES, false},
    {"Elites", SECTION_TRAITS, false},       {"Statuses", SECTION_STATUSES, false},
    {"Damage", SECTION_DAMAGE_KINDS, false}, {"Blocks", SECTION_BLOCKS, false},
    {"Tiles", SECTION_TILES, false},         {"Squares", SECTION_BUILDINGS, true},
    {"Relics", SECTION_RELICS, false},       {"Families", SECTION_FAMILIES, false},
    {"Market", SECTION_MARKET, false},       {"Commanders", SECTION_COMMANDERS, false},
    {"Ranks", SECTION_RANKS, false},         {"Islands", SECTION_ISLANDS, false},
    {"Twists", SECTION_TWISTS, false},       {"Co-op", GUIDE_COOP, false},
};

static int32_t section_size(const struct content *content, enum section section)
{
    if (section == GUIDE_COOP) {
        return content->rules.coop.party_count > 0 ? COOP_TOPIC_COUNT : 0;
    }
    return content->counts[section];
}

static bool is_in_chapter(const struct guide *guide, int32_t chapter, int32_t index)
{
    return chapters[chapter].section != SECTION_BUILDINGS ||
           building_is_square(&guide->content->buildings[index]) == chapters[chapter].has_squares;
}

/* How many of the first `limit` of its section are entries of the chapter. */
static int32_t entries_before(const struct guide *guide, int32_t chapter, int32_t limit)
{
    int32_t count = 0;
    for (int32_t index = 0; index < limit; index++) {
        count += is_in_chapter(guide, chapter, index);
    }
    return count;
}

static int32_t entry_count(const struct guide *guide, int32_t chapter)
{
    return entries_before(guide, chapter, section_size(guide->content, chapters[chapter].section));
}

static void open_chapter(struct guide *guide, int32_t chapter)
{
    guide->chapter = chapter;
    guide->list = (struct list){.box = guide->list.box};
    guide->scroll_rows = 0;
}

/* Passes over the chapters that this content leaves empty. */
static void turn_chapter(struct guide *guide, int32_t step)
{
    int32_t chapter = list_cycle(guide->chapter, step, COUNT_OF(chapters));
    while (chapter != guide->chapter && entry_count(guide, chapter) == 0) {
        chapter = list_cycle(chapter, step, COUNT_OF(chapters));
    }
    open_chapter(guide, chapter);
}

void guide_turn_to(struct guide *guide, enum section section, int32_t index)
{
    for (int32_t i = 0; i < COUNT_OF(chapters) && index < section_size(guide->content, section);
         i++) {
        if (chapters[i].section == section && is_in_chapter(guide, i, index)) {
            open_chapter(guide, i);
            guide->list.selected = entries_before(guide, i, index);
        }
    }
}

bool guide_press(struct guide *guide, const struct settings *settings, struct key key)
{
    int32_t action = keymap_action(&list_keymap, settings, key.code);
    if (action == LIST_RIGHT || key.code == INPUT_TAB) {
        turn_chapter(guide, 1);
    } else if (action == LIST_LEFT || key.code == INPUT_BACK_TAB) {
        turn_chapter(guide, -1);
    } else if (action == LIST_PAGE_DOWN || action == LIST_CHOOSE) {
        guide->scroll_rows += SCROLL_STEP_ROWS;
    } else if (action == LIST_PAGE_UP) {
        guide->scroll_rows = int_max(0, guide->scroll_rows - SCROLL_STEP_ROWS);
    } else {
        guide->list.count = entry_count(guide, guide->chapter);
        list_press(&guide->list, settings, key);
        guide->scroll_rows = 0;
    }
    return action != LIST_BACK;
}

static void draw_tower_entry(struct sheet *sheet, const struct content *content, int32_t kind)
{
    struct sheet portrait = *sheet;
    portrait.box.width = PICTURE_MAX_COLUMNS;
    emblem_draw_tower(&portrait, &content->buildings[kind]);
    struct sheet summary = sheet_indented(sheet, PICTURE_MAX_COLUMNS + 2);
    describe_building_summary(&summary, content, kind);
    sheet->row = int_max(portrait.row, summary.row) + 1;
    describe_building_tiers(sheet, content, kind, NONE);
}

static void draw_enemy_entry(struct sheet *sheet, const struct content *content, int32_t kind)
{
    describe_enemy_title(sheet, content, kind, NONE);
    sheet_right(sheet, INK(COLOUR_GREY), "%s", content->enemies[kind].boss ? "boss" : "");
    describe_enemy(sheet, content, kind);
    if (content->enemies[kind].tree == NONE) {
        return;
    }
    const struct tree *tree = &content->trees[content->enemies[kind].tree];
    sheet_end(sheet);
    sheet_heading(sheet, "ITS MIND");
    int32_t hidden_rows = int_max(0, -sheet->row);
    struct box box = sheet->box;
    box.y += sheet->row + hidden_rows;
    box.height = int_min(sheet_rows_left(sheet), tree->node_count) - hidden_rows;
    tree_picture_draw(sheet->canvas, box, content, tree, NONE, hidden_rows);
    sheet->row += tree->node_count;
}

static bool tier_uses(const struct tier *tier, enum section section, int32_t index)
{
    bool uses = section == SECTION_DAMAGE_KINDS && tier->weapon.damage > 0 &&
                tier->weapon.damage_kind == index;
    for (int32_t i = 0; section == SECTION_STATUSES && i < tier->weapon.inflict_count; i++) {
        uses = uses || tier->weapon.inflicts[i].status == index;
    }
    return uses;
}

/* The buildings that deal a kind of damage or a status, each at the first tier that does. */
static void list_sources(struct sheet *sheet, const struct content *content, enum section section,
                         int32_t index)
{
    sheet_end(sheet);
    sheet_heading(sheet, "COMES FROM");
    for (int32_t i = 0; i < content->counts[SECTION_BUILDINGS]; i++) {
        const struct building_kind *kind = &content->buildings[i];
        for (int32_t tier = 0; tier < kind->level_count + kind->specialisation_count; tier++) {
            if (tier_uses(&kind->tiers[tier], section, index)) {
                describe_building_title(sheet, kind, tier);
                sheet_end(sheet);
                break;
            }
        }
    }
}

static void draw_prize_entry(struct sheet *sheet, const struct content *content,
                             enum section section, int32_t index)
{
    if (section == SECTION_RELICS) {
        describe_relic_title(sheet, content, &content->relics[index]);
    } else {
        sheet_heading(sheet, content_label(content, section, index)->name);
    }
    sheet_end(sheet);
    describe_choice_picture(sheet, content, section, index);
    sheet_end(sheet);
    describe_choice(sheet, content, section, index);
    if (section == SECTION_RELICS && content->relics[index].rare) {
        sheet_paragraph(sheet, FAINT, "A rare relic is offered only for killing a boss.");
    }
}

/* A trade, a commander, a twist or an island. */
static void draw_variant_entry(struct sheet *sheet, const struct content *content,
                               enum section section, int32_t index)
{
    const struct label *label = content_label(content, section, index);
    sheet_heading(sheet, label->name);
    sheet_paragraph(sheet, PLAIN, label->about);
    sheet_end(sheet);
    if (section == SECTION_MARKET) {
        describe_trade(sheet, content, &content->trades[index]);
    } else if (section == SECTION_COMMANDERS) {
        describe_commander(sheet, content, index);
    } else if (section == SECTION_TWISTS) {
        describe_twist(sheet, content, &content->twists[index]);
    } else {
        describe_effects(sheet, content, &content->islands[index].effects, 1);
        describe_island_sketch(sheet, &content->islands[index]);
    }
}

static void draw_entry(struct sheet *sheet, const struct content *content, enum section section,
                       int32_t index)
{
    if (section == GUIDE_COOP) {
        describe_coop(sheet, content, (enum coop_topic)index);
        return;
    }
    const struct label *label = content_label(content, section, index);
    if (section == SECTION_BUILDINGS && content->buildings[index].role == ROLE_TOWER) {
        draw_tower_entry(sheet, content, index);
    } else if (section == SECTION_BUILDINGS) {
        describe_building(sheet, content, index, NONE);
    } else if (section == SECTION_ENEMIES) {
        draw_enemy_entry(sheet, content, index);
    } else if (section == SECTION_TRAITS) {
        describe_trait(sheet, content, index);
        sheet_end(sheet);
        sheet_paragraph(sheet, INK(COLOUR_GREY), "Any enemy may be an elite. It is underlined.");
    } else if (section == SECTION_STATUSES) {
        describe_status(sheet, content, index);
        list_sources(sheet, content, section, index);
    } else if (section == SECTION_DAMAGE_KINDS) {
        sheet_heading(sheet, label->name);
        sheet_paragraph(sheet, INK(COLOUR_DEFAULT), label->about);
        describe_damage_kind(sheet, &content->damage_kinds[index]);
        list_sources(sheet, content, section, index);
    } else if (section == SECTION_RANKS) {
        describe_rank(sheet, content, index + 1);
        sheet_paragraph(sheet, PLAIN, label->about);
        sheet_end(sheet);
        describe_ranks_below(sheet, content, index + 1);
    } else if (section == SECTION_FAMILIES) {
        describe_family(sheet, content, index);
    } else if (PRIZE_SECTIONS >> section & 1) {
        draw_prize_entry(sheet, content, section, index);
    } else {
        draw_variant_entry(sheet, content, section, index);
    }
}

/* Returns the rows that they take. */
static int32_t draw_tabs(const struct guide *guide, struct canvas *canvas)
{
    struct point at = {canvas->columns, -1};
    for (int32_t i = 0; i < COUNT_OF(chapters); i++) {
        struct pen pen = i == guide->chapter ? PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_REVERSE)
                                             : PEN(COLOUR_WHITE, COLOUR_BAR, 0);
        if (i != guide->chapter && entry_count(guide, i) == 0) {
            continue;
        }
        if (at.x + canvas_measure(canvas, chapters[i].title) + 2 > canvas->columns) {
            at = (struct point){1, at.y + 1};
            canvas_fill(canvas, (struct box){0, at.y, canvas->columns, 1}, ' ',
                        PEN(0, COLOUR_BAR, 0));
        }
        if (i == guide->chapter) {
            canvas_set_cursor(canvas, at.x + 1, at.y);
        }
        at.x = canvas_printf(canvas, at.x, at.y, pen, " %s ", chapters[i].title);
    }
    return at.y + 1;
}

/* Returns the selected entry's index in its section. */
static int32_t draw_list(struct guide *guide, struct canvas *canvas, struct box box)
{
    enum section section = chapters[guide->chapter].section;
    int32_t selected = 0;
    struct list_item *items;
    MEMORY_NEW(items, guide->list.count);
    for (int32_t index = 0, item = 0; item < guide->list.count; index++) {
        if (is_in_chapter(guide, guide->chapter, index)) {
            selected = item == guide->list.selected ? index : selected;
            items[item++].label = section == GUIDE_COOP
                                      ? coop_topic_names[index]
                                      : content_label(guide->content, section, index)->name;
        }
    }
    list_draw(&guide->list, canvas, box, items);
    free(items);
    return selected;
}

void guide_draw(struct guide *guide, const struct settings *settings, struct canvas *canvas)
{
    static const struct key_hint hints[] = {{LIST_DOWN, "next entry"},
                                            {LIST_RIGHT, "next chapter"},
                                            {LIST_BACK, "close"},
                                            {LIST_PAGE_DOWN, "read on"}};
    canvas_clear(canvas);
    int32_t top = draw_tabs(guide, canvas) + 1;
    int32_t rows = canvas->rows - top - 2;
    enum section section = chapters[guide->chapter].section;
    guide->list.count = entry_count(guide, guide->chapter);
    bool has_more = false;
    if (guide->list.count > 0) {
        int32_t index = draw_list(guide, canvas, (struct box){0, top, LIST_COLUMNS, rows});
        int32_t x = LIST_COLUMNS + 2;
        struct box box = {x, top, int_min(canvas->columns - x - 1, MAX_ENTRY_COLUMNS), 0};
        struct sheet sheet = {.canvas = canvas, .box = box};
        draw_entry(&sheet, guide->content, section, index);
        box.height = rows;
        guide->scroll_rows = int_clamp(guide->scroll_rows, 0, sheet.row - box.height);
        sheet = (struct sheet){.canvas = canvas, .box = box, .row = -guide->scroll_rows};
        draw_entry(&sheet, guide->content, section, index);
        has_more = sheet_rows_left(&sheet) < 0;
    }
    keymap_draw_hints(&list_keymap, settings, canvas, (struct point){1, canvas->rows - 1}, hints,
                      COUNT_OF(hints) - !has_more);
}
