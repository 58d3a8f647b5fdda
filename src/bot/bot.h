/*
 * Computer players. A bot reads a board as a player reads the screen (the next three waves, and
 * never a generator or a rival's board) and answers with a player's commands.
 *
 *     while (bot_next(bot, board, &command)) {
 *         command_apply(board, &command);
 *     }
 *     game_step(board);
 *
 * Its choices follow from its name, its seed and the boards that it was shown, on any machine. It
 * remembers nothing that it relies on, so it may be handed any board at any time.
 */
#ifndef REDOUBT_BOT_BOT_H
#define REDOUBT_BOT_BOT_H

#include "base/error.h"
#include "bot/style.h"
#include "core/command.h"
#include "model/player.h"

enum {
    BOT_REASON_BYTES = 120,

    /* In a match a bot leaves this long between commands, well within a client's allowance. */
    BOT_VERSUS_GAP_TICKS = 2,
};

struct bot;

/* NULL if there is no such bot. Some names hold a tower's id, which `content` must have. */
struct bot *bot_new(const char *name, uint64_t seed, const struct content *content,
                    struct error *error);

/* NULL is allowed. */
void bot_free(struct bot *bot);

/* Its name as files spell it. */
const char *bot_name(const struct bot *bot);

/*
 * The next command, which passes command_check() on this board; false when the bot has no more for
 * this tick, as it always does in the end. Asking is nearly free on most ticks. Where a command
 * takes time to reach the board, ask again only once it has arrived or been refused.
 */
bool bot_next(struct bot *bot, const struct board *board, struct command *command);

/* The same bot as the player of a seat, for player_free(). False if there is no such bot. */
bool bot_take_seat(struct player *player, int32_t seat, const char *name, uint64_t seed,
                   const struct content *content, struct error *error);

struct hint {
    struct command command;        /* legal now, or refused only as too-poor: worth saving for */
    char reason[BOT_REASON_BYTES]; /* a sentence that names the move and says why */
};

/* What the strongest bot would do next. False if it sees nothing to do but wait. */
bool bot_hint(const struct board *board, struct hint *hint);

#endif
