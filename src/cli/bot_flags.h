/* The flags of every command that can start a bot's program, and the printing of its report. */
#ifndef REDOUBT_CLI_BOT_FLAGS_H
#define REDOUBT_CLI_BOT_FLAGS_H

#include "cli/arguments.h"
#include "external/external_bot.h"
#include "sys/file.h"

/* --bot-timeout and the other limits, and --bot-log. */
extern const struct flag_group bot_flags;

/* Makes the folder of --bot-log, if there is one. */
bool bot_flags_prepare(const struct arguments *arguments, struct error *error);

/* For a command with one --bot: reads it, or leaves `entrant` alone; and prepares for a program. */
bool bot_flags_read_entrant(struct entrant *entrant, const struct arguments *arguments,
                            struct error *error);

struct bot_limits bot_flags_limits(const struct arguments *arguments);

/* DIR/SEED-NAME.log, or with a `seat` that is not NONE, DIR/SEED-NAME-SEAT.log. False if no DIR. */
bool bot_flags_log_path(const struct arguments *arguments, uint64_t seed, int32_t seat,
                        const char *name, char path[FILE_PATH_BYTES]);

/* Appends the report's messages for output_messages(), with `who` before those that begin one. */
void bot_report_write(struct buffer *lines, const char *who, const struct bot_report *report);

/* The same, and prints them. */
void bot_report_print(const char *who, const struct bot_report *report);

#endif
