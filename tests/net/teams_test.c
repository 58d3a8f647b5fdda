/* What friends on different boards share, and what the other team does not. */
#include <string.h>

#include "core/snapshot/snapshot.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "support/versus.h"

enum {
    SEATS = 4, /* 0 and 2 against 1 and 3 */
    SPECTATOR = SEATS,
};

static struct client *client_of(const struct network *network, int endpoint)
{
    return network->endpoints[endpoint].client;
}

/* Each follows its friend, and all but seat 0 watch that seat. */
static struct network *start_match(void)
{
    struct network_plan plan = network_plan(shipped_loader(), SEATS, 0);
    plan.setup.seats = seats_teams(SEATS, 2);
    plan.setup.start.amounts[GOLD] = 500;
    struct network *network = network_new(plan);
    network_seat_players(network, SEATS);
    network_add_client(network, (struct client_options){.role = JOIN_AS_SPECTATE});
    for (int i = 0; i <= SPECTATOR; i++) {
        client_follow(client_of(network, i), (i + 2) % SEATS);
        client_watch(client_of(network, i), i > 0 ? 0 : NONE, (struct area){0, 0, 30, 20});
    }
    for (int seat = 0; seat < SEATS; seat++) {
        NETWORK_AWAIT(network, client_friend_board(client_of(network, seat)) != NULL);
    }
    return network;
}

static int gold_of(const struct board *board, int seat)
{
    return board_purse(board, seat)->amounts[GOLD];
}

TEST(a_gift_arrives_and_a_fallen_player_goes_on_following_a_friend)
{
    struct network *network = start_match();
    struct client *giver = client_of(network, 0);
    struct client *taker = client_of(network, 2);
    int gold = gold_of(client_board(taker), 2);
    client_command(giver, &(struct command){COMMAND_GIVE, .to = 2, .gold = 70});
    client_command(giver, &(struct command){COMMAND_GIVE, .to = 1, .gold = 70});
    network_run_ms(network, 200);
    ck_assert_int_eq(client_notes(giver).last_refusal, REFUSAL_NOT_A_FRIEND);
    ck_assert_int_eq(gold_of(client_board(taker), 2), gold + 70);
    ck_assert_int_eq(gold_of(client_friend_board(giver), 2), gold + 70);

    client_command(giver, &(struct command){.kind = COMMAND_RESIGN});
    network_run_ms(network, 200);
    network_cut(network, &network->endpoints[0], true);
    struct command build = versus_legal_build(client_board(taker), "arrow");
    client_command(taker, &build);
    network_run_ms(network, 2000);
    ck_assert_int_eq(client_board(giver)->state.outcome, OUTCOME_LOST);
    ck_assert_int_eq(client_friend_board(giver)->towers.count, 1);
    ck_assert(snapshot_hash(client_friend_board(giver)) == snapshot_hash(client_board(taker)));
    ck_assert_int_eq(client_status(giver)->resyncs, 0);

    client_follow(giver, 1);
    network_run_ms(network, 1000);
    ck_assert_ptr_null(client_friend_board(giver));
    ck_assert_int_eq(client_status(giver)->connection, CONNECTION_JOINED);
    network_free(network);
}

TEST(team_chat_is_marked_as_such_and_a_spectator_has_none)
{
    struct network *network = start_match();
    client_say_to_team(client_of(network, 0), "hold on");
    client_say_to_team(client_of(network, SPECTATOR), "me too");
    network_run_ms(network, 200);
    const struct chat_line *line = chat_line_back(&client_status(client_of(network, 2))->chat, 0);
    ck_assert_str_eq(line->text, "hold on");
    ck_assert(line->is_for_team);
    line = chat_line_back(&client_status(client_of(network, SPECTATOR))->chat, 0);
    ck_assert_contains(line->text, "a spectator has no team");
    network_free(network);
}

TEST(a_friends_board_that_has_diverged_is_replaced)
{
    struct network *network = start_match();
    struct client *client = client_of(network, 0);
    ((struct board *)client_friend_board(client))->state.purses[0].amounts[WOOD]++;
    network_run_ms(network, 2000);
    ck_assert_int_eq(client_status(client)->resyncs, 1);
    ck_assert(snapshot_hash(client_friend_board(client)) ==
              snapshot_hash(host_match(network->host)->boards[2]));
    network_free(network);
}

