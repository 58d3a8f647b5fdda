/* The planner uses drafted towers, the market and its commander's rule; its variants do without. */
#include "core/build/construction.h"
#include "support/bot_game.h"
#include "support/harness.h"
#include "support/shipped_content.h"

/* The only tower from the start, which needs crystal, and a market that sells it. */
#define GUN_AND_MARKET                                                                      \
    "'towers':{'gun':{'levels':[{'cost':{'gold':30,'crystal':1},'weapon':{'attack':'bolt'," \
    "'damage':20,'range_tenths':30,'hits_ground':true}}],"                                  \
    "'specialisations':{'big':{'cost':{'gold':50},'weapon':{'damage':200}}}}},"             \
    "'market':{'buy-crystal':{'cost':{'gold':5},'gain':{'crystal':1},'rise_pct':0}}"

struct trial {
    struct content_loader loader;
    struct bot_game game;
};

static void play(struct trial *trial, const char *bot, const char *overlay, int waves)
{
    struct setup setup = bot_game_setup(MODE_MAZE, 1, NULL);

    setup.start = (struct purse){{400, 0, 30, 0, 0, 1000}};
    trial->loader = shipped_content_with(overlay);
    trial->game = bot_game_start(setup, &trial->loader.content, bot);
    bot_game_play(&trial->game, waves);
}

static void finish(struct trial *trial)
{
    bot_game_free(&trial->game);
    content_loader_free(&trial->loader);
}

static int count_specialised(const struct board *board)
{
    int count = 0;

    for (int i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        count += tower->tier >= board_kind_of(board, tower)->level_count;
    }
    return count;
}

TEST(the_planner_buys_a_material_that_it_lacks)
{
    struct trial trial;

    play(&trial, "planner", "{" GUN_AND_MARKET ",'commanders':{'marshal':{'towers':[]}}}", 1);
    ck_assert_int_gt(trial.game.issued[COMMAND_TRADE], 0);
    ck_assert_int_gt(count_specialised(trial.game.board), 0);
    finish(&trial);
}

TEST(no_specialisations_buys_none)
{
    struct trial trial;

    play(&trial, "no-specialisations",
         "{" GUN_AND_MARKET ",'commanders':{'marshal':{'towers':[]}}}", 1);
    ck_assert_int_gt(trial.game.board->towers.count, 0);
    ck_assert_int_eq(count_specialised(trial.game.board), 0);
    finish(&trial);
}

TEST(no_blocks_skips_what_the_planner_places)
{
    for (int skips = 0; skips < 2; skips++) {
        struct trial trial;
        play(&trial, skips ? "no-blocks" : "planner",
             "{'rules':{'economy':{'skip_gold':0},'modes':{'maze':{'block_every':1}}}}", 4);
        ck_assert_int_eq(trial.game.issued[COMMAND_PLACE] == 0, skips);
        finish(&trial);
    }
}

TEST(the_planner_drafts_the_best_tower_on_offer)
{
    struct trial trial;

    play(&trial, "planner",
         "{'rules':{'economy':{'choices':5},'modes':{'maze':{'tower_waves':[1]}}},"
         "'towers':{'wonder':{'locked':true,'draft_weight':1000,'levels':[{'cost':{'gold':10},"
         "'weapon':{'attack':'pulse','damage':900,'range_tenths':60,'hits_ground':true}}]}}}",
         2);
    int32_t wonder = content_find(&trial.loader.content, SECTION_BUILDINGS, "wonder");
    ck_assert(construction_is_open(trial.game.board, 0, wonder));
    ck_assert_int_gt(trial.game.board->state.tallies[wonder].spent_gold, 0);
    finish(&trial);
}

TEST(the_planner_builds_where_its_commander_is_strong)
{
    struct trial trial;
    int strong = 0;

    play(&trial, "planner",
         "{" GUN_AND_MARKET ",'commanders':{'marshal':{'towers':[],'weakness':[],"
         "'rule':[{'effect':'range','amount':30,'when':'alone'}]}}}",
         1);
    const struct board *board = trial.game.board;
    for (int i = 0; i < board->towers.count; i++) {
        strong += board->buildings[board->towers.items[i].slot].tower.weapon.range_tenths >= 60;
    }
    ck_assert_int_ge(board->towers.count, 3);
    ck_assert_int_eq(strong, board->towers.count);
    finish(&trial);
}
