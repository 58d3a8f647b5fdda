/*
 * A parsed value does not say where it is in its text, so the editor walks the text in step with
 * the tree. The text has parsed, and so needs no checks. A "gap" is what lies between values:
 * spaces, comments, commas and colons.
 */
#include "json/edit.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "json/parse.h"
#include "json/write.h"

#define SPACES " \t\r\n"

enum {
    INDENT_COLUMNS = 2,
};

struct json_editor {
    struct buffer *out;
    const char *at; /* the first byte of the old text that is not yet dealt with */
    const char *newline;
};

static bool is_comment(const char *token)
{
    return *token == '/';
}

/* A token is a comment, a string, a number or bare word, or any other single byte. */
static const char *skip_token(const char *token)
{
    const char *at = token + 1;
    if (is_comment(token) && *at == '/') {
        return at + strcspn(at, "\r\n");
    }
    if (is_comment(token)) {
        for (at++; at[0] != '*' || at[1] != '/'; at++) {
        }
        return at + 2;
    }
    if (*token == '"') {
        for (; *at != '"'; at++) {
            at += *at == '\\';
        }
        return at + 1;
    }
    size_t word_bytes = strcspn(token, SPACES ",:[]{}/");
    return word_bytes > 0 ? token + word_bytes : at;
}

static const char *skip_gap(const char *at)
{
    while (*at != '\0' && strchr(SPACES ",:/", *at) != NULL) {
        at = skip_token(at);
    }
    return at;
}

static const char *skip_value(const char *at)
{
    int32_t depth = 0;
    do {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        at = skip_token(at);
    } while (depth > 0);
    return at;
}

static void copy_up_to(struct json_editor *editor, const char *end)
{
    buffer_append(editor->out, editor->at, (size_t)(end - editor->at));
    editor->at = end;
}

/* Leaves out the commas, since the members that they stood between may have changed. */
static void copy_gap_up_to(struct json_editor *editor, const char *end)
{
    while (editor->at < end) {
        editor->at += *editor->at == ',';
        if (editor->at < end) {
            copy_up_to(editor, skip_token(editor->at));
        }
    }
}

static void keep_only_comments_up_to(struct json_editor *editor, const char *end)
{
    while (editor->at < end) {
        const char *token = editor->at;
        if (is_comment(token)) {
            buffer_append_byte(editor->out, ' ');
            copy_up_to(editor, skip_token(token));
            buffer_append_text(editor->out, token[1] == '/' ? editor->newline : "");
        } else {
            editor->at = skip_token(token);
        }
    }
}

static void trim_spaces(struct buffer *out)
{
    while (strchr(SPACES, out->bytes[out->length - 1]) != NULL) {
        buffer_truncate(out, out->length - 1);
    }
}

static void start_line(struct json_editor *editor, int32_t depth)
{
    trim_spaces(editor->out);
    buffer_printf(editor->out, "%s%*s", editor->newline, (int)depth * INDENT_COLUMNS, "");
}

/* Writes to a buffer of its own, where json_write_value() adds no comma. */
static void write_alone(struct buffer *out, const struct json *value)
{
    struct buffer text = {0};
    json_write_value(&text, NULL, value);
    buffer_append(out, text.bytes, text.length);
    buffer_free(&text);
}

static void write_member(struct buffer *out, const struct json *member)
{
    write_alone(out, &(struct json){.kind = JSON_STRING, .text = member->key});
    buffer_append_text(out, ": ");
    write_alone(out, member);
}

static void update_value(struct json_editor *editor, const struct json *old,
                         const struct json *fresh, int32_t depth);

/* The two lists are equally long. */
static void update_items(struct json_editor *editor, const struct json *old,
                         const struct json *fresh, int32_t depth)
{
    const struct json *successor = fresh->first;
    copy_up_to(editor, editor->at + 1);
    JSON_FOR_EACH (item, old) {
        copy_up_to(editor, skip_gap(editor->at));
        update_value(editor, item, successor, depth + 1);
        successor = successor->next;
    }
    copy_up_to(editor, skip_gap(editor->at) + 1);
}

/* What a member is to become, or NULL if it is to go. */
static const struct json *successor_of(const struct json *member, const struct json *fresh)
{
    const struct json *successor = json_get(fresh, member->key);
    return successor == NULL && member->parent->parent == NULL ? member : successor;
}

/* If the member ends its line, it takes the line break before it too. */
static void remove_member(struct json_editor *editor)
{
    const char *end = skip_value(skip_gap(skip_token(editor->at)));
    char next = end[strspn(end, ", \t")];
    bool has_slash = memchr(editor->at, '/', (size_t)(end - editor->at)) != NULL;
    if (!has_slash && (next == '\r' || next == '\n')) {
        trim_spaces(editor->out);
    }
    keep_only_comments_up_to(editor, end);
}

