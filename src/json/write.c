#include "json/write.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "base/utf8.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    LAST_ESCAPABLE = 0xFFFF,
};

static void append_string(struct buffer *out, const char *text)
{
    buffer_append_byte(out, '"');
    while (*text != '\0') {
        uint32_t character = 0;
        size_t length = utf8_decode(text, UTF8_MAX_BYTES, &character);
        if (character == '"' || character == '\\') {
            buffer_printf(out, "\\%c", *text);
        } else if (character == '\n' || character == '\r') {
            buffer_append_text(out, character == '\n' ? "\\n" : "\\r");
        } else if (text_is_safe_character(character)) {
            buffer_append(out, text, length);
        } else {
            buffer_printf(out, "\\u%04" PRIx32,
                          character > LAST_ESCAPABLE ? (uint32_t)REPLACEMENT_CHARACTER : character);
        }
        text += length;
    }
    buffer_append_byte(out, '"');
}

static void begin_value(struct buffer *out, const char *key)
{
    if (out->length > 0 && strchr("{[:\n", out->bytes[out->length - 1]) == NULL) {
        buffer_append_byte(out, ',');
    }
    if (key != NULL) {
        append_string(out, key);
        buffer_append_byte(out, ':');
    }
}

static void write_raw(struct buffer *out, const char *key, const char *json)
{
    begin_value(out, key);
    buffer_append_text(out, json);
}

void json_begin_object(struct buffer *out, const char *key)
{
    write_raw(out, key, "{");
}

void json_end_object(struct buffer *out)
{
    buffer_append_byte(out, '}');
}

void json_begin_array(struct buffer *out, const char *key)
{
    write_raw(out, key, "[");
}

void json_end_array(struct buffer *out)
{
    buffer_append_byte(out, ']');
}

void json_write_null(struct buffer *out, const char *key)
{
    write_raw(out, key, "null");
}

void json_write_bool(struct buffer *out, const char *key, bool truth)
{
    write_raw(out, key, truth ? "true" : "false");
}

void json_write_int(struct buffer *out, const char *key, int64_t number)
{
    begin_value(out, key);
    buffer_printf(out, "%" PRId64, number);
}

void json_write_real(struct buffer *out, const char *key, double number, int32_t decimals)
{
    if (!isfinite(number)) {
        json_write_null(out, key);
        return;
    }
    begin_value(out, key);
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
    begin_value(out, key);
    append_string(out, text);
}

void json_write_u64(struct buffer *out, const char *key, uint64_t number)
{
    begin_value(out, key);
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
    begin_value(out, key);
    buffer_printf(out, "[%" PRId32 ",%" PRId32 "]", at.x, at.y);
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
    } else if (value->kind == JSON_NUMBER && isfinite(value->number)) {
        begin_value(out, key);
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
