#include "runtime/server/admin_request.h"

#include <inttypes.h>
#include <poll.h>
#include <string.h>

#include "base/text.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "sys/local_socket.h"
#include "json/parse.h"
#include "json/write.h"

enum {
    READ_BYTES = 16 << 10,
    ANSWER_BYTES = 4 << 20,
    ANSWER_LIMIT_MS = 20000,
};

const char *const admin_action_names[ADMIN_ACTION_COUNT] = {
    [ADMIN_STATUS] = "status",     [ADMIN_KICK] = "kick",
    [ADMIN_BAN] = "ban",           [ADMIN_UNBAN] = "unban",
    [ADMIN_MUTE] = "mute",         [ADMIN_UNMUTE] = "unmute",
    [ADMIN_RENAME] = "rename",     [ADMIN_REMOVE_SCORE] = "remove-score",
    [ADMIN_ANNOUNCE] = "announce", [ADMIN_DRAIN] = "drain",
};

void admin_request_write(const struct admin_request *request, struct buffer *out)
{
    json_begin_object(out, NULL);
    json_write_text(out, "action", admin_action_names[request->action]);
    json_write_text(out, "account", request->who.account);
    json_write_text(out, "name", request->who.name);
    json_write_int(out, "muted_seconds", request->who.muted_seconds);
    json_write_text(out, "text", request->text);
    json_write_int(out, "limit_seconds", request->limit_seconds);
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static struct json *parse_first_line(const struct buffer *in, struct error *error)
{
    const char *text = buffer_text(in);
    struct line line = {.text = text, .length = strcspn(text, "\n"), .number = 1};
    return json_parse_line(ADMIN_SOCKET_NAME, &line, error);
}

bool admin_request_read(const struct buffer *line, struct admin_request *request,
                        struct error *error)
{
    *request = (struct admin_request){.limit_seconds = NONE};
    struct person *who = &request->who;
    int32_t action = ADMIN_STATUS;
    struct json *json = parse_first_line(line, error);
    bool is_read =
        json != NULL && json_require(json, "action", error) &&
        json_to_choice(json_get(json, "action"), admin_action_names, ADMIN_ACTION_COUNT, &action,
                       error) &&
        json_to_text(json_get(json, "account"), who->account, sizeof who->account, error) &&
        json_to_text(json_get(json, "name"), who->name, sizeof who->name, error) &&
        json_to_i32(json_get(json, "muted_seconds"), 0, INT32_MAX, &who->muted_seconds, error) &&
        json_to_text(json_get(json, "text"), request->text, sizeof request->text, error) &&
        json_to_i32(json_get(json, "limit_seconds"), NONE, ADMIN_MAX_SECONDS,
                    &request->limit_seconds, error);
    request->action = (enum admin_action)action;
    json_free(json);
    return is_read;
}

void admin_request_describe(const struct admin_request *request, char text[ERROR_BYTES])
{
    const struct person *who = &request->who;
    struct buffer words = {0};
    buffer_printf(&words, "%s%s%s", admin_action_names[request->action],
                  who->name[0] != '\0' ? " " : "", who->name);
    if (who->account[0] != '\0' && strcmp(who->account, who->name) != 0) {
        buffer_printf(&words, " (account %s)", who->account);
    }
    if (request->action == ADMIN_MUTE) {
        buffer_printf(&words, " for %" PRId32 " s", who->muted_seconds);
    }
    if (request->limit_seconds != NONE) {
        buffer_printf(&words, " within %" PRId32 " s", request->limit_seconds);
    }
    buffer_printf(&words, "%s%s", request->text[0] != '\0' ? ": " : "", request->text);
    text_sanitize(text, ERROR_BYTES, words.bytes);
    buffer_free(&words);
}

static bool await(int socket, short events, int64_t deadline_ms)
{
    poll(&(struct pollfd){socket, events, 0}, 1, clock_timeout_ms(deadline_ms));
    return clock_now_ms() < deadline_ms;
}

bool admin_line_send(int socket, struct buffer *line, int64_t deadline_ms)
{
    while (socket_send(socket, line) && line->length > 0 && await(socket, POLLOUT, deadline_ms)) {
    }
    bool is_sent = line->length == 0;
    buffer_truncate(line, 0);
    return is_sent;
}

bool admin_line_receive(int socket, struct buffer *in, size_t limit_bytes, int64_t deadline_ms)
{
    while (memchr(buffer_text(in), '\n', in->length) == NULL) {
        if (in->length > limit_bytes || !await(socket, POLLIN, deadline_ms) ||
            !socket_receive(socket, in, READ_BYTES)) {
            return false;
        }
    }
    return true;
}

bool admin_call(struct admin_call *call, const char *root, const struct admin_request *request,
                struct error *error)
{
    char path[FILE_PATH_BYTES];
    file_join(path, root, ADMIN_SOCKET_NAME);
    *call = (struct admin_call){0};
    if (!local_socket_connect(path, &call->socket, error)) {
        return false;
    }
    if (call->socket == SOCKET_NONE) {
        return true;
    }
    int64_t deadline_ms = clock_now_ms() + ANSWER_LIMIT_MS;
    struct buffer line = {0};
    admin_request_write(request, &line);
    bool is_answered = admin_line_send(call->socket, &line, deadline_ms) &&
                       admin_line_receive(call->socket, &call->in, ANSWER_BYTES, deadline_ms);
    buffer_free(&line);
    if (!is_answered) {
        return error_at(error, path, 0, "the server did not answer");
    }
    call->answer = parse_first_line(&call->in, error);
    buffer_consume(&call->in, strcspn(call->in.bytes, "\n") + 1);
    const struct json *refusal = json_get(call->answer, "error");
    if (json_is(refusal, JSON_STRING)) {
        return error_set(error, "the server refused: %s", refusal->text);
    }
    return call->answer != NULL;
}

bool admin_call_await_exit(struct admin_call *call, struct error *error)
{
    if (!admin_line_receive(call->socket, &call->in, ANSWER_BYTES, INT64_MAX)) {
        return error_set(error, "the server died before its drain was over; see its log");
    }
    while (await(call->socket, POLLIN, INT64_MAX) &&
           socket_receive(call->socket, &call->in, READ_BYTES)) {
    }
    return true;
}

void admin_call_free(struct admin_call *call)
{
    socket_close(&call->socket);
    buffer_free(&call->in);
    json_free(call->answer);
    call->answer = NULL;
}
