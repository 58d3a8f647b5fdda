#include "net/client/client.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/client/state.h"

/* Sets all that belongs to one match as it is before the welcome. */
static void begin_match(struct client *client, struct frame *frame, struct frame *friend_frame)
{
    struct client_status *status = &client->status;
    *status = (struct client_status){
        .room = status->room,
        .seat = NONE,
        .round_trip_ms = status->round_trip_ms,
        .loaded_pct = NONE,
        .lobby.leader = NONE,
        .scores = {.target = NONE, .attacker = NONE},
        .chat = status->chat,
    };
    client->hello.match_id = 0;
    client->failure = (struct error){0};
    client->dismissal = NONE;
    client->join_count = 0;
    client->terms = (struct host_terms){0};
    client->has_game = false;
    client->replica = (struct replica){.frame = frame, .seat = NONE};
    text_copy(client->replica.commander, sizeof client->replica.commander, client->commander);
    client->friend = (struct replica){.frame = friend_frame, .seat = NONE, .is_followed = true};
    client->friend_seat = NONE;
    client->offers_rematch = false;
    client->fetch_state = FETCH_NONE;
    client->followed_seat = NONE;
    client->has_cursor = false;
}

static void free_match(struct client *client)
{
    replica_free(&client->replica);
    replica_free(&client->friend);
    public_board_free(&client->rival);
    if (client->has_game) {
        replay_free(&client->game);
    }
    buffer_free(&client->game_text);
    buffer_free(&client->replay);
}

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
    text_sanitize(client->commander, ID_BYTES,
                  options->commander != NULL ? options->commander : "");
    client->request = (struct service_request){.service = SERVICE_ROOM, .pass = options->pass};
    if (options->room != NULL) {
        client->asks_for_room = true;
        client->request.room = *options->room;
    }
    client->kept = options->kept;
    client->status.round_trip_ms = NONE;
    begin_match(client, options->frame, options->friend_frame);
    client->wants_replay = options->wants_replay;
    client->stays = options->stays;
    client->is_always_ready = options->bot_name != NULL || options->awaits_player;
    client->is_ready = client->is_always_ready;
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
    free_match(client);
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
    client->status.resyncs = client->replica.resyncs + client->friend.resyncs;
}

/* The host forgets them at each welcome. */
static void forget_what_was_sent(struct client *client)
{
    public_board_free(&client->rival);
    client->has_rival = false;
    client->has_sent_choices = false;
    client->has_sent_cursor = false;
    client->sent_followed_seat = NONE;
}

/* After the lobby it asks only to return, unless it is in the queue, where it wants to stay. */
static void begin_connection(struct client *client, int64_t now_ms)
{
    buffer_truncate(&client->in, 0);
    buffer_truncate(&client->out, 0);
    buffer_truncate(&client->transfer, 0);
    forget_what_was_sent(client);
    client->transport = TRANSPORT_HANDSHAKE;
    client->received_bytes = 0;
    client->acknowledged_bytes = 0;
    client->last_message_ms = now_ms;
    client->ping_due_ms = now_ms;

    if (client->asks_for_room) {
        message_write(&client->out,
                      &(struct message){.kind = MESSAGE_SERVICE, .service = client->request});
    }
    struct message message = {.kind = MESSAGE_HELLO, .hello = client->hello};
    if (client->status.waits.queue_place > 0) {
        message.hello.role = JOIN_AS_ANY;
    } else if (client->has_game && client->status.lobby.phase != PHASE_LOBBY) {
        message.hello.role = JOIN_AS_RETURN;
    }
    message_write(&client->out, &message);
}

static void empty_frame(struct frame *frame)
{
    if (frame != NULL) {
        frame_free(frame);
    }
}

/* The host's notices were about the match that is over. */
static void drop_notices(struct chat *chat)
{
    struct chat old = *chat;
    chat->total = 0;
    for (int32_t age = CHAT_KEPT_LINES - 1; age >= 0; age--) {
        const struct chat_line *line = chat_line_back(&old, age);
        if (line != NULL && line->name[0] != '\0') {
            chat_add(chat, line);
        }
    }
}

/* If the connection has broken since the lobby opened, the client joins that like a newcomer. */
void client_enter_rematch(struct client *client)
{
    if (client->status.rematch != REMATCH_OPEN) {
        return;
    }
    client->kept = client_kept_tokens(client);
    drop_notices(&client->status.chat);
    empty_frame(client->replica.frame);
    empty_frame(client->friend.frame);
    free_match(client);
    begin_match(client, client->replica.frame, client->friend.frame);
    forget_what_was_sent(client);
    client->status.connection = CONNECTION_LOADING;
    if (client->transport == TRANSPORT_OPEN) {
        client->awaits_welcome = true;
        message_write(&client->out, &(struct message){.kind = MESSAGE_ENTER});
    }
}

/* The host takes a cursor only from a player who has the board. */
static bool owes_cursor(const struct client *client)
{
    return client->has_cursor && !client->has_sent_cursor &&
           client->replica.state == REPLICA_IN_SYNC;
}

/* The seat to follow, once seats are settled and if it is a friend's; otherwise NONE. */
static int32_t friend_to_follow(const struct client *client)
{
    const struct client_status *status = &client->status;
    int32_t seat = client->followed_seat;
    if (status->lobby.phase == PHASE_LOBBY || status->seat == NONE || seat < 0 ||
        seat >= status->table.count) {
        return NONE;
    }
    struct seat own = status->table.items[status->seat];
    struct seat other = status->table.items[seat];
    return own.team == other.team && own.board != other.board ? seat : NONE;
}

