#include "store/people/registry.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/text.h"
#include "base/utf8.h"
#include "model/lobby.h"
#include "model/server/name.h"
#include "store/people/ssh_key.h"
#include "store/store.h"
#include "sys/clock.h"
#include "sys/folder.h"

enum {
    SUFFIX_BYTES = 16,
    HEXADECIMAL = 16,
};

/* Times are in seconds since 1970. Secrets (passes and codes) are kept only as their SHA-256. */
static const char *const migrations[] = {
    "CREATE TABLE accounts ("
    " account TEXT PRIMARY KEY, is_guest INTEGER NOT NULL, name TEXT NOT NULL,"
    " made_at INTEGER NOT NULL,"
    " ban_reason TEXT," /* NULL unless it is banned */
    " muted_until INTEGER NOT NULL DEFAULT 0,"
    " pass TEXT UNIQUE, peer TEXT," /* of its one login */
    " code TEXT UNIQUE, code_until INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX accounts_by_name ON accounts (name COLLATE NOCASE);"
    /* An account holds its own name for ever, its player's name, and names lately given up. */
    "CREATE TABLE names ("
    " skeleton TEXT NOT NULL, account TEXT NOT NULL, held_until INTEGER NOT NULL,"
    " PRIMARY KEY (skeleton, account));"
    "CREATE INDEX names_by_account ON names (account);"
    /* A key is set aside in an account that it has left, and that no other key leads to. */
    "CREATE TABLE keys ("
    " serial INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL, key TEXT NOT NULL,"
    " account TEXT NOT NULL, added_at INTEGER NOT NULL, is_set_aside INTEGER NOT NULL DEFAULT 0,"
    " UNIQUE (fingerprint, account));"
    "CREATE INDEX keys_by_account ON keys (account);"
    /* Keys that were banned before they had an account. */
    "CREATE TABLE banned_keys (fingerprint TEXT PRIMARY KEY, reason TEXT NOT NULL);"
    /* What counts against a limit, until it expires. */
    "CREATE TABLE uses (kind INTEGER NOT NULL, who TEXT NOT NULL, expires_at INTEGER NOT NULL);",
};
static const struct database_schema schema = {
    migrations, COUNT_OF(migrations),
    "restore it from a backup, or move it away and lose all names, bans and mutes"};

bool registry_read(struct registry *registry, const char *account, struct person *person)
{
    struct database *database = registry->database;
    if (!DATABASE_QUERY(database,
                        "SELECT account, is_guest, name, ban_reason IS NOT NULL, muted_until"
                        " FROM accounts WHERE account = ?1",
                        SQL_TEXT(account))) {
        return false;
    }
    text_sanitize(person->account, sizeof person->account, database_text(database, 0));
    person->kind = database_number(database, 1) != 0 ? PERSON_GUEST : PERSON_MEMBER;
    text_sanitize(person->name, sizeof person->name, database_text(database, 2));
    person->is_banned = database_number(database, 3) != 0;
    int64_t until = database_number(database, 4);
    int64_t left = until > registry->now ? until - registry->now : 0;
    person->muted_seconds = left > INT32_MAX ? INT32_MAX : (int32_t)left;
    return true;
}

bool registry_check_ban(struct registry *registry, const char *account, const char *fingerprint,
                        struct error *error)
{
    if (!DATABASE_QUERY(registry->database,
                        "SELECT ban_reason FROM accounts WHERE ban_reason IS NOT NULL AND"
                        " (account = ?1 OR account IN"
                        "  (SELECT account FROM keys WHERE fingerprint = ?2))"
                        " UNION ALL SELECT reason FROM banned_keys WHERE fingerprint = ?2",
                        SQL_TEXT(account), SQL_TEXT(fingerprint))) {
        return true;
    }
    const char *reason = database_text(registry->database, 0);
    return error_set(error, "you are banned from this server%s%s", *reason != '\0' ? ": " : "",
                     reason);
}

bool registry_name_is_taken(struct registry *registry, const char *name, const char *account)
{
    struct name_skeleton skeleton = name_skeleton(name);
    return DATABASE_QUERY(registry->database,
                          "SELECT 1 FROM names WHERE skeleton = ?1 AND held_until > ?3"
                          " GROUP BY skeleton HAVING NOT max(account = ?2)",
                          SQL_TEXT(skeleton.text), SQL_TEXT(account), SQL_NUMBER(registry->now));
}

