/* Any key, as text or as the fields of a certificate, has a fingerprint; any name, a skeleton. */
#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "fuzz/fuzz.h"
#include "model/server/name.h"
#include "store/people/ssh_key.h"

/* The type of a certificate, and the first three bytes of the length of its nonce. */
#define CERTIFICATE "cert AAAAIHNzaC1lZDI1NTE5LWNlcnQtdjAxQG9wZW5zc2guY29tAAAA"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct buffer key = {0};
    buffer_append_text(&key, CERTIFICATE);
    buffer_append(&key, bytes, length);
    const char *text = key.bytes + strlen(CERTIFICATE);
    assert(ssh_is_fingerprint(ssh_key_fingerprint(key.bytes).text));
    assert(ssh_is_fingerprint(ssh_key_fingerprint(text).text));

    struct error error;
    struct name_skeleton skeleton = name_skeleton(text);
    assert(!name_check(text, &error) ||
           (skeleton.text[0] != '\0' && text_is_safe(text) && strlen(text) < ROSTER_NAME_BYTES &&
            strpbrk(text, "/.~ ") == NULL));
    buffer_free(&key);
    return 0;
}
