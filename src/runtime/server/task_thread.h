/* A thread that does what waits for a disk, in order, so that no tick of a server does. */
#ifndef REDOUBT_RUNTIME_SERVER_TASK_THREAD_H
#define REDOUBT_RUNTIME_SERVER_TASK_THREAD_H

#include "sys/network_thread.h"
#include "sys/queue.h"

/* The first member of whatever holds a task's input and output, which is on the heap. */
struct task {
    void (*run)(struct task *task);    /* on that thread */
    void (*finish)(struct task *task); /* then on the owner's, which frees the task next */
};

/* It must not move. Zeroed, it is stopped. */
struct task_thread {
    struct thread thread;
    struct network_thread *network; /* interrupted when a task is done */
    struct queue waiting;
    struct queue done;
};

bool task_thread_start(struct task_thread *tasks, const char *name, struct network_thread *network,
                       struct error *error);

/* Both take the task over. If thousands are waiting, the first waits and the second frees it. */
void task_thread_submit(struct task_thread *tasks, struct task *task);
bool task_thread_try_submit(struct task_thread *tasks, struct task *task);

/* Finishes the tasks that have run. */
void task_thread_collect(struct task_thread *tasks);

/* Returns once all its tasks have run and are finished. */
void task_thread_stop(struct task_thread *tasks);

#endif
