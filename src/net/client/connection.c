/* How a client's connection ends, and whether it calls again. */
#include "base/integer.h"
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
    return client->terms.is_resumable && client->status.lobby.phase == PHASE_PLAYING;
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

void client_handle_dismissal(struct client *client, const struct message *message, int64_t now_ms)
{
    /*
     * Some dismissals are temporary, and worth a retry: a newcomer has arrived between two matches,
     * the client was too slow, or the lobby is full because its own dead connection holds a seat.
     */
    enum dismissal cause = message->dismiss.cause;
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
        error_format(&client->failure, "%s %s: %s",
                     client->transport == TRANSPORT_OPEN ? "dropped by" : "cannot join",
                     client->host_name, message->dismiss.text);
    }
    if (cause == DISMISSAL_VERSION && !client->was_answered &&
        client->hello.rules > REVISION_ORIGINAL) {
        offer_older_rules(client, now_ms);
        return;
    }
    client->dismissal = (int32_t)cause;
    client_end_connection(client, CONNECTION_FAILED);
}
