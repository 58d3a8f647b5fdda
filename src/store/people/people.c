#include "store/people/people.h"

#include "base/text.h"
#include "base/utf8.h"
#include "model/lobby.h"
#include "model/server/name.h"
#include "store/people/registry.h"
#include "store/people/ssh_key.h"
#include "store/store.h"
#include "sys/entropy.h"

/* Conditions for SQL in which ?1 is either an account or a fingerprint. */
#define ACCOUNTS_OF_WHO \
    "(account = ?1 OR account IN (SELECT account FROM keys WHERE fingerprint = ?1))"
#define KEYS_OF_WHO \
    "(fingerprint = ?1 OR fingerprint IN (SELECT fingerprint FROM keys WHERE account = ?1))"

static bool root_has(const char *root, const char *name)
{
    char path[FILE_PATH_BYTES];
    file_join(path, root, name);
    return file_describe(path).kind != FILE_MISSING;
}

/* Reads the person whose account and peer are the columns of the row that a query has found. */
static bool read_row(struct registry *registry, struct person *person)
{
    char account[SUMMARY_NAME_BYTES];
    text_copy(account, sizeof account, database_text(registry->database, 0));
    text_sanitize(person->peer, sizeof person->peer, database_text(registry->database, 1));
    return registry_read(registry, account, person);
}

static void cut_name(char name[ROSTER_NAME_BYTES], const char *prefix, const char *text)
{
    char whole[2 * SUMMARY_NAME_BYTES];
    text_format(whole, sizeof whole, "%s%s", prefix, text);
    whole[utf8_span(whole, MAX_NAME_CHARACTERS)] = '\0';
    text_sanitize(name, ROSTER_NAME_BYTES, whole);
}

bool people_identify(const char *root, const struct pass *pass, struct person *person,
                     struct error *error)
{
    *person->account = '\0';
    person->kind = PERSON_VISITOR;
    person->is_banned = false;
    person->muted_seconds = 0;
    if (!root_has(root, REGISTRY_FILE_NAME)) {
        return true;
    }
    struct registry registry;
    struct person holder = {0};
    struct ssh_fingerprint secret = ssh_fingerprint_of(pass->bytes, sizeof pass->bytes);
    bool is_known = false;
    bool is_taken = false;
    bool sound = registry_open(&registry, root, REGISTRY_READ, error);
    if (sound) {
        is_known =
            DATABASE_QUERY(registry.database, "SELECT account, peer FROM accounts WHERE pass = ?1",
                           SQL_TEXT(secret.text)) &&
            read_row(&registry, &holder);
        is_taken = !is_known && (name_is_reserved(person->name) ||
                                 registry_name_is_taken(&registry, person->name, ""));
        sound = registry_close(&registry, true, error);
    }
    if (sound && is_known) {
        *person = holder;
    } else if ((is_taken || !sound) && person->name[0] != '~') {
        cut_name(person->name, "~", person->name);
    }
    return sound;
}

static bool check_fingerprint(const char *who, struct error *error)
{
    return !text_has_prefix(who, SSH_FINGERPRINT_PREFIX) || ssh_is_fingerprint(who) ||
           error_set(error,
                     "found \"%s\"; expected " SSH_FINGERPRINT_PREFIX
                     " and then 43 characters, as ssh-keygen -l prints them",
                     who);
}

/* A name that is held for a time only has been given up. No '~' name was ever an account's. */
static bool find_former_name(struct registry *registry, const char *name)
{
    struct name_skeleton skeleton = name_skeleton(name);
    return name[0] != '~' &&
           DATABASE_QUERY(registry->database,
                          "SELECT account, peer FROM names JOIN accounts USING (account)"
                          " WHERE skeleton = ?1 AND held_until > ?2 AND held_until < ?3",
                          SQL_TEXT(skeleton.text), SQL_NUMBER(registry->now),
                          SQL_NUMBER(INT64_MAX));
}

