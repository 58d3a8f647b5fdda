#include <string.h>

#include "base/buffer.h"
#include "bot/sending.h"
#include "core/build/routes.h"
#include "core/coop/party.h"
#include "core/economy/payments.h"
#include "core/fingerprint.h"
#include "core/game.h"
#include "support/bot_game.h"
#include "support/harness.h"
#include "support/shipped_content.h"

static const char *const strategists[] = {
    "planner", "simple",    "no-maze",   "no-economy",         "all-economy",   "juggle",
    "stall",   "stun-lock", "uneven",    "long-lane",          "without-arrow", "only-tesla",
    "expert",  "rebuild",   "no-blocks", "no-specialisations",

};

static struct setup with_many_lives(enum mode mode, uint64_t seed, const char *rows)
{
    struct setup setup = bot_game_setup(mode, seed, rows);

    setup.start.amounts[LIVES] = 1000;
    return setup;
}

static int count_of(const struct board *board, const char *id)
{
    int kind = content_find(board->content, SECTION_BUILDINGS, id);
    int count = 0;

    POOL_FOR_EACH (slot, &board->building_pool) {
        count += board->buildings[slot].kind == kind;
    }
    return count;
}

static struct tally sum_tallies(const struct board *board)
{
    struct tally sum = {0};

    for (int kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        sum.damage += board->state.tallies[kind].damage;
        sum.spent_gold += board->state.tallies[kind].spent_gold;
    }
    return sum;
}

TEST(names_are_checked_against_the_content)
{
    struct error error;
    struct player bot;

    ck_assert(bot_take_seat(&bot, 0, "Only-ARROW", 1, shipped_content(), &error));
    ck_assert_str_eq(bot.name, "only-arrow");
    player_free(&bot);
    ck_assert(!bot_take_seat(&bot, 0, "planer", 1, shipped_content(), &error));
    ck_assert_contains(error.text, "did you mean \"planner\"");
    ck_assert(!bot_take_seat(&bot, 0, "without-wall", 1, shipped_content(), &error));
    ck_assert_contains(error.text, "no tower \"wall\"");
}

TEST_EACH(every_strategist_takes_over_a_random_board_and_adds_to_its_defence,
          2 * COUNT_OF(strategists))
{
    struct bot_game game =
        bot_game_start(with_many_lives(row % 2 ? MODE_TILES : MODE_MAZE, (uint64_t)row, NULL),
                       shipped_content(), "random");

    bot_game_play(&game, 3);
    while (game.board->enemies.pool.active == 0) {
        bot_game_act(&game);
        match_step(game.match);
    }
    struct tally before = sum_tallies(game.board);
    bot_game_hand_over(&game, strategists[row / 2]);
    bot_game_play(&game, 8);
    ck_assert_int_eq(game.board->state.waves.cleared, 8);
    ck_assert_int_gt(sum_tallies(game.board).spent_gold, before.spent_gold);
    ck_assert_int_gt(sum_tallies(game.board).damage, before.damage);
    bot_game_free(&game);
}

static bool is_of_a_bot(int kind)
{
    return !command_types[kind].is_referee_only && !command_types[kind].follows_end &&
           kind != COMMAND_RESIGN;
}

static bool lacks_a_command(const int issued[COMMAND_KIND_COUNT])
{
    bool lacks = false;

    for (int kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
        lacks |= issued[kind] == 0 && is_of_a_bot(kind);
    }
    return lacks;
}

TEST(the_random_bot_in_time_gives_every_command_of_a_player)
{
    int issued[COMMAND_KIND_COUNT] = {0};

    for (int i = 0; i < 30 && lacks_a_command(issued); i++) {
        struct setup setup =
            with_many_lives(i % 3 == 0 ? MODE_SANDBOX : MODE_MAZE, (uint64_t)i, NULL);
        setup.seats = i % 3 == 2 ? seats_coop(2) : seats_ring(i % 3 == 1 ? 2 : 1);
        for (int resource = GOLD; resource < POINTS; resource++) {
            setup.start.amounts[resource] = 5000;
        }
        struct bot_game game = bot_game_start(setup, shipped_content(), "random");
        if (game.board->ruleset.is_coop) {
            party_set_presence(game.board, 1, PRESENCE_AWAY);
        }
        bot_game_play(&game, game.board->ruleset.is_coop ? 3 : 25);
        for (int kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
            issued[kind] += game.issued[kind];
        }
        bot_game_free(&game);
    }
    for (int kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
        ck_assert_msg((issued[kind] > 0) == is_of_a_bot(kind),
                      "the random bot gave \"%s\" %d times; its weights are in bot/bot.c",
                      command_types[kind].name, issued[kind]);
    }
}

