/* Chat in the hall and in watched games, its limits, and the server's own lines. */
#include "base/memory.h"
#include "base/rate.h"
#include "base/text.h"
#include "base/utf8.h"
#include "net/hall/state.h"

enum {
    LINE_GAP_MS = 1000,
    LINE_BURST = 5,

    /* For the whole hall, where each line goes to everybody. Visitors have a limit apart. */
    LOGINS_GAP_MS = 100,
    VISITORS_GAP_MS = 500,
    SHARED_BURST = 12,
};

static void add_line(struct chat *chat, const char *name, const char *text)
{
    struct chat_line line = {.seat = NONE};
    text_copy(line.name, sizeof line.name, name);
    text_sanitize(line.text, sizeof line.text, text);
    chat_add(chat, &line);
}

void hall_chat_post(struct hall *hall, const char *text, bool is_announcement)
{
    add_line(&hall->chat, "", text);
    if (is_announcement) {
        add_line(&hall->announcements, "", text);
    }
}

static bool is_within_shared_limit(struct hall *hall, const struct hall_peer *peer)
{
    return peer->person.kind == PERSON_VISITOR
               ? rate_allows(&hall->visitors_chat_due_ms, hall->now_ms, VISITORS_GAP_MS,
                             SHARED_BURST)
               : rate_allows(&hall->logins_chat_due_ms, hall->now_ms, LOGINS_GAP_MS, SHARED_BURST);
}

static void refuse_muted(const struct hall *hall, struct hall_peer *peer)
{
    int32_t minutes = (seconds_until(peer->muted_until_ms, hall->now_ms) - 1) / 60 + 1;
    int32_t hours = (minutes - 1) / 60 + 1;
    int32_t count = hours > 48 ? (hours - 1) / 24 + 1 : minutes > 120 ? hours : minutes;
    const char *unit = hours > 48 ? "day" : minutes > 120 ? "hour" : "minute";
    text_format(peer->refusal, sizeof peer->refusal, "Not sent: you are muted for %d more %s%s.",
                count, unit, plural(count));
}

/* Why the line may not be said, or NULL. `player` is that of the game that it is for. */
static const char *judge_line(struct hall *hall, struct hall_peer *peer, enum audience audience,
                              const struct hall_peer *player, const char *text)
{
    if (utf8_count(text) > MAX_CHAT_CHARACTERS) {
        return "a line of chat has at most 200 characters";
    }
    if (audience != AUDIENCE_HALL && (player == NULL || player->game.watcher_count == 0)) {
        return player == NULL ? "the player has left" : "nobody is watching";
    }
    if (!rate_allows(&peer->chat_due_ms, hall->now_ms, LINE_GAP_MS, LINE_BURST)) {
        return "one line a second, please";
    }
    return is_within_shared_limit(hall, peer) ? NULL : "too many are talking; try again";
}

void hall_chat_say(struct hall *hall, struct hall_peer *peer, enum audience audience,
                   const char *text)
{
    if (text[strspn(text, " ")] == '\0') {
        return;
    }
    if (peer->muted_until_ms > hall->now_ms) {
        refuse_muted(hall, peer);
        return;
    }
    struct hall_peer *player = audience == AUDIENCE_OWN_GAME ? peer : peer->watch.player;
    const char *refusal = judge_line(hall, peer, audience, player, text);
    if (refusal != NULL) {
        text_format(peer->refusal, sizeof peer->refusal, "Not sent: %s.", refusal);
        return;
    }
    if (audience != AUDIENCE_HALL && player->game.chat == NULL) {
        MEMORY_NEW(player->game.chat, 1);
    }
    add_line(audience == AUDIENCE_HALL ? &hall->chat : player->game.chat, peer->person.name, text);
    hall_report(hall, HALL_CHAT, peer, text);
}

/* One who has fallen behind by more than is kept misses the oldest lines. */
static void send_lines(struct channel *channel, const struct chat *chat, int64_t *cursor,
                       enum audience audience)
{
    if (chat == NULL) {
        return;
    }
    if (*cursor < chat->total - CHAT_KEPT_LINES) {
        *cursor = chat->total - CHAT_KEPT_LINES;
    }
    while (*cursor < chat->total && channel_has_room(channel)) {
        const struct chat_line *line = chat_line_back(chat, (int32_t)(chat->total - ++*cursor));
        channel_send(channel,
                     &(struct hall_message){.kind = HALL_MESSAGE_CHAT, .chat = {audience, *line}});
    }
}

void hall_chat_send(const struct hall *hall, struct hall_peer *peer)
{
    struct channel *channel = &peer->channel;
    if (peer->refusal[0] != '\0' && channel_has_room(channel)) {
        struct hall_message message = {.kind = HALL_MESSAGE_CHAT,
                                       .chat.audience = AUDIENCE_SPEAKER};
        text_copy(message.chat.line.text, sizeof message.chat.line.text, peer->refusal);
        channel_send(channel, &message);
        peer->refusal[0] = '\0';
    }
    send_lines(channel, &hall->announcements, &peer->announcement_cursor, AUDIENCE_EVERYONE);
    send_lines(channel, peer->game.chat, &peer->game.chat_cursor, AUDIENCE_OWN_GAME);
    if (peer->watch.player != NULL) {
        send_lines(channel, peer->watch.player->game.chat, &peer->watch.chat_cursor,
                   AUDIENCE_WATCHED_GAME);
    }
    if (peer->is_looking) {
        send_lines(channel, &hall->chat, &peer->chat_cursor, AUDIENCE_HALL);
    }
}
