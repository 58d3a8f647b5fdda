/* A replay, save or scenario in memory, as redoubt-replay(5) describes it. */
#ifndef REDOUBT_FORMAT_REPLAY_H
#define REDOUBT_FORMAT_REPLAY_H

#include "core/command.h"
#include "format/lines.h"
#include "model/roster.h"

enum {
    REPLAY_FORMAT = 1,
    REPLAY_MAX_LINE_MEBIBYTES = 8,
};

enum entry_kind {
    ENTRY_COMMAND,
    ENTRY_HASH,
    ENTRY_EXPECT,
    ENTRY_END,
    ENTRY_KIND_COUNT,
};

/* A line after the header. */
struct entry {
    enum entry_kind kind;
    int32_t tick;
    int32_t seat; /* 0 in a game alone */
    struct line line;
    union {
        struct {
            struct command command;
            enum refusal refused;
        };
        uint64_t hash;
        struct {
            enum outcome outcome; /* OUTCOME_PLAYING is "quit" */
            uint32_t winners;     /* a bit for each seat */
        };
    };
};

struct replay {
    struct source source; /* borrowed, and every `line` points into it */
    struct line header;
    struct setup setup; /* prepared */
    struct content content;
    struct roster roster;
    bool is_self_contained; /* the header holds the content */
    bool is_recording;      /* and the game wrote it, rather than a person */

    struct entry *entries;
    int32_t entry_count;
    int32_t entry_capacity;
    int32_t last_tick;
    bool is_complete;      /* it has an end line */
    int32_t torn_line;     /* the number of a last line that was dropped, or 0 */
    uint64_t events_asked; /* a bit for each kind of event that an expectation names */
};

#endif
