/* The replay viewer. */
#ifndef REDOUBT_UI_VIEWER_H
#define REDOUBT_UI_VIEWER_H

#include "format/replay/replay.h"
#include "ui/ui.h"

/* Zeroed, it is the beginning, on seat 0, and running. */
struct viewer_start {
    int32_t tick;
    int32_t wave; /* if not 0, in place of `tick` */
    int32_t seat;
    bool paused;
};

/* Returns when the player leaves the replay, or the game that they took over from it. */
bool viewer_run(const struct app *app, const struct replay *replay, struct viewer_start start,
                struct error *error);

#endif
