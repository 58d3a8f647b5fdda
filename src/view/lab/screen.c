#include "view/lab/screen.h"

#include "base/integer.h"
#include "base/text.h"
#include "view/lab/exhibit_view.h"
#include "view/lab/input.h"
#include "view/lab/legend.h"
#include "view/widgets/page.h"

enum {
    MAX_NOTICE_ROWS = 4,
};

static const struct key_hint free_hints[] = {
    {LAB_HELP, "help"},      {LAB_PLAY, "play"},           {LAB_STEP, "step"},
    {LAB_STEP_BACK, "back"}, {LAB_ALGORITHM, "algorithm"}, {LAB_COMPARE, "compare"},
    {LAB_WALL, "wall"},      {LAB_NEW_MAP, "maze"},        {LAB_LINE, "line"},
    {LAB_CAPTION, "cells"},  {LAB_EXHIBIT, "routines"},    {LAB_BRUSH, "brush"},
    {LAB_SAVE, "save"},      {LAB_PLAY_MAP, "play map"},   {LAB_MAKE_LEVEL, "make level"},
    {LAB_QUIT, "leave"},
};

static const struct key_hint level_hints[] = {
    {LAB_QUIT, "done"},       {LAB_WALL, "wall"},       {LAB_BRUSH, "brush"}, {LAB_PEN, "pen"},
    {LAB_START, "spawn"},     {LAB_GOAL, "base"},       {LAB_UNDO, "undo"},   {LAB_HELP, "help"},
    {LAB_NEW_MAP, "new map"}, {LAB_OPEN, "open a map"},
};

static const struct key_hint lesson_hints[] = {
    {LAB_PAINT, "go on"},    {LAB_PLAY, "play"},  {LAB_STEP, "step"},
    {LAB_STEP_BACK, "back"}, {LAB_LINE, "line"},  {LAB_CAPTION, "cells"},
    {LAB_HELP, "help"},      {LAB_QUIT, "leave"}, {LAB_PREVIOUS_PAGE, "previous page"},
};

static const struct key_hint last_page_hints[] = {
    {LAB_PAINT, "finish"},   {LAB_SAVE_ANSWERS, "save answers"},
    {LAB_PLAY, "play"},      {LAB_STEP, "step"},
    {LAB_STEP_BACK, "back"}, {LAB_HELP, "help"},
    {LAB_QUIT, "leave"},     {LAB_PREVIOUS_PAGE, "previous page"},
};

static const struct key_hint text_hints[] = {
    {LAB_PAINT, "go on"},
    {LAB_PREVIOUS_PAGE, "previous page"},
    {LAB_SAVE_ANSWERS, "save answers"},
    {LAB_HELP, "help"},
    {LAB_QUIT, "leave"},
};

static const struct key_hint typing_hints[] = {{LAB_PAINT, "answer"},
                                               {LAB_NEXT_PAGE, "skip"},
                                               {LAB_HELP, "help"},
                                               {LAB_QUIT, "leave"},
                                               {LAB_PREVIOUS_PAGE, "previous page"}};

static const struct key_hint asking_hints[] = {{LAB_NEXT_PAGE, "skip"},
                                               {LAB_PREVIOUS_PAGE, "previous page"},
                                               {LAB_HELP, "help"},
                                               {LAB_QUIT, "leave"}};

static const struct key_hint trace_hints[] = {
    {LAB_STEP_BACK, "back"}, {LAB_STEP, "step"},     {LAB_NEXT_PAGE, "wrong step"},
    {LAB_PLAY, "play"},      {LAB_CAPTION, "cells"}, {LAB_ZOOM_FIT, "fit"},
    {LAB_HELP, "help"},      {LAB_QUIT, "leave"},    {LAB_EXPORT, "export"},
};

static const struct key_hint pen_hints[] = {{LAB_PEN, "lift the pen"},
                                            {LAB_BRUSH, "brush"},
                                            {LAB_UNDO, "undo the stroke"},
                                            {LAB_HELP, "help"}};

