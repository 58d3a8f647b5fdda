/* A building as it stands on a board, with its one shot or its one worker. */
#ifndef REDOUBT_CORE_STATE_BUILDING_H
#define REDOUBT_CORE_STATE_BUILDING_H

#include <stdbool.h>
#include <stdint.h>

#include "base/point.h"
#include "base/pool.h"
#include "core/content/content.h"

enum {
    MAX_QUEUED_LOADS = 4,
    MAX_RAMP_SHOTS = 10,
    MAX_INCOMING = 2 * MAX_HP, /* the damage reserved on one enemy: its health and its shield */
};

enum priority {
    PRIORITY_FIRST,
    PRIORITY_LAST,
    PRIORITY_STRONG,
    PRIORITY_WEAK,
    PRIORITY_CLOSE,
    PRIORITY_CROWD,
    PRIORITY_COUNT,
};

enum shot_state {
    SHOT_READY,
    SHOT_ACTIVE,
    SHOT_RESETTING,
    SHOT_STATE_COUNT,
};

/* An active shot is (tick - fired_tick) / (landing_tick - fired_tick) of the way to `aim`. */
struct shot {
    enum shot_state state;
    struct handle victim;
    struct point aim; /* follows the victim while that lives */
    int32_t promised; /* the damage that it has reserved in the victim's `incoming` */
    int32_t fired_tick;
    int32_t landing_tick;
    int32_t ready_tick;
};

struct tower {
    enum priority priority;
    struct handle target; /* with none, the tower is idle until an attack pass wakes it */
    int32_t streak;       /* shots in a row at this target */
    int32_t jammed_until_tick;
    struct shot shot;

    /* Caches. */
    struct weapon weapon; /* with boosts and relics */
    int32_t index;        /* its place in the board's `towers` */
};

enum worker_state {
    WORKER_RESTING, /* between waves, or with every quota in reach taken */
    WORKER_CUT_OFF, /* no node can be reached */
    WORKER_OUTBOUND,
    WORKER_HARVESTING,
    WORKER_RETURNING,
    WORKER_WAITING, /* home with a load, and the queue is full */
    WORKER_STATE_COUNT,
};

struct load {
    enum deposit deposit;
    int32_t units;
};

/* A walk's progress is walked_units over route_units, both measured along the route. */
struct worker {
    enum worker_state state;
    struct point at;
    struct point node;
    struct load load;
    int32_t harvest_ticks_left;
    int32_t walked_units;
    int32_t route_units;
    int32_t step_units;  /* towards the next cell */
    int32_t steps_taken; /* of `route`, which starts where the walk was last planned */
    int32_t step_count;
    uint8_t route[MAX_WORKER_ROUTE_STEPS]; /* directions */
};

struct camp {
    struct worker worker;
    struct load queue[MAX_QUEUED_LOADS]; /* the first is being processed */
    int32_t queued;
    int32_t delivery_tick; /* of the first */
    int32_t index;         /* a cache: its place in the board's `camps` */
};

/* For reports. No rule reads it. */
struct tally {
    int64_t damage;
    int32_t shots;
    int32_t kills;
    int32_t gathered;
    int32_t spent_gold;
};

struct building {
    int32_t kind;
    int32_t tier;
    int32_t platform; /* the kind that a tower stands on, or NONE */
    int32_t owner;    /* in co-op the seat that built it, and otherwise 0 */
    struct point at;
    struct purse paid;
    struct tally tally;
    struct tower tower; /* if its role is ROLE_TOWER */
    struct camp camp;   /* if its role is ROLE_CAMP */
};

extern const char *const priority_names[PRIORITY_COUNT];
extern const char *const shot_state_names[SHOT_STATE_COUNT];
extern const char *const worker_state_names[WORKER_STATE_COUNT];

#endif
