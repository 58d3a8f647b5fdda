/* Leads a player through a chapter of the tutorial, on the ordinary game screen. */
#ifndef REDOUBT_VIEW_GAME_COACH_H
#define REDOUBT_VIEW_GAME_COACH_H

#include "model/tutorial.h"
#include "view/game/screen.h"

/* Start one as `struct coach coach = {.chapter = chapter};`. The screen borrows its text. */
struct coach {
    const struct chapter *chapter;
    int32_t task; /* the chapter's count once all are done */
    struct buffer text;
    struct key_label skip_key;
};

void coach_free(struct coach *coach);

/* After every frame and key: passes the tasks that are done, and shows the next. */
void coach_refresh(struct coach *coach, struct game_screen *screen);

/* Before the screen gets a key. True if it was for reading on, or for passing over a task. */
bool coach_press(struct coach *coach, const struct game_screen *screen, struct key key);

static inline bool coach_is_done(const struct coach *coach)
{
    return coach->task == coach->chapter->task_count;
}

#endif
