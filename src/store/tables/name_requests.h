/* Gathers the accounts that a table shows, so that all their names are read in one go. */
#ifndef REDOUBT_STORE_TABLES_NAME_REQUESTS_H
#define REDOUBT_STORE_TABLES_NAME_REQUESTS_H

#include "model/roster.h"

struct name_request {
    const char *account;
    char *name;
};

/* Zeroed, it is empty. */
struct name_requests {
    struct name_request *items;
    int32_t count;
    int32_t capacity;
};

/* Both are borrowed until the answer. For an empty account the name stays as it is. */
void name_requests_add(struct name_requests *requests, const char *account,
                       char name[ROSTER_NAME_BYTES]);

/* Writes each name, or the account where that cannot be read, and frees the requests. */
void name_requests_answer(struct name_requests *requests, const char *root);

#endif
