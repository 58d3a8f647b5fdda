/* What a level asks of the player: its waves, its towers and its medals. */
#include "base/text.h"
#include "core/build/construction.h"
#include "core/command.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

void describe_medal_marks(struct sheet *sheet, int32_t count, uint32_t held, enum colour paper)
{
    for (int32_t i = 0; i < count; i++) {
        bool is_held = (held >> i & 1) != 0;
        sheet_character(sheet,
                        is_held ? PEN(COLOUR_YELLOW, paper, PEN_BOLD) : PEN(COLOUR_GREY, paper, 0),
                        is_held ? '*' : '-');
    }
}

struct display_text describe_medal(const struct level *level, int32_t medal)
{
    struct display_text words = {"Win"};
    if (medal > 0) {
        text_copy(words.text, sizeof words.text, level->medals[medal - 1].about);
    } else if (level->goal_route_steps > 0) {
        text_format(words.text, sizeof words.text, "Make the route %d steps long",
                    level->goal_route_steps);
    } else if (level->waves.count > 0) {
        text_format(words.text, sizeof words.text,
                    level->waves.count > 1 ? "Hold all %d waves" : "Hold %d wave",
                    level->waves.count);
    }
    return words;
}

void describe_medals(struct sheet *sheet, const struct level *level, uint32_t held)
{
    for (int32_t i = 0; i <= level->medal_count; i++) {
        struct sheet words = sheet_indented(sheet, 2);
        describe_medal_marks(sheet, 1, held >> i, COLOUR_DEFAULT);
        sheet_paragraph(&words, held >> i & 1 ? INK(COLOUR_GOLD) : PLAIN,
                        describe_medal(level, i).text);
        sheet_end_indented(sheet, &words);
    }
}

void describe_best(struct sheet *sheet, const struct level_best *best)
{
    if (best->route_steps > 0 || best->spent_gold > 0) {
        sheet_put(sheet, INK(COLOUR_SILVER), best->is_proved ? "Best possible" : "Best known");
        sheet_right(sheet, INK(COLOUR_SKY), "%s%d", best->spent_gold > 0 ? "$" : "",
                    best->route_steps + best->spent_gold);
    }
}

static void describe_towers(struct sheet *sheet, const struct board *board)
{
    int32_t kinds[MAX_BUILDING_KINDS];
    int32_t count = construction_first_towers(board, 0, kinds);
    for (int32_t i = 0; i < count; i++) {
        const struct building_kind *kind = &board->content->buildings[kinds[i]];
        struct sheet trial = sheet_trial(sheet);
        describe_building_title(&trial, kind, 0);
        if (sheet->column + trial.column > sheet->box.width) {
            sheet_end(sheet);
        }
        describe_building_title(sheet, kind, 0);
        sheet->column += 2;
    }
    if (count > 0) {
        sheet_end(sheet);
    }
}

void describe_briefing(struct sheet *sheet, const struct board *board)
{
    const struct ruleset *ruleset = &board->ruleset;
    const struct level *level = board->setup->level;
    if (level->about[0] != '\0') {
        sheet_paragraph(sheet, PLAIN, level->about);
    }
    if (ruleset->commander != NONE) {
        sheet_line(sheet, INK(COLOUR_SKY), "Led by the %s",
                   board->content->commanders[ruleset->commander].label.name);
    }
    describe_towers(sheet, board);
}

void describe_level_limits(struct sheet *sheet, const struct ruleset *ruleset)
{
    static const char *const deeds[COMMAND_KIND_COUNT] = {
        [COMMAND_BUILD] = "building",   [COMMAND_SELL] = "selling",
        [COMMAND_UPGRADE] = "upgrades", [COMMAND_TARGET] = "choice of target",
        [COMMAND_UNDO] = "undo",        [COMMAND_UNLOCK] = "unlocking",
        [COMMAND_NODE] = "new nodes",   [COMMAND_TRADE] = "market",
    };
    const char *before = "No ";
    for (int32_t kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
        if (ruleset->forbidden_commands >> kind & 1) {
            sheet_flow(sheet, INK(COLOUR_CORAL), "%s%s", before, deeds[kind]);
            before = ", no ";
        }
    }
    if (ruleset->forbidden_commands != 0) {
        sheet_line(sheet, INK(COLOUR_CORAL), ".");
    }
    if (ruleset->builds_first) {
        sheet_paragraph(sheet, INK(COLOUR_CORAL), "Nothing can be changed while a wave is on.");
    }
}
