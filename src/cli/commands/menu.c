/* `redoubt menu`, and the subcommands that only open one of its entries. */
#include "ui/menu/menu.h"
#include "cli/shared_flags.h"
#include "ui/play.h"

static enum exit_status run_screen(const struct arguments *arguments, app_screen *screen,
                                   struct error *error)
{
    struct app app;
    screen_flags_read(&app, arguments);
    if (!content_files_check(app.content, error) || !app_open_terminal(&app, error)) {
        return EXIT_UNUSABLE;
    }
    bool done = screen(&app, error);
    app_close_terminal(&app);
    return done ? EXIT_OK : EXIT_UNUSABLE;
}

static enum exit_status run_menu(const struct arguments *arguments, struct error *error)
{
    return run_screen(arguments, menu_run, error);
}

const struct subcommand menu_subcommand = {
    .name = "menu",
    .summary = "The title screen, which is also what no command gives",
    .description =
        "Opens the menu: continue, tutorial, new game, daily, lab, multiplayer, replays, "
        "scores, guide, mods and options.",
    .groups = {&content_flags, &screen_flags},
    .run = run_menu,
};

static enum exit_status run_tutorial(const struct arguments *arguments, struct error *error)
{
    return run_screen(arguments, tutorial_run, error);
}

const struct subcommand tutorial_subcommand = {
    .name = "tutorial",
    .summary = "Learn towers, mazes, camps, tiles and waves, in ten minutes",
    .description = "Three small games with a coach, as in the menu. Page Down passes over a task. "
                   "Nothing is saved.",
    .groups = {&content_flags, &screen_flags},
    .run = run_tutorial,
};

static enum exit_status run_guide(const struct arguments *arguments, struct error *error)
{
    return run_screen(arguments, guide_run, error);
}

const struct subcommand guide_subcommand = {
    .name = "guide",
    .summary = "Read the tower guide and the bestiary",
    .description = "Every tower, enemy, status, Block, tile and relic, with figures taken from "
                   "the content itself. In a game, ? and then Tab opens the same book.",
    .groups = {&content_flags, &screen_flags},
    .run = run_guide,
};

static enum exit_status run_options(const struct arguments *arguments, struct error *error)
{
    return run_screen(arguments, options_run, error);
}

const struct subcommand options_subcommand = {
    .name = "options",
    .summary = "Choose the palette, effects, frame rate and keys",
    .description = "Opens the options screen, as the menu does. Choices are kept in "
                   "$XDG_CONFIG_HOME/redoubt/settings.json, which may also be edited.",
    .groups = {&screen_flags},
    .run = run_options,
};
