/*
 * A match from its lobby to its result, as a state machine: the client's status and keys in,
 * requests and a picture out. While the player has a board it wraps the game screen, whose requests
 * its owner serves as usual.
 */
#ifndef REDOUBT_VIEW_VERSUS_SCREEN_H
#define REDOUBT_VIEW_VERSUS_SCREEN_H

#include "view/versus/alerts.h"
#include "view/versus/lobby.h"
#include "view/versus/rival.h"
#include "view/widgets/text_field.h"

enum {
    VERSUS_LINE_BYTES = 200,
};

enum versus_window {
    VERSUS_WINDOW_NONE,
    VERSUS_WINDOW_SENDS,
    VERSUS_WINDOW_SCORES,
    VERSUS_WINDOW_LEAVE,
    VERSUS_WINDOW_FALLEN,
    VERSUS_WINDOW_STAND_IN,
};

/* A line of chat that is being typed. */
struct chat_draft {
    bool is_open;
    bool is_for_team;
    struct text_field field;
};

struct versus_screen {
    struct match_view match_view;

    /* Borrowed, and NULL until its board has come. */
    struct game_screen *game;        /* the player's own; in co-op a spectator has it too */
    struct game_screen *friend_game; /* of the seat that versus_screen_friend() names */

    struct rival_view rival; /* the owner asks the host for what this shows */
    struct lobby_page lobby;
    struct alerts alerts;
    struct chat_draft draft;
    bool wants_rematch;

    enum versus_window window;
    struct list seats;
    struct list sends;

    /* As last refreshed. */
    enum phase phase;
    int32_t report_number; /* of the stand-in's */
    bool has_finished;
    bool was_playing;
    bool was_rival_standing;

    bool rings_bell;
    struct display_text badge;
    struct display_text friend_badge;
    char hints[VERSUS_LINE_BYTES];
    char friend_hints[VERSUS_LINE_BYTES];
};

/* It must not move afterwards. `watched` may be NONE. */
void versus_screen_init(struct versus_screen *screen, struct match_view match_view,
                        int32_t watched);

/* Before a rematch: forgets the game and its screens, but not a commander or a half-typed line. */
void versus_screen_restart(struct versus_screen *screen);

/* After each change to `match_view` or to a game screen. Returns what to tell the key guard. */
struct focus_change versus_screen_refresh(struct versus_screen *screen);

/* The teammate whose whole board is to be shown, or NONE. */
int32_t versus_screen_friend(const struct versus_screen *screen);

struct focus versus_screen_focus(const struct versus_screen *screen);
struct versus_request versus_screen_press(struct versus_screen *screen, struct key key);

void versus_screen_draw(struct versus_screen *screen, struct canvas *canvas);

#endif
