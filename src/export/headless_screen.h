/* The game screen of a replay, drawn on a canvas with no terminal and no thread. */
#ifndef REDOUBT_EXPORT_HEADLESS_SCREEN_H
#define REDOUBT_EXPORT_HEADLESS_SCREEN_H

#include "match/playback.h"
#include "model/note_list.h"
#include "view/game/screen.h"

struct headless_screen {
    struct match *match; /* borrowed */
    int32_t seat;
    struct match_observer observer;
    struct settings settings; /* the defaults, so that the picture is the same for everybody */
    struct game_screen *screen;
    const struct note_list *notes; /* borrowed */
    struct frame observed;
    struct frame shown;
};

/* It observes the match from now on, and must not move. */
void headless_screen_open(struct headless_screen *headless, const struct playback *playback,
                          int32_t seat);
void headless_screen_close(struct headless_screen *headless);

/* Draws the seat's board as it is now, on a blank canvas. */
void headless_screen_draw(struct headless_screen *headless, struct canvas *canvas);

#endif