bool people_find(const char *root, const char *who, struct person *person, struct error *error)
{
    struct registry registry;
    bool found = false;
    *person = (struct person){0};
    if (root_has(root, REGISTRY_FILE_NAME) || root_has(root, STORE_PLAYERS_FOLDER)) {
        if (!registry_open(&registry, root, REGISTRY_READ, error)) {
            return false;
        }
        found = DATABASE_QUERY(registry.database,
                               "SELECT account, peer FROM accounts"
                               " WHERE account = ?1 OR name = ?1 COLLATE NOCASE OR account IN"
                               " (SELECT account FROM keys"
                               "  WHERE fingerprint = ?1 AND NOT is_set_aside)"
                               " ORDER BY account = ?1 DESC",
                               SQL_TEXT(who)) ||
                find_former_name(&registry, who);
        found = found && read_row(&registry, person);
        if (!registry_close(&registry, true, error)) {
            return false;
        }
    }
    return found || (check_fingerprint(who, error) &&
                     error_set(error, "nobody has the name, account or key \"%s\"", who));
}

bool people_check(const char *root, struct error *error)
{
    struct registry registry;
    if (!root_has(root, REGISTRY_FILE_NAME)) {
        return true;
    }
    if (!registry_open(&registry, root, REGISTRY_READ, error)) {
        return false;
    }
    database_query(registry.database, "SELECT max(made_at) FROM accounts", NULL, 0);
    database_query(registry.database, "SELECT max(added_at) FROM keys", NULL, 0);
    return registry_close(&registry, true, error);
}

bool people_names(const char *root, const char *const accounts[], int32_t count,
                  char names[][ROSTER_NAME_BYTES], struct error *error)
{
    for (int32_t i = 0; i < count; i++) {
        cut_name(names[i], "", accounts[i]);
    }
    struct registry registry;
    if (count == 0 || !root_has(root, REGISTRY_FILE_NAME)) {
        return true;
    }
    if (!registry_open(&registry, root, REGISTRY_READ, error)) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        struct person person;
        if (registry_read(&registry, accounts[i], &person)) {
            text_copy(names[i], ROSTER_NAME_BYTES, person.name);
        }
    }
    return registry_close(&registry, true, error);
}

bool people_add(const char *root, const char *account, struct error *error)
{
    struct registry registry;
    if (!registry_open(&registry, root, REGISTRY_WRITE, error)) {
        return false;
    }
    struct person person;
    bool done = registry_adopt(&registry, account, error);
    if (done && !registry_read(&registry, account, &person)) {
        registry_add(&registry, account, PERSON_MEMBER, account);
    }
    return registry_close(&registry, done, error);
}

/* Opens the registry to change an account, which must exist. */
static bool open_account(struct registry *registry, const char *root, const char *account,
                         struct error *error)
{
    struct person person;
    if (!registry_open(registry, root, REGISTRY_WRITE, error)) {
        return false;
    }
    if (registry_read(registry, account, &person)) {
        return true;
    }
    error_format(error, "there is no account \"%s\"", account);
    return registry_close(registry, false, error);
}

bool people_issue_pass(const char *root, const char *account, const char *peer, struct pass *pass,
                       struct error *error)
{
    struct registry registry;
    if (!open_account(&registry, root, account, error)) {
        return false;
    }
    entropy_fill(pass->bytes, sizeof pass->bytes);
    struct ssh_fingerprint secret = ssh_fingerprint_of(pass->bytes, sizeof pass->bytes);
    DATABASE_QUERY(registry.database, "UPDATE accounts SET pass = ?2, peer = ?3 WHERE account = ?1",
                   SQL_TEXT(account), SQL_TEXT(secret.text), SQL_TEXT(peer));
    return registry_close(&registry, true, error);
}

bool people_rename(const char *root, const char *account, const char *name, struct error *error)
{
    struct registry registry;
    return open_account(&registry, root, account, error) &&
           registry_close(&registry, registry_rename(&registry, account, name, error), error);
}

/* Opens the registry for an account, which must exist, or for any key. */
static bool open_account_or_key(struct registry *registry, const char *root, const char *who,
                                struct error *error)
{
    return ssh_is_fingerprint(who)
               ? registry_open(registry, root, REGISTRY_WRITE, error)
               : check_fingerprint(who, error) && open_account(registry, root, who, error);
}

