#include "ui/guide.h"

#include "store/content_files.h"
#include "view/guide/guide.h"

bool guide_run(const struct user *user, struct error *error)
{
    struct content_loader loader = {0};
    if (!content_files_load(&loader, NULL, error)) {
        return false;
    }
    struct guide guide = {.content = &loader.content};
    bool is_open = true;
    while (is_open && !ui_is_quitting(user->ui)) {
        struct ui_event event = ui_next(user->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            guide_draw(&guide, ui_settings(user->ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            is_open = guide_press(&guide, ui_settings(user->ui), event.key);
        }
    }
    content_loader_free(&loader);
    return true;
}
