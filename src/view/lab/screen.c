#include "view/lab/screen.h"

#include "view/lab/keys.h"
#include "view/lab/letters.h"
#include "view/lab/roles.h"
#include "view/lab/stage.h"

enum {
    HELP_COLUMNS = 80,
    HELP_ROWS = 24,
    MAX_NOTICE_ROWS = 4,
};

static const struct key_hint free_hints[] = {
    {LAB_HELP, "help"},      {LAB_PLAY, "play"},           {LAB_STEP, "step"},
    {LAB_STEP_BACK, "back"}, {LAB_ALGORITHM, "algorithm"}, {LAB_COMPARE, "compare"},
    {LAB_WALL, "wall"},      {LAB_NEW_MAP, "maze"},        {LAB_LINE, "line"},
    {LAB_CAPTION, "cells"},  {LAB_EXHIBIT, "routines"},    {LAB_BRUSH, "brush"},
    {LAB_SAVE, "save"},      {LAB_PLAY_MAP, "play map"},   {LAB_QUIT, "leave"},
};

static const struct key_hint lesson_hints[] = {
    {LAB_PAINT, "go on"},    {LAB_PLAY, "play"},  {LAB_STEP, "step"},
    {LAB_STEP_BACK, "back"}, {LAB_LINE, "line"},  {LAB_CAPTION, "cells"},
    {LAB_HELP, "help"},      {LAB_QUIT, "leave"}, {LAB_PREVIOUS_PAGE, "previous page"},
};

static const struct key_hint asking_hints[] = {{LAB_NEXT_PAGE, "skip"},
                                               {LAB_PREVIOUS_PAGE, "previous page"},
                                               {LAB_HELP, "help"},
                                               {LAB_QUIT, "leave"}};

static const struct key_hint pen_hints[] = {{LAB_PEN, "lift the pen"},
                                            {LAB_BRUSH, "brush"},
                                            {LAB_UNDO, "undo the stroke"},
                                            {LAB_HELP, "help"}};

static void draw_hints(const struct lab *lab, struct canvas *canvas)
{
    struct point at = {1, canvas->rows - 1};
    struct pen lead = PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_BOLD);
    const struct key_hint *hints = free_hints;
    int32_t count = COUNT_OF(free_hints);
    if (lab->pen_is_down) {
        at.x = canvas_printf(canvas, at.x, at.y, lead, "Moving paints %s.  ",
                             letter_look(lab->brush)->name);
        hints = pen_hints;
        count = COUNT_OF(pen_hints);
    } else if (lab->course.phase == COURSE_ASKING) {
        at.x = canvas_text(canvas, at.x, at.y, lead, "Press a number to answer.  ");
        hints = asking_hints;
        count = COUNT_OF(asking_hints);
    } else if (lab->course.lesson != NULL) {
        hints = lesson_hints;
        count = COUNT_OF(lesson_hints);
    }
    keymap_draw_hints(&lab_keymap, lab->settings, canvas, at, hints, count);
}

/* It covers the line about the cursor, and grows upwards if it must. */
static void draw_notice(const struct lab *lab, struct canvas *canvas, int32_t stage_rows)
{
    struct pen pen = PEN(COLOUR_YELLOW, COLOUR_DEFAULT, PEN_BOLD);
    struct box box = {1, 0, canvas->columns - 2, 0};
    box.height = int_min(canvas_paragraph(canvas, box, pen, lab->notice), MAX_NOTICE_ROWS);
    box.y = stage_rows - box.height;
    canvas_fill(canvas, (struct box){0, box.y, canvas->columns, box.height}, ' ', pen);
    canvas_paragraph(canvas, box, pen, lab->notice);
}

static void draw_signs(struct canvas *canvas, struct box box)
{
    int32_t y = box.y;
    for (int32_t role = CELL_COUNT - 1; role > CELL_PLAIN; role--, y++) {
        canvas_printf(canvas, box.x, y, role_looks[role].pen, "%c%s", role_looks[role].sign,
                      role == CELL_JUMPED ? "< " : "12");
        canvas_text(canvas, box.x + 4, y, INK(COLOUR_DEFAULT), role_looks[role].name);
    }
    canvas_paragraph(canvas, (struct box){box.x, y + 1, box.width, box.height}, INK(COLOUR_DEFAULT),
                     "S is the start and B the goal. :5 costs 5 to enter. A number too long for "
                     "its cell shows its last digits; the cursor tells all of it.");
}

static void draw_help(const struct lab *lab, struct canvas *canvas)
{
    struct box window = {(canvas->columns - HELP_COLUMNS) / 2, (canvas->rows - HELP_ROWS) / 2,
                         HELP_COLUMNS, HELP_ROWS};
    struct box inside = {window.x + 2, window.y + 1, window.width - 4, window.height - 3};
    canvas_window(canvas, window, INK(COLOUR_SILVER), lab->help_page == 1 ? "Keys" : "Signs");
    if (lab->help_page == 1) {
        struct keymap without_cursor = lab_keymap;
        without_cursor.count = LAB_UP;
        keymap_draw_help(&without_cursor, lab->settings, canvas, inside, 0);
    } else {
        struct box half = {inside.x, inside.y, inside.width / 2 - 2, inside.height};
        draw_signs(canvas, half);
        half.x += inside.width / 2;
        keymap_draw_help(&lab_keymap, lab->settings, canvas, half, LAB_UP);
    }
    canvas_text(canvas, inside.x, inside.y + inside.height, INK(COLOUR_GREY),
                "The digits answer a question, or paint a cost. Any key goes on.");
}

static void draw_all(struct lab *lab, struct canvas *canvas)
{
    char pace[COMMENTARY_ITEM_BYTES];
    autoplay_describe(&lab->autoplay, pace, sizeof pace);
    int32_t rows = canvas->rows - 1;
    if (lab->course.lesson != NULL) {
        rows -= course_rows(&lab->course, canvas);
        course_draw(&lab->course, canvas, rows);
    }
    struct stage stage = {.exhibit = &lab->exhibit,
                          .camera = &lab->camera,
                          .cursor = lab->cursor,
                          .shows_cursor = lab->shows_cursor,
                          .hides_queue = lab->course.phase == COURSE_ASKING,
                          .focus = lab->focus,
                          .pace = pace};
    stage_draw(&stage, canvas, rows);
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
    /* Only drawing tells how large the cells are. Narrow ones suit arrows better than numbers. */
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
