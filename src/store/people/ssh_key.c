#include "store/people/ssh_key.h"

#include <nettle/base64.h>
#include <nettle/sha2.h>
#include <nettle/version.h>
#include <string.h>

#include "base/lines.h"
#include "base/text.h"
#include "sys/file.h"

enum {
    LENGTH_BYTES = 4,
};

static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* A certificate begins with its type, a nonce, and then the fields that follow a key's type. */
static const struct {
    const char *certificate;
    const char *key;
    int32_t field_count;
} certified_types[] = {
    {"ssh-ed25519-cert-v01@openssh.com", "ssh-ed25519", 1},
    {"ssh-rsa-cert-v01@openssh.com", "ssh-rsa", 2},
    {"ssh-dss-cert-v01@openssh.com", "ssh-dss", 4},
    {"ecdsa-sha2-nistp256-cert-v01@openssh.com", "ecdsa-sha2-nistp256", 2},
    {"ecdsa-sha2-nistp384-cert-v01@openssh.com", "ecdsa-sha2-nistp384", 2},
    {"ecdsa-sha2-nistp521-cert-v01@openssh.com", "ecdsa-sha2-nistp521", 2},
    {"sk-ssh-ed25519-cert-v01@openssh.com", "sk-ssh-ed25519@openssh.com", 2},
    {"sk-ecdsa-sha2-nistp256-cert-v01@openssh.com", "sk-ecdsa-sha2-nistp256@openssh.com", 3},
};

bool ssh_key_read_login(const char *path, struct buffer *key, struct error *error)
{
    static const char method[] = "publickey ";
    struct buffer text = {0};
    struct line_reader reader;
    struct line line;
    bool sound = file_read(path, SSH_MAX_KEY_FILE_BYTES, &text, error) &&
                 lines_open(&reader, (struct source){path, buffer_text(&text), text.length}, error);
    buffer_truncate(key, 0);
    while (sound && key->length == 0 && lines_next(&reader, &line)) {
        if (line.length > strlen(method) && memcmp(line.text, method, strlen(method)) == 0) {
            buffer_append(key, line.text + strlen(method), line.length - strlen(method));
        }
    }
    buffer_free(&text);
    return sound;
}

/* Into an empty buffer. False unless it is all base64. */
static bool decode(const char *text, struct buffer *out)
{
    struct base64_decode_ctx decoder;
    size_t length = BASE64_DECODE_LENGTH(strlen(text));
    buffer_extend(out, length);
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &length, (uint8_t *)out->bytes, strlen(text), text) ||
        !base64_decode_final(&decoder)) {
        return false;
    }
    buffer_truncate(out, length);
    return length > 0;
}

/* Moves `offset` past fields that each begin with their length. False if the blob ends first. */
static bool skip_fields(const struct buffer *blob, int32_t count, size_t *offset)
{
    for (int32_t i = 0; i < count; i++) {
        if (blob->length - *offset < LENGTH_BYTES) {
            return false;
        }
        size_t length = 0;
        for (int32_t byte = 0; byte < LENGTH_BYTES; byte++) {
            length = length << 8 | (uint8_t)blob->bytes[(*offset)++];
        }
        if (blob->length - *offset < length) {
            return false;
        }
        *offset += length;
    }
    return true;
}

/* Leaves `key` empty unless `blob` is a certificate. */
static void extract_certified_key(const struct buffer *blob, struct buffer *key)
{
    size_t nonce = 0;
    size_t start = 0;
    if (!skip_fields(blob, 1, &nonce) || !skip_fields(blob, 2, &start)) {
        return;
    }
    for (int32_t i = 0; i < COUNT_OF(certified_types); i++) {
        const char *type = certified_types[i].certificate;
        size_t end = start;
        if (nonce == LENGTH_BYTES + strlen(type) &&
            memcmp(blob->bytes + LENGTH_BYTES, type, strlen(type)) == 0 &&
            skip_fields(blob, certified_types[i].field_count, &end)) {
            const uint8_t length[LENGTH_BYTES] = {0, 0, 0, (uint8_t)strlen(certified_types[i].key)};
            buffer_append(key, length, sizeof length);
            buffer_append_text(key, certified_types[i].key);
            buffer_append(key, blob->bytes + start, end - start);
        }
    }
}

struct ssh_fingerprint ssh_fingerprint_of(const void *bytes, size_t count)
{
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, count, bytes);
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(&hash, digest);
#else
    sha256_digest(&hash, sizeof digest, digest);
#endif
    char digits[BASE64_ENCODE_RAW_LENGTH(SHA256_DIGEST_SIZE) + 1] = "";
    base64_encode_raw(digits, sizeof digest, digest);
    struct ssh_fingerprint fingerprint;
    text_format(fingerprint.text, sizeof fingerprint.text, SSH_FINGERPRINT_PREFIX "%.*s",
                (int)strcspn(digits, "="), digits);
    return fingerprint;
}

bool ssh_is_fingerprint(const char *text)
{
    return text_has_prefix(text, SSH_FINGERPRINT_PREFIX) && strlen(text) == FINGERPRINT_BYTES - 1 &&
           strspn(text + strlen(SSH_FINGERPRINT_PREFIX), base64_digits) ==
               strlen(text) - strlen(SSH_FINGERPRINT_PREFIX);
}

struct ssh_fingerprint ssh_key_fingerprint(const char *key)
{
    struct buffer blob = {0};
    struct buffer certified = {0};
    const char *space = strchr(key, ' ');
    if (space != NULL && decode(space + 1, &blob)) {
        extract_certified_key(&blob, &certified);
    } else {
        buffer_truncate(&blob, 0);
        buffer_append_text(&blob, key);
    }
    const struct buffer *hashed = certified.length > 0 ? &certified : &blob;
    struct ssh_fingerprint fingerprint = ssh_fingerprint_of(buffer_text(hashed), hashed->length);
    buffer_free(&blob);
    buffer_free(&certified);
    return fingerprint;
}
