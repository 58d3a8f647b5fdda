/* What a game came to, for its last page: the outcome, the score and what was gained. */
#include <inttypes.h>
#include <stdarg.h>

#include "base/text.h"
#include "core/game.h"
#include "view/game/windows/ending_parts.h"
#include "view/guide/describe.h"

enum {
    BANNER_ROWS = 5,
    SCORE_COLUMNS = 32,
    COLUMNS_PER_ACHIEVEMENT = 12, /* of width, for each that is shown with its words */
};

static void write_banner(struct sheet *sheet, enum outcome outcome)
{
    static const char *const victory[BANNER_ROWS] = {
        "#   # ###  ### #####  ###  ###  #   #", "#   #  #  #      #   #   # #  #  # # ",
        "#   #  #  #      #   #   # ###    #  ", " # #   #  #      #   #   # #  #   #  ",
        "  #   ###  ###   #    ###  #  #   #  ",
    };
    static const char *const defeat[BANNER_ROWS] = {
        "####  ##### ##### #####  ###  #####", "#   # #     #     #     #   #   #  ",
        "#   # ####  ####  ####  #####   #  ", "#   # #     #     #     #   #   #  ",
        "####  ##### #     ##### #   #   #  ",
    };
    enum colour colour = outcome == OUTCOME_WON ? COLOUR_GOLD : COLOUR_RED;
    for (int32_t y = 0; y < BANNER_ROWS && outcome != OUTCOME_PLAYING; y++) {
        for (const char *dot = (outcome == OUTCOME_WON ? victory : defeat)[y]; *dot != '\0';
             dot++) {
            sheet_put(sheet, *dot == ' ' ? INK(colour) : PEN(colour, colour, 0), "%c", *dot);
        }
        sheet_end(sheet);
    }
}

static void write_game(struct sheet *sheet, const struct board *board)
{
    const struct board_state *state = &board->state;
    sheet_line(sheet, BOLD(COLOUR_WHITE), "%d wave%s cleared in %s", state->waves.cleared,
               plural(state->waves.cleared), display_clock(state->tick).text);
    sheet_line(sheet, PLAIN, "%d slain, %d got through", state->kills, state->leaks);
    sheet_paragraph(sheet, INK(COLOUR_SKY), display_run(board->setup, board->content).text);
    sheet_flow(sheet, FAINT, "%s, %s%s", mode_names[board->setup->mode],
               difficulty_names[board->setup->difficulty],
               board->setup->endless || state->is_extended ? ", endless" : "");
    if (board->setup->level == NULL) {
        sheet_flow(sheet, FAINT, ", seed %" PRIu64, board->setup->seed);
    }
    sheet_end(sheet);
}

void ending_write_headline(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen->frame->board;
    struct sheet beside = sheet_indented(sheet, ENDING_SECOND_COLUMN);
    write_banner(sheet, board->state.outcome);
    write_game(&beside, board);
    sheet->row = int_max(sheet->row, beside.row);
}

static void write_points(struct sheet *sheet, int32_t count, const char *what, int64_t points)
{
    sheet_put(sheet, PLAIN, "%d %s", count, what);
    sheet_right(sheet, PLAIN, "%" PRId64, points);
}

/* One that changes nothing is left out. */
static void write_multiplier(struct sheet *sheet, const char *what, int32_t pct)
{
    if (pct != 100) {
        sheet_put(sheet, INK(COLOUR_SKY), "%s", what);
        sheet_right(sheet, INK(COLOUR_SKY), "x %d.%02d", pct / 100, pct % 100);
    }
}

void ending_write_score(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen->frame->board;
    const struct board_state *state = &board->state;
    struct score_parts score = game_score_parts(board);
    struct sheet table = *sheet;
    table.box.width = int_min(table.box.width, SCORE_COLUMNS);
    sheet_put(&table, BOLD(COLOUR_GOLD), "SCORE");
    sheet_right(&table, BOLD(COLOUR_WHITE), "%" PRId64, score.total);
    write_points(&table, state->waves.cleared, state->waves.cleared == 1 ? "wave" : "waves",
                 score.waves);
    write_points(&table, state->kills, "slain", score.kills);
    if (state->outcome == OUTCOME_WON) {
        int32_t lives = board_lives(board);
        write_points(&table, lives, lives == 1 ? "life left" : "lives left", score.lives);
        sheet_put(&table, PLAIN, "the win");
        sheet_right(&table, PLAIN, "%" PRId64, score.win);
    }
    struct display_text rank;
    text_format(rank.text, sizeof rank.text, "rank %d", board->setup->rank);
    write_multiplier(&table, difficulty_names[board->setup->difficulty], score.difficulty_pct);
    write_multiplier(&table, rank.text, score.rank_pct);
    sheet->row = table.row;
}

