/*
 * What a screen draws: a copy of the board, and all that happened since it last looked.
 *
 * Three frames carry a game across threads. The simulation notes events in one of its own,
 * publishes that to a shared one under a lock, and the screen takes the shared one under the same
 * lock. A frame that is never taken loses its board to the next and keeps its events. On one
 * thread, the shared frame is not needed.
 */
#ifndef REDOUBT_MODEL_FRAME_H
#define REDOUBT_MODEL_FRAME_H

#include "core/command.h"
#include "model/history.h"

struct timed_event {
    int32_t tick;
    struct event event;
};

/* What the owner of the board fills in, where it has it. */
struct frame_notes {
    /* How many of the screen's commands have been dealt with, whether carried out or refused. */
    uint32_t commands_done;
    uint32_t commands_refused;
    enum refusal last_refusal;

    int32_t tick_ns; /* the time that a step has lately taken; 0 if unmeasured */
};

/* Counts one of those commands. */
void frame_notes_count(struct frame_notes *notes, enum refusal refusal);

/* Zeroed, it is empty. */
struct frame {
    struct board *board;        /* owned; NULL until published to */
    struct timed_event *events; /* in a flood, those that are only decoration are left out */
    int32_t event_count;
    int32_t event_capacity;
    struct game_history history;
    struct frame_notes notes;
};

void frame_free(struct frame *frame);

/*
 * Notes the board's events. Call it after every step and every command that was carried out:
 * while a save is replayed too, so that the last chart shows the whole game.
 */
void frame_observe(struct frame *frame, const struct board *board);

/* Gives `to` a copy of the board and of what `observer` holds, and moves the events over. */
void frame_publish(struct frame *to, struct frame *observer, const struct board *board);

/* Gives `to` what was published to `from`, whose memory is kept for next time. */
void frame_take(struct frame *to, struct frame *from);

#endif
