#include "sys/queue.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void queue_init(struct queue *queue, int32_t capacity, size_t item_bytes)
{
    *queue = (struct queue){
        .items = memory_new((size_t)capacity, item_bytes),
        .item_bytes = item_bytes,
        .capacity = capacity,
    };
    monitor_init(&queue->monitor);
}

void queue_free(struct queue *queue)
{
    monitor_free(&queue->monitor);
    free(queue->items);
}

static char *item_at(const struct queue *queue, int32_t position)
{
    return queue->items + (size_t)((queue->first + position) % queue->capacity) * queue->item_bytes;
}

static void wait_while_count_is(struct queue *queue, int32_t count, int64_t deadline_ns)
{
    bool in_time = true;
    while (in_time && queue->count == count && !queue->closed) {
        in_time = monitor_wait(&queue->monitor, deadline_ns);
    }
}

bool queue_push(struct queue *queue, const void *item, int64_t deadline_ns)
{
    monitor_enter(&queue->monitor);
    wait_while_count_is(queue, queue->capacity, deadline_ns);
    bool pushed = queue->count < queue->capacity && !queue->closed;
    if (pushed) {
        memcpy(item_at(queue, queue->count), item, queue->item_bytes);
        queue->count++;
        monitor_notify(&queue->monitor);
    }
    monitor_leave(&queue->monitor);
    return pushed;
}

bool queue_pop(struct queue *queue, void *item, int64_t deadline_ns)
{
    monitor_enter(&queue->monitor);
    wait_while_count_is(queue, 0, deadline_ns);
    bool popped = queue->count > 0;
    if (popped) {
        memcpy(item, item_at(queue, 0), queue->item_bytes);
        queue->first = (queue->first + 1) % queue->capacity;
        queue->count--;
        monitor_notify(&queue->monitor);
    }
    monitor_leave(&queue->monitor);
    return popped;
}

void queue_close(struct queue *queue)
{
    monitor_enter(&queue->monitor);
    queue->closed = true;
    monitor_notify(&queue->monitor);
    monitor_leave(&queue->monitor);
}
