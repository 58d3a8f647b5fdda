#include "json/write.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/utf8.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    LAST_ESCAPABLE = 0xFFFF,
    MAX_PLAIN_BYTES = 64, /* a longer string is written the slow way */
};

/*
 * A bot is sent the whole state at every turn, so the usual values avoid printf() and the checks
 * of each append: reserve() makes room once, the put functions fill it, and commit() keeps it.
 */
static inline char *reserve(struct buffer *out, size_t count)
{
    if (out->capacity - out->length <= count) {
        buffer_extend(out, count);
        out->length -= count;
    }
    return out->bytes + out->length;
}

static inline void commit(struct buffer *out, char *end)
{
    out->length = (size_t)(end - out->bytes);
    *end = '\0';
}

static inline bool is_plain(char letter)
{
    return (letter > '\\' && letter <= '~') || (letter >= ' ' && letter < '\\' && letter != '"');
}

/* Returns what follows the plain letters at the start of a text. */
static const char *append_plain(struct buffer *out, const char *text)
{
    const char *end = text;
    while (is_plain(*end)) {
        end++;
    }
    buffer_append(out, text, (size_t)(end - text));
    return end;
}

static void append_escaped(struct buffer *out, const char *text)
{
    for (text = append_plain(out, text); *text != '\0'; text = append_plain(out, text)) {
        uint32_t character = 0;
        size_t length = utf8_decode(text, UTF8_MAX_BYTES, &character);
        if (character == '"' || character == '\\') {
            buffer_printf(out, "\\%c", *text);
        } else if (character == '\n' || character == '\r') {
            buffer_append_text(out, character == '\n' ? "\\n" : "\\r");
        } else if (character == '\033') {
            buffer_append_text(out, "\\u001b"); /* a cast is full of them */
        } else if (text_is_safe_character(character)) {
            buffer_append(out, text, length);
        } else {
            buffer_printf(out, "\\u%04" PRIx32,
                          character > LAST_ESCAPABLE ? (uint32_t)REPLACEMENT_CHARACTER : character);
        }
        text += length;
    }
}

/* Needs room for the quotes, MAX_PLAIN_BYTES and `more`, and leaves room for `more`. */
static inline char *put_string(struct buffer *out, char *at, const char *text, size_t more)
{
    *at++ = '"';
#pragma GCC unroll 8
    for (int32_t i = 0; i < MAX_PLAIN_BYTES; i++) {
        if (!is_plain(*text)) {
            break;
        }
        *at++ = *text++;
    }
    if (*text != '\0') {
        commit(out, at);
        append_escaped(out, text);
        at = reserve(out, 1 + more);
    }
    *at++ = '"';
    return at;
}

/* Puts any comma and key, and returns room for a value of `count` bytes. */
static inline char *begin_value(struct buffer *out, const char *key, size_t count)
{
    char *at = reserve(out, sizeof ",\"\":" + MAX_PLAIN_BYTES + count);
    if (out->length > 0 && at[-1] != '{' && at[-1] != '[' && at[-1] != ':' && at[-1] != '\n') {
        *at++ = ',';
    }
    if (key != NULL) {
        at = put_string(out, at, key, 1 + count);
        *at++ = ':';
    }
    return at;
}

static inline void write_raw(struct buffer *out, const char *key, const char *json)
{
    size_t length = strlen(json);
    char *at = begin_value(out, key, length);
    memcpy(at, json, length + 1);
    commit(out, at + length);
}

static inline void write_closer(struct buffer *out, char closer)
{
    char *at = reserve(out, 1);
    *at = closer;
    commit(out, at + 1);
}

void json_begin_object(struct buffer *out, const char *key)
{
    write_raw(out, key, "{");
}

void json_end_object(struct buffer *out)
{
    write_closer(out, '}');
}

void json_begin_array(struct buffer *out, const char *key)
{
    write_raw(out, key, "[");
}

void json_end_array(struct buffer *out)
{
    write_closer(out, ']');
}

void json_write_null(struct buffer *out, const char *key)
{
    write_raw(out, key, "null");
}

void json_write_bool(struct buffer *out, const char *key, bool truth)
{
    if (truth) {
        write_raw(out, key, "true");
    } else {
        write_raw(out, key, "false");
    }
}

void json_write_int(struct buffer *out, const char *key, int64_t number)
{
    commit(out, decimal_put(begin_value(out, key, DECIMAL_MAX_BYTES), number));
}

void json_write_real(struct buffer *out, const char *key, double number, int32_t decimals)
{
    if (!isfinite(number)) {
        json_write_null(out, key);
        return;
    }
    write_raw(out, key, "");
    buffer_printf(out, "%.*f", (int)decimals, number);
    if (decimals > 0) {
        size_t length = out->length;
        while (out->bytes[length - 1] == '0') {
            length--;
        }
        buffer_truncate(out, length - (out->bytes[length - 1] == '.'));
    }
}

void json_write_text(struct buffer *out, const char *key, const char *text)
{
    if (text == NULL) {
        json_write_null(out, key);
    } else {
        commit(out, put_string(out, begin_value(out, key, MAX_PLAIN_BYTES + 2), text, 0));
    }
}

void json_write_u64(struct buffer *out, const char *key, uint64_t number)
{
    write_raw(out, key, "");
    buffer_printf(out, "\"%" PRIu64 "\"", number);
}

void json_write_hash(struct buffer *out, const char *key, uint64_t hash)
{
    char text[HASH_TEXT_BYTES];
    hash_to_text(hash, text);
    json_write_text(out, key, text);
}

void json_write_point(struct buffer *out, const char *key, struct point at)
{
    char *end = begin_value(out, key, sizeof "[,]" + DECIMAL_MAX_BYTES + DECIMAL_MAX_BYTES);
    *end = '[';
    end = decimal_put(end + 1, at.x);
    *end = ',';
    end = decimal_put(end + 1, at.y);
    *end = ']';
    commit(out, end + 1);
}

static bool is_small_integer(double number)
{
    return !signbit(number) && number <= INT32_MAX && number == (int32_t)number;
}

void json_write_value(struct buffer *out, const char *key, const struct json *value)
{
    if (value->kind == JSON_OBJECT || value->kind == JSON_ARRAY) {
        write_raw(out, key, value->kind == JSON_OBJECT ? "{" : "[");
        JSON_FOR_EACH (item, value) {
            json_write_value(out, item->key, item);
        }
        buffer_append_text(out, value->kind == JSON_OBJECT ? "}" : "]");
    } else if (value->kind == JSON_STRING) {
        json_write_text(out, key, value->text);
    } else if (value->kind == JSON_BOOL) {
        json_write_bool(out, key, value->truth);
    } else if (value->kind == JSON_NUMBER && is_small_integer(value->number)) {
        json_write_int(out, key, (int32_t)value->number);
    } else if (value->kind == JSON_NUMBER && isfinite(value->number)) {
        write_raw(out, key, "");
        buffer_printf(out, "%.17g", value->number);
    } else {
        json_write_null(out, key);
    }
}

bool json_values_equal(const struct json *a, const struct json *b)
{
    struct buffer a_text = {0};
    struct buffer b_text = {0};
    json_write_value(&a_text, NULL, a);
    json_write_value(&b_text, NULL, b);
    bool equal = strcmp(a_text.bytes, b_text.bytes) == 0;
    buffer_free(&a_text);
    buffer_free(&b_text);
    return equal;
}
