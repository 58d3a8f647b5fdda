#include "bot/bot.h"

#include <stdlib.h>

#include "base/memory.h"
#include "bot/expert/expert.h"
#include "bot/party/captaincy.h"
#include "bot/party/manners.h"
#include "bot/party/stand_in.h"
#include "bot/random_command.h"
#include "bot/strategist.h"
#include "core/drafts/drafts.h"
#include "core/game.h"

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
    struct stand_in stand_in;
    struct captaincy captaincy;
    int32_t turn;         /* in co-op: the latest in which it has thought */
    struct random random; /* of the random bot, as is `wake_tick` */
    int32_t wake_tick;
    int32_t command_tick;  /* of its latest */
    int32_t command_count; /* in that tick */
};

/* Keeps the game going: calls a wave that will not come by itself. */
static bool call_overdue_wave(const struct board *board, int32_t seat, struct command *command)
{
    const struct waves *waves = &board->state.waves;

    if (waves->countdown_ticks != NONE || waves->open_count > 0 ||
        !manners_can_call_wave(board, seat)) {
        return false;
    }
    *command = (struct command){.kind = COMMAND_WAVE};
    return true;
}

/* Commands for friends get their weights only where it has any, so that no other game changes. */
static struct command_mix mix_for(const struct board *board)
{
    struct command_mix mix = random_bot_mix;

    if (seats_have_friends(&board->setup->seats)) {
        mix.weights[COMMAND_WALK] = 20;
        mix.weights[COMMAND_GIVE] = 8;
        mix.weights[COMMAND_ALLOW] = 2;
        mix.weights[COMMAND_COMMANDER] = 20;
    }
    return mix;
}

static bool acts_on_anothers(const struct board *board, const struct command *command)
{
    const struct building *building = board_building_at(board, command->at);

    return (command->kind == COMMAND_SELL || command->kind == COMMAND_UPGRADE ||
            command->kind == COMMAND_TARGET) &&
           building != NULL && !manners_owns(board, command->seat, building);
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
    struct command_mix mix = mix_for(board);
    for (int32_t i = 0; i < RANDOM_TRIES; i++) {
        *command = random_command(&mix, board, bot->seat, &bot->random);
        if (command_check(board, command) == REFUSAL_NONE && !acts_on_anothers(board, command)) {
            return true;
        }
    }
    return false;
}

static bool think(struct bot *bot, const struct board *board, struct move *move)
{
    if (captaincy_move(&bot->captaincy, board, move)) {
        return true;
    }
    if (bot->style.kind == BOT_STAND_IN) {
        return stand_in_move(&bot->stand_in, &bot->strategist.analysis, board, move);
    }
    return bot->expert != NULL ? expert_move(bot->expert, board, move)
                               : strategist_move(&bot->strategist, board, move);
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
    case BOT_STAND_IN:
        break;
    }
    if (!think(bot, board, &move)) {
        return false;
    }
    *command = move.command;
    return true;
}

/*
 * The bots of a party think in turn, one in each tick, since every building makes the analyses of
 * all of them stale. One that is not asked on every tick thinks at its first chance.
 */
static bool takes_turn(struct bot *bot, const struct board *board)
{
    int32_t size = board_party_size(board);
    int32_t turn = (board->state.tick + size - bot->seat) / size;
    bool is_new = turn != bot->turn;

    bot->turn = turn;
    return is_new;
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
        (board->setup->seats.count > 1 && since_ticks >= 0 && since_ticks < BOT_VERSUS_GAP_TICKS) ||
        (board->ruleset.is_coop && !takes_turn(bot, board)) || !decide(bot, board, command)) {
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
    captaincy_free(&bot->captaincy);
    free(bot);
}

static struct player seat_bot(const struct bot_style *style, int32_t seat, uint64_t seed)
{
    struct bot *bot;

    MEMORY_NEW(bot, 1);
    bot->style = *style;
    bot->style.preference_seed = seed;
    bot->seat = seat;
    bot->random = random_stream(seed, BOT_STREAM);
    bot->strategist = strategist_start(&bot->style, seat, bot->random);
    bot->expert = style->kind == BOT_EXPERT ? expert_new(&bot->strategist) : NULL;
    bot->captaincy.seat = seat;
    bot->command_tick = -BOT_VERSUS_GAP_TICKS;
    return (struct player){seat, bot->style.name, bot, next_command, .release = release};
}

bool bot_take_seat(struct player *player, int32_t seat, const char *name, uint64_t seed,
                   const struct content *content, struct error *error)
{
    struct bot_style style;

    if (!bot_style_find(name, content, &style, error)) {
        return false;
    }
    *player = seat_bot(&style, seat, seed);
    return true;
}

void bot_take_stand_in(struct player *player, int32_t seat, uint64_t seed)
{
    static const struct bot_style style = {.name = "stand-in",
                                           .kind = BOT_STAND_IN,
                                           .route = ROUTE_NONE,
                                           .economy = ECONOMY_NONE,
                                           .only_tower = NONE,
                                           .banned_tower = NONE};

    *player = seat_bot(&style, seat, seed);
}
