/* Any bytes as a lesson. One that is accepted must open, play and draw on every page. */
#include "format/lab/lesson_file.h"
#include "fuzz/fuzz.h"
#include "support/shipped_content.h"
#include "view/lab/exhibits.h"
#include "view/lab/screen.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct lesson lesson = {0};
    struct error error;
    if (!lesson_read((struct source){"fuzz", (const char *)bytes, length}, &lesson, &error)) {
        return 0;
    }
    static struct lab lab;
    struct canvas canvas = {0};
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    lab_init(&lab, NULL, shipped_content(), map_copy(lesson_map(&lesson, 0)));
    for (int page = 0; page < lesson.page_count; page++) {
        lab_open_page(&lab, &lesson, page);
        lab_draw(&lab, &canvas);
        exhibit_seek(&lab.exhibit, EXHIBIT_LAST_FRAME);
        exhibit_step_line(&lab.exhibit, false);
        lab_draw(&lab, &canvas);
    }
    lab_free(&lab);
    canvas_free(&canvas);
    lesson_free(&lesson);
    return 0;
}
