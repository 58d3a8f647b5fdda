/*
 * An SQLite database with a versioned schema. Values reach it only as bound parameters.
 *
 * The first failure sticks: every later query does nothing and finds no row, so a run of queries
 * needs one check, by database_check(), at its end. A database runs one query at a time, and
 * belongs to one thread. Any number of processes may have one file open.
 */
#ifndef REDOUBT_DATABASE_DATABASE_H
#define REDOUBT_DATABASE_DATABASE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/macros.h"

/* The path of a database that is in memory alone. */
#define DATABASE_IN_MEMORY ":memory:"

/* Script N takes a database from version N to N + 1. An empty file has version 0. */
struct database_schema {
    const char *const *migrations;
    int32_t version;    /* the number of scripts */
    const char *remedy; /* what the error advises if the file is damaged */
};

/* A number, unless it has a text. */
struct sql_value {
    const char *text;
    int64_t number;
};

#define SQL_TEXT(value) \
    {                   \
        .text = (value) \
    }
#define SQL_NUMBER(value) \
    {                     \
        .number = (value) \
    }

struct database;

/*
 * Opens or makes the file, and brings it up to the schema's version in one transaction. NULL if it
 * cannot, or if the file has a later version; the file is then as it was.
 */
struct database *database_open(const char *path, const struct database_schema *schema,
                               struct error *error);

/* Rolls back any transaction that is still open. NULL is allowed. */
void database_close(struct database *database);

/*
 * Runs one statement as far as its first row, and returns whether there is one. The values, which
 * are copied, are for ?1, ?2 and so on. `sql` must be a literal: it is compiled only once.
 */
bool database_query(struct database *database, const char *sql, const struct sql_value values[],
                    int32_t count);

#define DATABASE_QUERY(database, sql, ...)                                 \
    database_query(database, sql, (const struct sql_value[]){__VA_ARGS__}, \
                   COUNT_OF(((const struct sql_value[]){__VA_ARGS__})))

/* Moves on to the next row, if there is one. */
bool database_next(struct database *database);

/* A column of that row, from 0. A text is never NULL, and lasts until the row is left. */
int64_t database_number(struct database *database, int32_t column);
const char *database_text(struct database *database, int32_t column);

/* False if anything has failed since it was opened. The error names the file and the cause. */
bool database_check(const struct database *database, struct error *error);

#endif
