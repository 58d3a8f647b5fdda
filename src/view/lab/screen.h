/* Draws the lab, and the menu that leads to it. */
#ifndef REDOUBT_VIEW_LAB_SCREEN_H
#define REDOUBT_VIEW_LAB_SCREEN_H

#include "view/lab/lab.h"
#include "view/widgets/list.h"

/* Records the layout in the lab, for scrolling and the mouse. */
void lab_draw(struct lab *lab, struct canvas *canvas);

struct lab_menu_row {
    char label[LESSON_TITLE_BYTES + 8];
    char score[LESSON_TITLE_BYTES];
};

/* A list under a picture of BFS: the open lab in row 0, lesson N in row N, and the level editor. */
struct lab_menu {
    struct lab_menu_row *rows;
    struct list_item *items;
    struct list list;
    struct error notice; /* shown until the next key */
};

void lab_menu_init(struct lab_menu *menu, int32_t lesson_count);
void lab_menu_free(struct lab_menu *menu);
void lab_menu_set_lesson(struct lab_menu *menu, int32_t row, const char *title, bool is_readable);

/* Shows the score beside the selected lesson, and selects the next. */
void lab_menu_finish_lesson(struct lab_menu *menu, int32_t right_answers, int32_t question_count);

/* As list_press(), and a digit chooses its row. */
int32_t lab_menu_press(struct lab_menu *menu, const struct settings *settings, struct key key);
void lab_menu_draw(struct lab_menu *menu, const struct settings *settings, struct canvas *canvas);

#endif
