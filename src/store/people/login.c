#include "store/people/login.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/calendar.h"
#include "base/hash.h"
#include "base/random.h"
#include "base/text.h"
#include "store/people/people.h"
#include "store/people/registry.h"
#include "sys/clock.h"
#include "sys/entropy.h"
#include "sys/folder.h"

#define LOCK_FILE_NAME "login.lock"

enum {
    NAMES_TRIED = 32,
    FIRST_NUMBER = 10,
    LAST_NUMBER = 99,
    GUEST_NUMBERS = 10000,
    SECONDS_PER_HOUR = 3600,
    TAKEOVER_GRACE_MS = 5000,
    MAX_LOG_BYTES = 8 << 20,
};

/* Never change these lists: they lead a key to its folder of release 1.0. */
static const char *const first_words[] = {
    "amber", "ashen", "bold",  "brave", "brisk", "calm",  "coral", "dusky",
    "eager", "fleet", "frost", "gilt",  "grand", "hardy", "hazel", "iron",
    "ivory", "jade",  "keen",  "lucky", "merry", "misty", "noble", "oaken",
    "proud", "quiet", "rapid", "rusty", "stout", "swift", "wary",  "wise",
};
static const char *const second_words[] = {
    "adder",  "badger", "beaver", "bison", "crane", "eagle",  "falcon", "ferret",
    "finch",  "fox",    "gecko",  "hare",  "heron", "ibex",   "kite",   "lark",
    "lynx",   "marten", "mole",   "moose", "newt",  "osprey", "otter",  "owl",
    "puffin", "raven",  "robin",  "stag",  "stoat", "swan",   "wolf",   "wren",
};

static void draw_name(struct random *random, char name[SUMMARY_NAME_BYTES])
{
    const char *first = first_words[random_below(random, COUNT_OF(first_words))];
    const char *second = second_words[random_below(random, COUNT_OF(second_words))];
    int32_t number = random_between(random, FIRST_NUMBER, LAST_NUMBER);
    text_format(name, SUMMARY_NAME_BYTES, "%s-%s-%" PRId32, first, second, number);
}

void login_log(const struct kiosk_login *login, const char *event, const char *detail)
{
    struct buffer line = {0};
    buffer_append_text(&line, calendar_stamp(clock_wall_seconds()).text);
    const char *const fields[] = {
        event,  login->store.player, login->name, login->fingerprint.text, login->options.peer,
        detail,
    };
    for (int32_t i = 0; i < COUNT_OF(fields); i++) {
        char safe[ERROR_BYTES];
        text_sanitize(safe, sizeof safe, fields[i][0] != '\0' ? fields[i] : "-");
        buffer_printf(&line, "\t%s", safe);
    }
    buffer_append_byte(&line, '\n');

    char path[FILE_PATH_BYTES];
    char lock_path[FILE_PATH_BYTES];
    char older_path[FILE_PATH_BYTES];
    file_join(path, login->options.root, "logins.log");
    file_join(older_path, login->options.root, "logins.log.1");
    write_lock_path(lock_path, path);
    struct lock lock = {0};
    struct error ignored;
    if (lock_wait(&lock, lock_path, &ignored)) {
        if (file_describe(path).size_bytes >= MAX_LOG_BYTES) {
            rename(path, older_path);
        }
        file_append_lines(path, &line, &ignored);
    }
    lock_release(&lock);
    buffer_free(&line);
}

/* Makes it the login of an account. */
static bool assume(struct kiosk_login *login, struct registry *registry, enum login_kind kind,
                   const char *account, struct error *error)
{
    const struct login_options *options = &login->options;
    struct person person;
    if (!registry_read(registry, account, &person)) {
        return error_set(error, "there is no account \"%s\"", account);
    }
    login->kind = kind;
    text_copy(login->name, sizeof login->name, person.name);
    return kind == LOGIN_GUEST
               ? store_for_guest(&login->store, options->root, account, options->quota_bytes, error)
               : store_for_player(&login->store, options->root, account, options->quota_bytes,
                                  error);
}

/*
 * The first of the names that the key's hash draws that is nobody's, or "". A folder that is met on
 * the way, having been copied in from elsewhere, is adopted.
 */
static bool draw_account(const struct kiosk_login *login, struct registry *registry,
                         char vacant[SUMMARY_NAME_BYTES], struct error *error)
{
    const char *key = login->options.key;
    struct random random = random_stream(hash_bytes(key, strlen(key), 0), 0);
    vacant[0] = '\0';
    for (int32_t i = 0; i < NAMES_TRIED; i++) {
        char account[SUMMARY_NAME_BYTES];
        struct person owner;
        draw_name(&random, account);
        if (!registry_adopt(registry, account, error)) {
            return false;
        }
        if (vacant[0] == '\0' && !registry_read(registry, account, &owner) &&
            !registry_name_is_taken(registry, account, account)) {
            text_copy(vacant, SUMMARY_NAME_BYTES, account);
        }
    }
    return true;
}

