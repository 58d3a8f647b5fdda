/* What a client does with each message from its host. */
#include "base/integer.h"
#include "base/suggest.h"
#include "base/text.h"
#include "core/snapshot/snapshot.h"
#include "net/board_view.h"
#include "net/client/state.h"

/* Whoever asks for quick play is ready for it; but in co-op there is a commander to choose. */
static void handle_room(struct client *client, const struct room_listing *room)
{
    client->is_ready |= room->is_quick && !room->is_coop && !client_is_in_room(client);
    client->status.room =
        (struct entered_room){.is_private = room->is_private, .is_quick = room->is_quick};
    text_copy(client->status.room.name, ROOM_NAME_BYTES, room->name);
}

/* From its welcome on, a client of a server calls again for the same room, and makes no other. */
static void keep_to_room(struct client *client)
{
    if (client_is_in_room(client)) {
        client->asks_for_room = true;
        client->request.room.choice = ROOM_EXISTING;
        text_copy(client->request.room.name, ROOM_NAME_BYTES, client->status.room.name);
    }
}

static bool handle_welcome(struct client *client, const struct welcome *welcome, int64_t now_ms)
{
    if (client->has_game && welcome->match_id != client->welcome.match_id) {
        error_format(&client->failure, "lost the host at %s: it has begun another match",
                     client->host_name);
        client_end_connection(client, CONNECTION_FAILED);
        return true;
    }
    if (!client->was_answered && welcome->seat == NONE &&
        client_try_kept_token(client, welcome->match_id, now_ms)) {
        return true;
    }
    keep_to_room(client);
    client->transport = TRANSPORT_OPEN;
    client->awaits_welcome = false;
    client->was_refused = false;
    client->was_answered = true;
    client->join_count += client->has_game;
    client->welcome = *welcome;
    client->hello.token = welcome->token;
    client->status.seat = welcome->seat;
    client->status.is_host_old = !client_is_extended(client);
    client->status.is_host_suspended = false;
    client->status.connection = client->has_game ? CONNECTION_JOINED : CONNECTION_LOADING;
    return !client->has_game || welcome->seat < client->game.setup.seats.count;
}

/* A spectator's bot, or that of a seat which the game lacks, is checked but never asked. */
static bool seat_bot(struct client *client)
{
    int32_t seat = int_clamp(client->status.seat, 0, client->game.setup.seats.count - 1);
    player_free(&client->replica.bot);
    return bot_take_seat(&client->replica.bot, seat, client->bot_name,
                         client->game.setup.seed + (uint64_t)seat, &client->game.loader.content,
                         &client->failure);
}

/* The seat changes only in a lobby, before there is a board. */
static bool handle_seat(struct client *client, const struct welcome *welcome)
{
    int32_t seat_count = client->status.lobby.seat_count;
    if (client->replica.board != NULL || (seat_count > 0 && welcome->seat >= seat_count)) {
        return false;
    }
    client->status.seat = welcome->seat;
    client->hello.token = welcome->token;
    client->has_sent_choices = false;
    if (client->hello.role == JOIN_AS_SPECTATE) {
        client->hello.role = JOIN_AS_ANY; /* so that its token counts */
    }
    return !client->has_game || client->bot_name[0] == '\0' || seat_bot(client);
}

/* Only a client that has the content can tell whether the name is right. */
static bool check_commander(struct client *client)
{
    const struct content *content = &client->game.loader.content;
    if (client->commander[0] == '\0' ||
        text_same(client->commander, client->game.setup.commander)) {
        return true;
    }
    if (!client_is_coop(client)) {
        chat_add(&client->status.chat,
                 &(struct chat_line){.seat = NONE,
                                     .text = "Outside co-op, the host chooses the commander."});
    } else if (content_find(content, SECTION_COMMANDERS, client->commander) == NONE) {
        struct suggestion suggestion = {.typed = client->commander};
        content_suggest_ids(content, 1U << SECTION_COMMANDERS, &suggestion);
        return error_set(&client->failure, "the game at %s has no commander \"%s\"%s",
                         client->host_name, client->commander, suggest_hint(&suggestion));
    }
    return true;
}