TEST(a_quitter_does_not_share_the_win_of_the_team)
{
    struct network *network = start_match();
    network_drop(network, &network->endpoints[2]);
    network_run_ms(network, HOST_STAND_IN_TICKS * TICK_MS + 100);
    client_command(client_of(network, 1), &(struct command){.kind = COMMAND_RESIGN});
    client_command(client_of(network, 3), &(struct command){.kind = COMMAND_RESIGN});
    NETWORK_AWAIT(network, client_is_done(client_of(network, 1)));
    const struct final_seat *seats = client_status(client_of(network, 1))->result.seats;
    for (int seat = 0; seat < SEATS; seat++) {
        ck_assert_int_eq(seats[seat].team, seat % 2);
        ck_assert_int_eq(seats[seat].outcome, seat == 0 ? OUTCOME_WON : OUTCOME_LOST);
        ck_assert_int_eq(seats[seat].place == 1, seat == 0);
        ck_assert_int_eq(seats[seat].has_quit, seat == 2);
        ck_assert_int_eq(seats[seat].absences.count, seat == 2);
    }
    ck_assert_contains(host_match(network->host)->recording.bytes, "\"do\":\"presence\"");
    network_free(network);
}

enum secret {
    SECRET_CHAT,
    SECRET_GIFT,
    SECRET_SEND,
    SECRET_PRIORITY,
    SECRET_FOLLOWING,
    SECRET_COUNT,
};

static void keep_secret(struct client *client, enum secret secret, struct point tower)
{
    struct command commands[SECRET_COUNT] = {
        [SECRET_GIFT] = {COMMAND_GIVE, .to = 2, .gold = 100},
        [SECRET_SEND] = versus_cheap_send(shipped_content()),
        [SECRET_PRIORITY] = command_make(COMMAND_TARGET, "last", tower),
    };
    if (secret == SECRET_CHAT) {
        client_say_to_team(client, "all on Bastion");
    } else if (secret == SECRET_FOLLOWING) {
        client_follow(client, NONE);
    } else if (secret != SECRET_COUNT) {
        client_command(client, &commands[secret]);
    }
}

/* What each endpoint hears if seat 0 does something secret, or with SECRET_COUNT nothing. */
static void listen_in(enum secret secret, struct buffer heard[SPECTATOR + 1])
{
    struct network *network = start_match();
    struct client *client = client_of(network, 0);
    struct command build = versus_legal_build(client_board(client), "arrow");
    client_command(client, &build);
    keep_secret(client, secret, build.at);
    network_run_ms(network, 2000);
    ck_assert_int_eq(client_notes(client).commands_refused, 0);
    for (int i = 0; i <= SPECTATOR; i++) {
        heard[i] = network->endpoints[i].heard;
        network->endpoints[i].heard = (struct buffer){0};
    }
    network_free(network);
}

TEST_EACH(a_teams_secret_changes_no_byte_for_its_rivals_or_a_spectator, SECRET_COUNT)
{
    struct buffer plain[SPECTATOR + 1];
    struct buffer changed[SPECTATOR + 1];
    listen_in(SECRET_COUNT, plain);
    listen_in(row, changed);
    for (int i = 0; i <= SPECTATOR; i++) {
        bool differs = plain[i].length != changed[i].length ||
                       memcmp(plain[i].bytes, changed[i].bytes, plain[i].length) != 0;
        ck_assert_int_eq(differs, i == 0 || (i == 2 && row != SECRET_FOLLOWING));
        buffer_free(&plain[i]);
        buffer_free(&changed[i]);
    }
}

TEST_EACH(one_who_asks_to_follow_a_rival_is_dismissed, 2)
{
    struct network *network = start_match();
    struct endpoint *spy = &network->endpoints[row == 0 ? 1 : SPECTATOR];
    endpoint_send(spy, &(struct message){MESSAGE_FOLLOW, .seat = 0});
    network_run_ms(network, 1000);
    ck_assert_int_eq(client_dismissal(spy->client), DISMISSAL_BROKE_RULES);
    struct message sync;
    ck_assert(!endpoint_find(spy, MESSAGE_FRIEND_SYNC, &sync) || sync.seat == 3);
    network_free(network);
}
