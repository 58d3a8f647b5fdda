/* Bots among friends: on a shared board, beside people, as captains, and as stand-ins. */
#include "base/memory.h"
#include "bot/effect_worth.h"
#include "core/build/construction.h"
#include "core/build/routes.h"
#include "core/economy/payments.h"
#include "support/bot_game.h"
#include "support/harness.h"
#include "support/shipped_content.h"

static const char field[] = "....................\n"
                            "....................\n"
                            "....................\n"
                            "....................\n"
                            "S..................B\n"
                            "....................\n"
                            "....................\n"
                            "....................\n"
                            "....................\n";

/* The game's own bot is in seat 0. A seat with no player stands for a person. */
struct party_game {
    struct bot_game game;
    struct player players[MAX_PARTY];
    int issued[MAX_PARTY][COMMAND_KIND_COUNT];
    int command_ticks[MAX_PARTY];
};

static struct party_game start_party(enum mode mode, const char *rows, const char *const names[],
                                     int count)
{
    struct setup setup = bot_game_setup(mode, 3, rows);
    struct error error;

    setup.seats = seats_coop(count);
    setup.start.amounts[LIVES] = 1000;
    struct party_game party = {.game = bot_game_start(setup, shipped_content(), "idle")};
    for (int seat = 0; seat < count; seat++) {
        party.command_ticks[seat] = -BOT_VERSUS_GAP_TICKS;
        if (names[seat] != NULL) {
            ck_assert(bot_take_seat(&party.players[seat], seat, names[seat], (uint64_t)seat,
                                    shipped_content(), &error));
            ck_assert(
                match_set_presence(party.game.match, seat, PRESENCE_BOT, &(struct command){0}));
        }
    }
    return party;
}

static void free_party(struct party_game *party)
{
    for (int seat = 0; seat < MAX_PARTY; seat++) {
        player_free(&party->players[seat]);
    }
    bot_game_free(&party->game);
}

static void issue(struct party_game *party, int seat, struct command command)
{
    command.seat = seat;
    enum refusal refusal = match_issue(party->game.match, &command);
    REQUIRE(refusal == REFUSAL_NONE, "tick %d: seat %d's %s was refused: %s",
            party->game.match->tick, seat, command_types[command.kind].name,
            refusal_names[refusal]);
    party->issued[seat][command.kind]++;
}

/* Fails if a command is refused, comes too soon, or acts on a friend's building. */
static void play_tick(struct party_game *party)
{
    const struct board *board = party->game.board;
    struct command command;

    for (int seat = 0; seat < board_party_size(board); seat++) {
        while (player_next(&party->players[seat], board, &command)) {
            const struct building *building = board_building_at(board, command.at);
            bool needs_owner = command.kind == COMMAND_SELL || command.kind == COMMAND_UPGRADE ||
                               command.kind == COMMAND_TARGET;
            REQUIRE(!needs_owner || building->owner == seat, "seat %d, on a friend's", seat);
            REQUIRE(board->state.tick - party->command_ticks[seat] >= BOT_VERSUS_GAP_TICKS,
                    "seat %d left no gap", seat);
            party->command_ticks[seat] = board->state.tick;
            issue(party, seat, command);
        }
    }
    match_step(party->game.match);
}

static void play_ticks(struct party_game *party, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        play_tick(party);
    }
}

static void play_waves(struct party_game *party, int cleared)
{
    while (party->game.board->state.waves.cleared < cleared) {
        REQUIRE(party->game.match->tick < 4000 * cleared, "stuck after %d waves",
                party->game.board->state.waves.cleared);
        play_tick(party);
    }
}

static struct captain *captain_of(struct party_game *party, int seat)
{
    return &party->game.board->state.party.members[seat].captain;
}

static uint64_t hash_routes(const struct board *board)
{
    uint64_t hash = 0;

    for (int cell = 0; cell < board->grid.cell_count; cell++) {
        hash = hash * 31 + (board->on_route[cell] != 0);
    }
    return hash;
}

TEST_EACH(every_bot_plays_its_own_part_in_a_party, 6)
{
    const char *names[MAX_PARTY];
    int count = 0;

    for (int i = 0; bot_style_name_at(i) != NULL; i++) {
        if (i % 3 == row / 2) {
            ck_assert_int_lt(count, MAX_PARTY);
            names[count++] = bot_style_name_at(i);
        }
    }
    struct party_game party =
        start_party(row % 2 ? MODE_TILES : MODE_MAZE, row % 2 ? NULL : field, names, count);
    play_waves(&party, 2);
    for (int seat = row < 2; seat < count; seat++) { /* the first of all is idle */
        ck_assert_msg(party.issued[seat][COMMAND_BUILD] > 0, "%s built nothing", names[seat]);
    }
    free_party(&party);
}