static bool handle_game(struct client *client)
{
    client->game_text = client->transfer;
    client->transfer = (struct buffer){0};
    client->has_game = game_text_read(&client->game, &client->game_text, client->welcome.start_hash,
                                      &client->failure);
    if (client->has_game) {
        client->status.table = client->game.setup.seats;
    }
    if (!client->has_game || !check_commander(client) ||
        (client->bot_name[0] != '\0' && !seat_bot(client))) {
        client_end_connection(client, CONNECTION_FAILED);
        return true;
    }
    int32_t seats = client->game.setup.seats.count;
    if (client->watch.watch.seat >= seats) {
        error_format(&client->failure, "cannot watch seat %d: this match has seats 0 to %d",
                     client->watch.watch.seat, seats - 1);
        client_end_connection(client, CONNECTION_FAILED);
        return true;
    }
    client->hello.match_id = client->welcome.match_id;
    client->status.connection = CONNECTION_JOINED;
    client->join_count++;
    return client->status.seat < seats && client->status.lobby.seat_count == seats;
}

/* Once it has all that it wants of the match. One who waits for a seat goes on waiting. */
static void stay_or_leave(struct client *client)
{
    if (!client->stays || !client->offers_rematch) {
        client_end_connection(client, CONNECTION_FINISHED);
        return;
    }
    bool asks = client->status.rematch == REMATCH_ASKED;
    message_write(&client->out, &(struct message){.kind = MESSAGE_REMATCH, .flag = asks});
}

static bool handle_end(struct client *client, uint64_t replay_bytes)
{
    if (client->status.connection == CONNECTION_FINISHED) {
        return false;
    }
    client->status.connection = CONNECTION_FINISHED;
    if (client->stays && client->offers_rematch) {
        client->status.rematch =
            client->status.waits.queue_place > 0 ? REMATCH_ASKED : REMATCH_OFFERED;
    }
    if (client->wants_replay && replay_bytes > 0) {
        client->fetch_state = FETCH_UNDER_WAY;
        client->replay_bytes = replay_bytes;
        message_write(&client->out, &(struct message){.kind = MESSAGE_FETCH});
    } else {
        stay_or_leave(client);
    }
    return true;
}

/* The text will be saved to a file, so it is checked to be a complete replay first. */
static bool handle_replay(struct client *client)
{
    struct source source = {"the host's replay", buffer_text(&client->transfer),
                            client->transfer.length};
    struct replay replay;
    if (client->fetch_state != FETCH_UNDER_WAY || source.length != client->replay_bytes ||
        !replay_read(&replay, source, NULL, &client->failure)) {
        return false;
    }
    bool is_complete = replay_is_complete(&replay);
    replay_free(&replay);
    if (is_complete) {
        client->replay = client->transfer;
        client->transfer = (struct buffer){0};
        client->fetch_state = FETCH_DONE;
        stay_or_leave(client);
    }
    return is_complete;
}

static bool load_board(struct client *client, struct replica *replica)
{
    struct board *board = snapshot_read(&client->game.setup, &client->game.loader.content,
                                        client->transfer.bytes, client->transfer.length);
    return board != NULL && replica_load(replica, board, &client->out);
}

static bool handle_transfer(struct client *client, enum transfer_kind kind)
{
    const struct buffer *bytes = &client->transfer;
    if (client->has_game == (kind == TRANSFER_GAME)) {
        return false;
    }
    if (kind == TRANSFER_GAME) {
        return handle_game(client);
    }
    if (kind == TRANSFER_REPLAY) {
        return handle_replay(client);
    }
    if (kind == TRANSFER_VIEW) {
        client->has_rival = board_view_read(bytes, &client->rival, &client->game.setup,
                                            &client->game.loader.content);
        return client->has_rival;
    }
    if (kind == TRANSFER_FRIEND) {
        /* The client may have stopped following while the snapshot was on its way. */
        return client->friend.state != REPLICA_LOADING || load_board(client, &client->friend);
    }
    client->replica.seat = client->status.seat;
    client->replica.bot.seat = client->status.seat;
    return load_board(client, &client->replica);
}

