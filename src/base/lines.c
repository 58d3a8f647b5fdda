#include "base/lines.h"

#include <string.h>

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static bool starts_with(struct source source, const char *mark, size_t mark_bytes)
{
    return source.length >= mark_bytes && memcmp(source.text, mark, mark_bytes) == 0;
}

/* Without a BOM, wide text shows as a NUL beside each of its first two letters. */
static const char *wide_encoding(struct source source)
{
    if (starts_with(source, "\xFF\xFE\0\0", 4) || starts_with(source, "\0\0\xFE\xFF", 4)) {
        return "UTF-32";
    }
    const char *text = source.text;
    bool alternates =
        source.length >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
    if (alternates || starts_with(source, "\xFF\xFE", 2) || starts_with(source, "\xFE\xFF", 2)) {
        return "UTF-16";
    }
    return NULL;
}

static int32_t line_number_at(struct line_reader reader, const char *place)
{
    struct line line;
    reader.end = place + 1;
    while (lines_next(&reader, &line)) {
    }
    return reader.number;
}

static void skip_boms(struct line_reader *reader)
{
    static const char bom[] = "\xEF\xBB\xBF";
    while (starts_with((struct source){NULL, reader->next, (size_t)(reader->end - reader->next)},
                       bom, strlen(bom))) {
        reader->next += strlen(bom);
    }
}

bool lines_open(struct line_reader *reader, struct source source, struct error *error)
{
    const char *text = source.length > 0 ? source.text : "";
    *reader = (struct line_reader){.next = text, .end = text + source.length};
    const char *encoding = wide_encoding(source);
    if (encoding != NULL) {
        return error_at(error, source.name, 1, "the text is %s; save it as UTF-8", encoding);
    }
    const char *nul = memchr(text, '\0', source.length);
    if (nul != NULL) {
        return error_at(error, source.name, line_number_at(*reader, nul),
                        "found a NUL byte, so this is a binary or damaged file; expected text");
    }
    skip_boms(reader);
    return true;
}

/* Looks a block at a time, so that a file with no LF is not searched whole for each line. */
static const char *find_ending(const char *at, const char *end)
{
    enum {
        BLOCK_BYTES = 256
    };
    for (; at < end; at += BLOCK_BYTES) {
        size_t count = end - at < BLOCK_BYTES ? (size_t)(end - at) : BLOCK_BYTES;
        const char *feed = memchr(at, '\n', count);
        const char *carriage = memchr(at, '\r', feed != NULL ? (size_t)(feed - at) : count);
        if (feed != NULL || carriage != NULL) {
            return carriage != NULL ? carriage : feed;
        }
        if (count < BLOCK_BYTES) {
            break;
        }
    }
    return end;
}

bool lines_next(struct line_reader *reader, struct line *line)
{
    skip_boms(reader);
    if (reader->next == reader->end) {
        return false;
    }
    const char *stop = find_ending(reader->next, reader->end);
    *line = (struct line){.text = reader->next,
                          .length = (size_t)(stop - reader->next),
                          .number = ++reader->number,
                          .has_ending = stop < reader->end};
    while (line->length > 0 && is_blank(line->text[line->length - 1])) {
        line->length--;
    }
    bool is_crlf = reader->end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n';
    reader->next = stop + line->has_ending + is_crlf;
    return true;
}

bool lines_next_nonblank(struct line_reader *reader, struct line *line)
{
    while (lines_next(reader, line)) {
        if (line->length > 0) {
            return true;
        }
    }
    return false;
}

const char *lines_ending(struct source source)
{
    for (size_t i = 0; i < source.length && source.text[i] != '\n'; i++) {
        if (source.text[i] == '\r') {
            return i + 1 < source.length && source.text[i + 1] == '\n' ? "\r\n" : "\r";
        }
    }
    return "\n";
}

bool line_take_word(struct line *line, char *word, size_t word_bytes)
{
    size_t taken = 0;
    size_t copied = 0;
    while (taken < line->length && is_blank(line->text[taken])) {
        taken++;
    }
    for (; taken < line->length && !is_blank(line->text[taken]); taken++) {
        if (copied + 1 < word_bytes) {
            word[copied++] = line->text[taken];
        }
    }
    word[copied] = '\0';
    line->text += taken;
    line->length -= taken;
    return copied > 0;
}
