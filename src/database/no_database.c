/* In place of database.c, for a build without SQLite: none opens, so the rest is never called. */
#include <stdlib.h>

#include "database/database.h"

struct database *database_open(const char *path, const struct database_schema *schema,
                               struct error *error)
{
    (void)path;
    (void)schema;
    error_format(error, "this program was built without SQLite, and so has no tables of scores; "
                        "scores.jsonl lists them as JSON");
    return NULL;
}

void database_close(struct database *database)
{
    (void)database;
}

bool database_query(struct database *database, const char *sql, const struct sql_value values[],
                    int32_t count)
{
    (void)sql;
    (void)values;
    (void)count;
    return database_next(database);
}

bool database_next(struct database *database)
{
    (void)database;
    abort();
}

int64_t database_number(struct database *database, int32_t column)
{
    (void)database;
    (void)column;
    abort();
}

const char *database_text(struct database *database, int32_t column)
{
    (void)database;
    (void)column;
    abort();
}

bool database_check(const struct database *database, struct error *error)
{
    (void)database;
    (void)error;
    abort();
}
