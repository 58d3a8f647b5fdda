#include "net/client.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/snapshot.h"
#include "net/follower.h"
#include "net/game_text.h"
#include "net/view.h"

enum {
    PING_GAP_MS = 1000,
    FIRST_RETRY_MS = 100,
    LONGEST_RETRY_MS = 2000,
    MAX_TRANSFER_BYTES = 64 << 20,
    HOST_NAME_BYTES = 280,
};

enum link_state {
    LINK_DOWN,
    LINK_GREETING,
    LINK_UP,
    LINK_UNWANTED, /* the owner has yet to hang up */
};

struct client {
    char host_name[HOST_NAME_BYTES];
    char bot_name[BOT_NAME_BYTES];
    struct hello hello; /* for the next link */
    struct bulletin bulletin;
    struct error failure;
    int32_t dismissal;
    bool was_refused;

    bool was_answered;
    struct welcome welcome;
    struct buffer game_text;
    struct replay game;
    bool has_game;
    struct follower follower;
    struct public_board rival;
    bool is_ready;
    struct message watch;

    /* Of the present link. */
    enum link_state link;
    struct buffer in;
    struct buffer out;
    struct buffer transfer;
    uint64_t received_bytes;
    uint64_t acknowledged_bytes;
    bool has_rival;
    bool has_told_wishes;
    int64_t heard_ms;
    int64_t ping_due_ms;

    /* Of the attempts to make one. */
    int64_t served_ms; /* when a host that had welcomed it last spoke */
    int64_t call_due_ms;
    int32_t retry_ms;
};

struct client *client_new(const struct client_options *options, int64_t now_ms)
{
    struct client *client = memory_new(1, sizeof *client);
    client->hello = (struct hello){
        .protocol = PROTOCOL_VERSION,
        .rules = RULES_REVISION,
        .version = PACKAGE_VERSION,
        .wish = options->wish,
        .token = options->token,
    };
    text_sanitize(client->hello.name, ROSTER_NAME_BYTES, options->name);
    text_copy(client->hello.password, PASSWORD_BYTES,
              options->password != NULL ? options->password : "");
    text_copy(client->bot_name, BOT_NAME_BYTES, options->bot_name != NULL ? options->bot_name : "");
    text_copy(client->host_name, HOST_NAME_BYTES, options->host_name);
    client->bulletin.seat = NONE;
    client->bulletin.round_trip_ms = NONE;
    client->bulletin.scores.target = NONE;
    client->bulletin.scores.attacker = NONE;
    client->dismissal = NONE;
    client->follower.frame = options->frame;
    client->is_ready = options->bot_name != NULL;
    client->watch = (struct message){
        .kind = MESSAGE_WATCH,
        .watch = {options->watches ? options->watched_seat : NONE,
                  {0, 0, MAX_BOARD_SIDE, MAX_BOARD_SIDE}},
    };
    client->served_ms = now_ms;
    client->call_due_ms = now_ms;
    return client;
}

void client_free(struct client *client)
{
    follower_free(&client->follower);
    public_board_free(&client->rival);
    if (client->has_game) {
        replay_free(&client->game);
    }
    buffer_free(&client->game_text);
    buffer_free(&client->in);
    buffer_free(&client->out);
    buffer_free(&client->transfer);
    free(client);
}

static void end(struct client *client, enum contact contact)
{
    client->bulletin.contact = contact;
    client->link = client->link == LINK_DOWN ? LINK_DOWN : LINK_UNWANTED;
}

/* Only a link that once worked is worth making again: a wrong address should fail at once. */
static void break_link(struct client *client, const char *cause, bool was_refused, int64_t now_ms)
{
    int32_t patience_ms = was_refused ? CLIENT_REFUSED_PATIENCE_MS : CLIENT_SILENT_PATIENCE_MS;
    follower_lose(&client->follower);
    client->was_refused = was_refused;
    if (!client->was_answered) {
        error_format(&client->failure, "cannot join %s: %s", client->host_name, cause);
        end(client, CONTACT_FAILED);
    } else if (now_ms - client->served_ms >= patience_ms) {
        error_format(&client->failure, "lost the host at %s: %s", client->host_name,
                     was_refused ? "it has stopped, and nothing listens there now" : cause);
        end(client, CONTACT_FAILED);
    } else {
        end(client, CONTACT_RETURNING);
        client->call_due_ms = now_ms + client->retry_ms;
        client->retry_ms = int_clamp(2 * client->retry_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS);
    }
}