/* Release 1.0 gave each certificate of one key a folder, so the very same text comes first. */
static bool find_key(const struct kiosk_login *login, struct registry *registry,
                     char account[SUMMARY_NAME_BYTES])
{
    bool found = DATABASE_QUERY(registry->database,
                                "SELECT account FROM keys WHERE fingerprint = ?1"
                                " AND NOT is_set_aside ORDER BY key = ?2 DESC, serial DESC",
                                SQL_TEXT(login->fingerprint.text), SQL_TEXT(login->options.key));
    if (found) {
        text_copy(account, SUMMARY_NAME_BYTES, database_text(registry->database, 0));
    }
    return found;
}

static bool look_up(struct kiosk_login *login, struct registry *registry, struct error *error)
{
    char account[SUMMARY_NAME_BYTES];
    if (login->options.player != NULL) {
        return assume(login, registry, LOGIN_BY_NAME, login->options.player, error);
    }
    if (!find_key(login, registry, account) && !draw_account(login, registry, account, error)) {
        return false;
    }
    return !find_key(login, registry, account) ||
           assume(login, registry, LOGIN_BY_KEY, account, error);
}

static bool check_ban(const struct kiosk_login *login, struct registry *registry,
                      struct error *error)
{
    return registry_check_ban(registry, login->store.player, login->fingerprint.text, error);
}

bool login_identify(struct kiosk_login *login, const struct login_options *options,
                    struct error *error)
{
    *login = (struct kiosk_login){.options = *options};
    bool has_key = options->key[0] != '\0';
    if (has_key) {
        login->fingerprint = ssh_key_fingerprint(options->key);
    }
    if (options->player == NULL && !has_key) {
        return options->guests_per_hour > 0 ||
               error_set(error, "players are known by their SSH keys, and this login used none; "
                                "make one with ssh-keygen");
    }
    if (options->player != NULL &&
        !store_for_player(&login->store, options->root, options->player, 0, error)) {
        return false;
    }
    struct registry registry;
    bool is_allowed = false;
    bool sound = (options->player == NULL || people_add(options->root, options->player, error)) &&
                 registry_open(&registry, options->root, REGISTRY_WRITE, error);
    if (sound) {
        sound = look_up(login, &registry, error);
        is_allowed = sound && check_ban(login, &registry, error);
        sound = registry_close(&registry, sound, error);
    }
    if (sound && is_allowed) {
        return true;
    }
    login_log(login, "refused", error->text);

    /* The cause is for the admin, who has the log, or else has run the command with no sshd. */
    if (!sound && options->peer[0] != '\0') {
        error_format(error, "this server cannot read your account just now; try again later");
    }
    return false;
}

static struct use_limit account_limit(const struct kiosk_login *login)
{
    return (struct use_limit){USE_NEW_ACCOUNT, "", login->options.accounts_per_hour,
                              SECONDS_PER_HOUR};
}

static struct use_limit guest_limit(const struct kiosk_login *login)
{
    return (struct use_limit){USE_GUEST, "", login->options.guests_per_hour, SECONDS_PER_HOUR};
}

bool login_read_offer(const struct kiosk_login *login, struct newcomer_offer *offer,
                      struct error *error)
{
    struct registry registry;
    if (!registry_open(&registry, login->options.root, REGISTRY_WRITE, error)) {
        return false;
    }
    char account[SUMMARY_NAME_BYTES] = "";
    *offer = (struct newcomer_offer){.has_key = login->options.key[0] != '\0'};
    bool sound = !offer->has_key || draw_account(login, &registry, account, error);
    text_copy(offer->name, sizeof offer->name, account);
    offer->account_wait_s =
        account[0] != '\0' ? registry_wait_s(&registry, account_limit(login)) : OFFER_NEVER;
    offer->guest_wait_s = registry_wait_s(&registry, guest_limit(login));
    return registry_close(&registry, sound, error);
}

static bool add_member(struct kiosk_login *login, struct registry *registry, const char *name,
                       struct error *error)
{
    char account[SUMMARY_NAME_BYTES];
    if (!check_ban(login, registry, error)) {
        return false;
    }
    if (find_key(login, registry, account)) {
        return assume(login, registry, LOGIN_BY_KEY, account, error); /* another login was first */
    }
    if (!draw_account(login, registry, account, error)) {
        return false;
    }
    if (account[0] == '\0' || registry_wait_s(registry, account_limit(login)) != 0) {
        return error_set(error, "this server can take no more new players just now");
    }
    registry_count_use(registry, account_limit(login));
    registry_add(registry, account, PERSON_MEMBER, account);
    registry_add_key(registry, account, login->options.key);
    return registry_rename(registry, account, name, error) &&
           registry_write_keys(registry, account, error) &&
           assume(login, registry, LOGIN_BY_KEY, account, error);
}

