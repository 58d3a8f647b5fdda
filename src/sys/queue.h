/* A bounded first-in, first-out queue of fixed-size items, copied in and out, between threads. */
#ifndef REDOUBT_SYS_QUEUE_H
#define REDOUBT_SYS_QUEUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sys/thread.h"

/* A deadline that has already passed. */
#define QUEUE_NOW 0

struct queue {
    struct monitor monitor;
    char *items;
    size_t item_bytes;
    int32_t capacity;
    int32_t first;
    int32_t count;
    bool closed;
};

void queue_init(struct queue *queue, int32_t capacity, size_t item_bytes);
void queue_free(struct queue *queue);

/*
 * Both wait until `deadline_ns` (on clock_now_ns(), or QUEUE_NOW, or THREAD_FOREVER) and are false
 * if the queue is still full, or still empty. Once it is closed, pushes fail, pops drain what is
 * left, and neither waits.
 */
bool queue_push(struct queue *queue, const void *item, int64_t deadline_ns);
bool queue_pop(struct queue *queue, void *item, int64_t deadline_ns);

void queue_close(struct queue *queue);

#endif
