#include "store/tables/match_results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/ruleset.h"
#include "match/playback.h"
#include "store/replay_file.h"
#include "store/tables/match_rows.h"
#include "store/tables/name_requests.h"
#include "sys/clock.h"

static void record_match(struct match_record *record, const struct match *match,
                         const struct roster *roster, const struct match_accounts *accounts)
{
    const struct seat_table *seats = &match->setup.seats;
    struct ranking ranking = match_ranking(match);
    text_copy(record->mode, sizeof record->mode, mode_names[match->setup.mode]);
    record->seed = roster->host_seed;
    record->kind = seats_are_coop(seats)     ? MATCH_TYPE_COOP
                   : seats_have_teams(seats) ? MATCH_TYPE_TEAMS
                                             : MATCH_TYPE_PVP;
    record->is_decided = ranking.is_decided;
    record->ticks = match->tick;
    record->played_seconds = clock_wall_seconds();
    record->seat_count = seats->count;
    for (int32_t i = 0; i < seats->count; i++) {
        struct seat_record *seat = &record->seats[i];
        text_sanitize(seat->account, sizeof seat->account, accounts->seats[i]);
        text_format(seat->name, sizeof seat->name, "seat %" PRId32, i + 1);
        if (roster->names[i][0] != '\0') {
            text_copy(seat->name, sizeof seat->name, roster->names[i]);
        }
        seat->team = seats->items[i].team;
        seat->place = ranking.places[i];
        seat->has_quit = match_has_quit(match, i);
        record->wave = int_max(record->wave, match_board(match, i)->state.waves.number);
    }
}

static bool verify(const struct replay *replay, const struct match_accounts *accounts,
                   struct match_record *record, struct error *error)
{
    if (replay->origin != REPLAY_RECORDING || replay->setup.seats.count < 2 ||
        !replay_is_complete(replay)) {
        return error_at(error, replay->source.name, 0,
                        "it is not the recording of a match that has ended");
    }
    struct playback playback = playback_start(replay);
    bool is_faithful = playback_run(&playback, replay->last_tick, error);
    if (is_faithful) {
        record_match(record, playback.match, &replay->roster, accounts);
    }
    playback_free(&playback);
    return is_faithful;
}

static bool read_replay(const char *path, const struct match_accounts *accounts,
                        struct match_record *record, struct error *error)
{
    const char *name = file_base_name(path);
    if (!text_has_suffix(name, STORE_REPLAY_SUFFIX) || !text_is_safe(name) ||
        strlen(name) >= sizeof record->game) {
        return error_at(error, path, 0, "expected a name that ends in " STORE_REPLAY_SUFFIX);
    }
    *record = (struct match_record){0};
    text_copy(record->game, strlen(name) - strlen(STORE_REPLAY_SUFFIX) + 1, name);
    struct replay_file *file = replay_file_open(path, NULL, NULL, error);
    bool done = file != NULL && verify(&file->replay, accounts, record, error);
    replay_file_close(file);
    return done;
}

struct kept_match_query {
    const struct match_record *sought;
    struct match_record found;
    bool is_found;
};

static void read_kept(struct database *database, void *context)
{
    struct kept_match_query *query = context;
    query->is_found =
        match_rows_read(database, match_rows_find(database, query->sought), &query->found);
}

static void request_names(struct name_requests *names, struct match_record *match)
{
    for (int32_t seat = 0; seat < match->seat_count; seat++) {
        name_requests_add(names, match->seats[seat].account, match->seats[seat].name);
    }
}

/* It gives the new rating of a sole winner, if the match has come from the database. */
static void write_news(const char *root, struct match_record *match, struct match_news *news)
{
    struct name_requests names = {0};
    struct buffer text = {0};
    request_names(&names, match);
    name_requests_answer(&names, root);
    match_record_describe(match, &text);
    for (int32_t i = 0; i < match->seat_count; i++) {
        const struct seat_record *seat = &match->seats[i];
        if (match->number > 0 && match->kind == MATCH_TYPE_PVP && match_record_is_rated(match) &&
            match_record_is_win(match, i)) {
            buffer_printf(&text, " (%" PRId32 ", %+" PRId32 ")", seat->rating, seat->rating_change);
        }
    }
    text_sanitize(news->text, sizeof news->text, buffer_text(&text));
    buffer_free(&text);
}

