/* What a client is given, and what it tells its owner besides the status. */
#ifndef REDOUBT_NET_CLIENT_OPTIONS_H
#define REDOUBT_NET_CLIENT_OPTIONS_H

#include "model/frame.h"
#include "net/message.h"

enum {
    /* How long it keeps calling a host that does not answer, and one whose port is closed. */
    SILENT_RETRY_LIMIT_MS = 30000,
    REFUSED_RETRY_LIMIT_MS = 3000,
};

/* Its strings are copied. */
struct client_options {
    const char *host_name; /* for messages */
    const char *name;
    const char *password; /* or NULL */
    const char *bot_name; /* or NULL; a bot is always ready, and plays the seat */
    enum join_role role;
    bool watches; /* all of one seat's board, from the start */
    int32_t watched_seat;
    bool wants_replay;
    struct token token;  /* of a seat held earlier, if any */
    struct frame *frame; /* optional and borrowed: observes the client's own board */
};

/* Of the replay, which a client that wants it fetches once the match has finished. */
enum fetch_state {
    FETCH_NONE,
    FETCH_UNDER_WAY,
    FETCH_DONE,
    FETCH_FAILED,
};

struct fetch {
    enum fetch_state state;
    int32_t done_pct;
    const struct buffer *text; /* once done: a complete recording, which the client owns */
};

#endif
