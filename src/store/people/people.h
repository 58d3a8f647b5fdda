/*
 * The people of a public server, in ROOT/people.db: their names, keys, passes, bans and mutes.
 *
 * An account is the `player` of a store, and names its folder. It never changes, and results are
 * kept under it. A name is what others see; at first it is the account's. No two look alike, and
 * none begins with '~'. The folders of release 1.0 become accounts when the file is made.
 *
 * Each call opens the file, makes one transaction and keeps nothing, so any thread or process may
 * call at any time. A call may wait for the disk. login.h and account.h are the kiosk's side.
 */
#ifndef REDOUBT_STORE_PEOPLE_PEOPLE_H
#define REDOUBT_STORE_PEOPLE_PEOPLE_H

#include "base/error.h"
#include "model/server/person.h"

enum {
    PEOPLE_REASON_BYTES = 200,
};

/*
 * `person` comes in with the name that the caller wants and the peer that they call from. A valid
 * pass replaces all of it, with the peer of the SSH login. Otherwise, and on failure, it is a
 * visitor, whose name gets a leading '~' if it looks like an account's or a reserved one. It makes
 * no file, and where there is none, every name is free.
 */
bool people_identify(const char *root, const struct pass *pass, struct person *person,
                     struct error *error);

/*
 * By account, by name in either case, by a key's "SHA256:" fingerprint, or else by a former name
 * that is still held. The peer is that of the last login. False, with an error, if there is nobody.
 */
bool people_find(const char *root, const char *who, struct person *person, struct error *error);

/* Reads every account and key, to find damage. A root with no such file is sound. */
bool people_check(const char *root, struct error *error);

/* The name of each account, or else as much of the account as fits; on failure too. */
bool people_names(const char *root, const char *const accounts[], int32_t count,
                  char names[][ROSTER_NAME_BYTES], struct error *error);

/* Makes sure that a member has this account, as `kiosk --player` does. It has no key. */
bool people_add(const char *root, const char *account, struct error *error);

/* An account has one pass, which lasts until the next is issued or its login ends. */
bool people_issue_pass(const char *root, const char *account, const char *peer, struct pass *pass,
                       struct error *error);

/* The admin's: name_check() applies and the name must be free, but there is no limit on rate. */
bool people_rename(const char *root, const char *account, const char *name, struct error *error);

/*
 * Keeps out an account and every key of it. `who` is the account, or the fingerprint of any key,
 * even one that has never logged in. `reason`, which they are shown, may be empty. A guest cannot
 * be banned, and to unban one who is not banned is an error.
 */
bool people_ban(const char *root, const char *who, const char *reason, struct error *error);
bool people_unban(const char *root, const char *who, struct error *error);

struct ban {
    char who[SUMMARY_NAME_BYTES];
    char name[ROSTER_NAME_BYTES]; /* empty for a key with no account */
    char reason[PEOPLE_REASON_BYTES];
};

bool people_list_bans(const char *root, void (*visit)(void *context, const struct ban *ban),
                      void *context, struct error *error);

/* From now; 0 lifts it. */
bool people_mute(const char *root, const char *account, int32_t seconds, struct error *error);

bool people_list_mutes(const char *root, void (*visit)(void *context, const struct person *muted),
                       void *context, struct error *error);

#endif
