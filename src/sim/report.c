/* The report as tables and charts of text. */
#include "sim/report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "sim/result.h"
#include "json/write.h"

enum {
    EIGHTHS = 8,
    RATE_BAR_COLUMNS = 20,
    WAVE_BAR_COLUMNS = 24,
    TOWER_BAR_COLUMNS = 14,

    /* Past this, each row of the chart of waves stands for several. */
    MAX_WAVE_ROWS = 40,
};

struct page {
    struct buffer *out;
    bool utf8;
};

/* Fills all its columns. What is more than nothing always shows. */
static void write_bar(struct page page, double value, double full, int32_t columns)
{
    static const char *const blocks[EIGHTHS + 1] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    int32_t eighths = full > 0 ? (int32_t)lround(value / full * columns * EIGHTHS) : 0;

    eighths = int_max(eighths, value > 0);
    for (int32_t column = 0; column < columns; column++) {
        int32_t part = int_clamp(eighths - column * EIGHTHS, 0, EIGHTHS);
        const char *plain = 2 * part >= EIGHTHS ? "#" : part > 0 ? "." : " ";
        buffer_append_text(page.out, page.utf8 ? blocks[part] : plain);
    }
}

static void end_line(struct page page)
{
    while (page.out->length > 0 && page.out->bytes[page.out->length - 1] == ' ') {
        buffer_truncate(page.out, page.out->length - 1);
    }
    buffer_append_byte(page.out, '\n');
}

static void write_name(struct page page, const struct cohort_key *key)
{
    buffer_printf(page.out, "%s, %s, %s", key->bot, key->mode, key->difficulty);
    if (key->lineup[0] != '\0') {
        buffer_printf(page.out, ", seat %d of %s", key->seat, key->lineup);
    }
    if (key->variant[0] != '\0') {
        buffer_printf(page.out, ", %s", key->variant);
    }
}

static void write_summary(struct page page, const struct cohort *cohort)
{
    int64_t wins = cohort->endings[ENDING_WON];
    struct interval rate = interval_of_rate(wins, cohort->games);

    buffer_printf(page.out, "  won %" PRId64 " of %" PRId64 ": %.1f%% (95%% interval %.1f to %.1f)",
                  wins, cohort->games, rate.value, rate.low, rate.high);
    for (int32_t i = ENDING_DRAWN; i < ENDING_COUNT; i++) {
        if (cohort->endings[i] > 0) {
            buffer_printf(page.out, "; %" PRId64 " %s", cohort->endings[i], result_ending_names[i]);
        }
    }
    buffer_printf(page.out, "\n  on average: wave %.1f, a route of %.0f steps",
                  report_mean(cohort->wave_sum, cohort->games),
                  report_mean(cohort->route_sum_steps, cohort->games));
    if (wins > 0) {
        buffer_printf(page.out, "\n  a win takes %.1f minutes (%.1f to %.1f)",
                      report_minutes(report_mean(cohort->won_sum_ticks, wins)),
                      report_minutes(cohort->shortest_win_ticks),
                      report_minutes(cohort->longest_win_ticks));
    }
    end_line(page);
}

static struct wave_tally sum_waves(const struct cohort *cohort, int32_t first, int32_t count)
{
    struct wave_tally sum = {0};

    for (int32_t wave = first; wave < int_min(first + count, cohort->wave_count); wave++) {
        sum.ended += cohort->waves[wave].ended;
        sum.losses += cohort->waves[wave].losses;
        sum.boss_losses += cohort->waves[wave].boss_losses;
    }
    return sum;
}

static void write_waves(struct page page, const struct cohort *cohort)
{
    int32_t span = (cohort->wave_count + MAX_WAVE_ROWS - 2) / MAX_WAVE_ROWS;
    int64_t reached = cohort->games - cohort->waves[0].ended;
    double most_losses = 0;

    if (span == 0) {
        return;
    }
    for (int32_t wave = 1; wave < cohort->wave_count; wave += span) {
        most_losses = fmax(most_losses, (double)sum_waves(cohort, wave, span).losses);
    }
    buffer_printf(page.out, "\n  wave  %-*s  losses to it\n", WAVE_BAR_COLUMNS + 5, "reached it");
    for (int32_t wave = 1; wave < cohort->wave_count; wave += span) {
        struct wave_tally sum = sum_waves(cohort, wave, span);
        buffer_printf(page.out, "  %4d  %3.0f%% ", wave, percent_of(reached, cohort->games));
        write_bar(page, (double)reached, (double)cohort->games, WAVE_BAR_COLUMNS);
        if (sum.losses > 0) {
            buffer_printf(page.out, "  %3.0f%% ",
                          percent_of(sum.losses, cohort->endings[ENDING_LOST]));
            write_bar(page, (double)sum.losses, most_losses, WAVE_BAR_COLUMNS);
            buffer_printf(page.out, " %" PRId64 "%s", sum.losses,
                          sum.boss_losses > 0 ? " boss" : "");
        }
        end_line(page);
        reached -= sum.ended;
    }
}

