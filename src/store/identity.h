/* Who a kiosk's visitor is, told by the SSH key with which they logged in. */
#ifndef REDOUBT_STORE_IDENTITY_H
#define REDOUBT_STORE_IDENTITY_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"
#include "model/summary.h"

/* Takes "TYPE BASE64" from the file that sshd's ExposeAuthInfo names in SSH_USER_AUTH. */
bool identity_read_key(const char *path, struct buffer *key, struct error *error);

/*
 * The name of that key's player, such as "amber-otter-42", who is enrolled if new. A hash only
 * suggests names: the whole key is kept in the player's folder and compared, so that no key can
 * be made to open another's.
 */
bool identity_find_name(const char *root, const char *key, char name[SUMMARY_NAME_BYTES],
                        struct error *error);

#endif
