/* Answers the queries of model/server/table.h from a store's results. Safe on any thread. */
#ifndef REDOUBT_STORE_TABLES_TABLE_QUERY_H
#define REDOUBT_STORE_TABLES_TABLE_QUERY_H

#include "model/server/person.h"
#include "model/server/table.h"
#include "store/store.h"

/*
 * Replaces `page`, which starts zeroed, with the answer for the store's own player. Outside a kiosk
 * there is only one, so a table of scores then has every game and not only the best.
 */
void table_query_run(const struct store *store, const struct table_query *query,
                     struct table_page *page);

/*
 * Appends the page for the bytes of a query, which it does not trust. There is always one: it has a
 * refusal if the query is malformed or cannot be answered.
 */
void table_query_answer(const char *root, const struct person *asker, const void *bytes,
                        size_t length, struct buffer *answer);

#endif
