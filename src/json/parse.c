/*
 * Parsing takes three passes. The scan overwrites comments and trailing commas with spaces, checks
 * the grammar so that an error can say what was expected, and records the line of each value, which
 * cJSON does not keep. cJSON then parses the cleaned text. Last, its tree is converted to ours and
 * checked for duplicate keys and unsafe text.
 */
#include "json/parse.h"

#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <cJSON.h>

#include "base/buffer.h"
#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"

#define DIGITS "0123456789"
#define LINES_HINT "; JSON Lines has one whole object on each line, as `jq -c` writes it"

enum {
    EXCERPT_BYTES = 24,
    ESCAPE_DIGITS = 4,
    FEW_KEYS = 12,
};

/* What may come next. */
enum expected_token {
    EXPECT_VALUE,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_COMMA,
    EXPECT_END,
};

/* The line on which each value starts, in the order of the text. The caller frees `numbers`. */
struct json_lines {
    int32_t *numbers;
    int32_t count;
    int32_t capacity;
};

struct bracket {
    char closer;
    int32_t line;
};

struct scan {
    char *at;
    const char *file;
    int32_t line;
    bool is_one_line; /* of JSON Lines */
    enum expected_token expected;
    char *comma; /* the token before this one, if it was a comma */
    bool may_close;
    int32_t depth;
    struct bracket open[JSON_MAX_DEPTH];
    struct json_lines *lines;
    struct error *error;
};

#define scan_fail(scan, ...) error_at((scan)->error, (scan)->file, (scan)->line, __VA_ARGS__)

static bool fail_on_token(const struct scan *scan)
{
    static const char *const wanted[] = {
        [EXPECT_VALUE] = "a value: a number, text in double quotes, true, false, [...] or {...}",
        [EXPECT_KEY] = "a key in double quotes",
        [EXPECT_COLON] = "':' after the key",
        [EXPECT_END] = "nothing after the end of the value",
    };
    int length = 1;
    while (length < EXCERPT_BYTES && strchr("\r\n", scan->at[length]) == NULL) {
        length++;
    }
    uint32_t first = 0;
    utf8_decode(scan->at, UTF8_MAX_BYTES, &first);
    if (first > '~' && first != UTF8_INVALID) {
        /* It may be a no-break space or a curly quote, which looks right. */
        return scan_fail(scan,
                         "bad JSON: found `%.*s`, which starts with U+%04" PRIX32
                         "; outside a string, expected only ASCII",
                         length, scan->at, first);
    }
    if (scan->expected == EXPECT_COMMA) {
        return scan_fail(scan, "bad JSON: found `%.*s`; expected ',' or '%c' before it", length,
                         scan->at, scan->open[scan->depth - 1].closer);
    }
    return scan_fail(scan, "bad JSON: found `%.*s`; expected %s%s", length, scan->at,
                     wanted[scan->expected],
                     scan->is_one_line && scan->expected == EXPECT_END ? LINES_HINT : "");
}

static void blank_up_to(struct scan *scan, const char *end)
{
    for (; scan->at < end; scan->at++) {
        scan->line += scan->at[0] == '\n' || (scan->at[0] == '\r' && scan->at[1] != '\n');
        *scan->at = ' ';
    }
}

/* Not strstr(), which under ASan measures the whole text at each call. */
static const char *find_comment_end(const char *text)
{
    for (; *text != '\0'; text++) {
        if (text[0] == '*' && text[1] == '/') {
            return text + 2;
        }
    }
    return NULL;
}

static bool skip_space_and_comments(struct scan *scan)
{
    while (*scan->at <= ' ' || *scan->at == '/') {
        blank_up_to(scan, scan->at + strspn(scan->at, " \t\r\n"));
        if (scan->at[0] != '/' || (scan->at[1] != '/' && scan->at[1] != '*')) {
            return true;
        }
        const char *end = scan->at[1] == '/' ? scan->at + strcspn(scan->at, "\r\n")
                                             : find_comment_end(scan->at + 2);
        if (end == NULL) {
            return scan_fail(scan, "bad JSON: this comment is never closed");
        }
        blank_up_to(scan, end);
    }
    return true;
}

/* `escape` is what follows a backslash. cJSON would cut the string short at a bad \u. */
static bool is_valid_escape(const char *escape)
{
    if (*escape != 'u') {
        return *escape != '\0' && strchr("\"\\/bfnrt", *escape) != NULL;
    }
    for (int32_t i = 1; i <= ESCAPE_DIGITS; i++) {
        if (escape[i] == '\0' || strchr(DIGITS "abcdefABCDEF", escape[i]) == NULL) {
            return false;
        }
    }
    return strncmp(escape, "u0000", 1 + ESCAPE_DIGITS) != 0;
}

static bool skip_string(struct scan *scan)
{
    for (;;) {
        scan->at += 1 + strcspn(scan->at + 1, "\"\\\r\n");
        if (*scan->at == '"') {
            scan->at++;
            return true;
        }
        if (*scan->at != '\\') {
            return scan_fail(scan, "bad JSON: the line ends inside a string; expected '\"'");
        }
        if (!is_valid_escape(++scan->at)) {
            return scan_fail(
                scan, "bad JSON: `\\%.5s` is no escape for text; a backslash is written \\\\",
                scan->at);
        }
    }
}

