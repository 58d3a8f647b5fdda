/* The state of the versus screen, shared by its owner and by the files that make up the screen. */
#ifndef REDOUBT_VIEW_VERSUS_STATE_H
#define REDOUBT_VIEW_VERSUS_STATE_H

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
    VERSUS_WINDOW_RESIGN,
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
    struct match_alerts alerts;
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
    char report[STAND_IN_TEXT_BYTES + VERSUS_LINE_BYTES]; /* of the stand-in */
    struct display_text badge;
    struct display_text friend_badge;
    char hints[VERSUS_LINE_BYTES];
    char friend_hints[VERSUS_LINE_BYTES];
};

/* Whether the player defends a board of their own, against rivals. */
static inline bool versus_has_own_board(const struct versus_screen *screen)
{
    return screen->game != NULL && match_view_kind(&screen->match_view) != MATCH_COOP &&
           match_view_is_playing(&screen->match_view);
}

#endif
