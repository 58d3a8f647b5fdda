/*
 * Shots, beams, bursts and marks, made from events. They are timed in board ticks, so they freeze
 * in a pause and look the same in every replay.
 */
#ifndef REDOUBT_VIEW_GAME_BOARD_ANIMATIONS_H
#define REDOUBT_VIEW_GAME_BOARD_ANIMATIONS_H

#include "model/frame.h"
#include "model/settings.h"
#include "view/game/board/viewport.h"

enum {
    /* Each changed cell costs bytes on the link to the terminal, so the number is capped. */
    MAX_ANIMATIONS = 24,
    MAX_SHOTS_SHOWN = 16,
};

enum animation_shape {
    SHAPE_MARK,  /* `mark` on one cell */
    SHAPE_BURST, /* a tower's shot on every cell of the route within `radius_tenths` */
    SHAPE_BEAM,  /* a tower's shot on every cell between `from` and `at` */
};

struct animation {
    enum animation_shape shape;
    struct point at;
    struct point from;
    int32_t radius_tenths;
    int32_t tower_kind; /* of a burst or a beam */
    struct sprite mark;
    bool is_essential; /* it informs the player, so ANIMATIONS_LIGHT keeps it */
    int32_t end_tick;
};

struct shown_shot {
    int32_t tower_kind;
    struct point from; /* the tower */
    struct point aim;
    struct point position_units;
};

/* Zeroed, there are none. */
struct animations {
    struct animation items[MAX_ANIMATIONS];
    int32_t count;
    struct shown_shot shots[MAX_SHOTS_SHOWN];
    int32_t shot_count;
    int32_t shots_end_tick; /* when they are located again */
};

/*
 * Drops the animations that have ended, and adds those of the frame's events. At a higher speed
 * they last more ticks, so that they stay visible for as long. Shots are kept only if in view.
 */
void animations_update(struct animations *animations, const struct frame *frame, int32_t speed_pct,
                       const struct viewport *viewport);

/* Draws them and the shots in flight, but only where sprite_may_cover() allows. */
void animations_draw(const struct animations *animations, const struct board *board,
                     enum animation_level level, const struct viewport *viewport,
                     struct canvas *canvas);

#endif
