/* The finished matches of a server, and the replays behind them. */
#ifndef REDOUBT_STORE_TABLES_MATCH_RESULTS_H
#define REDOUBT_STORE_TABLES_MATCH_RESULTS_H

#include "model/server/table.h"
#include "store/tables/results.h"

/* The folder of a root that holds the replays of its matches. */
#define MATCHES_FOLDER_NAME "matches"

/* By seat. Each is empty for a bot, a guest or a visitor. */
struct match_accounts {
    char seats[MAX_SEATS][SUMMARY_NAME_BYTES];
};

struct match_news {
    bool is_new;                 /* false if the match had been entered before */
    char text[TABLE_TEXT_BYTES]; /* as in "ada beat bob in a duel (1662, +162)" */
};

/*
 * Verifies a replay of ROOT/matches that has its end line, and keeps the places that it gives. A
 * second call for one match changes nothing. It plays the whole match and writes to the disk, so
 * call it on a worker; any number of threads and processes may.
 */
bool match_results_enter(const char *root, const char *replay_path,
                         const struct match_accounts *accounts, struct match_news *news,
                         struct error *error);

/* Each member that is zero or NULL leaves that open. */
struct match_filter {
    const char *player; /* an account that had a seat */
    int64_t last_number;
    int32_t limit;
};

/* The latest first, with each member's name as it is now. Zeroed, it is empty. */
struct match_list {
    struct match_record *items;
    int32_t count;
    int32_t total; /* with no limit, and no last number */
};

/* Replaces the list, which is empty if the state is RESULTS_UNKNOWN. */
enum results_state match_results_read(const struct store *store, const struct match_filter *filter,
                                      struct match_list *list, struct error *error);
void match_list_free(struct match_list *list);

/* Fails if there is no such match, or its replay is gone. */
bool match_results_replay_path(const struct store *store, int64_t number, char out[FILE_PATH_BYTES],
                               struct error *error);

#endif
