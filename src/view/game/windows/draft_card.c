#include "view/game/windows/draft_card.h"

#include "base/integer.h"
#include "core/build/construction.h"
#include "core/build/routes.h"
#include "model/best_places.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

enum {
    TILE_COLUMNS = TILE_SIDE * CELL_COLUMNS,
    TERRAIN_COLUMNS = 11, /* "20 to build" */
};

/* The cursor would start at the best place. Tile maps are small enough to do this every frame. */
static struct tile_outcome preview_tile(const struct game_screen *screen, int32_t tile)
{
    const struct board *board = screen_board(screen);
    struct cursor cursor = screen->cursor;
    struct plan plan;
    cursor_take_tool(&cursor, board, TOOL_TILE, tile);
    cursor_plan(&cursor, board, &plan);
    plan.commands[plan.count++] = plan.commands[0];
    plan.commands[0] = command_make(COMMAND_PICK, board->content->tiles[tile].label.id, cursor.at);
    struct preview preview = {0};
    screen_prepare_preview(screen, &preview, &plan);
    preview_compute(&preview);
    struct tile_outcome outcome = {preview.refusals[1] == REFUSAL_NONE, preview.seals,
                                   preview.before, preview.after};
    preview_free(&preview);
    return outcome;
}

static void update_block_gains(struct block_gains *gains, const struct board *board)
{
    const struct drafts *drafts = &board->state.drafts;
    if (drafts->offer.section != SECTION_BLOCKS ||
        (gains->draft == drafts->opened_count &&
         gains->layout_revision == board->layout_revision)) {
        return;
    }
    *gains = (struct block_gains){.draft = drafts->opened_count,
                                  .layout_revision = board->layout_revision};
    for (int32_t i = 0; i < drafts->offer.count; i++) {
        gains->steps[i] = block_best_gain(board, drafts->offer.choices[i]);
        gains->covered_cells[i] = block_best_cover(board, drafts->offer.choices[i]);
    }
}

struct draft_card draft_card_of(struct game_screen *screen, int32_t choice)
{
    const struct board *board = screen_board(screen);
    const struct offer *offer = &board->state.drafts.offer;
    struct draft_card card = {.screen = screen, .choice = choice};
    update_block_gains(&screen->block_gains, board);
    if (offer->section == SECTION_TILES) {
        card.tile = preview_tile(screen, offer->choices[choice]);
    }
    return card;
}

static void end_sentence(struct sheet *sheet, enum card_format format)
{
    if (format < CARD_WITHOUT_ABOUT) {
        sheet_end(sheet);
    }
}

static void write_tile_outcome(struct sheet *sheet, const struct board *board,
                               const struct tile_outcome *tile, enum card_format format)
{
    const struct route_figures *before = &tile->before;
    const struct route_figures *after = &tile->after;
    if (!tile->fits || tile->seals) {
        sheet_paragraph(sheet, BOLD(COLOUR_RED),
                        tile->fits ? "Seals the map wherever it goes." : "Fits nowhere.");
        return;
    }
    if (routes_rewarded_forks(board, after->count) > routes_rewarded_forks(board, before->count)) {
        describe_fork_reward(sheet, &board->content->rules.roads);
    }
    struct pen pen = INK(COLOUR_MINT);
    bool is_shortest = after->shortest_steps != before->shortest_steps;
    sheet_flow(sheet, pen, "%s %d -> %d steps. ", is_shortest ? "Route" : "Longest route",
               is_shortest ? before->shortest_steps : before->longest_steps,
               is_shortest ? after->shortest_steps : after->longest_steps);
    end_sentence(sheet, format);
    if (after->count != before->count) {
        sheet_flow(sheet, after->count > before->count ? INK(COLOUR_ORANGE) : pen,
                   "Spawns %d -> %d. ", before->count, after->count);
        end_sentence(sheet, format);
    }
    sheet_paragraph(sheet, INK(colour_of_enemy_change(before, after)),
                    display_enemy_change(before, after).text);
}

static void write_block_gain(struct sheet *sheet, const struct block_gains *gains, int32_t choice)
{
    int32_t steps = gains->steps[choice];
    int32_t cells = gains->covered_cells[choice];
    if (steps > 0) {
        sheet_line(sheet, INK(COLOUR_MINT), "Route: at best %+d", steps);
    } else if (cells > 0) {
        sheet_line(sheet, INK(COLOUR_MINT), "Route: covers %d cell%s", cells, plural(cells));
    } else if (steps != NONE || cells != NONE) {
        sheet_line(sheet, FAINT, "Route: no gain yet");
    }
}

