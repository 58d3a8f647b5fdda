#include "view/hall/notice.h"

#include <string.h>

#include "base/integer.h"

enum {
    ANNOUNCEMENT_MS = 6000,
    REFUSAL_MS = 2000,
    READING_MS_PER_BYTE = 50,
    MOST_READ_BYTES = 200,
    MOST_ROWS = 4,
};

int32_t hall_notice_duration_ms(const struct hall_notice *notice)
{
    int32_t reading_ms =
        int_min((int32_t)strlen(notice->line.text), MOST_READ_BYTES) * READING_MS_PER_BYTE;
    return notice->kind == HALL_NOTICE_ANNOUNCEMENT ? ANNOUNCEMENT_MS + reading_ms
           : notice->kind == HALL_NOTICE_REFUSAL    ? REFUSAL_MS + reading_ms
                                                    : 0;
}

void hall_notice_draw(const struct hall_notice *notice, struct canvas *canvas)
{
    bool is_announcement = notice->kind == HALL_NOTICE_ANNOUNCEMENT;
    const char *label = is_announcement ? "ANNOUNCEMENT  " : "";
    struct pen pen = PEN(is_announcement ? COLOUR_CYAN : COLOUR_GOLD, COLOUR_DEFAULT, PEN_REVERSE);
    int32_t indent = 1 + canvas_measure(canvas, label);
    struct box text = {indent, 1, canvas->columns - indent - 1, 0};
    text.height = int_min(canvas_paragraph(canvas, text, pen, notice->line.text), MOST_ROWS);
    canvas_fill(canvas, (struct box){0, text.y, canvas->columns, text.height}, ' ', pen);
    canvas_text(canvas, 1, text.y, pen, label);
    canvas_paragraph(canvas, text, pen, notice->line.text);
}
