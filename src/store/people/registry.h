/*
 * ROOT/people.db, for the files of this folder; people.h says what it holds.
 *
 * A registry is one transaction. Since a database's first failure sticks, the functions that only
 * query it return no error: registry_close() reports it, and then nothing has changed.
 */
#ifndef REDOUBT_STORE_PEOPLE_REGISTRY_H
#define REDOUBT_STORE_PEOPLE_REGISTRY_H

#include "database/database.h"
#include "model/server/account.h"

#define REGISTRY_FILE_NAME "people.db"
#define REGISTRY_KEY_FILE_NAME "key.pub"

enum registry_access {
    REGISTRY_READ,
    REGISTRY_WRITE,
};

/* These numbers are stored. */
enum use_kind {
    USE_NEW_ACCOUNT,
    USE_GUEST,
    USE_RENAME,
    USE_WRONG_CODE,
};

/* A sliding window: `who` may make `count` uses of a kind in any `period_s`. */
struct use_limit {
    enum use_kind kind;
    const char *who;
    int32_t count;
    int32_t period_s;
};

struct registry {
    struct database *database;
    const char *root;
    int64_t now; /* in seconds since 1970 */
};

/* Makes the file if there is none, with an account for each folder of ROOT/players. */
bool registry_open(struct registry *registry, const char *root, enum registry_access access,
                   struct error *error);

/* Commits if `keep`, and returns whether it did. `error` is filled only if the database failed. */
bool registry_close(struct registry *registry, bool keep, struct error *error);

/* Fills all but the peer. False if there is no such account. */
bool registry_read(struct registry *registry, const char *account, struct person *person);

/*
 * False, with words for the player, if the account or the key is banned. Either may be empty. A key
 * does not escape the ban of an account by having been linked to another.
 */
bool registry_check_ban(struct registry *registry, const char *account, const char *fingerprint,
                        struct error *error);

/* Whether a name like it belongs to, or is being kept for, any account but this one. */
bool registry_name_is_taken(struct registry *registry, const char *name, const char *account);

/* A new account, named `name` or, if that is too long or taken, something close to it. */
void registry_add(struct registry *registry, const char *account, enum person_kind kind,
                  const char *name);

/* Checks the name, and gives it to a member. The old one is kept for them for a while. */
bool registry_rename(struct registry *registry, const char *account, const char *name,
                     struct error *error);

/* Makes "TYPE BASE64" lead to the account. */
void registry_add_key(struct registry *registry, const char *account, const char *key);

/*
 * Gives an account, with the keys in its key.pub, to a folder of ROOT/players that has none. Does
 * nothing otherwise. An unreadable key is an error, or its owner would be taken for a newcomer.
 */
bool registry_adopt(struct registry *registry, const char *account, struct error *error);

/* Writes the account's keys to its key.pub, from which a lost database gets them back. */
bool registry_write_keys(struct registry *registry, const char *account, struct error *error);

/* Until the limit allows another use: 0 for now, or OFFER_NEVER if it allows none. */
int32_t registry_wait_s(struct registry *registry, struct use_limit limit);
void registry_count_use(struct registry *registry, struct use_limit limit);

#endif
