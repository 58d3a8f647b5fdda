#include "store/tables/ratings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/server/rating.h"
#include "store/tables/match_rows.h"
#include "store/tables/name_requests.h"
#include "sys/clock.h"

#define RATING_COLUMNS "account, rating, deviation, played, provisional, matches, wins"

enum {
    COLUMN_ACCOUNT,
    COLUMN_RATING,
    COLUMN_DEVIATION,
    COLUMN_PLAYED,
    COLUMN_PROVISIONAL,
    COLUMN_MATCHES,
    COLUMN_WINS,
    COLUMN_PLACE,
};

struct rating_query {
    const struct rating_filter *filter;
    struct rating_list *list;
};

static int32_t count_at(struct database *database, int32_t column)
{
    return int_max(int_saturate(database_number(database, column)), 0);
}

/* Returns whether it is the filter's player. */
static bool add_player(struct database *database, const struct rating_query *query, int32_t place)
{
    struct rating_list *list = query->list;
    int64_t played_seconds = llabs(database_number(database, COLUMN_PLAYED));
    struct rating rating = rating_after_rest(
        (struct rating){(double)database_number(database, COLUMN_RATING) / RATING_UNITS_PER_POINT,
                        (double)count_at(database, COLUMN_DEVIATION) / RATING_UNITS_PER_POINT},
        clock_wall_seconds() - played_seconds);
    MEMORY_RESERVE(list->items, list->capacity, list->count + 1);
    struct rated_player *player = &list->items[list->count++];
    *player = (struct rated_player){
        .place = place,
        .rating = int_saturate(llround(rating.value)),
        .deviation = int_saturate(llround(rating.deviation)),
        .is_provisional = database_number(database, COLUMN_PROVISIONAL) != 0,
        .match_count = count_at(database, COLUMN_MATCHES),
        .win_count = count_at(database, COLUMN_WINS),
        .played_seconds = played_seconds,
    };
    text_sanitize(player->account, sizeof player->account, database_text(database, COLUMN_ACCOUNT));
    player->is_own =
        query->filter->player != NULL && strcmp(player->account, query->filter->player) == 0;
    return player->is_own;
}

static void read_ratings(struct database *database, void *context)
{
    const struct rating_query *query = context;
    const struct rating_filter *filter = query->filter;
    rating_list_free(query->list);
    if (DATABASE_QUERY(database, "SELECT count(*) FROM ratings WHERE kind = ?",
                       SQL_NUMBER(filter->kind))) {
        query->list->total = count_at(database, 0);
    }
    bool has_own = false;
    bool has_row = !filter->only_player &&
                   DATABASE_QUERY(database,
                                  "SELECT " RATING_COLUMNS " FROM ratings WHERE kind = ? "
                                  "ORDER BY provisional, rating DESC, account LIMIT ?",
                                  SQL_NUMBER(filter->kind),
                                  SQL_NUMBER(filter->limit > 0 ? filter->limit : INT32_MAX));
    for (; has_row; has_row = database_next(database)) {
        has_own |= add_player(database, query, query->list->count + 1);
    }
    if (!has_own && filter->player != NULL &&
        DATABASE_QUERY(database,
                       "SELECT " RATING_COLUMNS ", (SELECT count(*) FROM ratings WHERE kind = ?1"
                       "  AND (provisional, own.rating, account)"
                       "    <= (own.provisional, rating, own.account)) "
                       "FROM ratings AS own WHERE (kind, account) = (?1, ?2)",
                       SQL_NUMBER(filter->kind), SQL_TEXT(filter->player))) {
        add_player(database, query, count_at(database, COLUMN_PLACE));
    }
}

enum results_state ratings_read(const struct store *store, const struct rating_filter *filter,
                                struct rating_list *list, struct error *error)
{
    enum results_state state =
        results_read(store, read_ratings, &(struct rating_query){filter, list}, error);
    if (state == RESULTS_UNKNOWN) {
        rating_list_free(list);
    }
    struct name_requests names = {0};
    for (int32_t i = 0; i < list->count; i++) {
        name_requests_add(&names, list->items[i].account, list->items[i].name);
    }
    name_requests_answer(&names, store->root);
    return state;
}

void rating_list_free(struct rating_list *list)
{
    free(list->items);
    *list = (struct rating_list){0};
}

const char *ratings_title(enum match_type kind)
{
    return kind == MATCH_TYPE_TEAMS ? "Team ratings" : "PvP ratings";
}
