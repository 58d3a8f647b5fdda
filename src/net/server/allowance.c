/* What one account or address may use of a server, so that it cannot hold up the rest. */
#include <string.h>

#include "base/hash.h"
#include "base/integer.h"
#include "base/rate.h"
#include "base/text.h"
#include "net/server/state.h"

enum {
    NS_PER_MS = 1000000,

    /* How far ahead of its share one may be and still get time; and how far at most. */
    TIME_BURST_NS = 100 * NS_PER_MS,
    MAX_DEBT_NS = 2000 * NS_PER_MS,
};

bool peer_is_loopback(const char *peer)
{
    return text_has_prefix(peer, "127.") || text_has_prefix(peer, "::ffff:127.") ||
           strcmp(peer, "::1") == 0;
}

const char *allowance_key(const struct person *person)
{
    return person->account[0] != '\0'       ? person->account
           : peer_is_loopback(person->peer) ? ""
                                            : person->peer;
}

/* The table is hashed and keeps no keys, so it cannot grow. Two keys rarely share an entry. */
static struct allowance *allowance_of(struct server *server, const char *key)
{
    return &server->allowances[hash_bytes(key, strlen(key), server->allowance_seed) %
                               ALLOWANCE_COUNT];
}

bool allowance_take_entry(struct server *server, const char *key)
{
    return key[0] == '\0' || rate_allows(&allowance_of(server, key)->entry_due_ms, server->now_ms,
                                         SERVER_ENTRY_GAP_MS, SERVER_ENTRY_BURST);
}

bool allowance_has_time(struct server *server, const char *key)
{
    return key[0] == '\0' ||
           allowance_of(server, key)->time_due_ns <= server->now_ms * NS_PER_MS + TIME_BURST_NS;
}

int64_t allowance_start_work(const struct server *server, const char *key)
{
    return key[0] != '\0' ? server->options.read_clock_ns() : 0;
}

/* As rate_allows(), with a gap in proportion to the work. A faster game gets a larger share. */
void allowance_end_work(struct server *server, const char *key, int64_t started_ns)
{
    if (key[0] == '\0') {
        return;
    }
    int32_t share_pct = SERVER_TIME_A_MAKER_PCT * int_max(server->options.speed_pct, 100) / 100;
    int64_t gap_ns = (server->options.read_clock_ns() - started_ns) * 100 / share_pct;
    int64_t now_ns = server->now_ms * NS_PER_MS;
    int64_t *due_ns = &allowance_of(server, key)->time_due_ns;
    int64_t debt_ns = (*due_ns > now_ns ? *due_ns - now_ns : 0) + gap_ns;
    *due_ns = now_ns + (debt_ns < MAX_DEBT_NS ? debt_ns : MAX_DEBT_NS);
}
