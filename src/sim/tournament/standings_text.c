/* The standings as text: the ranking, the head-to-head results and the forfeits. */
#include "sim/tournament/standings.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"
#include "base/wrap.h"
#include "sim/report.h"

enum {
    CELL_BYTES = 64,
    GAP_COLUMNS = 2,
    MAX_NAME_COLUMNS = 40, /* that a table leaves room for */
    LOPSIDED_PCT = 80,
    MESSAGE_INDENT = 4,
};

static int32_t digit_count(int64_t number)
{
    int32_t count = 1;

    for (; number >= 10; number /= 10) {
        count++;
    }
    return count;
}

/* Names. */

static int32_t longest_name(const struct standings *standings)
{
    int32_t columns = 0;

    for (int32_t i = 0; i < standings->count; i++) {
        columns = int_max(columns, utf8_count(standings->rows[i].entrant->name));
    }
    return columns;
}

/* A name ends its row, so it is never shortened, and its width on a screen moves no column. */
static void end_row(struct buffer *out, const char *name)
{
    buffer_printf(out, "%*s%s\n", GAP_COLUMNS, "", name);
}

/* The ranking. */

enum ranking_column {
    RANKING_POINTS,
    RANKING_WON,
    RANKING_DRAWN,
    RANKING_LOST,
    RANKING_SHARE,
    RANKING_RATE,
    RANKING_RATE_INTERVAL,
    RANKING_MEDALS,
    RANKING_WAVE,
    RANKING_WAVE_INTERVAL,
    RANKING_LIVES,
    RANKING_FORFEITS,
    RANKING_COLUMN_COUNT,
};

/* The figures that precede a name. A column with no figure in it is left out. */
struct ranking_row {
    char cells[RANKING_COLUMN_COUNT][CELL_BYTES];
};

#define SET_CELL(row, column, ...) text_format((row)->cells[column], CELL_BYTES, __VA_ARGS__)

static const struct ranking_row headings = {{
    [RANKING_POINTS] = "points",
    [RANKING_WON] = "won",
    [RANKING_DRAWN] = "drawn",
    [RANKING_LOST] = "lost",
    [RANKING_SHARE] = "share",
    [RANKING_RATE] = "rate",
    [RANKING_RATE_INTERVAL] = "(95%)",
    [RANKING_MEDALS] = "medals",
    [RANKING_WAVE] = "wave",
    [RANKING_WAVE_INTERVAL] = "(95%)",
    [RANKING_LIVES] = "lives",
    [RANKING_FORFEITS] = "forfeits",
}};

static bool has_medals(const struct standings *standings)
{
    bool is_found = false;

    for (int32_t i = 0; i < standings->count; i++) {
        is_found |= standings->rows[i].score[CRITERION_MEDALS] > 0;
    }
    return is_found;
}

static void fill_row(struct ranking_row *out, const struct standings *standings,
                     const struct standings_row *row)
{
    int64_t games = standings->game_count;

    SET_CELL(out, RANKING_WON, "%" PRId64, row->endings[ENDING_WON]);
    SET_CELL(out, standings->tournament->is_pvp ? RANKING_SHARE : RANKING_RATE, "%.0f%%",
             row->points_pct.value);
    if (!isnan(row->points_pct.low)) {
        SET_CELL(out, RANKING_RATE_INTERVAL, "(%.0f-%.0f)", row->points_pct.low,
                 row->points_pct.high);
    }
    if (row->forfeit_count > 0) {
        SET_CELL(out, RANKING_FORFEITS, "%" PRId64, row->forfeit_count);
    }
    if (standings->tournament->is_pvp) {
        SET_CELL(out, RANKING_POINTS, "%.1f", (double)row->score[CRITERION_HALF_POINTS] / 2);
        SET_CELL(out, RANKING_DRAWN, "%" PRId64, row->endings[ENDING_DRAWN]);
        SET_CELL(out, RANKING_LOST, "%" PRId64, row->endings[ENDING_LOST]);
        return;
    }
    if (has_medals(standings)) {
        SET_CELL(out, RANKING_MEDALS, "%.2f", mean_of(row->score[CRITERION_MEDALS], games));
    }
    SET_CELL(out, RANKING_WAVE, "%.1f", row->mean_wave.value);
    if (!isnan(row->mean_wave.low)) {
        SET_CELL(out, RANKING_WAVE_INTERVAL, "(%.1f-%.1f)", row->mean_wave.low,
                 row->mean_wave.high);
    }
    SET_CELL(out, RANKING_LIVES, "%.1f", mean_of(row->score[CRITERION_LIVES], games));
}

