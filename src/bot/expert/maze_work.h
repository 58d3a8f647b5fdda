/* When the expert searches for a better maze, and the commands that build what it finds. */
#ifndef REDOUBT_BOT_EXPERT_MAZE_WORK_H
#define REDOUBT_BOT_EXPERT_MAZE_WORK_H

#include "bot/cell_scores.h"
#include "bot/expert/annealing.h"
#include "bot/move.h"

/* Start one as `{.seat = seat, .random = random}`. */
struct maze_work {
    int32_t seat;
    struct random random;
    struct maze_plan plan;       /* working space */
    struct wall_changes changes; /* of the latest search, until they are made or given up */
    int32_t searched_wave;       /* plus one */

    struct site centre; /* the best place so far for the first towers */
    int32_t centres_tried;
};

void maze_work_free(struct maze_work *work);

/*
 * On a board with no tower yet, tries one more place for the first ones, so that no call takes
 * long. False once it has tried enough; until then nothing should be built.
 */
bool maze_work_survey(struct maze_work *work, const struct board *board);

/* A legal move: the sale of a wall, or a new one. */
bool maze_work_move(struct maze_work *work, const struct board *board, struct move *move);

#endif
