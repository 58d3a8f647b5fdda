/* Questions that are put over the lab's screen. Each returns once it is answered or dismissed. */
#ifndef REDOUBT_UI_LAB_DIALOG_H
#define REDOUBT_UI_LAB_DIALOG_H

#include "ui/ui.h"
#include "view/lab/lab.h"
#include "view/widgets/dialog.h"

enum {
    LAB_NO_CHOICE = -1,
};

/* A player in the lab. */
struct lab_seat {
    const struct app *app;
    struct lab lab;
    char map_name[DIALOG_TEXT_BYTES]; /* as it was last saved, or empty */
};

/* False if it was dismissed, or the program is ending. */
bool lab_dialog_run(struct lab_seat *seat, struct dialog *dialog);

/* The index of the item chosen, or LAB_NO_CHOICE. `note` may be NULL. */
int32_t lab_choose(struct lab_seat *seat, const char *title, const char *note,
                   const struct list_item items[], int32_t count, int32_t selected);

#endif
