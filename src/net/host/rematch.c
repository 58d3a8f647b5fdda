/*
 * The result page, and the way from it to the next lobby. That opens as soon as every player who
 * stays has asked for it, or else a while after the first wish, which may be that of someone who
 * waits for a seat or was turned away.
 */
#include "net/host/state.h"

void rematch_ask(struct host *host, struct peer *peer, bool wants_rematch)
{
    peer->match.stays = true;
    peer->match.wants_rematch = wants_rematch;
    if (peer->seat != NONE) {
        host->lobby.seats[peer->seat].ready = wants_rematch;
        host->lobby_revision++;
    } else if (wants_rematch) {
        seating_enqueue(host, peer);
    } else {
        peer->queue_order = 0;
        peer->waits_for_seat = false;
    }
}

struct wishes {
    bool has_stayer;
    bool has_wish;
    bool is_unanimous; /* and nobody else is still taking the result or the replay */
};

static struct wishes count_wishes(const struct host *host)
{
    struct wishes wishes = {.is_unanimous = true};
    for (const struct peer *peer = host->peers; peer < host->peers + host->peer_span; peer++) {
        if (peer->state == PEER_JOINED) {
            const struct peer_match *match = &peer->match;
            wishes.has_stayer |= match->stays;
            wishes.has_wish |= match->wants_rematch;
            wishes.is_unanimous &= match->stays && (match->wants_rematch || peer->seat == NONE);
        }
    }
    return wishes;
}

/* One who has returned since the end has as long as the rest had, within the page's own limit. */
static void dismiss_lingerers(struct host *host)
{
    HOST_FOR_EACH_PEER (peer, host) {
        int64_t since_ms = peer->match.welcomed_ms > host->finished_ms ? peer->match.welcomed_ms
                                                                       : host->finished_ms;
        if (peer->match.stays ? !host->options.offers_rematch
                              : host->now_ms >= since_ms + HOST_LINGER_LIMIT_MS) {
            host_dismiss(host, peer, DISMISSAL_OVER, "that match is over");
        }
    }
}

void rematch_advance(struct host *host)
{
    dismiss_lingerers(host);
    struct wishes wishes = count_wishes(host);
    if (!wishes.has_stayer) {
        host->countdown = COUNTDOWN_NONE;
    } else if (wishes.has_wish || host->has_turned_away) {
        host_count_down(host, COUNTDOWN_REMATCH, HOST_REMATCH_LIMIT_MS);
    } else {
        host->countdown = COUNTDOWN_CLOSE;
        host->countdown_due_ms = host->finished_ms + HOST_RESULT_LIMIT_MS;
    }
}

bool rematch_is_agreed(const struct host *host)
{
    struct wishes wishes = count_wishes(host);
    return host->options.offers_rematch && host->countdown == COUNTDOWN_REMATCH &&
           ((wishes.has_wish && wishes.is_unanimous) ||
            (wishes.has_stayer && host->now_ms >= host->countdown_due_ms));
}

/* A transfer under way may be of the old match's recording, so it is abandoned. */
static void invite(struct host *host, struct peer *peer)
{
    peer->is_between_matches = true;
    peer->is_idle = false;
    peer->match = (struct peer_match){.welcomed_ms = host->now_ms, .game_end_bytes = UINT64_MAX};
    peer->transfer.bytes = NULL;
    peer->traffic = (struct traffic){0};
    peer_send(peer, &(struct message){.kind = MESSAGE_NEXT_LOBBY});
}

static void reset_seat(struct host *host, int32_t number)
{
    struct host_seat *seat = &host->seats[number];
    struct lobby_seat *shown = &host->lobby.seats[number];
    player_free(&seat->bot);
    struct host_seat kept = {.peer = seat->peer};
    if (seat->peer != NULL) {
        kept.token = seat->token;
        shown->controller = CONTROLLER_PLAYER;
        shown->ready = false; /* until it has the new game */
    } else if (shown->controller != CONTROLLER_BOT) {
        *shown = (struct lobby_seat){0};
    }
    *seat = kept;
}

void rematch_open_lobby(struct host *host)
{
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer->match.stays) {
            invite(host, peer);
        } else {
            host_dismiss(host, peer, DISMISSAL_OVER, "that match is over");
        }
    }
    HOST_FOR_EACH_SEAT (seat, host) {
        reset_seat(host, seat);
    }
    match_free(host->match);
    host->match = NULL;
    host->lobby.phase = PHASE_LOBBY;
    host->countdown = COUNTDOWN_NONE;
    host->awaits_returns = false;
    host->is_rematch = true;
    host->has_turned_away = false;
    host->occupied_ms = host->now_ms;
    host->resyncs = 0;
    host->rejoins = 0;
    seating_update(host);
}
