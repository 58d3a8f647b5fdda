#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "store/tables/result_rows.h"
#include "store/tables/schema.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "sys/file.h"

#define MUST(call) REQUIRE((call), "%s", error.text)

static struct error error;

static const char *const steps[] = {
    "CREATE TABLE pets (name TEXT)",
    "ALTER TABLE pets ADD COLUMN legs INTEGER; UPDATE pets SET legs = length(name)",
    "UPDATE pets SET legs = legs * 10",
    "DELETE FROM pets; SELECT * FROM nowhere",
};

static struct database *open_at(int32_t version)
{
    return database_open("db", &(struct database_schema){steps, version, ""}, &error);
}

static void make_first_version(const char *pet)
{
    NEED_SQLITE();
    scratch_enter();
    struct database *database = open_at(1);
    MUST(database != NULL);
    DATABASE_QUERY(database, "INSERT INTO pets VALUES (?1)", SQL_TEXT(pet));
    MUST(database_check(database, &error));
    database_close(database);
}

static uint64_t hash_of_file(void)
{
    struct buffer bytes = {0};
    MUST(file_read("db", 1 << 20, &bytes, &error));
    uint64_t hash = hash_bytes(bytes.bytes, bytes.length, 0);
    buffer_free(&bytes);
    return hash;
}

TEST(each_migration_runs_once_in_order_and_keeps_the_rows)
{
    const char *pet = "'); DROP TABLE pets; --";
    make_first_version(pet);
    for (int round = 0; round < 2; round++) {
        struct database *database = open_at(3);
        MUST(database != NULL);
        ck_assert(database_query(database, "SELECT name, legs FROM pets", NULL, 0));
        ck_assert_str_eq(database_text(database, 0), pet);
        ck_assert_int_eq(database_number(database, 1), 10 * strlen(pet));
        ck_assert(!database_next(database));
        database_close(database);
    }
}

TEST(a_migration_that_fails_leaves_the_file_as_it_was)
{
    make_first_version("cat");
    uint64_t before = hash_of_file();
    ck_assert_ptr_null(open_at(4));
    ck_assert_contains(error.text, "db: no such table: nowhere");
    ck_assert(hash_of_file() == before);
}

TEST(a_later_schema_is_refused_by_name_and_untouched)
{
    make_first_version("cat");
    database_close(open_at(3));
    uint64_t before = hash_of_file();
    ck_assert_ptr_null(open_at(2));
    ck_assert_contains(error.text, "db: it has schema version 3, from a later release");
    ck_assert_contains(error.text, "up to 2");
    ck_assert(hash_of_file() == before);
}

TEST(after_a_failure_nothing_is_committed)
{
    make_first_version("cat");
    struct database *database = open_at(1);
    database_query(database, "BEGIN", NULL, 0);
    database_query(database, "DELETE FROM pets", NULL, 0);
    database_query(database, "SELECT tail FROM pets", NULL, 0);
    database_query(database, "COMMIT", NULL, 0);
    ck_assert(!database_check(database, &error));
    ck_assert_contains(error.text, "no such column: tail");
    database_close(database);
    database = open_at(1);
    ck_assert(database_query(database, "SELECT name FROM pets", NULL, 0));
    database_close(database);
}

/* This holds for whatever scripts are added. */
TEST(the_results_migrate_from_every_version)
{
    NEED_SQLITE();
    scratch_enter();
    for (int32_t version = 0; version <= results_schema.version; version++) {
        struct database *database = database_open(
            "db", &(struct database_schema){results_schema.migrations, version, ""}, &error);
        MUST(database != NULL);
        database_close(database);
        database = database_open("db", &results_schema, &error);
        MUST(database != NULL);
        ck_assert(!database_query(database, RESULTS_SELECT, NULL, 0));
        MUST(database_check(database, &error));
        database_close(database);
        ck_assert_int_eq(remove("db"), 0);
    }
}
