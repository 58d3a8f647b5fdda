/* Shows a level's lines of story or coaching, each in its turn, on the ordinary game screen. */
#ifndef REDOUBT_VIEW_GAME_STORY_H
#define REDOUBT_VIEW_GAME_STORY_H

#include "view/game/screen.h"

/* Start one as `{.level = level}`. The screen borrows its text. */
struct story {
    const struct level *level;
    int32_t line; /* the one on show or waited for; the level's `story_count` once all are over */
    bool is_shown;
    int32_t shown_tick;
    uint32_t shown_changes; /* to the board, by then */
    struct buffer text;
    const struct game_screen *screen; /* that it was last shown on */
    bool wants_mouse; /* the last key agreed to the mouse, which is for the owner to switch on */
};

void story_free(struct story *story);

/* Call after every frame and key. It moves past lines that are over, and shows the current one. */
void story_refresh(struct story *story, struct game_screen *screen);

/* Call before the screen gets a key. True if the key dismissed or skipped the current line. */
bool story_press(struct story *story, const struct game_screen *screen, struct key key);

/* What would spoil this text on the smallest screen, with the default keys; or NULL. */
const char *story_text_fault(const char *say);

static inline bool story_is_over(const struct story *story)
{
    return story->line == story->level->story_count;
}

#endif
