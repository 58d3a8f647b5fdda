/* A server's matches as rows of the database, and the ratings that they move. */
#ifndef REDOUBT_STORE_TABLES_MATCH_ROWS_H
#define REDOUBT_STORE_TABLES_MATCH_ROWS_H

#include "database/database.h"
#include "model/server/match_record.h"

enum {
    RATING_UNITS_PER_POINT = 1000, /* in the table `ratings` */
};

/* The number of the match with that record's name and seed, or 0. */
int64_t match_rows_find(struct database *database, const struct match_record *match);

/* Does nothing if it is there already. Ratings depend on the order of these calls. */
void match_rows_add(struct database *database, const struct match_record *match);

/* False if no match has that number. Names are as they were when it was played. */
bool match_rows_read(struct database *database, int64_t number, struct match_record *match);

#endif
