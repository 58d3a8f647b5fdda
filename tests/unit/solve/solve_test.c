/* The search for the cheapest defence, and what a solution does and does not claim. */
#include "solve/solve.h"

#include "base/text.h"
#include "core/game.h"
#include "format/level/level_file.h"
#include "solve/defence_local.h"
#include "support/harness.h"
#include "support/shipped_content.h"

#define MAP "'map':{'rows':['~.~~~.~','S=====~','~~~~.=.','~~~.~=B']},'mode':'tiles',"
#define CLOSED "'build_first':true,'forbid':['target','trade'],"
#define HOLD(gold, hp, rules)                                                            \
    "{'level':1," MAP "'towers':['arrow','venom'],'buildings':[],'start':{'gold':" #gold \
    ",'wood':9,'lives':1}," rules "'waves':[[{'what':'grunt','count':2,'hp':" #hp "}]]}"
#define ROUTE(rules)                                                                           \
    "{'level':1,'map':{'rows':['S...B','.....','.....']},'start':{'gold':30,'stone':2}," rules \
    "'goal':{'route':6},'waves':[[{'what':'runner'}]]}"

struct puzzle {
    struct content_loader loader;
    struct setup setup;
    struct board *board;
};

/* `text` has ' for ". */
static void puzzle_load(struct puzzle *puzzle, const char *text)
{
    char json[1024];
    text_copy(json, sizeof json, text);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    struct level_document document;
    struct error error;
    *puzzle = (struct puzzle){shipped_content_with("{}"), setup_default(), NULL};
    REQUIRE(level_document_parse(&document, (struct source){"test.level", json, strlen(json)},
                                 &error) &&
                level_file_load(&document, &puzzle->loader, NULL, &puzzle->setup, &error),
            "%s", error.text);
    level_document_free(&document);
    puzzle->board = game_start(&puzzle->setup, &puzzle->loader.content);
}

static void puzzle_free(struct puzzle *puzzle)
{
    board_free(puzzle->board);
    setup_free(&puzzle->setup);
    content_loader_free(&puzzle->loader);
}

static struct solution solve(const struct puzzle *puzzle, int64_t trials)
{
    struct solution solution;
    struct error error;
    REQUIRE(
        solve_puzzle(puzzle->board, (struct solve_options){.trials = trials}, &solution, &error),
        "%s", error.text);
    return solution;
}

/* Calls the wave on a copy, after a wait, and returns the copy when its game is over. */
static struct board *play_out(const struct board *built, int wait_ticks)
{
    struct board *board = board_copy(NULL, built);
    for (int tick = 0; tick < wait_ticks; tick++) {
        game_step(board);
    }
    ck_assert_int_eq(command_apply(board, &(struct command){.kind = COMMAND_WAVE}), REFUSAL_NONE);
    while (!game_is_over(board)) {
        game_step(board);
    }
    return board;
}

/* Tries every sequence of purchases that the game accepts, knowing nothing of sites or prices. */
static int most_gold_left_by_brute_force(const struct board *built)
{
    struct board *board = play_out(built, 0);
    int most = board->state.outcome == OUTCOME_WON ? board_purse(built, 0)->amounts[GOLD] : NONE;
    const char *const kinds[] = {"arrow", "venom", NULL};
    for (int cell = 0; cell < built->grid.cell_count; cell++) {
        for (int i = 0; i < COUNT_OF(kinds); i++) {
            struct command command =
                command_make(kinds[i] != NULL ? COMMAND_BUILD : COMMAND_UPGRADE, kinds[i],
                             grid_point(&built->grid, cell));
            if (command_check(built, &command) == REFUSAL_NONE) {
                command_apply(board_copy(board, built), &command);
                most = int_max(most, most_gold_left_by_brute_force(board));
            }
        }
    }
    board_free(board);
    return most;
}

static const char *const holdings[] = {
    HOLD(100, 30, CLOSED),
    HOLD(100, 60, CLOSED),
    HOLD(100, 90, CLOSED),
    HOLD(100, 105, CLOSED),
    HOLD(70, 100, CLOSED "'built':[{'what':'arrow','at':[4,2]}],"),
};

