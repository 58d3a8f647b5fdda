/* Any text as a campaign's chart. One that is accepted is drawn. */
#include "format/level/chart_file.h"
#include "fuzz/fuzz.h"
#include "view/menu/chart.h"

enum {
    LEVEL_COUNT = 3,
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct chart chart;
    static const struct level_status statuses[LEVEL_COUNT] = {{true, 8, 5}, {true, 3, 0}};
    struct error error;
    if (chart_file_read(fuzz_source(bytes, length), LEVEL_COUNT, &chart, &error)) {
        struct canvas canvas = {0};
        canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
        for (int32_t level = 0; level < LEVEL_COUNT; level++) {
            chart_draw(&canvas, (struct point){0, 1}, chart_act_of(&chart, level), statuses, level);
        }
        canvas_free(&canvas);
    }
    return 0;
}
