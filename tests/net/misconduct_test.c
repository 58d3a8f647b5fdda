/* Peers that freeze, trickle, flood and lie, on the seeded network. */
#include <string.h>

#include "base/codec.h"
#include "core/game.h"
#include "net/message.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "support/versus.h"

/* Two players who do nothing, of whom the second is the test's to speak for. */
static struct network *start_at_table(struct seat_table seats)
{
    struct network_plan plan = network_plan(shipped_loader(), 2, 0);
    plan.setup.seats = seats;
    plan.setup.start.amounts[LIVES] = 100000;
    struct network *network = network_new(plan);
    network_seat_players(network, 2);
    network_await_boards(network);
    network_run_ms(network, 1000);
    endpoint_make_raw(&network->endpoints[1]);
    return network;
}

static struct network *start_match(void)
{
    return start_at_table(seats_ring(2));
}

/* Co-op, for the kinds that mean nothing without it. */
static struct network *start_match_for(enum message_kind kind)
{
    return start_at_table(message_is_extension(kind) ? seats_coop(2) : seats_ring(2));
}

/* Runs, and demands that the first client gets every tick in the moment that it is due. */
static void run_undelayed(struct network *network, int duration_ms)
{
    const struct client *client = network->endpoints[0].client;
    for (int elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += 50) {
        int tick = client_board(client)->state.tick;
        network_run_ms(network, 50);
        REQUIRE(client_board(client)->state.tick == tick + 1, "delayed at tick %d", tick);
    }
}

static void expect_dismissal(struct endpoint *endpoint, const char *text)
{
    struct message message;
    ck_assert_ptr_null(endpoint->connection);
    ck_assert(endpoint_find(endpoint, MESSAGE_DISMISS, &message));
    ck_assert_contains(message.dismiss.text, text);
}

TEST(one_of_sixteen_that_stops_reading_is_dropped_at_its_limit_and_delays_nobody)
{
    struct network_plan plan = network_plan(shipped_loader(), MAX_SEATS, 0);
    plan.setup.start.amounts[LIVES] = 100000;
    struct network *network = network_new(plan);
    network_seat_players(network, MAX_SEATS);
    network_await_boards(network);
    struct endpoint *frozen = &network->endpoints[MAX_SEATS - 1];
    endpoint_make_raw(frozen);
    frozen->is_deaf = true;
    int link = (int)(frozen->connection - network->connections);
    char text[CHAT_TEXT_BYTES] = {0};
    for (int i = 0; i < MAX_CHAT_CHARACTERS; i++) {
        memcpy(text + (size_t)4 * i, "\xf0\x9f\x8f\xb0", 5);
    }

    size_t most_bytes = 0;
    for (int second = 0; host_output(network->host, link) != NULL; second++) {
        ck_assert_int_lt(second, 60);
        most_bytes = host_output(network->host, link)->length;
        ck_assert_uint_le(most_bytes, HOST_UNSENT_LIMIT_BYTES + 16 * 1024);
        endpoint_send(frozen, &(struct message){.kind = MESSAGE_PING});
        for (int i = 0; i < MAX_SEATS - 1; i++) {
            client_say(network->endpoints[i].client, text);
        }
        run_undelayed(network, 1000);
    }
    ck_assert_uint_gt(most_bytes, HOST_UNSENT_LIMIT_BYTES - 16 * 1024);
    ck_assert_int_eq(host_lobby(network->host)->seats[MAX_SEATS - 1].controller,
                     CONTROLLER_STAND_IN);
    network_free(network);
}

enum stage {
    SILENT_AFTER_HELLO,
    TRICKLES_AFTER_HELLO,
    NEVER_TAKES_THE_GAME,
    STAGE_COUNT,
};

static const struct {
    int limit_ms;
    const char *text;
} stage_ends[STAGE_COUNT] = {
    {SILENCE_LIMIT_MS, "silent for 10 s"},
    {SILENCE_LIMIT_MS, "silent for 10 s"},
    {HOST_LOADING_LIMIT_MS, "not loaded within 60 s"},
};