/* NULL for a game that ranks. */
static const char *why_unranked(const struct summary *game, const struct gains *gains)
{
    if (game->taken_over) {
        return "Taken over from a replay: this game does not rank, and earns nothing.";
    }
    if (game->extended && (game->daily || game->level[0] != '\0')) {
        return "The waves after a win do not rank.";
    }
    if (game->hinted) {
        return "Hinted: this game does not rank.";
    }
    if (game->daily && !game->counts) {
        return "Practice: only your first attempt at a daily, on its day, is scored.";
    }
    if (!game->counts && game->level[0] != '\0') {
        return "Not played as it was written, from its start: no medal is kept.";
    }
    if (game->counts && !game->ranked && game->level[0] == '\0') {
        return gains->is_guests ? "A guest's game does not rank."
                                : "Its replay does not verify, so this game does not rank.";
    }
    return game->counts ? NULL : "Not the standard game, so it does not rank.";
}

/* Starts one item of the list, whose words go on the sheet that it returns. */
static struct sheet begin_gain(struct sheet *sheet, enum colour colour)
{
    sheet_put(sheet, BOLD(colour), "+ ");
    return sheet_indented(sheet, sheet->column);
}

PRINTF_LIKE(3, 4)
static void write_gain(struct sheet *sheet, enum colour colour, const char *format, ...)
{
    struct buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    struct sheet words = begin_gain(sheet, colour);
    sheet_flow(&words, INK(colour), "%s", buffer_text(&text));
    sheet_end_indented(sheet, &words);
    buffer_free(&text);
}

static void write_records(const struct game_screen *screen, struct sheet *sheet)
{
    const struct summary *game = screen->overrides.result;
    const struct gains *gains = screen->overrides.gains;
    const struct level *level = screen->frame->board->setup->level;
    bool is_first_win = (gains->new_medals & 1) != 0; /* which has only losses to beat */
    if (gains->is_best_score && gains->former_best != NONE && !is_first_win) {
        write_gain(sheet, COLOUR_YELLOW, "A new best score: %d, up from %d", game->score,
                   gains->former_best);
    }
    if (gains->place > 0 && (level == NULL || gains->table_size > 1)) {
        write_gain(sheet, COLOUR_WHITE, "Place %d of %d in %s table", gains->place,
                   gains->table_size,
                   game->daily     ? "the day's"
                   : game->endless ? "the endless"
                                   : "its");
    }
    if (gains->is_longest_route && level != NULL && level->goal_route_steps > 0) {
        write_gain(sheet, COLOUR_YELLOW, "Your longest route here");
    }
    if (gains->is_least_spent && level != NULL && level->best.spent_gold > 0) {
        write_gain(sheet, COLOUR_YELLOW, "Your cheapest win here");
    }
    if (gains->streak > 0) {
        write_gain(sheet, COLOUR_WHITE, "A streak of %d day%s", gains->streak,
                   plural(gains->streak));
    }
}

/* Their words are left out where they would push the rest off the page. */
static void write_achievements(struct sheet *sheet, const struct gains *gains)
{
    for (int32_t i = 0; i < gains->achievement_count; i++) {
        struct sheet words = begin_gain(sheet, COLOUR_PINK);
        sheet_flow(&words, BOLD(COLOUR_PINK), "%s  ", gains->achievements[i].name);
        if (gains->achievement_count <= sheet->box.width / COLUMNS_PER_ACHIEVEMENT) {
            sheet_flow(&words, FAINT, "%s", gains->achievements[i].about);
        }
        sheet_end_indented(sheet, &words);
    }
}

void ending_write_gains(const struct game_screen *screen, struct sheet *sheet)
{
    const struct summary *game = screen->overrides.result;
    const struct gains *gains = screen->overrides.gains;
    if (game == NULL || screen->kind != GAME_PLAYED) {
        return;
    }
    if (game->extended) {
        sheet_paragraph(
            sheet, PLAIN,
            "Your win keeps its own score. This one has no points for the win or for lives.");
    }
    if (why_unranked(game, gains) != NULL) {
        sheet_paragraph(sheet, INK(COLOUR_ORANGE), why_unranked(game, gains));
    }
    int32_t heading_row = sheet->row++;
    write_records(screen, sheet);
    for (int32_t i = 0; i < gains->option_count; i++) {
        write_gain(sheet, COLOUR_MINT, "Open: %s", gains->options[i]);
    }
    write_achievements(sheet, gains);

    struct sheet heading = *sheet;
    heading.row = heading_row;
    if (sheet->row > heading_row + 1) {
        sheet_heading(&heading, "GAINED");
    } else {
        sheet->row = heading_row;
    }
}
