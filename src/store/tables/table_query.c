#include "store/tables/table_query.h"

#include <inttypes.h>

#include "base/calendar.h"
#include "base/integer.h"
#include "base/text.h"
#include "core/revision.h"
#include "model/server/hall.h"
#include "store/tables/match_results.h"
#include "store/tables/ratings.h"
#include "store/tables/scores.h"
#include "sys/clock.h"

enum {
    MAX_REPLAY_BYTES = MAX_ANSWER_BYTES - (64 << 10), /* which leaves room for the rest of a page */
};

struct table_request {
    const struct store *store;
    bool is_shared;     /* the store has many players */
    const char *player; /* who asks, or NULL if they cannot rank */
    const struct table_query *query;
    int32_t limit;
    struct table_page *page;
    struct error cause; /* it may name a path, so it is not for the asker */
};

static struct score_filter filter_for(const struct table_request *request)
{
    return (struct score_filter){
        .limit = request->limit, .only_bests = request->is_shared, .player = request->player};
}

static struct table_row *add_score(struct table_page *page, const struct score_table *table,
                                   int32_t index)
{
    const struct summary *score = &table->scores[index];
    const struct score_entry *entry = &table->entries[index];
    struct table_row *row = table_page_add(page);
    *row = (struct table_row){.number = entry->number,
                              .place = entry->place,
                              .is_own = entry->is_own,
                              .score = score->score,
                              .played_seconds = score->played_seconds,
                              .has_other_rules = score->rules != RULES_REVISION,
                              .rank = score->rank,
                              .wave = score->wave,
                              .lives = score->lives,
                              .seed = score->seed};
    char title[SCORE_TABLE_TITLE_BYTES];
    struct score_table key = score_table_of(score);
    score_table_title(&key, title);
    text_sanitize(row->text, sizeof row->text, title);
    text_copy(row->name, sizeof row->name, entry->name);
    text_copy(row->outcome, sizeof row->outcome, score->outcome);
    text_copy(row->difficulty, sizeof row->difficulty, score->difficulty);
    text_copy(row->commander, sizeof row->commander, score->commander);
    return row;
}

static void add_scores(struct table_page *page, const struct score_table *table)
{
    for (int32_t i = 0; i < table->count; i++) {
        add_score(page, table, i);
    }
    page->total = int_max(table->player_count, table->count);
}

static enum results_state list_tables(struct table_request *request)
{
    struct score_filter filter = filter_for(request);
    struct score_tables tables = {0};
    filter.limit = 1;
    enum results_state state = scores_read(request->store, &filter, &tables, &request->cause);
    for (int32_t i = 0; i < int_min(tables.count, request->limit); i++) {
        const struct score_table *table = &tables.items[i];
        const struct score_entry *last = &table->entries[table->count - 1];
        struct table_row *row = add_score(request->page, table, 0);
        row->number = table->id;
        row->place = last->is_own ? last->place : 0;
        row->player_count = table->player_count;
    }
    text_copy(request->page->title, TABLE_TEXT_BYTES, "Scores");
    request->page->total = tables.count;
    score_tables_free(&tables);
    return state;
}

static enum results_state list_scores(struct table_request *request)
{
    const struct table_query *query = request->query;
    struct table_page *page = request->page;
    struct score_filter filter = filter_for(request);
    struct score_tables tables = {0};
    filter.table_id = query->number > 0 ? query->number : NONE;
    filter.commander = query->commander[0] != '\0' ? query->commander : NULL;
    filter.has_rank = query->has_rank;
    filter.rank = query->rank;
    enum results_state state = scores_read(request->store, &filter, &tables, &request->cause);
    if (tables.count > 0) {
        add_scores(page, &tables.items[0]);
        text_copy(page->title, sizeof page->title, page->rows[0].text);
    }
    scores_read_choices(request->store, query->number, page);
    score_tables_free(&tables);
    return state;
}

static enum results_state list_today(struct table_request *request)
{
    struct score_filter filter = filter_for(request);
    struct score_table table = {0};
    int32_t today = calendar_day_at(clock_wall_seconds());
    enum results_state state =
        scores_read_day(request->store, today, &filter, &table, &request->cause);
    add_scores(request->page, &table);
    text_format(request->page->title, TABLE_TEXT_BYTES, "The best of %s",
                calendar_text(today).text);
    score_table_free(&table);
    return state;
}

static enum results_state list_ratings(struct table_request *request)
{
    struct rating_filter filter = {
        .kind = request->query->kind == TABLE_TEAM_RATINGS ? MATCH_TYPE_TEAMS : MATCH_TYPE_PVP,
        .limit = request->limit,
        .player = request->player};
    struct rating_list list = {0};
    enum results_state state = ratings_read(request->store, &filter, &list, &request->cause);
    for (int32_t i = 0; i < list.count; i++) {
        const struct rated_player *player = &list.items[i];
        struct table_row *row = table_page_add(request->page);
        *row = (struct table_row){.place = player->place,
                                  .is_own = player->is_own,
                                  .score = player->rating,
                                  .played_seconds = player->played_seconds,
                                  .deviation = player->deviation,
                                  .is_provisional = player->is_provisional,
                                  .match_count = player->match_count,
                                  .win_count = player->win_count};
        text_copy(row->name, sizeof row->name, player->name);
    }
    text_copy(request->page->title, TABLE_TEXT_BYTES, ratings_title(filter.kind));
    request->page->total = list.total;
    rating_list_free(&list);
    return state;
}

