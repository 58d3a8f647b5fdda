/* Strings that people wrote. Nothing here depends on the locale. */
#ifndef REDOUBT_BASE_TEXT_H
#define REDOUBT_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/macros.h"

static inline char text_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

static inline char text_upper(char letter)
{
    return letter >= 'a' && letter <= 'z' ? (char)(letter - 'a' + 'A') : letter;
}

static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* Equal, ignoring the case of ASCII letters. Names in files and arguments are compared so. */
bool text_same(const char *a, const char *b);

/* The index of `name` among `names` by text_same(), or -1. */
int32_t text_find(const char *name, const char *const names[], int32_t count);

bool text_has_prefix(const char *text, const char *prefix);
bool text_has_suffix(const char *text, const char *suffix);

/* Copying and formatting that cut short where `out` ends, and always terminate. */
void text_copy(char *out, size_t out_bytes, const char *text);
PRINTF_LIKE(3, 4) void text_format(char *out, size_t out_bytes, const char *format, ...);

/* False for what could drive a terminal or disguise a line: controls, direction marks, junk. */
bool text_is_safe_character(uint32_t character);
bool text_is_safe(const char *text);

/*
 * The one filter between other people's text and any screen or log: copies whole characters
 * while they fit, with '?' for each unsafe one. `out` may be `text`.
 */
void text_sanitize(char *out, size_t out_bytes, const char *text);

/* The whole string as a decimal number. False for anything else, or one that does not fit. */
bool text_to_u64(const char *text, uint64_t *value);
bool text_to_i32(const char *text, int32_t *value);

#endif
