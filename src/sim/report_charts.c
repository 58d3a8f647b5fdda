/* The report as tables and charts of text. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/integer.h"
#include "sim/report.h"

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

static void write_name(struct page page, const struct circumstances *circumstances)
{
    buffer_printf(page.out, "%s, %s, %s", circumstances->bot, circumstances->mode,
                  circumstances->difficulty);
    if (circumstances->lineup[0] != '\0') {
        buffer_printf(page.out, ", seat %d of %s", circumstances->seat, circumstances->lineup);
    }
    if (circumstances->variant[0] != '\0') {
        buffer_printf(page.out, ", %s", circumstances->variant);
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
                      percent_of(tower->mainstay_wins, cohort->endings[ENDING_WON]),
                      percent_of(tower->gold, cohort->spent_gold));
        write_bar(page, (double)tower->gold, most_gold, TOWER_BAR_COLUMNS);
        buffer_printf(page.out, "  %6.1f ", damage);
        write_bar(page, damage, most_damage, TOWER_BAR_COLUMNS);
        end_line(page);
    }
    buffer_printf(page.out, "  (mainstay: the wins in which it took %d%% of the gold or more)\n",
                  MAINSTAY_PCT);
}

static void write_overview(struct page page, const struct survey *survey)
{
    buffer_append_text(page.out, "Win rates, with 95% intervals\n");
    for (int32_t i = 0; i < survey->count; i++) {
        const struct cohort *cohort = &survey->cohorts[i];
        struct interval rate = interval_of_rate(cohort->endings[ENDING_WON], cohort->games);
        buffer_printf(page.out, "  %3.0f%% (%3.0f-%3.0f) ", rate.value, rate.low, rate.high);
        write_bar(page, rate.value, 100, RATE_BAR_COLUMNS);
        buffer_append_byte(page.out, ' ');
        write_name(page, &cohort->circumstances);
        end_line(page);
    }
}

static void write_comparisons(struct page page, const struct survey *survey)
{
    const struct cohort *baseline = NULL;
    struct comparison comparison;

    for (int32_t i = 0; i < survey->count; i++) {
        if (!survey_compare(survey, &survey->cohorts[i], &comparison)) {
            continue;
        }
        if (comparison.baseline != baseline) {
            baseline = comparison.baseline;
            buffer_append_text(page.out, "\nOn the same seeds as ");
            write_name(page, &baseline->circumstances);
            buffer_append_text(page.out, "\n  seeds  points (95% interval)  waves\n");
        }
        buffer_printf(page.out, "  %5" PRId64 "  %+6.1f (%+4.0f to %+4.0f)  %+5.1f  ",
                      comparison.pairs, comparison.win_change.value, comparison.win_change.low,
                      comparison.win_change.high, comparison.wave_change);
        write_name(page, &survey->cohorts[i].circumstances);
        end_line(page);
    }
}

/* The overview comes last, where a terminal leaves it in view. */
void report_write_charts(struct buffer *out, const struct survey *survey, bool utf8)
{
    struct page page = {out, utf8};

    for (int32_t i = 0; i < survey->count; i++) {
        write_name(page, &survey->cohorts[i].circumstances);
        end_line(page);
        write_summary(page, &survey->cohorts[i]);
        write_waves(page, &survey->cohorts[i]);
        write_towers(page, &survey->cohorts[i]);
        buffer_append_text(out, survey->count > 1 ? "\n" : "");
    }
    if (survey->count > 1) {
        write_overview(page, survey);
        write_comparisons(page, survey);
    }
}
