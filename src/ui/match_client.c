#include "ui/match_client.h"

#include "base/text.h"

void match_client_init(struct match_client *match, struct match_view view,
                       struct client_options *options)
{
    *match = (struct match_client){.status.seat = NONE};
    view.status = &match->status;
    view.rival = &match->rival;
    versus_screen_init(&match->screen, view, options->watches ? options->watched_seat : NONE);
    if (options->commander != NULL) {
        text_copy(match->screen.lobby.commander, sizeof match->screen.lobby.commander,
                  options->commander);
    }
    options->frame = &match->observer;
    options->friend_frame = &match->friend_observer;
    options->stays = true;
}

static void forget_friend(struct match_client *match)
{
    if (match->screen.friend_game != NULL) {
        game_screen_free(match->screen.friend_game);
        match->screen.friend_game = NULL;
    }
    frame_free(&match->friend_frame);
    frame_free(&match->friend_observer);
    match->has_new_friend_frame = false;
}

void match_client_free(struct match_client *match)
{
    forget_friend(match);
    frame_free(&match->observer);
    public_board_free(&match->rival);
}

bool match_client_read(struct match_client *match, const struct client *client, struct frame *frame)
{
    match->status = *client_status(client);
    match->screen.match_view.setup = client_setup(client);
    match->screen.match_view.content = client_content(client);
    if (match->screen.rival.seat == NONE) {
        public_board_free(&match->rival);
    } else if (client_rival(client) != NULL) {
        public_board_copy(&match->rival, client_rival(client));
    }
    if (client_friend_board(client) != NULL) {
        frame_publish(&match->friend_frame, &match->friend_observer, client_friend_board(client));
        match->has_new_friend_frame = true;
    }
    if (client_board(client) == NULL) {
        return false;
    }
    match->screen.match_view.history = &frame->history;
    match->observer.notes = client_notes(client);
    frame_publish(frame, &match->observer, client_board(client));
    return true;
}

enum game_screen_kind match_client_game_kind(const struct match_client *match)
{
    return match->status.seat != NONE ? GAME_VERSUS : GAME_WATCHED;
}

struct focus_change match_client_refresh(struct match_client *match)
{
    struct versus_screen *screen = &match->screen;
    if (match->has_new_friend_frame) {
        if (screen->friend_game == NULL) {
            screen->friend_game = game_screen_new(GAME_WATCHED, screen->match_view.settings);
            game_screen_set_seat(screen->friend_game, versus_screen_friend(screen));
        }
        game_screen_show(screen->friend_game, &match->friend_frame);
        match->has_new_friend_frame = false;
    }
    return versus_screen_refresh(screen);
}

static void fill_seats(const struct match_client *match, struct client *client,
                       struct versus_request request)
{
    for (int32_t seat = 0; seat < match->status.lobby.seat_count; seat++) {
        if (request.seat == seat || request.seat == NONE) {
            client_fill_seat(client, seat, request.yes);
        }
    }
}

/* A teammate's board is followed whole, and any other is watched. */
static bool ask_for_shown_board(struct match_client *match, struct client *client)
{
    struct versus_screen *screen = &match->screen;
    int32_t friend = versus_screen_friend(screen);
    bool has_changed = client_follow(client, friend);
    if (has_changed) {
        forget_friend(match);
    }
    /* They are for a pace, which is the host's to set. */
    for (struct game_request ignored;
         screen->friend_game != NULL && game_screen_next_request(screen->friend_game, &ignored);) {
    }
    int32_t watched = friend == NONE ? screen->rival.seat : NONE;
    return client_watch(client, watched, rival_area(&screen->rival)) || has_changed;
}

bool match_client_pass(struct match_client *match, struct client *client,
                       struct versus_request request)
{
    switch (request.kind) {
    case VERSUS_REQUEST_READY:
        client_set_ready(client, request.yes);
        break;
    case VERSUS_REQUEST_FILL:
        fill_seats(match, client, request);
        break;
    case VERSUS_REQUEST_REMOVE:
        client_remove(client, request.text);
        break;
    case VERSUS_REQUEST_MOVE:
        client_move_to_seat(client, request.seat);
        break;
    case VERSUS_REQUEST_COMMANDER:
        client_choose_commander(client, request.text);
        break;
    case VERSUS_REQUEST_SAY:
        (request.yes ? client_say_to_team : client_say)(client, request.text);
        break;
    case VERSUS_REQUEST_REMATCH:
        client_ask_rematch(client, request.yes);
        break;
    case VERSUS_REQUEST_RESIGN:
        client_command(client,
                       &(struct command){.kind = COMMAND_RESIGN, .seat = match->status.seat});
        break;
    case VERSUS_REQUEST_CLAIM:
        client_command(client, &(struct command){.kind = COMMAND_RESIGN,
                                                 .seat = match->status.seat,
                                                 .what = CLAIM_OF_WIN});
        break;
    case VERSUS_REQUEST_LEAVE:
    case VERSUS_REQUEST_NONE:
        break;
    }
    bool has_asked = match->screen.match_view.setup != NULL && ask_for_shown_board(match, client);
    return has_asked || request.kind != VERSUS_REQUEST_NONE;
}

bool match_client_pass_game(struct client *client, const struct game_request *request)
{
    switch (request->kind) {
    case GAME_REQUEST_COMMAND:
        client_command(client, &request->command);
        return true;
    case GAME_REQUEST_CURSOR:
        return client_move_cursor(client, request->at);
    case GAME_REQUEST_POINT:
        client_point(client, request->at);
        return true;
    case GAME_REQUEST_PAUSE_VOTE:
        client_vote_pause(client, request->pace.paused);
        return true;
    default:
        return false;
    }
}

bool match_client_wants_next_lobby(const struct match_client *match)
{
    return match->status.rematch == REMATCH_OPEN &&
           (match->screen.wants_rematch || match->status.waits.queue_place > 0);
}

void match_client_enter_next_lobby(struct match_client *match, struct client *client)
{
    forget_friend(match);
    public_board_free(&match->rival);
    versus_screen_restart(&match->screen);
    client_follow(client, NONE);
    client_enter_rematch(client);
    client_set_ready(client, false); /* to leave time for another team or commander */
    match->status = *client_status(client);
}