static bool handle_chunk(struct client *client, const struct chunk *chunk)
{
    buffer_append(&client->transfer, chunk->bytes, (size_t)chunk->length);
    client->received_bytes += (uint64_t)chunk->length;
    if (chunk->transfer == TRANSFER_GAME && client->terms.game_bytes > 0) {
        int64_t pct = 100 * (int64_t)client->transfer.length / client->terms.game_bytes;
        client->status.loaded_pct = int_min(int_saturate(pct), 100);
    }
    if (!chunk->is_last) {
        return client->transfer.length <= MAX_TRANSFER_BYTES;
    }
    bool is_valid = handle_transfer(client, chunk->transfer);
    buffer_truncate(&client->transfer, 0);
    return is_valid;
}

static bool handle_cursors(struct client *client, const struct message *message)
{
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        bool is_shown = message->cursors.seats >> seat & 1;
        struct point at = message->cursors.cells[seat];
        if (is_shown && (seat >= client->status.table.count || !client_has_cell(client, at))) {
            return false;
        }
        client->status.cursors[seat].is_shown = is_shown;
        client->status.cursors[seat].at = at;
    }
    return true;
}

static bool handle_pointed(struct client *client, int32_t seat, struct point at)
{
    if (seat >= client->status.table.count || !client_has_cell(client, at)) {
        return false;
    }
    struct seat_cursor *cursor = &client->status.cursors[seat];
    cursor->point_count = int_add(cursor->point_count, 1);
    cursor->pointed_at = at;
    return true;
}

static bool handle_seat_command(struct client *client, const struct message *message)
{
    int32_t seat = message->request.command.seat;
    if (client_is_coop(client)) {
        return seat < client->status.table.count &&
               replica_handle(&client->replica, message, &client->out);
    }
    return seat == client->friend_seat && replica_handle(&client->friend, message, &client->out);
}

/* The history in the friend's frame is of one board, so another friend starts it afresh. */
static bool handle_friend_sync(struct client *client, const struct message *message)
{
    if (message->seat >= client->status.table.count || client_is_coop(client)) {
        return false;
    }
    if (message->seat != client->friend_seat) {
        board_free(client->friend.board);
        client->friend.board = NULL;
        if (client->friend.frame != NULL) {
            frame_free(client->friend.frame);
        }
    }
    client->friend_seat = message->seat;
    replica_drop_sync(&client->friend);
    return message->seat == NONE || replica_handle(&client->friend, message, &client->out);
}

/* The host abandons any transfer, and sends nothing more of a match until the client enters. */
static bool handle_next_lobby(struct client *client)
{
    if (client->status.rematch == REMATCH_NONE || client->fetch_state == FETCH_UNDER_WAY) {
        return false;
    }
    client->is_ready = client->is_always_ready ||
                       (client->status.rematch == REMATCH_ASKED && client->status.seat != NONE);
    client->status.rematch = REMATCH_OPEN;
    client->status.waits.countdown = COUNTDOWN_NONE;
    buffer_truncate(&client->transfer, 0);
    return true;
}

static bool handle_extension(struct client *client, const struct message *message)
{
    struct client_status *status = &client->status;
    switch (message->kind) {
    case MESSAGE_TERMS:
        client->terms = message->terms;
        status->loaded_pct = client->has_game ? 100 : 0;
        return true;
    case MESSAGE_SEAT:
        return handle_seat(client, &message->welcome);
    case MESSAGE_WAITS:
        status->waits = message->waits;
        return true;
    case MESSAGE_CURSORS:
        return handle_cursors(client, message);
    case MESSAGE_POINTED:
        return handle_pointed(client, message->cell.seat, message->cell.at);
    case MESSAGE_STAND_IN: {
        int32_t number = int_add(status->stand_in_report.number, 1);
        status->stand_in_report = message->stand_in_report;
        status->stand_in_report.number = number;
        return true;
    }
    case MESSAGE_RESULT:
        if (message->end.result.seat_count != status->table.count) {
            return false;
        }
        status->result = message->end.result;
        client->offers_rematch = message->end.offers_rematch;
        return true;
    case MESSAGE_NEXT_LOBBY:
        return handle_next_lobby(client);
    case MESSAGE_SUSPENDED:
        status->is_host_suspended = true;
        return true;
    case MESSAGE_SEAT_COMMAND:
        return handle_seat_command(client, message);
    case MESSAGE_FRIEND_SYNC:
        return handle_friend_sync(client, message);
    case MESSAGE_FRIEND_HASH:
        return replica_handle(&client->friend, message, &client->out);
    default:
        return false;
    }
}

