/* No part of a URL that passes is an option or special to a shell, and its text reads the same. */
#include <assert.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "sys/tunnel.h"

static bool is_plain(const char *word)
{
    return word[0] != '-' && strpbrk(word, " \t\n\"'`$\\;&|<>(){}*?!~#=") == NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct buffer text = {0};
    buffer_append_text(&text, "ssh://");
    buffer_append(&text, bytes, length);
    struct tunnel_url url;
    struct tunnel_url again;
    struct error error;
    if (tunnel_url_parse(&url, text.bytes, 1, &error)) {
        assert(is_plain(url.user) && is_plain(url.server.host) && is_plain(url.target.host));
        assert(
            strlen(url.text) >= ADDRESS_HOST_BYTES ||
            (tunnel_url_parse(&again, url.text, 1, &error) && strcmp(again.text, url.text) == 0));
    }
    buffer_free(&text);
    return 0;
}