/* Dawdles until the host's limit, and a little longer. `run` passes each second. */
static void dawdle(struct network *network, enum stage stage, enum join_role role,
                   void (*run)(struct network *network, int duration_ms))
{
    struct endpoint *raw = network_add_raw_endpoint(network);
    struct buffer words = {0};
    struct hello hello = versus_hello(role).hello;
    message_write(&words, &(struct message){.kind = MESSAGE_HELLO, .hello = hello});
    size_t said = words.length;
    message_write(&words, &(struct message){.kind = MESSAGE_SAY, .chat.text = "slowly does it"});
    buffer_append(&raw->out, words.bytes, said);
    for (int elapsed_ms = 0; elapsed_ms < stage_ends[stage].limit_ms; elapsed_ms += 1000) {
        ck_assert_ptr_nonnull(raw->connection);
        if (stage == TRICKLES_AFTER_HELLO) {
            buffer_append(&raw->out, words.bytes + said++, 1);
        } else if (stage == NEVER_TAKES_THE_GAME) {
            endpoint_send(raw, &(struct message){.kind = MESSAGE_READY, .ready = true});
        }
        run(network, 1000);
    }
    run(network, 100);
    expect_dismissal(raw, stage_ends[stage].text);
    buffer_free(&words);
}

TEST_EACH(a_slow_joiner_delays_no_match, STAGE_COUNT)
{
    struct network *network = start_match();
    dawdle(network, row, JOIN_AS_SPECTATE, run_undelayed);
    network_free(network);
}

TEST_EACH(a_slow_joiner_does_not_keep_a_seat, STAGE_COUNT)
{
    struct network *network = network_new(network_plan(shipped_loader(), 2, 1));
    dawdle(network, row, JOIN_AS_SEAT, network_run_ms);
    ck_assert_int_eq(host_lobby(network->host)->phase, PHASE_LOBBY);
    network_seat_players(network, 1);
    network_await_boards(network);
    network_free(network);
}

static int count_heard(const struct endpoint *endpoint, enum refusal refusal)
{
    int count = 0;
    struct message message;
    for (size_t offset = 0; message_read(&endpoint->heard, &offset, &message) == READ_WHOLE;) {
        count += message.kind == MESSAGE_REFUSED && message.request.refusal == refusal;
    }
    return count;
}

TEST(a_seat_gets_twenty_commands_a_second_after_a_burst_of_forty)
{
    struct network *network = start_match();
    struct endpoint *raw = &network->endpoints[1];
    struct message ask = {MESSAGE_ASK,
                          .request = {1, .command = {COMMAND_BUILD, .what = "nonsense"}}};
    for (int second = 0; second < 3; second++) {
        for (int i = 0; i < 100; i++) {
            endpoint_send(raw, &ask);
        }
        run_undelayed(network, 1000);
        ck_assert_int_eq(count_heard(raw, REFUSAL_UNKNOWN), 40 + 20 * second);
        ck_assert_int_eq(count_heard(raw, REFUSAL_TOO_MANY), 60 + 80 * second);
    }
    struct message notice;
    ck_assert(endpoint_find(raw, MESSAGE_CHAT, &notice));
    ck_assert_contains(notice.chat.text, "20 commands a second");
    network_free(network);
}

TEST(an_honest_client_paces_a_long_run_of_commands)
{
    struct network *network = start_match();
    struct client *client = network->endpoints[0].client;
    for (int i = 0; i < 100; i++) {
        client_command(client, &(struct command){COMMAND_BUILD, .what = "nonsense"});
    }
    NETWORK_AWAIT(network, client_notes(client).commands_done == 100);
    ck_assert_int_eq(count_heard(&network->endpoints[0], REFUSAL_UNKNOWN), 100);
    network_free(network);
}

static const struct message floods[] = {
    {.kind = MESSAGE_PING},
    {.kind = MESSAGE_RESYNC},
    {.kind = MESSAGE_SAY, .chat.text = "spam"},
    {.kind = MESSAGE_ASK},
    {.kind = MESSAGE_WATCH, .watch = {0, {0, 0, 9, 9}}},
    {.kind = MESSAGE_TEAM_SAY, .chat.text = "spam"},
    {.kind = MESSAGE_MOVE},
    {.kind = MESSAGE_CURSOR},
    {.kind = MESSAGE_POINT},
    {.kind = MESSAGE_PAUSE, .flag = true},
    {.kind = MESSAGE_FOLLOW, .seat = NONE},
    {.kind = MESSAGE_FRIEND_RESYNC},
};

