/* The full report as JSON and as CSV. */
#include "sim/report.h"

#include <string.h>

#include "base/text.h"
#include "json/write.h"

/* JSON and CSV are written by the same calls to put(), so that their figures cannot differ. */
struct data_writer {
    struct buffer *out;
    bool is_csv;

    /* Where a row of CSV belongs, which JSON says by nesting. */
    const struct cohort_key *key;
    const char *table;
    char row[RESULT_LABEL_BYTES];
};

static void write_cell(struct buffer *out, const char *text)
{
    buffer_append_csv_cell(out, text);
    buffer_append_byte(out, ',');
}

void report_write_csv_key(struct buffer *out, const struct cohort_key *key)
{
    write_cell(out, key->mode);
    write_cell(out, key->difficulty);
    write_cell(out, key->bot);
    write_cell(out, key->lineup);
    if (key->party_size == 0) {
        buffer_printf(out, "%d", key->seat);
    }
    buffer_append_byte(out, ',');
    write_cell(out, key->variant);
}

static void put(struct data_writer *writer, const char *name, double value)
{
    struct buffer number = {0};

    if (!writer->is_csv) {
        json_write_real(writer->out, name, value, REPORT_DECIMALS);
        return;
    }
    report_write_csv_key(writer->out, writer->key);
    write_cell(writer->out, writer->table);
    write_cell(writer->out, writer->row);
    json_write_real(&number, NULL, value, REPORT_DECIMALS);
    buffer_printf(writer->out, "%s,%s\n", name, buffer_text(&number));
    buffer_free(&number);
}

static void put_interval(struct data_writer *writer, const char *name, struct interval interval)
{
    char bound[RESULT_NAME_BYTES];

    put(writer, name, interval.value);
    text_format(bound, sizeof bound, "%s_low", name);
    put(writer, bound, interval.low);
    text_format(bound, sizeof bound, "%s_high", name);
    put(writer, bound, interval.high);
}

static void begin_table(struct data_writer *writer, const char *name)
{
    writer->table = name;
    if (!writer->is_csv) {
        json_begin_array(writer->out, name);
    }
}

static void end_table(struct data_writer *writer)
{
    if (!writer->is_csv) {
        json_end_array(writer->out);
    }
}

/* `name` may be NULL, if the caller writes the key to JSON in some other form. */
static void begin_row(struct data_writer *writer, const char *name, const char *key)
{
    text_copy(writer->row, sizeof writer->row, key);
    if (!writer->is_csv) {
        json_begin_object(writer->out, NULL);
    }
    if (!writer->is_csv && name != NULL) {
        json_write_text(writer->out, name, key);
    }
}

static void begin_numbered_row(struct data_writer *writer, const char *name, int32_t number)
{
    char key[RESULT_NAME_BYTES];

    text_format(key, sizeof key, "%d", number);
    begin_row(writer, NULL, key);
    if (!writer->is_csv) {
        json_write_int(writer->out, name, number);
    }
}

static void end_row(struct data_writer *writer)
{
    if (!writer->is_csv) {
        json_end_object(writer->out);
    }
}

static void put_forfeits(struct data_writer *writer, const struct cohort *cohort)
{
    if (cohort->forfeit_count == 0) {
        return;
    }
    put(writer, "forfeits", (double)cohort->forfeit_count);
    for (int32_t cause = FORFEIT_NONE + 1; cause < FORFEIT_CAUSE_COUNT; cause++) {
        put(writer, forfeit_names[cause], (double)cohort->forfeits[cause]);
    }
}

static void put_summary(struct data_writer *writer, const struct stats *stats,
                        const struct cohort *cohort)
{
    int64_t wins = cohort->endings[ENDING_WON];

    writer->table = "summary";
    put(writer, "games", (double)cohort->games);
    for (int32_t i = 0; i < ENDING_COUNT; i++) {
        put(writer, result_ending_names[i], (double)cohort->endings[i]);
    }
    put_forfeits(writer, cohort);
    put(writer, "repeats", (double)cohort->repeats);
    put_interval(writer, "win_pct", interval_of_rate(wins, cohort->games));
    put(writer, "mean_wave", mean_of(cohort->wave_sum, cohort->games));
    put(writer, "mean_route", mean_of(cohort->route_sum_steps, cohort->games));
    put(writer, "longest_minutes", minutes_of(cohort->longest_ticks));
    if (wins > 0) {
        put(writer, "mean_win_minutes", minutes_of(mean_of(cohort->won_sum_ticks, wins)));
        put(writer, "shortest_win_minutes", minutes_of(cohort->shortest_win_ticks));
        put(writer, "longest_win_minutes", minutes_of(cohort->longest_win_ticks));
    }
    if (cohort_most_medals(cohort) > 0) {
        put(writer, "mean_medals", cohort_mean_medals(cohort));
    }
    if (cohort->games_with_leak_counts > 0) {
        put(writer, "mean_lives_lost",
            mean_of(cohort->leaked_lives, cohort->games_with_leak_counts));
    }
    if (stats->bounds.is_set) {
        put(writer, "within_bounds", stats_miss(stats, cohort) == 0);
    }
}

