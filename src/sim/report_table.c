/* The compact report, of one row for each cohort. */
#include "sim/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "json/write.h"

enum table_figure {
    FIGURE_GAMES,
    FIGURE_WON,
    FIGURE_WIN_PCT,
    FIGURE_WIN_PCT_LOW,
    FIGURE_WIN_PCT_HIGH,
    FIGURE_WIN_CHANGE,
    FIGURE_MEAN_WAVE,
    FIGURE_MEAN_LIVES_LOST,
    FIGURE_MEAN_MEDALS,
    FIGURE_WITHIN_BOUNDS,
    FIGURE_COUNT,
};

static const char *const figure_names[FIGURE_COUNT] = {
    "games",      "won",       "win_pct",         "win_pct_low", "win_pct_high",
    "win_change", "mean_wave", "mean_lives_lost", "mean_medals", "within_bounds",
};

struct report_row {
    double figures[FIGURE_COUNT]; /* NAN for one that does not apply */
    const char *worst_leak;       /* the enemy that took the most lives, or "" */
};

static struct report_row make_row(const struct stats *stats, const struct cohort *cohort)
{
    struct interval rate = interval_of_rate(cohort->endings[ENDING_WON], cohort->games);
    int64_t counted = cohort->games_with_leak_counts;
    struct comparison comparison;
    bool is_compared = stats_compare(stats, cohort, &comparison);
    const double none = (double)NAN;

    return (struct report_row){
        .figures =
            {
                [FIGURE_GAMES] = (double)cohort->games,
                [FIGURE_WON] = (double)cohort->endings[ENDING_WON],
                [FIGURE_WIN_PCT] = rate.value,
                [FIGURE_WIN_PCT_LOW] = rate.low,
                [FIGURE_WIN_PCT_HIGH] = rate.high,
                [FIGURE_WIN_CHANGE] = is_compared ? comparison.win_change.value : none,
                [FIGURE_MEAN_WAVE] = mean_of(cohort->wave_sum, cohort->games),
                [FIGURE_MEAN_LIVES_LOST] =
                    counted > 0 ? mean_of(cohort->leaked_lives, counted) : none,
                [FIGURE_MEAN_MEDALS] =
                    cohort_most_medals(cohort) > 0 ? cohort_mean_medals(cohort) : none,
                [FIGURE_WITHIN_BOUNDS] =
                    stats->bounds.is_set ? stats_miss(stats, cohort) == 0 : none,
            },
        .worst_leak = cohort->leak_count > 0 ? cohort->leaks[0].id : "",
    };
}

void report_write_table_json(struct buffer *out, const struct stats *stats)
{
    json_begin_object(out, NULL);
    json_begin_array(out, "cohorts");
    for (int32_t i = 0; i < stats->count; i++) {
        struct report_row row = make_row(stats, &stats->cohorts[i]);
        json_begin_object(out, NULL);
        sim_result_write_key(out, &stats->cohorts[i].key);
        for (int32_t figure = 0; figure < FIGURE_COUNT; figure++) {
            json_write_real(out, figure_names[figure], row.figures[figure], REPORT_DECIMALS);
        }
        if (row.worst_leak[0] != '\0') {
            json_write_text(out, "worst_leak", row.worst_leak);
        } else {
            json_write_null(out, "worst_leak");
        }
        json_end_object(out);
    }
    report_end_json(out, stats);
}

void report_write_table_csv(struct buffer *out, const struct stats *stats)
{
    struct buffer number = {0};

    buffer_append_text(out, REPORT_CSV_KEY_COLUMNS);
    for (int32_t figure = 0; figure < FIGURE_COUNT; figure++) {
        buffer_printf(out, "%s,", figure_names[figure]);
    }
    buffer_append_text(out, "worst_leak\n");
    for (int32_t i = 0; i < stats->count; i++) {
        struct report_row row = make_row(stats, &stats->cohorts[i]);
        report_write_csv_key(out, &stats->cohorts[i].key);
        for (int32_t figure = 0; figure < FIGURE_COUNT; figure++) {
            buffer_truncate(&number, 0);
            if (!isnan(row.figures[figure])) {
                json_write_real(&number, NULL, row.figures[figure], REPORT_DECIMALS);
            }
            buffer_printf(out, "%s,", buffer_text(&number));
        }
        buffer_append_csv_cell(out, row.worst_leak);
        buffer_append_byte(out, '\n');
    }
    buffer_free(&number);
}

