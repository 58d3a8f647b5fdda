/* `redoubt scores`: prints the tables of scores, a server's ratings, or its matches. */
#include "store/tables/scores.h"

#include <inttypes.h>

#include "base/calendar.h"
#include "base/integer.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "core/ruleset.h"
#include "store/people/people.h"
#include "store/people/registry.h"
#include "store/tables/match_results.h"
#include "store/tables/ratings.h"
#include "sys/clock.h"
#include "json/write.h"

enum {
    DEFAULT_TEXT_LIMIT = 10,
    NUMBER_BYTES = 24,
    MATCHES_AT_ONCE = 1000,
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

static void write_columns(struct buffer *out, enum score_format format,
                          const struct score_column columns[], int32_t count)
{
    if (format == SCORES_AS_JSON) {
        json_begin_object(out, NULL);
    }
    for (int32_t i = 0; i < count; i++) {
        buffer_append_text(out, i > 0 && format != SCORES_AS_JSON ? "," : "");
        write_column(out, format, &columns[i]);
    }
    if (format == SCORES_AS_JSON) {
        json_end_object(out);
    }
    buffer_append_byte(out, '\n');
}

static void write_date(struct buffer *out, int64_t wall_seconds)
{
    struct date date = clock_local_date(wall_seconds);
    buffer_printf(out, "%04" PRId32 "-%02" PRId32 "-%02" PRId32, date.year, date.month, date.day);
}

static void write_score(struct buffer *out, enum score_format format, const struct summary *game,
                        const struct score_entry *entry)
{
    char seed[NUMBER_BYTES];
    text_format(seed, sizeof seed, "%" PRIu64, game->seed);
    const struct score_column columns[] = {
        {"rules", .number = game->rules},
        {"mode", .text = game->mode},
        {"endless", .number = game->endless, .is_flag = true},
        {"level", .text = game->level},
        {"day", .number = game->day},
        {"place", .number = entry->place},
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
        {"number", .number = entry->number},
        {"name", .text = entry->name},
    };
    write_columns(out, format, columns, COUNT_OF(columns));
}

/* Only a kiosk's scores have a player, or a number that anybody needs. */
static void write_text_table(struct buffer *out, const struct score_table *table)
{
    char title[SCORE_TABLE_TITLE_BYTES];
    score_table_title(table, title);
    bool is_shared = table->scores[0].player[0] != '\0';
    buffer_append_text(out, title);
    if (table->player_count > 0 && is_shared) {
        buffer_printf(out, ": %" PRId32 " player%s", table->player_count,
                      plural(table->player_count));
    }
    buffer_printf(out, "\nPlace    Score  End   Wave  Difficulty  Commander  Rank  Played%s\n",
                  is_shared ? "      Player (number)" : "");
    for (int32_t i = 0; i < table->count; i++) {
        const struct summary *game = &table->scores[i];
        const struct score_entry *entry = &table->entries[i];
        buffer_printf(out,
                      "%5" PRId32 " %8" PRId32 "  %-4s %5" PRId32 "  %-10s  %-10s %4" PRId32 "  ",
                      entry->place, game->score, game->outcome, game->wave, game->difficulty,
                      game->commander[0] != '\0' ? game->commander : "-", game->rank);
        write_date(out, game->played_seconds);
        if (game->player[0] != '\0') {
            buffer_printf(out, "  %s (%" PRId64 ")", entry->name, entry->number);
        }
        buffer_append_byte(out, '\n');
    }
}

/* What was asked for. Each of the three printers sets `count` to how much it found. */
struct score_request {
    struct store store;
    enum score_format format;
    struct score_filter filter;
    struct person player;
    int32_t count;
};

static enum results_state print_scores(struct score_request *request, struct error *error)
{
    enum score_format format = request->format;
    struct score_tables tables = {0};
    struct buffer out = {0};
    enum results_state state = scores_read(&request->store, &request->filter, &tables, error);
    if (format == SCORES_AS_CSV && state != RESULTS_UNKNOWN) {
        write_score(&out, SCORES_AS_CSV_HEADING, &(struct summary){0}, &(struct score_entry){0});
    }
    for (int32_t i = 0; i < tables.count && output_flush(&out); i++) {
        const struct score_table *table = &tables.items[i];
        if (format == SCORES_AS_TEXT) {
            buffer_append_text(&out, i > 0 ? "\n" : "");
            write_text_table(&out, table);
        }
        for (int32_t row = 0; format != SCORES_AS_TEXT && row < table->count; row++) {
            write_score(&out, format, &table->scores[row], &table->entries[row]);
        }
    }
    output_print(&out);
    request->count = tables.count;
    score_tables_free(&tables);
    return state;
}

static void write_rating(struct buffer *out, enum score_format format, enum match_type kind,
                         const struct rated_player *player)
{
    const struct score_column columns[] = {
        {"kind", .text = match_type_names[kind]},
        {"place", .number = player->place},
        {"player", .text = player->account},
        {"name", .text = player->name},
        {"rating", .number = player->rating},
        {"deviation", .number = player->deviation},
        {"provisional", .number = player->is_provisional, .is_flag = true},
        {"matches", .number = player->match_count},
        {"wins", .number = player->win_count},
        {"played", .number = player->played_seconds},
    };
    if (format != SCORES_AS_TEXT) {
        write_columns(out, format, columns, COUNT_OF(columns));
        return;
    }
    buffer_printf(out, "%5" PRId32 " %7" PRId32 "%c %4" PRId32 " %8" PRId32 " %5" PRId32 "  ",
                  player->place, player->rating, player->is_provisional ? '?' : ' ',
                  player->deviation, player->match_count, player->win_count);
    write_date(out, player->played_seconds);
    buffer_printf(out, "  %s\n", player->name);
}

static enum results_state print_ratings(struct score_request *request, struct error *error)
{
    static const enum match_type kinds[] = {MATCH_TYPE_PVP, MATCH_TYPE_TEAMS};
    enum results_state state = RESULTS_SOUND;
    struct rating_list list = {0};
    struct buffer out = {0};
    if (request->format == SCORES_AS_CSV) {
        write_rating(&out, SCORES_AS_CSV_HEADING, MATCH_TYPE_PVP, &(struct rated_player){0});
    }
    for (int32_t i = 0; i < COUNT_OF(kinds) && state != RESULTS_UNKNOWN; i++) {
        struct rating_filter filter = {kinds[i], request->filter.limit, request->filter.player,
                                       request->filter.only_player};
        state = ratings_read(&request->store, &filter, &list, error);
        if (request->format == SCORES_AS_TEXT && list.count > 0) {
            buffer_printf(&out,
                          "%s%s: %" PRId32 " player%s\n"
                          "Place  Rating   +/-  Matches   Won  Played      Player\n",
                          request->count > 0 ? "\n" : "", ratings_title(kinds[i]), list.total,
                          plural(list.total));
        }
        for (int32_t row = 0; row < list.count; row++) {
            write_rating(&out, request->format, kinds[i], &list.items[row]);
        }
        request->count += list.count;
    }
    output_print(&out);
    rating_list_free(&list);
    return state;
}

static void write_seat(struct buffer *out, enum score_format format,
                       const struct match_record *match, int32_t index)
{
    const struct seat_record *seat = &match->seats[index];
    const struct score_column columns[] = {
        {"number", .number = match->number},
        {"game", .text = match->game},
        {"kind", .text = match_type_names[match->kind]},
        {"mode", .text = match->mode},
        {"decided", .number = match->is_decided, .is_flag = true},
        {"rated", .number = match_record_is_rated(match), .is_flag = true},
        {"wave", .number = match->wave},
        {"ticks", .number = match->ticks},
        {"played", .number = match->played_seconds},
        {"seat", .number = index},
        {"player", .text = seat->account},
        {"name", .text = seat->name},
        {"team", .number = seat->team},
        {"place", .number = seat->place},
        {"quit", .number = seat->has_quit, .is_flag = true},
        {"rating", .number = seat->rating},
        {"change", .number = seat->rating_change},
    };
    write_columns(out, format, columns, COUNT_OF(columns));
}

static void write_match(struct buffer *out, enum score_format format,
                        const struct match_record *match)
{
    for (int32_t seat = 0; format != SCORES_AS_TEXT && seat < match->seat_count; seat++) {
        write_seat(out, format, match, seat);
    }
    if (format == SCORES_AS_TEXT) {
        buffer_printf(out, "%6" PRId64 "  ", match->number);
        write_date(out, match->played_seconds);
        buffer_printf(out, "  %-5s  ", match_record_is_rated(match) ? "yes" : "no");
        match_record_describe(match, out);
        buffer_append_byte(out, '\n');
    }
}

/* A part at a time, since a server may have kept a great many. */
static enum results_state print_matches(struct score_request *request, struct error *error)
{
    int32_t limit = request->filter.limit > 0 ? request->filter.limit : INT32_MAX;
    struct match_filter filter = {.player = request->filter.player, .last_number = INT64_MAX};
    enum results_state state;
    struct match_list list = {0};
    struct buffer out = {0};
    if (request->format == SCORES_AS_CSV) {
        write_seat(&out, SCORES_AS_CSV_HEADING, &(struct match_record){0}, 0);
    }
    do {
        filter.limit = int_min(limit - request->count, MATCHES_AT_ONCE);
        state = match_results_read(&request->store, &filter, &list, error);
        if (request->format == SCORES_AS_TEXT && request->count == 0 && list.count > 0) {
            buffer_append_text(&out, "Number  Played      Rated  Match\n");
        }
        for (int32_t i = 0; i < list.count; i++) {
            write_match(&out, request->format, &list.items[i]);
            filter.last_number = list.items[i].number - 1;
        }
        request->count += list.count;
    } while (list.count > 0 && filter.last_number > 0 && request->count < limit &&
             output_flush(&out));
    output_print(&out);
    match_list_free(&list);
    return state;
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
        .only_bests = arguments_has(arguments, "best") || arguments_has(arguments, "player"),
        .only_player = arguments_has(arguments, "player"),
    };
    return day == NULL || read_day(day, filter, error);
}

