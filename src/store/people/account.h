/* What a player who logged in by a key may do to their own account. Errors are for them to read. */
#ifndef REDOUBT_STORE_PEOPLE_ACCOUNT_H
#define REDOUBT_STORE_PEOPLE_ACCOUNT_H

#include "store/people/login.h"

enum {
    /* In any ACCOUNT_CODE_MINUTES. A class may share an address. */
    WRONG_CODES_PER_KEY = 5,
    WRONG_CODES_PER_ADDRESS = 30,
};

/* For any login but a newcomer's. It brings the login's name up to date. */
bool account_read(struct kiosk_login *login, struct account *account, struct error *error);

bool account_rename(struct kiosk_login *login, const char *name, struct error *error);

/* A code by which one more key may join the account. It cancels any earlier one. */
bool account_issue_code(const struct kiosk_login *login, char code[ACCOUNT_CODE_BYTES],
                        struct error *error);

/*
 * Makes the login's key, which may be a newcomer's, lead to the account that issued the code. An
 * account that it leaves is kept whole, and if no other key leads there, unlinking leads it back.
 */
bool account_link(struct kiosk_login *login, const char *code, struct error *error);

/* Any key of the account but its last. It cancels the account's code. */
bool account_unlink(struct kiosk_login *login, const char *fingerprint, struct error *error);

#endif