static void update_members(struct json_editor *editor, const struct json *old,
                           const struct json *fresh, int32_t depth)
{
    int32_t unwritten = fresh->count;
    JSON_FOR_EACH (member, old) {
        unwritten += successor_of(member, fresh) == member;
    }
    copy_up_to(editor, editor->at + 1);
    JSON_FOR_EACH (member, old) {
        const struct json *successor = successor_of(member, fresh);
        copy_gap_up_to(editor, skip_gap(editor->at));
        if (successor == NULL) {
            remove_member(editor);
            continue;
        }
        copy_up_to(editor, skip_gap(skip_token(editor->at)));
        update_value(editor, member, successor, depth + 1);
        buffer_append_text(editor->out, --unwritten > 0 ? "," : "");
    }
    copy_gap_up_to(editor, skip_gap(editor->at));
    if (unwritten > 0) {
        JSON_FOR_EACH (member, fresh) {
            if (json_get(old, member->key) == NULL) {
                start_line(editor, depth + 1);
                write_member(editor->out, member);
                buffer_append_text(editor->out, --unwritten > 0 ? "," : "");
            }
        }
        start_line(editor, depth);
    }
    copy_up_to(editor, editor->at + 1);
}

static void update_value(struct json_editor *editor, const struct json *old,
                         const struct json *fresh, int32_t depth)
{
    if (json_values_equal(old, fresh)) {
        copy_up_to(editor, skip_value(editor->at));
    } else if (old->kind == JSON_OBJECT && fresh->kind == JSON_OBJECT) {
        update_members(editor, old, fresh, depth);
    } else if (old->kind == JSON_ARRAY && fresh->kind == JSON_ARRAY && old->count == fresh->count) {
        update_items(editor, old, fresh, depth);
    } else {
        write_alone(editor->out, fresh);
        keep_only_comments_up_to(editor, skip_value(editor->at));
    }
}

/* Copies what precedes the value. The editor reads from `text`, which the caller frees. */
static struct json_editor editor_start(struct buffer *out, struct source old, struct buffer *text)
{
    struct error error;
    struct line_reader reader;
    buffer_append(text, old.text, old.length);
    bool is_text = lines_open(&reader, (struct source){old.name, text->bytes, old.length}, &error);
    assert(is_text);
    struct json_editor editor = {out, text->bytes, lines_ending(old)};
    copy_up_to(&editor, skip_gap(reader.next));
    return editor;
}

void json_edit_replace(struct buffer *out, struct source old, const char *fresh)
{
    struct buffer text = {0};
    struct json_editor editor = editor_start(out, old, &text);
    buffer_append_text(out, fresh);
    keep_only_comments_up_to(&editor, skip_value(editor.at));
    buffer_append_text(out, editor.at);
    buffer_free(&text);
}

void json_edit_update(struct buffer *out, struct source old, const char *fresh)
{
    struct error ignored;
    struct json *before = json_parse(old, &ignored);
    struct json *after = json_parse((struct source){old.name, fresh, strlen(fresh)}, &ignored);
    if (before == NULL || after == NULL) {
        buffer_append_text(out, fresh);
    } else {
        struct buffer text = {0};
        struct json_editor editor = editor_start(out, old, &text);
        update_value(&editor, before, after, 0);
        buffer_append_text(out, editor.at);
        buffer_free(&text);
    }
    json_free(before);
    json_free(after);
}

/* Where a member of the outermost object is in the text. */
struct member_span {
    const char *previous_end; /* of the value before it, or NULL */
    const char *key;          /* NULL if there is no such member */
    const char *value;
    const char *end;
};

static struct member_span find_member(const char *object, const struct json *root, const char *key)
{
    struct member_span span = {.end = object + 1};
    JSON_FOR_EACH (member, root) {
        span.key = skip_gap(span.end);
        span.value = skip_gap(skip_token(span.key));
        span.end = skip_value(span.value);
        if (strcmp(member->key, key) == 0) {
            return span;
        }
        span.previous_end = span.end;
    }
    return (struct member_span){.previous_end = span.previous_end};
}

/* The first token from `at` on that starts with `byte`, or else `end`. */
static const char *find_token(const char *at, const char *end, char byte)
{
    while (at < end && *at != byte) {
        at = skip_token(at);
    }
    return at;
}

static void append_lines(struct json_editor *editor, const char *text, const char *end)
{
    for (; text < end; text++) {
        if (*text == '\n') {
            buffer_append_text(editor->out, editor->newline);
        } else {
            buffer_append(editor->out, text, 1);
        }
    }
}

/* Copies the comments within a member, each on a line of its own. */
static void lift_comments(struct json_editor *editor, struct member_span span)
{
    const char *comment = find_token(span.value, span.end, '/');
    for (; comment < span.end; comment = find_token(skip_token(comment), span.end, '/')) {
        buffer_append(editor->out, comment, (size_t)(skip_token(comment) - comment));
        start_line(editor, 1);
    }
}

