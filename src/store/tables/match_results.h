/* The finished matches of a server, and the ratings that follow from them. */
#ifndef REDOUBT_STORE_TABLES_MATCH_RESULTS_H
#define REDOUBT_STORE_TABLES_MATCH_RESULTS_H

#include "model/server/table.h"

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

#endif
