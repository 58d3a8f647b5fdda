#include "net/client/client.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/client/state.h"

enum {
    PING_GAP_MS = 1000,
};

struct client *client_new(const struct client_options *options, int64_t now_ms)
{
    struct client *client = memory_new(1, sizeof *client);
    client->hello = (struct hello){
        .protocol = PROTOCOL_VERSION,
        .rules = RULES_REVISION,
        .version = PACKAGE_VERSION,
        .role = options->role,
        .token = options->token,
    };
    text_sanitize(client->hello.name, ROSTER_NAME_BYTES, options->name);
    text_copy(client->hello.password, PASSWORD_BYTES,
              options->password != NULL ? options->password : "");
    text_copy(client->bot_name, BOT_NAME_BYTES, options->bot_name != NULL ? options->bot_name : "");
    text_copy(client->host_name, HOST_NAME_BYTES, options->host_name);
    client->status.seat = NONE;
    client->status.round_trip_ms = NONE;
    client->status.scores.target = NONE;
    client->status.scores.attacker = NONE;
    client->dismissal = NONE;
    client->wants_replay = options->wants_replay;
    client->replica.frame = options->frame;
    client->is_ready = options->bot_name != NULL || options->awaits_player;
    client->watch = (struct message){
        .kind = MESSAGE_WATCH,
        .watch = {options->watches ? options->watched_seat : NONE,
                  {0, 0, MAX_BOARD_SIDE, MAX_BOARD_SIDE}},
    };
    client->last_contact_ms = now_ms;
    client->connect_due_ms = now_ms;
    return client;
}

void client_free(struct client *client)
{
    replica_free(&client->replica);
    public_board_free(&client->rival);
    if (client->has_game) {
        replay_free(&client->game);
    }
    buffer_free(&client->game_text);
    buffer_free(&client->replay);
    buffer_free(&client->in);
    buffer_free(&client->out);
    buffer_free(&client->transfer);
    free(client);
}

void client_lose_connection(struct client *client, const char *cause, bool was_refused,
                            int64_t now_ms)
{
    if (client->transport == TRANSPORT_HANDSHAKE || client->transport == TRANSPORT_OPEN) {
        client_retry_or_fail(client, cause, was_refused, now_ms);
    }
    client->transport = TRANSPORT_CLOSED;
}

void client_receive(struct client *client, const void *bytes, size_t count, int64_t now_ms)
{
    buffer_append(&client->in, bytes, count);
    size_t offset = 0;
    while (client->transport == TRANSPORT_HANDSHAKE || client->transport == TRANSPORT_OPEN) {
        struct message message;
        enum read_result result = message_read(&client->in, &offset, &message);
        if (result == READ_INCOMPLETE) {
            break;
        }
        if (result != READ_WHOLE || !client_handle_message(client, &message, now_ms)) {
            error_format(&client->failure, "%s does not speak protocol %d of redoubt",
                         client->host_name, PROTOCOL_VERSION);
            client_end_connection(client, CONNECTION_FAILED);
        }
    }
    buffer_consume(&client->in, offset);
    client->status.resyncs = client->replica.resyncs;
}

static void begin_connection(struct client *client, int64_t now_ms)
{
    buffer_truncate(&client->in, 0);
    buffer_truncate(&client->out, 0);
    buffer_truncate(&client->transfer, 0);
    public_board_free(&client->rival);
    client->transport = TRANSPORT_HANDSHAKE;
    client->received_bytes = 0;
    client->acknowledged_bytes = 0;
    client->has_rival = false;
    client->has_sent_choices = false;
    client->last_message_ms = now_ms;
    client->ping_due_ms = now_ms;

    struct message message = {.kind = MESSAGE_HELLO, .hello = client->hello};
    if (client->has_game && client->status.lobby.phase != PHASE_LOBBY) {
        message.hello.role = JOIN_AS_RETURN;
    }
    message_write(&client->out, &message);
}

static void send_pending(struct client *client, int64_t now_ms)
{
    struct buffer *out = &client->out;
    if (client->acknowledged_bytes != client->received_bytes) {
        client->acknowledged_bytes = client->received_bytes;
        message_write(
            out, &(struct message){.kind = MESSAGE_RECEIVED, .number = client->received_bytes});
    }
    if (client->has_game && !client->has_sent_choices) {
        client->has_sent_choices = true;
        message_write(out, &client->watch);
        message_write(out, &(struct message){.kind = MESSAGE_READY, .ready = client->is_ready});
    }
    replica_send(&client->replica, out);
    if (now_ms >= client->ping_due_ms) {
        client->ping_due_ms = now_ms + PING_GAP_MS;
        message_write(out, &(struct message){.kind = MESSAGE_PING, .number = (uint64_t)now_ms});
    }
}

enum client_need client_advance(struct client *client, int64_t now_ms)
{
    bool is_connected =
        client->transport == TRANSPORT_HANDSHAKE || client->transport == TRANSPORT_OPEN;
    if (is_connected && now_ms - client->last_message_ms >= SILENCE_LIMIT_MS) {
        client_retry_or_fail(client, "it does not answer", false, now_ms);
    }
    switch (client->transport) {
    case TRANSPORT_CLOSING:
        client->transport = TRANSPORT_CLOSED;
        return CLIENT_NEEDS_HANG_UP;
    case TRANSPORT_CLOSED:
        if (client_status_has_ended(&client->status) || now_ms < client->connect_due_ms) {
            return CLIENT_NEEDS_NOTHING;
        }
        begin_connection(client, now_ms);
        return CLIENT_NEEDS_CONNECTION;
    case TRANSPORT_OPEN:
        send_pending(client, now_ms);
        return CLIENT_NEEDS_NOTHING;
    default:
        return CLIENT_NEEDS_NOTHING;
    }
}

