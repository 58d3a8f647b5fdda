#include "view/game/pages/draft.h"

#include "base/integer.h"
#include "base/text.h"
#include "model/preview.h"
#include "view/common/display_text.h"
#include "view/game/moves.h"
#include "view/guide/prize_facts.h"

enum {
    CARD_COLUMNS = 26,
    CARD_ROWS = 19,
    TILE_PLACEMENT_STATUS_ROWS = 3,
};

/* The cards that fit side by side, which keep the selected one among them. */
struct spread {
    struct box box;
    int32_t first;
    int32_t count;
};

static struct spread spread_cards(const struct game_screen *screen)
{
    struct box page = screen->layout.page;
    int32_t offered = screen_board(screen)->state.drafts.offer.count;
    struct spread spread = {.count = int_clamp(page.width / CARD_COLUMNS, 1, offered)};
    spread.first = int_clamp(screen->list.selected - spread.count / 2, 0, offered - spread.count);
    spread.box = box_centred(page, spread.count * CARD_COLUMNS, CARD_ROWS + 1);
    return spread;
}

static bool click_card(struct game_screen *screen, struct point at)
{
    struct spread spread = spread_cards(screen);
    struct point within = {at.x - spread.box.x, at.y - spread.box.y};
    int32_t before = screen->list.selected;
    if (!point_inside(within, spread.box.width, spread.box.height)) {
        return false;
    }
    screen->list.selected = spread.first + within.x / CARD_COLUMNS;
    return screen->list.selected == before;
}

static void press_draft(struct game_screen *screen, struct key key)
{
    int32_t count = screen_board(screen)->state.drafts.offer.count;
    struct command skip = command_make(COMMAND_SKIP, NULL, (struct point){0, 0});
    if (page_key_is(screen, key, GAME_SELL)) {
        screen_issue(screen, &skip);
        screen->page = PAGE_NONE;
    } else if (page_key_is(screen, key, GAME_NEXT)) {
        screen->list.selected = (screen->list.selected + 1) % count;
    } else if (key.code == INPUT_CLICK ? click_card(screen, key.at)
                                       : page_press_list(screen, key, count, GAME_DRAFT)) {
        move_pick(screen, int_min(screen->list.selected, count - 1));
    }
}

/* What the tile would do where the hand would first hold it. The world is small: it is quick. */
static void draw_tile_placement_status(const struct game_screen *screen, struct sheet *sheet,
                                       int32_t tile)
{
    const struct board *board = screen_board(screen);
    struct cursor cursor = screen->cursor;
    struct plan plan;
    cursor_take_tool(&cursor, board, TOOL_TILE, tile);
    cursor_plan(&cursor, board, &plan);
    plan.commands[plan.count++] = plan.commands[0];
    plan.commands[0] = command_make(COMMAND_PICK, board->content->tiles[tile].label.id, cursor.at);
    struct preview preview = {0};
    preview_prepare(&preview, board, &plan);
    preview_compute(&preview);
    const struct route_figures *before = &preview.before;
    const struct route_figures *after = &preview.after;
    if (preview.refusals[1] != REFUSAL_NONE) {
        sheet_line(sheet, BOLD(COLOUR_RED), "Fits nowhere.");
    } else if (preview.seals) {
        sheet_paragraph(sheet, BOLD(COLOUR_RED), "Seals the map wherever it goes.");
    } else {
        struct pen pen = INK(COLOUR_MINT);
        bool is_shortest = after->shortest_steps != before->shortest_steps;
        sheet_put(sheet, pen, "%s %d -> %d", is_shortest ? "Route" : "Long",
                  is_shortest ? before->shortest_steps : before->longest_steps,
                  is_shortest ? after->shortest_steps : after->longest_steps);
        sheet_right(sheet, INK(after->count > before->count ? COLOUR_ORANGE : COLOUR_MINT),
                    "%d end%s", after->count, plural(after->count));
        sheet_line(sheet, pen, "Speed %d%% -> %d%%", before->speed_pct, after->speed_pct);
        sheet_line(sheet, pen, "Health %d%% -> %d%%", before->hp_pct, after->hp_pct);
    }
    preview_free(&preview);
}

