/* The full report as text, with bar charts. */
#include "sim/report.h"

#include <inttypes.h>
#include <math.h>

#include "base/integer.h"

enum {
    EIGHTHS = 8,
    RATE_BAR_COLUMNS = 20,
    WAVE_BAR_COLUMNS = 24,
    TOWER_BAR_COLUMNS = 14,
    LEAK_BAR_COLUMNS = 18,

    /* Past this, each row of the chart of waves stands for several. */
    MAX_WAVE_ROWS = 40,
};

struct chart_writer {
    struct buffer *out;
    bool utf8;
};

/* Pads with spaces to `columns`. Any value above 0 gets at least the thinnest bar. */
static void write_bar(struct chart_writer chart, double value, double full, int32_t columns)
{
    static const char *const blocks[EIGHTHS + 1] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    int32_t eighths = full > 0 ? (int32_t)lround(value / full * columns * EIGHTHS) : 0;

    eighths = int_max(eighths, value > 0);
    for (int32_t column = 0; column < columns; column++) {
        int32_t part = int_clamp(eighths - column * EIGHTHS, 0, EIGHTHS);
        const char *plain = 2 * part >= EIGHTHS ? "#" : part > 0 ? "." : " ";
        buffer_append_text(chart.out, chart.utf8 ? blocks[part] : plain);
    }
}

void report_end_line(struct buffer *out)
{
    while (out->length > 0 && out->bytes[out->length - 1] == ' ') {
        buffer_truncate(out, out->length - 1);
    }
    buffer_append_byte(out, '\n');
}

void report_write_seat(struct buffer *out, const struct cohort_key *key)
{
    if (result_is_of_mixed_party(key)) {
        buffer_printf(out, "party of %s", key->lineup);
    } else if (key->party_size > 0) {
        buffer_printf(out, "party of %d", key->party_size);
    } else if (key->lineup[0] != '\0') {
        buffer_printf(out, "seat %d of %s", key->seat, key->lineup);
    }
}

void report_write_name(struct buffer *out, const struct cohort_key *key)
{
    buffer_printf(out, "%s, %s, %s", key->bot, key->mode, key->difficulty);
    if (key->lineup[0] != '\0') {
        buffer_append_text(out, ", ");
        report_write_seat(out, key);
    }
    if (key->variant[0] != '\0') {
        buffer_printf(out, ", %s", key->variant);
    }
}

void report_write_win_rate(struct buffer *out, int64_t wins, int64_t games)
{
    struct interval rate = interval_of_rate(wins, games);
    buffer_printf(out, "won %" PRId64 " of %" PRId64 ": %.1f%% (95%% interval %.1f to %.1f)", wins,
                  games, rate.value, rate.low, rate.high);
}

void report_write_forfeits(struct buffer *out, const struct cohort *cohort)
{
    const char *separator = "";

    for (int32_t cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        if (cohort->forfeits[cause] > 0) {
            buffer_printf(out, "%s%" PRId64 " %s", separator, cohort->forfeits[cause],
                          forfeit_names[cause]);
            separator = ", ";
        }
    }
}

static void write_summary(struct chart_writer chart, const struct cohort *cohort)
{
    int64_t wins = cohort->endings[ENDING_WON];

    buffer_append_text(chart.out, "  ");
    report_write_win_rate(chart.out, wins, cohort->games);
    for (int32_t i = ENDING_DRAWN; i < ENDING_COUNT; i++) {
        if (cohort->endings[i] > 0) {
            buffer_printf(chart.out, "; %" PRId64 " %s", cohort->endings[i],
                          result_ending_names[i]);
        }
    }
    if (cohort->forfeit_count > 0) {
        buffer_printf(chart.out,
                      "\n  forfeited %" PRId64 ", counted as wave 0: ", cohort->forfeit_count);
        report_write_forfeits(chart.out, cohort);
    }
    buffer_printf(chart.out, "\n  on average: wave %.1f, a route of %.0f steps",
                  mean_of(cohort->wave_sum, cohort->games),
                  mean_of(cohort->route_sum_steps, cohort->games));
    if (wins > 0) {
        buffer_printf(chart.out, "\n  a win takes %.1f minutes (%.1f to %.1f)",
                      minutes_of(mean_of(cohort->won_sum_ticks, wins)),
                      minutes_of(cohort->shortest_win_ticks),
                      minutes_of(cohort->longest_win_ticks));
    }
    report_end_line(chart.out);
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

static void write_waves(struct chart_writer chart, const struct cohort *cohort)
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
    buffer_printf(chart.out, "\n  wave  %-*s  losses to it\n", WAVE_BAR_COLUMNS + 5, "reached it");
    for (int32_t wave = 1; wave < cohort->wave_count; wave += span) {
        struct wave_tally sum = sum_waves(cohort, wave, span);
        buffer_printf(chart.out, "  %4d  %3.0f%% ", wave, percent_of(reached, cohort->games));
        write_bar(chart, (double)reached, (double)cohort->games, WAVE_BAR_COLUMNS);
        if (sum.losses > 0) {
            buffer_printf(chart.out, "  %3.0f%% ",
                          percent_of(sum.losses, cohort->endings[ENDING_LOST]));
            write_bar(chart, (double)sum.losses, most_losses, WAVE_BAR_COLUMNS);
            buffer_printf(chart.out, " %" PRId64 "%s", sum.losses,
                          sum.boss_losses > 0 ? " boss" : "");
        }
        report_end_line(chart.out);
        reached -= sum.ended;
    }
}

