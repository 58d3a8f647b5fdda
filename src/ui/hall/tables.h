/* The screen of tables: scores, ratings and matches, and the replay behind each. */
#ifndef REDOUBT_UI_HALL_TABLES_H
#define REDOUBT_UI_HALL_TABLES_H

#include "model/server/table.h"
#include "ui/ui.h"

struct hall_link;

/*
 * Runs until the player goes back. It opens on the page of `start`, such as TABLE_INDEX or
 * table_query_today(0), and uses the link's one query meanwhile. With no link it reads the app's
 * own store. If `start` asks for a replay, it only shows that. False for an error that it could not
 * show itself.
 */
bool tables_open(const struct app *app, struct hall_link *link, struct table_query start,
                 struct error *error);

#endif
