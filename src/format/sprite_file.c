#include "format/sprite_file.h"

#include <inttypes.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "base/utf8.h"
#include "core/units.h"

enum {
    WORD_BYTES = 2 * PICTURE_NAME_BYTES, /* so that a name which is too long shows as such */
    LAST_ASCII = '~',
};

const char *const art_group_names[ART_GROUP_COUNT] = {
    [ART_TERRAIN] = "terrain", [ART_BUILDING] = "building", [ART_ENEMY] = "enemy",
    [ART_BOSS] = "boss",       [ART_SHOT] = "shot",         [ART_PORTRAIT] = "portrait",
    [ART_RELIC] = "relic",
};

struct sprite_reader {
    const char *file;
    struct line_reader lines;
    struct line line; /* the one being read, without its indentation */
    struct error *error;
};

#define fail(reader, ...) \
    error_at((reader)->error, (reader)->file, (reader)->line.number, __VA_ARGS__)

/* wcwidth() would make a file valid in one locale and not in another. The gaps are mostly emoji. */
bool sprite_file_allows(uint32_t character)
{
    static const struct {
        uint32_t first;
        uint32_t last;
    } ranges[] = {
        {' ', LAST_ASCII}, {0x00A1, 0x00AC}, {0x00AE, 0x02FF},                   /* Latin */
        {0x0391, 0x03A1},  {0x03A3, 0x0482},                                     /* to Cyrillic */
        {0x16A0, 0x16F0},                                                        /* runes */
        {0x2010, 0x2027},  {0x2030, 0x205E},                                     /* punctuation */
        {0x2190, 0x2319},  {0x231C, 0x2328}, {0x232B, 0x23E8},                   /* arrows, maths */
        {0x2500, 0x25FC},                                                        /* lines, shapes */
        {0x2600, 0x2613},  {0x2616, 0x262F}, {0x2638, 0x2647}, {0x2654, 0x267E}, /* symbols */
        {0x2680, 0x2689},  {0x2690, 0x2692}, {0x2694, 0x26A0},                   /* symbols */
        {0x270C, 0x2727},  {0x2729, 0x274B}, {0x2758, 0x2794}, {0x2798, 0x27AF}, /* dingbats */
        {0x2800, 0x28FF},                                                        /* Braille */
    };
    for (int32_t i = 0; i < COUNT_OF(ranges); i++) {
        if (character >= ranges[i].first && character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

/* Passes over blank lines and comments. */
static bool next_line(struct sprite_reader *reader)
{
    struct line *line = &reader->line;
    while (lines_next_nonblank(&reader->lines, line)) {
        while (line->text[0] == ' ' || line->text[0] == '\t') {
            line->text++;
            line->length--;
        }
        if (line->text[0] != '#') {
            return true;
        }
    }
    return false;
}

static bool read_choice(struct sprite_reader *reader, const char *what, const char *word,
                        const char *const names[], int32_t count, int32_t *choice)
{
    *choice = text_find(word, names, count);
    if (*choice >= 0) {
        return true;
    }
    struct suggestion suggestion = {.typed = word};
    suggest_offer_all(&suggestion, names, count);
    return fail(reader, "there is no %s \"%s\"%s", what, word, suggest_hint(&suggestion));
}

static bool read_name(struct sprite_reader *reader, struct picture *picture)
{
    char word[WORD_BYTES];
    if (!line_take_word(&reader->line, word, sizeof word)) {
        return fail(reader, "the picture has no name; expected GROUP NAME [COLOUR]");
    }
    if (strlen(word) >= sizeof picture->name) {
        return fail(reader, "the name \"%s\" is longer than %zu bytes", word,
                    sizeof picture->name - 1);
    }
    for (size_t i = 0; word[i] != '\0'; i++) {
        picture->name[i] = text_lower(word[i]);
    }
    return true;
}

/* Stops at the accents. */
static bool read_header(struct sprite_reader *reader, struct picture *picture)
{
    *picture = (struct picture){.hue = NONE, .line = reader->line.number};
    if (reader->line.text[0] == '|') {
        return fail(reader, "this row belongs to no picture; expected GROUP NAME [COLOUR]");
    }
    char word[WORD_BYTES];
    int32_t group;
    line_take_word(&reader->line, word, sizeof word);
    if (!read_choice(reader, "group", word, art_group_names, ART_GROUP_COUNT, &group) ||
        !read_name(reader, picture)) {
        return false;
    }
    picture->group = (enum art_group)group;
    struct line rest = reader->line;
    if (!line_take_word(&rest, word, sizeof word) || strchr(word, '=') != NULL) {
        return true;
    }
    reader->line = rest;
    return read_choice(reader, "colour", word, hue_names, HUE_COUNT, &picture->hue);
}

static void paint(struct picture *picture, const char *characters, int32_t hue)
{
    for (const char *next = characters; *next != '\0';) {
        uint32_t character;
        next += utf8_decode(next, strlen(next), &character);
        for (int32_t y = 0; y < PICTURE_MAX_ROWS; y++) {
            for (int32_t x = 0; x < PICTURE_MAX_COLUMNS; x++) {
                if (picture->characters[y][x] == character) {
                    picture->accents[y][x] = hue;
                }
            }
        }
    }
}

/* The rest of a header, read after the rows that it colours. */
static bool read_accents(struct sprite_reader *reader, struct picture *picture)
{
    for (int32_t i = 0; i < PICTURE_MAX_ROWS * PICTURE_MAX_COLUMNS; i++) {
        picture->accents[i / PICTURE_MAX_COLUMNS][i % PICTURE_MAX_COLUMNS] = NONE;
    }
    char word[WORD_BYTES];
    while (line_take_word(&reader->line, word, sizeof word)) {
        char *sign = strchr(word, '=');
        if (picture->group != ART_PORTRAIT && picture->group != ART_RELIC) {
            return fail(reader, "found \"%s\"; only a portrait or a relic has several colours",
                        word);
        }
        if (sign == NULL || sign[1] == '\0') {
            return fail(reader, "found \"%s\"; expected COLOUR=CHARACTERS", word);
        }
        *sign = '\0';
        int32_t hue;
        if (!read_choice(reader, "colour", word, hue_names, HUE_COUNT, &hue)) {
            return false;
        }
        paint(picture, sign + 1, hue);
    }
    return true;
}

static bool read_row(struct sprite_reader *reader, struct picture *picture, int32_t row)
{
    const char *next = reader->line.text + 1;
    const char *end = reader->line.text + reader->line.length - 1;
    if (end < next || *end != '|') {
        return fail(reader, "the row does not end with a bar, |");
    }
    int32_t wanted = art_size(picture->group).x;
    int32_t columns = 0;
    for (; next < end; columns++) {
        uint32_t character;
        next += utf8_decode(next, (size_t)(end - next), &character);
        if (character == UTF8_INVALID) {
            return fail(reader, "the row is not UTF-8; save the file as UTF-8");
        }
        if (!sprite_file_allows(character)) {
            return fail(reader,
                        "character %" PRId32 " of the row is U+%04" PRIX32
                        "; expected one that is printable and one column wide on every terminal",
                        columns + 1, character);
        }
        if (columns < wanted) {
            picture->characters[row][columns] = character;
        }
        picture->utf8 |= character > LAST_ASCII;
    }
    return columns == wanted ||
           fail(reader, "the row is %" PRId32 " wide; expected %" PRId32 " in the group \"%s\"",
                columns, wanted, art_group_names[picture->group]);
}

static bool read_rows(struct sprite_reader *reader, struct picture *picture)
{
    int32_t wanted = art_size(picture->group).y;
    int32_t rows = 0;
    for (struct sprite_reader ahead = *reader; next_line(&ahead) && ahead.line.text[0] == '|';
         rows++) {
        *reader = ahead;
        if (rows < wanted && !read_row(reader, picture, rows)) {
            return false;
        }
    }
    return rows == wanted || error_at(reader->error, reader->file, picture->line,
                                      "%s %s is %" PRId32 " high; expected %" PRId32
                                      ", with each row between two bars",
                                      art_group_names[picture->group], picture->name, rows, wanted);
}

static bool read_picture(struct sprite_reader *reader, struct art *art)
{
    struct picture picture;
    if (!read_header(reader, &picture)) {
        return false;
    }
    struct sprite_reader header = *reader;
    if (!read_rows(reader, &picture) || !read_accents(&header, &picture)) {
        return false;
    }
    const struct picture *earlier = art_find(art, picture.group, picture.name, picture.utf8);
    if (earlier != NULL && earlier->utf8 == picture.utf8) {
        return error_at(reader->error, reader->file, picture.line,
                        "%s %s already has a picture in %s, at line %" PRId32,
                        art_group_names[picture.group], picture.name,
                        picture.utf8 ? "UTF-8" : "ASCII", earlier->line);
    }
    art_add(art, &picture);
    return true;
}

bool sprite_file_read(struct source source, struct art *art, struct error *error)
{
    *art = (struct art){0};
    struct sprite_reader reader = {.file = source.name, .error = error};
    bool sound = lines_open(&reader.lines, source, error);
    while (sound && next_line(&reader)) {
        sound = read_picture(&reader, art);
    }
    if (!sound) {
        art_free(art);
    }
    return sound;
}
