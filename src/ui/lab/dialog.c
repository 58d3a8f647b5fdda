#include "ui/lab/dialog.h"

#include "view/lab/screen.h"

bool lab_dialog_run(struct lab_seat *seat, struct dialog *dialog)
{
    struct ui *ui = seat->app->ui;
    enum dialog_outcome outcome = DIALOG_OPEN;
    while (outcome == DIALOG_OPEN && !ui_is_quitting(ui)) {
        struct ui_event event = ui_next(ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            lab_draw(&seat->lab, event.canvas);
            dialog_draw(dialog, ui_settings(ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            outcome = dialog_press(dialog, ui_settings(ui), event.key);
        }
    }
    return outcome == DIALOG_ACCEPTED;
}

int32_t lab_choose(struct lab_seat *seat, const char *title, const char *note,
                   const struct list_item items[], int32_t count, int32_t selected)
{
    struct dialog dialog = {.title = title,
                            .note = note,
                            .items = items,
                            .list = {.count = count, .selected = selected}};
    return lab_dialog_run(seat, &dialog) ? dialog.list.selected : LAB_NO_CHOICE;
}