/* On this board the best wall each time reaches 31 steps, and a plain zigzag 143 with 114. */
TEST(the_planner_beats_a_zigzag_with_fewer_walls)
{
    struct buffer rows = {0};

    for (int y = 0; y < 20; y++) {
        buffer_printf(&rows, "%c............................%c\n", y == 10 ? 'S' : '.',
                      y == 10 ? 'B' : '.');
    }
    struct content_loader loader =
        shipped_content_with("{'buildings':{'wall':{'levels':[{'cost':{'stone':1,'gold':0}}]}}}");
    struct setup setup = bot_game_setup(MODE_MAZE, 1, rows.bytes);
    setup.start = (struct purse){.amounts = {[STONE] = 120, [LIVES] = 1}};
    struct bot_game game = bot_game_start(setup, &loader.content, "planner");

    while (game.board->state.waves.number == 0) {
        if (!bot_game_act(&game)) {
            match_step(game.match);
        }
    }
    ck_assert_int_lt(count_of(game.board, "wall"), 114);
    ck_assert_int_gt(routes_shortest_steps(game.board), 143);
    bot_game_free(&game);
    content_loader_free(&loader);
    buffer_free(&rows);
}

TEST(a_tower_that_it_has_never_seen_is_judged_by_its_numbers)
{
    for (int damage = 1; damage <= 1000; damage *= 1000) {
        struct buffer overlay = {0};
        buffer_printf(
            &overlay,
            "{'towers':{'novelty':{'name':'Novelty','about':'New.','glyph':'Y','colour':'red',"
            "'levels':[{'cost':{'gold':30},'weapon':{'attack':'bolt','damage':%d,"
            "'cooldown_ticks':20,'range_tenths':30,'hits_ground':true}}]}}}",
            damage);
        struct content_loader loader = shipped_content_with(overlay.bytes);
        struct bot_game game =
            bot_game_start(with_many_lives(MODE_MAZE, 3, NULL), &loader.content, "planner");

        bot_game_play(&game, 5);
        ck_assert_int_eq(count_of(game.board, "novelty") > 0, damage > 1);
        bot_game_free(&game);
        content_loader_free(&loader);
        buffer_free(&overlay);
    }
}

TEST(each_style_builds_towers_but_not_what_it_avoids)
{
    static const char *const bots[] = {"only-cannon", "without-arrow", "no-economy", "no-maze"};
    static const char *const avoided[] = {"arrow", "arrow", "camp", "wall"};

    for (int i = 0; i < COUNT_OF(bots); i++) {
        struct bot_game game =
            bot_game_start(with_many_lives(MODE_MAZE, 2, NULL), shipped_content(), bots[i]);
        bot_game_play(&game, 8);
        ck_assert_int_gt(game.board->towers.count, 0);
        ck_assert_msg(count_of(game.board, avoided[i]) == 0, "%s", bots[i]);
        bot_game_free(&game);
    }
}

TEST_EACH(a_hint_is_a_move_to_make_or_save_for_and_changes_nothing, 2)
{
    struct bot_game game = bot_game_start(with_many_lives(row ? MODE_TILES : MODE_MAZE, 4, NULL),
                                          shipped_content(), "random");
    int hint_count = 0;

    while (game.board->state.waves.cleared < 6) {
        struct hint hint;
        bool is_asked = game.board->state.drafts.open ? game.match->tick % 10 == 0
                                                      : game.match->tick % 500 == 0;
        uint64_t before = is_asked ? board_fingerprint(game.board) : 0;
        if (is_asked && bot_hint(game.board, 0, &hint)) {
            enum refusal refusal = command_check(game.board, &hint.command);
            ck_assert(refusal == REFUSAL_NONE || refusal == REFUSAL_TOO_POOR);
            ck_assert_int_eq(strstr(hint.reason, "when you can") != NULL, refusal != REFUSAL_NONE);
            ck_assert_msg(strstr(hint.reason, ": .") == NULL && strlen(hint.reason) < 80, "%s",
                          hint.reason);
            ck_assert(board_fingerprint(game.board) == before);
            hint_count++;
        }
        if (!bot_game_act(&game)) {
            match_step(game.match);
        }
    }
    ck_assert_int_ge(hint_count, 5);
    bot_game_free(&game);
}

TEST(in_a_match_commands_are_spaced_and_sends_are_bought)
{
    struct setup setup = with_many_lives(MODE_MAZE, 5, NULL);
    int last_tick = -BOT_VERSUS_GAP_TICKS;

    setup.seats = seats_ring(2);
    struct bot_game game = bot_game_start(setup, shipped_content(), "greed");
    while (game.board->state.versus.pulse < 12) {
        if (bot_game_act(&game)) {
            REQUIRE(game.match->tick - last_tick >= BOT_VERSUS_GAP_TICKS, "tick %d", last_tick);
            last_tick = game.match->tick;
        } else {
            match_step(game.match);
        }
    }
    ck_assert_int_gt(game.issued[COMMAND_SEND], 0);
    bot_game_free(&game);
}

