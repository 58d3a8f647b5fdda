#include "base/text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

bool text_same(const char *a, const char *b)
{
    while (*a != '\0' && text_lower(*a) == text_lower(*b)) {
        a++;
        b++;
    }
    return *a == '\0' && *b == '\0';
}

int32_t text_find(const char *name, const char *const names[], int32_t count)
{
    char first = text_lower(name[0]);
    for (int32_t i = 0; i < count; i++) {
        if (text_lower(names[i][0]) == first && text_same(name, names[i])) {
            return i;
        }
    }
    return -1;
}

bool text_has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_same(text + length - suffix_length, suffix);
}

void text_copy(char *out, size_t out_bytes, const char *text)
{
    assert(out_bytes > 0);
    size_t length = strnlen(text, out_bytes - 1);
    memmove(out, text, length);
    out[length] = '\0';
}

void text_format(char *out, size_t out_bytes, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(out, out_bytes, format, values);
    va_end(values);
}

bool text_is_safe_character(uint32_t character)
{
    bool control = character < 0x20 || (character >= 0x7F && character <= 0x9F);
    bool layout = character == 0x200E || character == 0x200F ||
                  (character >= 0x2028 && character <= 0x202E) ||
                  (character >= 0x2066 && character <= 0x2069);
    bool junk = character == 0xFFFE || character == 0xFFFF || character >= UTF8_INVALID;
    return !control && !layout && !junk;
}

bool text_is_safe(const char *text)
{
    while (*text != '\0') {
        uint32_t character;
        text += utf8_decode(text, UTF8_MAX_BYTES, &character);
        if (!text_is_safe_character(character)) {
            return false;
        }
    }
    return true;
}

void text_sanitize(char *out, size_t out_bytes, const char *text)
{
    assert(out_bytes > 0);
    size_t length = 0;
    while (*text != '\0') {
        uint32_t character;
        size_t taken = utf8_decode(text, UTF8_MAX_BYTES, &character);
        bool safe = text_is_safe_character(character);
        size_t count = safe ? taken : 1;
        if (length + count >= out_bytes) {
            break;
        }
        memmove(out + length, safe ? text : "?", count);
        length += count;
        text += taken;
    }
    out[length] = '\0';
}

bool text_to_u64(const char *text, uint64_t *value)
{
    uint64_t sum = 0;
    do {
        if (*text < '0' || *text > '9') {
            return false;
        }
        uint64_t digit = (uint64_t)(*text - '0');
        if (sum > (UINT64_MAX - digit) / 10) {
            return false;
        }
        sum = sum * 10 + digit;
    } while (*++text != '\0');
    *value = sum;
    return true;
}

bool text_to_i32(const char *text, int32_t *value)
{
    bool negative = *text == '-';
    uint64_t size;
    if (!text_to_u64(text + negative, &size) || size > (uint64_t)INT32_MAX + negative) {
        return false;
    }
    *value = (int32_t)(negative ? -(int64_t)size : (int64_t)size);
    return true;
}