TEST_EACH(enumeration_and_annealing_each_find_what_brute_force_does, COUNT_OF(holdings))
{
    struct puzzle puzzle;
    puzzle_load(&puzzle, holdings[row]);
    int left = most_gold_left_by_brute_force(puzzle.board);
    ck_assert_int_ne(left, NONE);
    int least = board_purse(puzzle.board, 0)->amounts[GOLD] - left;

    struct solution solution = solve(&puzzle, 0);
    ck_assert(solution.is_found);
    ck_assert_int_eq(solution.value, least);
    solution_free(&solution);

    struct defence_search search;
    struct effort effort = effort_make(1000, NULL);
    defence_search_init(&search, puzzle.board);
    defence_anneal(&search, (struct random){1}, &effort);
    ck_assert_int_eq(search.best_gold, least);
    defence_search_free(&search);
    puzzle_free(&puzzle);
}

TEST(a_wave_goes_the_same_whenever_it_is_called)
{
    struct puzzle puzzle;
    puzzle_load(&puzzle, HOLD(100, 999,
                              CLOSED "'built':[{'what':'venom','at':[1,0]},"
                                     "{'what':'arrow','at':[4,2]}],"));
    int venom = content_find(puzzle.board->content, SECTION_BUILDINGS, "venom");
    struct board *first = play_out(puzzle.board, 0);
    ck_assert_int_gt(first->state.tallies[venom].damage, 0);
    for (int wait_ticks = 1; wait_ticks < 50; wait_ticks++) {
        struct board *later = play_out(puzzle.board, wait_ticks);
        ck_assert_mem_eq(later->state.tallies, first->state.tallies, sizeof first->state.tallies);
        board_free(later);
    }
    board_free(first);
    puzzle_free(&puzzle);
}

static const struct {
    const char *level;
    int trials;
    bool is_found;
    bool is_proved;
    const char *unsearched;
} claims[] = {
    {HOLD(100, 90, CLOSED), 0, true, true, NULL},
    {HOLD(100, 90, CLOSED), 60, true, false, NULL},
    {HOLD(60, 900, CLOSED), 0, false, true, NULL},
    {HOLD(60, 900, CLOSED), 8, false, false, NULL},
    {HOLD(60, 30, "'forbid':['target','trade'],"), 0, true, false, "while the wave is on"},
    {HOLD(60, 30, "'build_first':true,'forbid':['trade'],"), 0, true, false, "priority"},
    {HOLD(60, 30, "'build_first':true,'forbid':['target'],"), 0, true, false, "trade"},
    {HOLD(60, 30, CLOSED "'built':[{'what':'wall','at':[1,0]}],"), 0, true, false, "sell"},
    {HOLD(60, 30, CLOSED "'built':[{'what':'hill','at':[1,0]}],"), 0, true, true, NULL},
    {HOLD(60, 30, CLOSED "'tune':{'statuses':{'burn':{'pulse_ticks':97}}},"), 0, true, false,
     "time the call"},
    {ROUTE("'towers':[],'buildings':['wall'],'forbid':['trade'],"), 0, true, true, NULL},
    {ROUTE("'towers':[],'buildings':['wall'],'forbid':['trade'],"), 2, true, false, NULL},
    {ROUTE("'towers':[],'buildings':[],'forbid':['trade'],"), 0, true, true, NULL},
    {ROUTE("'towers':['arrow'],'buildings':['wall'],'forbid':['trade'],"), 0, true, false,
     "more than one kind"},
    {ROUTE("'towers':[],'forbid':['trade'],"), 0, true, false, "unlock"},
};

TEST_EACH(a_proof_is_claimed_only_if_the_search_covered_all_that_a_player_can_do, COUNT_OF(claims))
{
    struct puzzle puzzle;
    puzzle_load(&puzzle, claims[row].level);
    struct solution solution = solve(&puzzle, claims[row].trials);
    ck_assert_int_eq(solution.is_found, claims[row].is_found);
    ck_assert_int_eq(solution.is_proved, claims[row].is_proved);
    if (claims[row].unsearched != NULL) {
        ck_assert_contains(solution.unsearched.what, claims[row].unsearched);
        ck_assert_ptr_nonnull(solution.unsearched.remedy);
    } else {
        ck_assert_ptr_null(solution.unsearched.what);
    }
    solution_free(&solution);
    puzzle_free(&puzzle);
}
