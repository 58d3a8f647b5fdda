/* UTF-8, strictly: no overlong form, no surrogate, nothing past U+10FFFF. */
#ifndef REDOUBT_BASE_UTF8_H
#define REDOUBT_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum {
    UTF8_MAX_BYTES = 4,
    UTF8_INVALID = 0x110000,
};

/*
 * Reads one character from the `length` (at least 1) bytes at `text`, and returns how many it
 * took. A bad byte is taken alone and gives UTF8_INVALID. A NUL ends any sequence, so the length
 * of a string may be given as UTF8_MAX_BYTES.
 */
size_t utf8_decode(const char *text, size_t length, uint32_t *character);

/* Writes one character with no NUL, and returns how many bytes that took. */
size_t utf8_encode(uint32_t character, char bytes[UTF8_MAX_BYTES]);

/* How many characters a string has. */
int32_t utf8_count(const char *text);

/* How many bytes its first `count` characters take, or all if it has fewer. */
size_t utf8_span(const char *text, int32_t count);

#endif