struct hint_line {
    const char *lead;
    const struct key_hint *hints;
    int32_t count;
};

#define HINT_LINE(lead, hints) ((struct hint_line){lead, hints, COUNT_OF(hints)})

static struct hint_line lesson_hint_line(const struct lesson_progress *progress)
{
    if (progress->has_more_below) {
        return HINT_LINE("More below.  ", text_hints);
    }
    switch (lesson_progress_asks(progress)) {
    case QUESTION_CHOICE:
        return HINT_LINE("Press a number to answer.  ", asking_hints);
    case QUESTION_CELL:
        return HINT_LINE("Move to a cell, click it or type it.  ", typing_hints);
    case QUESTION_NUMBER:
        return HINT_LINE("Type a number.  ", typing_hints);
    case QUESTION_NONE:
        break;
    }
    if (lesson_progress_shows_text_alone(progress)) {
        return HINT_LINE("", text_hints);
    }
    bool is_last = progress->page == progress->lesson->page_count - 1;
    return is_last && progress->phase != LESSON_WATCHING ? HINT_LINE("", last_page_hints)
                                                         : HINT_LINE("", lesson_hints);
}

static void draw_hints(const struct lab *lab, struct canvas *canvas)
{
    struct point at = {1, canvas->rows - 1};
    struct pen pen = BOLD(COLOUR_GOLD);
    struct hint_line line = HINT_LINE("", free_hints);
    if (lab->pen_is_down) {
        at.x = canvas_printf(canvas, at.x, at.y, pen, "Moving paints %s.  ",
                             letter_look(lab->brush)->name);
        line = HINT_LINE("", pen_hints);
    } else if (lab->progress.lesson != NULL) {
        line = lesson_hint_line(&lab->progress);
    } else if (lab->exhibit.trace != NULL) {
        line = HINT_LINE("", trace_hints);
    } else if (lab->draws_for_level) {
        line = HINT_LINE("", level_hints);
    }
    at.x = canvas_text(canvas, at.x, at.y, pen, line.lead);
    keymap_draw_hints(&lab_keymap, lab->settings, canvas, at, line.hints, line.count);
}

/* It covers the line about the cursor, and grows upwards if it must. */
static void draw_notice(const struct lab *lab, struct canvas *canvas, int32_t exhibit_rows)
{
    struct pen pen = BOLD(COLOUR_YELLOW);
    struct box box = {1, 0, canvas->columns - 2, 0};
    box.height = int_min(canvas_paragraph(canvas, box, pen, lab->notice), MAX_NOTICE_ROWS);
    box.y = exhibit_rows - box.height;
    canvas_fill(canvas, (struct box){0, box.y, canvas->columns, box.height}, ' ', pen);
    canvas_paragraph(canvas, box, pen, lab->notice);
}

/* Ends just above the row `bottom`. Returns how many rows it takes. */
static int32_t draw_grade(const struct grade *grade, struct canvas *canvas, int32_t bottom)
{
    char text[GRADE_REASON_BYTES + sizeof "Wrong: ."];
    text_format(text, sizeof text, "%s: %s.", grade->is_right ? "Right" : "Wrong",
                grade->is_right ? "every step is one that this search may make" : grade->reason);
    struct pen pen = BOLD(grade->is_right ? COLOUR_MINT : COLOUR_CORAL);
    struct box box = {1, 0, canvas->columns - 2, 0};
    box.height = canvas_paragraph(canvas, box, pen, text);
    box.y = bottom - box.height;
    return canvas_paragraph(canvas, box, pen, text);
}

static void draw_signs(struct canvas *canvas, struct box box)
{
    int32_t y = box.y;
    for (int32_t role = CELL_COUNT - 1; role > CELL_PLAIN; role--, y++) {
        canvas_printf(canvas, box.x, y, legend_pen(canvas, role_looks[role].pen), "%c%s",
                      role_looks[role].sign, role == CELL_JUMPED ? "< " : "12");
        canvas_text(canvas, box.x + 4, y, INK(COLOUR_DEFAULT), role_looks[role].name);
    }
}

