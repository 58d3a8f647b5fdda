/* Leads a player through a chapter of the tutorial, on the ordinary game screen. */
#ifndef REDOUBT_VIEW_GAME_TUTORIAL_PROGRESS_H
#define REDOUBT_VIEW_GAME_TUTORIAL_PROGRESS_H

#include "model/tutorial.h"
#include "view/game/screen.h"

/* Start one as `{.chapter = chapter}`. The screen borrows its text. */
struct tutorial_progress {
    const struct chapter *chapter;
    int32_t task; /* the chapter's `task_count` once all are done */
    struct buffer text;
    const struct game_screen *screen; /* that it was last shown on */
    bool wants_mouse; /* the last key agreed to the mouse, which is for the owner to switch on */
};

void tutorial_progress_free(struct tutorial_progress *tutorial);

/* Call after every frame and key. It moves past finished tasks and shows the current one. */
void tutorial_progress_refresh(struct tutorial_progress *tutorial, struct game_screen *screen);

/* Call before the screen gets a key. True if the key dismissed or skipped the current task. */
bool tutorial_progress_press(struct tutorial_progress *tutorial, const struct game_screen *screen,
                             struct key key);

static inline bool tutorial_progress_is_done(const struct tutorial_progress *tutorial)
{
    return tutorial->task == tutorial->chapter->task_count;
}

#endif