bool people_ban(const char *root, const char *who, const char *reason, struct error *error)
{
    struct registry registry;
    struct person person;
    if (!open_account_or_key(&registry, root, who, error)) {
        return false;
    }
    if (registry_read(&registry, who, &person) && person.kind == PERSON_GUEST) {
        error_format(error, "%s is a guest, and would come back as another; kick or mute them",
                     person.name);
        return registry_close(&registry, false, error);
    }
    char safe[PEOPLE_REASON_BYTES];
    text_sanitize(safe, sizeof safe, reason);
    DATABASE_QUERY(registry.database,
                   "UPDATE accounts SET ban_reason = ?2, code = NULL WHERE " ACCOUNTS_OF_WHO,
                   SQL_TEXT(who), SQL_TEXT(safe));
    if (ssh_is_fingerprint(who)) {
        DATABASE_QUERY(registry.database,
                       "REPLACE INTO banned_keys SELECT ?1, ?2"
                       " WHERE NOT EXISTS (SELECT 1 FROM keys WHERE fingerprint = ?1)",
                       SQL_TEXT(who), SQL_TEXT(safe));
    }
    return registry_close(&registry, true, error);
}

bool people_unban(const char *root, const char *who, struct error *error)
{
    struct registry registry;
    if (!open_account_or_key(&registry, root, who, error)) {
        return false;
    }
    bool was_banned =
        DATABASE_QUERY(registry.database,
                       "SELECT 1 FROM accounts WHERE ban_reason IS NOT NULL AND " ACCOUNTS_OF_WHO
                       " UNION ALL SELECT 1 FROM banned_keys WHERE " KEYS_OF_WHO,
                       SQL_TEXT(who)) ||
        error_set(error, "%s is not banned", who);
    DATABASE_QUERY(registry.database,
                   "UPDATE accounts SET ban_reason = NULL WHERE " ACCOUNTS_OF_WHO, SQL_TEXT(who));
    DATABASE_QUERY(registry.database, "DELETE FROM banned_keys WHERE " KEYS_OF_WHO, SQL_TEXT(who));
    return registry_close(&registry, was_banned, error);
}

bool people_list_bans(const char *root, void (*visit)(void *context, const struct ban *ban),
                      void *context, struct error *error)
{
    struct registry registry;
    if (!root_has(root, REGISTRY_FILE_NAME)) {
        return true;
    }
    if (!registry_open(&registry, root, REGISTRY_READ, error)) {
        return false;
    }
    struct database *database = registry.database;
    for (bool has_row = database_query(database,
                                       "SELECT account, name, ban_reason FROM accounts"
                                       " WHERE ban_reason IS NOT NULL UNION ALL"
                                       " SELECT fingerprint, '', reason FROM banned_keys"
                                       " ORDER BY 1",
                                       NULL, 0);
         has_row; has_row = database_next(database)) {
        struct ban ban;
        text_sanitize(ban.who, sizeof ban.who, database_text(database, 0));
        text_sanitize(ban.name, sizeof ban.name, database_text(database, 1));
        text_sanitize(ban.reason, sizeof ban.reason, database_text(database, 2));
        visit(context, &ban);
    }
    return registry_close(&registry, true, error);
}

bool people_mute(const char *root, const char *account, int32_t seconds, struct error *error)
{
    struct registry registry;
    if (!open_account(&registry, root, account, error)) {
        return false;
    }
    DATABASE_QUERY(registry.database, "UPDATE accounts SET muted_until = ?2 WHERE account = ?1",
                   SQL_TEXT(account), SQL_NUMBER(registry.now + seconds));
    return registry_close(&registry, true, error);
}

bool people_list_mutes(const char *root, void (*visit)(void *context, const struct person *muted),
                       void *context, struct error *error)
{
    struct registry registry;
    if (!root_has(root, REGISTRY_FILE_NAME)) {
        return true;
    }
    if (!registry_open(&registry, root, REGISTRY_READ, error)) {
        return false;
    }
    struct person person = {0};
    while (DATABASE_QUERY(registry.database,
                          "SELECT account, peer FROM accounts"
                          " WHERE account > ?1 AND muted_until > ?2 ORDER BY account",
                          SQL_TEXT(person.account), SQL_NUMBER(registry.now)) &&
           read_row(&registry, &person)) {
        visit(context, &person);
    }
    return registry_close(&registry, true, error);
}
