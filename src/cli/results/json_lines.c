#include "cli/results/json_lines.h"

#include <stdio.h>
#include <string.h>

#include "cli/output.h"
#include "store/user_file.h"
#include "json/parse.h"

enum {
    /* Input is taken in pieces of whole lines, so that its size does not matter. */
    CHUNK_BYTES = 1 << 16,
    MAX_LINE_MEBIBYTES = 1,
};

struct chunk_reader {
    struct json_lines_input *lines;
    const char *name;
    int32_t line_count; /* before the present piece; as is the next */
    int64_t byte_count;
};

const char *json_lines_name(const char *path)
{
    return user_file_is_standard(path) ? "standard input" : path;
}

static bool is_blank_or_comment(const struct line *line)
{
    char word[sizeof "//"];
    struct line rest = *line;
    return !line_take_word(&rest, word, sizeof word) || word[0] == '#' || strcmp(word, "//") == 0;
}

/* For a line that is not JSON. Other lines before it, or its start, show that it was meant to be.
 */
static bool is_cut_short(const struct json_lines_input *lines, const struct line *line)
{
    if (line->has_ending || line->text[0] != '{') {
        return false;
    }
    size_t length = lines->start != NULL ? strlen(lines->start) : 0;
    return line->number > 1 ||
           (length > 0 &&
            memcmp(line->text, lines->start, line->length < length ? line->length : length) == 0);
}

static bool read_line(struct chunk_reader *input, const struct line *line, int64_t offset,
                      struct error *error)
{
    struct json_lines_input *lines = input->lines;
    struct json *value = json_parse_line(input->name, line, error);

    if (value == NULL && is_cut_short(lines, line)) {
        output_message("%s:%d: left out the last line, which is cut short", input->name,
                       line->number);
        error->text[0] = '\0';
        lines->is_torn = true;
        lines->whole_bytes = offset;
        return true;
    }
    if (value == NULL) {
        return error_set(error, "%s (expected %s)", error->text, lines->expected);
    }
    bool is_taken = lines->take(lines->context, value, error);
    json_free(value);
    return is_taken;
}

static bool read_chunk(struct chunk_reader *input, const char *text, size_t length,
                       struct error *error)
{
    struct line_reader reader;
    struct line line;

    if (!lines_open(&reader, (struct source){input->name, text, length}, error)) {
        return false;
    }
    reader.number += input->line_count;
    while (lines_next(&reader, &line)) {
        input->line_count = line.number;
        if (!is_blank_or_comment(&line) &&
            !read_line(input, &line, input->byte_count + (line.text - text), error)) {
            return false;
        }
    }
    input->byte_count += (int64_t)length;
    return true;
}

/* The length of the complete lines. A final CR does not count, since an LF may follow it. */
static size_t whole_lines_bytes(const struct buffer *text)
{
    size_t length = text->length - (text->bytes[text->length - 1] == '\r');

    while (length > 0 && text->bytes[length - 1] != '\n' && text->bytes[length - 1] != '\r') {
        length--;
    }
    return length;
}

static bool read_stream(struct chunk_reader *input, FILE *stream, struct error *error)
{
    struct buffer text = {0};
    bool is_sound = true;

    for (bool is_last = false; is_sound && !is_last;) {
        size_t kept = text.length;
        size_t count = fread(buffer_extend(&text, CHUNK_BYTES), 1, CHUNK_BYTES, stream);
        buffer_truncate(&text, kept + count);
        is_last = count < CHUNK_BYTES;

        size_t length = is_last ? text.length : whole_lines_bytes(&text);
        is_sound = ferror(stream) ? file_fail(error, input->name, "read")
                                  : read_chunk(input, text.bytes, length, error);
        buffer_consume(&text, length);
        if (is_sound && text.length > MAX_LINE_MEBIBYTES << 20) {
            is_sound = error_at(error, input->name, input->line_count + 1,
                                "the line is past the limit of %d MiB", MAX_LINE_MEBIBYTES);
        }
    }
    buffer_free(&text);
    return is_sound;
}

bool json_lines_read(struct json_lines_input *lines, const char *path, struct error *error)
{
    struct chunk_reader input = {.lines = lines, .name = json_lines_name(path)};

    if (user_file_is_standard(path)) {
        return read_stream(&input, stdin, error);
    }
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return file_fail(error, path, "open");
    }
    bool is_sound = read_stream(&input, stream, error);
    fclose(stream);
    return is_sound;
}
