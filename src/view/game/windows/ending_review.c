/* How a game went, for its last page: what cost it lives, what was built, and the charts. */
#include "base/integer.h"
#include "view/game/windows/ending_parts.h"
#include "view/game/windows/reports.h"
#include "view/guide/describe.h"

enum {
    MAX_TIERS = MAX_LEVELS + MAX_SPECIALISATIONS,

    CHART_ROWS = 6,
    AXIS_COLUMNS = 6,
    EIGHTHS = 8,
    BAR_BEFORE_LOWEST = 0x2580,

    /* The table of towers. */
    TITLE_COLUMNS = 13,
    BAR_COLUMNS = 14,
    DAMAGE_COLUMNS = BAR_COLUMNS + 13,
};

void ending_write_cause(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen->frame->board;
    const struct game_history *history = &screen->frame->history;
    int32_t worst = 0;
    int32_t total = 0;
    for (int32_t kind = 0; kind < board->content->counts[SECTION_ENEMIES]; kind++) {
        total = int_add(total, history->lives_lost[kind]);
        worst = history->lives_lost[kind] > history->lives_lost[worst] ? kind : worst;
    }
    if (board->state.outcome == OUTCOME_LOST && board_lives(board) > 0 && board->state.sealed) {
        sheet_paragraph(sheet, INK(COLOUR_RED),
                        "The map was sealed, and on this difficulty that ends the run.");
    } else if (total > 0) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "WORST ENEMY  ");
        describe_enemy_title(sheet, board->content, worst, NONE);
        sheet_end(sheet);
        if (total == 1) {
            sheet_flow(sheet, INK(COLOUR_CORAL), "It cost you the one life lost.");
        } else {
            sheet_flow(sheet, INK(COLOUR_CORAL), "It cost you %d of the %d lives lost%s.",
                       history->lives_lost[worst], total,
                       total > history->first_lives ? ", counting those you gained" : "");
        }
        sheet_end(sheet);
        sheet_paragraph(
            sheet, FAINT,
            board->state.outcome == OUTCOME_LOST ? board->content->enemies[worst].label.about : "");
    }
}

/* Fills how many of each tier stand, and returns their sum. */
static int32_t count_tiers(const struct board *board, int32_t kind, int32_t counts[MAX_TIERS])
{
    int32_t total = 0;
    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *building = &board->buildings[slot];
        if (building->kind == kind) {
            counts[building->tier]++;
            total++;
        }
    }
    return total;
}

/* "1 Longbow, 2 at level 3", the highest first. */
static void write_tiers(struct sheet *sheet, const struct board *board, int32_t kind)
{
    const struct building_kind *building = &board->content->buildings[kind];
    int32_t counts[MAX_TIERS] = {0};
    int32_t left = count_tiers(board, kind, counts);
    if (left == 0) {
        sheet_put(sheet, FAINT, "none left");
    }
    for (int32_t tier = MAX_TIERS - 1; tier >= 0; tier--) {
        left -= counts[tier];
        const char *comma = left > 0 ? ", " : "";
        if (counts[tier] > 0 && tier >= building->level_count) {
            sheet_phrase(sheet, BOLD(COLOUR_WHITE), "%d %s%s", counts[tier],
                         display_tier_name(building, tier), comma);
        } else if (counts[tier] > 0) {
            sheet_phrase(sheet, PLAIN, "%d at level %d%s", counts[tier], tier + 1, comma);
        }
    }
    sheet_end(sheet);
}

static void write_kind(struct sheet *sheet, const struct board *board, int32_t kind,
                       int64_t most_damage, int64_t all_damage)
{
    const struct building_kind *building = &board->content->buildings[kind];
    int64_t damage = board->state.tallies[kind].damage;
    struct sheet title = *sheet;
    title.box.width = TITLE_COLUMNS - 1;
    describe_building_title(&title, building, 0);

    struct sheet figures = sheet_indented(sheet, TITLE_COLUMNS);
    sheet_bar(&figures, colour_of_hue(building->look.colour), BAR_COLUMNS, damage, most_damage);
    sheet_put(&figures, PLAIN, "%6s", display_amount(damage).text);
    sheet_put(&figures, FAINT, "%4d%%",
              all_damage > 0 ? int_saturate(damage * 100 / all_damage) : 0);

    struct sheet tiers = sheet_indented(sheet, TITLE_COLUMNS + DAMAGE_COLUMNS);
    write_tiers(&tiers, board, kind);
    sheet->row = tiers.row;
}

