#include "bot/bot.h"

#include <stdlib.h>

#include "base/memory.h"
#include "bot/expert/expert.h"
#include "bot/random_command.h"
#include "bot/strategist.h"
#include "core/drafts/drafts.h"
#include "core/game.h"
#include "core/waves/waves.h"

enum {
    /* Distinct from the board's own random streams, since a bot often has the board's seed. */
    BOT_STREAM = 0xb07,

    /* A bot with more to do goes on in the next tick, so that no tick takes long. */
    MAX_COMMANDS_PER_TICK = 48,
    MAX_EXPERT_COMMANDS_PER_TICK = 2,

    /* The random bot pauses after a turn, unless it takes another at once. */
    MAX_PAUSE_TICKS = 60,
    NO_PAUSE_PCT = 30,
    RANDOM_TRIES = 12, /* for a legal command, in a turn */
    SKIP_DRAFT_PCT = 8,
};

static const struct command_mix random_bot_mix = {
    .weights = {[COMMAND_BUILD] = 120,
                [COMMAND_NODE] = 8,
                [COMMAND_SELL] = 5,
                [COMMAND_UPGRADE] = 60,
                [COMMAND_TARGET] = 5,
                [COMMAND_WAVE] = 1,
                [COMMAND_UNDO] = 20,
                [COMMAND_UNLOCK] = 20,
                [COMMAND_SEND] = 20,
                [COMMAND_SPAWN] = 3,
                [COMMAND_TRADE] = 5},
    .max_count = 5,
};

struct bot {
    struct bot_style style;
    int32_t seat;
    struct strategist strategist;
    struct expert *expert; /* or NULL; it directs the strategist */
    struct random random;  /* of the random bot, as is `wake_tick` */
    int32_t wake_tick;
    int32_t command_tick;  /* of its latest */
    int32_t command_count; /* in that tick */
};

/* Keeps the game going: calls a wave that will not come by itself. */
static bool call_overdue_wave(const struct board *board, int32_t seat, struct command *command)
{
    const struct waves *waves = &board->state.waves;

    if (waves->countdown_ticks != NONE || waves->open_count > 0 ||
        board_member(board, seat)->has_voted || waves_check_call(board) != REFUSAL_NONE) {
        return false;
    }
    *command = (struct command){.kind = COMMAND_WAVE};
    return true;
}

static bool play_at_random(struct bot *bot, const struct board *board, struct command *command)
{
    int32_t tick = board->state.tick;

    /* A pause longer than the longest means that it has been handed an earlier board. */
    if (tick < bot->wake_tick && bot->wake_tick <= tick + MAX_PAUSE_TICKS) {
        return false;
    }
    if (!random_chance(&bot->random, NO_PAUSE_PCT)) {
        bot->wake_tick = tick + random_between(&bot->random, 1, MAX_PAUSE_TICKS);
    }
    if (drafts_await(board, bot->seat)) {
        *command = random_draft_command(board, bot->seat, &bot->random);
        if (command->kind == COMMAND_PICK && (random_chance(&bot->random, SKIP_DRAFT_PCT) ||
                                              command_check(board, command) != REFUSAL_NONE)) {
            *command = (struct command){.kind = COMMAND_SKIP};
        }
        return true;
    }
    for (int32_t i = 0; i < RANDOM_TRIES; i++) {
        *command = random_command(&random_bot_mix, board, bot->seat, &bot->random);
        if (command_check(board, command) == REFUSAL_NONE) {
            return true;
        }
    }
    return false;
}

static bool decide(struct bot *bot, const struct board *board, struct command *command)
{
    struct move move;

    switch (bot->style.kind) {
    case BOT_IDLE:
        if (drafts_await(board, bot->seat)) {
            *command = (struct command){.kind = COMMAND_SKIP};
            return true;
        }
        return call_overdue_wave(board, bot->seat, command);
    case BOT_RANDOM:
        return play_at_random(bot, board, command) || call_overdue_wave(board, bot->seat, command);
    case BOT_STRATEGIST:
    case BOT_EXPERT:
        break;
    }
    if (bot->expert != NULL ? !expert_move(bot->expert, board, &move)
                            : !strategist_move(&bot->strategist, board, &move)) {
        return false;
    }
    *command = move.command;
    return true;
}

static bool next_command(void *context, const struct board *board, struct command *command)
{
    struct bot *bot = context;
    int32_t since_ticks = board->state.tick - bot->command_tick;
    int32_t most = bot->expert != NULL ? MAX_EXPERT_COMMANDS_PER_TICK : MAX_COMMANDS_PER_TICK;

    if (since_ticks != 0) {
        bot->command_count = 0;
    }
    if (game_is_over(board) || bot->command_count == most ||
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
    expert_free(bot->expert);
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
    bot->seat = seat;
    bot->random = random_stream(seed, BOT_STREAM);
    bot->strategist = strategist_start(&bot->style, seat, bot->random);
    bot->expert = style.kind == BOT_EXPERT ? expert_new(&bot->strategist) : NULL;
    bot->command_tick = -BOT_VERSUS_GAP_TICKS;
    *player = (struct player){seat, bot->style.name, bot, next_command, .release = release};
    return true;
}
