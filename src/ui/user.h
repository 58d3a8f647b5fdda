/* Whoever is at the terminal: what each screen needs that may start, keep or join a game. */
#ifndef REDOUBT_UI_USER_H
#define REDOUBT_UI_USER_H

#include "cli/arguments.h"
#include "store/store.h"
#include "ui/ui.h"

struct player {
    struct ui *ui;
    struct store store;
    bool has_store; /* false where there is no home to keep one in */
    bool threaded;
    const char *painter; /* as --painter gave it, or NULL */
    const char *host;    /* the ADDR:PORT that a kiosk's admin has fixed, or NULL */
};

/* The user who ran a subcommand that has `screen_flags`. The terminal is not taken yet. */
void player_init(struct player *player, const struct arguments *arguments);

/* Takes the terminal. Give it back with ui_close(player->ui). */
bool player_open_terminal(struct player *player, struct error *error);

/* All of a subcommand that only opens one entry of the menu. */
enum exit_status player_visit(const struct arguments *arguments,
                              bool (*entry)(const struct player *player, struct error *error),
                              struct error *error);

static inline const struct store *player_store(const struct player *player)
{
    return player->has_store ? &player->store : NULL;
}

#endif