/* The columns of the text. The first few are the parts of a cohort's name. */
enum text_column {
    COLUMN_BOT,
    COLUMN_MODE,
    COLUMN_DIFFICULTY,
    COLUMN_SEAT,
    COLUMN_VARIANT,
    COLUMN_GAMES,
    COLUMN_RATE,
    COLUMN_CHANGE,
    COLUMN_WAVE,
    COLUMN_LIVES,
    COLUMN_MEDALS,
    COLUMN_LEAK,
    COLUMN_FORFEITS,
    COLUMN_BOUNDS,
    COLUMN_COUNT,
};

static const struct {
    const char *heading;
    bool is_number;
} columns[COLUMN_COUNT] = {
    [COLUMN_BOT] = {"bot", false},
    [COLUMN_MODE] = {"mode", false},
    [COLUMN_DIFFICULTY] = {"difficulty", false},
    [COLUMN_SEAT] = {"seat", false},
    [COLUMN_VARIANT] = {"variant", false},
    [COLUMN_GAMES] = {"games", true},
    [COLUMN_RATE] = {"won (95%)", false},
    [COLUMN_CHANGE] = {"change", true},
    [COLUMN_WAVE] = {"wave", true},
    [COLUMN_LIVES] = {"lives lost", true},
    [COLUMN_MEDALS] = {"medals", true},
    [COLUMN_LEAK] = {"most to", false},
    [COLUMN_FORFEITS] = {"forfeits", false},
    [COLUMN_BOUNDS] = {"bounds", false},
};

/* The headings are row 0. An empty cell is left blank, and a column of them is left out. */
struct text_table {
    struct buffer (*cells)[COLUMN_COUNT];
    int32_t row_count;
};

static void fill_row(struct buffer cells[COLUMN_COUNT], const struct stats *stats,
                     const struct cohort *cohort)
{
    const struct cohort_key *key = &cohort->key;
    struct report_row row = make_row(stats, cohort);
    const double *figures = row.figures;
    int32_t miss = stats_miss(stats, cohort);

    buffer_append_text(&cells[COLUMN_BOT], key->bot);
    buffer_append_text(&cells[COLUMN_MODE], key->mode);
    buffer_append_text(&cells[COLUMN_DIFFICULTY], key->difficulty);
    report_write_seat(&cells[COLUMN_SEAT], key);
    buffer_append_text(&cells[COLUMN_VARIANT], key->variant);
    buffer_printf(&cells[COLUMN_GAMES], "%.0f", figures[FIGURE_GAMES]);
    buffer_printf(&cells[COLUMN_RATE], "%3.0f%% (%.0f-%.0f)", figures[FIGURE_WIN_PCT],
                  figures[FIGURE_WIN_PCT_LOW], figures[FIGURE_WIN_PCT_HIGH]);
    if (!isnan(figures[FIGURE_WIN_CHANGE])) {
        buffer_printf(&cells[COLUMN_CHANGE], "%+.1f", figures[FIGURE_WIN_CHANGE]);
    }
    buffer_printf(&cells[COLUMN_WAVE], "%.1f", figures[FIGURE_MEAN_WAVE]);
    if (!isnan(figures[FIGURE_MEAN_LIVES_LOST])) {
        buffer_printf(&cells[COLUMN_LIVES], "%.1f", figures[FIGURE_MEAN_LIVES_LOST]);
    }
    if (!isnan(figures[FIGURE_MEAN_MEDALS])) {
        buffer_printf(&cells[COLUMN_MEDALS], "%.1f", figures[FIGURE_MEAN_MEDALS]);
    }
    buffer_append_text(&cells[COLUMN_LEAK], row.worst_leak);
    report_write_forfeits(&cells[COLUMN_FORFEITS], cohort);
    if (miss != 0) {
        buffer_append_text(&cells[COLUMN_BOUNDS], miss < 0 ? "too low" : "too high");
    }
}

