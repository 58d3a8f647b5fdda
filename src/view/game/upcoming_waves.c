#include "view/game/upcoming_waves.h"

#include "base/integer.h"
#include "core/combat/removal.h"
#include "core/game.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

enum {
    LONGEST_COUNTDOWN_TICKS = 999 * TICKS_PER_SECOND, /* a longer one shows as "waiting" */
    HEALTH_COLUMN = 21,
    ABOUT_COLUMN = 41,
};

int32_t upcoming_wave_count(const struct board *board)
{
    if (board->ruleset.horde > 0 || game_is_over(board)) {
        return 0;
    }
    return int_max(0, wave_preview_count(board));
}

bool wave_has_flyers(const struct board *board, int32_t number, int32_t route)
{
    struct wave_plan plan = wave_plan(board, number);
    bool flies = false;
    for (int32_t i = 0; i < plan.group_count; i++) {
        const struct wave_group *group = &plan.groups[i];
        bool takes_route =
            route == NONE || group->route == NONE || group->route % board->route_count == route;
        flies = flies || (takes_route && board->content->enemies[group->kind].flying);
    }
    return flies;
}

bool upcoming_wave_flies(const struct board *board)
{
    return upcoming_wave_count(board) > 0 &&
           wave_has_flyers(board, board->state.waves.number + 1, NONE);
}

struct wave_plan wave_plan_shown(const struct board *board, int32_t number)
{
    struct wave_plan plan = wave_plan(board, number);
    int32_t count = 0;
    for (int32_t i = 0; i < plan.group_count; i++) {
        struct wave_group group = plan.groups[i];
        struct wave_group *like = plan.groups;
        while (like < plan.groups + count &&
               (like->kind != group.kind || like->trait != group.trait || like->hp != group.hp)) {
            like++;
        }
        if (like < plan.groups + count) {
            like->count += group.count;
        } else {
            plan.groups[count++] = group;
        }
    }
    plan.group_count = count;
    return plan;
}

bool upcoming_wave_is_of_one_kind(const struct wave_plan *plan)
{
    bool is_alike = plan->group_count > 0;
    for (int32_t i = 1; i < plan->group_count; i++) {
        is_alike = is_alike && plan->groups[i].kind == plan->groups[0].kind;
    }
    return is_alike;
}

static int32_t group_lives(const struct board *board, const struct wave_group *group,
                           int32_t number)
{
    return int_saturate((int64_t)group->count * removal_leak_lives(board, group->kind, number));
}

/* What it would cost if the whole wave got through: "39 lives", or "all lives". */
static struct display_text stake_of(const struct board *board, const struct wave_plan *plan,
                                    int32_t number)
{
    if (plan->boss != NONE && number == board->ruleset.fatal_boss_wave) {
        return (struct display_text){"all lives"};
    }
    int32_t lives = 0;
    for (int32_t i = 0; i < plan->group_count; i++) {
        lives = int_add(lives, group_lives(board, &plan->groups[i], number));
    }
    return display_resource(LIVES, lives);
}

static void draw_wave(struct sheet *sheet, const struct board *board, int32_t number, bool is_named,
                      bool explains_stake)
{
    const struct content *content = board->content;
    struct wave_plan plan = wave_plan_shown(board, number);
    struct display_text stake = stake_of(board, &plan, number);
    sheet_put(sheet, INK(COLOUR_SILVER), "%s%d%s", explains_stake ? "Wave " : "", number,
              explains_stake && plan.boss == NONE && plan.theme == NONE ? "" : ":");
    if (plan.boss != NONE) {
        sheet_flow(sheet, BOLD(COLOUR_PINK), " BOSS");
    } else if (plan.theme != NONE) {
        sheet_flow(sheet, INK(COLOUR_SKY), " %s", content->themes[plan.theme].label.name);
    }
    sheet_flow_right(sheet, FAINT, "%s", explains_stake ? "" : stake.text);
    for (int32_t i = 0; i < plan.group_count && is_named; i++) {
        describe_enemy_group(sheet, content, &plan.groups[i]);
    }
    if (explains_stake) {
        sheet_flow(sheet, FAINT, "%s at stake", stake.text);
        sheet_end(sheet);
    }
}

void upcoming_waves_draw_brief(struct sheet *sheet, const struct board *board,
                               const struct wave_preview *preview)
{
    for (int32_t i = 0; i < int_min(preview->count, upcoming_wave_count(board)); i++) {
        draw_wave(sheet, board, board->state.waves.number + 1 + i, i < preview->named_count,
                  i == 0 && preview->explains_stake);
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
                    display_seconds_left(waves->countdown_ticks));
    }
}

/* An elite group is described by its trait, since its kind is usually in the wave as well. */
static const char *about_group(const struct content *content, const struct wave_group *group)
{
    return group->trait != NONE ? content->traits[group->trait].label.about
                                : content->enemies[group->kind].label.about;
}

static void write_group(struct sheet *sheet, const struct board *board,
                        const struct wave_group *group, int32_t number)
{
    const struct content *content = board->content;
    bool is_fatal = content->enemies[group->kind].boss && number == board->ruleset.fatal_boss_wave;
    struct sheet name = *sheet;
    struct sheet about = sheet_indented(sheet, ABOUT_COLUMN);
    name.box.width = HEALTH_COLUMN;
    describe_enemy_group(&name, content, group);
    sheet->column = HEALTH_COLUMN;
    struct display_text lives =
        display_resource(LIVES, removal_leak_lives(board, group->kind, number));
    sheet_put(sheet, PLAIN, "%5s HP  ", display_amount(group->hp).text);
    sheet_put(sheet, INK(COLOUR_CORAL), "%s", is_fatal ? "all lives" : lives.text);
    sheet_flow(&about, FAINT, "%s", about_group(content, group));
    sheet_end_indented(sheet, &about);
    sheet->row = int_max(sheet->row, name.row);
}

static void write_wave(struct sheet *sheet, const struct board *board, int32_t number)
{
    struct wave_plan plan = wave_plan_shown(board, number);
    sheet_put(sheet, BOLD(COLOUR_GOLD), "WAVE %d  ", number);
    sheet_put(sheet, INK(COLOUR_CORAL), "%s at stake. ", stake_of(board, &plan, number).text);
    if (plan.boss != NONE) {
        sheet_flow(
            sheet, BOLD(COLOUR_PINK), "%s. %s", board->content->enemies[plan.boss].label.name,
            number == board->ruleset.fatal_boss_wave ? "The last boss: it must die." : "A boss.");
        sheet_end(sheet);
    } else if (plan.theme != NONE && !upcoming_wave_is_of_one_kind(&plan)) {
        sheet_paragraph(sheet, INK(COLOUR_SKY), board->content->themes[plan.theme].label.about);
    } else {
        sheet_end(sheet);
    }
    for (int32_t i = 0; i < plan.group_count; i++) {
        write_group(sheet, board, &plan.groups[i], number);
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
