/* `redoubt scores`: prints the tables of scores. */
#include "store/tables/scores.h"

#include <inttypes.h>

#include "base/calendar.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "core/ruleset.h"
#include "sys/clock.h"
#include "json/write.h"

enum {
    DEFAULT_TEXT_LIMIT = 10,
    NUMBER_BYTES = 24,
};

enum score_format {
    SCORES_AS_TEXT,
    SCORES_AS_JSON,
    SCORES_AS_CSV,
    SCORES_AS_CSV_HEADING,
};

struct score_column {
    const char *name;
    const char *text; /* or NULL for a number or a flag */
    int64_t number;
    bool is_flag;
};

static void write_column(struct buffer *out, enum score_format format,
                         const struct score_column *column)
{
    if (format == SCORES_AS_CSV_HEADING) {
        buffer_append_text(out, column->name);
    } else if (column->text != NULL && format == SCORES_AS_JSON) {
        json_write_text(out, column->name, column->text);
    } else if (column->text != NULL) {
        buffer_append_csv_cell(out, column->text);
    } else if (format == SCORES_AS_CSV) {
        buffer_printf(out, "%" PRId64, column->number);
    } else if (column->is_flag) {
        json_write_bool(out, column->name, column->number != 0);
    } else {
        json_write_int(out, column->name, column->number);
    }
}

static void write_record(struct buffer *out, enum score_format format, int32_t place,
                         const struct summary *game)
{
    char seed[NUMBER_BYTES];
    text_format(seed, sizeof seed, "%" PRIu64, game->seed);
    const struct score_column columns[] = {
        {"rules", .number = game->rules},
        {"mode", .text = game->mode},
        {"endless", .number = game->endless, .is_flag = true},
        {"level", .text = game->level},
        {"day", .number = game->day},
        {"place", .number = place},
        {"player", .text = game->player},
        {"score", .number = game->score},
        {"outcome", .text = game->outcome},
        {"wave", .number = game->wave},
        {"lives", .number = game->lives},
        {"ticks", .number = game->ticks},
        {"difficulty", .text = game->difficulty},
        {"commander", .text = game->commander},
        {"rank", .number = game->rank},
        {"seed", .text = seed},
        {"played", .number = game->played_seconds},
        {"game", .text = game->game},
    };
    if (format == SCORES_AS_JSON) {
        json_begin_object(out, NULL);
    }
    for (int32_t i = 0; i < COUNT_OF(columns); i++) {
        buffer_append_text(out, i > 0 && format != SCORES_AS_JSON ? "," : "");
        write_column(out, format, &columns[i]);
    }
    if (format == SCORES_AS_JSON) {
        json_end_object(out);
    }
    buffer_append_byte(out, '\n');
}

static void write_text_table(struct buffer *out, const struct score_table *table)
{
    char title[SCORE_TABLE_TITLE_BYTES];
    score_table_title(table, title);
    buffer_printf(out, "%s\nPlace    Score  End   Wave  Difficulty  Commander  Rank  Played%s\n",
                  title, table->scores[0].player[0] != '\0' ? "      Player" : "");
    for (int32_t i = 0; i < table->count; i++) {
        const struct summary *game = &table->scores[i];
        struct date date = clock_local_date(game->played_seconds);
        buffer_printf(out,
                      "%5" PRId32 " %8" PRId32 "  %-4s %5" PRId32 "  %-10s  %-10s %4" PRId32
                      "  %04" PRId32 "-%02" PRId32 "-%02" PRId32 "%s%s\n",
                      i + 1, game->score, game->outcome, game->wave, game->difficulty,
                      game->commander[0] != '\0' ? game->commander : "-", game->rank, date.year,
                      date.month, date.day, game->player[0] != '\0' ? "  " : "", game->player);
    }
}

static void print_tables(const struct score_tables *tables, enum score_format format)
{
    struct buffer out = {0};
    if (format == SCORES_AS_CSV) {
        write_record(&out, SCORES_AS_CSV_HEADING, 0, &(struct summary){0});
    }
    for (int32_t i = 0; i < tables->count && output_flush(&out); i++) {
        const struct score_table *table = &tables->items[i];
        if (format == SCORES_AS_TEXT) {
            buffer_append_text(&out, i > 0 ? "\n" : "");
            write_text_table(&out, table);
        }
        for (int32_t place = 1; format != SCORES_AS_TEXT && place <= table->count; place++) {
            write_record(&out, format, place, &table->scores[place - 1]);
        }
    }
    output_print(&out);
}