/* How many bytes all the column's cells start with, counting the NUL if they are all the same. */
static size_t shared_bytes(const struct text_table *table, enum text_column column)
{
    const char *first = buffer_text(&table->cells[1][column]);
    size_t length = SIZE_MAX;

    for (int32_t row = 1; row < table->row_count; row++) {
        const char *text = buffer_text(&table->cells[row][column]);
        size_t same = 0;
        while (text[same] == first[same] && text[same] != '\0') {
            same++;
        }
        same += text[same] == first[same];
        length = same < length ? same : length;
    }
    return length;
}

/*
 * Moves what a column's cells have in common to the title. Variants may share only their first
 * options, and then the name of the next, which becomes the heading.
 */
static void move_shared_text(struct text_table *table, enum text_column column,
                             struct buffer *title)
{
    const char *first = buffer_text(&table->cells[1][column]);
    size_t shared = shared_bytes(table, column);
    size_t title_bytes = strlen(first);
    size_t cut_bytes = title_bytes;

    if (shared <= title_bytes) {
        size_t start = column == COLUMN_VARIANT ? shared : 0;
        while (start > 0 && first[start - 1] != ' ') {
            start--;
        }
        size_t name_bytes = strcspn(first + start, "=");
        title_bytes = start - (start > 0);
        cut_bytes = start;
        if (column == COLUMN_VARIANT && start + name_bytes < shared) {
            buffer_truncate(&table->cells[0][column], 0);
            buffer_append(&table->cells[0][column], first + start, name_bytes);
            cut_bytes += name_bytes + 1;
        }
    }
    buffer_append_text(title, title->length > 0 && title_bytes > 0 ? ", " : "");
    buffer_append(title, first, title_bytes);
    for (int32_t row = 1; cut_bytes > 0 && row < table->row_count; row++) {
        buffer_consume(&table->cells[row][column], cut_bytes);
    }
}

/* 0 if it is left out. */
static int32_t column_width(const struct text_table *table, enum text_column column)
{
    int32_t width = 0;

    for (int32_t row = 1; row < table->row_count; row++) {
        width = int_max(width, (int32_t)table->cells[row][column].length);
    }
    return width > 0 ? int_max(width, (int32_t)table->cells[0][column].length) : 0;
}

static void write_rows(struct buffer *out, const struct text_table *table)
{
    int32_t widths[COLUMN_COUNT];

    for (enum text_column column = COLUMN_BOT; column < COLUMN_COUNT; column++) {
        widths[column] = column_width(table, column);
    }
    for (int32_t row = 0; row < table->row_count; row++) {
        for (int32_t column = 0; column < COLUMN_COUNT; column++) {
            if (widths[column] > 0) {
                buffer_printf(out, "%*s  ",
                              columns[column].is_number ? widths[column] : -widths[column],
                              buffer_text(&table->cells[row][column]));
            }
        }
        report_end_line(out);
    }
}

void report_write_table(struct buffer *out, const struct stats *stats)
{
    struct text_table table = {.row_count = stats->count + 1};
    struct buffer title = {0};

    MEMORY_NEW(table.cells, table.row_count);
    for (int32_t column = 0; column < COLUMN_COUNT; column++) {
        buffer_append_text(&table.cells[0][column], columns[column].heading);
    }
    for (int32_t i = 0; i < stats->count; i++) {
        fill_row(table.cells[i + 1], stats, &stats->cohorts[i]);
    }
    for (enum text_column column = COLUMN_BOT; column <= COLUMN_VARIANT; column++) {
        move_shared_text(&table, column, &title);
    }

    /* A path into the content is too wide for a heading. */
    struct buffer *heading = &table.cells[0][COLUMN_VARIANT];
    if (strchr(buffer_text(heading), '.') != NULL) {
        buffer_printf(&title, "%sby %s", title.length > 0 ? ", " : "", buffer_text(heading));
        buffer_truncate(heading, 0);
        buffer_append_text(heading, "value");
    }
    buffer_printf(out, "%s%s", buffer_text(&title), title.length > 0 ? "\n" : "");
    write_rows(out, &table);

    for (int32_t row = 0; row < table.row_count; row++) {
        for (int32_t column = 0; column < COLUMN_COUNT; column++) {
            buffer_free(&table.cells[row][column]);
        }
    }
    free(table.cells);
    buffer_free(&title);
}
