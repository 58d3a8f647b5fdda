#include "json/json.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"

enum {
    WORDS_BYTES = 128,
};

void json_free(struct json *value)
{
    if (value == NULL) {
        return;
    }
    while (value->first != NULL) {
        struct json *item = value->first;
        value->first = item->next;
        json_free(item);
    }
    free(value);
}

/* A value's key and text follow it in the same block of memory. */
struct json *json_copy(const struct json *value)
{
    size_t key_bytes = value->key != NULL ? strlen(value->key) + 1 : 0;
    size_t text_bytes = value->text != NULL ? strlen(value->text) + 1 : 0;
    struct json *copy = memory_new_unset(1, sizeof *copy + key_bytes + text_bytes);
    char *strings = (char *)(copy + 1);
    *copy = (struct json){
        .kind = value->kind,
        .truth = value->truth,
        .number = value->number,
        .text = text_bytes > 0 ? memcpy(strings + key_bytes, value->text, text_bytes) : NULL,
        .key = key_bytes > 0 ? memcpy(strings, value->key, key_bytes) : NULL,
        .file = value->file,
        .line = value->line,
    };
    JSON_FOR_EACH (item, value) {
        json_append(copy, json_copy(item));
    }
    return copy;
}

void json_append(struct json *list, struct json *item)
{
    *(list->last != NULL ? &list->last->next : &list->first) = item;
    list->last = item;
    list->count++;
    item->parent = list;
    item->next = NULL;
}

const struct json *json_get(const struct json *object, const char *key)
{
    if (json_is(object, JSON_OBJECT)) {
        JSON_FOR_EACH (member, object) {
            if (member->key[0] == key[0] && strcmp(member->key, key) == 0) {
                return member;
            }
        }
    }
    return NULL;
}

static void append_path(struct buffer *out, const struct json *value)
{
    if (value->parent == NULL) {
        return;
    }
    append_path(out, value->parent);
    if (value->key != NULL) {
        buffer_printf(out, "%s%.40s", out->length > 0 ? "." : "", value->key);
        return;
    }
    int32_t index = 0;
    for (const struct json *item = value->parent->first; item != value; item = item->next) {
        index++;
    }
    buffer_printf(out, "[%" PRId32 "]", index);
}

void json_format_error(const struct json *value, struct error *error, const char *format, ...)
{
    enum {
        LONGEST_PATH = 160
    };
    struct buffer message = {0};
    append_path(&message, value);
    if (message.length > LONGEST_PATH) {
        buffer_truncate(&message, LONGEST_PATH);
        buffer_append_text(&message, "...");
    }
    buffer_append_text(&message, message.length > 0 ? ": " : "");
    va_list values;
    va_start(values, format);
    buffer_vprintf(&message, format, values);
    va_end(values);
    error_format_at(error, value->file, value->line, "%s", buffer_text(&message));
    buffer_free(&message);
}

bool json_mismatch(const struct json *value, const char *expected, struct error *error)
{
    char found[WORDS_BYTES];
    if (value->kind == JSON_NUMBER) {
        text_format(found, sizeof found, "%.16g", value->number);
    } else if (value->kind == JSON_STRING) {
        text_format(found, sizeof found, "\"%.40s\"", value->text);
    } else if (value->kind == JSON_ARRAY) {
        text_format(found, sizeof found, "a list of %" PRId32, value->count);
    } else if (value->kind == JSON_BOOL) {
        text_copy(found, sizeof found, value->truth ? "true" : "false");
    } else {
        text_copy(found, sizeof found, value->kind == JSON_NULL ? "null" : "an object");
    }
    return json_fail(value, error, "found %s; expected %s", found, expected);
}

bool json_require(const struct json *object, const char *key, struct error *error)
{
    return json_expect(object, JSON_OBJECT, error) &&
           (json_get(object, key) != NULL || json_fail(object, error, "\"%s\" is missing", key));
}

bool json_expect(const struct json *value, enum json_kind kind, struct error *error)
{
    static const char *const kinds[] = {
        [JSON_NULL] = "null",          [JSON_BOOL] = "true or false",
        [JSON_NUMBER] = "a number",    [JSON_STRING] = "a string",
        [JSON_ARRAY] = "a list [...]", [JSON_OBJECT] = "an object {...}",
    };
    return value == NULL || value->kind == kind || json_mismatch(value, kinds[kind], error);
}