static void survey_blocks(struct block_gains *gains, const struct board *board)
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
    }
}

static void draw_card(const struct game_screen *screen, struct canvas *canvas, struct box card,
                      int32_t choice)
{
    const struct content *content = screen_board(screen)->content;
    const struct offer *offer = &screen_board(screen)->state.drafts.offer;
    int32_t index = offer->choices[choice];
    bool is_selected = choice == screen->list.selected;
    canvas_window(canvas, card, is_selected ? BOLD(COLOUR_GOLD) : INK(COLOUR_STONE), NULL);
    struct sheet sheet = {.canvas = canvas, .box = box_inside(card)};
    sheet.box.height -= offer->section == SECTION_TILES ? TILE_PLACEMENT_STATUS_ROWS : 0;
    sheet_line(&sheet, is_selected ? PEN(COLOUR_GOLD, 0, PEN_REVERSE) : BOLD(COLOUR_WHITE),
               "%.1s %-*s", screen_key(screen, (enum game_action)(GAME_TOWER_1 + choice)).text,
               sheet.box.width, content_label(content, offer->section, index)->name);
    sheet_end(&sheet);
    prize_picture(&sheet, content, offer->section, index);
    sheet_end(&sheet);
    prize_facts(&sheet, content, offer->section, index);
    if (offer->section == SECTION_TILES) {
        sheet.row = sheet.box.height;
        sheet.box.height += TILE_PLACEMENT_STATUS_ROWS;
        draw_tile_placement_status(screen, &sheet, index);
    } else if (offer->section == SECTION_BLOCKS && screen->block_gains.steps[choice] != NONE) {
        sheet.row = int_max(sheet.row, sheet.box.height - 1);
        int32_t steps = screen->block_gains.steps[choice];
        if (steps > 0) {
            sheet_line(&sheet, INK(COLOUR_MINT), "Route: at best %+d", steps);
        } else {
            sheet_line(&sheet, FAINT, "Route: no gain yet");
        }
    }
}

static void draw_draft(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {
        {LIST_RIGHT, "next"}, {LIST_CHOOSE, "take it"}, {LIST_BACK, "look at the board"}};
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    struct spread spread = spread_cards(screen);
    survey_blocks(&screen->block_gains, board);
    canvas_fill(
        canvas,
        (struct box){spread.box.x - 1, spread.box.y, spread.box.width + 2, spread.box.height}, ' ',
        INK(COLOUR_DEFAULT));
    struct sheet title = {.canvas = canvas, .box = spread.box};
    sheet_put(&title, BOLD(COLOUR_GOLD), "CHOOSE A %s",
              drafts->offer.section == SECTION_BLOCKS  ? "BLOCK"
              : drafts->offer.section == SECTION_TILES ? "TILE"
                                                       : "RELIC");
    if (spread.count < drafts->offer.count) {
        sheet_put(&title, INK(COLOUR_WHITE), "  < %d of %d >", screen->list.selected + 1,
                  drafts->offer.count);
    }
    if (drafts->queued > 0) {
        sheet_right(&title, INK(COLOUR_GREY), "%d more draft%s to come", drafts->queued,
                    plural(drafts->queued));
    }
    for (int32_t i = 0; i < spread.count; i++) {
        struct box card = {spread.box.x + i * CARD_COLUMNS, spread.box.y + 1, CARD_COLUMNS,
                           spread.box.height - 1};
        draw_card(screen, canvas, card, spread.first + i);
    }
    struct display_text skip;
    text_format(skip.text, sizeof skip.text, "skip for %d gold",
                board->content->rules.economy.skip_gold);
    struct point at = {page_hints(screen, canvas, hints, COUNT_OF(hints)),
                       screen->layout.foot.y + 2};
    keymap_draw_hints(&game_keymap, screen->settings, canvas, at,
                      &(struct key_hint){GAME_SELL, skip.text}, 1);
}

const struct page_kind draft_page = {press_draft, draw_draft};