/* The kinds that dealt damage, most first, and then the towers that dealt none. */
void ending_write_towers(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen->frame->board;
    const struct content *content = board->content;
    int64_t damage[MAX_BUILDING_KINDS];
    int64_t all_damage = 0;
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        damage[kind] = board->state.tallies[kind].damage;
        all_damage += damage[kind];
    }
    int32_t kinds[MAX_BUILDING_KINDS];
    int32_t count = report_rank_kinds(content, damage, kinds);
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        if (damage[kind] <= 0 && content->buildings[kind].role == ROLE_TOWER &&
            count_tiers(board, kind, (int32_t[MAX_TIERS]){0}) > 0) {
            kinds[count++] = kind;
        }
    }
    sheet_put(sheet, BOLD(COLOUR_GOLD), "%-*s", TITLE_COLUMNS, "TOWERS");
    if (count == 0) {
        sheet_line(sheet, FAINT, "None was built.");
        return;
    }
    sheet_line(sheet, FAINT, "%-*s%s", DAMAGE_COLUMNS, "damage", "standing at the end");
    for (int32_t i = 0; i < count; i++) {
        write_kind(sheet, board, kinds[i], damage[kinds[0]], all_damage);
    }
}

void ending_write_relics(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen->frame->board;
    if (board->ruleset.commander != NONE && !board->ruleset.is_coop) {
        const struct label *label = &board->content->commanders[board->ruleset.commander].label;
        sheet_put(sheet, BOLD(COLOUR_GOLD), "%-*s", TITLE_COLUMNS, "COMMANDER");
        struct sheet words = sheet_indented(sheet, TITLE_COLUMNS);
        sheet_put(&words, BOLD(COLOUR_SKY), "%s. ", label->name);
        sheet_flow(&words, FAINT, "%s", label->about);
        sheet_end_indented(sheet, &words);
    }
    if (board->state.relic_count > 0) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "%-*s", TITLE_COLUMNS, "RELICS");
        struct sheet names = sheet_indented(sheet, TITLE_COLUMNS);
        for (int32_t i = 0; i < board->state.relic_count; i++) {
            const struct relic *relic = &board->content->relics[board->state.relics[i]];
            sheet_phrase(&names, INK(colour_of_relic(relic)), "%s%s", relic->label.name,
                         i + 1 < board->state.relic_count ? ", " : "");
        }
        sheet_end_indented(sheet, &names);
    }
}

/* One character of a chart's column, which has that many eighths of a row left to fill. */
static void put_bar_part(struct sheet *sheet, int32_t eighths, enum colour colour)
{
    if (eighths <= 0) {
        sheet_character(sheet, PLAIN, ' ');
    } else if (sheet->canvas->utf8) {
        sheet_character(sheet, INK(colour),
                        (uint32_t)(BAR_BEFORE_LOWEST + int_min(eighths, EIGHTHS)));
    } else if (eighths > EIGHTHS / 2) {
        sheet_character(sheet, PEN(colour, colour, 0), '#');
    } else {
        sheet_character(sheet, INK(colour), '_');
    }
}

/* Point 0 of a chart is the start of the game, and the samples follow. */
static int32_t chart_value(const struct game_history *history, int32_t point,
                           enum resource resource)
{
    struct history_sample sample = point > 0
                                       ? history->samples[point - 1]
                                       : (struct history_sample){.lives = history->first_lives};
    return resource == LIVES ? sample.lives : sample.income_gold;
}

static void write_chart(struct sheet *sheet, const struct game_history *history,
                        enum resource resource, const char *title)
{
    if (history->sample_count == 0) {
        return;
    }
    int32_t count = 1 + history->sample_count;
    int32_t columns = sheet->box.width - AXIS_COLUMNS;
    int32_t most = 1;
    for (int32_t i = 0; i < count; i++) {
        most = int_max(most, chart_value(history, i, resource));
    }
    sheet_line(sheet, BOLD(COLOUR_GOLD), "%*s%s", AXIS_COLUMNS, "", title);
    for (int32_t row = CHART_ROWS - 1; row >= 0; row--) {
        struct display_text mark = display_amount(row > 0 ? most : 0);
        sheet_put(sheet, FAINT, "%5s|", row == 0 || row == CHART_ROWS - 1 ? mark.text : "");
        for (int32_t x = 0; x < columns; x++) {
            int64_t value = chart_value(history, ((x + 1) * count - 1) / columns, resource);
            int32_t eighths = int_saturate((value * CHART_ROWS * EIGHTHS + most - 1) / most);
            put_bar_part(sheet, eighths - row * EIGHTHS, colour_of_resource((int32_t)resource));
        }
        sheet_end(sheet);
    }
    sheet_put(sheet, FAINT, "%*swave 0", AXIS_COLUMNS, "");
    sheet_right(sheet, FAINT, "%d", history->samples[history->sample_count - 1].wave);
}

void ending_write_lives_chart(const struct game_screen *screen, struct sheet *sheet)
{
    write_chart(sheet, &screen->frame->history, LIVES, "LIVES");
}

void ending_write_income_chart(const struct game_screen *screen, struct sheet *sheet)
{
    write_chart(sheet, &screen->frame->history, GOLD, "INCOME A WAVE");
}
