/* The replay that a client fetches when its match is over. */
#include <string.h>

#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"

/* A player and a spectator who want the replay, and a player who does not. */
static struct network *start_match(struct network_faults faults)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 0);
    plan.max_ticks = 300;
    struct network *network = network_new(plan);
    network_add_client(network,
                       (struct client_options){.bot_name = "simple", .wants_replay = true});
    network_add_client(network,
                       (struct client_options){.role = JOIN_AS_SPECTATE, .wants_replay = true});
    network_seat_players(network, 1);
    network_await_boards(network);
    network->faults = faults;
    return network;
}

TEST(those_who_want_it_get_the_hosts_very_bytes)
{
    struct network *network =
        start_match((struct network_faults){.delay_ms = 80, .splits_reads = true});
    network_finish(network);
    const struct buffer *recording = &host_match(network->host)->recording;
    for (int i = 0; i < 2; i++) {
        struct fetch fetch = client_fetch(network->endpoints[i].client);
        ck_assert_int_eq(fetch.state, FETCH_DONE);
        ck_assert(strcmp(fetch.text->bytes, recording->bytes) == 0);
    }
    ck_assert_int_eq(client_fetch(network->endpoints[2].client).state, FETCH_NONE);
    ck_assert_uint_lt(network->endpoints[2].heard.length + recording->length / 2,
                      network->endpoints[0].heard.length);
    network_free(network);
}

TEST(asking_before_the_end_gets_a_dismissal_and_no_chunk)
{
    struct network *network = start_match((struct network_faults){0});
    network_run_ms(network, 1000);
    struct endpoint *eager = &network->endpoints[2];
    endpoint_make_raw(eager);
    endpoint_send(eager, &(struct message){.kind = MESSAGE_FETCH});
    NETWORK_AWAIT(network, eager->connection == NULL);
    struct message message;
    ck_assert(endpoint_find(eager, MESSAGE_DISMISS, &message));
    ck_assert_int_eq(message.dismiss.cause, DISMISSAL_BROKE_RULES);
    ck_assert(endpoint_find(eager, MESSAGE_CHUNK, &message));
    ck_assert_int_eq(message.chunk.transfer, TRANSFER_BOARD);
    network_free(network);
}

TEST_EACH(a_link_that_breaks_or_crawls_loses_the_replay_and_not_the_result, 2)
{
    struct network *network = start_match((struct network_faults){.delay_ms = 4500});
    struct endpoint *endpoint = &network->endpoints[0];
    NETWORK_AWAIT(network, client_fetch(endpoint->client).done_pct > 0);
    int64_t begun_ms = network->now_ms;
    if (row == 0) {
        network_cut(network, endpoint, true);
    }
    NETWORK_AWAIT(network, host_is_over(network->host));
    ck_assert_int_le(network->now_ms - begun_ms, HOST_LINGER_LIMIT_MS);
    if (row == 1) {
        network_cut(network, endpoint, true);
    }
    ck_assert(client_is_done(endpoint->client));
    ck_assert_int_eq(client_fetch(endpoint->client).state, FETCH_FAILED);
    ck_assert_int_eq(client_status(endpoint->client)->connection, CONNECTION_FINISHED);
    network_free(network);
}

TEST(what_is_no_replay_is_not_taken_for_one)
{
    struct network *network = start_match((struct network_faults){0});
    NETWORK_AWAIT(network, host_lobby(network->host)->phase == PHASE_FINISHED);
    memcpy(host_match(network->host)->recording.bytes, "junk", 4);
    network_finish(network);
    ck_assert_int_eq(client_fetch(network->endpoints[0].client).state, FETCH_FAILED);
    network_free(network);
}