TEST(planners_build_one_maze_from_their_own_stone)
{
    struct party_game party =
        start_party(MODE_MAZE, field, (const char *[]){"planner", "planner", "planner"}, 3);
    int first_steps = routes_shortest_steps(party.game.board);

    play_waves(&party, 2);
    ck_assert_int_gt(routes_shortest_steps(party.game.board), 2 * first_steps);
    for (int seat = 0; seat < 3; seat++) {
        ck_assert_int_gt(party.issued[seat][COMMAND_BUILD],
                         construction_count_towers(party.game.board, seat, NONE));
    }
    free_party(&party);
}

TEST_EACH(bots_make_a_maze_only_if_people_have_not, 2)
{
    struct party_game party =
        start_party(MODE_MAZE, field, (const char *[]){NULL, "planner", "expert"}, 3);
    const struct board *board = party.game.board;
    bool builds_walls = row == 1;

    payments_refund(party.game.board, 1, &(struct purse){.amounts[GOLD] = 300});
    for (int y = 3; builds_walls && y <= 5; y++) {
        issue(&party, 0, command_make(COMMAND_BUILD, "wall", (struct point){9, y}));
    }
    uint64_t routes = hash_routes(board);
    play_ticks(&party, 200);
    ck_assert_int_eq(board->towers.count, 2);
    ck_assert(hash_routes(board) == routes);

    issue(&party, 0, (struct command){.kind = COMMAND_WAVE});
    while (board->state.waves.cleared < 3) {
        if (board->state.drafts.open && board->state.drafts.seat == 0) {
            issue(&party, 0, (struct command){.kind = COMMAND_SKIP});
        }
        play_tick(&party);
    }
    ck_assert_int_gt(board->towers.count, 4);
    ck_assert_int_eq(hash_routes(board) == routes, builds_walls);
    ck_assert_int_eq(party.issued[1][COMMAND_WAVE] + party.issued[2][COMMAND_WAVE], 0);
    free_party(&party);
}

TEST(a_captain_revives_a_person_before_a_bot_then_fetches_a_chest_and_frees_a_jam)
{
    struct party_game party =
        start_party(MODE_MAZE, field, (const char *[]){NULL, "idle", "planner"}, 3);
    struct board *board = party.game.board;

    play_ticks(&party, 150);
    issue(&party, 0, command_make(COMMAND_BUILD, "arrow", (struct point){0, 0}));
    struct tower *jammed =
        &board->buildings[board_cell(board, (struct point){0, 0})->building].tower;
    jammed->jammed_until_tick = MAX_GAME_TICKS;
    *captain_of(&party, 0) = (struct captain){{19, 0}, {19, 0}, .is_down = true};
    *captain_of(&party, 1) = (struct captain){{19, 8}, {19, 8}, .is_down = true};
    board->state.party.chests[board->state.party.chest_count++] =
        (struct chest){{1, 8}, .until_tick = MAX_GAME_TICKS};

    int left = 0xf;
    for (int expected = 0xe; left != 0 && board->state.tick < 1000;) {
        play_tick(&party);
        int now = captain_of(&party, 0)->is_down | captain_of(&party, 1)->is_down << 1 |
                  board->state.party.chest_count << 2 | (jammed->jammed_until_tick > 0) << 3;
        if (now != left) {
            ck_assert_int_eq(now, expected);
            expected = expected << 1 & 0xf;
            left = now;
        }
    }
    ck_assert_int_eq(left, 0);
    free_party(&party);
}

TEST_EACH(a_captain_leaves_the_route_and_stays_on_its_feet_beside_the_towers, 2)
{
    struct party_game party =
        start_party(MODE_MAZE, field, (const char *[]){"no-maze", "no-maze"}, 2);
    const struct board *board = party.game.board;
    struct captain *captain = captain_of(&party, 1);
    int near_count = 0;

    if (row == 1) {
        player_free(&party.players[1]);
        bot_take_stand_in(&party.players[1], 1, 1);
    }
    captain->at = captain->goal = (struct point){5, 4};
    while (board->state.waves.cleared < 3) {
        play_tick(&party);
        REQUIRE(!captain->is_down, "down at tick %d", board->state.tick);
    }
    for (int i = 0; i < board->towers.count; i++) {
        near_count += within_tenths(board->buildings[board->towers.items[i].slot].at, captain->at,
                                    board->content->rules.coop.captain.reach_tenths);
    }
    ck_assert_int_gt(near_count, 0);
    free_party(&party);
}

