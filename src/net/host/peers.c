/* What a server asks of a host, to find a caller's room and to keep order in it. */
#include "net/host/host.h"
#include "net/host/state.h"

bool host_serves(const struct host *host, uint64_t match_id)
{
    for (int32_t i = 0; i < host->options.game_count; i++) {
        if (host->games[i].match_id == match_id) {
            return true;
        }
    }
    return false;
}

bool host_has_game_for(const struct host *host, const struct hello *hello)
{
    return admit_has_game_for(host, hello);
}

int32_t host_seat_with_token(const struct host *host, const struct token *token)
{
    return admit_seat_of_token(host, token);
}

int32_t host_connection_in(const struct host *host, int32_t seat)
{
    const struct peer *peer = host->seats[seat].peer;
    return peer != NULL ? (int32_t)(peer - host->peers) : NONE;
}

int32_t host_seat_of(const struct host *host, int32_t connection)
{
    return host->peers[connection].seat;
}

const char *host_name_of(const struct host *host, int32_t connection)
{
    return host->peers[connection].name;
}

struct token host_token_of(const struct host *host, int32_t seat)
{
    return host->seats[seat].token;
}

void host_remove(struct host *host, int32_t connection, const char *reason)
{
    host_dismiss(host, &host->peers[connection], DISMISSAL_REMOVED, "%s", reason);
}

void host_mute(struct host *host, int32_t connection, int32_t seconds)
{
    host->peers[connection].muted_until_ms = host->now_ms + (int64_t)seconds * 1000;
}

void host_tell_all(struct host *host, const char *text)
{
    host_announce(host, "%s", text);
}
