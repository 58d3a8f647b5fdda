/* Whoever is at the terminal: what each screen needs that may start, keep or join a game. */
#ifndef REDOUBT_UI_USER_H
#define REDOUBT_UI_USER_H

#include "cli/arguments.h"
#include "store/store.h"
#include "ui/ui.h"

struct user {
    struct ui *ui;
    struct store store;
    bool has_store; /* false where there is no home to keep one in */
    bool threaded;
    const char *painter; /* as --painter gave it, or NULL */
    const char *host;    /* the ADDR:PORT that a kiosk's admin has fixed, or NULL */
};

/* The user who ran a subcommand that has `screen_flags`. The terminal is not taken yet. */
void user_init(struct user *user, const struct arguments *arguments);

/* Takes the terminal. Give it back with ui_close(player->ui). */
bool user_open_terminal(struct user *user, struct error *error);

/* All of a subcommand that only opens one entry of the menu. */
enum exit_status user_run_screen(const struct arguments *arguments,
                                 bool (*entry)(const struct user *user, struct error *error),
                                 struct error *error);

static inline const struct store *user_store(const struct user *user)
{
    return user->has_store ? &user->store : NULL;
}

#endif
