#include "base/integer.h"
#include "core/combat/enemy.h"
#include "core/game.h"
#include "net/board_view.h"
#include "support/harness.h"
#include "support/shipped_content.h"

struct viewing {
    struct setup setup;
    struct board *board;
    struct public_board seen;
    struct public_board sent;
    struct public_board known;
    struct buffer bytes;
};

static const struct area everything = {0, 0, MAX_BOARD_SIDE, MAX_BOARD_SIDE};

static struct viewing *start(int horde)
{
    static struct viewing viewing;
    struct error error;
    viewing.setup = setup_default();
    viewing.setup.seats = seats_ring(2);
    viewing.setup.horde = horde;
    ck_assert(game_prepare(&viewing.setup, shipped_content(), &error));
    viewing.board = game_start(&viewing.setup, shipped_content());
    for (int i = 0; i < 100; i++) {
        game_step(viewing.board);
    }
    return &viewing;
}

static void look(struct viewing *viewing, int seat, struct area area)
{
    public_board_observe(&viewing->seen, seat, viewing->board, area);
    buffer_truncate(&viewing->bytes, 0);
    board_view_write(&viewing->bytes, &viewing->seen, &viewing->sent);
    ck_assert(
        board_view_read(&viewing->bytes, &viewing->known, &viewing->setup, shipped_content()));
}

TEST(a_view_carries_every_cell_and_enemy)
{
    struct viewing *viewing = start(100);
    for (int round = 0; round < 40; round++) {
        game_step(viewing->board);
        look(viewing, 0, everything);
        const struct public_board *known = &viewing->known;
        ck_assert_mem_eq(known->cells, viewing->seen.cells,
                         sizeof *known->cells * known->width * known->height);
        ck_assert_int_eq(known->enemy_count, viewing->board->enemies.pool.active);
        for (int i = 0; i < known->enemy_count; i++) {
            struct public_enemy got = known->enemies[i];
            struct public_enemy truth = viewing->seen.enemies[i];
            REQUIRE(point_equal(got.at, truth.at) && got.kind == truth.kind &&
                        got.statuses == truth.statuses && got.health == truth.health &&
                        got.is_flying == truth.is_flying && got.heading == truth.heading &&
                        int_abs(got.progress - truth.progress) <= 40 &&
                        int_abs(got.speed - truth.speed) <= 5,
                    "enemy %d in round %d", i, round);
        }
    }
}

TEST(cells_are_sent_once_for_each_seat_watched)
{
    struct viewing *viewing = start(0);
    look(viewing, 0, everything);
    size_t whole_bytes = viewing->bytes.length;
    look(viewing, 0, everything);
    ck_assert_uint_lt(viewing->bytes.length, 16);
    look(viewing, 1, everything);
    ck_assert_uint_eq(viewing->bytes.length, whole_bytes);
}

TEST(only_the_regions_in_view_and_their_neighbours_are_sent)
{
    struct viewing *viewing = start(100);
    look(viewing, 0, (struct area){1, 1, 3, 3});
    const struct public_board *known = &viewing->known;
    ck_assert_int_eq(known->sight.width, 2 * REGION_CELLS);
    ck_assert_int_eq(known->sight.height, 2 * REGION_CELLS);
    int in_sight = 0;
    POOL_FOR_EACH (slot, &viewing->board->enemies.pool) {
        in_sight += point_inside(board_enemy_at(viewing->board, slot), 16, 16);
    }
    ck_assert_int_eq(known->enemy_count, in_sight);
    ck_assert_int_lt(in_sight, 100);
    ck_assert_int_ge(known->base.x, 16);
    ck_assert_int_eq(public_cell_at(known, known->base)->terrain, TERRAIN_WATER);

    look(viewing, 0, (struct area){255, 255, 256, 256});
    ck_assert_int_eq(known->sight.x + known->sight.width, known->width);
}

TEST(a_crowd_is_merged_by_cell_and_nobody_is_lost)
{
    struct viewing *viewing = start(2000);
    look(viewing, 0, everything);
    int total = 0;
    for (int i = 0; i < viewing->known.enemy_count; i++) {
        total += viewing->known.enemies[i].count;
    }
    ck_assert_int_eq(total, viewing->board->enemies.pool.active);
    ck_assert_int_lt(viewing->known.enemy_count, total / 4);
}

TEST(an_enemy_whose_speed_holds_is_walked_to_exactly_where_it_is)
{
    struct viewing *viewing = start(100);
    const struct board *board = viewing->board;
    public_board_observe(&viewing->seen, 0, board, everything);
    struct public_board *seen = &viewing->seen;
    int exact_count = 0;
    for (int tick = 0; tick < 10; tick++) {
        game_step(viewing->board);
    }
    for (int i = 0; i < seen->enemy_count; i++) {
        struct public_enemy enemy = seen->enemies[i];
        POOL_FOR_EACH (slot, &board->enemies.pool) {
            if (board->enemies.pool.ids[slot] == enemy.id && public_enemy_walk(seen, &enemy, 10)) {
                exact_count += point_equal(public_enemy_position_units(seen, &enemy),
                                           enemy_position_units(board, slot));
            }
        }
    }
    ck_assert_int_gt(exact_count, 70);
}

TEST(a_damaged_view_is_refused_or_harmless)
{
    struct viewing *viewing = start(100);
    look(viewing, 0, everything);
    struct random random = {1};
    int refused_count = 0;
    for (int round = 0; round < 2000; round++) {
        char *byte = &viewing->bytes.bytes[random_below(&random, (int)viewing->bytes.length)];
        char before = *byte;
        *byte = (char)random_next(&random);
        struct public_board known = {0};
        bool is_read = board_view_read(&viewing->bytes, &known, &viewing->setup, shipped_content());
        for (int i = 0; is_read && i < known.enemy_count; i++) {
            struct public_enemy *enemy = &known.enemies[i];
            public_enemy_walk(&known, enemy, 40);
            REQUIRE(point_inside(enemy->at, known.width, known.height) &&
                        enemy->kind < shipped_content()->counts[SECTION_ENEMIES],
                    "round %d", round);
        }
        refused_count += !is_read;
        public_board_free(&known);
        *byte = before;
    }
    ck_assert_int_gt(refused_count, 500);
}