/* It takes the comma after it or, if it has none, the one before. */
static void cut_member(struct json_editor *editor, struct member_span span)
{
    const char *next = skip_gap(span.end);
    const char *comma = find_token(span.end, next, ',');
    if (comma == next && span.previous_end != NULL) {
        copy_up_to(editor, span.previous_end);
        copy_gap_up_to(editor, span.key);
    } else {
        copy_up_to(editor, span.key);
    }
    lift_comments(editor, span);
    editor->at = span.end + strspn(span.end, ", \t");
    if (*editor->at == '\r' || *editor->at == '\n') {
        trim_spaces(editor->out);
    }
    copy_gap_up_to(editor, next);
}

struct item_span {
    const char *start;
    const char *end;
};

/* The items of a list in its text. */
struct item_spans {
    struct item_span *items; /* owned */
    int32_t count;
    int32_t capacity;
};

/* There are none if the value is no list. */
static struct item_spans find_items(const char *value)
{
    struct item_spans list = {0};
    const char *at = *value == '[' ? skip_gap(value + 1) : "]";
    while (*at != ']') {
        MEMORY_RESERVE(list.items, list.capacity, list.count + 1);
        list.items[list.count] = (struct item_span){at, skip_value(at)};
        at = skip_gap(list.items[list.count++].end);
    }
    return list;
}

static bool are_spelt_alike(struct item_span a, struct item_span b)
{
    return a.end - a.start == b.end - b.start &&
           memcmp(a.start, b.start, (size_t)(a.end - a.start)) == 0;
}

static bool has_comment(struct item_span item)
{
    return find_token(item.start, item.end, '/') < item.end;
}

/* A value as the text has it, as the caller would have spelt that, and as it is to be. */
struct list_change {
    struct item_spans old;
    struct item_spans former; /* as many as `old`, or none */
    struct item_spans fresh;
};

/* A list or an object that has only moved keeps its spelling, unless it holds a comment. */
static void append_item(struct json_editor *editor, const struct list_change *change,
                        struct item_span item)
{
    for (int32_t i = 0; i < change->former.count && strchr("[{", *item.start) != NULL; i++) {
        struct item_span old = change->old.items[i];
        if (are_spelt_alike(change->former.items[i], item) && !has_comment(old)) {
            buffer_append(editor->out, old.start, (size_t)(old.end - old.start));
            return;
        }
    }
    append_lines(editor, item.start, item.end);
}

/* The list keeps its length, and so its layout and its comments. */
static void change_items(struct json_editor *editor, const struct list_change *change,
                         const struct json *old)
{
    const struct json *value = old->first;
    for (int32_t i = 0; i < change->old.count; i++, value = value->next) {
        struct item_span fresh = change->fresh.items[i];
        if (i < change->former.count && are_spelt_alike(change->former.items[i], fresh)) {
            continue;
        }
        copy_up_to(editor, change->old.items[i].start);
        if (has_comment(change->old.items[i])) {
            struct error ignored;
            struct source source = {"", fresh.start, (size_t)(fresh.end - fresh.start)};
            struct json *after = json_parse(source, &ignored);
            update_value(editor, value, after, 2);
            json_free(after);
        } else {
            append_item(editor, change, fresh);
            editor->at = change->old.items[i].end;
        }
    }
}

static void replace_member(struct json_editor *editor, struct member_span span,
                           const struct json *old, const char *former, const char *fresh)
{
    struct list_change change = {find_items(span.value), find_items(former), find_items(fresh)};
    if (change.former.count != change.old.count) {
        change.former.count = 0;
    }
    if (change.old.count > 0 && change.fresh.count == change.old.count) {
        change_items(editor, &change, old);
    } else {
        copy_up_to(editor, span.key);
        lift_comments(editor, span);
        copy_up_to(editor, span.value);
        for (int32_t i = 0; i < change.fresh.count; i++) {
            append_lines(editor, fresh, change.fresh.items[i].start);
            append_item(editor, &change, change.fresh.items[i]);
            fresh = change.fresh.items[i].end;
        }
        append_lines(editor, fresh, fresh + strlen(fresh));
        editor->at = span.end;
    }
    free(change.old.items);
    free(change.former.items);
    free(change.fresh.items);
}

void json_edit_set(struct buffer *out, struct source old, const char *key, const char *former,
                   const char *fresh)
{
    struct error error;
    struct json *root = json_parse(old, &error);
    assert(json_is(root, JSON_OBJECT) && root->count > 0);
    struct buffer text = {0};
    struct json_editor editor = editor_start(out, old, &text);
    struct member_span span = find_member(editor.at, root, key);
    if (span.key != NULL && fresh != NULL) {
        replace_member(&editor, span, json_get(root, key), former, fresh);
    } else if (span.key != NULL) {
        cut_member(&editor, span);
    } else if (fresh != NULL) {
        copy_up_to(&editor, span.previous_end);
        buffer_append_byte(out, ',');
        start_line(&editor, 1);
        buffer_printf(out, "\"%s\": ", key);
        append_lines(&editor, fresh, fresh + strlen(fresh));
    }
    buffer_append_text(out, editor.at);
    buffer_free(&text);
    json_free(root);
}