TEST(bots_of_one_kind_build_differently_only_when_they_have_rivals)
{
    for (int seats = 1; seats <= 2; seats++) {
        uint64_t hashes[2];
        for (int i = 0; i < 2; i++) {
            struct setup setup = with_many_lives(MODE_MAZE, 5, NULL);
            struct error error;
            setup.seats = seats_ring(seats);
            setup.start.amounts[GOLD] = 2000;
            struct bot_game game = bot_game_start(setup, shipped_content(), "turtle");
            player_free(&game.bot);
            ck_assert(
                bot_take_seat(&game.bot, 0, "turtle", (uint64_t)i, shipped_content(), &error));
            while (game.match->tick < 400) {
                if (!bot_game_act(&game)) {
                    match_step(game.match);
                }
            }
            hashes[i] = board_fingerprint(game.board);
            bot_game_free(&game);
        }
        ck_assert_int_eq(hashes[0] != hashes[1], seats > 1);
    }
}

TEST(a_rush_buys_the_most_harm_and_greed_the_most_income)
{
    struct content_loader loader = shipped_content_with(
        "{'sends':{'tank':{'name':'Tank','about':'Harm.','enemy':'brute','count':60,'cost_gold':5,"
        "'income_gold':0,'stock':1,'restock_pulses':1,'from_pulse':0},"
        "'bank':{'name':'Bank','about':'Income.','enemy':'swarm','count':1,'cost_gold':5,"
        "'income_gold':50,'stock':1,'restock_pulses':1,'from_pulse':0}}}");
    struct setup setup = with_many_lives(MODE_MAZE, 5, NULL);

    setup.seats = seats_ring(2);
    struct bot_game game = bot_game_start(setup, &loader.content, "idle");
    for (int i = 0; i < 2; i++) {
        struct send_budget budget = {.gold_hundredths = 10000};
        struct random random = random_stream(1, 0);
        struct move move;
        ck_assert(sending_move(&budget, game.board, i ? SENDS_GREED : SENDS_RUSH, &random, &move));
        ck_assert_str_eq(move.command.what, i ? "bank" : "tank");
        ck_assert_int_eq(budget.gold_hundredths, 9500);
    }
    bot_game_free(&game);
    content_loader_free(&loader);
}

static void require_no_refusal(void *context, enum refusal refusal)
{
    (void)context;
    REQUIRE(refusal == REFUSAL_NONE, "refused: %s", refusal_names[refusal]);
}

static int gold_of(const struct board *board, int seat)
{
    return board_purse(board, seat)->amounts[GOLD];
}

/* One seat starts far richer than the other, so that reading the wrong purse would show. */
TEST_EACH(bots_on_a_shared_board_each_spend_their_own_purse, 6)
{
    struct setup setup = with_many_lives(row % 2 ? MODE_TILES : MODE_MAZE, 6, NULL);
    bool is_planner = row < 4;
    const char *name = is_planner ? "planner" : "random";
    int rich_seat = row / 2 % 2;
    struct player bots[2];
    int spent_gold[2] = {0};

    setup.seats = seats_coop(2);
    struct bot_game game = bot_game_start(setup, shipped_content(), "idle");
    party_set_commander(game.board, 1, 0);
    payments_refund(game.board, rich_seat, &(struct purse){.amounts[GOLD] = 1000});
    for (int seat = 0; seat < 2; seat++) {
        struct error error;
        ck_assert(
            bot_take_seat(&bots[seat], seat, name, (uint64_t)seat, shipped_content(), &error));
        bots[seat].hear = require_no_refusal;
    }
    while (game.board->state.waves.cleared < 5) {
        REQUIRE(!match_is_over(game.match), "over at tick %d", game.match->tick);
        for (int seat = 0; seat < 2; seat++) {
            int own_gold = gold_of(game.board, seat);
            int other_gold = gold_of(game.board, 1 - seat);
            match_poll(game.match, &bots[seat], INT32_MAX);
            spent_gold[seat] += int_max(own_gold - gold_of(game.board, seat), 0);
            REQUIRE(gold_of(game.board, 1 - seat) >= other_gold, "seat %d spent the other's gold",
                    seat);
        }
        match_step(game.match);
    }
    ck_assert_int_gt(spent_gold[1 - rich_seat], 0);
    ck_assert_int_gt(spent_gold[rich_seat], is_planner ? spent_gold[1 - rich_seat] + 300 : 0);
    player_free(&bots[0]);
    player_free(&bots[1]);
    bot_game_free(&game);
}

TEST(a_hint_is_for_the_purse_of_the_seat_that_asks)
{
    struct setup setup = with_many_lives(MODE_MAZE, 6, NULL);
    struct hint hint;

    setup.seats = seats_coop(2);
    struct bot_game game = bot_game_start(setup, shipped_content(), "idle");
    party_set_commander(game.board, 1, 0);
    payments_take_gold(game.board, 0, gold_of(game.board, 0));
    ck_assert_int_eq(gold_of(game.board, 0), 0);
    ck_assert(bot_hint(game.board, 1, &hint));
    ck_assert_int_eq(hint.command.seat, 1);
    ck_assert_int_gt(command_price(game.board, &hint.command).amounts[GOLD], 0);
    ck_assert_int_eq(command_check(game.board, &hint.command), REFUSAL_NONE);
    ck_assert_ptr_null(strstr(hint.reason, "when you can"));
    bot_game_free(&game);
}
