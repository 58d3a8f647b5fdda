/* The standings as JSON and as CSV. */
#include "sim/tournament/standings.h"

#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "sim/report.h"
#include "json/write.h"

enum {
    MAX_FIGURES = 16,
};

static const char *const lead_names[LEAD_COUNT] = {"", "tied", "unclear", "clear"};

/* Both formats take their figures from one list, so that they cannot differ. */
struct figure_list {
    struct {
        const char *name;
        double value; /* NAN if there is none */
    } items[MAX_FIGURES];
    int32_t count;
};

static void add(struct figure_list *list, const char *name, double value)
{
    list->items[list->count].name = name;
    list->items[list->count++].value = value;
}

static struct figure_list list_figures(const struct standings *standings,
                                       const struct standings_row *row)
{
    struct figure_list list = {0};

    add(&list, "rank", row->rank);
    add(&list, "games", (double)standings->game_count);
    add(&list, "wins", (double)row->endings[ENDING_WON]);
    add(&list, "forfeits", (double)row->forfeit_count);
    add(&list, "losses", (double)row->endings[ENDING_LOST]);
    if (standings->tournament->is_pvp) {
        add(&list, "draws", (double)row->endings[ENDING_DRAWN]);
        add(&list, "points", (double)row->score[CRITERION_HALF_POINTS] / 2);
        add(&list, "points_pct", row->points_pct.value);
        add(&list, "points_pct_low", row->points_pct.low);
        add(&list, "points_pct_high", row->points_pct.high);
    } else {
        add(&list, "stopped", (double)row->endings[ENDING_QUIT]);
        add(&list, "win_pct", row->points_pct.value);
        add(&list, "win_pct_low", row->points_pct.low);
        add(&list, "win_pct_high", row->points_pct.high);
        add(&list, "mean_medals", mean_of(row->score[CRITERION_MEDALS], standings->game_count));
        add(&list, "mean_wave", row->mean_wave.value);
        add(&list, "mean_wave_low", row->mean_wave.low);
        add(&list, "mean_wave_high", row->mean_wave.high);
        add(&list, "mean_lives", mean_of(row->score[CRITERION_LIVES], standings->game_count));
    }
    add(&list, "refused", (double)row->refused_count);
    return list;
}

static void write_causes(struct buffer *out, const struct standings_row *row)
{
    json_begin_array(out, "forfeit_causes");
    for (int32_t cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        const struct forfeit_sample *sample = row->entrant->samples[cause];
        if (row->forfeits[cause] == 0) {
            continue;
        }
        json_begin_object(out, NULL);
        json_write_text(out, "cause", forfeit_names[cause]);
        json_write_int(out, "count", row->forfeits[cause]);
        json_write_u64(out, "seed", sample->seed);
        if (sample->rival[0] != '\0') {
            json_write_text(out, "rival", sample->rival);
        }
        json_write_int(out, "tick", sample->forfeit.tick);
        json_write_text(out, "message", sample->forfeit.message.text);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_rivals(struct buffer *out, const struct standings *standings, int32_t row)
{
    json_begin_array(out, "head_to_head");
    for (int32_t other = 0; other < standings->count; other++) {
        int64_t better = standings_pair(standings, row, other).better;
        int64_t worse = standings_pair(standings, other, row).better;
        if (other == row) {
            continue;
        }
        json_begin_object(out, NULL);
        json_write_text(out, "rival", standings->rows[other].entrant->name);
        json_write_int(out, "better", better);
        json_write_int(out, "worse", worse);
        json_write_int(out, "equal", standings->meeting_count - better - worse);
        json_end_object(out);
    }
    json_end_array(out);
}

void standings_write_json(struct buffer *out, const struct standings *standings)
{
    json_begin_object(out, NULL);
    json_write_text(out, "game", standings->tournament->label);
    json_write_hash(out, "conditions", standings->tournament->conditions);
    json_write_bool(out, "pvp", standings->tournament->is_pvp);
    json_write_int(out, "seeds", standings->seed_count);
    json_write_real(out, "incomplete_seeds", (double)standings->incomplete_count, 0);
    json_begin_array(out, "standings");
    for (int32_t i = 0; i < standings->count; i++) {
        const struct standings_row *row = &standings->rows[i];
        struct figure_list figures = list_figures(standings, row);
        json_begin_object(out, NULL);
        json_write_text(out, "bot", row->entrant->name);
        for (int32_t figure = 0; figure < figures.count; figure++) {
            json_write_real(out, figures.items[figure].name, figures.items[figure].value,
                            REPORT_DECIMALS);
        }
        json_write_text(out, "lead", row->lead != LEAD_NONE ? lead_names[row->lead] : NULL);
        write_causes(out, row);
        write_rivals(out, standings, i);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static void write_csv_header(struct buffer *out, const struct standings *standings)
{
    struct figure_list figures = list_figures(standings, &standings->rows[0]);

    buffer_append_text(out, "bot");
    for (int32_t figure = 0; figure < figures.count; figure++) {
        buffer_printf(out, ",%s", figures.items[figure].name);
    }
    buffer_append_text(out, ",lead");
    for (int32_t cause = FORFEIT_NONE + 1; cause < FORFEIT_CAUSE_COUNT; cause++) {
        buffer_printf(out, ",%s", forfeit_names[cause]);
    }
    for (int32_t i = 0; i < standings->count; i++) {
        char heading[2 * BOT_NAME_BYTES];
        text_format(heading, sizeof heading, "against %s", standings->rows[i].entrant->name);
        buffer_append_byte(out, ',');
        buffer_append_csv_cell(out, heading);
    }
    buffer_append_byte(out, '\n');
}

/* A comma, and the number as JSON has it; NAN leaves the cell empty. */
static void write_csv_number(struct buffer *out, double value)
{
    struct buffer number = {0};

    if (!isnan(value)) {
        json_write_real(&number, NULL, value, REPORT_DECIMALS);
    }
    buffer_printf(out, ",%s", buffer_text(&number));
    buffer_free(&number);
}

void standings_write_csv(struct buffer *out, const struct standings *standings)
{
    write_csv_header(out, standings);
    for (int32_t i = 0; i < standings->count; i++) {
        const struct standings_row *row = &standings->rows[i];
        struct figure_list figures = list_figures(standings, row);
        buffer_append_csv_cell(out, row->entrant->name);
        for (int32_t figure = 0; figure < figures.count; figure++) {
            write_csv_number(out, figures.items[figure].value);
        }
        buffer_printf(out, ",%s", lead_names[row->lead]);
        for (int32_t cause = FORFEIT_NONE + 1; cause < FORFEIT_CAUSE_COUNT; cause++) {
            buffer_printf(out, ",%" PRId64, row->forfeits[cause]);
        }
        for (int32_t other = 0; other < standings->count; other++) {
            write_csv_number(out,
                             other != i ? standings_share_pct(standings, i, other) : (double)NAN);
        }
        buffer_append_byte(out, '\n');
    }
}