static void write_towers(struct chart_writer chart, const struct cohort *cohort)
{
    double most_gold = 0;
    double most_damage = 0;

    if (cohort->tower_count == 0) {
        return;
    }
    for (int32_t i = 0; i < cohort->tower_count; i++) {
        most_gold = fmax(most_gold, (double)cohort->towers[i].gold);
        most_damage = fmax(most_damage, mean_of(cohort->towers[i].damage, cohort->towers[i].gold));
    }
    buffer_printf(chart.out, "\n  tower       built  mainstay  %-*s  damage for a gold\n",
                  TOWER_BAR_COLUMNS + 5, "share of the gold");
    for (int32_t i = 0; i < cohort->tower_count; i++) {
        const struct tower_tally *tower = &cohort->towers[i];
        double damage = mean_of(tower->damage, tower->gold);
        buffer_printf(chart.out, "  %-12s %3.0f%%      %3.0f%%  %3.0f%% ", tower->id,
                      percent_of(tower->games, cohort->games),
                      percent_of(tower->major_wins, cohort->endings[ENDING_WON]),
                      percent_of(tower->gold, cohort->spent_gold));
        write_bar(chart, (double)tower->gold, most_gold, TOWER_BAR_COLUMNS);
        buffer_printf(chart.out, "  %6.1f ", damage);
        write_bar(chart, damage, most_damage, TOWER_BAR_COLUMNS);
        report_end_line(chart.out);
    }
    buffer_printf(chart.out, "  (mainstay: the wins in which it took %d%% of the gold or more)\n",
                  MAJOR_SPEND_PCT);
}

static void write_medals(struct chart_writer chart, const struct cohort *cohort)
{
    int32_t most = cohort_most_medals(cohort);

    if (most == 0) {
        return;
    }
    buffer_append_text(chart.out, "\n  medals  share of the games\n");
    for (int32_t medals = most; medals >= 0; medals--) {
        int64_t games = cohort->medal_games[medals];
        buffer_printf(chart.out, "  %6d  %3.0f%% ", medals, percent_of(games, cohort->games));
        write_bar(chart, (double)games, (double)cohort->games, WAVE_BAR_COLUMNS);
        report_end_line(chart.out);
    }
}

/* One chart, of the bosses or of the other enemies. Both have the same scale. */
static void write_leaks(struct chart_writer chart, const struct cohort *cohort, bool of_bosses)
{
    int64_t games = cohort->games_with_leak_counts;
    bool has_heading = false;

    for (int32_t i = 0; i < cohort->leak_count; i++) {
        const struct leak_tally *leak = &cohort->leaks[i];
        if (leak->is_boss != of_bosses) {
            continue;
        }
        if (!has_heading) {
            buffer_printf(chart.out, "\n  %-14s leaked in  leaks a game  %s\n",
                          of_bosses ? "boss" : "enemy", "share of the lives lost");
            has_heading = true;
        }
        buffer_printf(chart.out, "  %-19s %3.0f%%  %12.2f  %3.0f%% ", leak->id,
                      percent_of(leak->games, games), mean_of(leak->count, games),
                      percent_of(leak->lives, cohort->leaked_lives));
        write_bar(chart, (double)leak->lives, (double)cohort->leaks[0].lives, LEAK_BAR_COLUMNS);
        report_end_line(chart.out);
    }
}

static void write_overview(struct chart_writer chart, const struct stats *stats)
{
    buffer_append_text(chart.out, "Win rates, with 95% intervals\n");
    for (int32_t i = 0; i < stats->count; i++) {
        const struct cohort *cohort = &stats->cohorts[i];
        struct interval rate = interval_of_rate(cohort->endings[ENDING_WON], cohort->games);
        buffer_printf(chart.out, "  %3.0f%% (%3.0f-%3.0f) ", rate.value, rate.low, rate.high);
        write_bar(chart, rate.value, 100, RATE_BAR_COLUMNS);
        buffer_append_byte(chart.out, ' ');
        report_write_name(chart.out, &cohort->key);
        report_end_line(chart.out);
    }
}

static void write_comparisons(struct chart_writer chart, const struct stats *stats)
{
    const struct cohort *baseline = NULL;
    struct comparison comparison;

    for (int32_t i = 0; i < stats->count; i++) {
        if (!stats_compare(stats, &stats->cohorts[i], &comparison)) {
            continue;
        }
        if (comparison.baseline != baseline) {
            baseline = comparison.baseline;
            buffer_append_text(chart.out, "\nOn the same seeds as ");
            report_write_name(chart.out, &baseline->key);
            buffer_append_text(chart.out, "\n  seeds  points (95% interval)  waves\n");
        }
        buffer_printf(chart.out, "  %5" PRId64 "  %+6.1f (%+4.0f to %+4.0f)  %+5.1f  ",
                      comparison.pairs, comparison.win_change.value, comparison.win_change.low,
                      comparison.win_change.high, comparison.wave_change);
        report_write_name(chart.out, &stats->cohorts[i].key);
        report_end_line(chart.out);
    }
}

/* The overview comes last, where a terminal leaves it in view. */
void report_write_charts(struct buffer *out, const struct stats *stats, bool utf8)
{
    struct chart_writer chart = {out, utf8};

    for (int32_t i = 0; i < stats->count; i++) {
        report_write_name(chart.out, &stats->cohorts[i].key);
        report_end_line(chart.out);
        write_summary(chart, &stats->cohorts[i]);
        write_medals(chart, &stats->cohorts[i]);
        write_waves(chart, &stats->cohorts[i]);
        write_leaks(chart, &stats->cohorts[i], false);
        write_leaks(chart, &stats->cohorts[i], true);
        write_towers(chart, &stats->cohorts[i]);
        buffer_append_text(out, stats->count > 1 ? "\n" : "");
    }
    if (stats->count > 1) {
        write_overview(chart, stats);
        write_comparisons(chart, stats);
    }
}
