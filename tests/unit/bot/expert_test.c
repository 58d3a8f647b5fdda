#include <string.h>

#include "bot/expert/rehearsal.h"
#include "core/combat/weapon.h"
#include "core/economy/payments.h"
#include "core/fingerprint.h"
#include "core/waves/wave_source.h"
#include "support/bot_game.h"
#include "support/harness.h"
#include "support/shipped_content.h"

enum {
    LISTED_WAVES = 16,
};

static const char meadow[] = ".....................\n"
                             ".....................\n"
                             ".....................\n"
                             ".....................\n"
                             ".....................\n"
                             "S...................B\n"
                             ".....................\n"
                             ".....................\n"
                             ".....................\n"
                             ".....................\n"
                             ".....................\n";

/* Revision 1's content, which never changes, under the newest rules. */
static struct bot_game start_on_meadow(struct setup setup, int gold, int stone, const char *bot)
{
    setup.start = (struct purse){.amounts = {[GOLD] = gold, [STONE] = stone, [LIVES] = 20}};
    return bot_game_start(setup, &original_loader()->content, bot);
}

static void build(struct bot_game *game, const char *id, struct point at)
{
    struct command command = command_make(COMMAND_BUILD, id, at);
    struct purse price = command_price(game->board, &command);

    payments_refund(game->board, 0, &price);
    ck_assert_int_eq(match_issue(game->match, &command), REFUSAL_NONE);
}

static void play_until_called(struct bot_game *game, int wave)
{
    while (game->board->state.waves.number < wave) {
        if (!bot_game_act(game)) {
            match_step(game->match);
        }
    }
}

static void list_waves(struct wave_plan plans[LISTED_WAVES], int first, const char *id, int count)
{
    int kind = content_find(shipped_content(), SECTION_ENEMIES, id);

    for (int i = first; i < LISTED_WAVES; i++) {
        plans[i] = (struct wave_plan){NONE, NONE, 0, 0, 1, {{kind, NONE, count, 0, NONE, 0, 20}}};
    }
}

static void scramble_generators(struct board *board)
{
    random_next(&board->state.draft_random);
    random_next(&board->state.behaviour_random);
    random_next(&board->state.horde_random);
}

/* A second expert is shown each board with another seed, other generators and other late waves. */
TEST_EACH(hidden_facts_change_no_move, 2)
{
    struct setup setup = bot_game_setup(row ? MODE_TILES : MODE_MAZE, 3, NULL);
    struct wave_plan plans[2][LISTED_WAVES];
    struct board *shown = NULL;
    struct player twin;
    struct error error;

    list_waves(plans[0], 0, "grunt", 8);
    setup.level = level_copy(&(struct level){
        .waves = {plans[0], LISTED_WAVES}, .has_countdown = true, .has_usual_drafts = true});
    setup.start.amounts[GOLD] = 400;
    struct bot_game game = bot_game_start(setup, shipped_content(), "expert");
    struct setup other = *game.board->setup;
    ck_assert(bot_take_seat(&twin, 0, "expert", other.seed++, shipped_content(), &error));
    while (!match_is_over(game.match) && game.board->state.waves.cleared < 6) {
        struct command commands[2];
        shown = board_copy(shown, game.board);
        memcpy(plans[1], plans[0], sizeof plans[1]);
        list_waves(plans[1], shown->state.waves.number + wave_preview_count(shown), "flyer", 200);
        shown->ruleset.listed_waves.items = plans[1];
        shown->setup = &other;
        scramble_generators(shown);

        bool has_command = player_next(&game.bot, game.board, &commands[0]);
        REQUIRE(player_next(&twin, shown, &commands[1]) == has_command, "tick %d",
                game.match->tick);
        shown->setup = game.board->setup;
        if (!has_command) {
            match_step(game.match);
            continue;
        }
        REQUIRE(commands[0].kind == commands[1].kind && commands[0].turn == commands[1].turn &&
                    point_equal(commands[0].at, commands[1].at) &&
                    strcmp(commands[0].what, commands[1].what) == 0,
                "tick %d", game.match->tick);
        ck_assert_int_eq(match_issue(game.match, &commands[0]), REFUSAL_NONE);
    }
    ck_assert_int_gt(game.board->state.relic_count, 0);
    board_free(shown);
    player_free(&twin);
    bot_game_free(&game);
}

