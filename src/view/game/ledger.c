#include "view/game/ledger.h"

#include "base/integer.h"
#include "view/common/tree_picture.h"
#include "view/game/card.h"
#include "view/game/crowd.h"
#include "view/game/minimap.h"
#include "view/game/report.h"
#include "view/guide/relic_facts.h"

enum {
    MIND_COLUMNS = 30,
    MIND_HEAD_ROWS = 4,
    MINIMAP_ROWS = 10,
    CAMPS_SHOWN = 4,
    KINDS_SHOWN = 6,
};

void ledger_draw_camps(struct sheet *sheet, const struct board *board, int32_t most)
{
    if (board->camps.count == 0) {
        return;
    }
    sheet_put(sheet, BOLD(COLOUR_GOLD), "PROCESSING");
    if (board->camps.count > most) {
        sheet_right(sheet, FAINT, "%d of %d camps", most, board->camps.count);
    } else {
        sheet_end(sheet);
    }
    for (int32_t i = 0; i < int_min(board->camps.count, most); i++) {
        const struct building *camp = &board->buildings[board->camps.items[i].slot];
        sheet_sprite(sheet,
                     sprite_of_building(board_kind_of(board, camp), board_level_of(board, camp)));
        sheet_put(sheet, INK(COLOUR_GREY), "%3d,%-3d", camp->at.x, camp->at.y);
        card_draw_queue(sheet, &camp->camp);
        sheet_line(sheet,
                   INK(camp->camp.worker.state == WORKER_CUT_OFF ? COLOUR_RED : COLOUR_DEFAULT),
                   " %s", card_worker_words(&camp->camp.worker));
    }
    sheet_end(sheet);
}

static void draw_relics(struct sheet *sheet, const struct board *board)
{
    if (board->state.relic_count > 0) {
        sheet_heading(sheet, "RELICS");
    }
    for (int32_t i = 0; i < board->state.relic_count; i++) {
        const struct relic *relic = &board->content->relics[board->state.relics[i]];
        sheet_flow(sheet, INK(relic_is_bane(relic) ? COLOUR_RED : COLOUR_VIOLET), "%s%s",
                   relic->label.name, i + 1 < board->state.relic_count ? ", " : "");
    }
}

static void draw_mind(struct canvas *canvas, struct box box, const struct board *board,
                      int32_t slot)
{
    struct sheet sheet = {.canvas = canvas, .box = box};
    if (slot == NONE) {
        sheet_paragraph(&sheet, INK(COLOUR_GREY), "No enemy on the board does more than walk.");
        return;
    }
    const struct brain *brain = &board->brains.records[board->enemies.records[slot].brain];
    sheet.box.height = int_min(box.height, MIND_HEAD_ROWS - 1);
    card_draw_enemy(&sheet, board, slot);
    box.y += MIND_HEAD_ROWS - 1;
    box.height -= MIND_HEAD_ROWS - 1;
    tree_picture_draw(canvas, box, board->content, &board->content->trees[brain->tree],
                      brain->running_node, NONE);
}

/* With no second panel, a window over the half of the board that the thinker is not in. */
static void draw_mind_window(const struct game_screen *screen, struct canvas *canvas, int32_t slot)
{
    const struct board *board = screen_board(screen);
    struct box window = screen->layout.board;
    struct box view = screen->viewport.cells;
    int32_t rows = MIND_HEAD_ROWS;
    if (slot == NONE || board_enemy_at(board, slot).x < view.x + view.width / 2) {
        window.x += window.width - MIND_COLUMNS;
    }
    if (slot != NONE) {
        int32_t tree = board->brains.records[board->enemies.records[slot].brain].tree;
        rows += 1 + board->content->trees[tree].node_count;
    }
    window.width = MIND_COLUMNS;
    window.height = int_min(window.height, rows);
    canvas_window(canvas, window, INK(COLOUR_PINK), "Mind");
    draw_mind(canvas, (struct box){window.x + 1, window.y + 1, window.width - 2, window.height - 2},
              board, slot);
}

static void draw_log(const struct game_screen *screen, struct canvas *canvas)
{
    struct sheet sheet = {.canvas = canvas, .box = screen->layout.log};
    /* The newest line is just above, in the foot. */
    for (int32_t age = 1; age < screen->log.count && sheet_rows_left(&sheet) > 0; age++) {
        message_log_draw_line(&sheet, message_log_line(&screen->log, age));
    }
}

static void draw_wide_panel(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    struct sheet sheet = {.canvas = canvas, .box = screen->layout.wide_panel};
    if (screen->viewport.scrolls) {
        minimap_draw(&sheet, board, &screen->viewport, MINIMAP_ROWS);
        sheet_end(&sheet);
    }
    sheet_put(&sheet, BOLD(COLOUR_GOLD), "TOWERS");
    sheet_right(&sheet, INK(COLOUR_GREY), "damage");
    report_draw_totals(&sheet, board, KINDS_SHOWN);
    sheet_end(&sheet);
    ledger_draw_camps(&sheet, board, CAMPS_SHOWN);
    draw_relics(&sheet, board);
}

void ledger_draw(const struct game_screen *screen, struct canvas *canvas)
{
    struct box wide = screen->layout.wide_panel;
    int32_t thinker =
        screen->shows_mind ? crowd_thinker(screen_board(screen), screen->cursor.at) : NONE;
    if (screen->layout.log.width > 0) {
        draw_log(screen, canvas);
    }
    if (wide.width == 0) {
        if (screen->shows_mind) {
            draw_mind_window(screen, canvas, thinker);
        }
        return;
    }
    canvas_fill(canvas, (struct box){wide.x - 1, wide.y, 1, wide.height},
                canvas->utf8 ? 0x2502 : '|', INK(COLOUR_STONE));
    if (screen->shows_mind) {
        draw_mind(canvas, wide, screen_board(screen), thinker);
    } else {
        draw_wide_panel(screen, canvas);
    }
}
