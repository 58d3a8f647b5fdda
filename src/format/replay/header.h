/* The first line of a replay: all that its game starts from. */
#ifndef REDOUBT_FORMAT_REPLAY_HEADER_H
#define REDOUBT_FORMAT_REPLAY_HEADER_H

#include "format/setup_json.h"
#include "model/roster.h"

enum {
    /* The newest. A file is written in the format that was released with its revision. */
    REPLAY_FORMAT = 2,
};

enum replay_origin {
    REPLAY_SCENARIO, /* written by a person; it follows the content of its revision */
    REPLAY_PINNED,   /* the same, with the content put in since */
    REPLAY_RECORDING,
};

struct replay_header {
    enum replay_origin origin;
    struct setup setup;
    struct content_loader loader;
    struct roster roster;
    struct json *tune; /* owned, or NULL */
};

/*
 * Fills a zeroed header with a prepared setup and a resolved loader. The caller frees its parts
 * whether or not this succeeds. With no `library`, the header must be self-contained. Its
 * "content" may be left empty.
 */
bool replay_header_read(struct json *object, const struct replay_library *library,
                        struct replay_header *header, struct error *error);

/* Appends a recording's header, with no newline. `roster` may be NULL. */
void replay_header_write(struct buffer *out, const struct setup *setup,
                         const struct content_loader *loader, const struct roster *roster);

/* The same for a pinned scenario. It keeps its `tune`, to lay over any replacement content. */
void replay_header_write_pinned(struct buffer *out, const struct setup *setup,
                                const struct content_loader *loader, const struct roster *roster,
                                const struct json *tune);

#endif