bool json_expect_keys(const struct json *object, const char *const keys[], int32_t count,
                      struct error *error)
{
    if (!json_expect(object, JSON_OBJECT, error)) {
        return false;
    }
    JSON_FOR_EACH (member, object) {
        int32_t index = text_find(member->key, keys, count);
        if (index < 0 || strcmp(member->key, keys[index]) != 0) {
            struct suggestion suggestion = {.typed = member->key};
            suggest_offer_all(&suggestion, keys, count);
            return json_fail(member, error, "unknown key%s", suggest_hint(&suggestion));
        }
    }
    return true;
}

bool json_expect_array(const struct json *value, int32_t fewest, int32_t most, struct error *error)
{
    if (value == NULL ||
        (value->kind == JSON_ARRAY && value->count >= fewest && value->count <= most)) {
        return true;
    }
    char expected[WORDS_BYTES];
    if (fewest == most) {
        text_format(expected, sizeof expected, "a list of %" PRId32, most);
    } else {
        text_format(expected, sizeof expected, "a list of %" PRId32 " to %" PRId32, fewest, most);
    }
    return json_mismatch(value, expected, error);
}

bool json_to_bool(const struct json *value, bool *out, struct error *error)
{
    if (json_is(value, JSON_BOOL)) {
        *out = value->truth;
    }
    return json_expect(value, JSON_BOOL, error);
}

static bool is_whole(const struct json *value)
{
    return value->kind == JSON_NUMBER && value->number >= (double)-JSON_MAX_WHOLE &&
           value->number <= (double)JSON_MAX_WHOLE &&
           !((double)(int64_t)value->number < value->number) &&
           !((double)(int64_t)value->number > value->number);
}

bool json_to_i64(const struct json *value, int64_t low, int64_t high, int64_t *out,
                 struct error *error)
{
    if (value == NULL) {
        return true;
    }
    if (is_whole(value) && (int64_t)value->number >= low && (int64_t)value->number <= high) {
        *out = (int64_t)value->number;
        return true;
    }
    char expected[WORDS_BYTES];
    text_format(expected, sizeof expected, "a whole number from %" PRId64 " to %" PRId64, low,
                high);
    return json_mismatch(value, expected, error);
}

bool json_to_i32(const struct json *value, int32_t low, int32_t high, int32_t *out,
                 struct error *error)
{
    int64_t wide = 0;
    if (!json_to_i64(value, low, high, &wide, error)) {
        return false;
    }
    if (value != NULL) {
        *out = (int32_t)wide;
    }
    return true;
}

bool json_to_u64(const struct json *value, uint64_t *out, struct error *error)
{
    if (value == NULL || (value->kind == JSON_STRING && text_to_u64(value->text, out))) {
        return true;
    }
    if (is_whole(value) && value->number >= 0) {
        *out = (uint64_t)value->number;
        return true;
    }
    return json_mismatch(
        value, "a whole number from 0 to 18446744073709551615, in quotes if over 15 digits", error);
}

bool json_to_text(const struct json *value, char *out, size_t out_bytes, struct error *error)
{
    if (!json_is(value, JSON_STRING)) {
        return json_expect(value, JSON_STRING, error);
    }
    if (strlen(value->text) >= out_bytes) {
        return json_fail(value, error, "found %zu bytes of text; the limit is %zu",
                         strlen(value->text), out_bytes - 1);
    }
    text_copy(out, out_bytes, value->text);
    return true;
}

bool json_key_to_text(const struct json *member, char *out, size_t out_bytes, struct error *error)
{
    if (strlen(member->key) >= out_bytes) {
        return json_fail(member, error, "found a key of %zu bytes; the limit is %zu",
                         strlen(member->key), out_bytes - 1);
    }
    text_copy(out, out_bytes, member->key);
    return true;
}

bool json_to_choice(const struct json *value, const char *const names[], int32_t count,
                    int32_t *out, struct error *error)
{
    if (!json_is(value, JSON_STRING)) {
        return json_expect(value, JSON_STRING, error);
    }
    int32_t index = text_find(value->text, names, count);
    if (index < 0) {
        struct suggestion suggestion = {.typed = value->text};
        suggest_offer_all(&suggestion, names, count);
        return json_fail(value, error, "unknown name \"%.40s\"%s", value->text,
                         suggest_hint(&suggestion));
    }
    *out = index;
    return true;
}

bool json_to_point(const struct json *value, int32_t low, int32_t high, struct point *out,
                   struct error *error)
{
    if (value == NULL) {
        return true;
    }
    if (value->kind != JSON_ARRAY || value->count != 2) {
        return json_mismatch(value, "[x, y]", error);
    }
    return json_to_i32(value->first, low, high, &out->x, error) &&
           json_to_i32(value->last, low, high, &out->y, error);
}
