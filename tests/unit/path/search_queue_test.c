#include "path/teaching/search_queue.h"

#include "base/integer.h"
#include "base/macros.h"
#include "base/random.h"
#include "support/harness.h"

enum {
    MOST_WAITING = 300, /* more than a page holds */
};

/* The plain form: an array in the order of leaving. A node's age is also its x. */
struct sorted_queue {
    struct search_entry entries[MOST_WAITING];
    int32_t numbers[MOST_WAITING];
    int count;
};

static void add(struct search_queue *queue, struct sorted_queue *sorted, struct search_rank rank,
                int age)
{
    int32_t number = search_queue_add(queue, rank, age);
    search_queue_write(queue, number)->x = (int16_t)age;
    int place = sorted->count++;
    for (; place > 0; place--) {
        struct search_rank other = sorted->entries[place - 1].rank;
        if (other.first < rank.first ||
            (other.first == rank.first && other.second <= rank.second)) {
            break;
        }
        sorted->entries[place] = sorted->entries[place - 1];
        sorted->numbers[place] = sorted->numbers[place - 1];
    }
    sorted->entries[place] = (struct search_entry){rank, {age, 0}};
    sorted->numbers[place] = number;
}

static void remove_at(struct search_queue *queue, struct sorted_queue *sorted, int place)
{
    search_queue_remove(queue, sorted->numbers[place]);
    for (sorted->count--; place < sorted->count; place++) {
        sorted->entries[place] = sorted->entries[place + 1];
        sorted->numbers[place] = sorted->numbers[place + 1];
    }
}

/* In the rows, ranks are random, rising and falling. */
TEST_EACH(it_keeps_the_order_of_a_sorted_array, 3)
{
    struct random random = random_stream(5, (uint64_t)row);
    struct search_queue queue = {0};
    static struct sorted_queue sorted;
    sorted.count = 0;
    for (int turn = 0; turn < 4000; turn++) {
        int choice = random_below(&random, 10);
        if (sorted.count == 0 || (choice < 6 && sorted.count < MOST_WAITING)) {
            int64_t first = random_below(&random, 9) + (row == 0 ? 0 : row == 1 ? turn : -turn) / 9;
            add(&queue, &sorted, (struct search_rank){first, random_below(&random, 2)}, turn);
        } else {
            remove_at(&queue, &sorted, choice < 8 ? 0 : random_below(&random, sorted.count));
        }
        struct search_entry listed[6];
        int count = search_queue_list(&queue, listed, COUNT_OF(listed));
        REQUIRE(count == int_min(sorted.count, COUNT_OF(listed)), "turn %d", turn);
        for (int index = 0; index < count; index++) {
            REQUIRE(listed[index].at.x == sorted.entries[index].at.x, "turn %d", turn);
        }
        if (sorted.count > 0) {
            int place = random_below(&random, sorted.count);
            REQUIRE(search_queue_place(&queue, sorted.numbers[place]) == place + 1, "turn %d",
                    turn);
        }
    }
    ck_assert_int_eq(queue.last_node, MOST_WAITING);
    paged_array_free(&queue.nodes);
}
