#include "json/parse.h"

#include <errno.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <cJSON.h>

#include "base/buffer.h"
#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "json/scan.h"

struct import {
    const char *file;
    const int32_t *next_line;
};

/*
 * cJSON notes each parse's outcome in a global, so callers take turns. A turn is too short to be
 * worth sleeping for, but its holder may have lost the processor, so those who wait give way.
 */
static cJSON *parse_in_turn(const struct buffer *text, const char **end)
{
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set_explicit(&busy, memory_order_acquire)) {
        sched_yield();
    }
    errno = 0;
    cJSON *tree = cJSON_ParseWithLengthOpts(text->bytes, text->length + 1, end, true);
    atomic_flag_clear_explicit(&busy, memory_order_release);
    return tree;
}

static enum json_kind kind_of(const cJSON *node)
{
    return cJSON_IsObject(node)   ? JSON_OBJECT
           : cJSON_IsArray(node)  ? JSON_ARRAY
           : cJSON_IsString(node) ? JSON_STRING
           : cJSON_IsNumber(node) ? JSON_NUMBER
           : cJSON_IsBool(node)   ? JSON_BOOL
                                  : JSON_NULL;
}

/* Takes the strings and frees each node as it goes, so that the two trees are never both whole. */
static struct json *import_node(struct import *import, cJSON *node)
{
    struct json *value = memory_new(1, sizeof *value);
    *value = (struct json){.kind = kind_of(node),
                           .truth = cJSON_IsTrue(node),
                           .number = node->valuedouble,
                           .text = node->valuestring,
                           .key = node->string,
                           .file = import->file,
                           .line = *import->next_line++};
    node->valuestring = NULL;
    node->string = NULL;
    while (node->child != NULL) {
        json_append(value, import_node(import, cJSON_DetachItemViaPointer(node, node->child)));
    }
    cJSON_Delete(node);
    return value;
}

static int compare_members(const void *first, const void *second)
{
    const struct json *a = *(const struct json *const *)first;
    const struct json *b = *(const struct json *const *)second;
    size_t i = 0;
    while (a->key[i] != '\0' && text_lower(a->key[i]) == text_lower(b->key[i])) {
        i++;
    }
    int32_t order = int_compare(text_lower(a->key[i]), text_lower(b->key[i]));
    return order != 0 ? order : int_compare(a->line, b->line);
}

/* By sorting, so that an object with a great many keys costs no more than its size. */
static bool check_keys_differ(const struct json *object, struct error *error)
{
    const struct json **members = memory_new((size_t)object->count, sizeof *members);
    size_t count = 0;
    JSON_FOR_EACH (member, object) {
        members[count++] = member;
    }
    qsort(members, count, sizeof *members, compare_members);
    bool sound = true;
    for (size_t i = 1; sound && i < count; i++) {
        sound = !text_same(members[i - 1]->key, members[i]->key) ||
                json_fail(members[i], error, "duplicate key; it is also given on line %d",
                          (int)members[i - 1]->line);
    }
    free(members);
    return sound;
}

static bool check_value(const struct json *value, struct error *error)
{
    if ((value->key != NULL && !text_is_safe(value->key)) ||
        (value->text != NULL && !text_is_safe(value->text))) {
        return json_fail(value, error,
                         "found a control character or invalid UTF-8; expected plain text");
    }
    JSON_FOR_EACH (item, value) {
        if (!check_value(item, error)) {
            return false;
        }
    }
    return value->kind != JSON_OBJECT || check_keys_differ(value, error);
}

/* After the scan, cJSON can still refuse a malformed number or half of a surrogate pair. */
static void explain_refusal(struct source source, int32_t first_line, size_t offset,
                            struct error *error)
{
    struct line_reader reader = {source.text, source.text + source.length, first_line - 1};
    struct line line = {.text = "", .number = first_line};
    while (reader.next <= source.text + offset && lines_next(&reader, &line)) {
    }
    error_format_at(error, source.name, line.number, "bad JSON: a malformed number or \\u escape");
}

static struct json *parse(struct source source, int32_t first_line, struct error *error)
{
    if (source.length > (size_t)JSON_MAX_MEBIBYTES << 20) {
        error_format_at(error, source.name, first_line, "too much JSON; the limit is %d MiB",
                        JSON_MAX_MEBIBYTES);
        return NULL;
    }
    struct buffer text = {0};
    buffer_append(&text, source.text, source.length);
    struct json_lines lines = {0};
    struct json *value = NULL;
    if (json_scan(text.bytes, source.name, first_line, &lines, error)) {
        const char *end = text.bytes;
        cJSON *tree = parse_in_turn(&text, &end);
        if (tree != NULL) {
            value = import_node(&(struct import){source.name, lines.numbers}, tree);
        } else if (errno == ENOMEM) {
            error_format_at(error, source.name, first_line, "out of memory while reading JSON");
        } else {
            explain_refusal(source, first_line, (size_t)(end - text.bytes), error);
        }
    }
    free(lines.numbers);
    buffer_free(&text);
    if (value != NULL && !check_value(value, error)) {
        json_free(value);
        return NULL;
    }
    return value;
}

struct json *json_parse(struct source source, struct error *error)
{
    struct line_reader reader;
    if (!lines_open(&reader, source, error)) {
        return NULL;
    }
    return parse((struct source){source.name, reader.next, (size_t)(reader.end - reader.next)}, 1,
                 error);
}

struct json *json_parse_line(const char *file, const struct line *line, struct error *error)
{
    if (memchr(line->text, '\0', line->length) != NULL) {
        error_format_at(error, file, line->number, "found a NUL byte; expected JSON");
        return NULL;
    }
    return parse((struct source){file, line->text, line->length}, line->number, error);
}
