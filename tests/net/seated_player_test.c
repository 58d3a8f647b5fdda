/* A player that a client's owner seats, as `join` does with a program. */
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"

enum {
    MAX_COMMANDS = 300,
};

/* Gives its commands as fast as they are taken. Two kinds of refusal alternate in threes. */
struct script {
    int32_t count;
    const enum command_kind *kinds; /* in place of the builds; or NULL */
    int32_t given_count;
    int32_t heard_count;
    enum refusal heard[MAX_COMMANDS];
};

static enum refusal expected_of(int32_t index)
{
    return index % 3 == 0 ? REFUSAL_UNKNOWN : REFUSAL_OUT_OF_BOUNDS;
}

static bool script_next(void *context, const struct board *board, struct command *command)
{
    (void)board;
    struct script *script = context;
    if (script->given_count == script->count) {
        return false;
    }
    if (script->kinds != NULL) {
        *command = command_make(script->kinds[script->given_count++], "x", (struct point){-1, -1});
        return true;
    }
    bool is_known = expected_of(script->given_count++) != REFUSAL_UNKNOWN;
    *command = command_make(COMMAND_BUILD, is_known ? "wall" : "moat", (struct point){-1, -1});
    return true;
}

static void script_hear(void *context, enum refusal refusal)
{
    struct script *script = context;
    ck_assert_int_lt(script->heard_count, script->given_count);
    script->heard[script->heard_count++] = refusal;
}

/* A round trip takes ten ticks. */
static struct network *start_match_by(struct network_plan plan, struct script *script)
{
    plan.faults.delay_ms = 250;
    struct network *network = network_new(plan);
    struct client *client =
        network_add_client(network, (struct client_options){.awaits_player = true})->client;
    network_await_boards(network);
    client_seat_player(
        client, (struct player){.context = script, .next = script_next, .hear = script_hear});
    NETWORK_AWAIT(network, script->given_count > 0);
    return network;
}

static struct network *start_match(struct script *script)
{
    return start_match_by(network_plan(shipped_loader(), 2, 1), script);
}

TEST(a_turn_of_many_commands_takes_one_round_trip)
{
    struct script script = {.count = 25};
    struct network *network = start_match(&script);
    int32_t first_tick = host_match(network->host)->tick;
    NETWORK_AWAIT(network, script.heard_count == script.count);
    ck_assert_int_lt(host_match(network->host)->tick - first_tick, 20);
    network_free(network);
}

TEST(a_turn_beyond_the_allowance_is_paced_and_heard_in_order)
{
    struct script script = {.count = MAX_COMMANDS};
    struct network *network = start_match(&script);
    NETWORK_AWAIT(network, script.heard_count == script.count);
    for (int32_t i = 0; i < script.count; i++) {
        ck_assert_int_eq(script.heard[i], expected_of(i));
    }
    network_free(network);
}

TEST(commands_that_are_lost_with_the_connection_are_heard_too)
{
    struct script script = {.count = MAX_COMMANDS};
    struct network *network = start_match(&script);
    NETWORK_AWAIT(network, script.heard_count > 0);
    int32_t first_lost = script.heard_count;
    int32_t first_after = script.given_count;
    network_cut(network, &network->endpoints[0], true);
    NETWORK_AWAIT(network, script.heard_count == script.count);
    ck_assert_int_lt(first_lost, first_after);
    ck_assert_int_lt(first_after, script.count);
    for (int32_t i = 0; i < script.count; i++) {
        bool was_lost = i >= first_lost && i < first_after;
        ck_assert_int_eq(script.heard[i], was_lost ? REFUSAL_LOCKED : expected_of(i));
    }
    network_free(network);
}

/* A host of today that was sent the `trade` would call it unknown. */
TEST(commands_that_are_newer_than_the_game_are_refused_unsent_and_in_order)
{
    static const enum command_kind kinds[] = {COMMAND_TRADE,   COMMAND_SELL,  COMMAND_RESIGN,
                                              COMMAND_ENDLESS, COMMAND_BUILD, COMMAND_TRADE};
    static const enum refusal expected[] = {REFUSAL_LOCKED, REFUSAL_OUT_OF_BOUNDS, REFUSAL_LOCKED,
                                            REFUSAL_LOCKED, REFUSAL_UNKNOWN,       REFUSAL_LOCKED};
    struct script script = {.count = COUNT_OF(kinds), .kinds = kinds};
    struct network_plan plan = network_plan(original_loader(), 2, 1);
    plan.setup.revision = REVISION_ORIGINAL;
    struct network *network = start_match_by(plan, &script);
    NETWORK_AWAIT(network, script.heard_count == script.count);
    for (int32_t i = 0; i < script.count; i++) {
        ck_assert_int_eq(script.heard[i], expected[i]);
    }
    ck_assert_int_eq(client_join_count(network->endpoints[0].client), 1);
    network_free(network);
}