static void put_waves(struct data_writer *writer, const struct cohort *cohort)
{
    int64_t reached = cohort->games - cohort->waves[0].ended;

    begin_table(writer, "waves");
    for (int32_t wave = 1; wave < cohort->wave_count; reached -= cohort->waves[wave++].ended) {
        begin_numbered_row(writer, "wave", wave);
        put(writer, "reached_pct", percent_of(reached, cohort->games));
        put(writer, "losses", (double)cohort->waves[wave].losses);
        put(writer, "boss_losses", (double)cohort->waves[wave].boss_losses);
        put(writer, "loss_share_pct",
            percent_of(cohort->waves[wave].losses, cohort->endings[ENDING_LOST]));
        end_row(writer);
    }
    end_table(writer);
}

static void put_towers(struct data_writer *writer, const struct cohort *cohort)
{
    begin_table(writer, "towers");
    for (int32_t i = 0; i < cohort->tower_count; i++) {
        const struct tower_tally *tower = &cohort->towers[i];
        begin_row(writer, "tower", tower->id);
        put(writer, "built_pct", percent_of(tower->games, cohort->games));
        put(writer, "gold_share_pct", percent_of(tower->gold, cohort->spent_gold));
        put(writer, "mainstay_pct", percent_of(tower->major_wins, cohort->endings[ENDING_WON]));
        put(writer, "damage_per_gold", mean_of(tower->damage, tower->gold));
        end_row(writer);
    }
    end_table(writer);
}

static void put_medals(struct data_writer *writer, const struct cohort *cohort)
{
    int32_t most = cohort_most_medals(cohort);

    begin_table(writer, "medals");
    for (int32_t medals = 0; most > 0 && medals <= most; medals++) {
        begin_numbered_row(writer, "medals", medals);
        put(writer, "games", (double)cohort->medal_games[medals]);
        put(writer, "games_pct", percent_of(cohort->medal_games[medals], cohort->games));
        end_row(writer);
    }
    end_table(writer);
}

static void put_leaks(struct data_writer *writer, const struct cohort *cohort)
{
    int64_t games = cohort->games_with_leak_counts;

    begin_table(writer, "leaks");
    for (int32_t i = 0; i < cohort->leak_count; i++) {
        const struct leak_tally *leak = &cohort->leaks[i];
        begin_row(writer, "enemy", leak->id);
        put(writer, "boss", leak->is_boss);
        put(writer, "leaks", (double)leak->count);
        put(writer, "lives", (double)leak->lives);
        put(writer, "leaked_in_pct", percent_of(leak->games, games));
        put(writer, "leaks_per_game", mean_of(leak->count, games));
        put(writer, "lives_share_pct", percent_of(leak->lives, cohort->leaked_lives));
        end_row(writer);
    }
    end_table(writer);
}

/* Its bot and variant, and whatever else sets it apart from the cohort of `key`. */
static void name_baseline(struct buffer *out, const struct cohort_key *baseline,
                          const struct cohort_key *key)
{
    buffer_append_text(out, baseline->bot);
    if (strcmp(baseline->difficulty, key->difficulty) != 0) {
        buffer_printf(out, " %s", baseline->difficulty);
    }
    if (strcmp(baseline->lineup, key->lineup) != 0) {
        buffer_printf(out, " of %s", baseline->lineup);
    }
    if (baseline->variant[0] != '\0') {
        buffer_printf(out, " %s", baseline->variant);
    }
}

static void put_comparison(struct data_writer *writer, const struct stats *stats,
                           const struct cohort *cohort)
{
    struct comparison comparison;

    begin_table(writer, "comparisons");
    if (stats_compare(stats, cohort, &comparison)) {
        struct buffer name = {0};
        name_baseline(&name, &comparison.baseline->key, &cohort->key);
        begin_row(writer, "baseline", buffer_text(&name));
        buffer_free(&name);
        put(writer, "pairs", (double)comparison.pairs);
        put(writer, "gained", (double)comparison.gained);
        put(writer, "lost", (double)comparison.lost);
        put_interval(writer, "win_change", comparison.win_change);
        put(writer, "wave_change", comparison.wave_change);
        end_row(writer);
    }
    end_table(writer);
}

static void put_cohort(struct data_writer writer, const struct stats *stats,
                       const struct cohort *cohort)
{
    writer.key = &cohort->key;
    put_summary(&writer, stats, cohort);
    put_waves(&writer, cohort);
    put_towers(&writer, cohort);
    put_comparison(&writer, stats, cohort);
    put_leaks(&writer, cohort);
    put_medals(&writer, cohort);
}

void report_end_json(struct buffer *out, const struct stats *stats)
{
    json_end_array(out);
    if (stats->bounds.is_set) {
        json_write_bool(out, "ok", stats_are_within_bounds(stats));
    }
    json_end_object(out);
    buffer_append_byte(out, '\n');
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
        put_cohort((struct data_writer){.out = out}, stats, &stats->cohorts[i]);
        json_begin_array(out, "repeated_seeds");
        for (int32_t j = 0; j < seed_count; j++) {
            json_write_u64(out, NULL, seeds[j]);
        }
        json_end_array(out);
        json_end_object(out);
    }
    report_end_json(out, stats);
}

void report_write_csv(struct buffer *out, const struct stats *stats)
{
    buffer_append_text(out, REPORT_CSV_KEY_COLUMNS "table,key,figure,value\n");
    for (int32_t i = 0; i < stats->count; i++) {
        put_cohort((struct data_writer){.out = out, .is_csv = true}, stats, &stats->cohorts[i]);
    }
}
