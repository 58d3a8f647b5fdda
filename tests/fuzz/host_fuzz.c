/*
 * Any bytes to a host: from a stranger, or if the first is odd from a player. The rest of that byte
 * chooses a running ring, co-op game or team match, or a result page. Time passes after each of the
 * first messages, so that they can go on to the lobby of a rematch.
 */
#include "fuzz/fuzz.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "support/versus.h"

enum {
    TARGET_COUNT = 4,
    RESULT_PAGE = TARGET_COUNT - 1,
    LINK = HOST_MAX_CONNECTIONS - 1,
    PACED_MESSAGES = 6,
};

struct target {
    struct network *network;
    struct buffer greeting; /* the hello with which the player returns */
};

static void start(struct target *target, int kind)
{
    const struct seat_table tables[TARGET_COUNT] = {seats_ring(2), seats_coop(2), seats_teams(4, 2),
                                                    seats_teams(4, 2)};
    struct network_plan plan = network_plan(shipped_loader(), 2, tables[kind].count - 1);
    plan.setup.seats = tables[kind];
    plan.bot_name = "idle";
    plan.offers_rematch = true;
    plan.max_ticks = kind == RESULT_PAGE ? 1 : 0;
    plan.setup.horde = 5; /* so that the match does not end by itself */
    target->network = network_new(plan);
    network_seat_players(target->network, 1);
    network_await_boards(target->network);
    NETWORK_AWAIT(target->network, host_match(target->network->host)->tick > 0);
    struct endpoint *player = &target->network->endpoints[0];
    struct message told;
    endpoint_find(player, MESSAGE_WELCOME, &told);
    struct hello hello = {PROTOCOL_VERSION, RULES_REVISION, .token = told.welcome.token,
                          .match_id = told.welcome.match_id};
    message_write(&target->greeting, &(struct message){MESSAGE_HELLO, .hello = hello});
    endpoint_make_raw(player);
}

static void feed(struct network *network, const void *bytes, size_t length)
{
    host_receive(network->host, LINK, bytes, length, network->now_ms);
    network_run_ms(network, TICK_MS);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct target targets[TARGET_COUNT];
    if (length == 0) {
        return 0;
    }
    struct target *target = &targets[bytes[0] / 2 % TARGET_COUNT];
    if (target->network == NULL) {
        start(target, (int)(target - targets));
    }
    struct network *network = target->network;
    enum phase phase = host_lobby(network->host)->phase;
    host_open_connection(network->host, LINK, network->now_ms);
    if (bytes[0] & 1) {
        feed(network, target->greeting.bytes, target->greeting.length);
    }
    struct buffer input = {0};
    versus_frame_messages(&input, bytes + 1, length - 1);
    struct message message;
    size_t fed = 0;
    size_t end = 0;
    for (int i = 0; i < PACED_MESSAGES && message_read(&input, &end, &message) == READ_WHOLE; i++) {
        feed(network, input.bytes + fed, end - fed);
        fed = end;
    }
    feed(network, buffer_text(&input) + fed, input.length - fed);
    buffer_free(&input);
    host_close_connection(network->host, LINK, "");
    if (host_lobby(network->host)->phase != phase) {
        network_free(network);
        buffer_free(&target->greeting);
        target->network = NULL;
    }
    return 0;
}
