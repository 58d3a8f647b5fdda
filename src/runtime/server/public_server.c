#include "runtime/server/public_server.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "net/server/moderation.h"
#include "runtime/server/admin.h"
#include "runtime/server/room_keeper.h"
#include "store/people/people.h"
#include "store/tables/table_query.h"
#include "sys/clock.h"
#include "sys/entropy.h"
#include "sys/signals.h"

enum {
    /* How long a server that is told to stop waits for clients to take a result. */
    STOPPING_LIMIT_MS = 1000,

    MOTD_GAP_MS = 2000,
    MAX_MOTD_FILE_BYTES = 64 << 10,
};

struct public_server {
    const struct public_server_options *options;
    struct server_loop loop;
    struct room_keeper keeper;
    struct admin *admin;
    struct task_thread people;
    struct task_thread tables;
    struct file_info motd_file; /* as it was last read; used on the people's thread */
    int64_t motd_due_ms;
    int64_t leave_by_ms; /* 0 until it is stopping */
};

struct identity_task {
    struct task task;
    struct public_server *server;
    struct identity_query query;
    bool is_sound;
    struct error error;
};

static void run_identity_task(struct task *task)
{
    struct identity_task *identity = (struct identity_task *)task;
    identity->is_sound = people_identify(identity->server->options->root, &identity->query.pass,
                                         &identity->query.person, &identity->error);
}

static void finish_identity_task(struct task *task)
{
    const struct identity_task *identity = (struct identity_task *)task;
    struct server_loop *loop = &identity->server->loop;
    if (!identity->is_sound) {
        server_loop_note(loop, SERVER_WARNING, "", "%s", identity->error.text);
    }
    server_identified(loop->server, &identity->query);
}

/* In a flood it is not answered, and the caller's time runs out. */
static void identify(void *context, const struct identity_query *query)
{
    struct identity_task *identity = memory_new(1, sizeof *identity);
    *identity =
        (struct identity_task){{run_identity_task, finish_identity_task}, context, .query = *query};
    task_thread_try_submit(&identity->server->people, &identity->task);
}

struct table_task {
    struct task task;
    struct public_server *server;
    struct hall_query query;
    struct buffer answer;
};

static void run_table_task(struct task *task)
{
    struct table_task *table = (struct table_task *)task;
    table_query_answer(table->server->options->root, &table->query.asker, table->query.bytes,
                       (size_t)table->query.length, &table->answer);
}

static void finish_table_task(struct task *task)
{
    struct table_task *table = (struct table_task *)task;
    hall_answer(server_hall(table->server->loop.server), &table->query, &table->answer);
    buffer_free(&table->answer);
}

static void ask(void *context, const struct hall_query *query)
{
    struct public_server *server = context;
    struct table_task *table = memory_new(1, sizeof *table);
    *table = (struct table_task){{run_table_task, finish_table_task}, server, .query = *query};
    if (!task_thread_try_submit(&server->tables, &table->task)) {
        hall_answer(server_hall(server->loop.server), query, NULL);
    }
}

struct motd_task {
    struct task task;
    struct public_server *server;
    bool has_changed;
    struct buffer text;
    struct error error;
};

static void run_motd_task(struct task *task)
{
    struct motd_task *motd = (struct motd_task *)task;
    char path[FILE_PATH_BYTES];
    file_join(path, motd->server->options->root, "motd.txt");
    struct file_info info = file_describe(path);
    motd->has_changed = !file_info_equal(info, motd->server->motd_file);
    motd->server->motd_file = info;
    struct buffer file = {0};
    struct line_reader reader;
    if (motd->has_changed && info.kind == FILE_REGULAR &&
        file_read(path, MAX_MOTD_FILE_BYTES, &file, &motd->error) &&
        lines_open(&reader, (struct source){path, buffer_text(&file), file.length}, &motd->error)) {
        for (struct line line; lines_next_nonblank(&reader, &line);) {
            buffer_printf(&motd->text, "%s%.*s", motd->text.length > 0 ? "\n" : "",
                          (int)line.length, line.text);
            if (memchr(line.text, '\033', line.length) != NULL) {
                error_at(&motd->error, path, line.number,
                         "a control character, as in a colour code, is shown as ?");
            }
        }
    }
    buffer_free(&file);
}

static void finish_motd_task(struct task *task)
{
    struct motd_task *motd = (struct motd_task *)task;
    struct server_loop *loop = &motd->server->loop;
    if (motd->error.text[0] != '\0') {
        server_loop_note(loop, SERVER_WARNING, "", "%s", motd->error.text);
    }
    if (motd->has_changed && (motd->error.text[0] == '\0' || motd->text.length > 0)) {
        hall_set_message_of_the_day(server_hall(loop->server), buffer_text(&motd->text));
    }
    buffer_free(&motd->text);
}