static void draw_help(const struct lab *lab, struct canvas *canvas)
{
    struct box window = page_area(canvas);
    struct box inside = {window.x + 2, window.y + 1, window.width - 4, window.height - 3};
    canvas_modal_window(canvas, window, INK(COLOUR_SILVER),
                        lab->help_page == 1 ? "Keys" : "Signs, and more keys");
    if (lab->help_page == 1) {
        struct keymap first_keys = lab_keymap;
        first_keys.count = LAB_NEXT_PAGE;
        keymap_draw_help(&first_keys, lab->settings, canvas, inside, 0);
    } else {
        struct box half = {inside.x, inside.y, inside.width / 2 - 2, inside.height};
        draw_signs(canvas, half);
        half.x += inside.width / 2;
        keymap_draw_help(&lab_keymap, lab->settings, canvas, half, LAB_NEXT_PAGE);
        half.y += LAB_ACTION_COUNT - LAB_NEXT_PAGE + 1;
        canvas_paragraph(
            canvas, half, INK(COLOUR_DEFAULT),
            "S is the start and B the goal. A route's arrows point to B. :5 costs 5 to "
            "enter. Where numbers are rounded or cut short, the cursor tells more.");
    }
    canvas_text(canvas, inside.x, inside.y + inside.height, INK(COLOUR_GREY),
                "The digits answer a question, or paint a cost. Any key goes on.");
}

static void draw_all(struct lab *lab, struct canvas *canvas)
{
    char pace[COMMENTARY_ITEM_BYTES];
    autoplay_describe(&lab->autoplay, pace, sizeof pace);
    int32_t rows = canvas->rows - 1;
    if (lab->progress.lesson != NULL) {
        rows -= lesson_progress_rows(&lab->progress, canvas);
        lesson_progress_draw(&lab->progress, canvas, rows);
    }
    if (lab->exhibit.trace != NULL) {
        rows -= draw_grade(&lab->exhibit.trace->grade, canvas, rows);
    }
    struct exhibit_view view = {.exhibit = &lab->exhibit,
                                .camera = &lab->camera,
                                .overviews = lab->overviews,
                                .cursor = lab->cursor,
                                .shows_cursor = lab->shows_cursor,
                                .hides_outcome = lab->progress.phase == LESSON_ASKING,
                                .focus = lab->focus,
                                .pace = pace};
    if (lesson_progress_shows_text_alone(&lab->progress)) {
        rows = canvas->rows - 1;
    } else {
        exhibit_view_draw(&view, canvas, rows);
    }
    lab->columns = canvas->columns;
    if (lab->notice[0] != '\0') {
        draw_notice(lab, canvas, rows);
    }
    draw_hints(lab, canvas);
    if (lab->help_page > 0) {
        draw_help(lab, canvas);
    }
}

void lab_draw(struct lab *lab, struct canvas *canvas)
{
    draw_all(lab, canvas);
    if (lab->wants_numbers && lab->camera.level > ZOOM_THREE_COLUMNS) {
        camera_zoom(&lab->camera, lab->camera.level - ZOOM_THREE_COLUMNS, lab->cursor);
        canvas_clear(canvas);
        draw_all(lab, canvas);
    }
    lab->wants_numbers = false;
    /* The zoom is known only after drawing. If it calls for another caption, draw again. */
    enum caption terse =
        lab->exhibit.class->captions[CAPTION_ARROWS] != NULL ? CAPTION_ARROWS : CAPTION_COSTS;
    enum caption fitting = lab->camera.level == ZOOM_TWO_COLUMNS ? terse : CAPTION_G;
    if (!lab->caption_is_chosen && lab->exhibit.settings.caption != fitting &&
        lab->exhibit.class->captions[fitting] != NULL) {
        lab->exhibit.settings.caption = fitting;
        canvas_clear(canvas);
        draw_all(lab, canvas);
    }
}
