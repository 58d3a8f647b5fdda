/* The screens of a match on a real client of the seeded network, with no terminal or threads. */
#ifndef REDOUBT_TESTS_CLIENT_SCREEN_H
#define REDOUBT_TESTS_CLIENT_SCREEN_H

#include "support/network.h"
#include "ui/match_client.h"

struct client_screen {
    struct network *network; /* borrowed */
    struct endpoint *endpoint;
    struct client *client;
    struct settings settings;
    struct match_client match;
    struct frame frame;
    struct game_screen *game;   /* NULL until the board has come */
    struct focus_change change; /* the latest */
    struct canvas canvas;       /* 80 x 24, ASCII and monochrome until changed */
    struct buffer text;
};

/* Adds a client to the network, which has not yet run for it. */
struct client_screen *client_screen_new(struct network *network, const char *name,
                                        enum join_role role);

/* The same, and runs the network until the game is loaded. */
struct client_screen *client_screen_join(struct network *network, const char *name,
                                         enum join_role role);

/* Before the network is freed, and after its last step. */
void client_screen_free(struct client_screen *player);

/* Does what the loop of a match does when it is woken, and draws. */
void client_screen_show(struct client_screen *player);

/* Runs the network, shows, and returns the screen as text, which lasts until the next call. */
const char *client_screen_look(struct client_screen *player, int duration_ms);

/* Returns what the key asked for. */
enum versus_request_kind client_screen_press(struct client_screen *player, struct key key);

/* Each character is a key: a newline is Enter, a tab Tab and \033 Escape. Then it shows. */
void client_screen_type(struct client_screen *player, const char *keys);

#endif
