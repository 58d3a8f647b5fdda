/* Any bytes to a host: from a stranger, or if the first is odd from a player in a running match. */
#include "fuzz/fuzz.h"
#include "support/network.h"
#include "support/shipped_content.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct network *network;
    static struct message hello;
    if (network == NULL) {
        struct network_plan plan = network_plan(shipped_loader(), 2, 1);
        plan.bot_name = "idle";
        plan.setup.horde = 5; /* so that the match never ends */
        network = network_new(plan);
        network_seat_players(network, 1);
        network_await_boards(network);
        endpoint_find(&network->endpoints[0], MESSAGE_WELCOME, &hello);
        hello = (struct message){MESSAGE_HELLO, .hello = {PROTOCOL_VERSION, RULES_REVISION,
                                                          .token = hello.welcome.token,
                                                          .match_id = hello.welcome.match_id}};
        endpoint_make_raw(&network->endpoints[0]);
    }
    if (length == 0) {
        return 0;
    }
    int32_t link = HOST_MAX_CONNECTIONS - 1;
    host_open_connection(network->host, link, network->now_ms);
    if (bytes[0] & 1) {
        struct buffer greeting = {0};
        message_write(&greeting, &hello);
        host_receive(network->host, link, greeting.bytes, greeting.length, network->now_ms);
        buffer_free(&greeting);
        network_run_ms(network, 50);
    }
    host_receive(network->host, link, bytes + 1, length - 1, network->now_ms);
    network_run_ms(network, 50);
    host_close_connection(network->host, link, "");
    return 0;
}