/* The length of the number or bare word at `text`, or 0 if JSON has no such thing. */
static size_t measure_word(const char *text)
{
    const char *word = *text == 't'   ? "true"
                       : *text == 'f' ? "false"
                       : *text == 'n' ? "null"
                                      : NULL;
    if (word != NULL) {
        return text_has_prefix(text, word) ? strlen(word) : 0;
    }
    char first = text[*text == '-'];
    return first >= '0' && first <= '9' ? strspn(text, DIGITS "+-.eE") : 0;
}

static void finish_value(struct scan *scan)
{
    scan->expected = scan->depth > 0 ? EXPECT_COMMA : EXPECT_END;
    scan->may_close = scan->depth > 0;
}

static void start_item(struct scan *scan)
{
    scan->expected = scan->open[scan->depth - 1].closer == '}' ? EXPECT_KEY : EXPECT_VALUE;
    scan->may_close = true;
    scan->at++;
}

static bool scan_value(struct scan *scan)
{
    struct json_lines *lines = scan->lines;
    if (lines->count == JSON_MAX_VALUES) {
        return scan_fail(scan, "too many values; the limit is %d", JSON_MAX_VALUES);
    }
    MEMORY_RESERVE(lines->numbers, lines->capacity, lines->count + 1);
    lines->numbers[lines->count++] = scan->line;

    if (*scan->at == '{' || *scan->at == '[') {
        if (scan->depth == JSON_MAX_DEPTH) {
            return scan_fail(scan, "nested too deep; the limit is %d levels", JSON_MAX_DEPTH);
        }
        scan->open[scan->depth++] = (struct bracket){*scan->at == '{' ? '}' : ']', scan->line};
        start_item(scan);
        return true;
    }
    size_t length = measure_word(scan->at);
    if (length == 0 && *scan->at != '"') {
        return fail_on_token(scan);
    }
    scan->at += length;
    finish_value(scan);
    return length > 0 || skip_string(scan);
}

static bool scan_token(struct scan *scan)
{
    char token = *scan->at;
    char *comma = scan->comma;
    scan->comma = NULL;
    if (scan->may_close && token == scan->open[scan->depth - 1].closer) {
        if (comma != NULL) {
            *comma = ' ';
        }
        scan->depth--;
        scan->at++;
        finish_value(scan);
        return true;
    }
    if (scan->expected == EXPECT_VALUE) {
        return scan_value(scan);
    }
    if (scan->expected == EXPECT_KEY && token == '"') {
        scan->expected = EXPECT_COLON;
        scan->may_close = false;
        return skip_string(scan);
    }
    if (scan->expected == EXPECT_COLON && token == ':') {
        scan->expected = EXPECT_VALUE;
        scan->at++;
        return true;
    }
    if (scan->expected == EXPECT_COMMA && token == ',') {
        scan->comma = scan->at;
        start_item(scan);
        return true;
    }
    return fail_on_token(scan);
}

/* The text is a string, and is changed in place without moving anything. */
static bool scan_text(struct scan *scan)
{
    int32_t first_line = scan->line;
    for (;;) {
        if (!skip_space_and_comments(scan)) {
            return false;
        }
        if (*scan->at == '\0') {
            break;
        }
        if (!scan_token(scan)) {
            return false;
        }
    }
    if (scan->depth > 0) {
        const struct bracket *open = &scan->open[scan->depth - 1];
        return error_at(scan->error, scan->file, open->line,
                        "bad JSON: the text ends before the '%c' that closes what starts here%s",
                        open->closer, scan->is_one_line ? LINES_HINT : "");
    }
    return scan->lines->count > 0 ||
           error_at(scan->error, scan->file, first_line, "%s; expected JSON",
                    scan->is_one_line ? "the line holds only a comment" : "the text is empty");
}

struct import {
    const char *file;
    const int32_t *next_line;
};

/*
 * cJSON stores each parse's outcome in a global, so a spin lock guards it. A parse is too short to
 * be worth sleeping for, but the holder may have been preempted, so waiters yield.
 */
static cJSON *parse_under_lock(const struct buffer *text, const char **end)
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

/* Takes the strings and frees each node as it goes, so that the two trees are never both whole. */
static struct json *import_node(struct import *import, cJSON *node)
{
    struct json *value = memory_new_unset(1, sizeof *value);
    *value = (struct json){.kind = kind_of(node),
                           .truth = node->type == cJSON_True,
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
    struct scan scan = {.at = text.bytes,
                        .file = source.name,
                        .line = first_line,
                        .is_one_line = is_one_line,
                        .lines = &lines,
                        .error = error};
    if (scan_text(&scan)) {
        const char *end = text.bytes;
        cJSON *tree = parse_under_lock(&text, &end);
        if (tree != NULL) {
            value = import_node(&(struct import){source.name, lines.numbers}, tree);
        } else if (errno == ENOMEM) {
            memory_exhausted();
        } else {
            explain_cjson_failure(source, first_line, (size_t)(end - text.bytes), error);
        }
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
        json_mismatch(value, "an object {...}" LINES_HINT, error);
        json_free(value);
        return NULL;
    }
    return value;
}
