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

/* Results wait in a ring of slots. Jobs from `taken` up to `begun` each hold one. */
struct crew {
    const struct jobs *jobs;
    struct monitor monitor;
    uint64_t slot_count;
    char *results;
    bool *finished; /* by slot */
    uint64_t begun;
    uint64_t taken;
    uint64_t end; /* no job from here on will begin */
};

static void *result_of(const struct crew *crew, uint64_t index)
{
    return crew->results + (size_t)(index % crew->slot_count) * crew->jobs->result_bytes;
}

/* Called inside the monitor, which it leaves for the work. */
static void work_on_next(struct crew *crew)
{
    uint64_t index = crew->begun++;
    monitor_leave(&crew->monitor);
    memset(result_of(crew, index), 0, crew->jobs->result_bytes);
    crew->jobs->work(crew->jobs->context, index, result_of(crew, index));
    monitor_enter(&crew->monitor);
    crew->finished[index % crew->slot_count] = true;
    monitor_notify(&crew->monitor);
}

static void worker_main(void *context)
{
    struct crew *crew = context;
    monitor_enter(&crew->monitor);
    while (crew->begun < crew->end) {
        if (crew->begun - crew->taken < crew->slot_count) {
            work_on_next(crew);
        } else {
            monitor_wait(&crew->monitor, THREAD_FOREVER);
        }
    }
    monitor_leave(&crew->monitor);
}

static uint64_t collect(struct crew *crew, bool alone)
{
    const struct jobs *jobs = crew->jobs;
    uint64_t delivered = 0;
    bool wanted = true;
    monitor_enter(&crew->monitor);
    while (crew->taken < crew->end) {
        uint64_t index = crew->taken;
        if (alone) {
            work_on_next(crew);
        }
        while (!crew->finished[index % crew->slot_count]) {
            monitor_wait(&crew->monitor, THREAD_FOREVER);
        }
        monitor_leave(&crew->monitor);
        if (wanted) {
            wanted = jobs->deliver(jobs->context, index, result_of(crew, index));
            delivered++;
        }
        if (jobs->release != NULL) {
            jobs->release(result_of(crew, index));
        }
        monitor_enter(&crew->monitor);
        crew->finished[index % crew->slot_count] = false;
        crew->taken++;
        crew->end = wanted ? crew->end : crew->begun;
        monitor_notify(&crew->monitor);
    }
    monitor_leave(&crew->monitor);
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
    struct crew crew = {.jobs = jobs, .slot_count = (uint64_t)slot_count, .end = jobs->count};
    monitor_init(&crew.monitor);
    crew.results = memory_new((size_t)slot_count, jobs->result_bytes);
    MEMORY_NEW(crew.finished, slot_count);

    struct thread threads[JOBS_MAX_THREADS];
    struct error ignored;
    int32_t started = 0;
    while (wanted > 1 && started < wanted &&
           thread_start(&threads[started], "job", worker_main, &crew, &ignored)) {
        started++;
    }
    uint64_t delivered = collect(&crew, started == 0);
    for (int32_t i = 0; i < started; i++) {
        thread_join(&threads[i]);
    }
    free(crew.finished);
    free(crew.results);
    monitor_free(&crew.monitor);
    return delivered;
}
