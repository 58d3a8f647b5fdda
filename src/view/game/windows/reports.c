#include "view/game/windows/reports.h"

#include "base/integer.h"
#include "core/game.h"
#include "view/game/upcoming_waves.h"
#include "view/game/windows/window.h"
#include "view/guide/describe.h"

enum {
    NAME_COLUMNS = 8,
    AMOUNT_COLUMNS = 6,
    FULL_BAR_COLUMNS = 20,
    REPORT_COLUMNS = 60,
};

int32_t report_rank_kinds(const struct content *content, const int64_t damage[],
                          int32_t ranked[MAX_BUILDING_KINDS])
{
    int32_t count = 0;
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        if (damage[kind] <= 0) {
            continue;
        }
        int32_t place = count++;
        for (; place > 0 && damage[ranked[place - 1]] < damage[kind]; place--) {
            ranked[place] = ranked[place - 1];
        }
        ranked[place] = kind;
    }
    return count;
}

static void put_damage(struct sheet *sheet, const struct building_kind *kind, int32_t bar_columns,
                       int64_t damage, int64_t most_damage)
{
    enum colour colour = colour_of_hue(kind->look.colour);
    sheet_field(sheet, INK(colour), kind->label.name, NAME_COLUMNS, NAME_COLUMNS - 1);
    sheet_bar(sheet, colour, bar_columns, damage, most_damage);
    sheet_put(sheet, PLAIN, "%*s", AMOUNT_COLUMNS, display_amount(damage).text);
}

static void draw_damage_bars(struct sheet *sheet, const struct content *content,
                             const int64_t damage[], int32_t most)
{
    int32_t ranked[MAX_BUILDING_KINDS];
    int32_t count = int_min(report_rank_kinds(content, damage, ranked), most);
    for (int32_t i = 0; i < count; i++) {
        put_damage(sheet, &content->buildings[ranked[i]],
                   sheet->box.width - NAME_COLUMNS - AMOUNT_COLUMNS, damage[ranked[i]],
                   damage[ranked[0]]);
        sheet_end(sheet);
    }
}

void report_draw_totals(struct sheet *sheet, const struct board *board, int32_t most)
{
    int64_t damage[MAX_BUILDING_KINDS];
    for (int32_t kind = 0; kind < MAX_BUILDING_KINDS; kind++) {
        damage[kind] = board->state.tallies[kind].damage;
    }
    draw_damage_bars(sheet, board->content, damage, most);
}

void report_draw_brief(const struct game_screen *screen, struct sheet *sheet)
{
    const struct wave_report *report = &screen->frame->history.report;
    sheet_put(sheet, BOLD(COLOUR_GOLD), "WAVE %d", report->wave);
    sheet_right(sheet, FAINT, "%s report", screen_key(screen, GAME_REPORT).text);
    if (report->result.leak_count > 0) {
        sheet_line(sheet, INK(COLOUR_RED), "%d got through", report->result.leak_count);
    }
    draw_damage_bars(sheet, screen_board(screen)->content, report->damage, sheet_rows_left(sheet));
}

static void draw_leaks(struct sheet *sheet, const struct content *content,
                       const struct wave_report *report)
{
    if (report->result.leak_count == 0) {
        sheet_line(sheet, INK(COLOUR_GREEN), "Nothing got through.");
        return;
    }
    sheet_line(sheet, BOLD(COLOUR_GOLD), "GOT THROUGH: %d, for %d %s", report->result.leak_count,
               report->result.lives_lost, report->result.lives_lost == 1 ? "life" : "lives");
    for (int32_t i = 0; i < int_min(report->result.leak_count, HISTORY_MAX_LEAKS); i++) {
        const struct leaked_enemy *leak = &report->result.leaks[i];
        describe_enemy_title(sheet, content, leak->kind, leak->trait);
        sheet->column = int_max(sheet->column + 1, NAME_COLUMNS + 14);
        sheet_bar(sheet, COLOUR_RED, 10, leak->hp, leak->max_hp);
        sheet_line(sheet, PLAIN, " %d of %d HP left", leak->hp, leak->max_hp);
    }
    if (report->result.leak_count > HISTORY_MAX_LEAKS) {
        sheet_line(sheet, FAINT, "and %d more", report->result.leak_count - HISTORY_MAX_LEAKS);
    }
}

