/* The caches and the bounds of a bot's analysis, each against its plain form. */
#include "bot/analysis.h"

#include "base/quotient.h"
#include "support/bot_game.h"
#include "support/harness.h"
#include "support/shipped_content.h"

enum {
    WIDTH = 17,
    HEIGHT = 11,
    WANTED = 4,
    WAVES = 5,
};

TEST(a_quotient_is_that_of_plain_division)
{
    const int64_t numbers[] = {1, 7, -7, INT32_MAX, UINT32_MAX, UINT32_MAX + INT64_C(1), INT64_MAX};

    for (int i = 0; i < COUNT_OF(numbers); i++) {
        for (int j = 0; j < COUNT_OF(numbers); j++) {
            ck_assert_int_eq(quotient(numbers[i], numbers[j]), numbers[i] / numbers[j]);
        }
    }
}

static int64_t plain_ring(const int64_t amounts[], const struct point places[], struct point at,
                          int inner_tenths, int outer_tenths)
{
    int64_t sum = 0;

    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        bool is_inside = inner_tenths > 0 && within_tenths(at, places[i], inner_tenths - 1);
        sum += within_tenths(at, places[i], outer_tenths) && !is_inside ? amounts[i] : 0;
    }
    return sum;
}

TEST(the_best_sites_are_those_of_a_plain_sum)
{
    struct random random = random_stream(1, 0);
    struct cell_scores scores = {0};
    struct point places[WIDTH * HEIGHT];
    int64_t amounts[WIDTH * HEIGHT];
    int64_t sums[WIDTH * HEIGHT];
    struct site best[WANTED];

    for (int outer = 10; outer <= MAX_RANGE_TENTHS; outer += 1 + outer / 8) {
        int inner = outer % 2 * random_below(&random, outer / 2);
        cell_scores_clear(&scores, WIDTH, HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            places[i] = (struct point){i % WIDTH, i / WIDTH};
            amounts[i] = int_max(random_between(&random, -6, 3), 0);
            cell_scores_add(&scores, places[i], amounts[i]);
        }
        cell_scores_accumulate(&scores);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            sums[i] = plain_ring(amounts, places, places[i], inner, outer);
        }
        ck_assert_int_eq(
            cell_scores_best_sites(&scores, places, WIDTH * HEIGHT, inner, outer, best, WANTED),
            WANTED);
        for (int rank = 0; rank < WANTED; rank++) {
            int first = 0;
            for (int i = 0; i < WIDTH * HEIGHT; i++) {
                first = sums[i] > sums[first] ? i : first;
            }
            REQUIRE(point_equal(best[rank].at, places[first]) && best[rank].score == sums[first],
                    "rank %d in the ring from %d to %d", rank, inner, outer);
            sums[first] = 0;
        }
    }
    cell_scores_free(&scores);
}

/* `kept` has seen earlier boards, and is asked in the opposite order. Returns how many gain. */
static int require_fresh_gains(struct board_analysis *kept, const struct board *board)
{
    struct board_analysis fresh = {.style = kept->style};
    int count = 0;

    kept->valid_parts = 0;
    analysis_update(kept, board, ANALYSIS_PURCHASES);
    analysis_update(&fresh, board, ANALYSIS_PURCHASES);
    ck_assert_int_eq(kept->defence.risk, fresh.defence.risk);
    ck_assert_int_eq(kept->purchases.count, fresh.purchases.count);
    for (int i = kept->purchases.count - 1; i >= 0; i--) {
        count += purchases_gain(&kept->purchases, board, &kept->purchases.items[i]) > 0;
    }
    for (int i = 0; i < fresh.purchases.count; i++) {
        REQUIRE(purchases_gain(&fresh.purchases, board, &fresh.purchases.items[i]) ==
                    kept->purchases.items[i].gain.total,
                "purchase %d at tick %d", i, board->state.tick);
    }
    analysis_free(&fresh);
    return count;
}

/* No rule does this, but it changes what towers see and leaves the paths as they are. */
static void turn_ground_to_rock(struct board *board)
{
    for (int cell = 0; cell < board->grid.cell_count; cell += 3) {
        struct cell *ground = &board->cells[cell];
        if (ground->terrain == TERRAIN_GROUND && ground->building == NONE &&
            !board->on_route[cell]) {
            ground->terrain = TERRAIN_ROCK;
        }
    }
}

static const enum mode modes[] = {MODE_MAZE, MODE_TILES};

TEST_EACH(an_analysis_that_is_kept_rates_as_a_new_one, COUNT_OF(modes))
{
    struct bot_style style = {.route = ROUTE_NONE, .only_tower = NONE, .banned_tower = NONE};
    struct board_analysis kept = {.style = &style};
    struct bot_game game =
        bot_game_start(bot_game_setup(modes[row], 1, NULL), shipped_content(), "planner");

    while (game.board->state.waves.cleared < WAVES) {
        if (bot_game_act(&game)) {
            ck_assert_int_gt(require_fresh_gains(&kept, game.board), 0);
        } else {
            match_step(game.match);
        }
    }
    require_fresh_gains(&kept, game.board);
    int64_t risk = kept.defence.risk;
    turn_ground_to_rock(game.board);
    require_fresh_gains(&kept, game.board);
    ck_assert_int_gt(kept.defence.risk, risk);
    analysis_free(&kept);
    bot_game_free(&game);
}