bool match_results_enter(const char *root, const char *replay_path,
                         const struct match_accounts *accounts, struct match_news *news,
                         struct error *error)
{
    struct store store;
    struct match_record record;
    struct kept_match_query query = {.sought = &record};
    *news = (struct match_news){0};
    results_shared_store(&store, root);
    if (!read_replay(replay_path, accounts, &record, error)) {
        return false;
    }

    /* Once it is in the journal it is safe, whatever is wrong with the database. */
    struct error ignored;
    results_read(&store, read_kept, &query, &ignored);
    news->is_new = !query.is_found;
    if (news->is_new) {
        if (!results_note_match(&store, &record, error)) {
            return false;
        }
        results_read(&store, read_kept, &query, &ignored);
    }
    write_news(root, query.is_found ? &query.found : &record, news);
    return true;
}

struct match_list_query {
    const struct match_filter *filter;
    struct match_list *list;
};

static void read_numbers(struct database *database, const struct match_filter *filter,
                         struct match_list *list)
{
    int32_t capacity = 0;
    bool has_row = DATABASE_QUERY(
        database,
        filter->player != NULL
            ? "SELECT DISTINCT match_id FROM seats WHERE account = ?1 AND account != '' "
              "AND match_id <= ?2 ORDER BY match_id DESC LIMIT ?3"
            : "SELECT id FROM matches WHERE id <= ?2 ORDER BY id DESC LIMIT ?3",
        SQL_TEXT(filter->player != NULL ? filter->player : ""),
        SQL_NUMBER(filter->last_number > 0 ? filter->last_number : INT64_MAX),
        SQL_NUMBER(filter->limit > 0 ? filter->limit : INT32_MAX));
    for (; has_row; has_row = database_next(database)) {
        MEMORY_RESERVE(list->items, capacity, list->count + 1);
        list->items[list->count++].number = database_number(database, 0);
    }
}

static void read_matches(struct database *database, void *context)
{
    const struct match_list_query *query = context;
    const char *player = query->filter->player;
    struct match_list *list = query->list;
    match_list_free(list);
    read_numbers(database, query->filter, list);
    for (int32_t i = 0; i < list->count; i++) {
        match_rows_read(database, list->items[i].number, &list->items[i]);
    }
    if (player != NULL ? DATABASE_QUERY(database,
                                        "SELECT count(DISTINCT match_id) FROM seats "
                                        "WHERE account = ? AND account != ''",
                                        SQL_TEXT(player))
                       : database_query(database, "SELECT count(*) FROM matches", NULL, 0)) {
        list->total = int_saturate(database_number(database, 0));
    }
}

enum results_state match_results_read(const struct store *store, const struct match_filter *filter,
                                      struct match_list *list, struct error *error)
{
    enum results_state state =
        results_read(store, read_matches, &(struct match_list_query){filter, list}, error);
    if (state == RESULTS_UNKNOWN) {
        match_list_free(list);
    }
    struct name_requests names = {0};
    for (int32_t i = 0; i < list->count; i++) {
        request_names(&names, &list->items[i]);
    }
    name_requests_answer(&names, store->root);
    return state;
}

void match_list_free(struct match_list *list)
{
    free(list->items);
    *list = (struct match_list){0};
}

bool match_results_replay_path(const struct store *store, int64_t number, char out[FILE_PATH_BYTES],
                               struct error *error)
{
    struct match_list list = {0};
    match_results_read(store, &(struct match_filter){.last_number = number, .limit = 1}, &list,
                       error);
    bool is_found =
        list.count > 0 && list.items[0].number == number && strchr(list.items[0].game, '/') == NULL;
    if (is_found) {
        text_format(out, FILE_PATH_BYTES, "%s/" MATCHES_FOLDER_NAME "/%s" STORE_REPLAY_SUFFIX,
                    store->root, list.items[0].game);
    }
    match_list_free(&list);
    return (is_found && file_describe(out).kind == FILE_REGULAR) ||
           error_set(error, "the replay of that match is no longer kept");
}
