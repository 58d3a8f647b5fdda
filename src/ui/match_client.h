/*
 * Joins the screens of a match to its client: what is copied out of the client for them, and what
 * they ask of it. It needs no terminal. Calls that take the client are made inside its monitor, and
 * are brief.
 */
#ifndef REDOUBT_UI_MATCH_CLIENT_H
#define REDOUBT_UI_MATCH_CLIENT_H

#include "net/client/client.h"
#include "view/versus/screen.h"

struct match_client {
    struct versus_screen screen; /* its `friend_game` is owned here, and its `game` is not */
    struct client_status status;
    struct public_board rival;
    struct frame friend_frame;
    bool has_new_friend_frame;

    /* The client writes to these. */
    struct frame observer;
    struct frame friend_observer;
};

/*
 * `view` lacks what comes from the client. Fills in those of the client's options that the screens
 * need. It must not move afterwards, and must outlive every use of the client but client_free().
 */
void match_client_init(struct match_client *match, struct match_view view,
                       struct client_options *options);
void match_client_free(struct match_client *match);

/* True if the client has a board, which is then published to `frame`. */
bool match_client_read(struct match_client *match, const struct client *client,
                       struct frame *frame);

/* The kind of game screen that suits that board. */
enum game_screen_kind match_client_game_kind(const struct match_client *match);

/* After each reading, once the game screen has been shown the frame. */
struct focus_change match_client_refresh(struct match_client *match);

/*
 * The first is for after every key and refresh, with or without a request, since it also tells the
 * client which board is on show. Both are true if the client has something to send.
 */
bool match_client_pass(struct match_client *match, struct client *client,
                       struct versus_request request);
bool match_client_pass_game(struct client *client, const struct game_request *request);

/* Whether the next lobby is open, and the player has asked for it or waits for a seat. */
bool match_client_wants_next_lobby(const struct match_client *match);

/* The owner first frees its game screen and its frame, which borrow from the finished match. */
void match_client_enter_next_lobby(struct match_client *match, struct client *client);

#endif
