/* A chapter of the tutorial: things to do in one game, each with the sign that it has been done. */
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
enum goal {
    GOAL_READ,     /* the player has pressed the key that places */
    GOAL_HOLDING,  /* 1 with anything in hand */
    GOAL_CURSOR,   /* 1 with the cursor on the task's cell */
    GOAL_ANCHORED, /* 1 while a line is being drawn */
    GOAL_TOWERS,
    GOAL_LEVEL, /* of the best tower */
    GOAL_ROUTE, /* steps of the shortest */
    GOAL_CLEARED,
    GOAL_CAMPS,
    GOAL_GATHERED,
    GOAL_UNLOCKED,
    GOAL_PICKED,  /* drafts that have been chosen from */
    GOAL_DRAFTED, /* and that are over */
    GOAL_COUNT,
};

struct task {
    char say[TUTORIAL_TEXT_BYTES]; /* "{wave}" stands for the key of the action of that name */
    enum goal until;
    int32_t count;
    bool has_place;
    struct point at;
};

struct chapter {
    struct task tasks[TUTORIAL_MAX_TASKS];
    int32_t task_count;
};

#endif
