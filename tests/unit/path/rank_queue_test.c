#include "path/rank_queue.h"

#include "base/random.h"
#include "support/harness.h"

enum {
    ITEM_COUNT = 500,
    ROUNDS = 8,
};

/* Rank 0 is "not queued". Returns the first by a plain scan, or 0. */
static int first_of(const uint64_t ranks[], int added)
{
    int first = 0;
    for (int item = 1; item <= added; item++) {
        if (ranks[item] != 0 && (first == 0 || ranks[item] < ranks[first])) {
            first = item;
        }
    }
    return first;
}

/* Adds faster than it takes, so the stack gets deep. Odd rounds empty the queue; even ones don't.
 */
static void play_round(struct rank_queue *queue, struct random *random, int64_t unit, int round)
{
    uint64_t ranks[ITEM_COUNT] = {0};
    uint64_t base = UINT64_C(1) << 60;
    rank_queue_reset(queue, ITEM_COUNT, ITEM_COUNT);
    for (int added = 0, step = 0; step < (round % 2 == 1 ? 5 : 1) * ITEM_COUNT; step++) {
        const uint64_t rank = base + (uint64_t)(random_between(random, -3, 40) * unit);
        const int other = random_between(random, 0, added);
        if (step % 4 < 2 && added + 1 < ITEM_COUNT) {
            added++;
            rank_queue_add(queue, added, ranks[added] = rank);
        } else if (step % 4 == 2 && rank < ranks[other]) {
            rank_queue_add(queue, other, ranks[other] = rank);
        } else {
            const int first = first_of(ranks, added);
            const struct rank_entry *entry = rank_queue_first(queue);
            REQUIRE(entry->item == first && (first == 0 || entry->rank == ranks[first]),
                    "round %d, step %d", round, step);
            if (first != 0) {
                rank_queue_take(queue);
                base = ranks[first];
                ranks[first] = 0;
            }
        }
    }
}

/* Each row spreads ranks differently: within a bucket, round the ring, and far beyond it. */
TEST_EACH(any_mix_of_changes_keeps_the_order, 5)
{
    struct random random = random_stream(7, (uint64_t)row);
    struct rank_queue queue = {0};
    for (int round = 0; round < ROUNDS; round++) {
        play_round(&queue, &random, INT64_C(1) << (RANK_BUCKET_SHIFT - 10 + 4 * row), round);
    }
    rank_queue_free(&queue);
}