static bool is_interval(int32_t column)
{
    return column == RANKING_RATE_INTERVAL || column == RANKING_WAVE_INTERVAL;
}

/* With the gap before it, which is narrow for an interval. 0 if it is left out. */
static int32_t measure_column(const struct ranking_row rows[], int32_t count, int32_t column)
{
    int32_t width = 0;

    for (int32_t i = 0; i < count; i++) {
        width = int_max(width, (int32_t)strlen(rows[i].cells[column]));
    }
    if (width == 0) {
        return 0;
    }
    return int_max(width, (int32_t)strlen(headings.cells[column])) +
           (is_interval(column) ? 1 : GAP_COLUMNS);
}

static void write_cells(struct buffer *out, const struct ranking_row *row, const int32_t widths[])
{
    for (int32_t column = 0; column < RANKING_COLUMN_COUNT; column++) {
        if (widths[column] > 0) {
            buffer_printf(out, " %*s", (is_interval(column) ? -1 : 1) * (widths[column] - 1),
                          row->cells[column]);
        }
    }
}

static void write_ranking(struct buffer *out, const struct standings *standings)
{
    static const char marks[LEAD_COUNT] = {' ', ' ', '~', ' '};
    int32_t widths[RANKING_COLUMN_COUNT];
    struct ranking_row *rows;

    MEMORY_NEW(rows, standings->count);
    for (int32_t i = 0; i < standings->count; i++) {
        fill_row(&rows[i], standings, &standings->rows[i]);
    }
    for (int32_t column = 0; column < RANKING_COLUMN_COUNT; column++) {
        widths[column] = measure_column(rows, standings->count, column);
    }
    buffer_append_text(out, "rank ");
    write_cells(out, &headings, widths);
    end_row(out, "bot");
    for (int32_t i = 0; i < standings->count; i++) {
        buffer_printf(out, "%4d%c", standings->rows[i].rank, marks[standings->rows[i].lead]);
        write_cells(out, &rows[i], widths);
        end_row(out, standings->rows[i].entrant->name);
    }
    free(rows);
}

/* Wraps the text as a paragraph, and empties it. */
static void write_paragraph(struct buffer *out, struct buffer *text)
{
    wrap_append(out, 0, buffer_text(text));
    buffer_free(text);
}

static void write_title(struct buffer *out, const struct standings *standings)
{
    const struct tournament *tournament = standings->tournament;
    struct buffer text = {0};

    buffer_printf(&text, "%s%s%d entrant%s on %" PRId64 " seed%s", tournament->label,
                  tournament->label[0] != '\0' ? ": " : "", standings->count,
                  plural(standings->count), standings->seed_count, plural(standings->seed_count));
    if (tournament->is_pvp) {
        buffer_printf(&text, ", %" PRId64 " matches each", standings->game_count);
    }
    if (standings->incomplete_count > 0) {
        buffer_printf(&text, "\nUnfinished: games are missing on %" PRIu64 " more seed%s.",
                      standings->incomplete_count, standings->incomplete_count == 1 ? "" : "s");
    }
    write_paragraph(out, &text);
}

static void write_notes(struct buffer *out, const struct standings *standings)
{
    struct buffer text = {0};
    bool has_unclear_lead = false;
    bool has_repeats = false;
    bool has_stopped = false;

    if (standings->tournament->is_pvp) {
        buffer_append_text(&text,
                           "Ranked by points: 1 for a win, and a half for a draw.\nThe intervals "
                           "count each seed once, since the matches on one seed go alike.");
    } else {
        buffer_printf(&text, "Ranked by wins, then by the mean %swave reached and lives left.",
                      has_medals(standings) ? "medals, " : "");
    }
    for (int32_t i = 0; i < standings->count; i++) {
        has_unclear_lead |= standings->rows[i].lead == LEAD_UNCLEAR;
        has_repeats |= standings->rows[i].is_repeating;
    }
    if (has_repeats) {
        buffer_append_text(
            &text, "\nWhere there is no interval, every seed gave that entrant the same result, to "
                   "the tick. That is one game repeated, and more seeds add no evidence.");
    }
    if (has_unclear_lead) {
        buffer_append_text(&text, "\n~ These seeds cannot separate it from the next one down.");
        if (!has_repeats && standings->seed_count < STANDINGS_FEWEST_CLEAR_SEEDS) {
            buffer_printf(&text, " That takes %d or more.", STANDINGS_FEWEST_CLEAR_SEEDS);
        }
    }
    for (int32_t i = 0; i < standings->count; i++) {
        const struct standings_row *row = &standings->rows[i];
        if (row->endings[ENDING_QUIT] > 0) {
            buffer_printf(&text, "%s%s (%" PRId64 ")",
                          has_stopped ? ", " : "\nGames that --max-ticks stopped: ",
                          row->entrant->name, row->endings[ENDING_QUIT]);
            has_stopped = true;
        }
    }
    write_paragraph(out, &text);
}

