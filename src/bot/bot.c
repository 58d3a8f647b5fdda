#include "bot/bot.h"

#include <stdlib.h>

#include "base/memory.h"
#include "bot/random_command.h"
#include "bot/strategist.h"
#include "core/game.h"
#include "core/waves/waves.h"

enum {
    /* Apart from the board's own streams, since a bot often has the board's seed. */
    BOT_STREAM = 0xb07,

    /* A rich strategist goes on next tick, so that no tick takes long. */
    MAX_COMMANDS_PER_TICK = 48,
};

struct bot {
    struct bot_style style;
    struct strategist strategist;
    struct random_bot random_bot;
    int32_t command_tick;  /* of its latest */
    int32_t command_count; /* in that tick */
};

/* The least that keeps a game going: a wave that will not come by itself is called. */
static bool call_overdue_wave(const struct board *board, struct command *command)
{
    const struct waves *waves = &board->state.waves;

    if (waves->countdown_ticks != NONE || waves->open_count > 0 ||
        waves_check_call(board) != REFUSAL_NONE) {
        return false;
    }
    *command = (struct command){.kind = COMMAND_WAVE};
    return true;
}

static bool decide(struct bot *bot, const struct board *board, struct command *command)
{
    struct move move;

    switch (bot->style.kind) {
    case BOT_IDLE:
        if (board->state.drafts.open) {
            *command = (struct command){.kind = COMMAND_SKIP};
            return true;
        }
        return call_overdue_wave(board, command);
    case BOT_RANDOM:
        return random_bot_command(&bot->random_bot, board, command) ||
               call_overdue_wave(board, command);
    case BOT_STRATEGIST:
        break;
    }
    if (!strategist_move(&bot->strategist, board, &move)) {
        return false;
    }
    *command = move.command;
    return true;
}

static bool next_command(void *context, const struct board *board, struct command *command)
{
    struct bot *bot = context;
    int32_t since_ticks = board->state.tick - bot->command_tick;

    if (since_ticks != 0) {
        bot->command_count = 0;
    }
    if (game_is_over(board) || bot->command_count == MAX_COMMANDS_PER_TICK ||
        (board->ruleset.has_rivals && since_ticks >= 0 && since_ticks < BOT_VERSUS_GAP_TICKS) ||
        !decide(bot, board, command)) {
        return false;
    }
    bot->command_tick = board->state.tick;
    bot->command_count++;
    return true;
}

static void release(void *context)
{
    struct bot *bot = context;
    strategist_free(&bot->strategist);
    free(bot);
}

bool bot_take_seat(struct player *player, int32_t seat, const char *name, uint64_t seed,
                   const struct content *content, struct error *error)
{
    struct bot_style style;
    struct bot *bot;

    if (!bot_style_find(name, content, &style, error)) {
        return false;
    }
    MEMORY_NEW(bot, 1);
    bot->style = style;
    bot->style.preference_seed = seed;
    bot->random_bot = (struct random_bot){.seat = seat, .random = random_stream(seed, BOT_STREAM)};
    bot->strategist = strategist_start(&bot->style, seat, random_stream(seed, BOT_STREAM));
    bot->command_tick = -BOT_VERSUS_GAP_TICKS;
    *player = (struct player){seat, bot->style.name, bot, next_command, .release = release};
    return true;
}
