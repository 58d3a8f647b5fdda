/* What one seat may learn of another, and do to it. */
#include <string.h>

#include "core/snapshot/snapshot.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "support/versus.h"

enum secret {
    SECRET_PURSE,
    SECRET_TALLY,
    SECRET_SHOT,
    SECRET_PRIORITY,
    SECRET_SEND,
    SECRET_COUNT,
    NO_SECRET,
    PUBLIC_TOWER,
};

enum {
    SEATS = 3,
    WATCHER = SEATS,
};

/* Seat 0 has a tower, and everybody else is watching its board. */
struct run {
    struct buffer heard[SEATS + 1];
    int target;
};

static void change(struct network *network, enum secret secret)
{
    struct client *client = network->endpoints[0].client;
    struct board *board = host_match(network->host)->boards[0];
    struct building *tower = &board->buildings[board->towers.items[0].slot];
    struct command command = command_make(COMMAND_TARGET, "last", tower->at);
    if (secret == SECRET_PURSE) {
        board->state.purses[0].amounts[GOLD] += 1000;
        board->state.purses[0].amounts[CRYSTAL] += 7;
    } else if (secret == SECRET_TALLY) {
        tower->tally.damage = board->state.tallies[tower->kind].damage = 999;
    } else if (secret == SECRET_SHOT) {
        tower->tower.shot.state = SHOT_RESETTING;
        tower->tower.shot.ready_tick = board->state.tick + 30;
    } else if (secret != NO_SECRET) {
        command = secret == SECRET_SEND    ? versus_cheap_send(board->content)
                  : secret == PUBLIC_TOWER ? versus_legal_build(board, "arrow")
                                           : command;
        client_command(client, &command);
    }
}

static struct run play(enum secret secret, int pulses, int more_ticks)
{
    struct network_plan plan = network_plan(shipped_loader(), SEATS, 0);
    plan.setup.start.amounts[GOLD] = 500;
    struct network *network = network_new(plan);
    network_seat_players(network, SEATS);
    network_add_client(network, (struct client_options){.role = JOIN_AS_SPECTATE});
    network_await_boards(network);
    for (int i = 1; i <= WATCHER; i++) {
        client_watch(network->endpoints[i].client, 0, (struct area){0, 0, 30, 20});
    }
    struct client *first = network->endpoints[0].client;
    struct command build = versus_legal_build(client_board(first), "arrow");
    client_command(first, &build);
    network_run_ms(network, 1000);
    change(network, secret);
    int last_tick = pulses * shipped_content()->rules.versus.pulse_ticks + more_ticks;
    NETWORK_AWAIT(network, host_match(network->host)->tick == last_tick);
    ck_assert_int_eq(client_notes(first).commands_refused, 0);
    ck_assert_ptr_nonnull(client_rival(network->endpoints[WATCHER].client));

    struct run run = {.target = client_status(first)->scores.target};
    for (int i = 0; i <= WATCHER; i++) {
        run.heard[i] = network->endpoints[i].heard;
        network->endpoints[i].heard = (struct buffer){0};
    }
    network_free(network);
    return run;
}

/* A bit for each endpoint that heard anything else than it does when nothing is changed. */
static unsigned who_can_tell(enum secret secret, int pulses, int more_ticks, int *target)
{
    struct run plain = play(NO_SECRET, pulses, more_ticks);
    struct run changed = play(secret, pulses, more_ticks);
    unsigned tellers = 0;
    for (int i = 0; i <= WATCHER; i++) {
        bool is_same =
            plain.heard[i].length == changed.heard[i].length &&
            memcmp(plain.heard[i].bytes, changed.heard[i].bytes, plain.heard[i].length) == 0;
        tellers |= (unsigned)!is_same << i;
        buffer_free(&plain.heard[i]);
        buffer_free(&changed.heard[i]);
    }
    *target = plain.target;
    return tellers;
}

TEST_EACH(a_secret_changes_no_byte_for_anyone_else, SECRET_COUNT)
{
    int target;
    ck_assert_uint_eq(who_can_tell(row, 1, -1, &target), 1 << 0);
}

