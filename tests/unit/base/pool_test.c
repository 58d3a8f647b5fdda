#include <stdlib.h>

#include "base/macros.h"
#include "base/pool.h"
#include "base/random.h"
#include "support/harness.h"

TEST(a_handle_stays_dead_when_its_slot_is_reused)
{
    struct pool pool;
    pool_init(&pool, 2, 8);
    struct handle first = pool_take(&pool);
    pool_release(&pool, first.slot);
    struct handle second = pool_take(&pool);
    ck_assert_int_eq(second.slot, first.slot);
    ck_assert(!pool_holds(&pool, first));
    ck_assert(pool_holds(&pool, second));
    ck_assert(!pool_holds(&pool, (struct handle){0}));
    pool_free(&pool);
}

TEST(the_reserve_doubles_up_to_the_limit)
{
    static const int capacities[] = {2, 2, 4, 4, 5};
    struct pool pool;
    pool_init(&pool, 2, 5);
    for (int i = 0; i < 5; i++) {
        ck_assert(!pool_is_full(&pool));
        pool_take(&pool);
        ck_assert_int_eq(pool.capacity, capacities[i]);
    }
    ck_assert(pool_is_full(&pool));
    pool_free(&pool);
}

TEST(a_list_is_in_order_of_id_whatever_the_slots)
{
    struct pool pool;
    pool_init(&pool, 4, 64);
    for (int i = 0; i < 40; i++) {
        pool_take(&pool);
        if (i % 3 == 2) {
            pool_release(&pool, pool_next(&pool, i / 4));
        }
    }
    struct handle handles[64];
    pool_list(&pool, handles);
    ck_assert_int_eq(pool.active, 27);
    for (int i = 1; i < pool.active; i++) {
        ck_assert(pool_holds(&pool, handles[i]));
        ck_assert_int_lt(handles[i - 1].id, handles[i].id);
    }
    pool_free(&pool);
}

/* Ids that are all alike, that repeat, that lie close, and that span all 32 bits. */
TEST_EACH(sorting_orders_any_ids_and_loses_no_handle, 4)
{
    static const uint32_t masks[] = {0, 0x7, 0xfff, 0xff0000ff};
    static const int counts[] = {0, 1, 24, 25, 300, 20000};
    static int32_t ids[20000];
    struct random random = {1};
    for (int turn = 0; turn < COUNT_OF(counts); turn++) {
        struct handles list = {0};
        for (int i = 0; i < counts[turn]; i++) {
            ids[i] = (int32_t)((int64_t)(random_next(&random) & masks[row]) + INT32_MIN);
            handles_add(&list, (struct handle){i, ids[i]});
        }
        handles_sort(&list);
        const struct handle *handles = list.items;
        for (int i = 0; i < counts[turn]; i++) {
            REQUIRE(i == 0 || handles[i - 1].id <= handles[i].id, "%d is out of order", i);
            REQUIRE(ids[handles[i].slot] == handles[i].id, "%d is changed, or there twice", i);
            ids[handles[i].slot] ^= 1;
        }
        free(list.items);
    }
}