/* Head to head. Rows and columns are numbered in the order of the ranking. */

struct head_to_head_layout {
    int32_t number_columns;
    int32_t cell_columns; /* with the gap before it */
};

static void write_counts(struct buffer *out, const struct standings *standings,
                         struct head_to_head_layout layout)
{
    buffer_printf(out, "Head to head: %s\n\n%*s",
                  standings->tournament->is_pvp
                      ? "the matches that each row won and lost against each column"
                      : "the seeds on which each row did better and worse than each column",
                  layout.number_columns, "");
    for (int32_t column = 0; column < standings->count; column++) {
        buffer_printf(out, "%*d", layout.cell_columns, column + 1);
    }
    report_end_line(out);
    for (int32_t row = 0; row < standings->count; row++) {
        buffer_printf(out, "%*d", layout.number_columns, row + 1);
        for (int32_t column = 0; column < standings->count; column++) {
            char cell[CELL_BYTES];
            text_format(cell, sizeof cell, "%" PRId64 "-%" PRId64,
                        standings_pair(standings, row, column).better,
                        standings_pair(standings, column, row).better);
            buffer_printf(out, "%*s", layout.cell_columns, column != row ? cell : ".");
        }
        end_row(out, standings->rows[row].entrant->name);
    }
}

static char share_symbol(double share_pct)
{
    if (share_pct > 50) {
        return share_pct >= LOPSIDED_PCT ? '#' : '+';
    }
    if (share_pct < 50) {
        return share_pct <= 100 - LOPSIDED_PCT ? '.' : '-';
    }
    return '=';
}

/* The columns from `first` up to `end`, with their numbers written downwards. */
static void write_grid_block(struct buffer *out, const struct standings *standings,
                             struct head_to_head_layout layout, int32_t first, int32_t end)
{
    buffer_append_byte(out, '\n');
    for (int32_t digit = 0; digit < digit_count(end); digit++) {
        buffer_printf(out, "%*s", layout.number_columns, "");
        for (int32_t column = first; column < end; column++) {
            char number[CELL_BYTES];
            text_format(number, sizeof number, "%*d", digit_count(end), column + 1);
            buffer_printf(out, " %c", number[digit]);
        }
        report_end_line(out);
    }
    for (int32_t row = 0; row < standings->count; row++) {
        buffer_printf(out, "%*d", layout.number_columns, row + 1);
        for (int32_t column = first; column < end; column++) {
            double share_pct = standings_share_pct(standings, row, column);
            buffer_printf(out, " %c", column != row ? share_symbol(share_pct) : ' ');
        }
        end_row(out, standings->rows[row].entrant->name);
    }
}

/* As counts if those fit the width, and otherwise as a grid of symbols. */
static void write_head_to_head(struct buffer *out, const struct standings *standings)
{
    struct head_to_head_layout layout = {.number_columns = digit_count(standings->count)};

    for (int32_t row = 0; row < standings->count; row++) {
        for (int32_t column = 0; column <= row; column++) {
            int32_t digits = digit_count(standings_pair(standings, row, column).better) +
                             digit_count(standings_pair(standings, column, row).better);
            layout.cell_columns = int_max(layout.cell_columns, GAP_COLUMNS + digits + 1);
        }
    }
    int32_t room = WRAP_COLUMNS - layout.number_columns - GAP_COLUMNS -
                   int_min(longest_name(standings), MAX_NAME_COLUMNS);
    if (standings->count * layout.cell_columns <= room) {
        write_counts(out, standings, layout);
        return;
    }
    int32_t block_count = room / (int32_t)strlen(" #");
    buffer_printf(out,
                  "Head to head: each row's share of the %s against each column\n"
                  "# %d%% or more   + over half   = half   - under half   . %d%% or less\n",
                  standings->tournament->is_pvp ? "matches" : "seeds", LOPSIDED_PCT,
                  100 - LOPSIDED_PCT);
    for (int32_t first = 0; first < standings->count; first += block_count) {
        write_grid_block(out, standings, layout, first,
                         int_min(first + block_count, standings->count));
    }
}

