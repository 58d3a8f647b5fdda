#include "ui/guide.h"

#include "cli/shared_flags.h"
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

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    return user_run_screen(arguments, guide_run, error);
}

const struct subcommand guide_subcommand = {
    .name = "guide",
    .summary = "Read the tower guide and the bestiary",
    .description = "Every tower, enemy, status, Block, tile and relic, with figures taken from "
                   "the content itself. In a game, ? and then Tab opens the same book.",
    .groups = {&screen_flags},
    .run = run,
};