static void check_motd(struct public_server *server, int64_t now_ms)
{
    if (now_ms >= server->motd_due_ms) {
        server->motd_due_ms = now_ms + MOTD_GAP_MS;
        struct motd_task *motd = memory_new(1, sizeof *motd);
        *motd = (struct motd_task){{run_motd_task, finish_motd_task}, .server = server};
        task_thread_try_submit(&server->people, &motd->task);
    }
}

static void report(void *context, const struct server_event *event)
{
    struct public_server *server = context;
    server_loop_log(&server->loop, event, NULL);
}

static bool open_room(void *context, struct room *room, struct error *error)
{
    struct public_server *server = context;
    return room_keeper_open_room(&server->keeper, room, error);
}

static void before_update(void *context, int64_t now_ms)
{
    struct public_server *server = context;
    task_thread_collect(&server->people);
    task_thread_collect(&server->tables);
    check_motd(server, now_ms);
    bool is_out_of_time = !admin_serve(server->admin, now_ms);
    if (server->leave_by_ms == 0 &&
        (signals_stop_requested() || is_out_of_time || server_is_drained(server->loop.server))) {
        server->leave_by_ms = now_ms + STOPPING_LIMIT_MS;
        server_stop(server->loop.server);
        room_keeper_suspend(&server->keeper);
    }
}

static bool after_update(void *context, int64_t now_ms)
{
    struct public_server *server = context;
    room_keeper_update(&server->keeper, now_ms);
    return server->leave_by_ms == 0 ||
           (now_ms < server->leave_by_ms && room_keeper_has_results_to_give(&server->keeper));
}

static bool serve(struct public_server *server, const struct address *address, struct error *error)
{
    const struct public_server_options *options = server->options;
    struct server_loop *loop = &server->loop;
    server->keeper =
        (struct room_keeper){.root = options->root, .loop = loop, .settings = options->settings};
    server->admin = admin_open(options->root, loop, options->room_limit, error);
    if (server->admin == NULL) {
        return false;
    }
    bool has_run = room_keeper_open(&server->keeper, options->content, error) &&
                   task_thread_start(&server->people, "people", loop->network, error) &&
                   task_thread_start(&server->tables, "tables", loop->network, error);
    if (has_run) {
        options->announce(options->context, address);
        struct error damage;
        if (!people_check(options->root, &damage)) {
            server_loop_note(loop, SERVER_WARNING, "", "%s", damage.text);
        }
        check_motd(server, clock_now_ms());
        room_keeper_resume(&server->keeper);
        has_run = server_loop_run(loop, error);
    }
    server_stop(loop->server);
    task_thread_stop(&server->people);
    task_thread_stop(&server->tables);
    room_keeper_close(&server->keeper);
    admin_close(server->admin);
    if (has_run) {
        server_loop_note(loop, SERVER_STOPPED, "", "%s",
                         signals_stop_requested() ? "by a signal" : "drained");
    }
    return has_run;
}

static bool listen_and_serve(const struct public_server_options *options, struct error *error)
{
    struct public_server server = {.options = options};
    struct address address = options->settings.address;
    socket_raise_limit();
    int listener = socket_listen(&address, error);
    server.loop = (struct server_loop){
        .network = listener != SOCKET_NONE
                       ? network_thread_listen(listener, SERVER_MAX_CONNECTIONS, true, error)
                       : NULL,
        .server = server_new(&(struct server_options){.connection_count = SERVER_MAX_CONNECTIONS,
                                                      .speed_pct = options->settings.speed_pct,
                                                      .report = report,
                                                      .context = &server,
                                                      .room_limit = options->room_limit,
                                                      .fill_secret = entropy_fill,
                                                      .read_clock_ns = clock_thread_cpu_ns,
                                                      .open_room = open_room,
                                                      .identify = identify,
                                                      .ask = ask}),
        .threaded = true,
        .wakes_each_second = true,
        .before_update = before_update,
        .after_update = after_update,
        .context = &server,
        .print = options->print,
        .print_context = options->context,
    };
    bool has_run = server.loop.network != NULL && server_loop_open(&server.loop, error);
    if (has_run) {
        has_run = serve(&server, &address, error);
        server_loop_close(&server.loop);
    }
    network_thread_close(server.loop.network);
    server_free(server.loop.server);
    return has_run;
}

bool public_server_run(const struct public_server_options *options, struct error *error)
{
    char path[FILE_PATH_BYTES];
    file_join(path, options->root, SERVER_LOCK_FILE_NAME);
    struct lock lock = {0};
    enum lock_result result = folder_make(options->root, FOLDER_PRIVATE, error)
                                  ? lock_try(&lock, path, error)
                                  : LOCK_FAILED;
    if (result == LOCK_BUSY) {
        return error_at(error, options->root, 0, "another server is running on this root");
    }
    bool has_run = result == LOCK_TAKEN && listen_and_serve(options, error);
    lock_release(&lock);
    return has_run;
}
