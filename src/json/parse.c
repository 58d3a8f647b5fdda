/*
 * Parsing takes three passes: the scan, then cJSON on the cleaned text. Last, cJSON's tree is
 * converted to ours, and checked for duplicate keys and unsafe text.
 */
#include "json/parse.h"

#include <inttypes.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <cJSON.h>

#include "base/buffer.h"
#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"

enum {
    FEW_KEYS = 12,
    FIRST_BLOCK_BYTES = 768, /* enough for a line of a replay */
    LATER_BLOCK_BYTES = 32768,
};

struct import {
    const char *file;
    const int32_t *next_line;
};

/* A bump allocator for cJSON's tree, which is then freed a block at a time. */
struct arena_block {
    struct arena_block *older;
    size_t used;
    size_t capacity;
    alignas(cJSON) char bytes[];
};

static struct arena_block *newest_block; /* of the parse that holds the lock */

static void *arena_take(size_t count)
{
    count += -count % alignof(cJSON);
    struct arena_block *block = newest_block;
    if (block == NULL || block->capacity - block->used < count) {
        size_t capacity = count + (block == NULL ? FIRST_BLOCK_BYTES : LATER_BLOCK_BYTES);
        block = memory_new_unset(1, sizeof *block + capacity);
        *block = (struct arena_block){.older = newest_block, .capacity = capacity};
        newest_block = block;
    }
    block->used += count;
    return block->bytes + block->used - count;
}

static void arena_ignore(void *item)
{
    (void)item;
}

static void arena_free(struct arena_block *block)
{
    while (block != NULL) {
        struct arena_block *older = block->older;
        free(block);
        block = older;
    }
}

/*
 * cJSON keeps its allocator and each parse's outcome in globals, so a spin lock guards it. A parse
 * is too short to be worth sleeping for, but the holder may have been preempted, so waiters yield.
 */
static const cJSON *parse_under_lock(const struct buffer *text, const char **end,
                                     struct arena_block **arena)
{
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set_explicit(&busy, memory_order_acquire)) {
        sched_yield();
    }
    cJSON_InitHooks(&(cJSON_Hooks){arena_take, arena_ignore});
    const cJSON *tree = cJSON_ParseWithLengthOpts(text->bytes, text->length + 1, end, true);
    *arena = newest_block;
    newest_block = NULL;
    atomic_flag_clear_explicit(&busy, memory_order_release);
    return tree;
}

static enum json_kind kind_of(const cJSON *node)
{
    switch (node->type) {
    case cJSON_Object:
        return JSON_OBJECT;
    case cJSON_Array:
        return JSON_ARRAY;
    case cJSON_String:
        return JSON_STRING;
    case cJSON_Number:
        return JSON_NUMBER;
    default:
        return node->type == cJSON_NULL ? JSON_NULL : JSON_BOOL;
    }
}

