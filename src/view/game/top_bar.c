#include "view/game/top_bar.h"

#include "base/text.h"
#include "core/waves/wave_source.h"
#include "view/common/display_text.h"

enum {
    FEW_LIVES = 5,
};

/* Ways to write the figures, from the roomiest to the tightest. */
struct style {
    const char *gap;
    bool has_names;
    bool has_points;
};

static struct pen on_bar(const struct canvas *canvas, enum colour ink)
{
    return canvas->colours == 0 ? PEN(0, 0, PEN_REVERSE) : PEN(ink, COLOUR_BAR, PEN_BOLD);
}

static void put_figures(struct sheet *sheet, const struct board *board, const struct style *style)
{
    static const char *const names[] = {"Gold", "Wood", "Stone", "Crystal", "Points"};
    const int32_t *amounts = board_purse(board, 0)->amounts;
    struct pen label = on_bar(sheet->canvas, COLOUR_WHITE);
    if (board->ruleset.horde > 0) {
        sheet_put(sheet, label, "Horde %d", board->enemies.pool.active);
    } else if (board->ruleset.last_wave < MAX_WAVE) {
        sheet_put(sheet, label, "Wave %d/%d", board->state.waves.number, board->ruleset.last_wave);
    } else {
        sheet_put(sheet, label, "Wave %d", board->state.waves.number);
    }
    sheet_put(sheet, label, "%s", style->gap);
    sheet_put(sheet,
              amounts[LIVES] <= FEW_LIVES && sheet->canvas->colours > 0
                  ? PEN(COLOUR_WHITE, COLOUR_DARK_RED, PEN_BOLD)
                  : label,
              "Lives %s", display_amount(amounts[LIVES]).text);
    for (int32_t resource = GOLD; resource < POINTS + style->has_points; resource++) {
        struct pen pen = on_bar(sheet->canvas, colour_of_resource(resource));
        struct display_text amount = display_amount(amounts[resource]);
        if (style->has_names || resource == GOLD) {
            sheet_put(sheet, pen, "%s%s %s", style->gap, names[resource], amount.text);
        } else {
            sheet_put(sheet, pen, "%s%s%c", style->gap, amount.text, resource_names[resource][0]);
        }
    }
}

static struct display_text badge_of(const struct game_screen *screen)
{
    struct display_text badge = {""};
    enum outcome outcome = screen->frame->board->state.outcome;
    int32_t speed_pct = screen->pace.speed_pct;
    if (screen->overrides.badge != NULL) {
        text_copy(badge.text, sizeof badge.text, screen->overrides.badge);
    } else if (outcome != OUTCOME_PLAYING) {
        text_copy(badge.text, sizeof badge.text, outcome == OUTCOME_WON ? "VICTORY" : "DEFEAT");
    } else if (speed_pct != 100) {
        text_format(badge.text, sizeof badge.text, "%s%sx",
                    screen->sent_pace.paused ? "PAUSED " : "", display_tenths(speed_pct / 10).text);
    } else if (screen->sent_pace.paused) {
        text_copy(badge.text, sizeof badge.text, "PAUSED");
    }
    return badge;
}

void top_bar_draw(const struct game_screen *screen, struct canvas *canvas)
{
    static const struct style styles[] = {
        {"  ", true, true}, {"  ", true, false}, {"  ", false, true}, {" ", false, false}};
    canvas_fill(canvas, screen->layout.top, ' ', on_bar(canvas, COLOUR_WHITE));
    struct display_text badge = badge_of(screen);
    struct box box = {screen->layout.top.x + 1, screen->layout.top.y, screen->layout.top.width - 2,
                      0};
    int32_t room = box.width - canvas_measure(canvas, badge.text) - 1;
    const struct style *style = styles;
    for (; style < &styles[COUNT_OF(styles) - 1]; style++) {
        struct sheet trial = {.canvas = canvas, .box = box};
        put_figures(&trial, screen_board(screen), style);
        if (trial.column <= room) {
            break;
        }
    }
    box.height = 1;
    struct sheet sheet = {.canvas = canvas, .box = box};
    put_figures(&sheet, screen_board(screen), style);
    sheet_right(&sheet, on_bar(canvas, COLOUR_WHITE), "%s", badge.text);
}
