/* How a client's connection ends, and whether it calls again. */
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "net/client/state.h"

enum {
    FIRST_RETRY_MS = 100,
    LONGEST_RETRY_MS = 2000,
};

void client_end_connection(struct client *client, enum connection_state state)
{
    if (client->status.connection != CONNECTION_FINISHED) {
        client->status.connection = state;
    }
    if (client->fetch_state == FETCH_UNDER_WAY) {
        client->fetch_state = FETCH_FAILED;
    }
    if (client->status.rematch != REMATCH_OPEN) {
        client->status.rematch = REMATCH_NONE;
    }
    client->status.is_host_stalled = false;
    client->transport =
        client->transport == TRANSPORT_CLOSED ? TRANSPORT_CLOSED : TRANSPORT_CLOSING;
}

bool client_may_be_resumed(const struct client *client)
{
    enum phase phase = client->status.lobby.phase;
    return client->terms.is_resumable &&
           (phase == PHASE_PLAYING || (phase == PHASE_LOBBY && client_is_in_room(client)));
}

int64_t client_give_up_ms(const struct client *client)
{
    int32_t limit_ms = client->was_refused ? REFUSED_RETRY_LIMIT_MS : SILENT_RETRY_LIMIT_MS;
    return client->last_contact_ms +
           (client_may_be_resumed(client) ? RESUMABLE_RETRY_LIMIT_MS : limit_ms);
}

/* It retries only a host that has answered before: a wrong address should fail at once. */
void client_retry_or_fail(struct client *client, const char *cause, bool was_refused,
                          int64_t now_ms)
{
    /* Silence beyond the timeout means that this process was suspended, so it does not count. */
    if (client->transport == TRANSPORT_OPEN &&
        client->last_contact_ms < now_ms - SILENCE_LIMIT_MS) {
        client->last_contact_ms = now_ms - SILENCE_LIMIT_MS;
    }
    replica_drop_sync(&client->replica);
    replica_drop_sync(&client->friend);
    client->was_refused = was_refused;
    if (!client->was_answered) {
        error_format(&client->failure, "cannot join %s: %s", client->host_name, cause);
        client_end_connection(client, CONNECTION_FAILED);
    } else if (now_ms >= client_give_up_ms(client)) {
        error_format(&client->failure, "lost the host at %s: %s", client->host_name,
                     was_refused ? "it has stopped, and nothing listens there now" : cause);
        client_end_connection(client, CONNECTION_FAILED);
    } else {
        client_end_connection(client, CONNECTION_RECONNECTING);
        client->connect_due_ms = now_ms + client->retry_ms;
        client->retry_ms = int_clamp(2 * client->retry_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS);
    }
}

/* A host refuses a revision that it does not know, so the one before is offered to it next. */
static void offer_older_rules(struct client *client, int64_t now_ms)
{
    client->hello.rules--;
    client->connect_due_ms = now_ms;
    client_end_connection(client, CONNECTION_CONNECTING);
}

bool client_try_kept_token(struct client *client, uint64_t match_id, int64_t now_ms)
{
    for (int32_t i = match_id != 0 ? 0 : client->tried_kept_count; i < MAX_KEPT_TOKENS; i++) {
        const struct kept_token *kept = &client->kept.items[i];
        if (kept->match_id != 0 && (match_id == 0 || kept->match_id == match_id) &&
            memcmp(kept->bytes, client->hello.token.bytes, TOKEN_BYTES) != 0) {
            memcpy(client->hello.token.bytes, kept->bytes, TOKEN_BYTES);
            client->tried_kept_count = i + 1;
            client->connect_due_ms = now_ms;
            client_end_connection(client, CONNECTION_CONNECTING);
            return true;
        }
    }
    return false;
}

static void write_dismissal(struct client *client, const struct message *message)
{
    enum dismissal cause = message->dismiss.cause;
    bool is_other_match = cause == DISMISSAL_OVER || cause == DISMISSAL_VERSION ||
                          (cause == DISMISSAL_PASSWORD && client->status.seat != NONE);
    if (client->transport == TRANSPORT_HANDSHAKE && is_other_match &&
        client_may_be_resumed(client) && !client_is_in_room(client)) {
        error_format(&client->failure,
                     "the host at %s is not running your match now; if it was left unfinished, "
                     "have it resumed (`host --resume`), and join again as before",
                     client->host_name);
    } else if (cause == DISMISSAL_BROKE_RULES && client->asks_for_room && !client->was_answered &&
               text_same(message->dismiss.text, read_failure_text(READ_MALFORMED))) {
        error_format(&client->failure,
                     "cannot join %s: it is a host of release 1.0, which has no rooms",
                     client->host_name);
    } else {
        error_format(&client->failure, "%s %s: %s",
                     client->transport == TRANSPORT_OPEN ? "dropped by" : "cannot join",
                     client->host_name, message->dismiss.text);
    }
}

void client_handle_dismissal(struct client *client, const struct message *message, int64_t now_ms)
{
    enum dismissal cause = message->dismiss.cause;
    bool may_want_token = cause == DISMISSAL_PASSWORD || cause == DISMISSAL_FULL ||
                          (cause == DISMISSAL_OVER && client->hello.role == JOIN_AS_RETURN);
    if (may_want_token && !client->was_answered && client_try_kept_token(client, 0, now_ms)) {
        return;
    }
    /*
     * Some dismissals are temporary, and worth a retry: a newcomer has arrived between two matches,
     * the client was too slow, or the lobby is full because its own dead connection holds a seat.
     */
    bool is_between =
        cause == DISMISSAL_OVER && !client->has_game && client->hello.role != JOIN_AS_RETURN;
    client->was_answered |= is_between;
    if (is_between ||
        (client->was_answered && (cause == DISMISSAL_TOO_SLOW || cause == DISMISSAL_FULL))) {
        client_retry_or_fail(client, message->dismiss.text, false, now_ms);
        client->dismissal = client->status.connection == CONNECTION_FAILED ? (int32_t)cause : NONE;
        return;
    }
    /* Of several refusals for the version, the first is kept, since it names the true one. */
    if (cause != DISMISSAL_VERSION || client->was_answered ||
        client->hello.rules == RULES_REVISION) {
        write_dismissal(client, message);
    }
    if (cause == DISMISSAL_VERSION && !client->was_answered &&
        client->hello.rules > REVISION_ORIGINAL) {
        offer_older_rules(client, now_ms);
        return;
    }
    client->dismissal = (int32_t)cause;
    client_end_connection(client, CONNECTION_FAILED);
}