TEST_EACH(a_flood_is_cut_off_and_hardly_reaches_the_others, COUNT_OF(floods))
{
    struct network *network = start_match_for(floods[row].kind);
    size_t before = network->endpoints[0].heard.length;
    for (int i = 0; i < 3000; i++) {
        endpoint_send(&network->endpoints[1], &floods[row]);
    }
    run_undelayed(network, 1000);
    expect_dismissal(&network->endpoints[1], "more than 1000 messages");
    ck_assert_uint_lt(network->endpoints[0].heard.length - before, 500);
    network_free(network);
}

TEST(garbage_ends_its_own_link_alone)
{
    struct network *network = start_match();
    buffer_append_text(&network->endpoints[1].out, "GET / HTTP/1.1\r\n\r\n");
    run_undelayed(network, 100);
    expect_dismissal(&network->endpoints[1], "limit of 4 KiB");

    struct random random = {7};
    for (int round = 0; round < 100; round++) {
        struct endpoint *raw = network_add_raw_endpoint(network);
        struct hello hello = versus_hello(JOIN_AS_SPECTATE).hello;
        if (round % 2 == 0) {
            endpoint_send(raw, &(struct message){.kind = MESSAGE_HELLO, .hello = hello});
        }
        for (int i = 0; i < 300; i++) {
            buffer_append_byte(&raw->out, i % 6 == 0   ? 0
                                          : i % 6 == 1 ? 4
                                                       : random_below(&random, 24));
        }
        run_undelayed(network, 100);
        ck_assert_ptr_null(raw->connection);
    }
    network_free(network);
}

/* Writes `whole` with one of its bytes replaced by the varint of a value, and its length mended. */
static void write_with_count(struct buffer *out, const struct buffer *whole, size_t place,
                             int value)
{
    struct buffer body = {0};
    struct codec codec = codec_writer(&body);
    buffer_append(&body, whole->bytes + 2, place - 2);
    codec_i32(&codec, &value, 0, INT32_MAX);
    buffer_append(&body, whole->bytes + place + 1, whole->length - place - 1);
    buffer_append_byte(out, (uint8_t)(body.length >> 8));
    buffer_append_byte(out, (uint8_t)body.length);
    buffer_append(out, body.bytes, body.length);
    buffer_free(&body);
}

/* Seats that may be NONE are stored doubled, so those of 16 and 17 are here too. */
static const int awkward_counts[] = {0, 16, 17, 32, 34, 255};

static const struct message from_clients[] = {
    {MESSAGE_HELLO,
     .hello = {PROTOCOL_VERSION, RULES_REVISION, "1", JOIN_AS_SPECTATE, "A", .password = "p"}},
    {MESSAGE_READY, .ready = true},
    {MESSAGE_FILL, .fill = {1, true}},
    {MESSAGE_SAY, .chat.text = "hi"},
    {MESSAGE_ASK, .request = {1, .command = {COMMAND_ARRIVE, .what = "x"}}},
    {MESSAGE_ASK, .request = {1, .command = {COMMAND_PLACE, .what = ""}}},
    {MESSAGE_WATCH, .watch = {0, {1, 1, 1, 1}}},
    {MESSAGE_RECEIVED, .number = 0},
    {MESSAGE_REMOVE, .name = "A"},
    {MESSAGE_ASK, .request = {1, .command = {COMMAND_GIVE, .gold = 1}}},
    {MESSAGE_TEAM_SAY, .chat.text = "hi"},
    {MESSAGE_MOVE, .seat = 0},
    {MESSAGE_CURSOR, .cell.at = {1, 1}},
    {MESSAGE_POINT, .cell.at = {1, 1}},
    {MESSAGE_PAUSE, .flag = true},
    {MESSAGE_FOLLOW, .seat = 0},
    {MESSAGE_REMATCH, .flag = true},
};

/* Which is no misconduct, and would end the match. */
static bool is_resignation(const struct buffer *bytes)
{
    struct message message;
    return message_read(bytes, &(size_t){0}, &message) == READ_WHOLE &&
           message.kind == MESSAGE_ASK && message.request.command.kind == COMMAND_RESIGN;
}

