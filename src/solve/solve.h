/* Finding the best play of a puzzle, as redoubt-level(5) describes. */
#ifndef REDOUBT_SOLVE_SOLVE_H
#define REDOUBT_SOLVE_SOLVE_H

#include "base/error.h"
#include "base/progress.h"
#include "core/command.h"

enum {
    /* A trial is a search of the grid in the one case, and a whole game in the other. */
    SOLVE_ROUTE_TRIALS = 20000000,
    SOLVE_DEFENCE_TRIALS = 1000000,
};

struct solve_options {
    int64_t trials; /* at most; 0 for the default */
    uint64_t seed;
    const struct progress *progress; /* or NULL. If it stops the search, the best so far counts */
};

/* Something that a player may do and the search leaves out. Zeroed, there is none. */
struct omission {
    const char *what;   /* follows "a player may also" */
    const char *remedy; /* what the level's author can do about it */
};

struct solution {
    bool is_route;  /* the aim is the longest route, or else the least gold that holds */
    bool is_found;  /* some route always is */
    int32_t value;  /* steps or gold */
    bool is_proved; /* no player can do better; or, if none was found, hold the wave at all */
    struct omission unsearched;
    int64_t trials;

    /* Of a route. */
    int32_t greedy_steps;

    /* Of a defence: how its layout fared when built in other orders. */
    int32_t orders_tried;
    int32_t orders_held;

    struct command *commands; /* owned; all that comes before the wave */
    int32_t command_count;
};

/*
 * Searches from a board at tick 0. It fails, with nothing to free and an error that names no file,
 * only if the game is no puzzle.
 */
bool solve_puzzle(const struct board *board, struct solve_options options,
                  struct solution *solution, struct error *error);

void solution_free(struct solution *solution);

#endif