static void hold_name(struct registry *registry, const char *account, const char *name,
                      int64_t until)
{
    struct name_skeleton skeleton = name_skeleton(name);
    DATABASE_QUERY(registry->database, "REPLACE INTO names VALUES (?1, ?2, ?3)",
                   SQL_TEXT(skeleton.text), SQL_TEXT(account), SQL_NUMBER(until));
}

void registry_add(struct registry *registry, const char *account, enum person_kind kind,
                  const char *name)
{
    name += strspn(name, "~");
    name = *name != '\0' ? name : "Player";
    char given[ROSTER_NAME_BYTES];
    char suffix[SUFFIX_BYTES] = "";
    int32_t number = 1;
    do {
        size_t stem = utf8_span(name, MAX_NAME_CHARACTERS - (int32_t)strlen(suffix));
        text_format(given, sizeof given, "%.*s%s", (int)stem, name, suffix);
        text_format(suffix, sizeof suffix, "-%" PRId32, ++number);
    } while (registry_name_is_taken(registry, given, account));
    DATABASE_QUERY(registry->database,
                   "INSERT INTO accounts (account, is_guest, name, made_at)"
                   " VALUES (?1, ?2, ?3, ?4)",
                   SQL_TEXT(account), SQL_NUMBER(kind == PERSON_GUEST), SQL_TEXT(given),
                   SQL_NUMBER(registry->now));
    hold_name(registry, account, given, INT64_MAX);
    if (!registry_name_is_taken(registry, account, account)) {
        hold_name(registry, account, account, INT64_MAX);
    }
}

bool registry_rename(struct registry *registry, const char *account, const char *name,
                     struct error *error)
{
    struct person person;
    if (!registry_read(registry, account, &person) || person.kind != PERSON_MEMBER) {
        return error_set(error, "\"%s\" is not a member's account", account);
    }
    if (!name_check(name, error)) {
        return false;
    }
    if (registry_name_is_taken(registry, name, account)) {
        return error_set(error, "\"%s\" is taken, or looks too like a name that is", name);
    }
    if (strcmp(name_skeleton(person.name).text, name_skeleton(account).text) != 0) {
        hold_name(registry, account, person.name, registry->now + ACCOUNT_RENAME_PERIOD_S);
    }
    hold_name(registry, account, name, INT64_MAX);
    DATABASE_QUERY(registry->database, "UPDATE accounts SET name = ?2 WHERE account = ?1",
                   SQL_TEXT(account), SQL_TEXT(name));
    return true;
}

void registry_add_key(struct registry *registry, const char *account, const char *key)
{
    struct ssh_fingerprint fingerprint = ssh_key_fingerprint(key);
    DATABASE_QUERY(registry->database,
                   "REPLACE INTO keys (fingerprint, key, account, added_at)"
                   " VALUES (?1, ?2, ?3, ?4)",
                   SQL_TEXT(fingerprint.text), SQL_TEXT(key), SQL_TEXT(account),
                   SQL_NUMBER(registry->now));
}

bool registry_adopt(struct registry *registry, const char *account, struct error *error)
{
    struct store store;
    struct person known;
    if (!store_for_player(&store, registry->root, account, 0, error)) {
        return false;
    }
    if (file_describe(store.folder).kind != FILE_FOLDER ||
        registry_read(registry, account, &known)) {
        return true;
    }
    char path[FILE_PATH_BYTES];
    file_join(path, store.folder, REGISTRY_KEY_FILE_NAME);
    struct buffer text = {0};
    struct buffer key = {0};
    struct line_reader reader;
    struct line line;
    bool sound = (file_describe(path).kind == FILE_MISSING ||
                  file_read(path, SSH_MAX_KEY_FILE_BYTES, &text, error)) &&
                 lines_open(&reader, (struct source){path, buffer_text(&text), text.length}, error);
    if (sound) {
        registry_add(registry, account, PERSON_MEMBER, account);
    }
    while (sound && lines_next_nonblank(&reader, &line)) {
        buffer_truncate(&key, 0);
        buffer_append(&key, line.text, line.length);
        registry_add_key(registry, account, buffer_text(&key));
    }
    buffer_free(&text);
    buffer_free(&key);
    return sound;
}

