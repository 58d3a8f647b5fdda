/* A bot in seat 0 of a match, for tests. A refused command or any other error fails the test. */
#ifndef REDOUBT_TESTS_BOT_GAME_H
#define REDOUBT_TESTS_BOT_GAME_H

#include "bot/bot.h"
#include "match/match.h"

struct bot_game {
    struct match *match;
    struct board *board;
    struct player bot;
    int issued[COMMAND_KIND_COUNT];
};

/* `rows` is a map as text, or NULL for the seed's own. */
struct setup bot_game_setup(enum mode mode, uint64_t seed, const char *rows);

/* Takes the setup, which is not yet prepared. */
struct bot_game bot_game_start(struct setup setup, const struct content *content, const char *bot);
void bot_game_free(struct bot_game *game);

/* A new bot takes the seat. */
void bot_game_hand_over(struct bot_game *game, const char *bot);

/* Issues the bot's next command, which must be legal. False if it has none for this tick. */
bool bot_game_act(struct bot_game *game);

/* Plays until that many waves are cleared, or the game is over. */
void bot_game_play(struct bot_game *game, int cleared);

#endif
