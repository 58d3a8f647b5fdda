#include "runtime/server/task_thread.h"

#include <stdlib.h>

enum {
    MAX_TASKS = 4096,
};

static void work(void *context)
{
    struct task_thread *tasks = context;
    for (struct task *task; queue_pop(&tasks->waiting, &task, THREAD_FOREVER);) {
        task->run(task);
        queue_push(&tasks->done, &task, THREAD_FOREVER);
        network_thread_interrupt(tasks->network);
    }
    queue_close(&tasks->done);
}

bool task_thread_start(struct task_thread *tasks, const char *name, struct network_thread *network,
                       struct error *error)
{
    tasks->network = network;
    queue_init(&tasks->waiting, MAX_TASKS, sizeof(struct task *));
    queue_init(&tasks->done, MAX_TASKS, sizeof(struct task *));
    if (!thread_start(&tasks->thread, name, work, tasks, error)) {
        queue_free(&tasks->waiting);
        queue_free(&tasks->done);
        return false;
    }
    return true;
}

void task_thread_submit(struct task_thread *tasks, struct task *task)
{
    queue_push(&tasks->waiting, &task, THREAD_FOREVER);
}

bool task_thread_try_submit(struct task_thread *tasks, struct task *task)
{
    bool is_taken = queue_push(&tasks->waiting, &task, QUEUE_NOW);
    if (!is_taken) {
        free(task);
    }
    return is_taken;
}

static void finish_tasks(struct task_thread *tasks, int64_t deadline_ns)
{
    for (struct task *task; queue_pop(&tasks->done, &task, deadline_ns);) {
        task->finish(task);
        free(task);
    }
}

void task_thread_collect(struct task_thread *tasks)
{
    finish_tasks(tasks, QUEUE_NOW);
}

void task_thread_stop(struct task_thread *tasks)
{
    if (tasks->thread.started) {
        queue_close(&tasks->waiting);
        finish_tasks(tasks, THREAD_FOREVER);
        thread_join(&tasks->thread);
        queue_free(&tasks->waiting);
        queue_free(&tasks->done);
    }
}