void client_lose_link(struct client *client, const char *cause, bool was_refused, int64_t now_ms)
{
    bool was_wanted = client->link == LINK_GREETING || client->link == LINK_UP;
    client->link = LINK_DOWN;
    if (was_wanted) {
        break_link(client, cause, was_refused, now_ms);
    }
}

static void take_dismissal(struct client *client, const struct message *message, int64_t now_ms)
{
    /*
     * A newcomer has come between two matches, or a full lobby holds the seat of one of this
     * client's own dead links. Either will pass.
     */
    enum dismissal cause = message->dismiss.cause;
    bool is_between =
        cause == DISMISSAL_OVER && !client->has_game && client->hello.wish != WISH_RETURN;
    client->was_answered |= is_between;
    if (is_between ||
        (client->was_answered && (cause == DISMISSAL_TOO_SLOW || cause == DISMISSAL_FULL))) {
        break_link(client, message->dismiss.text, false, now_ms);
        client->dismissal = client->bulletin.contact == CONTACT_FAILED ? (int32_t)cause : NONE;
        return;
    }
    client->dismissal = (int32_t)cause;
    error_format(&client->failure, "%s %s: %s",
                 client->link == LINK_UP ? "dropped by" : "cannot join", client->host_name,
                 message->dismiss.text);
    end(client, CONTACT_FAILED);
}

static bool take_welcome(struct client *client, const struct welcome *welcome)
{
    if (client->has_game && welcome->match_id != client->welcome.match_id) {
        error_format(&client->failure, "lost the host at %s: it has begun another match",
                     client->host_name);
        end(client, CONTACT_FAILED);
        return true;
    }
    client->link = LINK_UP;
    client->was_refused = false;
    client->was_answered = true;
    client->welcome = *welcome;
    client->hello.token = welcome->token;
    client->bulletin.seat = welcome->seat;
    client->bulletin.contact = client->has_game ? CONTACT_JOINED : CONTACT_LOADING;
    return !client->has_game || welcome->seat < client->game.setup.seats;
}

static bool take_game(struct client *client)
{
    client->game_text = client->transfer;
    client->transfer = (struct buffer){0};
    client->has_game = game_text_read(&client->game, &client->game_text, client->welcome.start_hash,
                                      &client->failure);
    if (client->has_game && client->bot_name[0] != '\0') {
        uint64_t seed = client->game.setup.seed + (uint64_t)int_max(0, client->bulletin.seat);
        client->follower.bot =
            bot_new(client->bot_name, seed, client_content(client), &client->failure);
    }
    if (!client->has_game || (client->bot_name[0] != '\0' && client->follower.bot == NULL)) {
        end(client, CONTACT_FAILED);
        return true;
    }
    int32_t seats = client->game.setup.seats;
    if (client->watch.watch.seat >= seats) {
        error_format(&client->failure, "cannot watch seat %d: this match has seats 0 to %d",
                     client->watch.watch.seat, seats - 1);
        end(client, CONTACT_FAILED);
        return true;
    }
    client->hello.match_id = client->welcome.match_id;
    client->bulletin.contact = CONTACT_JOINED;
    return client->bulletin.seat < seats && client->bulletin.lobby.seat_count == seats;
}

static bool take_transfer(struct client *client, enum transfer_kind kind)
{
    const struct buffer *bytes = &client->transfer;
    if (client->has_game == (kind == TRANSFER_GAME)) {
        return false;
    }
    if (kind == TRANSFER_GAME) {
        return take_game(client);
    }
    if (kind == TRANSFER_VIEW) {
        client->has_rival =
            view_read(bytes, &client->rival, client_setup(client), client_content(client));
        return client->has_rival;
    }
    struct board *board =
        snapshot_read(client_setup(client), client_content(client), bytes->bytes, bytes->length);
    return board != NULL && follower_take_snapshot(&client->follower, board, &client->out);
}

