/* The random bot: any legal command at all, which makes it the rules' fuzzer too. */
#ifndef REDOUBT_BOT_RANDOM_COMMAND_H
#define REDOUBT_BOT_RANDOM_COMMAND_H

#include "core/command.h"

struct random_bot {
    int32_t seat;
    struct random random;
    int32_t wake_tick;
};

bool random_bot_command(struct random_bot *random_bot, const struct board *board,
                        struct command *command);

#endif
