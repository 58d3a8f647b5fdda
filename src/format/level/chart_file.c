#include "format/level/chart_file.h"

#include <string.h>

#include "base/text.h"

struct chart_reader {
    const char *file;
    struct chart *chart;
    struct chart_act *act; /* the one being read, or NULL */
    int32_t act_line;
    int32_t row_count;
    uint32_t marked; /* a bit for each digit that the act has had */
};

static bool end_act(struct chart_reader *reader, struct error *error)
{
    struct chart_act *act = reader->act;
    if (act == NULL) {
        return true;
    }
    if (act->level_count == 0 || reader->marked != (UINT32_C(1) << act->level_count) - 1) {
        return error_at(error, reader->file, reader->act_line,
                        "the act must mark its levels with the digits from 1, and leave none out");
    }
    reader->chart->level_count += act->level_count;
    return true;
}

static bool begin_act(struct chart_reader *reader, struct line line, struct error *error)
{
    struct chart *chart = reader->chart;
    if (!end_act(reader, error)) {
        return false;
    }
    if (chart->act_count == CHART_MAX_ACTS) {
        return error_at(error, reader->file, line.number, "more than %d acts", CHART_MAX_ACTS);
    }
    struct chart_act *act = &chart->acts[chart->act_count++];
    *reader = (struct chart_reader){reader->file, chart, act, .act_line = line.number};
    size_t skipped = 1;
    while (skipped < line.length && line.text[skipped] == ' ') {
        skipped++;
    }
    text_format(act->title, sizeof act->title, "%.*s", (int)(line.length - skipped),
                line.text + skipped);
    text_sanitize(act->title, sizeof act->title, act->title);
    act->first_level = chart->level_count;
    return true;
}

static bool mark_level(struct chart_reader *reader, struct line line, int32_t x,
                       struct error *error)
{
    int32_t level = line.text[x] - '1';
    if (reader->marked >> level & 1) {
        return error_at(error, reader->file, line.number, "column %d: the act has a %c already",
                        (int)x + 1, line.text[x]);
    }
    reader->marked |= UINT32_C(1) << level;
    reader->act->places[level] = (struct point){x, reader->row_count};
    reader->act->level_count++;
    return true;
}

static bool read_row(struct chart_reader *reader, struct line line, struct error *error)
{
    if (reader->row_count == CHART_ROWS || line.length > CHART_COLUMNS) {
        return error_at(error, reader->file, line.number,
                        "an act's picture has at most %d rows of %d columns", CHART_ROWS,
                        CHART_COLUMNS);
    }
    for (int32_t x = 0; x < (int32_t)line.length; x++) {
        char letter = line.text[x];
        if (letter < ' ' || letter > '~') {
            return error_at(error, reader->file, line.number,
                            "column %d: expected a space or a printable ASCII character",
                            (int)x + 1);
        }
        if (letter >= '1' && letter <= '9' && !mark_level(reader, line, x, error)) {
            return false;
        }
    }
    memcpy(reader->act->rows[reader->row_count++], line.text, line.length);
    return true;
}

/* Whatever comes before the first act is a comment. */
bool chart_file_read(struct source source, int32_t level_count, struct chart *chart,
                     struct error *error)
{
    struct chart_reader reader = {.file = source.name, .chart = chart};
    struct line_reader lines;
    struct line line;
    *chart = (struct chart){0};
    bool sound = lines_open(&lines, source, error);
    while (sound && lines_next_nonblank(&lines, &line)) {
        if (line.text[0] == '=') {
            sound = begin_act(&reader, line, error);
        } else if (reader.act != NULL) {
            sound = read_row(&reader, line, error);
        }
    }
    sound = sound && end_act(&reader, error) &&
            (chart->level_count == level_count ||
             error_at(error, source.name, 0, "it marks %d levels, and its folder has %d",
                      (int)chart->level_count, (int)level_count));
    if (!sound) {
        *chart = (struct chart){0};
    }
    return sound;
}
