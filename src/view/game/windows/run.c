/* The window on the run so far: every effect in force, by its source, then the camps and the log.
 */
#include "core/economy/effects.h"
#include "view/game/panels/panels.h"
#include "view/game/party/panel.h"
#include "view/game/windows/window.h"
#include "view/guide/describe.h"

static void write_label(struct sheet *sheet, const struct label *label)
{
    sheet_put(sheet, BOLD(COLOUR_GOLD), "%s  ", label->name);
    sheet_paragraph(sheet, FAINT, label->about);
}

static void write_level(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct level *level = board->setup->level;
    if (level != NULL && level->kind != LEVEL_TUTORIAL) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "%s  ", level->title);
        sheet_paragraph(sheet, FAINT, level->about);
        describe_medals(sheet, level, board->state.medals);
        describe_level_limits(sheet, &board->ruleset);
    }
}

static void write_setup(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct content *content = board->content;
    int32_t commander = board_commander(board, screen->seat);
    if (board->ruleset.is_coop) {
        party_table_draw(screen, sheet);
        sheet_end(sheet);
    }
    if (commander != NONE) {
        write_label(sheet, &content->commanders[commander].label);
        describe_commander(sheet, content, commander);
    }
    if (board->ruleset.island != NONE) {
        write_label(sheet, &content->islands[board->ruleset.island].label);
        describe_effects(sheet, content, &content->islands[board->ruleset.island].effects, 1);
    }
    for (int32_t i = 0; i < board->ruleset.twist_count; i++) {
        const struct twist *twist = &content->twists[board->ruleset.twists[i]];
        write_label(sheet, &twist->label);
        describe_effects(sheet, content, &twist->effects, 1);
    }
    for (int32_t rank = 1; rank <= board->setup->rank; rank++) {
        describe_rank(sheet, content, rank);
    }
}

static void write_relics(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct content *content = board->content;
    for (int32_t i = 0; i < board->state.relic_count; i++) {
        const struct relic *relic = &content->relics[board->state.relics[i]];
        describe_relic_title(sheet, content, relic);
        describe_effects(sheet, content, &relic->effects, 1);
    }
    for (int32_t i = 0; i < content->counts[SECTION_FAMILIES]; i++) {
        const struct family *family = &content->families[i];
        int32_t held = effects_family_size(board, i);
        if (held > 1) {
            sheet_line(sheet, BOLD(COLOUR_SKY), "%s family: %d held", family->label.name, held);
            describe_effects(sheet, content, &family->bonus, held - 1);
        }
    }
}

static void write_trades(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    for (int32_t i = 0; i < board->content->counts[SECTION_MARKET]; i++) {
        const struct trade *trade = &board->content->trades[i];
        int32_t times = board->state.trades_made[i];
        if (times > 0 && trade->effects.count > 0) {
            sheet_line(sheet, BOLD(COLOUR_GOLD), "%s x%d", trade->label.name, times);
            describe_effects(sheet, board->content, &trade->effects, times);
        }
    }
}

static void write_run(const struct game_screen *screen, struct sheet *sheet)
{
    static window_writer *const parts[] = {write_level, write_setup, write_relics, write_trades};
    const struct board *board = screen_board(screen);
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        int32_t row = sheet->row;
        parts[i](screen, sheet);
        sheet->row += sheet->row > row;
    }
    details_draw_camps(sheet, board, board->camps.count);
    sheet_heading(sheet, "LOG");
    for (int32_t age = 0; age < screen->log.count; age++) {
        message_log_draw_line(sheet, message_log_line(&screen->log, age));
    }
}

static void press_log(struct game_screen *screen, struct key key)
{
    window_press_text(screen, key, GAME_LOG);
}

static void draw_log(struct game_screen *screen, struct canvas *canvas)
{
    window_draw_text(screen, canvas, CANVAS_MIN_COLUMNS, "Rules, relics, camps and log", write_run);
}

const struct window_kind log_window = {press_log, draw_log};
