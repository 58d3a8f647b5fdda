/* The draft window: a card for each choice, with its picture and what it would do. */
#include "base/integer.h"
#include "base/text.h"
#include "core/build/construction.h"
#include "core/build/routes.h"
#include "model/best_places.h"
#include "view/common/display_text.h"
#include "view/game/input/controls.h"
#include "view/game/windows/window.h"
#include "view/guide/describe.h"

enum {
    MIN_CARD_COLUMNS = 26,
    MAX_CARD_COLUMNS = 34,
    CARD_ROWS = 19,
};

/* The cards that fit side by side, scrolled so that the selected one is among them. */
struct card_row {
    struct box box;
    int32_t first;
    int32_t count;
    int32_t card_columns;
};

/* Ways to write a card, from the fullest to the shortest. The first that fits is used. */
struct card_format {
    bool has_gap; /* under the picture */
    bool has_about;
    bool is_brief; /* it has no emblem, and only names a tile's squares */
};

static struct card_row visible_cards(const struct game_screen *screen)
{
    struct box area = screen->layout.window;
    int32_t offered = screen_board(screen)->state.drafts.offer.count;
    struct card_row cards = {.count = int_clamp(area.width / MIN_CARD_COLUMNS, 1, offered)};
    cards.first = int_clamp(screen->list.selected - cards.count / 2, 0, offered - cards.count);
    cards.card_columns = int_clamp(area.width / cards.count, MIN_CARD_COLUMNS, MAX_CARD_COLUMNS);
    cards.box = box_centred(area, cards.count * cards.card_columns, CARD_ROWS + 1);
    return cards;
}

static bool click_card(struct game_screen *screen, struct point at)
{
    struct card_row cards = visible_cards(screen);
    struct point within = {at.x - cards.box.x, at.y - cards.box.y};
    int32_t before = screen->list.selected;
    if (!point_inside(within, cards.box.width, cards.box.height)) {
        return false;
    }
    screen->list.selected = cards.first + within.x / cards.card_columns;
    return screen->list.selected == before;
}

static void press_draft(struct game_screen *screen, struct key key)
{
    int32_t count = screen_board(screen)->state.drafts.offer.count;
    struct command skip = {.kind = COMMAND_SKIP};
    if (window_key_is(screen, key, GAME_SELL)) {
        screen_issue(screen, &skip);
        screen->window = WINDOW_NONE;
    } else if (window_key_is(screen, key, GAME_NEXT)) {
        screen->list.selected = (screen->list.selected + 1) % count;
    } else if (key.code == INPUT_CLICK ? click_card(screen, key.at)
                                       : window_press_list(screen, key, count, GAME_DRAFT)) {
        controls_pick(screen, int_min(screen->list.selected, count - 1));
    }
}

/*
 * Previews a tile at its best place, where the cursor would start. Tile maps are small, so this is
 * fast enough to do while drawing.
 */
static void draw_tile_outcome(const struct game_screen *screen, struct sheet *sheet, int32_t tile)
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
    const struct route_figures *before = &preview.before;
    const struct route_figures *after = &preview.after;
    if (preview.refusals[1] != REFUSAL_NONE) {
        sheet_line(sheet, BOLD(COLOUR_RED), "Fits nowhere.");
    } else if (preview.seals) {
        sheet_paragraph(sheet, BOLD(COLOUR_RED), "Seals the map wherever it goes.");
    } else {
        struct pen pen = INK(COLOUR_MINT);
        if (routes_rewarded_forks(board, after->count) >
            routes_rewarded_forks(board, before->count)) {
            describe_fork_reward(sheet, &board->content->rules.roads);
        }
        bool is_shortest = after->shortest_steps != before->shortest_steps;
        sheet_flow(sheet, pen, "%s %d -> %d steps. ", is_shortest ? "Route" : "Longest route",
                   is_shortest ? before->shortest_steps : before->longest_steps,
                   is_shortest ? after->shortest_steps : after->longest_steps);
        if (after->count != before->count) {
            sheet_flow(sheet, after->count > before->count ? INK(COLOUR_ORANGE) : pen,
                       "Spawns %d -> %d. ", before->count, after->count);
        }
        sheet_paragraph(sheet, pen, display_enemy_change(before, after).text);
    }
    preview_free(&preview);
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
    }
}

/* The foot of a card: what the choice would do on this board. */
static void write_outcome(const struct game_screen *screen, struct sheet *sheet, int32_t choice)
{
    const struct board *board = screen_board(screen);
    const struct offer *offer = &board->state.drafts.offer;
    int32_t index = offer->choices[choice];
    int32_t steps = offer->section == SECTION_BLOCKS ? screen->block_gains.steps[choice] : NONE;
    if (offer->section == SECTION_TILES) {
        draw_tile_outcome(screen, sheet, index);
    } else if (offer->section == SECTION_BUILDINGS) {
        struct purse price = price_of_tier(board, index, 0);
        sheet_put(sheet, PLAIN, "Each costs ");
        sheet_price(sheet, &price, NULL);
        sheet_end(sheet);
    } else if (offer->section == SECTION_RELICS && board->content->relics[index].family != NONE) {
        describe_family_offer(sheet, board, board->content->relics[index].family);
    } else if (steps > 0) {
        sheet_line(sheet, INK(COLOUR_MINT), "Route: at best %+d", steps);
    } else if (steps != NONE) {
        sheet_line(sheet, FAINT, "Route: no gain yet");
    }
}