static bool take_chunk(struct client *client, const struct chunk *chunk)
{
    buffer_append(&client->transfer, chunk->bytes, (size_t)chunk->length);
    client->received_bytes += (uint64_t)chunk->length;
    if (!chunk->is_last) {
        return client->transfer.length <= MAX_TRANSFER_BYTES;
    }
    bool is_sound = take_transfer(client, chunk->transfer);
    buffer_truncate(&client->transfer, 0);
    return is_sound;
}

/* False for what no host would send. */
static bool take_message(struct client *client, const struct message *message, int64_t now_ms)
{
    struct bulletin *bulletin = &client->bulletin;
    int32_t seats = bulletin->lobby.seat_count;
    switch (message->kind) {
    case MESSAGE_LOBBY:
        if ((client->has_game && message->lobby.seat_count != seats) ||
            bulletin->seat >= message->lobby.seat_count) {
            return false;
        }
        bulletin->lobby = message->lobby;
        return true;
    case MESSAGE_SCORES:
        bulletin->scores = message->scores;
        return message->scores.seat_count == seats;
    case MESSAGE_CHAT:
        chat_add(&bulletin->chat, &message->chat);
        return true;
    case MESSAGE_CHUNK:
        return take_chunk(client, &message->chunk);
    case MESSAGE_PONG:
        bulletin->round_trip_ms = (int32_t)(((uint64_t)now_ms - message->number) & INT32_MAX);
        client->retry_ms = 0;
        return true;
    case MESSAGE_FINISHED:
        end(client, CONTACT_FINISHED);
        return true;
    case MESSAGE_TICK:
        bulletin->tick = message->tick;
        return follower_take(&client->follower, message, &client->out);
    default:
        return message->kind >= MESSAGE_SYNC &&
               follower_take(&client->follower, message, &client->out);
    }
}

static bool hear(struct client *client, const struct message *message, int64_t now_ms)
{
    if (message->kind == MESSAGE_DISMISS) {
        take_dismissal(client, message, now_ms);
        return true;
    }
    client->heard_ms = now_ms;
    client->served_ms = now_ms;
    if (client->link == LINK_GREETING) {
        return message->kind == MESSAGE_WELCOME && take_welcome(client, &message->welcome);
    }
    return take_message(client, message, now_ms);
}

void client_receive(struct client *client, const void *bytes, size_t count, int64_t now_ms)
{
    buffer_append(&client->in, bytes, count);
    size_t offset = 0;
    while (client->link == LINK_GREETING || client->link == LINK_UP) {
        struct message message;
        enum reading reading = message_read(&client->in, &offset, &message);
        if (reading == READING_SHORT) {
            break;
        }
        if (reading != READING_WHOLE || !hear(client, &message, now_ms)) {
            error_format(&client->failure, "%s does not speak protocol %d of redoubt",
                         client->host_name, PROTOCOL_VERSION);
            end(client, CONTACT_FAILED);
        }
    }
    buffer_consume(&client->in, offset);
    client->bulletin.resyncs = client->follower.resyncs;
}

static void call(struct client *client, int64_t now_ms)
{
    buffer_truncate(&client->in, 0);
    buffer_truncate(&client->out, 0);
    buffer_truncate(&client->transfer, 0);
    public_board_free(&client->rival);
    client->link = LINK_GREETING;
    client->received_bytes = 0;
    client->acknowledged_bytes = 0;
    client->has_rival = false;
    client->has_told_wishes = false;
    client->heard_ms = now_ms;
    client->ping_due_ms = now_ms;

    struct message message = {.kind = MESSAGE_HELLO, .hello = client->hello};
    if (client->has_game && client->bulletin.lobby.phase != PHASE_LOBBY) {
        message.hello.wish = WISH_RETURN;
    }
    message_write(&client->out, &message);
}

