/* What all the screens of a match share: their keys, the data that they draw, and some pieces. */
#ifndef REDOUBT_VIEW_VERSUS_MATCH_VIEW_H
#define REDOUBT_VIEW_VERSUS_MATCH_VIEW_H

#include "model/lobby.h"
#include "model/public_board.h"
#include "view/common/display_text.h"
#include "view/widgets/keymap.h"

/* The keys of a PvP match, besides those of the game and of lists. */
enum versus_action {
    VERSUS_WATCH_NEXT,
    VERSUS_WATCH_PREVIOUS,
    VERSUS_SCORES,
    VERSUS_CHAT,

    /* In the lobby alone. */
    VERSUS_BOT,
    VERSUS_ALL_BOTS,
    VERSUS_REMOVE,
    VERSUS_ACTION_COUNT,
};

extern const struct keymap versus_keymap;

/* The same without the lobby's, for the help over a board. */
extern const struct keymap versus_board_keymap;

/* All is borrowed, and the owner keeps it up to date. */
struct match_view {
    const struct settings *settings;
    const struct client_status *status;
    const struct setup *setup; /* NULL until the game is loaded, like the content */
    const struct content *content;
    const struct public_board *rival; /* it may be empty, or of a seat watched earlier */
    const char *address;              /* of the host; NULL to hide it */
    const char *replay_news;          /* what has become of the replay; or NULL */
};

/* "3rd" */
struct display_text match_view_ordinal(int32_t place);

const char *match_view_name(const struct match_view *view, int32_t seat);
enum colour match_view_seat_colour(int32_t seat);

/* Whether this player has a seat and is still in the match. */
bool match_view_is_playing(const struct match_view *view);

/* The latest chat that fits, wrapped, with the newest at the bottom. */
void match_view_draw_chat(const struct match_view *view, struct canvas *canvas, struct box box);

#endif
