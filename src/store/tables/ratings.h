/* Reads a server's ratings. See model/server/rating.h for how matches move them. */
#ifndef REDOUBT_STORE_TABLES_RATINGS_H
#define REDOUBT_STORE_TABLES_RATINGS_H

#include "store/tables/results.h"

struct rating_filter {
    enum match_type kind;
    int32_t limit;      /* 0 for none */
    const char *player; /* an account that follows the others if it is beyond the limit; or NULL */
    bool only_player;
};

struct rated_player {
    char account[SUMMARY_NAME_BYTES];
    char name[ROSTER_NAME_BYTES];
    int32_t place; /* from 1 */
    bool is_own;   /* this is the filter's player */
    int32_t rating;
    int32_t deviation; /* as it is now, after any rest */
    bool is_provisional;
    int32_t match_count;
    int32_t win_count;
    int64_t played_seconds; /* of their latest match */
};

/* The established come first, and then the provisional, each from the highest. */
struct rating_list {
    struct rated_player *items;
    int32_t count;
    int32_t capacity;
    int32_t total; /* with no limit */
};

/* Replaces the list, which starts zeroed. It is empty if the state is RESULTS_UNKNOWN. */
enum results_state ratings_read(const struct store *store, const struct rating_filter *filter,
                                struct rating_list *list, struct error *error);
void rating_list_free(struct rating_list *list);

/* As in "PvP ratings". */
const char *ratings_title(enum match_type kind);

#endif
