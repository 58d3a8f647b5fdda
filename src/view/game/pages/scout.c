#include "view/game/pages/scout.h"

#include "base/integer.h"
#include "view/common/display_text.h"
#include "view/game/upcoming_waves.h"
#include "view/guide/enemy_facts.h"

enum {
    HEALTH_COLUMN = 26,
    ABOUT_COLUMN = 37,
};

/* An elite's kind is mostly in the wave too, so its line tells of the trait. */
static const char *about_group(const struct content *content, const struct wave_group *group)
{
    return group->trait != NONE ? content->traits[group->trait].label.about
                                : content->enemies[group->kind].label.about;
}

static void write_group(struct sheet *sheet, const struct content *content,
                        const struct wave_group *group)
{
    sheet_put(sheet, PLAIN, "%3d ", group->count);
    enemy_title(sheet, content, group->kind, group->trait);
    sheet->column = int_max(sheet->column, HEALTH_COLUMN);
    sheet_put(sheet, PLAIN, " %5s HP", display_amount(group->hp).text);
    struct sheet about = sheet_indented(sheet, int_max(sheet->column + 1, ABOUT_COLUMN));
    sheet_flow(&about, FAINT, "%s", about_group(content, group));
    sheet->row = about.row;
    sheet_end(sheet);
}

static void write_wave(struct sheet *sheet, const struct board *board, int32_t number)
{
    struct wave_plan plan = wave_plan(board, number);
    sheet_put(sheet, BOLD(COLOUR_GOLD), "WAVE %d  ", number);
    if (plan.boss != NONE) {
        sheet_line(sheet, BOLD(COLOUR_PINK), "A boss.");
    } else if (plan.theme != NONE && !upcoming_wave_is_of_one_kind(&plan)) {
        sheet_paragraph(sheet, INK(COLOUR_SKY), board->content->themes[plan.theme].label.about);
    } else {
        sheet_end(sheet);
    }
    for (int32_t i = 0; i < plan.group_count; i++) {
        write_group(sheet, board->content, &plan.groups[i]);
    }
}

static void write_waves(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    int32_t count = upcoming_wave_count(board);
    for (int32_t i = 0; i < count; i++) {
        sheet->row += i > 0;
        write_wave(sheet, board, board->state.waves.number + 1 + i);
    }
    if (count == 0) {
        sheet_line(sheet, PLAIN, "No more waves are to come.");
    }
}

static void press_scout(struct game_screen *screen, struct key key)
{
    page_press_scrolled(screen, key, GAME_SCOUT);
}

static void draw_scout(struct game_screen *screen, struct canvas *canvas)
{
    page_draw_text(screen, canvas, CANVAS_MIN_COLUMNS, "The waves to come", write_waves);
}

const struct page_kind scout_page = {press_scout, draw_scout};