TEST_EACH(no_count_from_a_client_upsets_the_host, COUNT_OF(from_clients))
{
    struct network *network = start_match_for(from_clients[row].kind);
    struct token token = client_token(network->endpoints[0].client);
    struct buffer whole = {0};
    struct buffer bytes = {0};
    message_write(&whole, &from_clients[row]);
    struct message welcome;
    ck_assert(endpoint_find(&network->endpoints[1], MESSAGE_WELCOME, &welcome));
    struct hello hello = {PROTOCOL_VERSION, RULES_REVISION, .token = welcome.welcome.token,
                          .match_id = welcome.welcome.match_id};
    int link = HOST_MAX_CONNECTIONS - 1;
    for (size_t place = 2; place < whole.length; place++) {
        for (int i = 0; i < COUNT_OF(awkward_counts); i++) {
            host_open_connection(network->host, link, network->now_ms);
            if (row > 0) {
                message_write(&bytes, &(struct message){.kind = MESSAGE_HELLO, .hello = hello});
                host_receive(network->host, link, bytes.bytes, bytes.length, network->now_ms);
                run_undelayed(network, 50);
            }
            buffer_truncate(&bytes, 0);
            write_with_count(&bytes, &whole, place, awkward_counts[i]);
            if (!is_resignation(&bytes)) {
                host_receive(network->host, link, bytes.bytes, bytes.length, network->now_ms);
            }
            buffer_truncate(&bytes, 0);
            run_undelayed(network, 50);
            host_close_connection(network->host, link, "");
        }
    }
    ck_assert_mem_eq(client_token(network->endpoints[0].client).bytes, token.bytes, TOKEN_BYTES);
    ck_assert_int_eq(client_status(network->endpoints[0].client)->resyncs, 0);
    buffer_free(&whole);
    buffer_free(&bytes);
    network_free(network);
}

static const struct message from_hosts[] = {
    {MESSAGE_WELCOME, .welcome.seat = 1},
    {MESSAGE_LOBBY, .lobby = {.seat_count = 2, .seats[0].name = "A"}},
    {MESSAGE_SCORES, .scores = {.seat_count = 2, .held_sends = {1}}},
    {MESSAGE_CHAT, .chat = {"A", 1, .text = "hi"}},
    {MESSAGE_CHUNK, .chunk = {TRANSFER_VIEW, true, 2, "ab"}},
    {MESSAGE_COMMAND, .request.command = {COMMAND_ARRIVE, .what = "x"}},
    {MESSAGE_REFUSED, .request.refusal = 1},
    {MESSAGE_DISMISS, .dismiss.text = "no"},
    {MESSAGE_TERMS, .terms = {1, true}},
    {MESSAGE_SEAT, .welcome.seat = 1},
    {MESSAGE_WAITS, .waits = {.queue_length = 1, .away = 1}},
    {MESSAGE_TEAM_CHAT, .chat = {"A", 1, .text = "hi"}},
    {MESSAGE_STAND_IN, .stand_in_report.text = "a"},
};

/* The screens index arrays of MAX_SEATS with all of these. */
static bool is_in_range(const struct client_status *status)
{
    int seats = status->lobby.seat_count;
    const struct chat_line *line = chat_line_back(&status->chat, 0);
    return seats <= MAX_SEATS && status->seat < MAX_SEATS && status->lobby.leader <= seats &&
           status->scores.seat_count <= MAX_SEATS && status->scores.target < MAX_SEATS &&
           status->scores.attacker < MAX_SEATS && (line == NULL || line->seat < MAX_SEATS);
}