static bool read_day(const char *text, struct score_filter *filter, struct error *error)
{
    int32_t day;
    if (!calendar_parse(text, &day)) {
        return error_set(error, "--day: found \"%s\"; expected a date, as in 2031-07-04", text);
    }
    filter->day = (int32_t)calendar_digits(day);
    return true;
}

static bool read_filter(const struct arguments *arguments, enum score_format format,
                        struct score_filter *filter, struct error *error)
{
    int32_t mode = arguments_choice(arguments, "mode", NONE);
    const char *day = arguments_text(arguments, "day", NULL);
    *filter = (struct score_filter){
        .rules = arguments_integer(arguments, "rules", 0),
        .mode = mode != NONE ? mode_names[mode] : NULL,
        .level = arguments_text(arguments, "level", NULL),
        .commander = arguments_text(arguments, "commander", NULL),
        .has_rank = arguments_has(arguments, "rank"),
        .rank = arguments_integer(arguments, "rank", 0),
        .limit =
            arguments_integer(arguments, "top", format == SCORES_AS_TEXT ? DEFAULT_TEXT_LIMIT : 0),
    };
    return day == NULL || read_day(day, filter, error);
}

static bool find_store(const char *root, struct store *store, struct error *error)
{
    if (root == NULL) {
        return store_for_user(store, error);
    }
    *store = (struct store){0};
    text_copy(store->root, sizeof store->root, root);
    text_copy(store->folder, sizeof store->folder, root);
    return file_describe(root).kind == FILE_FOLDER ||
           error_at(error, root, 0, "there is no such folder");
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    enum score_format format = arguments_has(arguments, "json")  ? SCORES_AS_JSON
                               : arguments_has(arguments, "csv") ? SCORES_AS_CSV
                                                                 : SCORES_AS_TEXT;
    struct score_filter filter;
    struct store store;
    if (!arguments_exclude(arguments, "json", "csv", error) ||
        !read_filter(arguments, format, &filter, error) ||
        !find_store(arguments_text(arguments, "root", NULL), &store, error)) {
        return EXIT_UNUSABLE;
    }
    struct score_tables tables = {0};
    enum results_state state = scores_read(&store, &filter, &tables, error);
    if (state == RESULTS_UNKNOWN) {
        return EXIT_UNUSABLE;
    }
    print_tables(&tables, format);
    if (tables.count == 0 && format == SCORES_AS_TEXT) {
        output_message("there are no such scores in %s", store.root);
    }
    score_tables_free(&tables);
    return state == RESULTS_SOUND ? EXIT_OK : EXIT_CHECK_FAILED;
}

static const struct flag flags[] = {
    {"root", "DIR", "A kiosk's folder (default: your own games)", .kind = FLAG_FOLDER},
    {"json", NULL, "Print one line of JSON for each score", .kind = FLAG_SWITCH},
    {"csv", NULL, "Print a heading, and one row for each score", .kind = FLAG_SWITCH},
    {"top", "N", "The best N of each table; 0 for all (default: 10, or all as JSON or CSV)",
     .kind = FLAG_INTEGER, .low = 0, .high = INT32_MAX},
    {"mode", NULL, "Only the tables of this mode", FLAG_CHOICES(mode_names)},
    {"level", "NAME", "Only the table of this level", .kind = FLAG_TEXT},
    {"day", "DATE", "Only the daily of this date, as in 2031-07-04", .kind = FLAG_TEXT},
    {"rules", "N", "Only the tables of this revision of the rules", .kind = FLAG_INTEGER, .low = 1,
     .high = INT32_MAX},
    {"commander", "NAME", "Only games with this commander", .kind = FLAG_TEXT},
    {"rank", "N", "Only games at this rank", .kind = FLAG_INTEGER, .low = 0, .high = MAX_RANKS},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand scores_subcommand = {
    .name = "scores",
    .summary = "Print the tables of scores",
    .description = "Each mode, endless mode, level and daily has a table, for each revision of the "
                   "rules. If a file is damaged it prints all that it can, and exits with 1.",
    .examples = "redoubt scores --mode maze --commander ranger\n"
                "redoubt scores --root /var/games/redoubt --csv",
    .groups = {&own_flags},
    .run = run,
};
