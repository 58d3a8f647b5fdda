#include "format/map_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"
#include "core/units.h"
#include "json/edit.h"
#include "json/parse.h"
#include "json/write.h"

enum {
    WORD_BYTES = 32,
};

/* A map that is being read, a row at a time. */
struct map_builder {
    const char *file;
    int32_t first_line;
    enum map_use use;
    bool is_moving_ai;
    int32_t width;
    int32_t height;
    struct buffer letters;
    char translations[UINT8_MAX + 1]; /* of the bytes met so far */
    int32_t *row_lines;
    int32_t row_capacity;
};

static bool check_size(const struct map_builder *builder, int32_t line, size_t width, size_t height,
                       struct error *error)
{
    return map_check_size(width, height, builder->use, error) ||
           error_at(error, builder->file, line, "%s", error->text);
}

/* Our letter for one in a file, or NUL if it has no meaning there. */
static char translate(const struct map_builder *builder, char written)
{
    char letter = text_upper(written);
    if (!builder->is_moving_ai) {
        return map_letter_is_known(letter) ? letter : '\0';
    }
    switch (letter) {
    case '.':
    case 'G':
    case 'S':
    case 'E': /* the warehouses of multi-agent competitions mark places to visit so */
        return MAP_GROUND;
    case '@':
    case 'O':
    case 'T':
        return MAP_ROCK;
    case 'W':
        return MAP_WATER;
    default:
        return '\0';
    }
}

static bool refuse_letter(const struct map_builder *builder, const struct line *row, size_t x,
                          struct error *error)
{
    uint32_t character = 0;
    size_t length = utf8_decode(row->text + x, row->length - x, &character);
    char letter[sizeof "(a tab)"] = "(a tab)";
    if (character != '\t') {
        text_format(letter, sizeof letter, "'%.*s'", (int)length, row->text + x);
    }
    return error_at(error, builder->file, row->number,
                    "unknown map letter %s in column %zu; expected %s", letter, x + 1,
                    builder->is_moving_ai
                        ? "one of . G S E for ground, @ O T for wall, or W for water"
                        : "# wall, . floor, S start, B goal, or one of ~ = T Q C 1-9");
}

static bool add_row(struct map_builder *builder, const struct line *row, struct error *error)
{
    char *letters = buffer_extend(&builder->letters, row->length);
    for (size_t x = 0; x < row->length; x++) {
        char *known = &builder->translations[(uint8_t)row->text[x]];
        if (*known == '\0') {
            *known = translate(builder, row->text[x]);
        }
        if (*known == '\0') {
            return refuse_letter(builder, row, x, error);
        }
        letters[x] = *known;
    }
    if (!check_size(builder, row->number, row->length, (size_t)builder->height + 1, error)) {
        return false;
    }
    if (row->length == 0) {
        return error_at(error, builder->file, row->number, "this row of the map is empty");
    }
    if (builder->width == 0) {
        builder->width = (int32_t)row->length;
    }
    if (row->length != (size_t)builder->width) {
        return error_at(error, builder->file, row->number,
                        "ragged rows: this row has %zu cells; expected the map's width of %" PRId32,
                        row->length, builder->width);
    }
    MEMORY_RESERVE(builder->row_lines, builder->row_capacity, builder->height + 1);
    builder->row_lines[builder->height++] = row->number;
    return true;
}

static bool add_rows(struct map_builder *builder, struct line_reader *reader, struct error *error)
{
    struct line row;
    while (lines_next_nonblank(reader, &row)) {
        if (!add_row(builder, &row, error)) {
            return false;
        }
    }
    return true;
}

static bool check_use(const struct map_builder *builder, const struct map *map, struct error *error)
{
    if (builder->is_moving_ai && builder->use != MAP_FOR_SEARCH) {
        return error_at(error, builder->file, builder->first_line,
                        "a Moving AI map has no base, and serves only `path` and `lab`");
    }
    int32_t row;
    return map_check_use(map, builder->use, &row, error) ||
           error_at(error, builder->file,
                    row != NONE ? builder->row_lines[row] : builder->first_line, "%s", error->text);
}

/* Fills `map` if it was read and suits its use, and frees the builder. */
static bool finish(struct map_builder *builder, bool is_read, struct map *map, struct error *error)
{
    struct map made = {builder->width, builder->height, builder->letters.bytes,
                       builder->is_moving_ai};
    if (is_read && builder->height == 0) {
        is_read = error_at(error, builder->file, builder->first_line,
                           "the map is empty; expected rows of letters such as S..#..B");
    }
    bool sound = is_read && check_use(builder, &made, error);
    free(builder->row_lines);
    if (sound) {
        *map = made;
    } else {
        map_free(&made);
    }
    return sound;
}

/* The lines after `type`: `height` and `width` in either order, then `map`. */
static bool read_moving_ai_size(struct map_builder *builder, struct line_reader *reader,
                                int32_t *height, struct error *error)
{
    struct line line;
    char word[WORD_BYTES] = "";
    while (lines_next_nonblank(reader, &line) && line_take_word(&line, word, sizeof word)) {
        bool is_width = text_same(word, "width");
        if (!is_width && !text_same(word, "height")) {
            break;
        }
        uint64_t size = 0;
        char digits[WORD_BYTES];
        if (!line_take_word(&line, digits, sizeof digits) || !text_to_u64(digits, &size) ||
            size == 0) {
            return error_at(error, builder->file, line.number,
                            "found the %s \"%s\"; expected a whole number from 1", word, digits);
        }
        size_t cells = size < SIZE_MAX ? (size_t)size : SIZE_MAX;
        if (!check_size(builder, line.number, is_width ? cells : 1, is_width ? 1 : cells, error)) {
            return false;
        }
        *(is_width ? &builder->width : height) = (int32_t)size;
    }
    return (text_same(word, "map") && builder->width > 0 && *height > 0) ||
           error_at(
               error, builder->file, reader->number,
               "a Moving AI map has the lines `height H`, `width W` and `map` before its rows");
}