/* A table of each kind's damage in the wave, the gold invested in it, and their ratio. */
static void draw_damage_per_gold(struct sheet *sheet, const struct content *content,
                                 const struct wave_report *report)
{
    int32_t ranked[MAX_BUILDING_KINDS];
    int32_t count = report_rank_kinds(content, report->damage, ranked);
    if (count > 0) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "%-*s", NAME_COLUMNS + FULL_BAR_COLUMNS, "DAMAGE");
        sheet_line(sheet, FAINT, " dealt   spent    per $1");
    }
    for (int32_t i = 0; i < count; i++) {
        int64_t damage = report->damage[ranked[i]];
        int32_t gold = report->invested_gold[ranked[i]];
        put_damage(sheet, &content->buildings[ranked[i]], FULL_BAR_COLUMNS, damage,
                   report->damage[ranked[0]]);
        if (gold > 0) {
            sheet_put(sheet, INK(COLOUR_GOLD), "%8s", display_resource(GOLD, gold).text);
            sheet_put(sheet, BOLD(COLOUR_WHITE), "%10s",
                      display_tenths(int_saturate(damage * 10 / gold)).text);
        }
        sheet_end(sheet);
    }
}

static void write_report(const struct game_screen *screen, struct sheet *sheet)
{
    const struct content *content = screen_board(screen)->content;
    const struct wave_report *report = &screen->frame->history.report;
    if (report->wave == 0) {
        sheet_line(sheet, PLAIN, "No wave has ended yet.");
        return;
    }
    sheet_line(sheet, BOLD(COLOUR_WHITE), "Wave %d: %d slain, +$%d.", report->wave,
               report->result.kills, report->earned_gold);
    draw_leaks(sheet, content, report);
    sheet_end(sheet);
    draw_damage_per_gold(sheet, content, report);
    if (report->idle_count > 0) {
        sheet_end(sheet);
        sheet_put(sheet, BOLD(COLOUR_GOLD), "NEVER FIRED  ");
        for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
            if (report->idle[kind] > 0) {
                const struct building_kind *tower = &content->buildings[kind];
                sheet_flow(sheet, INK(colour_of_hue(tower->look.colour)), "%d %s  ",
                           report->idle[kind], tower->label.name);
            }
        }
        sheet_end(sheet);
        sheet_line(sheet, FAINT, "The panel calls each of them idle; %s visits them all.",
                   screen_key(screen, GAME_NEXT).text);
    }
}

static void press_report(struct game_screen *screen, struct key key)
{
    window_press_text(screen, key, GAME_REPORT);
    if (screen->window == WINDOW_NONE && game_is_over(screen->frame->board)) {
        screen_open_window(screen, WINDOW_ENDING); /* from which it was opened */
    }
}

static void draw_report(struct game_screen *screen, struct canvas *canvas)
{
    window_draw_text(screen, canvas, REPORT_COLUMNS, "Report", write_report);
}

const struct window_kind report_window = {press_report, draw_report};

static void write_scout(const struct game_screen *screen, struct sheet *sheet)
{
    upcoming_waves_draw_full(sheet, screen_board(screen));
}

static void press_scout(struct game_screen *screen, struct key key)
{
    window_press_text(screen, key, GAME_SCOUT);
}

static void draw_scout(struct game_screen *screen, struct canvas *canvas)
{
    window_draw_text(screen, canvas, CANVAS_MIN_COLUMNS, "The waves to come", write_scout);
}

const struct window_kind scout_window = {press_scout, draw_scout};