static struct json *import_node(struct import *import, const cJSON *node)
{
    struct json *value = json_copy(&(struct json){.kind = kind_of(node),
                                                  .truth = node->type == cJSON_True,
                                                  .number = node->valuedouble,
                                                  .text = node->valuestring,
                                                  .key = node->string,
                                                  .file = import->file,
                                                  .line = *import->next_line++});
    for (const cJSON *item = node->child; item != NULL; item = item->next) {
        json_append(value, import_node(import, item));
    }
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

/* A few keys are quicker to compare in pairs than to sort. */
static bool may_repeat_a_key(const struct json *object)
{
    if (object->count > FEW_KEYS) {
        return true;
    }
    JSON_FOR_EACH (member, object) {
        char first = text_lower(member->key[0]);
        for (const struct json *later = member->next; later != NULL; later = later->next) {
            if (text_lower(later->key[0]) == first && text_same(member->key, later->key)) {
                return true;
            }
        }
    }
    return false;
}

/* Sorts the keys and compares neighbours, which takes n log n time even for a huge object. */
static bool check_keys_differ(const struct json *object, struct error *error)
{
    const struct json **members = memory_new((size_t)object->count, sizeof *members);
    size_t count = 0;
    JSON_FOR_EACH (member, object) {
        members[count++] = member;
    }
    qsort(members, count, sizeof *members, compare_members);
    bool ok = true;
    for (size_t i = 1; ok && i < count; i++) {
        ok = !text_same(members[i - 1]->key, members[i]->key) ||
             json_fail(members[i], error, "duplicate key; it is also given on line %d",
                       (int)members[i - 1]->line);
    }
    free(members);
    return ok;
}

static bool check_text(const struct json *value, const char *text, bool allows_newlines,
                       struct error *error)
{
    while (text != NULL && *text != '\0') {
        if (*text >= ' ' && *text <= '~') {
            text++;
            continue;
        }
        uint32_t character = 0;
        text += utf8_decode(text, UTF8_MAX_BYTES, &character);
        if (character == UTF8_INVALID) {
            return json_fail(value, error, "found invalid UTF-8; save the file as UTF-8");
        }
        if (!text_is_safe_character(character) && !(allows_newlines && character == '\n')) {
            return json_fail(value, error,
                             "found a control character, U+%04" PRIX32
                             "%s; expected plain text on one line",
                             character,
                             character == '\n'   ? " (a newline)"
                             : character == '\t' ? " (a tab)"
                                                 : "");
        }
    }
    return true;
}

static bool check_value(const struct json *value, struct json_keys multiline, struct error *error)
{
    bool is_multiline =
        value->key != NULL && text_find(value->key, multiline.keys, multiline.count) >= 0;
    if (!check_text(value, value->key, false, error) ||
        !check_text(value, value->text, is_multiline, error)) {
        return false;
    }
    JSON_FOR_EACH (item, value) {
        if (!check_value(item, multiline, error)) {
            return false;
        }
    }
    return value->kind != JSON_OBJECT || !may_repeat_a_key(value) ||
           check_keys_differ(value, error);
}

/* After the scan, cJSON can still refuse a malformed number or half of a surrogate pair. */
static void explain_cjson_failure(struct source source, int32_t first_line, size_t offset,
                                  struct error *error)
{
    struct line_reader reader = {source.text, source.text + source.length, first_line - 1};
    struct line line = {.text = "", .number = first_line};
    while (reader.next <= source.text + offset && lines_next(&reader, &line)) {
    }
    error_format_at(error, source.name, line.number, "bad JSON: a malformed number or \\u escape");
}

static struct json *parse(struct source source, int32_t first_line, bool is_one_line,
                          struct json_keys multiline, struct error *error)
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
    if (json_scan(text.bytes, source.name, first_line, is_one_line, &lines, error)) {
        const char *end = text.bytes;
        struct arena_block *arena = NULL;
        const cJSON *tree = parse_under_lock(&text, &end, &arena);
        if (tree != NULL) {
            value = import_node(&(struct import){source.name, lines.numbers}, tree);
        } else {
            explain_cjson_failure(source, first_line, (size_t)(end - text.bytes), error);
        }
        arena_free(arena);
    }
    free(lines.numbers);
    buffer_free(&text);
    if (value != NULL && !check_value(value, multiline, error)) {
        json_free(value);
        return NULL;
    }
    return value;
}

struct json *json_parse(struct source source, struct error *error)
{
    return json_parse_multiline(source, (struct json_keys){NULL, 0}, error);
}

struct json *json_parse_multiline(struct source source, struct json_keys multiline,
                                  struct error *error)
{
    struct line_reader reader;
    if (!lines_open(&reader, source, error)) {
        return NULL;
    }
    return parse((struct source){source.name, reader.next, (size_t)(reader.end - reader.next)}, 1,
                 false, multiline, error);
}

struct json *json_parse_line(const char *file, const struct line *line, struct error *error)
{
    if (memchr(line->text, '\0', line->length) != NULL) {
        error_format_at(error, file, line->number, "found a NUL byte; expected JSON");
        return NULL;
    }
    struct json *value = parse((struct source){file, line->text, line->length}, line->number, true,
                               (struct json_keys){NULL, 0}, error);
    if (value != NULL && value->kind != JSON_OBJECT) {
        json_mismatch(value, "an object {...}" JSON_LINES_HINT, error);
        json_free(value);
        return NULL;
    }
    return value;
}
