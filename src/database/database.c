#include "database/database.h"

#include <inttypes.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    /* How long to wait for another process's transaction. */
    BUSY_LIMIT_MS = 10000,
    PRAGMA_BYTES = 64,
};

struct compiled_query {
    const char *sql;
    sqlite3_stmt *statement;
};

struct database {
    sqlite3 *handle;
    char *path;
    const char *remedy;
    struct compiled_query *queries;
    int32_t query_count;
    int32_t query_capacity;
    sqlite3_stmt *current; /* the one that is at a row, or NULL */
    struct error failure;  /* empty until there is one */
};

static bool has_failed(const struct database *database)
{
    return database->failure.text[0] != '\0';
}

/* Returns whether SQLite's result code is a success, and keeps the words for one that is not. */
static bool succeeded(struct database *database, int code)
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) {
        return true;
    }
    if (code == SQLITE_NOMEM) {
        memory_exhausted();
    }
    const char *cause = sqlite3_errmsg(database->handle);
    int system_error = sqlite3_system_errno(database->handle);
    struct error *failure = &database->failure;
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        return error_at(failure, database->path, 0, "it is damaged (%s); %s", cause,
                        database->remedy);
    }
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_error != 0) {
        return error_at(failure, database->path, 0, "%s: %s", cause, strerror(system_error));
    }
    return error_at(failure, database->path, 0, "%s", cause);
}

static void leave_row(struct database *database)
{
    sqlite3_reset(database->current);
    database->current = NULL;
}

static sqlite3_stmt *compile(struct database *database, const char *sql)
{
    for (int32_t i = 0; i < database->query_count; i++) {
        if (database->queries[i].sql == sql) {
            return database->queries[i].statement;
        }
    }
    sqlite3_stmt *statement;
    if (!succeeded(database, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL))) {
        return NULL;
    }
    MEMORY_RESERVE(database->queries, database->query_capacity, database->query_count + 1);
    database->queries[database->query_count++] = (struct compiled_query){sql, statement};
    return statement;
}

bool database_query(struct database *database, const char *sql, const struct sql_value values[],
                    int32_t count)
{
    leave_row(database);
    sqlite3_stmt *statement = has_failed(database) ? NULL : compile(database, sql);
    for (int32_t i = 0; statement != NULL && i < count; i++) {
        int code = values[i].text != NULL
                       ? sqlite3_bind_text(statement, i + 1, values[i].text, -1, SQLITE_TRANSIENT)
                       : sqlite3_bind_int64(statement, i + 1, values[i].number);
        statement = succeeded(database, code) ? statement : NULL;
    }
    database->current = statement;
    return database_next(database);
}

bool database_next(struct database *database)
{
    if (database->current == NULL) {
        return false;
    }
    int code = sqlite3_step(database->current);
    if (!succeeded(database, code) || code == SQLITE_DONE) {
        leave_row(database);
    }
    return database->current != NULL;
}

int64_t database_number(struct database *database, int32_t column)
{
    return sqlite3_column_int64(database->current, column);
}

const char *database_text(struct database *database, int32_t column)
{
    const unsigned char *text = sqlite3_column_text(database->current, column);
    return text != NULL ? (const char *)text : "";
}

bool database_check(const struct database *database, struct error *error)
{
    return !has_failed(database) || error_set(error, "%s", database->failure.text);
}

static void run_script(struct database *database, const char *script)
{
    leave_row(database);
    if (!has_failed(database)) {
        succeeded(database, sqlite3_exec(database->handle, script, NULL, NULL, NULL));
    }
}

static int64_t read_version(struct database *database, const struct database_schema *schema)
{
    int64_t version =
        database_query(database, "PRAGMA user_version", NULL, 0) ? database_number(database, 0) : 0;
    leave_row(database);
    if (version < 0 || version > schema->version) {
        error_format_at(&database->failure, database->path, 0,
                        "it has schema version %" PRId64 ", from a later release, and this one "
                        "knows up to %" PRId32 "; it is left as it is",
                        version, schema->version);
    }
    return version;
}

static void migrate(struct database *database, const struct database_schema *schema)
{
    if (read_version(database, schema) == schema->version) {
        return;
    }
    /* The version is read again under the lock: another process may have migrated meanwhile. */
    run_script(database, "BEGIN IMMEDIATE");
    for (int64_t version = read_version(database, schema);
         !has_failed(database) && version < schema->version; version++) {
        run_script(database, schema->migrations[version]);
    }
    char pragma[PRAGMA_BYTES]; /* a pragma takes no parameters */
    text_format(pragma, sizeof pragma, "PRAGMA user_version = %" PRId32, schema->version);
    run_script(database, pragma);
    run_script(database, "COMMIT");
}

struct database *database_open(const char *path, const struct database_schema *schema,
                               struct error *error)
{
    struct database *database;
    MEMORY_NEW(database, 1);
    database->path = memory_duplicate(path, strlen(path) + 1, 1);
    database->remedy = schema->remedy;
    if (succeeded(database, sqlite3_open_v2(path, &database->handle,
                                            SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL))) {
        sqlite3_busy_timeout(database->handle, BUSY_LIMIT_MS);
        migrate(database, schema);
    }
    if (database_check(database, error)) {
        return database;
    }
    database_close(database);
    return NULL;
}

void database_close(struct database *database)
{
    if (database == NULL) {
        return;
    }
    for (int32_t i = 0; i < database->query_count; i++) {
        sqlite3_finalize(database->queries[i].statement);
    }
    sqlite3_close(database->handle);
    free(database->queries);
    free(database->path);
    free(database);
}
