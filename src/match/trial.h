/* A trial of a level: one bot plays it with no screen, as `redoubt sim` would have it. */
#ifndef REDOUBT_MATCH_TRIAL_H
#define REDOUBT_MATCH_TRIAL_H

#include "base/progress.h"
#include "model/level_design.h"

/* The setup is prepared. False if there is no such bot, or `progress` has stopped it. */
bool trial_run(const struct setup *setup, const struct content *content, const char *bot,
               const struct progress *progress, struct trial_result *result, struct error *error);

#endif
