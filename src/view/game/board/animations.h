/*
 * Flashes, beams and bursts, made from events. They age by the board's tick, so they hold still in
 * a pause and are the same in every replay.
 */
#ifndef REDOUBT_VIEW_GAME_BOARD_ANIMATIONS_H
#define REDOUBT_VIEW_GAME_BOARD_ANIMATIONS_H

#include "model/frame.h"
#include "model/settings.h"
#include "view/game/board/viewport.h"

enum {
    /* Every cell that changes costs bytes on the link, so a great battle shows only so many. */
    MAX_ANIMATIONS = 24,
};

enum animation_shape {
    SHAPE_MARK,  /* `mark` on one cell */
    SHAPE_FLASH, /* a paper under one cell */
    SHAPE_BURST, /* a paper under all within `radius_tenths` */
    SHAPE_BEAM,  /* strokes between `from` and `at` */
};

struct animation {
    enum animation_shape shape;
    struct point at;
    struct point from;
    int32_t radius_tenths;
    char mark[CELL_COLUMNS + 1];
    enum colour colour;
    bool is_essential; /* it tells of something, and is kept when effects are light */
    int32_t end_tick;
};

/* Zeroed, there are none. */
struct animations {
    struct animation items[MAX_ANIMATIONS];
    int32_t count;
};

/* Ages the effects to the frame's tick and adds its own, which last longer at a higher speed. */
void animations_update(struct animations *animations, const struct frame *frame, int32_t speed_pct);

/* Draws them and the shots in flight, on open ground alone. Enemies are drawn afterwards. */
void animations_draw(const struct animations *animations, const struct board *board,
                     enum animation_level level, const struct viewport *viewport,
                     struct canvas *canvas);

#endif