static void write_body(struct sheet *sheet, const struct board *board, int32_t choice,
                       const struct card_format *format)
{
    enum section section = board->state.drafts.offer.section;
    int32_t index = board->state.drafts.offer.choices[choice];
    if (!format->is_brief || section == SECTION_BLOCKS || section == SECTION_TILES) {
        describe_choice_picture(sheet, board->content, section, index);
        sheet->row += format->has_gap;
    }
    describe_choice_facts(sheet, board->content, section, index, format->is_brief);
    if (format->has_about) {
        sheet_paragraph(sheet, FAINT, content_label(board->content, section, index)->about);
    }
}

static const struct card_format *
fitting_format(const struct sheet *sheet, const struct board *board, int32_t choice, int32_t rows)
{
    static const struct card_format formats[] = {{true, true, false},  {false, true, false},
                                                 {true, false, false}, {false, false, false},
                                                 {true, true, true},   {false, false, true}};
    const struct card_format *format = formats;
    for (; format < &formats[COUNT_OF(formats) - 1]; format++) {
        struct sheet trial = {.canvas = sheet->canvas, .box.width = sheet->box.width};
        write_body(&trial, board, choice, format);
        if (trial.row <= rows) {
            break;
        }
    }
    return format;
}

static void draw_card(const struct game_screen *screen, struct canvas *canvas, struct box card,
                      int32_t choice)
{
    const struct board *board = screen_board(screen);
    const struct offer *offer = &board->state.drafts.offer;
    bool is_selected = choice == screen->list.selected;
    canvas_window(canvas, card, is_selected ? BOLD(COLOUR_GOLD) : INK(COLOUR_STONE),
                  offer_is_rare(board->content, offer) ? "* RARE *" : NULL);
    struct sheet sheet = {.canvas = canvas, .box = box_inside(card)};
    if (is_selected) {
        sheet_set_cursor(&sheet);
    }
    struct pen heading = is_selected ? PEN(COLOUR_GOLD, 0, PEN_REVERSE) : BOLD(COLOUR_WHITE);
    sheet_field(&sheet, heading, screen_key(screen, (enum game_action)(GAME_TOWER_1 + choice)).text,
                2, 1);
    sheet_field(&sheet, heading,
                content_label(board->content, offer->section, offer->choices[choice])->name,
                sheet.box.width, sheet.box.width);
    sheet_end(&sheet);
    struct sheet foot = {.canvas = canvas, .box.width = sheet.box.width};
    write_outcome(screen, &foot, choice);
    write_body(&sheet, board, choice,
               fitting_format(&sheet, board, choice, sheet_rows_left(&sheet) - foot.row));
    sheet.row = int_max(sheet.row, sheet.box.height - foot.row);
    write_outcome(screen, &sheet, choice);
}

static void put_title(struct sheet *sheet, const struct content *content, const struct offer *offer)
{
    sheet_put(sheet, BOLD(COLOUR_GOLD), "CHOOSE A ");
    for (const char *letter = display_offer_noun(content, offer); *letter != '\0'; letter++) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "%c", text_upper(*letter));
    }
    if (offer_is_rare(content, offer)) {
        sheet_put(sheet, INK(COLOUR_YELLOW), " for killing a boss");
    } else if (offer->section == SECTION_BUILDINGS) {
        sheet_put(sheet, INK(COLOUR_SILVER), " to unlock for this run");
    }
}

static void draw_draft(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {
        {LIST_RIGHT, "next"}, {LIST_CHOOSE, "take it"}, {LIST_BACK, "look at the board"}};
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    struct card_row cards = visible_cards(screen);
    update_block_gains(&screen->block_gains, board);
    canvas_fill(canvas, screen->layout.window, ' ', INK(COLOUR_DEFAULT));
    struct sheet title = {.canvas = canvas, .box = cards.box};
    put_title(&title, board->content, &drafts->offer);
    if (cards.count < drafts->offer.count) {
        sheet_put(&title, INK(COLOUR_WHITE), "  < %d of %d >", screen->list.selected + 1,
                  drafts->offer.count);
    }
    if (drafts->queued > 0) {
        sheet_right(&title, INK(COLOUR_GREY), "%d more draft%s to come", drafts->queued,
                    plural(drafts->queued));
    }
    for (int32_t i = 0; i < cards.count; i++) {
        struct box card = {cards.box.x + i * cards.card_columns, cards.box.y + 1,
                           cards.card_columns, cards.box.height - 1};
        draw_card(screen, canvas, card, cards.first + i);
    }
    struct display_text skip;
    text_format(skip.text, sizeof skip.text, "skip for $%d",
                board->content->rules.economy.skip_gold);
    int32_t x = window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
    window_draw_game_hint(screen, canvas, x, GAME_SELL, skip.text);
}

const struct window_kind draft_window = {press_draft, draw_draft};
