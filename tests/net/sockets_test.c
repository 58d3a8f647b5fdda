/* The real host on the loopback: against callers that misuse real sockets, and in a rematch. */
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.h"
#include "runtime/client_thread.h"
#include "runtime/replay_download.h"
#include "support/harness.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "support/versus.h"
#include "sys/clock.h"

struct witness {
    struct waker waker;
    struct client_thread *client_thread;
    struct client_status status;
};

static void witness_join(struct witness *witness, const struct host_process *host,
                         enum join_role role)
{
    struct error error;
    ck_assert(waker_open(&witness->waker, &error));
    struct client_thread_options options = {
        .address = host->address,
        .client = {.name = "Witness", .bot_name = "idle", .role = role},
        .waker = &witness->waker,
        .threaded = true,
    };
    witness->client_thread = client_thread_open(&options, &error);
    witness->status.tick = 0;
    ck_assert_ptr_nonnull(witness->client_thread);
}

static void witness_await_ticks(struct witness *witness, int ticks)
{
    for (int last = witness->status.tick + ticks; witness->status.tick < last;) {
        poll(&(struct pollfd){witness->waker.read_descriptor, POLLIN, 0}, 1, -1);
        client_thread_catch_up(witness->client_thread);
        const struct client *client = client_thread_enter(witness->client_thread);
        witness->status = *client_status(client);
        struct error failure = *client_failure(client);
        client_thread_leave(witness->client_thread, false);
        ck_assert_msg(!client_status_has_ended(&witness->status), "ended: %s", failure.text);
    }
}

static void witness_leave(struct witness *witness)
{
    ck_assert_int_eq(witness->status.resyncs, 0);
    client_thread_close(witness->client_thread);
    waker_close(&witness->waker);
}

static struct host_process start_host(const char *flags, bool threaded, int descriptor_limit)
{
    char all[200];
    text_format(all, sizeof all, "%s%s", flags, threaded ? "" : " --no-threads");
    return host_process_start(all, descriptor_limit);
}

static void say(int link, struct message message)
{
    struct buffer bytes = {0};
    message_write(&bytes, &message);
    socket_send(link, &bytes);
    buffer_free(&bytes);
}

