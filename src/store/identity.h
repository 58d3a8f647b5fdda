/* Identifies a kiosk's player by the SSH key with which they logged in. */
#ifndef REDOUBT_STORE_IDENTITY_H
#define REDOUBT_STORE_IDENTITY_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"
#include "model/summary.h"

/* Takes "TYPE BASE64" from the file that sshd's ExposeAuthInfo names in SSH_USER_AUTH. */
bool identity_read_key(const char *path, struct buffer *key, struct error *error);

/*
 * The name of that key's player, such as "amber-otter-42", who is registered if new. The key's
 * hash only generates candidate names. The whole key is kept in the player's folder and compared,
 * so a hash collision cannot open another player's folder.
 */
bool identity_find_name(const char *root, const char *key, char name[SUMMARY_NAME_BYTES],
                        struct error *error);

#endif