static void write_towers(struct page page, const struct cohort *cohort)
{
    double most_gold = 0;
    double most_damage = 0;

    if (cohort->tower_count == 0) {
        return;
    }
    for (int32_t i = 0; i < cohort->tower_count; i++) {
        most_gold = fmax(most_gold, (double)cohort->towers[i].gold);
        most_damage =
            fmax(most_damage, report_mean(cohort->towers[i].damage, cohort->towers[i].gold));
    }
    buffer_printf(page.out, "\n  tower       built  mainstay  %-*s  damage for a gold\n",
                  TOWER_BAR_COLUMNS + 5, "share of the gold");
    for (int32_t i = 0; i < cohort->tower_count; i++) {
        const struct tower_tally *tower = &cohort->towers[i];
        double damage = report_mean(tower->damage, tower->gold);
        buffer_printf(page.out, "  %-12s %3.0f%%      %3.0f%%  %3.0f%% ", tower->id,
                      percent_of(tower->games, cohort->games),
                      percent_of(tower->major_wins, cohort->endings[ENDING_WON]),
                      percent_of(tower->gold, cohort->spent_gold));
        write_bar(page, (double)tower->gold, most_gold, TOWER_BAR_COLUMNS);
        buffer_printf(page.out, "  %6.1f ", damage);
        write_bar(page, damage, most_damage, TOWER_BAR_COLUMNS);
        end_line(page);
    }
    buffer_printf(page.out, "  (mainstay: the wins in which it took %d%% of the gold or more)\n",
                  MAJOR_SPEND_PCT);
}

static void write_overview(struct page page, const struct stats *stats)
{
    buffer_append_text(page.out, "Win rates, with 95% intervals\n");
    for (int32_t i = 0; i < stats->count; i++) {
        const struct cohort *cohort = &stats->cohorts[i];
        struct interval rate = interval_of_rate(cohort->endings[ENDING_WON], cohort->games);
        buffer_printf(page.out, "  %3.0f%% (%3.0f-%3.0f) ", rate.value, rate.low, rate.high);
        write_bar(page, rate.value, 100, RATE_BAR_COLUMNS);
        buffer_append_byte(page.out, ' ');
        write_name(page, &cohort->key);
        end_line(page);
    }
}

static void write_comparisons(struct page page, const struct stats *stats)
{
    const struct cohort *baseline = NULL;
    struct comparison comparison;

    for (int32_t i = 0; i < stats->count; i++) {
        if (!stats_compare(stats, &stats->cohorts[i], &comparison)) {
            continue;
        }
        if (comparison.baseline != baseline) {
            baseline = comparison.baseline;
            buffer_append_text(page.out, "\nOn the same seeds as ");
            write_name(page, &baseline->key);
            buffer_append_text(page.out, "\n  seeds  points (95% interval)  waves\n");
        }
        buffer_printf(page.out, "  %5" PRId64 "  %+6.1f (%+4.0f to %+4.0f)  %+5.1f  ",
                      comparison.pairs, comparison.win_change.value, comparison.win_change.low,
                      comparison.win_change.high, comparison.wave_change);
        write_name(page, &stats->cohorts[i].key);
        end_line(page);
    }
}

/* The overview comes last, where a terminal leaves it in view. */
void report_write_charts(struct buffer *out, const struct stats *stats, bool utf8)
{
    struct page page = {out, utf8};

    for (int32_t i = 0; i < stats->count; i++) {
        write_name(page, &stats->cohorts[i].key);
        end_line(page);
        write_summary(page, &stats->cohorts[i]);
        write_waves(page, &stats->cohorts[i]);
        write_towers(page, &stats->cohorts[i]);
        buffer_append_text(out, stats->count > 1 ? "\n" : "");
    }
    if (stats->count > 1) {
        write_overview(page, stats);
        write_comparisons(page, stats);
    }
}

