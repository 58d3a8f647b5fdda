#include "view/game/pages/records.h"

#include "view/game/ledger.h"
#include "view/game/report.h"
#include "view/guide/relic_facts.h"

enum {
    REPORT_COLUMNS = 60,
    LOG_COLUMNS = 80,
};

static void press_report(struct game_screen *screen, struct key key)
{
    page_press_scrolled(screen, key, GAME_REPORT);
}

static void draw_report(struct game_screen *screen, struct canvas *canvas)
{
    page_draw_text(screen, canvas, REPORT_COLUMNS, "Report", report_draw_full);
}

const struct page_kind report_page = {press_report, draw_report};

static void write_log(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    for (int32_t i = 0; i < board->state.relic_count; i++) {
        const struct relic *relic = &board->content->relics[board->state.relics[i]];
        sheet_line(sheet, BOLD(COLOUR_VIOLET), "%s", relic->label.name);
        relic_effects(sheet, board->content, relic);
    }
    if (board->state.relic_count > 0) {
        sheet_end(sheet);
    }
    ledger_draw_camps(sheet, board, board->camps.count);
    sheet_heading(sheet, "LOG");
    for (int32_t age = 0; age < screen->log.count; age++) {
        message_log_draw_line(sheet, message_log_line(&screen->log, age));
    }
}

static void press_log(struct game_screen *screen, struct key key)
{
    page_press_scrolled(screen, key, GAME_LOG);
}

static void draw_log(struct game_screen *screen, struct canvas *canvas)
{
    page_draw_text(screen, canvas, LOG_COLUMNS, "Relics, camps and log", write_log);
}

const struct page_kind log_page = {press_log, draw_log};

static void press_quit(struct game_screen *screen, struct key key)
{
    if (page_key_is(screen, key, GAME_CONFIRM)) {
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_LEAVE});
    } else {
        screen->page = PAGE_NONE;
    }
}

static void draw_quit(struct game_screen *screen, struct canvas *canvas)
{
    const char *question = screen->overrides.quit_question;
    if (question == NULL) {
        question = screen->kind == GAME_VERSUS ? "Leave the match?" : "Save and leave?";
    }
    struct box window = box_centred(screen->layout.board, 44, 6);
    canvas_window(canvas, window, INK(COLOUR_GOLD), "Quit");
    struct sheet sheet = {.canvas = canvas, .box = box_inside(window)};
    sheet_end(&sheet);
    sheet_line(&sheet, BOLD(COLOUR_WHITE), "%s", question);
    sheet_put(&sheet, BOLD(COLOUR_GOLD), "%s", screen_key(screen, GAME_CONFIRM).text);
    sheet_put(&sheet, INK(COLOUR_DEFAULT), " for yes; any other key plays on.");
}

const struct page_kind quit_page = {press_quit, draw_quit};
