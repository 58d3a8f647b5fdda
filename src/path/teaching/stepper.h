/*
 * Runs a teaching search, forwards or backwards, by steps or by single events.
 *
 * It goes backwards by restoring a checkpoint, a copy of the state, and running on from there.
 * Checkpoints thin out with age, so that their number grows with the logarithm of the steps, and
 * going back costs about as much as the distance.
 */
#ifndef REDOUBT_PATH_TEACHING_STEPPER_H
#define REDOUBT_PATH_TEACHING_STEPPER_H

#include <stdbool.h>
#include <stdint.h>

#include "base/progress.h"
#include "path/search_route.h"
#include "path/teaching/search_step.h"

/* For stepper_seek(): the whole of a step. */
enum {
    STEPPER_ALL_EVENTS = INT32_MAX,
};

/* Zeroed, it may be started. It can point into itself: never copy one. */
struct stepper {
    /* The owner sets these before starting. */
    bool rewindable; /* it keeps checkpoints; else to go back it starts again, undoing repairs */
    struct search_script script;
    struct search_listener
        listener; /* is also told of the steps that are run again after a rewind */
    const struct progress *progress; /* may stop stepper_finish() and a repair; or NULL */

    struct search_problem given;
    struct search_problem problem; /* with the method resolved */
    struct search_state state;
    bool is_mid_step;

    struct search_state *checkpoints; /* by rising step; the first is step 0 */
    int32_t checkpoint_count;
    int32_t checkpoint_capacity;
    struct jumps jumps;
    struct cost_map known_map; /* D* Lite's copy, to find out what has changed */
};

/*
 * Goes to step 0. The method must have no refusal. The map must not change until the next start,
 * except for D* Lite. If its search without the new walls is stopped, it begins afresh with them.
 */
void stepper_start(struct stepper *stepper, const struct search_problem *problem);
void stepper_free(struct stepper *stepper);

/*
 * Lets D* Lite finish, and begins its repair for the map and the start as they are now; that is the
 * new step 0. False if there is no change, or one that cannot be repaired:
 * another method, goal or size, or a blocked end. False too if `progress` stops it.
 */
bool stepper_repair(struct stepper *stepper, const struct search_problem *problem);

/* About how many steps the search can have, for a report of progress. */
int32_t stepper_most_steps(const struct stepper *stepper);

/* Goes to the end. False if `progress` stops it first. */
bool stepper_finish(struct stepper *stepper);

/* Makes one whole step, or the rest of this one. False if the search was over. */
bool stepper_step(struct stepper *stepper);

/* Goes to the first `events` of a step, at least one, or as near as there is. */
void stepper_seek(struct stepper *stepper, int32_t step, int32_t events);

/* Goes to the end of a step that is no later than this one, in little time. Returns its number. */
int32_t stepper_rewind(struct stepper *stepper, int32_t step);

/* One event on or back. */
void stepper_move_by_event(struct stepper *stepper, bool forwards);

/* Replaces `route`, reusing its memory. It is left empty unless the search has found the goal. */
void stepper_read_route(const struct stepper *stepper, struct search_route *route);

#endif
