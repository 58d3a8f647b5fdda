#include "store/people/account.h"

#include <string.h>

#include "base/calendar.h"
#include "base/text.h"
#include "store/people/registry.h"
#include "sys/entropy.h"

enum {
    SECONDS_PER_MINUTE = 60,
    CODE_LIFE_S = ACCOUNT_CODE_MINUTES * SECONDS_PER_MINUTE,
    CODE_DIGITS = 8,
};

/* Crockford's base 32, which has no letter that could be read as a digit. */
static const char code_digits[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

static struct use_limit rename_limit(const struct kiosk_login *login)
{
    return (struct use_limit){USE_RENAME, login->store.player, ACCOUNT_RENAMES,
                              ACCOUNT_RENAME_PERIOD_S};
}

static int64_t count_keys(struct registry *registry, const char *account)
{
    return DATABASE_QUERY(registry->database,
                          "SELECT count(*) FROM keys WHERE account = ?1 AND NOT is_set_aside",
                          SQL_TEXT(account))
               ? database_number(registry->database, 0)
               : 0;
}

static void read_keys(const struct kiosk_login *login, struct database *database,
                      struct account *account)
{
    for (bool has_row = DATABASE_QUERY(
             database,
             "SELECT fingerprint, added_at, (SELECT name FROM keys AS former JOIN accounts"
             "  USING (account) WHERE former.fingerprint = keys.fingerprint AND is_set_aside"
             "  ORDER BY serial DESC)"
             " FROM keys WHERE account = ?1 AND NOT is_set_aside ORDER BY serial",
             SQL_TEXT(login->store.player));
         has_row && account->key_count < ACCOUNT_MAX_KEYS; has_row = database_next(database)) {
        struct account_key *key = &account->keys[account->key_count++];
        text_sanitize(key->fingerprint, sizeof key->fingerprint, database_text(database, 0));
        key->added_day = calendar_day_at(database_number(database, 1));
        text_sanitize(key->former_name, sizeof key->former_name, database_text(database, 2));
        key->is_in_use = strcmp(key->fingerprint, login->fingerprint.text) == 0;
    }
}

bool account_read(struct kiosk_login *login, struct account *account, struct error *error)
{
    struct registry registry;
    *account = (struct account){.kind = login->kind};
    if (!registry_open(&registry, login->options.root, REGISTRY_READ, error)) {
        return false;
    }
    struct person person;
    if (registry_read(&registry, login->store.player, &person)) {
        text_copy(login->name, sizeof login->name, person.name);
    }
    text_copy(account->name, sizeof account->name, login->name);
    if (login->kind == LOGIN_BY_KEY) {
        account->rename_wait_s = registry_wait_s(&registry, rename_limit(login));
        read_keys(login, registry.database, account);
    }
    return registry_close(&registry, true, error);
}

/* Since the login began, a ban may have come, or another login may have registered its key. */
static bool open_own(struct registry *registry, const struct kiosk_login *login,
                     struct error *error)
{
    bool has_own_key = login->kind == LOGIN_BY_KEY ||
                       (login->kind == LOGIN_NEWCOMER && login->fingerprint.text[0] != '\0');
    if (!has_own_key) {
        return error_set(error, "only a player who is known by a key can do that");
    }
    if (!registry_open(registry, login->options.root, REGISTRY_WRITE, error)) {
        return false;
    }
    bool is_allowed =
        registry_check_ban(registry, login->store.player, login->fingerprint.text, error);
    if (is_allowed && login->kind == LOGIN_NEWCOMER &&
        DATABASE_QUERY(registry->database, "SELECT 1 FROM keys WHERE fingerprint = ?1",
                       SQL_TEXT(login->fingerprint.text))) {
        is_allowed = error_set(error, "this key has an account by now; log in again");
    }
    return is_allowed || registry_close(registry, false, error);
}

bool account_rename(struct kiosk_login *login, const char *name, struct error *error)
{
    struct registry registry;
    if (!open_own(&registry, login, error)) {
        return false;
    }
    bool done = registry_wait_s(&registry, rename_limit(login)) == 0
                    ? registry_rename(&registry, login->store.player, name, error)
                    : error_set(error, "a name can be changed only %d times in %d days",
                                ACCOUNT_RENAMES, ACCOUNT_RENAME_DAYS);
    registry_count_use(&registry, rename_limit(login));
    if (!registry_close(&registry, done, error)) {
        return false;
    }
    login_log(login, "rename", name);
    text_copy(login->name, sizeof login->name, name);
    return true;
}

/* Of a code in either case, with any spaces and dashes, and with O for 0 or I and L for 1. */
static struct ssh_fingerprint hash_code(const char *code)
{
    struct buffer digits = {0};
    for (; *code != '\0'; code++) {
        char digit = text_upper(*code);
        if (digit != ' ' && digit != '-') {
            buffer_append_byte(&digits, digit == 'O'                   ? '0'
                                        : digit == 'I' || digit == 'L' ? '1'
                                                                       : (uint8_t)digit);
        }
    }
    struct ssh_fingerprint hash = ssh_fingerprint_of(buffer_text(&digits), digits.length);
    buffer_free(&digits);
    return hash;
}

static bool check_room_for_key(struct registry *registry, const char *account, struct error *error)
{
    return count_keys(registry, account) < ACCOUNT_MAX_KEYS ||
           error_set(error, "an account has at most %d keys; unlink one first", ACCOUNT_MAX_KEYS);
}

bool account_issue_code(const struct kiosk_login *login, char code[ACCOUNT_CODE_BYTES],
                        struct error *error)
{
    uint8_t noise[CODE_DIGITS];
    entropy_fill(noise, sizeof noise);
    text_copy(code, ACCOUNT_CODE_BYTES, "0000-0000");
    for (int32_t i = 0; i < CODE_DIGITS; i++) {
        code[i + (i >= CODE_DIGITS / 2)] = code_digits[noise[i] % strlen(code_digits)];
    }
    struct registry registry;
    if (!open_own(&registry, login, error)) {
        return false;
    }
    struct ssh_fingerprint secret = hash_code(code);
    DATABASE_QUERY(registry.database,
                   "UPDATE accounts SET code = ?2, code_until = ?3 WHERE account = ?1",
                   SQL_TEXT(login->store.player), SQL_TEXT(secret.text),
                   SQL_NUMBER(registry.now + CODE_LIFE_S));
    return registry_close(&registry, check_room_for_key(&registry, login->store.player, error),
                          error);
}

/* Finds the account that issued the code. A wrong one is counted, so commit even on failure. */
static bool check_code(const struct kiosk_login *login, struct registry *registry, const char *code,
                       char account[SUMMARY_NAME_BYTES], struct error *error)
{
    char address[PEER_TEXT_BYTES];
    text_copy(address, sizeof address, login->options.peer);
    char *port = strrchr(address, ':');
    if (port != NULL) {
        *port = '\0';
    }
    const struct use_limit by_key = {USE_WRONG_CODE, login->fingerprint.text, WRONG_CODES_PER_KEY,
                                     CODE_LIFE_S};
    const struct use_limit by_address = {USE_WRONG_CODE, address, WRONG_CODES_PER_ADDRESS,
                                         CODE_LIFE_S};
    if (registry_wait_s(registry, by_key) > 0 || registry_wait_s(registry, by_address) > 0) {
        return error_set(error, "there have been too many wrong codes; try again in %d minutes",
                         ACCOUNT_CODE_MINUTES);
    }
    struct ssh_fingerprint secret = hash_code(code);
    if (DATABASE_QUERY(registry->database,
                       "SELECT account FROM accounts WHERE code = ?1 AND code_until > ?2",
                       SQL_TEXT(secret.text), SQL_NUMBER(registry->now))) {
        text_copy(account, SUMMARY_NAME_BYTES, database_text(registry->database, 0));
        return strcmp(account, login->store.player) != 0 ||
               error_set(error, "that code is this account's own; type it with the other key");
    }
    registry_count_use(registry, by_key);
    registry_count_use(registry, by_address);
    login_log(login, "wrong-code", "");
    return error_set(error, "that code is wrong, used, or more than %d minutes old",
                     ACCOUNT_CODE_MINUTES);
}

/* Whoever holds a key that leaves an account must not keep a way back in. */
static void drop_key(struct registry *registry, const char *account, const char *fingerprint)
{
    DATABASE_QUERY(registry->database, "DELETE FROM keys WHERE fingerprint = ?1 AND account = ?2",
                   SQL_TEXT(fingerprint), SQL_TEXT(account));
    DATABASE_QUERY(registry->database, "UPDATE accounts SET code = NULL WHERE account = ?1",
                   SQL_TEXT(account));
}

static bool move_key(const struct kiosk_login *login, struct registry *registry,
                     const char *account, struct error *error)
{
    struct database *database = registry->database;
    const char *left = login->store.player;
    if (!check_room_for_key(registry, account, error)) {
        return false;
    }
    if (count_keys(registry, left) > 1) {
        drop_key(registry, left, login->fingerprint.text);
    }
    DATABASE_QUERY(database, "UPDATE keys SET is_set_aside = 1 WHERE fingerprint = ?1",
                   SQL_TEXT(login->fingerprint.text));
    registry_add_key(registry, account, login->options.key);

    /* A mute goes along with the key. */
    DATABASE_QUERY(database,
                   "UPDATE accounts SET code = NULL, muted_until ="
                   " (SELECT max(muted_until) FROM accounts WHERE account IN (?1, ?2))"
                   " WHERE account = ?1",
                   SQL_TEXT(account), SQL_TEXT(left));
    return registry_write_keys(registry, account, error) &&
           (*left == '\0' || registry_write_keys(registry, left, error));
}

bool account_link(struct kiosk_login *login, const char *code, struct error *error)
{
    struct registry registry;
    if (!open_own(&registry, login, error)) {
        return false;
    }
    char account[SUMMARY_NAME_BYTES];
    bool is_right = check_code(login, &registry, code, account, error);
    if (!registry_close(&registry, !is_right || move_key(login, &registry, account, error),
                        error) ||
        !is_right) {
        return false;
    }
    login_log(login, "link", account);
    login->key_has_moved = true;
    return true;
}

static bool remove_key(struct registry *registry, const char *account, const char *fingerprint,
                       struct error *error)
{
    struct database *database = registry->database;
    if (!DATABASE_QUERY(database,
                        "SELECT 1 FROM keys WHERE fingerprint = ?1 AND account = ?2"
                        " AND NOT is_set_aside",
                        SQL_TEXT(fingerprint), SQL_TEXT(account))) {
        return error_set(error, "that key is not linked to this account");
    }
    if (count_keys(registry, account) < 2) {
        return error_set(error, "that is your only key; link another first");
    }
    drop_key(registry, account, fingerprint);
    char former[SUMMARY_NAME_BYTES] = "";
    if (DATABASE_QUERY(database,
                       "SELECT account FROM keys WHERE fingerprint = ?1 ORDER BY serial DESC",
                       SQL_TEXT(fingerprint))) {
        text_copy(former, sizeof former, database_text(database, 0));
        DATABASE_QUERY(database,
                       "UPDATE keys SET is_set_aside = 0 WHERE fingerprint = ?1 AND account = ?2",
                       SQL_TEXT(fingerprint), SQL_TEXT(former));
    }
    return (*former == '\0' || registry_write_keys(registry, former, error)) &&
           registry_write_keys(registry, account, error);
}

bool account_unlink(struct kiosk_login *login, const char *fingerprint, struct error *error)
{
    struct registry registry;
    if (!open_own(&registry, login, error) ||
        !registry_close(&registry, remove_key(&registry, login->store.player, fingerprint, error),
                        error)) {
        return false;
    }
    login_log(login, "unlink", fingerprint);
    login->key_has_moved = strcmp(fingerprint, login->fingerprint.text) == 0;
    return true;
}
