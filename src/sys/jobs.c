#include "sys/jobs.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "sys/thread.h"

enum {
    /* How far the others may run ahead of one slow job. */
    SLOTS_PER_THREAD = 32,
};

struct job_slot {
    uint64_t index;
    void *result;
    bool is_finished;
};

/*
 * A reorder buffer: jobs finish in any order, and their results wait in a ring of slots to be
 * delivered in the ring's order. The positions from `taken` up to `begun` each hold a job.
 */
struct job_ring {
    const struct jobs *jobs;
    struct monitor monitor;
    struct job_slot *slots;
    uint64_t slot_count;
    uint64_t begun;
    uint64_t finished_count;
    uint64_t taken;
    uint64_t end; /* no job from here on will begin */
};

static struct job_slot *slot_at(const struct job_ring *ring, uint64_t position)
{
    return &ring->slots[position % ring->slot_count];
}

/* Swaps a job with the first that is unfinished, and returns that position. */
static uint64_t move_forward(struct job_ring *ring, uint64_t index)
{
    uint64_t position = ring->finished_count;
    while (slot_at(ring, position)->index != index) {
        position++;
    }
    struct job_slot moved = *slot_at(ring, position);
    *slot_at(ring, position) = *slot_at(ring, ring->finished_count);
    *slot_at(ring, ring->finished_count) = moved;
    return ring->finished_count;
}

/* Called inside the monitor, which it leaves for the work. */
static void work_on_next(struct job_ring *ring)
{
    uint64_t index = ring->begun++;
    void *result = slot_at(ring, index)->result;
    slot_at(ring, index)->index = index;
    monitor_leave(&ring->monitor);
    memset(result, 0, ring->jobs->result_bytes);
    ring->jobs->work(ring->jobs->context, index, result);
    monitor_enter(&ring->monitor);
    slot_at(ring, ring->jobs->is_unordered ? move_forward(ring, index) : index)->is_finished = true;
    ring->finished_count++;
    monitor_notify(&ring->monitor);
}

static void worker_main(void *context)
{
    struct job_ring *ring = context;
    monitor_enter(&ring->monitor);
    while (ring->begun < ring->end) {
        if (ring->begun - ring->taken < ring->slot_count) {
            work_on_next(ring);
        } else {
            monitor_wait(&ring->monitor, THREAD_FOREVER);
        }
    }
    monitor_leave(&ring->monitor);
}

static uint64_t collect(struct job_ring *ring, bool has_no_workers)
{
    const struct jobs *jobs = ring->jobs;
    uint64_t delivered = 0;
    bool wanted = true;
    monitor_enter(&ring->monitor);
    while (ring->taken < ring->end) {
        struct job_slot *slot = slot_at(ring, ring->taken);
        if (has_no_workers) {
            work_on_next(ring);
        }
        while (!slot->is_finished) {
            monitor_wait(&ring->monitor, THREAD_FOREVER);
        }
        monitor_leave(&ring->monitor);
        if (wanted) {
            wanted = jobs->deliver(jobs->context, slot->index, slot->result);
            delivered++;
        }
        if (jobs->release != NULL) {
            jobs->release(slot->result);
        }
        monitor_enter(&ring->monitor);
        slot->is_finished = false;
        ring->taken++;
        ring->end = wanted ? ring->end : ring->begun;
        monitor_notify(&ring->monitor);
    }
    monitor_leave(&ring->monitor);
    return delivered;
}

uint64_t jobs_run(const struct jobs *jobs)
{
    int32_t wanted =
        int_min(jobs->threads > 0 ? jobs->threads : thread_core_count(), JOBS_MAX_THREADS);
    wanted = int_min(wanted, thread_affordable_count());
    if ((uint64_t)wanted > jobs->count) {
        wanted = int_max((int32_t)jobs->count, 1);
    }
    int32_t slot_count = wanted > 1 ? wanted * SLOTS_PER_THREAD : 1;
    struct job_ring ring = {.jobs = jobs, .slot_count = (uint64_t)slot_count, .end = jobs->count};
    monitor_init(&ring.monitor);
    char *results = memory_new((size_t)slot_count, jobs->result_bytes);
    MEMORY_NEW(ring.slots, slot_count);
    for (int32_t i = 0; i < slot_count; i++) {
        ring.slots[i].result = results + (size_t)i * jobs->result_bytes;
    }

    struct thread threads[JOBS_MAX_THREADS];
    struct error ignored;
    int32_t started = 0;
    while (wanted > 1 && started < wanted &&
           thread_start(&threads[started], "job", worker_main, &ring, &ignored)) {
        started++;
    }
    uint64_t delivered = collect(&ring, started == 0);
    for (int32_t i = 0; i < started; i++) {
        thread_join(&threads[i]);
    }
    free(ring.slots);
    free(results);
    monitor_free(&ring.monitor);
    return delivered;
}
