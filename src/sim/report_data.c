/* The report as JSON and as CSV, from one list of figures so that the two cannot differ. */
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "sim/report.h"
#include "sim/result_json.h"
#include "json/write.h"

enum {
    DECIMALS = 2,
};

struct sheet {
    struct buffer *out;
    bool is_csv;

    /* Where a row of CSV belongs, which JSON says by nesting. */
    const struct circumstances *circumstances;
    const char *table;
    char key[RESULT_LABEL_BYTES];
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
    const struct circumstances *circumstances = sheet->circumstances;
    struct buffer number = {0};

    if (!sheet->is_csv) {
        json_write_real(sheet->out, name, value, DECIMALS);
        return;
    }
    write_cell(sheet->out, circumstances->mode);
    write_cell(sheet->out, circumstances->difficulty);
    write_cell(sheet->out, circumstances->bot);
    write_cell(sheet->out, circumstances->lineup);
    buffer_printf(sheet->out, "%d,", circumstances->seat);
    write_cell(sheet->out, circumstances->variant);
    write_cell(sheet->out, sheet->table);
    write_cell(sheet->out, sheet->key);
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
    text_copy(sheet->key, sizeof sheet->key, key);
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
        put(sheet, "mainstay_pct", percent_of(tower->mainstay_wins, cohort->endings[ENDING_WON]));
        put(sheet, "damage_per_gold", report_mean(tower->damage, tower->gold));
        end_row(sheet);
    }
    end_table(sheet);
}

static void put_comparison(struct sheet *sheet, const struct survey *survey,
                           const struct cohort *cohort)
{
    struct comparison comparison;

    begin_table(sheet, "comparisons");
    if (survey_compare(survey, cohort, &comparison)) {
        const struct circumstances *baseline = &comparison.baseline->circumstances;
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

static void put_cohort(struct sheet sheet, const struct survey *survey, const struct cohort *cohort)
{
    sheet.circumstances = &cohort->circumstances;
    put_summary(&sheet, cohort);
    put_waves(&sheet, cohort);
    put_towers(&sheet, cohort);
    put_comparison(&sheet, survey, cohort);
}

void report_write_json(struct buffer *out, const struct survey *survey)
{
    json_begin_object(out, NULL);
    json_begin_array(out, "cohorts");
    for (int32_t i = 0; i < survey->count; i++) {
        uint64_t seeds[REPORT_REPEATED_SEEDS];
        int32_t seed_count = cohort_repeated_seeds(&survey->cohorts[i], seeds, COUNT_OF(seeds));

        json_begin_object(out, NULL);
        result_json_write_circumstances(out, &survey->cohorts[i].circumstances);
        put_cohort((struct sheet){.out = out}, survey, &survey->cohorts[i]);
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

void report_write_csv(struct buffer *out, const struct survey *survey)
{
    buffer_append_text(out, "mode,difficulty,bot,lineup,seat,variant,table,key,figure,value\n");
    for (int32_t i = 0; i < survey->count; i++) {
        put_cohort((struct sheet){.out = out, .is_csv = true}, survey, &survey->cohorts[i]);
    }
}
