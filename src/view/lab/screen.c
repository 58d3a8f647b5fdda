#include "view/lab/screen.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "view/lab/exhibit_view.h"
#include "view/lab/input.h"
#include "view/lab/legend.h"
#include "view/widgets/page.h"

enum {
    MAX_NOTICE_ROWS = 4,

    MENU_COLUMNS = 66,
    MENU_ROWS = 22,
    EMBLEM_RADIUS = 3,
    EMBLEM_CELL_COLUMNS = 3,
    MENU_HEAD_ROWS = 2 * EMBLEM_RADIUS + 2,
    MENU_NOTICE_ROWS = 2,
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
    struct pen lead = BOLD(COLOUR_GOLD);
    const struct key_hint *hints = free_hints;
    int32_t count = COUNT_OF(free_hints);
    if (lab->pen_is_down) {
        at.x = canvas_printf(canvas, at.x, at.y, lead, "Moving paints %s.  ",
                             letter_look(lab->brush)->name);
        hints = pen_hints;
        count = COUNT_OF(pen_hints);
    } else if (lab->progress.phase == LESSON_ASKING) {
        at.x = canvas_text(canvas, at.x, at.y, lead, "Press a number to answer.  ");
        hints = asking_hints;
        count = COUNT_OF(asking_hints);
    } else if (lab->progress.lesson != NULL) {
        hints = lesson_hints;
        count = COUNT_OF(lesson_hints);
    } else if (lab->draws_for_level) {
        hints = level_hints;
        count = COUNT_OF(level_hints);
    }
    keymap_draw_hints(&lab_keymap, lab->settings, canvas, at, hints, count);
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

static void draw_signs(struct canvas *canvas, struct box box)
{
    int32_t y = box.y;
    for (int32_t role = CELL_COUNT - 1; role > CELL_PLAIN; role--, y++) {
        canvas_printf(canvas, box.x, y, legend_pen(canvas, role_looks[role].pen), "%c%s",
                      role_looks[role].sign, role == CELL_JUMPED ? "< " : "12");
        canvas_text(canvas, box.x + 4, y, INK(COLOUR_DEFAULT), role_looks[role].name);
    }
    canvas_paragraph(canvas, (struct box){box.x, y + 1, box.width, box.height}, INK(COLOUR_DEFAULT),
                     "S is the start and B the goal. A route's arrows point to B. :5 costs 5 to "
                     "enter. A number too long for "
                     "its cell shows its last digits; the cursor tells all of it.");
}

static void draw_help(const struct lab *lab, struct canvas *canvas)
{
    struct box window = page_area(canvas);
    struct box inside = {window.x + 2, window.y + 1, window.width - 4, window.height - 3};
    canvas_modal_window(canvas, window, INK(COLOUR_SILVER), lab->help_page == 1 ? "Keys" : "Signs");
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
    if (lab->progress.lesson != NULL) {
        rows -= lesson_progress_rows(&lab->progress, canvas);
        lesson_progress_draw(&lab->progress, canvas, rows);
    }
    struct exhibit_view view = {.exhibit = &lab->exhibit,
                                .camera = &lab->camera,
                                .cursor = lab->cursor,
                                .shows_cursor = lab->shows_cursor,
                                .hides_queue = lab->progress.phase == LESSON_ASKING,
                                .focus = lab->focus,
                                .pace = pace};
    exhibit_view_draw(&view, canvas, rows);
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

static void draw_emblem(struct canvas *canvas, struct point corner)
{
    for (int32_t y = 0; y <= 2 * EMBLEM_RADIUS; y++) {
        for (int32_t x = 0; x <= 2 * EMBLEM_RADIUS; x++) {
            int32_t steps = int_abs(x - EMBLEM_RADIUS) + int_abs(y - EMBLEM_RADIUS);
            const struct role_look *look = &role_looks[steps == 0              ? CELL_ROUTE
                                                       : steps < EMBLEM_RADIUS ? CELL_TAKEN
                                                                               : CELL_WAITING];
            if (steps <= EMBLEM_RADIUS) {
                canvas_printf(canvas, corner.x + x * EMBLEM_CELL_COLUMNS, corner.y + y,
                              legend_pen(canvas, look->pen), " %c ", (char)('0' + steps));
            }
        }
    }
}

void lab_menu_init(struct lab_menu *menu, int32_t lesson_count)
{
    *menu = (struct lab_menu){.list.count = lesson_count + 2};
    MEMORY_NEW(menu->rows, menu->list.count);
    MEMORY_NEW(menu->items, menu->list.count);
    menu->items[0].label = "   The open lab: six searches, your own maps";
    menu->items[lesson_count + 1].label = "   The level editor: waves, medals, a trial by bot";
}

void lab_menu_free(struct lab_menu *menu)
{
    free(menu->rows);
    free(menu->items);
}

void lab_menu_set_lesson(struct lab_menu *menu, int32_t row, const char *title, bool is_readable)
{
    struct lab_menu_row *texts = &menu->rows[row];
    text_format(texts->label, sizeof texts->label, "%-2" PRId32 " %s", row, title);
    menu->items[row] = (struct list_item){texts->label, texts->score, !is_readable};
}

void lab_menu_finish_lesson(struct lab_menu *menu, int32_t right_answers, int32_t question_count)
{
    struct lab_menu_row *texts = &menu->rows[menu->list.selected];
    text_format(texts->score, sizeof texts->score, "%" PRId32 " of %" PRId32 " right",
                right_answers, question_count);
    menu->list.selected = (menu->list.selected + 1) % menu->list.count;
}

int32_t lab_menu_press(struct lab_menu *menu, const struct settings *settings, struct key key)
{
    menu->notice.text[0] = '\0';
    int32_t action = list_press(&menu->list, settings, key);
    if (action == KEYMAP_NO_ACTION && key.code >= '0' && key.code <= '9' &&
        (int32_t)(key.code - '0') < menu->list.count - 1) {
        menu->list.selected = (int32_t)(key.code - '0');
        return LIST_CHOOSE;
    }
    return action;
}

void lab_menu_draw(struct lab_menu *menu, const struct settings *settings, struct canvas *canvas)
{
    static const struct key_hint hints[] = {{LIST_CHOOSE, "open"}, {LIST_BACK, "leave"}};
    struct box box = {(canvas->columns - MENU_COLUMNS) / 2, (canvas->rows - MENU_ROWS) / 2,
                      MENU_COLUMNS, MENU_ROWS};
    draw_emblem(canvas, (struct point){box.x, box.y});
    int32_t indent = (2 * EMBLEM_RADIUS + 2) * EMBLEM_CELL_COLUMNS;
    canvas_text(canvas, box.x + indent, box.y + 1, BOLD(COLOUR_GOLD), "THE PATHFINDING LAB");
    canvas_paragraph(canvas,
                     (struct box){box.x + indent, box.y + 3, box.width - indent, MENU_HEAD_ROWS},
                     INK(COLOUR_DEFAULT),
                     "Run a search a step at a time, forwards or backwards. New to this? Begin "
                     "with lesson 1: each takes about five minutes.");
    int32_t list_rows = box.height - MENU_HEAD_ROWS - MENU_NOTICE_ROWS - 2;
    list_draw(&menu->list, canvas,
              (struct box){box.x, box.y + MENU_HEAD_ROWS, box.width, list_rows}, menu->items);
    canvas_paragraph(
        canvas,
        (struct box){box.x, box.y + MENU_HEAD_ROWS + list_rows, box.width, MENU_NOTICE_ROWS + 1},
        INK(COLOUR_YELLOW), menu->notice.text);
    keymap_draw_hints(&list_keymap, settings, canvas, (struct point){box.x, box.y + box.height - 1},
                      hints, COUNT_OF(hints));
}
