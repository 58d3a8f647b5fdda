/* Cursors, pointing and the pause of a co-op game. None of them changes the board. */
#include "base/rate.h"
#include "core/coop/party.h"
#include "net/host/state.h"

enum {
    POINT_GAP_MS = 500,
    POINT_BURST = 3,
};

static bool is_coop_playing(const struct host *host)
{
    return host_is_coop(host) && host->lobby.phase == PHASE_PLAYING;
}

static bool is_in_party(const struct host *host, const struct peer *peer)
{
    return is_coop_playing(host) && peer->seat != NONE &&
           host->lobby.seats[peer->seat].controller == CONTROLLER_PLAYER;
}

static bool is_on_map(const struct host *host, struct point at)
{
    const struct map *map = &host->game->setup->map;
    return point_inside(at, map->width, map->height);
}

bool coop_move_cursor(struct host *host, const struct peer *peer, struct point at)
{
    if (is_in_party(host, peer) && is_on_map(host, at)) {
        host->seats[peer->seat].has_cursor = true;
        host->seats[peer->seat].cursor = at;
    }
    return is_on_map(host, at);
}

bool coop_point(struct host *host, struct peer *peer, struct point at)
{
    if (is_in_party(host, peer) && is_on_map(host, at) &&
        rate_allows(&peer->point_due_ms, host->now_ms, POINT_GAP_MS, POINT_BURST)) {
        struct message message = {.kind = MESSAGE_POINTED, .cell = {peer->seat, at}};
        HOST_FOR_EACH_PEER (other, host) {
            if (other->match.stream == STREAM_LIVE) {
                peer_send(other, &message);
            }
        }
    }
    return is_on_map(host, at);
}

/* A pause takes a majority, so half can end it, and one of two cannot hold the other up. */
int32_t coop_pause_votes_needed(const struct host *host)
{
    if (!is_coop_playing(host)) {
        return 0;
    }
    const struct board *board = host->match->boards[0];
    struct votes all = party_count_votes(board, UINT32_MAX);
    return host->pause.pausers != 0 ? all.cast - all.needed + 1 : all.needed;
}

/* A pause also ends once all who voted for it have left. */
void coop_count_pause_votes(struct host *host)
{
    const struct board *board = host->match->boards[0];
    struct pause *pause = &host->pause;
    bool was_paused = pause->pausers != 0;
    pause->votes &= party_voters(board);
    pause->pausers &= party_voters(board);
    if (party_count_votes(board, pause->votes).cast >= coop_pause_votes_needed(host)) {
        pause->pausers = was_paused ? 0 : pause->votes;
    }
    if (was_paused != (pause->pausers != 0)) {
        pause->votes = 0;
        host_report(host, was_paused ? HOST_UNPAUSED : HOST_PAUSED, NONE, "", "");
    }
}

void coop_vote_pause(struct host *host, const struct peer *peer, bool wants_pause)
{
    if (is_in_party(host, peer)) {
        bool wants_change = wants_pause != (host->pause.pausers != 0);
        host->pause.votes &= ~(1U << peer->seat);
        host->pause.votes |= (uint32_t)wants_change << peer->seat;
        coop_count_pause_votes(host);
    }
}