static bool read_moving_ai(struct map_builder *builder, struct line_reader *reader,
                           struct line type, struct error *error)
{
    char word[WORD_BYTES];
    line_take_word(&type, word, sizeof word);
    if (!line_take_word(&type, word, sizeof word) || !text_same(word, "octile")) {
        return error_at(error, builder->file, type.number,
                        "maps of type \"%s\" are another format; expected type octile", word);
    }
    builder->is_moving_ai = true;
    int32_t height = 0;
    if (!read_moving_ai_size(builder, reader, &height, error) ||
        !add_rows(builder, reader, error)) {
        return false;
    }
    return builder->height == height ||
           error_at(error, builder->file, reader->number,
                    "found %" PRId32 " rows; expected the height of %" PRId32, builder->height,
                    height);
}

bool map_read_json(const struct json *object, enum map_use use, struct map *map,
                   struct error *error)
{
    static const char *const keys[] = {"rows", "name", "about"};
    const struct json *rows = json_get(object, "rows");
    if (!json_expect_keys(object, keys, COUNT_OF(keys), error) ||
        !json_require(object, "rows", error) || !json_expect(rows, JSON_ARRAY, error) ||
        !json_expect(json_get(object, "name"), JSON_STRING, error) ||
        !json_expect(json_get(object, "about"), JSON_STRING, error)) {
        return false;
    }
    struct map_builder builder = {.file = rows->file, .first_line = rows->line, .use = use};
    bool is_read = true;
    for (const struct json *row = rows->first; is_read && row != NULL; row = row->next) {
        is_read =
            json_expect(row, JSON_STRING, error) &&
            add_row(&builder, &(struct line){row->text, strlen(row->text), row->line, true}, error);
    }
    return finish(&builder, is_read, map, error);
}

enum map_form map_form_of(struct source source)
{
    struct error ignored;
    struct line_reader reader;
    struct line first;
    char word[WORD_BYTES] = "";
    if (lines_open(&reader, source, &ignored) && lines_next_nonblank(&reader, &first)) {
        line_take_word(&first, word, sizeof word);
    }
    if (word[0] == '{' || word[0] == '[' || word[0] == '/') {
        return MAP_FORM_JSON;
    }
    return text_same(word, "type") ? MAP_FORM_MOVING_AI : MAP_FORM_GRID;
}

bool map_read(struct source source, enum map_use use, struct map *map, struct error *error)
{
    enum map_form form = map_form_of(source);
    if (form == MAP_FORM_JSON) {
        struct json *object = json_parse(source, error);
        bool is_read = object != NULL && map_read_json(object, use, map, error);
        json_free(object);
        return is_read;
    }
    struct line_reader reader;
    if (!lines_open(&reader, source, error)) {
        return false;
    }
    struct line_reader ahead = reader;
    struct line first = {.text = "", .number = 1};
    lines_next_nonblank(&ahead, &first);
    struct map_builder builder = {.file = source.name, .first_line = first.number, .use = use};
    bool is_read = form == MAP_FORM_GRID ? add_rows(&builder, &reader, error)
                                         : read_moving_ai(&builder, &ahead, first, error);
    return finish(&builder, is_read, map, error);
}

bool map_check(const struct map *map, enum map_use use, const char *name, struct error *error)
{
    int32_t row;
    return map_check_use(map, use, &row, error) || error_at(error, name, 0, "%s", error->text);
}

/* No letter needs escaping in JSON. */
static void write_rows(const struct map *map, const char *before, const char *between,
                       const char *after, struct buffer *out)
{
    for (int32_t y = 0; y < map->height; y++) {
        buffer_append_text(out, y == 0 ? before : between);
        buffer_append(out, &map->letters[y * map->width], (size_t)map->width);
    }
    buffer_append_text(out, after);
}

static void write_moving_ai(const struct map *map, struct buffer *out)
{
    struct map plain = map_copy(map);
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        char letter = map->letters[cell];
        plain.letters[cell] = map_letter_is_walkable(letter) ? '.'
                              : letter == MAP_WATER          ? 'W'
                                                             : '@';
    }
    buffer_printf(out, "type octile\nheight %" PRId32 "\nwidth %" PRId32 "\n", map->height,
                  map->width);
    write_rows(&plain, "map\n", "\n", "\n", out);
    map_free(&plain);
}

void map_write(const struct map *map, enum map_form form, struct buffer *out)
{
    if (form == MAP_FORM_MOVING_AI) {
        write_moving_ai(map, out);
    } else if (form == MAP_FORM_JSON) {
        write_rows(map, "{\"rows\": [\n    \"", "\",\n    \"", "\"\n]}\n", out);
    } else {
        write_rows(map, "", "\n", "\n", out);
    }
}

void map_rewrite(const struct map *map, enum map_form form, struct source old, struct buffer *out)
{
    struct error ignored;
    struct map earlier = {0};
    if (form != MAP_FORM_JSON || !map_read(old, MAP_FOR_SEARCH, &earlier, &ignored)) {
        map_write(map, form, out);
        return;
    }
    struct buffer fresh = {0};
    map_write(map, form, &fresh);
    json_edit_update(out, old, buffer_text(&fresh));
    buffer_free(&fresh);
    map_free(&earlier);
}

void map_write_json(struct buffer *out, const char *key, const struct map *map)
{
    json_begin_object(out, key);
    write_rows(map, "\"rows\":[\"", "\",\"", "\"]", out);
    json_end_object(out);
}
