/*
 * One login to a kiosk: who it is, and its hold on their account.
 *
 * login_identify() finds the account. A newcomer, who has none, gets one by login_register(),
 * login_as_guest() or account_link(). The player then plays between login_begin() and login_end().
 */
#ifndef REDOUBT_STORE_PEOPLE_LOGIN_H
#define REDOUBT_STORE_PEOPLE_LOGIN_H

#include "model/server/account.h"
#include "store/people/ssh_key.h"
#include "store/store.h"

/* The strings are borrowed. */
struct login_options {
    const char *root;
    const char *player; /* the account, or NULL to go by the key */
    const char *key;    /* "TYPE BASE64", or empty */
    const char *peer;   /* "ADDRESS:PORT", or empty */
    int64_t quota_bytes;
    int32_t accounts_per_hour;
    int32_t guests_per_hour;
};

struct kiosk_login {
    struct login_options options;
    struct ssh_fingerprint fingerprint; /* empty with no key */
    enum login_kind kind;
    struct store store; /* zeroed for a newcomer */
    char name[ROSTER_NAME_BYTES];
    struct pass pass;
    struct login_lock lock;
    bool key_has_moved; /* it no longer leads where it did: end this login, and identify it again */
};

/* False, with the reason, for one who is banned, and for one with no key if no guest is allowed. */
bool login_identify(struct kiosk_login *login, const struct login_options *options,
                    struct error *error);

/* For a newcomer, who may have been banned meanwhile. After a failure they are still one. */
bool login_read_offer(const struct kiosk_login *login, struct newcomer_offer *offer,
                      struct error *error);
bool login_register(struct kiosk_login *login, const char *name, struct error *error);
bool login_as_guest(struct kiosk_login *login, struct error *error);

/*
 * Ends any other login of the account, and issues the pass. If that cannot be stored, as on a full
 * disk, the login goes on with none, and a server takes it for a visitor.
 */
bool login_begin(struct kiosk_login *login, struct error *error);

/* Revokes the pass, and removes all that is a guest's. `why` is for the log. */
void login_end(struct kiosk_login *login, const char *why);

/* Adds a line to ROOT/logins.log, if it can: a full disk should keep nobody out. */
void login_log(const struct kiosk_login *login, const char *event, const char *detail);

#endif
