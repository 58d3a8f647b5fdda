#include "net/client/state.h"

#include "base/integer.h"

enum {
    FIRST_RETRY_MS = 100,
    LONGEST_RETRY_MS = 2000,
};

void client_end_connection(struct client *client, enum connection_state connection)
{
    if (client->status.connection != CONNECTION_FINISHED) {
        client->status.connection = connection;
    }
    if (client->fetch_state == FETCH_UNDER_WAY) {
        client->fetch_state = FETCH_FAILED;
    }
    client->transport =
        client->transport == TRANSPORT_CLOSED ? TRANSPORT_CLOSED : TRANSPORT_CLOSING;
}

/* Only a link that once worked is worth making again: a wrong address should fail at once. */
void client_retry_or_fail(struct client *client, const char *cause, bool was_refused,
                          int64_t now_ms)
{
    int32_t limit_ms = was_refused ? REFUSED_RETRY_LIMIT_MS : SILENT_RETRY_LIMIT_MS;
    /* A longer silence than the limit means that this process stood still, and not the host. */
    if (client->transport == TRANSPORT_OPEN &&
        client->last_contact_ms < now_ms - SILENCE_LIMIT_MS) {
        client->last_contact_ms = now_ms - SILENCE_LIMIT_MS;
    }
    replica_drop_sync(&client->replica);
    client->was_refused = was_refused;
    if (!client->was_answered) {
        error_format(&client->failure, "cannot join %s: %s", client->host_name, cause);
        client_end_connection(client, CONNECTION_FAILED);
    } else if (now_ms - client->last_contact_ms >= limit_ms) {
        error_format(&client->failure, "lost the host at %s: %s", client->host_name,
                     was_refused ? "it has stopped, and nothing listens there now" : cause);
        client_end_connection(client, CONNECTION_FAILED);
    } else {
        client_end_connection(client, CONNECTION_RECONNECTING);
        client->connect_due_ms = now_ms + client->retry_ms;
        client->retry_ms = int_clamp(2 * client->retry_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS);
    }
}
