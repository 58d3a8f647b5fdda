#include "support/bot_game.h"

#include <string.h>

#include "core/game.h"
#include "format/map_file.h"
#include "support/harness.h"

struct setup bot_game_setup(enum mode mode, uint64_t seed, const char *rows)
{
    struct setup setup = setup_default();
    struct error error;

    setup.mode = mode;
    setup.seed = seed;
    REQUIRE(rows == NULL || map_read((struct source){"map.txt", rows, strlen(rows)}, MAP_FOR_GAME,
                                     &setup.map, &error),
            "%s", error.text);
    return setup;
}

struct bot_game bot_game_start(struct setup setup, const struct content *content, const char *bot)
{
    struct bot_game game = {0};
    struct error error;

    REQUIRE(game_prepare(&setup, content, &error), "%s", error.text);
    game.match = match_new(&setup, content);
    game.board = game.match->boards[0];
    setup_free(&setup);
    bot_game_hand_over(&game, bot);
    return game;
}

void bot_game_free(struct bot_game *game)
{
    player_free(&game->bot);
    match_free(game->match);
}

void bot_game_hand_over(struct bot_game *game, const char *bot)
{
    struct error error;

    player_free(&game->bot);
    REQUIRE(
        bot_take_seat(&game->bot, 0, bot, game->match->setup.seed, game->match->content, &error),
        "%s", error.text);
}

bool bot_game_act(struct bot_game *game)
{
    struct command command;

    if (!player_next(&game->bot, game->board, &command)) {
        return false;
    }
    enum refusal refusal = match_issue(game->match, &command);
    REQUIRE(refusal == REFUSAL_NONE, "seed %llu, tick %d: %s's %s was refused: %s",
            (unsigned long long)game->match->setup.seed, game->match->tick, game->bot.name,
            command_types[command.kind].name, refusal_names[refusal]);
    game->issued[command.kind]++;
    return true;
}

void bot_game_play(struct bot_game *game, int cleared)
{
    while (!match_is_over(game->match) && game->board->state.waves.cleared < cleared) {
        if (!bot_game_act(game)) {
            match_step(game->match);
        }
    }
}