/* The report as JSON and as CSV, from one list of figures so that the two cannot differ. */

enum {
    DECIMALS = 2,
};

struct sheet {
    struct buffer *out;
    bool is_csv;

    /* Where a row of CSV belongs, which JSON says by nesting. */
    const struct cohort_key *key;
    const char *table;
    char row[RESULT_LABEL_BYTES];
};

/* A spreadsheet would run a cell that starts as a formula does, so that gets an apostrophe. */
static void write_cell(struct buffer *out, const char *text)
{
    bool is_formula = text[0] != '\0' && strchr("=+-@", text[0]) != NULL;
    bool is_quoted = strpbrk(text, "\",") != NULL;

    buffer_printf(out, "%s%s", is_quoted ? "\"" : "", is_formula ? "'" : "");
    for (; *text != '\0'; text++) {
        buffer_append(out, "\"", *text == '"');
        buffer_append(out, text, 1);
    }
    buffer_append_text(out, is_quoted ? "\"," : ",");
}

static void put(struct sheet *sheet, const char *name, double value)
{
    const struct cohort_key *key = sheet->key;
    struct buffer number = {0};

    if (!sheet->is_csv) {
        json_write_real(sheet->out, name, value, DECIMALS);
        return;
    }
    write_cell(sheet->out, key->mode);
    write_cell(sheet->out, key->difficulty);
    write_cell(sheet->out, key->bot);
    write_cell(sheet->out, key->lineup);
    buffer_printf(sheet->out, "%d,", key->seat);
    write_cell(sheet->out, key->variant);
    write_cell(sheet->out, sheet->table);
    write_cell(sheet->out, sheet->row);
    json_write_real(&number, NULL, value, DECIMALS);
    buffer_printf(sheet->out, "%s,%s\n", name, buffer_text(&number));
    buffer_free(&number);
}

static void put_interval(struct sheet *sheet, const char *name, struct interval interval)
{
    char bound[RESULT_NAME_BYTES];

    put(sheet, name, interval.value);
    text_format(bound, sizeof bound, "%s_low", name);
    put(sheet, bound, interval.low);
    text_format(bound, sizeof bound, "%s_high", name);
    put(sheet, bound, interval.high);
}

static void begin_table(struct sheet *sheet, const char *name)
{
    sheet->table = name;
    if (!sheet->is_csv) {
        json_begin_array(sheet->out, name);
    }
}

static void end_table(struct sheet *sheet)
{
    if (!sheet->is_csv) {
        json_end_array(sheet->out);
    }
}

/* `name` may be NULL, if the caller writes the key to JSON in some other form. */
static void begin_row(struct sheet *sheet, const char *name, const char *key)
{
    text_copy(sheet->row, sizeof sheet->row, key);
    if (!sheet->is_csv) {
        json_begin_object(sheet->out, NULL);
    }
    if (!sheet->is_csv && name != NULL) {
        json_write_text(sheet->out, name, key);
    }
}

static void end_row(struct sheet *sheet)
{
    if (!sheet->is_csv) {
        json_end_object(sheet->out);
    }
}

static void put_summary(struct sheet *sheet, const struct cohort *cohort)
{
    int64_t wins = cohort->endings[ENDING_WON];

    sheet->table = "summary";
    put(sheet, "games", (double)cohort->games);
    for (int32_t i = 0; i < ENDING_COUNT; i++) {
        put(sheet, result_ending_names[i], (double)cohort->endings[i]);
    }
    put(sheet, "repeats", (double)cohort->repeats);
    put_interval(sheet, "win_pct", interval_of_rate(wins, cohort->games));
    put(sheet, "mean_wave", report_mean(cohort->wave_sum, cohort->games));
    put(sheet, "mean_route", report_mean(cohort->route_sum_steps, cohort->games));
    put(sheet, "longest_minutes", report_minutes(cohort->longest_ticks));
    if (wins > 0) {
        put(sheet, "mean_win_minutes", report_minutes(report_mean(cohort->won_sum_ticks, wins)));
        put(sheet, "shortest_win_minutes", report_minutes(cohort->shortest_win_ticks));
        put(sheet, "longest_win_minutes", report_minutes(cohort->longest_win_ticks));
    }
}