static void add_match(const struct table_request *request, const struct match_record *match)
{
    int32_t seat = request->player != NULL ? match_record_find(match, request->player) : NONE;
    struct table_row *row = table_page_add(request->page);
    *row = (struct table_row){.number = match->number,
                              .is_own = seat != NONE,
                              .played_seconds = match->played_seconds,
                              .player_count = match->seat_count,
                              .wave = match->wave,
                              .is_rated = match_record_is_rated(match)};
    if (seat != NONE) {
        row->place = match->is_decided ? match->seats[seat].place : 0;
        row->score = match->seats[seat].rating;
        row->rating_change = match->seats[seat].rating_change;
    }
    struct buffer text = {0};
    match_record_describe(match, &text);
    if (row->is_rated && request->query->kind == TABLE_LATEST_MATCH) {
        buffer_printf(&text, " (you: %" PRId32 ", %+" PRId32 ")", row->score, row->rating_change);
    }
    text_sanitize(row->text, sizeof row->text, buffer_text(&text));
    buffer_free(&text);
}

static enum results_state list_matches(struct table_request *request)
{
    bool is_own = request->query->kind != TABLE_MATCHES;
    text_copy(request->page->title, TABLE_TEXT_BYTES, is_own ? "Your matches" : "Matches");
    if (is_own && request->player == NULL) {
        return RESULTS_SOUND;
    }
    struct match_filter filter = {.player = is_own ? request->player : NULL,
                                  .limit = request->limit};
    struct match_list list = {0};
    enum results_state state = match_results_read(request->store, &filter, &list, &request->cause);
    for (int32_t i = 0; i < list.count; i++) {
        add_match(request, &list.items[i]);
    }
    request->page->total = list.total;
    match_list_free(&list);
    return state;
}

static enum results_state fetch_replay(struct table_request *request)
{
    const struct store *store = request->store;
    struct table_page *page = request->page;
    int64_t number = request->query->number;
    struct summary score;
    char path[FILE_PATH_BYTES];
    bool is_kept = request->query->kind == TABLE_MATCH_REPLAY
                       ? match_results_replay_path(store, number, path, &request->cause)
                       : scores_find(store, number, &score, &request->cause) &&
                             scores_replay_path(store, &score, path, &request->cause);
    if (!is_kept || !file_read(path, MAX_REPLAY_BYTES, &page->replay, &request->cause)) {
        buffer_free(&page->replay);
        error_format(&page->refusal, is_kept ? "The replay of that game cannot be read."
                                             : "The replay of that game is no longer kept.");
    }
    return RESULTS_SOUND;
}

static void run(struct table_request request)
{
    static enum results_state (*const answers[TABLE_KIND_COUNT])(struct table_request *) = {
        [TABLE_INDEX] = list_tables,         [TABLE_SCORES] = list_scores,
        [TABLE_TODAY] = list_today,          [TABLE_PVP_RATINGS] = list_ratings,
        [TABLE_TEAM_RATINGS] = list_ratings, [TABLE_MATCHES] = list_matches,
        [TABLE_OWN_MATCHES] = list_matches,  [TABLE_SCORE_REPLAY] = fetch_replay,
        [TABLE_MATCH_REPLAY] = fetch_replay, [TABLE_LATEST_MATCH] = list_matches,
    };
    request.limit = request.query->limit > 0 ? request.query->limit : TABLE_MAX_ROWS;
    table_page_free(request.page);
    request.page->kind = request.query->kind;
    if (answers[request.query->kind](&request) == RESULTS_UNKNOWN) {
        error_format(&request.page->refusal, "The tables cannot be read just now.");
    }
}

void table_query_run(const struct store *store, const struct table_query *query,
                     struct table_page *page)
{
    bool is_shared = store_is_kiosk(store);
    run((struct table_request){.store = store,
                               .is_shared = is_shared,
                               .player = is_shared ? store->player : NULL,
                               .query = query,
                               .page = page});
}

void table_query_answer(const char *root, const struct person *asker, const void *bytes,
                        size_t length, struct buffer *answer)
{
    struct store store;
    struct table_query query;
    struct table_page page = {0};
    results_shared_store(&store, root);
    if (table_query_read(&query, bytes, length)) {
        run((struct table_request){.store = &store,
                                   .is_shared = true,
                                   .player = asker->kind == PERSON_MEMBER ? asker->account : NULL,
                                   .query = &query,
                                   .page = &page});
    } else {
        error_format(&page.refusal, "The server does not know that query.");
    }
    table_page_write(&page, answer);
    table_page_free(&page);
}
