/* The tables of seats: who has won, and whose purse pays. */
#include <string.h>

#include "core/economy/payments.h"
#include "core/fingerprint.h"
#include "core/snapshot/snapshot.h"
#include "support/harness.h"
#include "support/scene.h"

TEST(a_ring_is_decided_when_one_stands_and_ranks_by_time)
{
    struct seat_table ring = seats_ring(4);
    ck_assert(!seats_rank(&ring, (int32_t[]){5, NONE, 9, NONE}).is_decided);
    struct ranking ranking = seats_rank(&ring, (int32_t[]){5, NONE, 9, 9});
    ck_assert(ranking.is_decided);
    ck_assert_uint_eq(ranking.leaders, 1 << 1);
    ck_assert(memcmp(ranking.places, (int32_t[]){4, 1, 2, 2}, 4 * sizeof(int32_t)) == 0);
    ck_assert_uint_eq(seats_rank(&ring, (int32_t[]){5, 9, 9, 7}).leaders, 1 << 1 | 1 << 2);
}

TEST(a_team_stands_until_its_last_board_falls)
{
    struct seat_table teams = seats_teams(4, 2);
    ck_assert(!seats_rank(&teams, (int32_t[]){5, 6, NONE, NONE}).is_decided);
    struct ranking ranking = seats_rank(&teams, (int32_t[]){5, 6, NONE, 7});
    ck_assert(ranking.is_decided);
    ck_assert(memcmp(ranking.places, (int32_t[]){1, 2, 1, 2}, 4 * sizeof(int32_t)) == 0);
}

static struct scene *shared_board(void)
{
    struct setup setup = setup_default();
    setup.seats = seats_coop(3);
    setup.map = scene_map("S....B|......|......");
    setup.start.amounts[GOLD] = 100;
    setup.start.amounts[LIVES] = 20;
    return scene_start(setup,
                       "{'towers':{'arrow':{'locked':false,'levels':{'0':{'cost':{'gold':60}}}}},"
                       "'rules':{'economy':{'refund_pct':50}}}");
}

static enum refusal issue(struct scene *scene, int seat, enum command_kind kind, int x)
{
    struct command command = command_make(kind, "arrow", (struct point){x, 2});
    command.seat = seat;
    return command_apply(scene->board, &command);
}

static void expect_amounts(const struct board *board, enum resource resource, int a, int b, int c)
{
    ck_assert_int_eq(board_purse(board, 0)->amounts[resource], a);
    ck_assert_int_eq(board_purse(board, 1)->amounts[resource], b);
    ck_assert_int_eq(board_purse(board, 2)->amounts[resource], c);
}

TEST(on_a_shared_board_each_seat_spends_its_own_purse)
{
    struct scene *scene = shared_board();
    ck_assert_int_eq(issue(scene, 1, COMMAND_BUILD, 0), REFUSAL_NONE);
    ck_assert_int_eq(issue(scene, 1, COMMAND_BUILD, 1), REFUSAL_TOO_POOR);
    ck_assert_int_eq(issue(scene, 2, COMMAND_BUILD, 1), REFUSAL_NONE);
    ck_assert_int_eq(issue(scene, 2, COMMAND_UNDO, 1), REFUSAL_LOCKED);
    ck_assert_int_eq(issue(scene, 2, COMMAND_SELL, 1), REFUSAL_NONE);
    expect_amounts(scene->board, GOLD, 100, 40, 70);
    scene_free(scene);
}

TEST(a_shared_board_pays_every_seat_and_has_one_set_of_lives)
{
    struct scene *scene = shared_board();
    payments_earn(scene->board, GOLD, 11);
    expect_amounts(scene->board, GOLD, 111, 111, 111);
    payments_change_lives(scene->board, -2);
    expect_amounts(scene->board, LIVES, 18, 18, 18);
    payments_earn(scene->board, LIVES, -50);
    expect_amounts(scene->board, LIVES, 1, 1, 1);
    scene_free(scene);
}

TEST(every_purse_is_in_the_hash_and_in_a_snapshot)
{
    struct scene *scene = shared_board();
    uint64_t before = board_fingerprint(scene->board);
    payments_refund(scene->board, 2, &(struct purse){.amounts[GOLD] = 1});
    ck_assert_uint_ne(board_fingerprint(scene->board), before);

    struct buffer bytes = {0};
    snapshot_write(scene->board, &bytes);
    struct board *copy = snapshot_read(&scene->setup, scene->content, bytes.bytes, bytes.length);
    expect_amounts(copy, GOLD, 100, 100, 101);
    board_free(copy);
    buffer_free(&bytes);
    scene_free(scene);
}