bool registry_write_keys(struct registry *registry, const char *account, struct error *error)
{
    struct database *database = registry->database;
    struct buffer text = {0};
    for (bool has_row = DATABASE_QUERY(database,
                                       "SELECT key FROM keys WHERE account = ?1"
                                       " AND NOT is_set_aside ORDER BY serial",
                                       SQL_TEXT(account));
         has_row; has_row = database_next(database)) {
        buffer_printf(&text, "%s\n", database_text(database, 0));
    }
    struct store store;
    char path[FILE_PATH_BYTES];
    bool done = database_check(database, error) &&
                store_for_player(&store, registry->root, account, 0, error);
    if (done) {
        file_join(path, store.folder, REGISTRY_KEY_FILE_NAME);
        done = text.length > 0 ? store_write(path, &text, error) : file_remove(path, error);
    }
    buffer_free(&text);
    return done;
}

int32_t registry_wait_s(struct registry *registry, struct use_limit limit)
{
    if (limit.count == 0) {
        return OFFER_NEVER;
    }
    bool is_used_up =
        DATABASE_QUERY(registry->database,
                       "SELECT min(expires_at - ?3, ?5) FROM uses"
                       " WHERE kind = ?1 AND who = ?2 AND expires_at > ?3"
                       " ORDER BY expires_at DESC LIMIT 1 OFFSET ?4",
                       SQL_NUMBER(limit.kind), SQL_TEXT(limit.who), SQL_NUMBER(registry->now),
                       SQL_NUMBER(limit.count - 1), SQL_NUMBER(limit.period_s));
    return is_used_up ? (int32_t)database_number(registry->database, 0) : 0;
}

void registry_count_use(struct registry *registry, struct use_limit limit)
{
    DATABASE_QUERY(registry->database, "DELETE FROM uses WHERE expires_at <= ?1",
                   SQL_NUMBER(registry->now));
    DATABASE_QUERY(registry->database, "INSERT INTO uses VALUES (?1, ?2, ?3)",
                   SQL_NUMBER(limit.kind), SQL_TEXT(limit.who),
                   SQL_NUMBER(registry->now + limit.period_s));
}

/* Undoes store_for_player()'s percent-encoding. */
static void account_of_folder(char account[SUMMARY_NAME_BYTES], const char *folder)
{
    size_t length = 0;
    for (; *folder != '\0' && length + 1 < SUMMARY_NAME_BYTES; folder++) {
        if (folder[0] == '%' && folder[1] != '\0' && folder[2] != '\0') {
            const char digits[] = {folder[1], folder[2], '\0'};
            account[length++] = (char)strtol(digits, NULL, HEXADECIMAL);
            folder += 2;
        } else {
            account[length++] = *folder;
        }
    }
    account[length] = '\0';
}

/* A folder that cannot be adopted is left to its owner's login, which reports why. */
static void adopt_all(struct registry *registry)
{
    char players[FILE_PATH_BYTES];
    file_join(players, registry->root, STORE_PLAYERS_FOLDER);
    struct file_list folders = {0};
    struct error ignored;
    folder_list(players, "", &folders, &ignored);
    for (int32_t i = 0; i < folders.count; i++) {
        char account[SUMMARY_NAME_BYTES];
        account_of_folder(account, file_base_name(folders.paths[i]));
        registry_adopt(registry, account, &ignored);
    }
    file_list_free(&folders);
}

bool registry_open(struct registry *registry, const char *root, enum registry_access access,
                   struct error *error)
{
    char path[FILE_PATH_BYTES];
    file_join(path, root, REGISTRY_FILE_NAME);
    if (file_describe(path).kind == FILE_MISSING) {
        if (!folder_make(root, FOLDER_PRIVATE, error)) {
            return false;
        }
        file_create_private(path, "", 0); /* if that fails, opening it says why */
    }
    *registry = (struct registry){database_open(path, &schema, error), root, clock_wall_seconds()};
    if (registry->database == NULL) {
        return false;
    }
    bool is_new = !database_query(registry->database, "SELECT 1 FROM accounts", NULL, 0);
    database_query(registry->database,
                   is_new || access == REGISTRY_WRITE ? "BEGIN IMMEDIATE" : "BEGIN", NULL, 0);
    if (is_new) {
        adopt_all(registry);
    }
    return true;
}

bool registry_close(struct registry *registry, bool keep, struct error *error)
{
    if (keep) {
        database_query(registry->database, "COMMIT", NULL, 0);
    }
    bool sound = database_check(registry->database, error);
    database_close(registry->database);
    registry->database = NULL;
    return sound && keep;
}
