#include "model/frame.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    MAX_DECORATIVE_EVENTS = 512,
};

void frame_notes_count(struct frame_notes *notes, enum refusal refusal)
{
    notes->commands_done++;
    if (refusal != REFUSAL_NONE) {
        notes->commands_refused++;
        notes->last_refusal = refusal;
    }
}

void frame_free(struct frame *frame)
{
    if (frame->board != NULL) {
        board_free(frame->board);
    }
    free(frame->events);
    *frame = (struct frame){0};
}

/* Whether an event is needed only for an animation, and not for the log or the bell. */
static bool is_decorative(const struct content *content, const struct event *event)
{
    if (event->kind > EVENT_IMPACT) {
        return event->kind == EVENT_DELIVERY;
    }
    if (event->kind == EVENT_LEAK) {
        return event->amount == 0;
    }
    if (event->kind == EVENT_CAST && content->abilities[event->what].effect == ABILITY_STEAL) {
        return false;
    }
    bool is_hit = event->kind == EVENT_HIT || event->kind == EVENT_STATUS ||
                  event->kind == EVENT_RESIST || event->kind > EVENT_MOVED;
    return is_hit || !content->enemies[event->enemy_kind].boss;
}

/* If even the important events overflow, as when a long save loads, the older half is dropped. */
static void add_event(struct frame *frame, const struct content *content, int32_t tick,
                      const struct event *event)
{
    if (frame->event_count >= MAX_DECORATIVE_EVENTS && is_decorative(content, event)) {
        return;
    }
    if (frame->event_count == FRAME_MAX_EVENTS) {
        frame->event_count /= 2;
        memcpy(frame->events, frame->events + frame->event_count,
               (size_t)frame->event_count * sizeof *frame->events);
    }
    MEMORY_RESERVE(frame->events, frame->event_capacity, frame->event_count + 1);
    frame->events[frame->event_count++] = (struct timed_event){tick, *event};
}

void frame_observe(struct frame *frame, const struct board *board)
{
    int32_t lives = history_lives_to_lose(&frame->history, board);
    history_observe(&frame->history, board);
    for (int32_t i = 0; i < board->event_count; i++) {
        const struct event *event = &board->events[i];
        if (event->kind == EVENT_LEAK) {
            struct event leak = history_limit_leak(*event, &lives);
            add_event(frame, board->content, board->state.tick, &leak);
        } else {
            add_event(frame, board->content, board->state.tick, event);
        }
    }
}

void frame_publish(struct frame *to, struct frame *observer, const struct board *board)
{
    to->board = board_copy(to->board, board);
    to->history = observer->history;
    to->notes = observer->notes;
    if (to->event_count == 0) {
        MEMORY_RESERVE(to->events, to->event_capacity, observer->event_count);
        MEMORY_COPY(to->events, observer->events, observer->event_count);
        to->event_count = observer->event_count;
    } else {
        for (int32_t i = 0; i < observer->event_count; i++) {
            add_event(to, board->content, observer->events[i].tick, &observer->events[i].event);
        }
    }
    observer->event_count = 0;
}

void frame_take(struct frame *to, struct frame *from)
{
    struct board *spent_board = to->board;
    struct timed_event *spent_events = to->events;
    int32_t spent_capacity = to->event_capacity;
    *to = *from;
    from->board = spent_board;
    from->events = spent_events;
    from->event_capacity = spent_capacity;
    from->event_count = 0;
}