/* It takes over a planner's board in a ring. */
static struct bot_game start_stand_in(enum mode mode, int revision, int cleared)
{
    struct setup setup = bot_game_setup(mode, 2, NULL);

    setup.seats = seats_ring(2);
    setup.revision = revision;
    setup.start.amounts[LIVES] = 1000;
    struct bot_game game = bot_game_start(setup, shipped_content(), "turtle");
    bot_game_play(&game, cleared);
    player_free(&game.bot);
    bot_take_stand_in(&game.bot, 0, 1);
    return game;
}

TEST_EACH(a_stand_in_only_adds_to_the_defence_and_spends_what_the_waves_need, 4)
{
    struct bot_game game = start_stand_in(row % 2 ? MODE_TILES : MODE_MAZE, 1 + row / 2, 2);
    uint64_t routes = hash_routes(game.board);
    int tower_count = game.board->towers.count;
    int building_count = game.board->building_pool.active;
    int last_tick = -1000;

    payments_refund(game.board, 0, &(struct purse){.amounts[GOLD] = 20000});
    MEMORY_CLEAR(game.issued, COMMAND_KIND_COUNT);
    while (game.board->state.versus.pulse < 9) {
        if (bot_game_act(&game)) {
            ck_assert_int_ge(game.match->tick - last_tick, 2 * TICKS_PER_SECOND);
            ck_assert(hash_routes(game.board) == routes);
            last_tick = game.match->tick;
        }
        match_step(game.match);
    }
    for (int kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
        ck_assert_msg(game.issued[kind] == 0 || kind == COMMAND_BUILD || kind == COMMAND_UPGRADE ||
                          kind == COMMAND_PICK || kind == COMMAND_SKIP,
                      "it gave %s", command_types[kind].name);
    }
    ck_assert_int_gt(game.issued[COMMAND_BUILD] + game.issued[COMMAND_UPGRADE], 0);
    ck_assert_int_eq(game.board->towers.count - tower_count, game.issued[COMMAND_BUILD]);
    ck_assert_int_ge(game.board->building_pool.active, building_count);
    ck_assert_int_gt(board_purse(game.board, 0)->amounts[GOLD], 18500);
    bot_game_free(&game);
}

static int find_relic(const struct board *board, bool has_drawback)
{
    int relic = 0;

    while (relic_has_drawback(board, relic) != has_drawback ||
           board->content->relics[relic].effects.items[0].effect != EFFECT_DAMAGE) {
        ck_assert_int_lt(++relic, board->content->counts[SECTION_RELICS]);
    }
    return relic;
}

TEST_EACH(a_stand_in_leaves_a_draft_until_it_would_lapse_and_takes_no_drawback, 2)
{
    struct bot_game game = start_stand_in(MODE_MAZE, 2, 0);
    struct board *board = game.board;
    int harmless = find_relic(board, false);

    board->state.drafts.open = true;
    board->state.drafts.offer = (struct offer){SECTION_RELICS, .count = 1 + row,
                                               .choices = {find_relic(board, true), harmless}};
    while (board->state.drafts.open) {
        if (!bot_game_act(&game)) {
            match_step(game.match);
        }
    }
    ck_assert_int_eq(board->state.versus.pulse, board->content->rules.versus.draft_pulses - 1);
    ck_assert_int_eq(game.issued[COMMAND_SKIP], 1 - row);
    ck_assert_int_eq(board->state.relic_count, row);
    ck_assert(row == 0 || board->state.relics[0] == harmless);
    bot_game_free(&game);
}

TEST(stand_ins_answer_the_drafts_that_would_hold_up_a_party_with_nobody_left)
{
    struct party_game party = start_party(MODE_TILES, NULL, (const char *[]){NULL, NULL}, 2);
    int turn_ticks = party.game.board->content->rules.coop.turn_ticks;

    for (int seat = 0; seat < 2; seat++) {
        bot_take_stand_in(&party.players[seat], seat, 1);
        match_set_presence(party.game.match, seat, PRESENCE_STAND_IN, &(struct command){0});
    }
    play_ticks(&party, turn_ticks);
    ck_assert_int_eq(party.issued[0][COMMAND_SKIP], 0);
    play_ticks(&party, turn_ticks + 5 * TICKS_PER_SECOND);
    ck_assert(!party.game.board->state.drafts.open);
    free_party(&party);
}
