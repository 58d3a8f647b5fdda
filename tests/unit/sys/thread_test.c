#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "support/harness.h"
#include "sys/clock.h"
#include "sys/jobs.h"
#include "sys/queue.h"
#include "sys/signals.h"

static struct error error;

static void produce(void *context)
{
    for (int i = 0; i < 2000; i++) {
        queue_push(context, &i, THREAD_FOREVER);
    }
    queue_close(context);
}

TEST(a_small_queue_carries_everything_in_order)
{
    struct queue queue;
    struct thread producer;
    queue_init(&queue, 3, sizeof(int));
    ck_assert(thread_start(&producer, "producer", produce, &queue, &error));
    int expected = 0;
    for (int item; queue_pop(&queue, &item, THREAD_FOREVER); expected++) {
        REQUIRE(item == expected, "%d came in place of %d", item, expected);
    }
    ck_assert_int_eq(expected, 2000);
    thread_join(&producer);
    queue_free(&queue);
}

TEST(a_queue_is_bounded_and_keeps_deadlines)
{
    struct queue queue;
    int item = 7;
    queue_init(&queue, 1, sizeof item);
    ck_assert(!queue_pop(&queue, &item, clock_now_ns() + CLOCK_NS_PER_MS));
    ck_assert(queue_push(&queue, &item, QUEUE_NOW));
    ck_assert(!queue_push(&queue, &item, QUEUE_NOW));
    queue_free(&queue);
}

/* A deadline that is taken on the wrong clock has either passed already, or is years away. */
TEST(a_wait_sleeps_until_its_deadline)
{
    enum {
        MOST_SPURIOUS_WAKE_UPS = 5
    };
    struct monitor monitor;
    monitor_init(&monitor);
    monitor_enter(&monitor);
    int64_t deadline_ns = clock_now_ns() + 50 * CLOCK_NS_PER_MS;
    for (int i = 0; monitor_wait(&monitor, deadline_ns); i++) {
        ck_assert_int_lt(i, MOST_SPURIOUS_WAKE_UPS);
    }
    ck_assert_int_ge(clock_now_ns(), deadline_ns);
    monitor_leave(&monitor);
    monitor_free(&monitor);
}

static _Atomic uint64_t begun;
static uint64_t released;
static uint64_t next_index;

static void square(void *context, uint64_t index, void *result)
{
    (void)context;
    begun++;
    if (index % 100 == 0) {
        clock_sleep_ms(1); /* so that later jobs finish first */
    }
    *(uint64_t *)result += index * index;
}

static bool check_square(void *context, uint64_t index, void *result)
{
    REQUIRE(index == next_index && *(uint64_t *)result == index * index, "job %d", (int)index);
    next_index++;
    return next_index != *(uint64_t *)context;
}

static void count_release(void *result)
{
    (void)result;
    released++;
}

TEST_EACH(jobs_arrive_in_order_on_any_number_of_threads, 5)
{
    uint64_t never = 0;
    struct jobs jobs = {1000,   row,          sizeof(uint64_t), &never,
                        square, check_square, count_release,    false};
    ck_assert_uint_eq(jobs_run(&jobs), 1000);
    ck_assert_uint_eq(released, 1000);
    jobs.count = 0;
    ck_assert_uint_eq(jobs_run(&jobs), 0);
}

TEST_EACH(stopped_jobs_run_little_ahead_and_leak_nothing, 4)
{
    uint64_t stop_after = 150;
    struct jobs jobs = {UINT64_MAX, row + 1,      sizeof(uint64_t), &stop_after,
                        square,     check_square, count_release,    false};
    ck_assert_uint_eq(jobs_run(&jobs), stop_after);
    ck_assert_uint_le(begun, stop_after + 64 * (uint64_t)jobs.threads);
    ck_assert_uint_eq(released, begun);
}

enum {
    UNORDERED_JOBS = 1000,
};

static _Atomic int delivered_count;

/* The first job ends only when all the others have been delivered. */
static void square_last(void *context, uint64_t index, void *result)
{
    (void)context;
    while (index == 0 && delivered_count < UNORDERED_JOBS - 1) {
        clock_sleep_ms(1);
    }
    *(uint64_t *)result += index * index;
}

static bool tick_off(void *context, uint64_t index, void *result)
{
    bool *is_seen = context;
    REQUIRE(!is_seen[index] && *(uint64_t *)result == index * index, "job %d", (int)index);
    is_seen[index] = true;
    delivered_count++;
    return true;
}

TEST_EACH(an_unordered_job_holds_up_no_other, 3)
{
    bool is_seen[UNORDERED_JOBS] = {0};
    struct jobs jobs = {UNORDERED_JOBS, row + 2,  sizeof(uint64_t), is_seen,
                        square_last,    tick_off, count_release,    true};
    ck_assert_uint_eq(jobs_run(&jobs), UNORDERED_JOBS);
    ck_assert_uint_eq(released, UNORDERED_JOBS);
}

TEST(signals_become_flags_and_a_readable_descriptor)
{
    ck_assert(signals_catch(SIGNAL_RESIZE | SIGNAL_HANG_UP, &error));
    struct pollfd wait = {.fd = signals_descriptor(), .events = POLLIN};
    ck_assert_int_eq(poll(&wait, 1, 0), 0);
    raise(SIGWINCH);
    ck_assert(!signals_stop_requested());
    raise(SIGHUP);
    ck_assert_int_eq(poll(&wait, 1, 0), 1);
    ck_assert_uint_eq(signals_take(), SIGNAL_RESIZE | SIGNAL_HANG_UP);
    ck_assert_int_eq(poll(&wait, 1, 0), 0);
    ck_assert(signals_stop_requested());
}
