/* What a player asks of the host: some things at once, and choices whenever they change. */
#include <string.h>

#include "base/text.h"
#include "net/client/client.h"
#include "net/client/state.h"

void client_set_ready(struct client *client, bool ready)
{
    client->is_ready = ready;
    client->has_sent_choices = false;
}

bool client_watch(struct client *client, int32_t seat, struct area area)
{
    bool differs = seat != client->watch.watch.seat ||
                   memcmp(&area, &client->watch.watch.area, sizeof area) != 0;
    client->watch.watch.seat = seat;
    client->watch.watch.area = area;
    client->has_sent_choices &= !differs;
    return differs;
}

/* Dropped while there is no connection, or if the host could not read it. */
static void send_now(struct client *client, const struct message *message)
{
    if (client->transport == TRANSPORT_OPEN &&
        (client_is_extended(client) || !message_is_extension(message->kind))) {
        message_write(&client->out, message);
    }
}

void client_fill_seat(struct client *client, int32_t seat, bool with_bot)
{
    send_now(client, &(struct message){.kind = MESSAGE_FILL, .fill = {seat, with_bot}});
}

void client_move_to_seat(struct client *client, int32_t seat)
{
    if (seat >= 0 && seat < client->status.lobby.seat_count) {
        send_now(client, &(struct message){.kind = MESSAGE_MOVE, .seat = seat});
    }
}

void client_remove(struct client *client, const char *name)
{
    struct message message = {.kind = MESSAGE_REMOVE};
    text_copy(message.name, sizeof message.name, name);
    send_now(client, &message);
}

static void say(struct client *client, enum message_kind kind, const char *text)
{
    struct message message = {.kind = kind};
    text_sanitize(message.chat.text, sizeof message.chat.text, text);
    send_now(client, &message);
    if (client->transport != TRANSPORT_OPEN) {
        chat_add(&client->status.chat,
                 &(struct chat_line){.seat = NONE, .text = "Not sent: there is no connection."});
    }
}

void client_say(struct client *client, const char *text)
{
    say(client, MESSAGE_SAY, text);
}

void client_say_to_team(struct client *client, const char *text)
{
    say(client, MESSAGE_TEAM_SAY, text);
}

void client_choose_commander(struct client *client, const char *name)
{
    text_sanitize(client->commander, sizeof client->commander, name);
    text_copy(client->replica.commander, sizeof client->replica.commander, client->commander);
    replica_ask_commander(&client->replica);
}

static bool is_in_party(const struct client *client)
{
    return client_is_coop(client) && client->status.seat != NONE;
}

bool client_move_cursor(struct client *client, struct point at)
{
    if (!is_in_party(client) || !client_has_cell(client, at) ||
        (client->has_cursor && point_equal(at, client->cursor))) {
        return false;
    }
    client->has_cursor = true;
    client->cursor = at;
    client->has_sent_cursor = false;
    return true;
}

void client_point(struct client *client, struct point at)
{
    if (is_in_party(client) && client_has_cell(client, at)) {
        send_now(client, &(struct message){.kind = MESSAGE_POINT, .cell.at = at});
    }
}

void client_vote_pause(struct client *client, bool wants_pause)
{
    if (is_in_party(client)) {
        send_now(client, &(struct message){.kind = MESSAGE_PAUSE, .flag = wants_pause});
    }
}

bool client_follow(struct client *client, int32_t seat)
{
    bool differs = seat != client->followed_seat;
    client->followed_seat = seat;
    return differs;
}

/* While the replay is on its way the wish waits, or the next lobby could cut the replay short. */
void client_ask_rematch(struct client *client, bool wants_rematch)
{
    enum rematch *rematch = &client->status.rematch;
    if (*rematch == (wants_rematch ? REMATCH_OFFERED : REMATCH_ASKED)) {
        *rematch = wants_rematch ? REMATCH_ASKED : REMATCH_OFFERED;
        if (client->fetch_state != FETCH_UNDER_WAY) {
            send_now(client, &(struct message){.kind = MESSAGE_REMATCH, .flag = wants_rematch});
        }
    }
}

void client_command(struct client *client, const struct command *command)
{
    replica_ask(&client->replica, command);
}

void client_seat_player(struct client *client, struct player player)
{
    client->replica.bot = player;
    client->replica.bot_pipelines = true;
}
