#include "ui/user.h"

void user_init(struct user *user, const struct arguments *arguments)
{
    struct error ignored;
    *user = (struct user){
        .threaded = !arguments_has(arguments, "no-threads"),
        .painter = arguments_text(arguments, "painter", NULL),
    };
    user->has_store = store_for_user(&user->store, &ignored);
}

bool user_open_terminal(struct user *user, struct error *error)
{
    user->ui = ui_open(&(struct ui_options){.painter = user->painter}, error);
    return user->ui != NULL;
}

enum exit_status user_run_screen(const struct arguments *arguments,
                                 bool (*entry)(const struct user *user, struct error *error),
                                 struct error *error)
{
    struct user user;
    user_init(&user, arguments);
    if (!user_open_terminal(&user, error)) {
        return EXIT_UNUSABLE;
    }
    bool done = entry(&user, error);
    ui_close(user.ui);
    return done ? EXIT_OK : EXIT_UNUSABLE;
}
