#include "bot/exploits/juggling.h"

#include "support/bot_game.h"
#include "support/harness.h"
#include "support/shipped_content.h"

enum {
    PATIENCE_TICKS = 20000,
};

/* A ring: two ways to the base, with a gate just before it on each. */
static const char ring[] = "S.........................\n"
                           ".########################.\n"
                           ".########################.\n"
                           ".........................B\n";
static const struct point gates[] = {{24, 3}, {25, 2}};

static struct bot_game one_grunt_in_the_ring(void)
{
    struct setup setup = bot_game_setup(MODE_SANDBOX, 1, ring);
    struct command spawn = command_make(COMMAND_SPAWN, "grunt", (struct point){0, 0});

    setup.start = (struct purse){.amounts = {[GOLD] = 100000, [STONE] = 100000, [LIVES] = 1}};
    struct bot_game game = bot_game_start(setup, shipped_content(), "idle");
    ck_assert_int_eq(match_issue(game.match, &spawn), REFUSAL_NONE);
    return game;
}

static enum refusal issue(struct bot_game *game, enum command_kind kind, struct point at)
{
    struct command command = command_make(kind, kind == COMMAND_BUILD ? "wall" : NULL, at);

    return match_issue(game->match, &command);
}

/* Juggles until the grunt is through, and returns the tick of that. */
static int juggle(struct bot_game *game)
{
    int wall = content_find(shipped_content(), SECTION_BUILDINGS, "wall");
    struct juggler juggler = {0};
    struct move move;

    while (!match_is_over(game->match) && game->match->tick < PATIENCE_TICKS) {
        if (juggling_move(&juggler, game->board, wall, &move)) {
            REQUIRE(match_issue(game->match, &move.command) == REFUSAL_NONE, "refused");
            game->issued[move.command.kind]++;
        } else {
            match_step(game->match);
        }
    }
    return game->match->tick;
}

static int ticks_unjuggled(void)
{
    struct bot_game game = one_grunt_in_the_ring();

    while (!match_is_over(game.match)) {
        match_step(game.match);
    }
    int ticks = game.match->tick;
    bot_game_free(&game);
    return ticks;
}

TEST(swapping_two_exits_gains_nothing)
{
    struct bot_game game = one_grunt_in_the_ring();
    int plain_ticks = ticks_unjuggled();

    ck_assert_int_eq(issue(&game, COMMAND_BUILD, gates[0]), REFUSAL_NONE);
    while (game.match->tick < plain_ticks * 3 / 4) {
        match_step(game.match);
    }
    ck_assert_int_eq(issue(&game, COMMAND_SELL, gates[0]), REFUSAL_NONE);
    ck_assert_int_eq(issue(&game, COMMAND_BUILD, gates[1]), REFUSAL_BLOCKS_PATH);
    ck_assert_int_eq(juggle(&game), plain_ticks);
    bot_game_free(&game);
}

TEST(the_juggler_finds_no_swap_that_works)
{
    struct bot_game game = one_grunt_in_the_ring();

    ck_assert_int_eq(issue(&game, COMMAND_BUILD, gates[0]), REFUSAL_NONE);
    ck_assert_int_eq(juggle(&game), ticks_unjuggled());
    bot_game_free(&game);
}

TEST(with_both_exits_open_it_turns_the_grunt_once_and_no_more)
{
    struct bot_game game = one_grunt_in_the_ring();
    int plain_ticks = ticks_unjuggled();
    int ticks = juggle(&game);

    /* It closes one gate; then it sells that to close the other, and has to put it back. */
    ck_assert_int_eq(game.issued[COMMAND_BUILD], 2);
    ck_assert_int_eq(game.issued[COMMAND_SELL], 1);
    ck_assert_int_gt(ticks, plain_ticks);
    ck_assert_int_lt(ticks, 3 * plain_ticks);
    bot_game_free(&game);
}