TEST(a_rehearsal_has_its_own_generators_and_calls_no_wave)
{
    struct bot_game game = start_on_meadow(bot_game_setup(MODE_MAZE, 1, meadow), 0, 0, "idle");

    play_until_called(&game, 1);
    game.board->state.waves.countdown_ticks = 1;
    struct board *first = rehearsal_copy(NULL, game.board);
    scramble_generators(game.board);
    struct board *second = rehearsal_copy(NULL, game.board);
    ck_assert(board_fingerprint(first) == board_fingerprint(second));
    int lost = rehearsal_play(first, 20);
    ck_assert_int_gt(lost, 0);
    ck_assert_int_eq(board_lives(first), 20 - lost);
    ck_assert_int_eq(first->state.waves.number, 1);
    board_free(first);
    board_free(second);
    bot_game_free(&game);
}

static int count_covered(const struct board *board, struct point tower)
{
    const struct weapon *weapon = &board_building_at(board, tower)->tower.weapon;
    int count = 0;

    for (int cell = 0; cell < board->grid.cell_count; cell++) {
        count += board->on_route[cell] &&
                 weapon_reaches(board, weapon, tower, grid_point(&board->grid, cell));
    }
    return count;
}

TEST(it_folds_the_route_round_its_towers)
{
    struct bot_game game = start_on_meadow(bot_game_setup(MODE_MAZE, 1, meadow), 0, 30, "expert");
    struct point tower = {10, 4};

    build(&game, "arrow", tower);
    int straight = count_covered(game.board, tower);
    play_until_called(&game, 1);
    ck_assert_int_ge(count_covered(game.board, tower), 2 * straight);
    bot_game_free(&game);
}

TEST(it_sells_a_tower_that_reaches_nothing_and_keeps_the_others)
{
    struct bot_game game = start_on_meadow(bot_game_setup(MODE_MAZE, 1, meadow), 0, 0, "expert");
    struct point useful = {10, 4};
    struct point useless = {10, 0};

    build(&game, "arrow", useful);
    build(&game, "arrow", useless);
    play_until_called(&game, 1);
    ck_assert_ptr_null(board_building_at(game.board, useless));
    ck_assert_ptr_nonnull(board_building_at(game.board, useful));
    bot_game_free(&game);
}

TEST_EACH(it_calls_a_wave_early_only_with_a_defence_to_spare, 2)
{
    struct bot_game game =
        start_on_meadow(bot_game_setup(MODE_MAZE, 1, meadow), row ? 1000 : 0, 0, "expert");

    play_until_called(&game, 2);
    ck_assert_int_eq(game.board->state.waves.open_count, row ? 2 : 1);
    bot_game_free(&game);
}

TEST_EACH(it_takes_the_relic_that_suits_its_towers, 2)
{
    static const char *const towers[] = {"arrow", "cannon"};
    static const char *const relics[] = {"forked-arrows", "grapeshot"};
    const struct content *content = &original_loader()->content;
    struct bot_game game = start_on_meadow(bot_game_setup(MODE_MAZE, 1, meadow), 0, 0, "expert");
    struct drafts *drafts = &game.board->state.drafts;

    for (int x = 4; x < 18; x++) {
        build(&game, towers[row], (struct point){x, 4});
        build(&game, towers[row], (struct point){x, 6});
    }

    /* With two waves left, it is today's towers that count. */
    game.board->state.waves.number = game.board->state.waves.cleared = 7;
    game.board->ruleset.last_wave = 9;
    drafts->open = true;
    drafts->offer = (struct offer){.section = SECTION_RELICS, .count = COUNT_OF(relics)};
    for (int i = 0; i < COUNT_OF(relics); i++) {
        drafts->offer.choices[i] = content_find(content, SECTION_RELICS, relics[i]);
    }
    while (drafts->open) {
        ck_assert(bot_game_act(&game));
    }
    ck_assert_int_eq(game.board->state.relic_count, 1);
    ck_assert_str_eq(content->relics[game.board->state.relics[0]].label.id, relics[row]);
    bot_game_free(&game);
}

TEST_EACH(it_plays_the_wide_world_and_a_match, 4)
{
    struct setup setup = bot_game_setup(row % 2 ? MODE_TILES : MODE_MAZE, 2, NULL);

    setup.world = row < 2 ? WORLD_WIDE : WORLD_STANDARD;
    setup.seats = seats_ring(row < 2 ? 1 : 2);
    setup.start.amounts[LIVES] = 1000;
    struct bot_game game = bot_game_start(setup, shipped_content(), "expert");
    bot_game_play(&game, 4);
    ck_assert_int_gt(game.board->state.kills, game.board->state.leaks);
    bot_game_free(&game);
}
