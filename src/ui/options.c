#include "ui/options.h"

#include "ui/keymaps.h"
#include "view/options/screen.h"

static void store(struct ui *ui, struct options_screen *screen)
{
    struct error cause;
    screen->error.text[0] = '\0';
    if (!ui_change_settings(ui, &screen->settings, &cause)) {
        error_format(&screen->error, "Not saved: %s", cause.text);
    }
}

bool options_run(const struct user *user, struct error *error)
{
    (void)error;
    struct ui *ui = user->ui;
    struct options_screen screen;
    options_init(&screen, ui_settings(ui), all_keymaps, all_keymap_count);
    enum form_outcome outcome = FORM_UNCHANGED;
    while (outcome != FORM_CLOSED && !ui_is_quitting(ui)) {
        struct ui_event event = ui_next(ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        outcome = event.kind == UI_KEY ? options_press(&screen, event.key) : FORM_UNCHANGED;
        if (event.kind == UI_DRAW) {
            options_draw(&screen, event.canvas);
        } else if (outcome == FORM_CHANGED) {
            store(ui, &screen);
        }
    }
    return true;
}