bool login_register(struct kiosk_login *login, const char *name, struct error *error)
{
    struct registry registry;
    struct kiosk_login member = *login;
    if (!registry_open(&registry, login->options.root, REGISTRY_WRITE, error) ||
        !registry_close(&registry, add_member(&member, &registry, name, error), error)) {
        return false;
    }
    *login = member;
    login_log(login, "new", "");
    return true;
}

static bool take_lock(struct kiosk_login *login, struct error *error)
{
    char path[FILE_PATH_BYTES];
    file_join(path, login->store.folder, LOCK_FILE_NAME);
    return folder_make(login->store.folder, FOLDER_PRIVATE, error) &&
           login_lock_take(&login->lock, path, TAKEOVER_GRACE_MS, error);
}

static void remove_guest(struct registry *registry, const struct store *store)
{
    folder_remove(store->folder);
    DATABASE_QUERY(registry->database, "DELETE FROM accounts WHERE account = ?1",
                   SQL_TEXT(store->player));
    DATABASE_QUERY(registry->database, "DELETE FROM names WHERE account = ?1",
                   SQL_TEXT(store->player));
}

/* Those whose kiosk was killed, and so could not clean up. */
static void remove_absent_guests(struct registry *registry)
{
    struct store store = {0};
    struct error ignored;
    char account[SUMMARY_NAME_BYTES] = "";
    while (DATABASE_QUERY(registry->database,
                          "SELECT account FROM accounts WHERE is_guest AND account > ?1"
                          " ORDER BY account",
                          SQL_TEXT(account))) {
        char path[FILE_PATH_BYTES];
        text_copy(account, sizeof account, database_text(registry->database, 0));
        if (!store_for_guest(&store, registry->root, account, 0, &ignored)) {
            break;
        }
        file_join(path, store.folder, LOCK_FILE_NAME);
        if (!login_lock_is_held(path)) {
            remove_guest(registry, &store);
        }
    }
}

/* The lock is taken before the commit, so that nobody takes this guest for an absent one. */
static bool add_guest(struct kiosk_login *login, struct registry *registry, struct error *error)
{
    if (!check_ban(login, registry, error)) {
        return false;
    }
    if (registry_wait_s(registry, guest_limit(login)) != 0) {
        return error_set(error, "this server can take no more guests just now");
    }
    registry_count_use(registry, guest_limit(login));
    remove_absent_guests(registry);

    /* A name comes round again, but an account never does: a match may still have a seat for it. */
    char account[SUMMARY_NAME_BYTES];
    char name[ROSTER_NAME_BYTES];
    uint64_t number = entropy_u64();
    text_format(account, sizeof account, "guest-%016" PRIx64, number);
    text_format(name, sizeof name, "guest-%04" PRIu64, number % GUEST_NUMBERS);
    registry_add(registry, account, PERSON_GUEST, name);
    return assume(login, registry, LOGIN_GUEST, account, error) && take_lock(login, error);
}

bool login_as_guest(struct kiosk_login *login, struct error *error)
{
    struct registry registry;
    struct kiosk_login guest = *login;
    if (!registry_open(&registry, login->options.root, REGISTRY_WRITE, error) ||
        !registry_close(&registry, add_guest(&guest, &registry, error), error)) {
        login_lock_release(&guest.lock);
        return false;
    }
    *login = guest;
    return true;
}

bool login_begin(struct kiosk_login *login, struct error *error)
{
    const struct login_options *options = &login->options;
    if (!login->lock.held && !take_lock(login, error)) {
        return false;
    }
    struct error failure = {""};
    if (!people_issue_pass(options->root, login->store.player, options->peer, &login->pass,
                           &failure)) {
        login->pass = (struct pass){0};
    }
    login_log(login, login->kind == LOGIN_GUEST ? "guest" : "login", failure.text);
    return true;
}

void login_end(struct kiosk_login *login, const char *why)
{
    struct registry registry;
    struct error ignored; /* the next login replaces the pass, and the next guest cleans up */
    if (registry_open(&registry, login->options.root, REGISTRY_WRITE, &ignored)) {
        DATABASE_QUERY(registry.database, "UPDATE accounts SET pass = NULL WHERE account = ?1",
                       SQL_TEXT(login->store.player));
        if (login->kind == LOGIN_GUEST) {
            remove_guest(&registry, &login->store);
        }
        registry_close(&registry, true, &ignored);
    }
    login_log(login, "logout", why);
    login_lock_release(&login->lock);
}