int64_t client_deadline_ms(const struct client *client)
{
    if (client->transport == TRANSPORT_CLOSED) {
        return client_status_has_ended(&client->status) ? INT64_MAX : client->connect_due_ms;
    }
    return client->transport == TRANSPORT_OPEN ? client->ping_due_ms
                                               : client->last_message_ms + SILENCE_LIMIT_MS;
}

struct buffer *client_output(struct client *client)
{
    return &client->out;
}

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

void client_fill_seat(struct client *client, int32_t seat, bool with_bot)
{
    if (client->transport == TRANSPORT_OPEN) {
        message_write(&client->out,
                      &(struct message){.kind = MESSAGE_FILL, .fill = {seat, with_bot}});
    }
}

void client_remove(struct client *client, const char *name)
{
    if (client->transport == TRANSPORT_OPEN) {
        struct message message = {.kind = MESSAGE_REMOVE};
        text_copy(message.name, sizeof message.name, name);
        message_write(&client->out, &message);
    }
}

void client_say(struct client *client, const char *text)
{
    if (client->transport == TRANSPORT_OPEN) {
        struct message message = {.kind = MESSAGE_SAY};
        text_sanitize(message.chat.text, sizeof message.chat.text, text);
        message_write(&client->out, &message);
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

const struct client_status *client_status(const struct client *client)
{
    return &client->status;
}

struct frame_notes client_notes(const struct client *client)
{
    return client->replica.notes;
}

struct token client_token(const struct client *client)
{
    return client->hello.token;
}

struct fetch client_fetch(const struct client *client)
{
    struct fetch fetch = {.state = client->fetch_state, .text = &client->replay};
    if (client->fetch_state == FETCH_UNDER_WAY) {
        fetch.done_pct =
            int_saturate((int64_t)(100 * (uint64_t)client->transfer.length / client->replay_bytes));
    }
    return fetch;
}

int32_t client_join_count(const struct client *client)
{
    return client->join_count;
}

bool client_is_done(const struct client *client)
{
    return client_status_has_ended(&client->status) && client->fetch_state != FETCH_UNDER_WAY;
}

const struct error *client_failure(const struct client *client)
{
    return &client->failure;
}

int32_t client_dismissal(const struct client *client)
{
    return client->dismissal;
}

/* If everyone is ready, the match may have started without this client knowing yet. */
static bool may_have_started(const struct client *client)
{
    const struct lobby *lobby = &client->status.lobby;
    bool are_all_ready = client->is_ready;
    for (int32_t seat = 0; seat < lobby->seat_count; seat++) {
        are_all_ready &= seat == client->status.seat || lobby->seats[seat].ready;
    }
    return are_all_ready;
}

/* A seat in a lobby is freed on disconnection. A host that went silent may still hold one. */
bool client_is_seat_gone(const struct client *client)
{
    const struct client_status *status = &client->status;
    if (status->connection == CONNECTION_FAILED) {
        return client->dismissal != NONE || client->was_refused;
    }
    if (status->lobby.seat_count == 0) {
        return false;
    }
    if (status->seat == NONE || status->lobby.phase == PHASE_FINISHED) {
        return true;
    }
    return status->lobby.phase == PHASE_LOBBY ? !may_have_started(client)
                                              : status->scores.seats[status->seat].place > 0;
}

const struct setup *client_setup(const struct client *client)
{
    return client->has_game ? &client->game.setup : NULL;
}

const struct content *client_content(const struct client *client)
{
    return client->has_game ? &client->game.loader.content : NULL;
}

const struct content_loader *client_loader(const struct client *client)
{
    return client->has_game ? &client->game.loader : NULL;
}

struct board *client_board(const struct client *client)
{
    return client->replica.board;
}

const struct public_board *client_rival(const struct client *client)
{
    return client->has_rival ? &client->rival : NULL;
}

void client_say_to_team(struct client *client, const char *text)
{
    (void)client, (void)text;
}

void client_move_to_seat(struct client *client, int32_t seat)
{
    (void)client, (void)seat;
}

void client_choose_commander(struct client *client, const char *name)
{
    (void)client, (void)name;
}

bool client_move_cursor(struct client *client, struct point at)
{
    (void)client, (void)at;
    return false;
}

void client_point(struct client *client, struct point at)
{
    (void)client, (void)at;
}

void client_vote_pause(struct client *client, bool wants_pause)
{
    (void)client, (void)wants_pause;
}

bool client_follow(struct client *client, int32_t seat)
{
    (void)client, (void)seat;
    return false;
}

void client_ask_rematch(struct client *client, bool wants_rematch)
{
    (void)client, (void)wants_rematch;
}

void client_enter_rematch(struct client *client)
{
    (void)client;
}

const struct board *client_friend_board(const struct client *client)
{
    (void)client;
    return NULL;
}
