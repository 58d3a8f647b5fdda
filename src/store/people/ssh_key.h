/* The public keys by which sshd knows those who log in. */
#ifndef REDOUBT_STORE_PEOPLE_SSH_KEY_H
#define REDOUBT_STORE_PEOPLE_SSH_KEY_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/server/account.h"

#define SSH_FINGERPRINT_PREFIX "SHA256:"

enum {
    SSH_MAX_KEY_FILE_BYTES = 64 << 10,
};

/* As `ssh-keygen -l` shows it. */
struct ssh_fingerprint {
    char text[FINGERPRINT_BYTES];
};

/*
 * Takes "TYPE BASE64" from the file that sshd's ExposeAuthInfo names in SSH_USER_AUTH. `key` is
 * left empty if the login used none.
 */
bool ssh_key_read_login(const char *path, struct buffer *key, struct error *error);

/*
 * Of "TYPE BASE64". A certificate has the fingerprint of the key that it certifies, so renewing it
 * changes nothing. Text that is no key has one of its own.
 */
struct ssh_fingerprint ssh_key_fingerprint(const char *key);

/* Whether the text has the form of one. */
bool ssh_is_fingerprint(const char *text);

/* The SHA-256 of any bytes, in the same form. */
struct ssh_fingerprint ssh_fingerprint_of(const void *bytes, size_t count);

#endif