/* What the choice would do on this board. */
static void write_foot(const struct draft_card *card, struct sheet *sheet, enum card_format format)
{
    const struct board *board = screen_board(card->screen);
    const struct offer *offer = &board->state.drafts.offer;
    int32_t index = offer->choices[card->choice];
    if (offer->section == SECTION_TILES) {
        write_tile_outcome(sheet, board, &card->tile, format);
    } else if (offer->section == SECTION_BUILDINGS) {
        struct purse price = price_of_tier(board, card->screen->seat, index, 0);
        sheet_put(sheet, PLAIN, "Costs ");
        sheet_price(sheet, &price, NULL);
        sheet_end(sheet);
    } else if (offer->section == SECTION_RELICS && board->content->relics[index].family != NONE) {
        describe_family_offer(sheet, board, board->content->relics[index].family);
    } else if (offer->section == SECTION_BLOCKS) {
        write_block_gain(sheet, &card->screen->block_gains, card->choice);
    }
}

/* On the top of the frame. */
static void write_heading(const struct draft_card *card, struct sheet *sheet, const char *name)
{
    const struct game_screen *screen = card->screen;
    bool is_selected = card->choice == screen->list.selected;
    struct pen pen = is_selected ? PEN(COLOUR_GOLD, 0, PEN_REVERSE) : BOLD(COLOUR_WHITE);
    sheet_put(sheet, pen, " ");
    if (is_selected) {
        sheet_set_cursor(sheet);
    }
    sheet_field(sheet, pen,
                screen_key(screen, (enum game_action)(GAME_TOWER_1 + card->choice)).text, 2, 1);
    sheet_flow(sheet, pen, "%s", name);
    sheet_field(sheet, pen, "", is_selected ? sheet->box.width - sheet->column : 1, 0);
    sheet_end(sheet);
}

static void write_tile_picture(struct sheet *sheet, const struct content *content, int32_t tile)
{
    int32_t margin = (sheet->box.width - TILE_COLUMNS - 1 - TERRAIN_COLUMNS) / 2;
    struct sheet picture = sheet_indented(sheet, margin);
    struct sheet terrain = sheet_indented(&picture, TILE_COLUMNS + 1);
    picture.box.width = TILE_COLUMNS;
    describe_choice_picture(&picture, content, SECTION_TILES, tile);
    describe_tile_terrain(&terrain, &content->tiles[tile]);
    sheet->row = picture.row;
}

static void write_body(const struct draft_card *card, struct sheet *sheet, enum card_format format)
{
    const struct board *board = screen_board(card->screen);
    enum section section = board->state.drafts.offer.section;
    int32_t index = board->state.drafts.offer.choices[card->choice];
    const struct label *label = content_label(board->content, section, index);
    int32_t gap_rows = format == CARD_SPACED;
    write_heading(card, sheet, label->name);
    sheet->row += gap_rows;
    if (section == SECTION_TILES) {
        write_tile_picture(sheet, board->content, index);
    } else if (section == SECTION_BLOCKS || format < CARD_WITHOUT_EMBLEM) {
        describe_choice_picture(sheet, board->content, section, index);
    }
    sheet->row += gap_rows;
    int32_t facts_row = sheet->row;
    describe_choice_facts(sheet, board->content, section, index);
    sheet->row += sheet->row > facts_row ? gap_rows : 0;
    if (format < CARD_WITHOUT_ABOUT && label->about[0] != '\0') {
        sheet_paragraph(sheet, FAINT, label->about);
        sheet->row += gap_rows;
    }
}

static struct sheet measuring_sheet(struct canvas *canvas, int32_t card_columns)
{
    return (struct sheet){.canvas = canvas,
                          .box.width = box_inside((struct box){.width = card_columns}).width};
}

int32_t draft_card_rows(const struct draft_card *card, struct canvas *canvas, int32_t columns,
                        enum card_format format)
{
    struct sheet trial = measuring_sheet(canvas, columns);
    write_body(card, &trial, format);
    write_foot(card, &trial, format);
    return trial.row + 1;
}

void draft_card_draw(const struct draft_card *card, struct canvas *canvas, struct box box,
                     enum card_format format)
{
    const struct board *board = screen_board(card->screen);
    bool is_selected = card->choice == card->screen->list.selected;
    struct pen pen = is_selected ? BOLD(COLOUR_GOLD) : INK(COLOUR_STONE);
    canvas_window(canvas, box, pen, NULL);
    if (offer_is_rare(board->content, &board->state.drafts.offer)) {
        static const char mark[] = " * RARE * ";
        canvas_text(canvas, box.x + (box.width - canvas_measure(canvas, mark)) / 2,
                    box.y + box.height - 1, pen, mark);
    }
    struct sheet foot = measuring_sheet(canvas, box.width);
    write_foot(card, &foot, format);
    struct sheet sheet = {.canvas = canvas, .box = box_inside(box)};
    sheet.box.y--;
    sheet.box.height++;
    write_body(card, &sheet, format);
    sheet.row = int_max(sheet.row, sheet.box.height - foot.row);
    write_foot(card, &sheet, format);
}
