/*
 * What a screen draws: a copy of the board, and all the events since its last frame.
 *
 * This is triple buffering. The simulation records events in a frame of its own, the observer, and
 * publishes that to a shared frame under a lock. The screen takes the shared frame under the same
 * lock. If the screen falls behind, a newer board replaces the older, but the events add up. On one
 * thread, the shared frame is not needed.
 */
#ifndef REDOUBT_MODEL_FRAME_H
#define REDOUBT_MODEL_FRAME_H

#include "core/command.h"
#include "model/history.h"

enum {
    FRAME_MAX_EVENTS = 2048,
};

struct timed_event {
    int32_t tick;
    struct event event;
};

/* Figures from whoever runs the board. Any that it does not keep stay 0. */
struct frame_notes {
    /* How many of the screen's commands have been dealt with, whether carried out or refused. */
    uint32_t commands_done;
    uint32_t commands_refused;
    enum refusal last_refusal;

    int32_t tick_ns; /* how long a recent step took; 0 if unmeasured */

    struct ranking ranking; /* of a recorded match, which one board cannot tell */
};

/* Counts one of those commands. */
void frame_notes_count(struct frame_notes *notes, enum refusal refusal);

/* Zeroed, it is empty. */
struct frame {
    struct board *board;        /* owned; NULL until published to */
    struct timed_event *events; /* when there are too many, decorative ones are dropped */
    int32_t event_count;
    int32_t event_capacity;
    struct game_history history;
    struct frame_notes notes;
};

void frame_free(struct frame *frame);

/*
 * Records the board's events. Call it after every step and every command that was carried out, even
 * while a save is being replayed, so that the ending's charts cover the whole game.
 */
void frame_observe(struct frame *frame, const struct board *board);

/* Gives `to` a copy of the board and of what `observer` holds, and moves the events over. */
void frame_publish(struct frame *to, struct frame *observer, const struct board *board);

/* Moves `from` to `to`. `from` is left with no events, and with the old memory of `to` to reuse. */
void frame_take(struct frame *to, struct frame *from);

#endif