static void speak(struct client *client, int64_t now_ms)
{
    struct buffer *out = &client->out;
    if (client->acknowledged_bytes != client->received_bytes) {
        client->acknowledged_bytes = client->received_bytes;
        message_write(
            out, &(struct message){.kind = MESSAGE_RECEIVED, .number = client->received_bytes});
    }
    if (client->has_game && !client->has_told_wishes) {
        client->has_told_wishes = true;
        message_write(out, &client->watch);
        message_write(out, &(struct message){.kind = MESSAGE_READY, .ready = client->is_ready});
    }
    follower_send(&client->follower, out);
    if (now_ms >= client->ping_due_ms) {
        client->ping_due_ms = now_ms + PING_GAP_MS;
        message_write(out, &(struct message){.kind = MESSAGE_PING, .number = (uint64_t)now_ms});
    }
}

enum client_need client_advance(struct client *client, int64_t now_ms)
{
    bool is_linked = client->link == LINK_GREETING || client->link == LINK_UP;
    if (is_linked && now_ms - client->heard_ms >= SILENCE_LIMIT_MS) {
        break_link(client, "it does not answer", false, now_ms);
    }
    switch (client->link) {
    case LINK_UNWANTED:
        client->link = LINK_DOWN;
        return CLIENT_NEEDS_HANG_UP;
    case LINK_DOWN:
        if (bulletin_has_ended(&client->bulletin) || now_ms < client->call_due_ms) {
            return CLIENT_NEEDS_NOTHING;
        }
        call(client, now_ms);
        return CLIENT_NEEDS_LINK;
    case LINK_UP:
        speak(client, now_ms);
        return CLIENT_NEEDS_NOTHING;
    default:
        return CLIENT_NEEDS_NOTHING;
    }
}

int64_t client_deadline_ms(const struct client *client)
{
    if (client->link == LINK_DOWN) {
        return bulletin_has_ended(&client->bulletin) ? INT64_MAX : client->call_due_ms;
    }
    return client->link == LINK_UP ? client->ping_due_ms : client->heard_ms + SILENCE_LIMIT_MS;
}

struct buffer *client_output(struct client *client)
{
    return &client->out;
}

void client_set_ready(struct client *client, bool ready)
{
    client->is_ready = ready;
    client->has_told_wishes = false;
}

bool client_watch(struct client *client, int32_t seat, struct area area)
{
    bool differs = seat != client->watch.watch.seat ||
                   memcmp(&area, &client->watch.watch.area, sizeof area) != 0;
    client->watch.watch.seat = seat;
    client->watch.watch.area = area;
    client->has_told_wishes &= !differs;
    return differs;
}

void client_fill_seat(struct client *client, int32_t seat, bool with_bot)
{
    if (client->link == LINK_UP) {
        message_write(&client->out,
                      &(struct message){.kind = MESSAGE_FILL, .fill = {seat, with_bot}});
    }
}

void client_say(struct client *client, const char *text)
{
    if (client->link == LINK_UP) {
        struct message message = {.kind = MESSAGE_SAY};
        text_sanitize(message.chat.text, sizeof message.chat.text, text);
        message_write(&client->out, &message);
    }
}

void client_command(struct client *client, const struct command *command)
{
    follower_ask(&client->follower, command);
}

const struct bulletin *client_bulletin(const struct client *client)
{
    return &client->bulletin;
}

struct frame_notes client_notes(const struct client *client)
{
    return client->follower.notes;
}

struct token client_token(const struct client *client)
{
    return client->hello.token;
}

const struct error *client_failure(const struct client *client)
{
    return &client->failure;
}

int32_t client_dismissal(const struct client *client)
{
    return client->dismissal;
}

bool client_is_host_gone(const struct client *client)
{
    return client->bulletin.contact == CONTACT_FAILED && client->was_refused;
}

const struct setup *client_setup(const struct client *client)
{
    return client->has_game ? &client->game.setup : NULL;
}

const struct content *client_content(const struct client *client)
{
    return client->has_game ? &client->game.catalogue.content : NULL;
}

struct board *client_board(const struct client *client)
{
    return client->follower.board;
}

const struct public_board *client_rival(const struct client *client)
{
    return client->has_rival ? &client->rival : NULL;
}
