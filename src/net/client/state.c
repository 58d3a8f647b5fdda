#include "net/client/state.h"

#include "base/integer.h"

enum {
    FIRST_RETRY_MS = 100,
    LONGEST_RETRY_MS = 2000,
};

void client_end_link(struct client *client, enum connection_state connection)
{
    if (client->status.connection != CONNECTION_FINISHED) {
        client->status.connection = connection;
    }
    if (client->fetching == FETCH_UNDER_WAY) {
        client->fetching = FETCH_FAILED;
    }
    client->link = client->link == LINK_DOWN ? LINK_DOWN : LINK_UNWANTED;
}

/* Only a link that once worked is worth making again: a wrong address should fail at once. */
void client_break_link(struct client *client, const char *cause, bool was_refused, int64_t now_ms)
{
    int32_t patience_ms = was_refused ? CLIENT_REFUSED_PATIENCE_MS : CLIENT_SILENT_PATIENCE_MS;
    /* A longer silence than the limit means that this process stood still, and not the host. */
    if (client->link == LINK_UP && client->served_ms < now_ms - SILENCE_LIMIT_MS) {
        client->served_ms = now_ms - SILENCE_LIMIT_MS;
    }
    replica_lose(&client->replica);
    client->was_refused = was_refused;
    if (!client->was_answered) {
        error_format(&client->failure, "cannot join %s: %s", client->host_name, cause);
        client_end_link(client, CONNECTION_FAILED);
    } else if (now_ms - client->served_ms >= patience_ms) {
        error_format(&client->failure, "lost the host at %s: %s", client->host_name,
                     was_refused ? "it has stopped, and nothing listens there now" : cause);
        client_end_link(client, CONNECTION_FAILED);
    } else {
        client_end_link(client, CONNECTION_RECONNECTING);
        client->call_due_ms = now_ms + client->retry_ms;
        client->retry_ms = int_clamp(2 * client->retry_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS);
    }
}
