/* The messages that came with revision 2: who may send them, and who is never sent one. */
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "support/versus.h"

static struct network *start_coop(void)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 0);
    plan.setup.seats = seats_coop(2);
    struct network *network = network_new(plan);
    network_seat_players(network, 2);
    network_await_boards(network);
    return network;
}

static const struct message out_of_place[] = {
    {MESSAGE_MOVE, .seat = 2},
    {MESSAGE_CURSOR, .cell.at = {MAX_BOARD_SIDE - 1, 0}},
    {MESSAGE_POINT, .cell.at = {0, MAX_BOARD_SIDE - 1}},
    {MESSAGE_FOLLOW, .seat = 0},
    {MESSAGE_REMATCH, .flag = true},
    {.kind = MESSAGE_ENTER},
    {.kind = MESSAGE_NEXT_LOBBY},
    {MESSAGE_SEAT_COMMAND, .request.command = {COMMAND_WAVE, .seat = 0}},
};

TEST_EACH(a_client_that_sends_one_out_of_place_is_dismissed, COUNT_OF(out_of_place))
{
    struct network *network = start_coop();
    endpoint_send(&network->endpoints[1], &out_of_place[row]);
    network_run_ms(network, 200);
    ck_assert_int_eq(client_dismissal(network->endpoints[1].client), DISMISSAL_BROKE_RULES);
    ck_assert_int_eq(client_status(network->endpoints[0].client)->connection, CONNECTION_JOINED);
    network_free(network);
}

TEST(a_player_cannot_say_who_is_present)
{
    struct network *network = start_coop();
    struct client *client = network->endpoints[1].client;
    client_command(client, &(struct command){COMMAND_PRESENCE, .what = "bot"});
    network_run_ms(network, 200);
    ck_assert_int_eq(client_notes(client).last_refusal, REFUSAL_LOCKED);
    network_free(network);
}

/* Each names a seat or a cell that the game lacks, or comes at the wrong time. */
static const struct message lies[] = {
    {MESSAGE_SEAT, .welcome.seat = 1},
    {MESSAGE_CURSORS, .cursors.seats = 1 << 2},
    {MESSAGE_CURSORS, .cursors = {1, {{MAX_BOARD_SIDE - 1, 0}}}},
    {MESSAGE_POINTED, .cell = {2, {0, 0}}},
    {MESSAGE_POINTED, .cell = {1, {0, MAX_BOARD_SIDE - 1}}},
    {MESSAGE_RESULT, .end.result.seat_count = 3},
    {.kind = MESSAGE_NEXT_LOBBY},
    {MESSAGE_SEAT_COMMAND, .request.command = {COMMAND_WAVE, .seat = 2}},
    {MESSAGE_FRIEND_SYNC, .seat = 1},
    {.kind = MESSAGE_WELCOME},
    {.kind = MESSAGE_ENTER},
};

TEST_EACH(a_client_leaves_a_host_that_sends_one_out_of_place, COUNT_OF(lies))
{
    struct network *network = start_coop();
    message_write(host_output(network->host, 0), &lies[row]);
    network_run_ms(network, 200);
    ck_assert_contains(client_failure(network->endpoints[0].client)->text, "does not speak");
    network_free(network);
}

static struct endpoint *join_as_of_old(struct network *network, struct token token)
{
    struct endpoint *old = network_add_raw_endpoint(network);
    struct message hello = versus_hello(JOIN_AS_SEAT);
    hello.hello.rules = REVISION_ORIGINAL;
    hello.hello.token = token;
    endpoint_send(old, &hello);
    return old;
}

/* Acknowledges the chunks that have come, as a client must to be sent more. */
static void listen_for(struct network *network, struct endpoint *raw, int duration_ms)
{
    for (int elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += 500) {
        struct message message;
        uint64_t chunk_bytes = 0;
        for (size_t at = 0; message_read(&raw->heard, &at, &message) == READ_WHOLE;) {
            REQUIRE(!message_is_extension(message.kind), "kind %d", (int)message.kind);
            chunk_bytes += message.kind == MESSAGE_CHUNK ? (uint64_t)message.chunk.length : 0;
        }
        endpoint_send(raw, &(struct message){MESSAGE_RECEIVED, .number = chunk_bytes});
        endpoint_send(raw, &(struct message){MESSAGE_READY, .ready = true});
        network_run_ms(network, 500);
    }
}

TEST(a_client_of_revision_1_is_sent_none_and_reads_of_its_stand_in_in_the_chat)
{
    struct network_plan plan = network_plan(original_loader(), 2, 0);
    plan.setup.revision = REVISION_ORIGINAL;
    plan.offers_rematch = plan.is_resumable = true;
    struct network *network = network_new(plan);
    struct endpoint *old = join_as_of_old(network, (struct token){0});
    network_seat_players(network, 1);
    listen_for(network, old, 3000);
    struct message message;
    ck_assert(endpoint_find(old, MESSAGE_WELCOME, &message));
    const struct board *board = host_match(network->host)->boards[message.welcome.seat];
    network_drop(network, old);
    NETWORK_AWAIT(network, board->towers.count > 0);
    ck_assert_int_gt(board->state.tick, HOST_STAND_IN_TICKS);

    old = join_as_of_old(network, message.welcome.token);
    listen_for(network, old, 3000);
    ck_assert(endpoint_find(old, MESSAGE_CHAT, &message));
    ck_assert_contains(message.chat.text, "While you were away, a bot built ");
    endpoint_send(old, &(struct message){.kind = MESSAGE_MOVE});
    listen_for(network, old, 1000);
    ck_assert(endpoint_find(old, MESSAGE_DISMISS, &message));
    ck_assert_int_eq(message.dismiss.cause, DISMISSAL_BROKE_RULES);
    network_free(network);
}