/* A change of teams makes everybody unready, which a bot has no key to answer. */
static void confirm_ready(struct client *client)
{
    const struct client_status *status = &client->status;
    if (client->is_always_ready && client->has_sent_choices && status->seat != NONE &&
        status->lobby.phase == PHASE_LOBBY && !status->lobby.seats[status->seat].ready &&
        seats_have_teams(&client->game.setup.seats)) {
        message_write(&client->out, &(struct message){.kind = MESSAGE_READY, .ready = true});
    }
}

static bool handle_message(struct client *client, const struct message *message, int64_t now_ms)
{
    struct client_status *status = &client->status;
    int32_t seats = status->lobby.seat_count;
    switch (message->kind) {
    case MESSAGE_LOBBY:
        if ((client->has_game && message->lobby.seat_count != seats) ||
            status->seat >= message->lobby.seat_count) {
            return false;
        }
        status->lobby = message->lobby;
        confirm_ready(client);
        return true;
    case MESSAGE_SCORES:
        status->scores = message->scores;
        return message->scores.seat_count == seats;
    case MESSAGE_CHAT:
    case MESSAGE_TEAM_CHAT:
        chat_add(&status->chat, &message->chat);
        return true;
    case MESSAGE_CHUNK:
        return handle_chunk(client, &message->chunk);
    case MESSAGE_PONG:
        status->round_trip_ms = (int32_t)(((uint64_t)now_ms - message->number) & INT32_MAX);
        client->retry_ms = 0;
        return true;
    case MESSAGE_FINISHED:
        return handle_end(client, message->number);
    case MESSAGE_TICK:
        status->tick = message->tick;
        return replica_handle(&client->replica, message, &client->out) &&
               replica_handle(&client->friend, message, &client->out);
    case MESSAGE_SYNC:
    case MESSAGE_COMMAND:
    case MESSAGE_REFUSED:
    case MESSAGE_HASH:
        return replica_handle(&client->replica, message, &client->out);
    default:
        return handle_extension(client, message);
    }
}

bool client_handle_message(struct client *client, const struct message *message, int64_t now_ms)
{
    if (message->kind == MESSAGE_DISMISS) {
        client_handle_dismissal(client, message, now_ms);
        return true;
    }
    client->last_message_ms = now_ms;
    client->last_contact_ms = now_ms;
    client->status.is_host_stalled = false;
    if (message_is_extension(message->kind) && !client_is_extended(client)) {
        return false;
    }
    if (message->kind == MESSAGE_ROOM) {
        handle_room(client, &message->room);
        return client->transport == TRANSPORT_HANDSHAKE;
    }
    if (message->kind == MESSAGE_WELCOME) {
        return (client->transport == TRANSPORT_HANDSHAKE || client->awaits_welcome) &&
               handle_welcome(client, &message->welcome, now_ms);
    }
    bool is_of_no_match = message->kind == MESSAGE_CHAT || message->kind == MESSAGE_TEAM_CHAT ||
                          message->kind == MESSAGE_PONG || message->kind == MESSAGE_SUSPENDED;
    bool is_between = client->awaits_welcome || client->status.rematch == REMATCH_OPEN;
    return client->transport == TRANSPORT_OPEN && (is_of_no_match || !is_between) &&
           handle_message(client, message, now_ms);
}
