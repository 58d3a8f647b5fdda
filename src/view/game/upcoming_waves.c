#include "view/game/upcoming_waves.h"

#include "base/integer.h"
#include "core/game.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

enum {
    LONGEST_COUNTDOWN_TICKS = 999 * TICKS_PER_SECOND, /* a longer one shows as "waiting" */
    HEALTH_COLUMN = 26,
    ABOUT_COLUMN = 37,
};

int32_t upcoming_wave_count(const struct board *board)
{
    if (board->ruleset.horde > 0 || game_is_over(board)) {
        return 0;
    }
    return int_max(0, wave_preview_count(board));
}

bool wave_has_flyers(const struct board *board, int32_t number)
{
    struct wave_plan plan = wave_plan(board, number);
    bool flies = false;
    for (int32_t i = 0; i < plan.group_count; i++) {
        flies = flies || board->content->enemies[plan.groups[i].kind].flying;
    }
    return flies;
}

bool upcoming_wave_flies(const struct board *board)
{
    return upcoming_wave_count(board) > 0 && wave_has_flyers(board, board->state.waves.number + 1);
}

bool upcoming_wave_is_of_one_kind(const struct wave_plan *plan)
{
    bool is_alike = plan->group_count > 0;
    for (int32_t i = 1; i < plan->group_count; i++) {
        is_alike = is_alike && plan->groups[i].kind == plan->groups[0].kind;
    }
    return is_alike;
}

static void draw_wave(struct sheet *sheet, const struct board *board, int32_t number)
{
    const struct content *content = board->content;
    struct wave_plan plan = wave_plan(board, number);
    sheet_put(sheet, INK(COLOUR_GREY), "%2d", number);
    for (int32_t i = 0; i < plan.group_count; i++) {
        const struct wave_group *group = &plan.groups[i];
        const struct enemy_kind *kind = &content->enemies[group->kind];
        if (!kind->boss && sheet->column + (group->count > 9 ? 4 : 3) <= sheet->box.width) {
            sheet_put(sheet, INK(COLOUR_DEFAULT), " %d", group->count);
            sheet_put(sheet,
                      PEN(colour_of_hue(kind->look.colour), 0,
                          PEN_BOLD | (group->trait != NONE ? PEN_UNDERLINE : 0)),
                      "%c", kind->look.glyph[0]);
        }
    }
    if (plan.boss != NONE) {
        sheet->column = int_min(sheet->column, sheet->box.width - 6);
        sheet_right(sheet, BOLD(COLOUR_PINK), " BOSS");
    } else {
        sheet_right(sheet, INK(COLOUR_SKY), "%s",
                    plan.theme != NONE ? content->themes[plan.theme].label.name : "");
    }
}

void upcoming_waves_draw_brief(struct sheet *sheet, const struct board *board)
{
    for (int32_t i = 0; i < upcoming_wave_count(board); i++) {
        draw_wave(sheet, board, board->state.waves.number + 1 + i);
    }
}

void upcoming_waves_draw_countdown(struct sheet *sheet, const struct board *board)
{
    const struct waves *waves = &board->state.waves;
    if (upcoming_wave_count(board) == 0) {
        sheet_heading(sheet, board->ruleset.horde > 0 ? "THE HORDE"
                             : game_is_over(board)    ? "THE END"
                                                      : "THE LAST WAVE");
        sheet_line(sheet, INK(COLOUR_DEFAULT), "%s slain", display_amount(board->state.kills).text);
        return;
    }
    sheet_put(sheet, BOLD(COLOUR_GOLD), "NEXT WAVES");
    if (waves->countdown_ticks == NONE || waves->countdown_ticks > LONGEST_COUNTDOWN_TICKS ||
        (board->state.drafts.open && waves->open_count == 0)) {
        sheet_right(sheet, INK(COLOUR_GREY), "waiting");
    } else {
        sheet_right(sheet, BOLD(COLOUR_WHITE), "in %ds",
                    (waves->countdown_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    }
}

/* An elite group is described by its trait, since its kind is usually in the wave as well. */
static const char *about_group(const struct content *content, const struct wave_group *group)
{
    return group->trait != NONE ? content->traits[group->trait].label.about
                                : content->enemies[group->kind].label.about;
}

static void write_group(struct sheet *sheet, const struct content *content,
                        const struct wave_group *group)
{
    sheet_put(sheet, PLAIN, "%3d ", group->count);
    describe_enemy_title(sheet, content, group->kind, group->trait);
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
        sheet_line(sheet, BOLD(COLOUR_PINK), "%s",
                   number == board->ruleset.fatal_boss_wave ? "The last boss: it must die."
                                                            : "A boss.");
    } else if (plan.theme != NONE && !upcoming_wave_is_of_one_kind(&plan)) {
        sheet_paragraph(sheet, INK(COLOUR_SKY), board->content->themes[plan.theme].label.about);
    } else {
        sheet_end(sheet);
    }
    for (int32_t i = 0; i < plan.group_count; i++) {
        write_group(sheet, board->content, &plan.groups[i]);
    }
}

void upcoming_waves_draw_full(struct sheet *sheet, const struct board *board)
{
    int32_t count = upcoming_wave_count(board);
    for (int32_t i = 0; i < count; i++) {
        sheet->row += i > 0;
        write_wave(sheet, board, board->state.waves.number + 1 + i);
    }
    if (count == 0) {
        sheet_line(sheet, PLAIN, "No more waves are to come.");
    }
}
