/* A chapter of the tutorial: the tasks of one game, each with the condition that completes it. */
#ifndef REDOUBT_MODEL_TUTORIAL_H
#define REDOUBT_MODEL_TUTORIAL_H

#include <stdbool.h>
#include <stdint.h>

#include "base/point.h"

enum {
    TUTORIAL_MAX_TASKS = 32,
    TUTORIAL_TEXT_BYTES = 240,
};

/* A task is done once its measure has reached `count`. */
enum task_measure {
    TASK_READ,     /* the player has pressed the key that places */
    TASK_MOUSE,    /* 1 with the mouse on. The player may agree to that, or pass as in TASK_READ */
    TASK_HOLDING,  /* 1 while the cursor holds a tool */
    TASK_CURSOR,   /* 1 with the cursor on the task's cell */
    TASK_ANCHORED, /* 1 while a line is being drawn */
    TASK_PAUSED,   /* 1 while the player has paused */
    TASK_SPEED,    /* in percent; 0 while paused */
    TASK_SCOUTING, /* 1 while the window of the coming waves is open */
    TASK_MARKET,   /* 1 while the market is open */
    TASK_CLOSED,   /* 1 while no window is open */
    TASK_TOWERS,
    TASK_LEVEL,  /* of the best tower */
    TASK_ROUTE,  /* steps of the shortest */
    TASK_CALLED, /* waves */
    TASK_CLEARED,
    TASK_NODES, /* bought */
    TASK_CAMPS,
    TASK_GATHERED,
    TASK_UNLOCKED,
    TASK_PICKED,  /* drafts that have been chosen from */
    TASK_DRAFTED, /* drafts that are finished, with any piece placed */
    TASK_COUNT,
};

struct task {
    char say[TUTORIAL_TEXT_BYTES]; /* "{wave}" stands for the key of the action of that name */
    char with_mouse[TUTORIAL_TEXT_BYTES]; /* in its place while the mouse is on, unless empty */
    enum task_measure until;
    int32_t count;
    bool has_place;
    struct point at;
};

struct chapter {
    struct task tasks[TUTORIAL_MAX_TASKS];
    int32_t task_count;
};

#endif
