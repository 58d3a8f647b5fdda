/* The head of a level's last page: its title, its closing line, its medals and the best known. */
#include "base/integer.h"
#include "core/build/routes.h"
#include "view/game/windows/ending_parts.h"
#include "view/guide/describe.h"

enum {
    MEDALS_ACROSS = 3,
    PICTURE_COLUMNS = 8,
};

/* How one medal stands after this game. */
struct medal_look {
    const char *word;
    enum colour colour;
    bool is_held;
};

static struct medal_look look_of(const struct game_screen *screen, int32_t medal)
{
    const struct summary *result = screen->overrides.result;
    const struct gains *gains = screen->overrides.gains;
    bool is_met = (screen->frame->board->state.medals >> medal & 1) != 0;
    bool is_hinted = result != NULL && result->hinted && medal > 0;
    if (is_met && !is_hinted) {
        bool is_new = gains != NULL && (gains->new_medals >> medal & 1) != 0;
        return (struct medal_look){is_new ? "NEW MEDAL" : "EARNED", COLOUR_GOLD, true};
    }
    if (gains != NULL && (gains->medals >> medal & 1) != 0) {
        return (struct medal_look){"earned before", COLOUR_SILVER, true};
    }
    return (struct medal_look){is_met ? "lost to a hint" : "missed", COLOUR_GREY, false};
}

static void write_picture(struct sheet *sheet, struct medal_look look)
{
    struct pen rim = look.is_held ? BOLD(look.colour) : FAINT;
    sheet_line(sheet, BOLD(COLOUR_RED), "%s", look.is_held ? " \\\\ //" : "");
    sheet_line(sheet, rim, "%s", look.is_held ? " .-V-." : " .---.");
    sheet_put(sheet, rim, "(");
    sheet_put(sheet, look.is_held ? PEN(look.colour, COLOUR_DARK_BROWN, PEN_REVERSE) : FAINT, "%s",
              look.is_held ? "  *  " : "     ");
    sheet_line(sheet, rim, ")");
    sheet_line(sheet, rim, " `---'");
}

static void write_medal(const struct game_screen *screen, struct sheet *sheet, int32_t medal)
{
    const struct level *level = screen->frame->board->setup->level;
    struct medal_look look = look_of(screen, medal);
    struct sheet words = sheet_indented(sheet, PICTURE_COLUMNS);
    struct pen pen = look.colour == COLOUR_GOLD ? INK(COLOUR_WHITE) : INK(COLOUR_SILVER);
    write_picture(sheet, look);
    sheet_line(&words, look.is_held ? BOLD(look.colour) : FAINT, "%s", look.word);
    sheet_flow(&words, pen, "%s", describe_medal(level, medal).text);
    sheet->row = int_max(sheet->row, words.row + 1);
}

static void write_medals(const struct game_screen *screen, struct sheet *sheet)
{
    int32_t count = 1 + screen->frame->board->setup->level->medal_count;
    int32_t columns = (sheet->box.width + 1) / MEDALS_ACROSS;
    for (int32_t first = 0; first < count; first += MEDALS_ACROSS) {
        struct sheet row = *sheet;
        for (int32_t medal = first; medal < int_min(count, first + MEDALS_ACROSS); medal++) {
            struct sheet card = sheet_indented(&row, (medal - first) * columns);
            card.box.width = columns - 1;
            write_medal(screen, &card, medal);
            sheet->row = int_max(sheet->row, card.row);
        }
    }
}

/* `lead` is by how much the player's result is the better. */
static void write_comparison(struct sheet *sheet, const struct level_best *best, const char *figure,
                             int32_t lead)
{
    const char *kind = best->is_proved ? "possible" : "known";
    if (lead < 0) {
        sheet_flow(sheet, PLAIN, "The best %s is %s.", kind, figure);
    } else if (lead == 0) {
        sheet_flow(sheet, BOLD(COLOUR_GOLD), "That is the best %s.", kind);
    } else {
        sheet_flow(sheet, BOLD(COLOUR_GOLD), "That beats the best known, %s!", figure);
    }
    sheet_end(sheet);
}

/* A route is compared even if it fell short, but gold that lost the wave is only set beside the
 * best. */
static void write_best(struct sheet *sheet, const struct board *board)
{
    const struct level *level = board->setup->level;
    const struct level_best *best = &level->best;
    int32_t steps = routes_shortest_steps(board);
    int32_t gold = board->state.spent_gold;
    if (best->route_steps > 0 || level->goal_route_steps > 0) {
        sheet_end(sheet);
        sheet_flow(sheet, BOLD(COLOUR_WHITE), "Your route is %d steps. ", steps);
        if (best->route_steps > 0) {
            write_comparison(sheet, best, display_amount(best->route_steps).text,
                             steps - best->route_steps);
        }
        sheet_paragraph(sheet, PLAIN, "");
    } else if (best->spent_gold > 0) {
        bool is_won = board->state.outcome == OUTCOME_WON;
        sheet_end(sheet);
        sheet_flow(sheet, BOLD(COLOUR_WHITE), "You spent %s%s. ", display_resource(GOLD, gold).text,
                   is_won ? "" : ", and it did not hold");
        write_comparison(sheet, best, display_resource(GOLD, best->spent_gold).text,
                         is_won ? best->spent_gold - gold : -1);
    }
}

void ending_write_level(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen->frame->board;
    const struct level *level = board->setup->level;
    bool is_won = board->state.outcome == OUTCOME_WON;
    sheet_put(sheet, PEN(is_won ? COLOUR_GOLD : COLOUR_RED, COLOUR_DEFAULT, PEN_REVERSE | PEN_BOLD),
              " %s ", level->title);
    if (level->goal_route_steps == 0) {
        sheet_right(sheet, FAINT, "%d of %d wave%s cleared in %s", board->state.waves.cleared,
                    board->ruleset.last_wave, plural(board->ruleset.last_wave),
                    display_clock(board->state.tick).text);
    }
    sheet_paragraph(sheet, PLAIN, "");
    const struct story_line *line = level_closing_line(level, is_won ? MEASURE_WON : MEASURE_LOST);
    if (line != NULL) {
        struct buffer text = {0};
        keys_write_named(&text, screen->settings, line->say);
        sheet_paragraph(sheet, INK(COLOUR_VIOLET), buffer_text(&text));
        buffer_free(&text);
    }
    sheet_end(sheet);
    write_medals(screen, sheet);
    write_best(sheet, board);
}
