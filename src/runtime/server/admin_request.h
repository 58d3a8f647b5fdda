/*
 * What passes over a root's admin socket: a request and its answer, each one line of JSON. Both
 * ends are this program, though after an upgrade they may be of different releases.
 */
#ifndef REDOUBT_RUNTIME_SERVER_ADMIN_REQUEST_H
#define REDOUBT_RUNTIME_SERVER_ADMIN_REQUEST_H

#include "base/buffer.h"
#include "model/server/person.h"
#include "json/json.h"

#define ADMIN_SOCKET_NAME "admin.sock"

enum {
    ADMIN_TEXT_BYTES = 200,
    ADMIN_REQUEST_BYTES = 4096,
    ADMIN_MAX_SECONDS = 365 * 24 * 3600,
};

enum admin_action {
    ADMIN_STATUS,
    ADMIN_KICK,
    ADMIN_BAN,
    ADMIN_UNBAN,
    ADMIN_MUTE,
    ADMIN_UNMUTE,
    ADMIN_RENAME,
    ADMIN_REMOVE_SCORE,
    ADMIN_ANNOUNCE,
    ADMIN_DRAIN,
    ADMIN_ACTION_COUNT,
};

extern const char *const admin_action_names[ADMIN_ACTION_COUNT];

/* The caller has made any change to the stores. The server sees to those who are connected. */
struct admin_request {
    enum admin_action action;
    struct person who;           /* only the account, the name and the time of muting are sent */
    char text[ADMIN_TEXT_BYTES]; /* a reason, an announcement, an old name or a score */
    int32_t limit_seconds;       /* of a drain; NONE for no limit */
};

void admin_request_write(const struct admin_request *request, struct buffer *out);
bool admin_request_read(const struct buffer *line, struct admin_request *request,
                        struct error *error);

/* For a log, as in "ban ada (account amber-otter-42): spam". */
void admin_request_describe(const struct admin_request *request, char text[ERROR_BYTES]);

/* Both wait until `deadline_ms` at most, on clock_now_ms(). The first empties `line`. */
bool admin_line_send(int socket, struct buffer *line, int64_t deadline_ms);

/* Reads until `in` holds a newline. False too if the socket ends, or `in` outgrows its limit. */
bool admin_line_receive(int socket, struct buffer *in, size_t limit_bytes, int64_t deadline_ms);

/* The calling end. */
struct admin_call {
    int socket;
    struct buffer in;
    struct json *answer; /* NULL if no server is running */
};

/* Sends the request, and waits for its answer. Free the call whether or not this succeeds. */
bool admin_call(struct admin_call *call, const char *root, const struct admin_request *request,
                struct error *error);

/* After the answer to a drain. It fails if the server ends without having saved its rooms. */
bool admin_call_await_exit(struct admin_call *call, struct error *error);

void admin_call_free(struct admin_call *call);

#endif
