/* The search for a cheap defence where there are too many layouts to play them all. */
#ifndef REDOUBT_SOLVE_DEFENCE_LOCAL_H
#define REDOUBT_SOLVE_DEFENCE_LOCAL_H

#include "solve/defence_search.h"

/* Improves the search's best if it can, for as long as the effort's stage lasts. */
void defence_anneal(struct defence_search *search, struct random random, struct effort *effort);

#endif
