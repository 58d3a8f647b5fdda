/* The flags that `host`, `server` and `join` share: how a match is run, and its seats. */
#ifndef REDOUBT_CLI_COMMANDS_SERVER_MATCH_FLAGS_H
#define REDOUBT_CLI_COMMANDS_SERVER_MATCH_FLAGS_H

#include "cli/shared_flags.h"
#include "runtime/resume_file.h"

/* Rows for their tables. */
#define LISTEN_FLAG                                                                        \
    {                                                                                      \
        "listen", "ADDR:PORT",                                                             \
            "Where to listen (default 127.0.0.1:7337). [::] or 0.0.0.0 opens it to other " \
            "machines; port 0 picks a free one",                                           \
            .kind = FLAG_TEXT                                                              \
    }
#define SPEED_FLAG                                                                   \
    {                                                                                \
        "speed", "X", "Run this many times faster than life", .kind = FLAG_DECIMAL,  \
                                                              .high = HOST_MAX_SPEED \
    }
#define MAX_TICKS_FLAG                                                      \
    {                                                                       \
        "max-ticks", "N", "Stop a match, undecided, after this many ticks", \
            .kind = FLAG_INTEGER, .low = 1, .high = MAX_GAME_TICKS          \
    }
#define PLAYERS_FLAG                                                                              \
    {                                                                                             \
        "players", "N", "All seats, bots' too (default: one more than the bots, and at least 2)", \
            .kind = FLAG_INTEGER, .low = 2, .high = MAX_SEATS                                     \
    }
#define BOTS_FLAG                                                                        \
    {                                                                                    \
        "bots", "N", "How many seats bots fill", .kind = FLAG_INTEGER, .high = MAX_SEATS \
    }

struct host_settings host_settings_default(void);

/* Each of --listen, --speed, --max-ticks and --bot that is given replaces what the settings had. */
bool match_flags_read_settings(struct host_settings *settings, const struct arguments *arguments,
                               struct error *error);

/* By default there are as few seats as hold the bots and one player, and make equal teams. */
bool match_flags_count_seats(const struct arguments *arguments, int32_t *seats,
                             struct error *error);

/* The flags with which `join` chooses a room of a server, and the game of a new one. */
extern const struct flag_group room_flags;

/* Reads those, and the game's. `*is_given` is false if there are none, as for a host. */
bool room_flags_read(struct room_request *request, bool *is_given,
                     const struct arguments *arguments, struct error *error);

#endif
