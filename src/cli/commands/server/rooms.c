/* `redoubt rooms`: lists the rooms of a server. */
#include <unistd.h>

#include "base/integer.h"
#include "base/text.h"
#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "core/ruleset.h"
#include "runtime/client_thread.h"
#include "sys/clock.h"
#include "sys/signals.h"
#include "json/write.h"

static void append_json(struct buffer *out, const struct room_listing *room)
{
    struct buffer line = {0};
    json_begin_object(&line, NULL);
    json_write_text(&line, "room", room->name);
    json_write_text(&line, "state", room_state_names[room->phase]);
    json_write_int(&line, "players", room->player_count);
    json_write_int(&line, "bots", room->bot_count);
    json_write_int(&line, "seats", room->seat_count);
    json_write_int(&line, "spectators", room->spectator_count);
    json_write_text(&line, "mode", mode_names[room->mode]);
    json_write_text(&line, "difficulty", difficulty_names[room->difficulty]);
    json_write_int(&line, "teams", room->team_count);
    json_write_bool(&line, "coop", room->is_coop);
    json_write_bool(&line, "quick", room->is_quick);
    json_write_int(&line, "wave", room->wave);
    json_end_object(&line);
    buffer_printf(out, "%s\n", line.bytes);
    buffer_free(&line);
}

static void append_text(struct buffer *out, const struct room_listing *room)
{
    char game[ROOM_KIND_BYTES];
    room_describe(room, game);
    buffer_printf(out, "%s%*s  %-8s  %2d of %-2d  %s", room->name,
                  int_max(MAX_NAME_CHARACTERS - utf8_count(room->name), 0), "",
                  room_state_names[room->phase], room->player_count, room->seat_count, game);
    if (room->bot_count > 0) {
        buffer_printf(out, ", %d bot%s", room->bot_count, plural(room->bot_count));
    }
    if (room->spectator_count > 0) {
        buffer_printf(out, ", %d watching", room->spectator_count);
    }
    buffer_append_byte(out, '\n');
}

/* The answer ends with a dismissal, and then the server hangs up. */
static bool await_answer(struct network_thread *network, struct buffer *answer, struct error *error)
{
    int64_t deadline_ms = clock_now_ms() + SILENCE_LIMIT_MS;
    struct connection_events events = {0};
    while (!events.has_ended && answer->length < (size_t)MAX_ROOMS * MAX_MESSAGE_BYTES) {
        if (clock_now_ms() >= deadline_ms || signals_stop_requested()) {
            return error_set(error, "no answer within %d s", SILENCE_LIMIT_MS / 1000);
        }
        network_thread_wait(network, deadline_ms);
        network_thread_receive(network, 0, answer, &events);
    }
    return answer->length > 0 || error_set(error, "%s", events.cause);
}

static bool ask(const char *where, struct buffer *answer, struct error *error)
{
    struct buffer request = {0};
    message_write(&request,
                  &(struct message){.kind = MESSAGE_SERVICE, .service.service = SERVICE_LIST});
    struct address address = {0};
    struct tunnel_url url;
    struct tunnel *tunnel = NULL;
    bool is_ready;
    if (tunnel_is_url(where)) {
        is_ready = tunnel_url_parse(&url, where, DEFAULT_PORT, error) &&
                   (tunnel = tunnel_open(&url, &request,
                                         (struct tunnel_echo){STDERR_FILENO, .stays_visible = true},
                                         error)) != NULL;
        buffer_truncate(&request, 0);
    } else {
        is_ready = tunnel_check_no_user(where, error) &&
                   address_parse(&address, where, DEFAULT_PORT, error);
    }
    struct network_thread *network =
        is_ready ? network_thread_new_client(&address, tunnel, false, error) : NULL;
    if (network != NULL) {
        network_thread_connect(network);
        network_thread_send(network, 0, &request);
    }
    bool is_answered = network != NULL && await_answer(network, answer, error);
    network_thread_close(network);
    tunnel_close(tunnel);
    buffer_free(&request);
    return is_answered;
}

static bool list(const struct buffer *answer, bool as_json, struct buffer *out, struct error *error)
{
    struct message message = {0};
    size_t offset = 0;
    enum read_result result;
    while ((result = message_read(answer, &offset, &message)) == READ_WHOLE &&
           message.kind == MESSAGE_ROOM) {
        (as_json ? append_json : append_text)(out, &message.room);
    }
    if (result != READ_WHOLE || message.kind != MESSAGE_DISMISS) {
        return error_set(error, "it does not speak protocol %d of redoubt", PROTOCOL_VERSION);
    }
    return message.dismiss.cause == DISMISSAL_OVER ||
           error_set(error, "%s",
                     message.dismiss.cause == DISMISSAL_BROKE_RULES
                         ? "it is a host of release 1.0, which has no rooms"
                         : message.dismiss.text);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const char *where = arguments->operands[0];
    bool as_json = arguments_has(arguments, "json");
    struct buffer answer = {0};
    struct buffer out = {0};
    bool is_listed = signals_catch(SIGNAL_ANY_STOP, error) && ask(where, &answer, error) &&
                     list(&answer, as_json, &out, error);
    buffer_free(&answer);
    signals_die_if_stopped();
    if (!is_listed) {
        buffer_free(&out);
        error_format(error, "cannot list the rooms of %s: %s", where, error->text);
        return EXIT_UNUSABLE;
    }
    if (out.length == 0 && !as_json) {
        output_message("no room is open; `redoubt join %s` starts one", where);
    }
    output_print(&out);
    return EXIT_OK;
}

static const struct flag flags[] = {
    {"json", NULL, "Print a line of JSON for each room", .kind = FLAG_SWITCH},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand rooms_subcommand = {
    .name = "rooms",
    .summary = "List the rooms of a server",
    .description =
        "One line for each room that is not private: its name, its state, how many of its seats "
        "people are in, and its game. A host has one room, called main.",
    .examples = "redoubt rooms localhost:7337",
    .operands = "HOST:PORT|ssh://[USER@]HOST",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&own_flags},
    .run = run,
};