static bool find_store(const char *root, struct store *store, struct error *error)
{
    if (root == NULL) {
        return store_for_user(store, error);
    }
    results_shared_store(store, root);
    return file_describe(root).kind == FILE_FOLDER ||
           error_at(error, root, 0, "there is no such folder");
}

/* Ratings and matches are of no one table, so the flags that choose tables would do nothing. */
static bool check_flags(const struct arguments *arguments, struct error *error)
{
    static const char *const of_scores[] = {"best",  "mode",      "level", "day",
                                            "rules", "commander", "rank"};
    bool is_sound = arguments_exclude(arguments, "json", "csv", error) &&
                    arguments_exclude(arguments, "ratings", "matches", error);
    for (int32_t i = 0; is_sound && i < COUNT_OF(of_scores); i++) {
        is_sound = arguments_exclude(arguments, "ratings", of_scores[i], error) &&
                   arguments_exclude(arguments, "matches", of_scores[i], error);
    }
    return is_sound;
}

/* A root that no kiosk of this release has opened has no names, but only accounts. */
static bool find_player(const char *who, struct score_request *request, struct error *error)
{
    char people[FILE_PATH_BYTES];
    file_join(people, request->store.root, REGISTRY_FILE_NAME);
    request->filter.player = who;
    if (who == NULL || file_describe(people).kind == FILE_MISSING) {
        return true;
    }
    request->filter.player = request->player.account;
    return people_find(request->store.root, who, &request->player, error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct score_request request = {.format = arguments_has(arguments, "json")  ? SCORES_AS_JSON
                                              : arguments_has(arguments, "csv") ? SCORES_AS_CSV
                                                                                : SCORES_AS_TEXT};
    if (!check_flags(arguments, error) ||
        !read_filter(arguments, request.format, &request.filter, error) ||
        !find_store(arguments_text(arguments, "root", NULL), &request.store, error) ||
        !find_player(arguments_text(arguments, "player", NULL), &request, error)) {
        return EXIT_UNUSABLE;
    }
    bool is_ratings = arguments_has(arguments, "ratings");
    bool is_matches = arguments_has(arguments, "matches");
    enum results_state state = is_ratings   ? print_ratings(&request, error)
                               : is_matches ? print_matches(&request, error)
                                            : print_scores(&request, error);
    if (state == RESULTS_UNKNOWN) {
        return EXIT_UNUSABLE;
    }
    if (request.count == 0 && request.format == SCORES_AS_TEXT) {
        output_message("there are no such %s in %s",
                       is_ratings   ? "ratings"
                       : is_matches ? "matches"
                                    : "scores",
                       request.store.root);
    }
    /* With its names unread, a table shows accounts. */
    return state == RESULTS_SOUND && people_check(request.store.root, error) ? EXIT_OK
                                                                             : EXIT_CHECK_FAILED;
}

static const struct flag flags[] = {
    {"root", "DIR", "A kiosk's folder (default: your own games)", .kind = FLAG_FOLDER},
    {"json", NULL, "Print one line of JSON for each score", .kind = FLAG_SWITCH},
    {"csv", NULL, "Print a heading, and one row for each score", .kind = FLAG_SWITCH},
    {"top", "N", "The best N of each table; 0 for all (default: 10, or all as JSON or CSV)",
     .kind = FLAG_INTEGER, .low = 0, .high = INT32_MAX},
    {"best", NULL, "Only the best score of each player", .kind = FLAG_SWITCH},
    {"player", "NAME", "Only this player's bests or ratings, with their places, or matches",
     .kind = FLAG_TEXT},
    {"ratings", NULL, "Print a server's ratings, and not scores", .kind = FLAG_SWITCH},
    {"matches", NULL, "Print a server's matches from the latest, and not scores",
     .kind = FLAG_SWITCH},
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
                "redoubt scores --root /var/games/redoubt --best --csv\n"
                "redoubt scores --root /var/games/redoubt --ratings",
    .groups = {&own_flags},
    .run = run,
};
