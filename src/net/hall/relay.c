/*
 * Passes solo games from their players to their watchers. The hall holds one copy of a recording,
 * and only while it has watchers. Each of those has an offset into it, and so delays nobody.
 */
#include <stdlib.h>

#include "base/text.h"
#include "net/hall/state.h"

enum {
    ALL_RECORDINGS_BYTES = 64 << 20,
};

static void drop_recording(struct hall *hall, struct relayed_game *game)
{
    hall->recording_bytes -= game->recording.length;
    buffer_free(&game->recording);
    game->generation = 0;
    game->position_count = 0;
}

static void stop_watching(struct hall *hall, struct hall_peer *watcher)
{
    struct hall_peer *player = watcher->watch.player;
    if (player != NULL && --player->game.watcher_count == 0) {
        player->game.demand = 0;
        drop_recording(hall, &player->game);
    }
    watcher->watch = (struct relay_cursor){.serial = watcher->watch.serial};
    hall->has_changed = true;
}

static void end_watching(struct hall *hall, struct hall_peer *watcher, enum watch_state end)
{
    stop_watching(hall, watcher);
    watcher->watch.owes_end = true;
    watcher->watch.end = end;
}

/* Each is first sent what fits of the rest. */
static void end_all_watching(struct hall *hall, const struct hall_peer *player,
                             enum watch_state end)
{
    if (player->game.watcher_count == 0) {
        return;
    }
    HALL_FOR_EACH_PEER (watcher, hall) {
        if (watcher->watch.player == player) {
            relay_send(watcher);
            end_watching(hall, watcher, end);
        }
    }
}

void relay_leave(struct hall *hall, struct hall_peer *peer)
{
    stop_watching(hall, peer);
    end_all_watching(hall, peer, peer->game.is_offered ? WATCH_MISSING : WATCH_GONE);
    free(peer->game.chat);
    peer->game.chat = NULL;
}

static void start_watching(struct hall *hall, struct hall_peer *watcher, uint32_t serial,
                           const char *name)
{
    watcher->watch.serial = serial;
    stop_watching(hall, watcher);
    if (name[0] == '\0') {
        return;
    }
    struct hall_peer *player = hall_active_peer(hall, name_index_find(&hall->names, name));
    if (player == NULL || player == watcher || !player->game.is_offered) {
        end_watching(hall, watcher, WATCH_MISSING);
        return;
    }
    struct relayed_game *game = &player->game;
    if (game->watcher_count++ == 0) {
        game->demand = ++game->last_demand;
    }
    watcher->watch.player = player;
    watcher->watch.news = game->news - 1;
    watcher->watch.chat_cursor = game->chat != NULL ? game->chat->total : 0;
}

static void take_piece(struct hall *hall, struct hall_peer *player, struct hall_piece piece)
{
    size_t count = (size_t)piece.length;
    if (player->game.recording.length + count > MAX_FEED_BYTES ||
        hall->recording_bytes + count > ALL_RECORDINGS_BYTES) {
        end_all_watching(hall, player, WATCH_GONE);
        return;
    }
    buffer_append(&player->game.recording, piece.bytes, count);
    hall->recording_bytes += count;
}

/* What comes for a demand that has ended was on its way already, and is ignored. */
bool relay_take(struct hall *hall, struct hall_peer *peer, const struct hall_message *message)
{
    struct relayed_game *game = &peer->game;
    switch (message->kind) {
    case HALL_MESSAGE_WATCH:
        start_watching(hall, peer, message->serial, message->feed.name);
        return true;
    case HALL_MESSAGE_OFFER:
        game->is_offered = message->flag && peer->person.kind != PERSON_VISITOR;
        game->news++;
        hall->has_changed = true;
        return true;
    case HALL_MESSAGE_WITHDRAW:
        game->is_offered = false;
        end_all_watching(hall, peer, WATCH_GONE);
        hall->has_changed = true;
        return true;
    case HALL_MESSAGE_START:
        if (game->demand != 0 && message->serial == game->demand) {
            drop_recording(hall, game);
            game->generation = ++game->last_generation;
        }
        return game->is_offered;
    case HALL_MESSAGE_RECORDING:
        if (game->generation != 0) {
            take_piece(hall, peer, message->piece);
        }
        return game->is_offered;
    case HALL_MESSAGE_POSITION:
        if (game->generation != 0) {
            game->position = message->position;
            game->position_bytes = game->recording.length;
            game->position_count++;
        }
        return game->is_offered;
    default:
        return false;
    }
}

static void send_feed(struct hall_peer *watcher, enum watch_state state)
{
    const struct hall_peer *player = watcher->watch.player;
    struct hall_message message = {
        .kind = HALL_MESSAGE_FEED, .serial = watcher->watch.serial, .feed.state = state};
    if (player != NULL) {
        text_copy(message.feed.name, sizeof message.feed.name, player->person.name);
        message.feed.watcher_count = player->game.watcher_count;
    }
    channel_send(&watcher->channel, &message);
}

/* Sends the one message that the watcher needs most. False if it needs none. */
static bool send_next(struct hall_peer *watcher, const struct relayed_game *game)
{
    struct relay_cursor *cursor = &watcher->watch;
    struct channel *channel = &watcher->channel;
    bool is_started = game->generation != 0;
    if (cursor->news != game->news && game->is_offered) {
        cursor->news = game->news;
        send_feed(watcher, WATCH_LIVE);
    } else if (is_started && cursor->generation != game->generation) {
        cursor->generation = game->generation;
        cursor->offset = 0;
        cursor->position_count = 0;
        channel_send(channel,
                     &(struct hall_message){.kind = HALL_MESSAGE_START, .serial = cursor->serial});
    } else if (is_started && cursor->position_count != game->position_count &&
               cursor->offset >= game->position_bytes) {
        cursor->position_count = game->position_count;
        channel_send(channel, &(struct hall_message){.kind = HALL_MESSAGE_POSITION,
                                                     .position = game->position});
    } else if (is_started && cursor->offset < game->recording.length) {
        channel_send(channel, &(struct hall_message){
                                  .kind = HALL_MESSAGE_RECORDING,
                                  .piece = hall_piece_take(&game->recording, &cursor->offset)});
    } else if (cursor->news != game->news) {
        cursor->news = game->news;
        send_feed(watcher, WATCH_ENDED);
    } else {
        return false;
    }
    return true;
}

void relay_send(struct hall_peer *peer)
{
    struct channel *channel = &peer->channel;
    if (peer->game.sent_demand != peer->game.demand && channel_has_room(channel)) {
        peer->game.sent_demand = peer->game.demand;
        channel_send(channel, &(struct hall_message){.kind = HALL_MESSAGE_DEMAND,
                                                     .serial = peer->game.demand});
    }
    if (peer->watch.owes_end && channel_has_room(channel)) {
        peer->watch.owes_end = false;
        send_feed(peer, peer->watch.end);
    }
    while (peer->watch.player != NULL && channel_has_room(channel) &&
           send_next(peer, &peer->watch.player->game)) {
    }
}
