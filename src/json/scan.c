#include "json/scan.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"

#define DIGITS "0123456789"

enum {
    EXCERPT_BYTES = 24,
    ESCAPE_DIGITS = 4,
};

/* What may come next. */
enum expected_token {
    EXPECT_VALUE,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_COMMA,
    EXPECT_END,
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
                     scan->is_one_line && scan->expected == EXPECT_END ? JSON_LINES_HINT : "");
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
                        open->closer, scan->is_one_line ? JSON_LINES_HINT : "");
    }
    return scan->lines->count > 0 ||
           error_at(scan->error, scan->file, first_line, "%s; expected JSON",
                    scan->is_one_line ? "the line holds only a comment" : "the text is empty");
}

bool json_scan(char *text, const char *file, int32_t first_line, bool is_one_line,
               struct json_lines *lines, struct error *error)
{
    struct scan scan = {.file = file,
                        .line = first_line,
                        .is_one_line = is_one_line,
                        .lines = lines,
                        .error = error};
    scan.at = text;
    return scan_text(&scan);
}