/* Writes the choices that the host has not been told, as far as they are due. */
static void send_choices(struct client *client, int64_t now_ms)
{
    if (!client->has_game) {
        return;
    }
    if (!client->has_sent_choices) {
        client->has_sent_choices = true;
        message_write(&client->out, &client->watch);
        message_write(&client->out,
                      &(struct message){.kind = MESSAGE_READY, .ready = client->is_ready});
    }
    if (client->sent_followed_seat != friend_to_follow(client)) {
        client->sent_followed_seat = friend_to_follow(client);
        message_write(&client->out, &(struct message){.kind = MESSAGE_FOLLOW,
                                                      .seat = client->sent_followed_seat});
    }
    if (owes_cursor(client) && now_ms >= client->cursor_due_ms) {
        client->has_sent_cursor = true;
        client->cursor_due_ms = now_ms + CURSOR_GAP_MS;
        message_write(&client->out,
                      &(struct message){.kind = MESSAGE_CURSOR, .cell.at = client->cursor});
    }
}

static void earn_during_pause(struct client *client, int64_t now_ms)
{
    if (!client->status.waits.is_paused) {
        client->earned_ms = now_ms;
    }
    int64_t commands = (now_ms - client->earned_ms) / TICK_MS;
    client->earned_ms += commands * TICK_MS;
    replica_earn(&client->replica, int_saturate(commands));
}

static void send_pending(struct client *client, int64_t now_ms)
{
    struct buffer *out = &client->out;
    if (client->acknowledged_bytes != client->received_bytes) {
        client->acknowledged_bytes = client->received_bytes;
        message_write(
            out, &(struct message){.kind = MESSAGE_RECEIVED, .number = client->received_bytes});
    }
    send_choices(client, now_ms);
    earn_during_pause(client, now_ms);
    replica_send(&client->replica, out);
    if (now_ms >= client->ping_due_ms) {
        client->ping_due_ms = now_ms + ping_gap_ms(client_is_extended(client));
        message_write(out, &(struct message){.kind = MESSAGE_PING, .number = (uint64_t)now_ms});
    }
}

static int64_t stall_ms(const struct client *client)
{
    return client->last_message_ms + stall_limit_ms(client_is_extended(client));
}

enum client_need client_advance(struct client *client, int64_t now_ms)
{
    bool is_connected =
        client->transport == TRANSPORT_HANDSHAKE || client->transport == TRANSPORT_OPEN;
    if (is_connected && now_ms - client->last_message_ms >= SILENCE_LIMIT_MS) {
        client_retry_or_fail(client, "it does not answer", false, now_ms);
    }
    struct client_status *status = &client->status;
    status->is_host_stalled = client->transport == TRANSPORT_OPEN && now_ms >= stall_ms(client);
    status->retry_seconds = status->connection == CONNECTION_RECONNECTING
                                ? seconds_until(client_give_up_ms(client), now_ms)
                                : 0;
    client->advanced_ms = now_ms;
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

static int64_t earlier(int64_t a_ms, int64_t b_ms)
{
    return a_ms < b_ms ? a_ms : b_ms;
}

static int64_t open_deadline_ms(const struct client *client)
{
    int64_t due_ms = client->ping_due_ms;
    if (!client->status.is_host_stalled) {
        due_ms = earlier(due_ms, stall_ms(client));
    }
    if (owes_cursor(client)) {
        due_ms = earlier(due_ms, client->cursor_due_ms);
    }
    if (client->status.waits.is_paused && client->replica.sent != client->replica.asked) {
        due_ms = earlier(due_ms, client->earned_ms + TICK_MS);
    }
    return due_ms;
}

int64_t client_deadline_ms(const struct client *client)
{
    if (client->transport == TRANSPORT_OPEN) {
        return open_deadline_ms(client);
    }
    int64_t due_ms = client->last_message_ms + SILENCE_LIMIT_MS;
    if (client->transport == TRANSPORT_CLOSED) {
        due_ms = client_status_has_ended(&client->status) ? INT64_MAX : client->connect_due_ms;
    }
    bool counts_down = client->status.connection == CONNECTION_RECONNECTING;
    return counts_down ? earlier(due_ms, client->advanced_ms + 1000) : due_ms;
}

struct buffer *client_output(struct client *client)
{
    return &client->out;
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
    if (client->dismissal == DISMISSAL_REMOVED || client->dismissal == DISMISSAL_REPLACED) {
        return true;
    }
    if (status->connection == CONNECTION_FAILED && !client_may_be_resumed(client)) {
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

struct kept_tokens client_kept_tokens(const struct client *client)
{
    if (!client->has_game) {
        return client->kept;
    }
    struct kept_tokens kept = {0};
    int32_t count = 0;
    if (client_may_be_resumed(client) && !client_is_seat_gone(client)) {
        kept.items[count].match_id = client->welcome.match_id;
        memcpy(kept.items[count++].bytes, client->hello.token.bytes, TOKEN_BYTES);
    }
    for (int32_t i = 0; i < MAX_KEPT_TOKENS && count < MAX_KEPT_TOKENS; i++) {
        if (client->kept.items[i].match_id != client->welcome.match_id) {
            kept.items[count++] = client->kept.items[i];
        }
    }
    return kept;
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

const struct board *client_friend_board(const struct client *client)
{
    return client->friend_seat == client->followed_seat ? client->friend.board : NULL;
}