TEST(a_send_is_told_at_the_pulse_to_its_target_alone)
{
    int target;
    unsigned tellers = who_can_tell(SECRET_SEND, 2, -1, &target);
    ck_assert_uint_eq(tellers, 1 << 0 | 1 << target);
}

TEST(a_tower_is_seen_by_all)
{
    int target;
    ck_assert_uint_eq(who_can_tell(PUBLIC_TOWER, 0, 40, &target), (1 << (WATCHER + 1)) - 1);
}

static bool holds(const struct buffer *bytes, const void *part, size_t length)
{
    for (size_t i = 0; i + length <= bytes->length; i++) {
        if (memcmp(bytes->bytes + i, part, length) == 0) {
            return true;
        }
    }
    return false;
}

TEST(the_rings_seed_and_the_tokens_of_others_stay_on_the_host)
{
    struct network *network = network_new(network_plan(shipped_loader(), 2, 0));
    network_seat_players(network, 2);
    network_await_boards(network);
    struct endpoint *late =
        network_add_client(network, (struct client_options){.role = JOIN_AS_ANY});
    network_run_ms(network, 2000);
    ck_assert_ptr_nonnull(client_setup(late->client));

    const char key[] = "host_seed";
    ck_assert(holds(&host_match(network->host)->recording, key, strlen(key)));
    struct token token = client_token(network->endpoints[0].client);
    for (int i = 0; i < network->endpoint_count; i++) {
        ck_assert(!holds(&network->endpoints[i].heard, key, strlen(key)));
        ck_assert_int_eq(holds(&network->endpoints[i].heard, &token, sizeof token), i == 0);
    }
    network_free(network);
}

static uint64_t hash_after(void (*meddle)(struct network *network), int seat)
{
    struct network *network = network_new(network_plan(shipped_loader(), 2, 0));
    network_seat_players(network, 2);
    network_add_client(network, (struct client_options){.role = JOIN_AS_SPECTATE});
    network_await_boards(network);
    if (meddle != NULL) {
        meddle(network);
    }
    NETWORK_AWAIT(network, host_match(network->host)->tick == 100);
    uint64_t hash = snapshot_hash(host_match(network->host)->boards[seat]);
    network_free(network);
    return hash;
}

static void build_while_watching(struct network *network)
{
    struct client *client = network->endpoints[0].client;
    struct command build = versus_legal_build(client_board(client), "arrow");
    client_watch(client, 1, (struct area){0, 0, 30, 20});
    network_run_ms(network, 500);
    client_command(client, &build);
}

static void forge(struct network *network)
{
    struct client *client = network->endpoints[0].client;
    for (int arrival = 0; arrival < ARRIVAL_COUNT; arrival++) {
        struct command forged = versus_cheap_send(shipped_content());
        forged.kind = COMMAND_ARRIVE;
        forged.arrival = arrival;
        forged.from = 1;
        forged.gold = 1000;
        client_command(client, &forged);
    }
    client_command(client, &(struct command){.kind = COMMAND_SPAWN, .what = "grunt"});
    struct message ask = {.kind = MESSAGE_ASK, .request.serial = 1};
    ask.request.command = versus_legal_build(client_board(client), "arrow");
    endpoint_send(&network->endpoints[2], &ask);

    struct client_options thief = {.token = client_token(network->endpoints[1].client)};
    thief.token.bytes[TOKEN_BYTES - 1] ^= 1;
    const struct client *guesser = network_add_client(network, thief)->client;
    network_run_ms(network, 500);
    ck_assert_int_eq(client_dismissal(guesser), DISMISSAL_FULL);
    ck_assert_int_eq(client_notes(client).commands_refused, ARRIVAL_COUNT + 1);
}

TEST(a_client_cannot_act_for_another_seat_or_for_the_host)
{
    ck_assert(hash_after(build_while_watching, 0) != hash_after(NULL, 0));
    ck_assert(hash_after(build_while_watching, 1) == hash_after(NULL, 1));
    ck_assert(hash_after(forge, 0) == hash_after(NULL, 0));
    ck_assert(hash_after(forge, 1) == hash_after(NULL, 1));
}