static void put_waves(struct sheet *sheet, const struct cohort *cohort)
{
    int64_t reached = cohort->games - cohort->waves[0].ended;

    begin_table(sheet, "waves");
    for (int32_t wave = 1; wave < cohort->wave_count; reached -= cohort->waves[wave++].ended) {
        char number[RESULT_NAME_BYTES];
        text_format(number, sizeof number, "%d", wave);
        begin_row(sheet, NULL, number);
        if (!sheet->is_csv) {
            json_write_int(sheet->out, "wave", wave);
        }
        put(sheet, "reached_pct", percent_of(reached, cohort->games));
        put(sheet, "losses", (double)cohort->waves[wave].losses);
        put(sheet, "boss_losses", (double)cohort->waves[wave].boss_losses);
        put(sheet, "loss_share_pct",
            percent_of(cohort->waves[wave].losses, cohort->endings[ENDING_LOST]));
        end_row(sheet);
    }
    end_table(sheet);
}

static void put_towers(struct sheet *sheet, const struct cohort *cohort)
{
    begin_table(sheet, "towers");
    for (int32_t i = 0; i < cohort->tower_count; i++) {
        const struct tower_tally *tower = &cohort->towers[i];
        begin_row(sheet, "tower", tower->id);
        put(sheet, "built_pct", percent_of(tower->games, cohort->games));
        put(sheet, "gold_share_pct", percent_of(tower->gold, cohort->spent_gold));
        put(sheet, "mainstay_pct", percent_of(tower->major_wins, cohort->endings[ENDING_WON]));
        put(sheet, "damage_per_gold", report_mean(tower->damage, tower->gold));
        end_row(sheet);
    }
    end_table(sheet);
}

static void put_comparison(struct sheet *sheet, const struct stats *stats,
                           const struct cohort *cohort)
{
    struct comparison comparison;

    begin_table(sheet, "comparisons");
    if (stats_compare(stats, cohort, &comparison)) {
        const struct cohort_key *baseline = &comparison.baseline->key;
        char name[RESULT_LABEL_BYTES];
        text_format(name, sizeof name, "%s%s%s", baseline->bot,
                    baseline->variant[0] != '\0' ? " " : "", baseline->variant);
        begin_row(sheet, "baseline", name);
        put(sheet, "pairs", (double)comparison.pairs);
        put(sheet, "gained", (double)comparison.gained);
        put(sheet, "lost", (double)comparison.lost);
        put_interval(sheet, "win_change", comparison.win_change);
        put(sheet, "wave_change", comparison.wave_change);
        end_row(sheet);
    }
    end_table(sheet);
}

static void put_cohort(struct sheet sheet, const struct stats *stats, const struct cohort *cohort)
{
    sheet.key = &cohort->key;
    put_summary(&sheet, cohort);
    put_waves(&sheet, cohort);
    put_towers(&sheet, cohort);
    put_comparison(&sheet, stats, cohort);
}

void report_write_json(struct buffer *out, const struct stats *stats)
{
    json_begin_object(out, NULL);
    json_begin_array(out, "cohorts");
    for (int32_t i = 0; i < stats->count; i++) {
        uint64_t seeds[REPORT_REPEATED_SEEDS];
        int32_t seed_count = cohort_repeated_seeds(&stats->cohorts[i], seeds, COUNT_OF(seeds));

        json_begin_object(out, NULL);
        sim_result_write_key(out, &stats->cohorts[i].key);
        put_cohort((struct sheet){.out = out}, stats, &stats->cohorts[i]);
        json_begin_array(out, "repeated_seeds");
        for (int32_t j = 0; j < seed_count; j++) {
            json_write_u64(out, NULL, seeds[j]);
        }
        json_end_array(out);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

void report_write_csv(struct buffer *out, const struct stats *stats)
{
    buffer_append_text(out, "mode,difficulty,bot,lineup,seat,variant,table,key,figure,value\n");
    for (int32_t i = 0; i < stats->count; i++) {
        put_cohort((struct sheet){.out = out, .is_csv = true}, stats, &stats->cohorts[i]);
    }
}
