/* Runs a game for one on the pipeline: the player's commands or a bot's, ticks, and autosaves. */
#ifndef REDOUBT_RUNTIME_SOLO_DRIVER_H
#define REDOUBT_RUNTIME_SOLO_DRIVER_H

#include "runtime/autosave.h"
#include "runtime/pipeline.h"
#include "runtime/solo.h"

/* Any ORDER_OWN saves the game. */
struct solo_driver {
    struct driver driver;
    struct solo *solo; /* borrowed */
    struct autosave *autosave;
    size_t offered_bytes;
    int32_t saved_tick;
    int32_t saved_waves;
};

/* Saves at once. `waker` is woken for news of a failed save. The driver must not move. */
bool solo_driver_start(struct solo_driver *driver, struct solo *solo, bool threaded,
                       const struct waker *waker, struct error *error);

/* Once the pipeline has stopped: saves, and waits for that. False if it failed. */
bool solo_driver_stop(struct solo_driver *driver, struct error *error);

#endif
