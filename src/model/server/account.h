/* What a kiosk shows a player of their own account, and a newcomer of their ways in. */
#ifndef REDOUBT_MODEL_SERVER_ACCOUNT_H
#define REDOUBT_MODEL_SERVER_ACCOUNT_H

#include "model/server/person.h"

enum {
    ACCOUNT_MAX_KEYS = 8,
    ACCOUNT_RENAMES = 3, /* in any ACCOUNT_RENAME_DAYS */
    ACCOUNT_RENAME_DAYS = 30,
    ACCOUNT_RENAME_PERIOD_S = ACCOUNT_RENAME_DAYS * 24 * 3600, /* an old name is held so long too */
    ACCOUNT_CODE_MINUTES = 10,
    ACCOUNT_CODE_BYTES = sizeof "ABCD-EFGH",
    FINGERPRINT_BYTES = sizeof "SHA256:" + 43,
    OFFER_NEVER = -1,
};

enum login_kind {
    LOGIN_NEWCOMER, /* has no account yet */
    LOGIN_BY_KEY,
    LOGIN_BY_NAME, /* the admin's --player says who it is */
    LOGIN_GUEST,
};

struct newcomer_offer {
    bool has_key;
    char name[ROSTER_NAME_BYTES]; /* drawn for that key */

    /* Until the hour's limit allows one more: 0 for now, or OFFER_NEVER. */
    int32_t account_wait_s;
    int32_t guest_wait_s;
};

struct account_key {
    char fingerprint[FINGERPRINT_BYTES];
    int32_t added_day;                   /* as in base/calendar.h */
    bool is_in_use;                      /* by this login */
    char former_name[ROSTER_NAME_BYTES]; /* to which unlinking it would lead it back; or empty */
};

struct account {
    enum login_kind kind;
    char name[ROSTER_NAME_BYTES];
    int32_t rename_wait_s; /* 0 if it may be changed now */
    int32_t key_count;
    struct account_key keys[ACCOUNT_MAX_KEYS];
};

#endif