static void reset(int link)
{
    setsockopt(link, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    close(link);
}

TEST_EACH(a_thousand_aborted_joins_leak_no_descriptor, 2)
{
    enum {
        LIMIT = 40,
        CROWD = 50,
        ROUNDS = 20
    };
    if (!USAGE_IS_KNOWN) {
        SKIP_WITHOUT("/proc");
    }
    struct host_process host =
        start_host("--players 2 --bots 2 --bot idle --horde 1 --speed 10", row, LIMIT);
    host_process_await(&host, "\"started\"");
    int before = usage_of(host.pid).descriptors;
    for (int round = 0; round < ROUNDS; round++) {
        int links[CROWD];
        for (int i = 0; i < CROWD; i++) {
            links[i] = host_process_connect(&host);
            if (i % 5 == 0) {
                send(links[i], "\x00\x20\x00RD", 5, MSG_NOSIGNAL);
            } else if (i == 1) {
                say(links[i], versus_hello(JOIN_AS_SPECTATE));
            }
        }
        while (round == 0 && usage_of(host.pid).descriptors < LIMIT) {
            clock_sleep_ms(1);
        }
        for (int i = 0; i < CROWD; i++) {
            i % 2 == 0 ? reset(links[i]) : (void)close(links[i]);
        }
        host_process_await(&host, "\"left\"");
    }
    struct witness witness;
    witness_join(&witness, &host, JOIN_AS_SPECTATE);
    witness_await_ticks(&witness, 1);
    witness_leave(&witness);
    while (usage_of(host.pid).descriptors > before) {
        clock_sleep_ms(1);
    }
    ck_assert_int_eq(host_process_stop(&host), 0);
}

/* Reads, and acknowledges chunks, up to the first chunk of that kind. */
static void read_until_chunk(int link, enum transfer_kind kind, struct welcome *welcome)
{
    struct buffer in = {0};
    uint64_t received_bytes = 0;
    bool has_come = false;
    for (size_t offset = 0; !has_come;) {
        struct message message;
        if (message_read(&in, &offset, &message) != READ_WHOLE) {
            say(link, (struct message){MESSAGE_RECEIVED, .number = received_bytes});
            say(link, (struct message){MESSAGE_READY, .ready = true});
            ck_assert(socket_receive(link, &in, 8192));
        } else if (message.kind == MESSAGE_WELCOME) {
            *welcome = message.welcome;
        } else if (message.kind == MESSAGE_CHUNK) {
            received_bytes += message.chunk.length;
            has_come = message.chunk.transfer == kind;
            ck_assert(!has_come || !message.chunk.is_last);
        }
    }
    buffer_free(&in);
}

TEST_EACH(closing_in_the_middle_of_a_snapshot_does_not_end_the_host, 2)
{
    struct host_process host =
        start_host("--players 2 --bots 1 --bot idle --horde 3000 --speed 2", row, 0);
    struct message hello = versus_hello(JOIN_AS_SEAT);
    for (int round = 0; round < 6; round++) {
        struct welcome welcome = {0};
        int link = host_process_connect(&host);
        say(link, hello);
        read_until_chunk(link, TRANSFER_BOARD, &welcome);
        round % 2 == 0 ? reset(link) : (void)close(link);
        hello.hello.token = welcome.token;
        hello.hello.match_id = welcome.match_id;
    }
    struct witness witness;
    witness_join(&witness, &host, JOIN_AS_SPECTATE);
    witness_await_ticks(&witness, 1);
    witness_leave(&witness);
    ck_assert_int_eq(host_process_stop(&host), 0);
}

TEST_EACH(a_match_goes_on_beside_the_frozen_the_flooding_and_the_garbled, 2)
{
    struct host_process host =
        start_host("--players 2 --bots 1 --bot idle --horde 1 --speed 10", row, 0);
    struct witness witness;
    witness_join(&witness, &host, JOIN_AS_SEAT);
    witness_await_ticks(&witness, 1);

    int frozen = host_process_connect(&host);
    say(frozen, versus_hello(JOIN_AS_SPECTATE));
    int garbled = host_process_connect(&host);
    send(garbled, "SSH-2.0-x\r\n", 11, MSG_NOSIGNAL);
    int flooding = host_process_connect(&host);
    say(flooding, versus_hello(JOIN_AS_SPECTATE));
    fcntl(flooding, F_SETFL, O_NONBLOCK);
    struct buffer flood = {0};
    for (int round = 0; round < 20; round++) {
        while (flood.length < 100000) {
            message_write(&flood, &(struct message){.kind = MESSAGE_PING});
        }
        socket_send(flooding, &flood);
        witness_await_ticks(&witness, 5);
    }
    host_process_await(&host, "more than 1000 messages");
    witness_leave(&witness);
    buffer_free(&flood);
    close(frozen);
    close(garbled);
    close(flooding);
    ck_assert_int_eq(host_process_stop(&host), 0);
}

/* Plays a match, asks for a rematch and plays that too. Gives the seed of each. */
static void play_twice(const struct host_process *host, struct replay_download *download,
                       uint64_t seeds[2])
{
    struct error error;
    struct waker waker;
    ck_assert(waker_open(&waker, &error));
    struct client_thread_options options = {
        .address = host->address,
        .client = {.name = "Ada", .bot_name = "idle", .stays = true, .wants_replay = true},
        .waker = &waker,
        .threaded = true,
    };
    struct client_thread *thread = client_thread_open(&options, &error);
    while (download->rematch_count == 0 || download->state == REPLAY_DOWNLOAD_AWAITED) {
        poll(&(struct pollfd){waker.read_descriptor, POLLIN, 0}, 1, -1);
        client_thread_catch_up(thread);
        struct client *client = client_thread_enter(thread);
        const struct client_status *status = client_status(client);
        ck_assert_msg(status->connection != CONNECTION_FAILED, "%s", client_failure(client)->text);
        replay_download_update(download, client);
        if (download->state == REPLAY_DOWNLOAD_KEPT) {
            seeds[download->rematch_count] = client_setup(client)->seed;
        }
        if (download->rematch_count == 0 && status->rematch == REMATCH_OFFERED) {
            client_ask_rematch(client, true);
        } else if (status->rematch == REMATCH_OPEN && download->state == REPLAY_DOWNLOAD_KEPT) {
            replay_download_next(download);
            client_enter_rematch(client);
        }
        client_thread_leave(thread, true);
    }
    client_thread_close(thread);
    waker_close(&waker);
}

TEST_EACH(each_rematch_has_its_own_result_and_replay_and_a_new_seed_unless_one_was_given, 2)
{
    scratch_enter();
    struct host_process host = start_host(
        row == 0 ? "--bots 1 --bot idle --speed 100 --max-ticks 40 --record host.replay"
                 : "--bots 1 --bot idle --speed 100 --max-ticks 40 --record host.replay --seed 7",
        row == 0, 0);
    struct error error;
    struct user_file file;
    struct store store = {.folder = "store"};
    ck_assert_int_eq(user_file_open(&file, "own.replay", USER_FILE_RECORDING, &error), LOCK_TAKEN);
    struct replay_download download = {.file = &file, .store = &store, .game = "kept"};
    uint64_t seeds[2] = {0};
    play_twice(&host, &download, seeds);
    user_file_close(&file);
    ck_assert_int_eq(seeds[0] == seeds[1], row == 1);
    ck_assert_contains(host_process_await(&host, "\"finished\""), "\"host.replay\"");
    ck_assert_contains(host_process_await(&host, "\"finished\""), "\"host-2.replay\"");
    ck_assert_int_eq(host_process_stop(&host), 0);

    static const char *const copies[][2] = {{"host.replay", "own.replay"},
                                            {"host.replay", "store/replays/kept.replay"},
                                            {"host-2.replay", "own-2.replay"},
                                            {"host-2.replay", "store/replays/kept-2.replay"}};
    for (int i = 0; i < COUNT_OF(copies); i++) {
        char *hosts = strdup(scratch_read(copies[i][0]));
        ck_assert_int_eq(strcmp(hosts, scratch_read(copies[i][1])), 0);
        free(hosts);
    }
}