/* Forfeits. */

static void write_cause(struct buffer *out, const struct standings_row *row, int32_t cause)
{
    const struct forfeit_sample *sample = row->entrant->samples[cause];
    struct buffer text = {0};

    buffer_printf(&text, "%s: %s in %" PRId64 " game%s, first on seed %" PRIu64 "%s%s, at tick %d",
                  row->entrant->name, forfeit_names[cause], row->forfeits[cause],
                  plural(row->forfeits[cause]), sample->seed,
                  sample->rival[0] != '\0' ? " against " : "", sample->rival, sample->forfeit.tick);
    write_paragraph(out, &text);
    wrap_append(out, MESSAGE_INDENT, sample->forfeit.message.text);
}

/* False, writing nothing, if there is no such file. A path is not wrapped, so it can be copied. */
static bool write_path(struct buffer *out, const char *what, const char *path)
{
    char shown[FILE_PATH_BYTES];

    if (file_describe(path).kind == FILE_MISSING) {
        return false;
    }
    text_sanitize(shown, sizeof shown, path);
    buffer_printf(out, "%*s%s: %s\n", MESSAGE_INDENT, "", what, shown);
    return true;
}

/* Names the files of the game that write_cause() quotes. False if it has none. */
static bool write_files(struct buffer *out, const struct tournament_entrant *entrant, int32_t cause,
                        struct game_folders folders)
{
    const struct forfeit_sample *sample = entrant->samples[cause];
    struct tournament_line game = {
        .is_game = true, .is_pvp = sample->rival[0] != '\0', .seeds = {sample->seed, sample->seed}};
    struct tournament_line trial = {0};
    char path[FILE_PATH_BYTES];
    bool is_found = false;

    text_copy(game.seats[sample->seat].name, BOT_NAME_BYTES, entrant->name);
    text_copy(game.seats[1 - sample->seat].name, BOT_NAME_BYTES, sample->rival);
    text_copy(trial.seats[0].name, BOT_NAME_BYTES, entrant->name);
    if (folders.logs != NULL) {
        game_files_log(path, folders.logs, &game, sample->seat);
        is_found = write_path(out, "standard error", path);
    }
    if (folders.logs != NULL && !is_found && cause == FORFEIT_TIMEOUT) {
        game_files_log(path, folders.logs, &trial, 0);
        is_found = write_path(out, "standard error of its trial", path);
    }
    if (folders.replays != NULL) {
        game_files_replay(path, folders.replays, &game);
        is_found |= write_path(out, "replay", path);
    }
    return is_found;
}

static void write_forfeits(struct buffer *out, const struct standings *standings,
                           struct game_folders folders)
{
    const char *heading = "\nForfeits, each of which scores nothing\n\n";
    bool has_all_files = true;

    for (int32_t i = 0; i < standings->count; i++) {
        for (int32_t cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
            if (standings->rows[i].forfeits[cause] > 0) {
                buffer_append_text(out, heading);
                heading = "";
                write_cause(out, &standings->rows[i], cause);
                has_all_files &= write_files(out, standings->rows[i].entrant, cause, folders);
            }
        }
    }
    if (!has_all_files) {
        buffer_append_byte(out, '\n');
        wrap_append(out, 0,
                    "To see what a program wrote to its standard error, play that seed with "
                    "`redoubt sim --seed SEED --bot BOT` and the same options. A tournament with "
                    "--record DIR keeps it for every game.");
    }
}

void standings_write_text(struct buffer *out, const struct standings *standings,
                          struct game_folders folders)
{
    write_title(out, standings);
    buffer_append_byte(out, '\n');
    write_ranking(out, standings);
    buffer_append_byte(out, '\n');
    write_notes(out, standings);
    if (standings->count > 1) {
        buffer_append_byte(out, '\n');
        write_head_to_head(out, standings);
    }
    write_forfeits(out, standings, folders);
}
