#include "model/frame.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    MAX_EVENTS = 2048,
    MAX_DECORATIVE_EVENTS = 512,
};

void frame_free(struct frame *frame)
{
    if (frame->board != NULL) {
        board_free(frame->board);
    }
    free(frame->events);
    *frame = (struct frame){0};
}

static bool is_decorative(enum event_kind kind)
{
    return kind == EVENT_SPAWN || kind == EVENT_HIT || kind == EVENT_STATUS ||
           kind == EVENT_RESIST || kind == EVENT_DEATH || kind == EVENT_SHOT ||
           kind == EVENT_IMPACT;
}

static void add_event(struct frame *frame, int32_t tick, const struct event *event)
{
    if (frame->event_count < (is_decorative(event->kind) ? MAX_DECORATIVE_EVENTS : MAX_EVENTS)) {
        MEMORY_RESERVE(frame->events, frame->event_capacity, frame->event_count + 1);
        frame->events[frame->event_count++] = (struct timed_event){tick, *event};
    }
}

void frame_observe(struct frame *frame, const struct board *board)
{
    chronicle_observe(&frame->chronicle, board);
    for (int32_t i = 0; i < board->event_count; i++) {
        add_event(frame, board->now.tick, &board->events[i]);
    }
}

void frame_publish(struct frame *to, struct frame *observer, const struct board *board)
{
    to->board = board_copy(to->board, board);
    to->chronicle = observer->chronicle;
    to->notes = observer->notes;
    for (int32_t i = 0; i < observer->event_count; i++) {
        add_event(to, observer->events[i].tick, &observer->events[i].event);
    }
    observer->event_count = 0;
}

void frame_take(struct frame *to, struct frame *from)
{
    struct frame spent = *to;
    *to = *from;
    *from = spent;
    from->event_count = 0;
}
