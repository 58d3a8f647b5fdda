/* Whoever is at the terminal: what each screen needs that may start, keep or join a game. */
#ifndef REDOUBT_UI_USER_H
#define REDOUBT_UI_USER_H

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

/* Takes the terminal. Give it back with ui_close(player->ui). */
bool user_open_terminal(struct user *user, struct error *error);

static inline const struct store *user_store(const struct user *user)
{
    return user->has_store ? &user->store : NULL;
}

static inline const char *user_folder(const struct user *user)
{
    return user->has_store ? user->store.folder : NULL;
}

#endif