TEST_EACH(no_count_from_a_host_upsets_a_client, COUNT_OF(from_hosts))
{
    struct buffer whole = {0};
    message_write(&whole, &from_hosts[row]);
    int failed_count = 0;
    for (size_t place = 2; place < whole.length; place++) {
        for (int i = 0; i < COUNT_OF(awkward_counts); i++) {
            struct client *client =
                client_new(&(struct client_options){.host_name = "there", .name = "A"}, 0);
            struct buffer bytes = {0};
            for (int before = 0; before < row && before < 2; before++) {
                message_write(&bytes, &from_hosts[before]);
            }
            write_with_count(&bytes, &whole, place, awkward_counts[i]);
            client_advance(client, 0);
            client_receive(client, bytes.bytes, bytes.length, 0);
            REQUIRE(is_in_range(client_status(client)), "byte %zu as %d", place, awkward_counts[i]);
            failed_count += strstr(client_failure(client)->text, "does not speak") != NULL;
            buffer_free(&bytes);
            client_free(client);
        }
    }
    ck_assert_int_ge(failed_count, COUNT_OF(awkward_counts));
    buffer_free(&whole);
}

static void tell(struct client *client, struct message message)
{
    struct buffer bytes = {0};
    message_write(&bytes, &message);
    client_receive(client, bytes.bytes, bytes.length, 0);
    buffer_free(&bytes);
}

TEST(a_stamped_command_that_the_board_refuses_is_mended_by_a_snapshot)
{
    struct network *network = start_match();
    struct client *client = network->endpoints[0].client;
    tell(client,
         (struct message){MESSAGE_COMMAND, .request.command = {COMMAND_BUILD, .what = "nonsense"}});
    ck_assert_int_eq(client_status(client)->resyncs, 1);
    network_run_ms(network, 1000);
    run_undelayed(network, 1000);
    ck_assert_int_eq(client_status(client)->resyncs, 1);
    network_free(network);
}

TEST(a_client_does_not_follow_its_host_into_another_match)
{
    struct network *network = start_match();
    struct client *client = network->endpoints[0].client;
    client_lose_connection(client, "closed", false, network->now_ms);
    ck_assert_int_eq(client_advance(client, network->now_ms), CLIENT_NEEDS_CONNECTION);
    tell(client, (struct message){MESSAGE_WELCOME, .welcome.match_id = 2});
    ck_assert_contains(client_failure(client)->text, "it has begun another match");
    network_free(network);
}

TEST_EACH(a_game_with_no_seats_or_another_first_board_is_refused, 2)
{
    struct error error;
    struct setup setup = setup_default();
    setup.seats = seats_ring(row == 0 ? 1 : 2);
    ck_assert(game_prepare(&setup, shipped_content(), &error));
    struct buffer text = {0};
    game_text_write(&text, &setup, shipped_loader());
    struct replay game;
    uint64_t hash = game_text_start_hash(&setup, shipped_content());
    ck_assert(!game_text_read(&game, &text, hash + (uint64_t)row, &error));
    ck_assert_contains(error.text, row == 0 ? "no seats" : "the same release");
    buffer_free(&text);
    setup_free(&setup);
}

TEST(a_client_that_was_suspended_for_minutes_calls_again)
{
    struct network *network = start_match();
    struct endpoint *endpoint = &network->endpoints[0];
    endpoint->is_deaf = endpoint->is_mute = true;
    network_run_ms(network, 2 * SILENT_RETRY_LIMIT_MS);
    endpoint->is_mute = false; /* its clock is looked at before its socket */
    network_step(network);
    endpoint->is_deaf = false;
    network_run_ms(network, 1000);
    ck_assert_int_eq(client_status(endpoint->client)->connection, CONNECTION_JOINED);
    ck_assert_int_eq(client_join_count(endpoint->client), 2);
    network_free(network);
}

TEST(a_client_gives_up_on_a_host_that_has_fallen_silent)
{
    struct network *network = start_match();
    struct endpoint *endpoint = &network->endpoints[0];
    endpoint->is_deaf = true;
    int64_t silent_ms = network->now_ms;
    NETWORK_AWAIT(network, client_status(endpoint->client)->connection == CONNECTION_RECONNECTING);
    ck_assert_int_le(network->now_ms - silent_ms, SILENCE_LIMIT_MS);
    NETWORK_AWAIT(network, client_status(endpoint->client)->connection == CONNECTION_FAILED);
    ck_assert_int_le(network->now_ms - silent_ms, SILENT_RETRY_LIMIT_MS + 1000);
    ck_assert_str_eq(client_failure(endpoint->client)->text,
                     "lost the host at there:1: it does not answer");
    network_free(network);
}
