/* The groups of flags that several subcommands take. */
#ifndef REDOUBT_CLI_SHARED_FLAGS_H
#define REDOUBT_CLI_SHARED_FLAGS_H

#include "cli/arguments.h"
#include "store/game_options.h"

#define RULES_FLAG(help)                                                      \
    {                                                                         \
        "rules", "N", (help), .kind = FLAG_INTEGER, .low = REVISION_ORIGINAL, \
                              .high = RULES_REVISION                          \
    }

/* For a command that also has `game_flags`; game_flags_read() reads it. */
#define DAILY_FLAG                                                                          \
    {                                                                                       \
        "daily", "DATE", "The game of that day, as in 2031-07-04 (default: today, in UTC)", \
            .kind = FLAG_TEXT, .may_lack_value = true                                       \
    }

/* That of --rules; or else the newest, unless the mods fit only an older, which is then said. */
int32_t rules_flag_read(const struct arguments *arguments, const struct content_choice *mods);

/* --mode, --seed, --rules and the others that choose a game; and --no-threads. */
extern const struct flag_group game_flags;

/* Loads and checks everything that they name. On failure there is nothing to free. */
bool game_flags_read(struct game_options *options, const struct arguments *arguments,
                     struct error *error);

/* Only those that name no file, and without checking them against any content. */
void game_flags_read_choices(struct setup *setup, const struct arguments *arguments);

/* Rows for the table of a command that plays matches; seat_flags_read() reads them. */
#define TEAMS_FLAG                                                           \
    {                                                                        \
        "teams", "N", "Deal the seats, in turn, into N teams of equal size", \
            .kind = FLAG_INTEGER, .low = 2, .high = MAX_SEATS / 2            \
    }
#define COOP_FLAG                                                                              \
    {                                                                                          \
        "coop", NULL, "Put all seats on one board, to defend it together", .kind = FLAG_SWITCH \
    }

/* Gives a game that was read a table of `count` seats, two or more, and checks that it can be
 * played. */
bool seat_flags_read(struct game_options *options, const struct arguments *arguments, int32_t count,
                     struct error *error);

/* The same for a setup alone, which is not checked against any content. */
bool seat_flags_read_table(struct setup *setup, const struct arguments *arguments, int32_t count,
                           struct error *error);

/* --content, for a command that chooses no game. */
extern const struct flag_group content_flags;

/* --painter and --no-threads. */
extern const struct flag_group screen_flags;

#if WITH_TERMINAL
#include "ui/ui.h"

/* Fills all but `ui`: the terminal is not opened yet. */
void screen_flags_read(struct app *app, const struct arguments *arguments);
#endif

#endif
