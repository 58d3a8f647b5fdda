/*
 * The three things that a player must not miss: a boss's entry, its death, and a leak. Each has a
 * banner across the board and a ring round its cell, and a leak frames the view. They are timed in
 * board ticks, as animations are.
 */
#ifndef REDOUBT_VIEW_GAME_BOARD_MOMENTS_H
#define REDOUBT_VIEW_GAME_BOARD_MOMENTS_H

#include "model/frame.h"
#include "model/settings.h"
#include "view/game/board/viewport.h"

/* Where several overlap, the last of these has the banner. */
enum moment_kind {
    MOMENT_BOSS_ENTRY,
    MOMENT_BOSS_DEATH,
    MOMENT_LEAK,
    MOMENT_KIND_COUNT,
};

struct moment {
    struct point at;
    int32_t enemy_kind;
    int32_t enemy_count; /* that have leaked since the banner went up */
    int32_t amount;      /* gold won, or the lives that they cost */
    int32_t start_tick;
    int32_t end_tick;
};

/* The latest of each kind. Zeroed, there are none. */
struct moments {
    struct moment latest[MOMENT_KIND_COUNT];
};

/* At a higher speed they last more ticks, so that they stay visible for as long. */
void moments_update(struct moments *moments, const struct frame *frame, int32_t speed_pct);

void moments_draw_rings(const struct moments *moments, const struct board *board,
                        enum animation_level level, const struct viewport *viewport,
                        struct canvas *canvas);

/* On the open cells whose distance from the centre rounds to the radius. A radius of 0 has none. */
void moments_draw_ring(const struct board *board, const struct viewport *viewport,
                       struct canvas *canvas, struct point centre, int32_t radius,
                       struct sprite sprite);

/* Along the top of the view, or the bottom if it would hide the cursor or the moment's cell. */
void moments_draw_banner(const struct moments *moments, const struct board *board,
                         struct point cursor, const struct viewport *viewport,
                         struct canvas *canvas);

#endif
