/* What `sim --detail` adds to a result: each wave, each draft, and counts of what happened. */
#ifndef REDOUBT_SIM_DETAIL_H
#define REDOUBT_SIM_DETAIL_H

#include "base/buffer.h"
#include "core/state/board.h"

struct wave_detail {
    int32_t reach_pct;   /* how far along its way the farthest enemy came */
    struct purse held;   /* as it was called */
    struct purse gained; /* in the ticks until the next was called */
};

struct draft_detail {
    struct offer offer;
    int32_t wave;
    int32_t taken; /* or NONE */
};

/* Start one as `{.seat = seat}`. */
struct game_detail {
    int32_t seat;
    struct wave_detail *waves; /* wave 1 is first */
    int32_t wave_count;
    int32_t wave_capacity;
    struct draft_detail *drafts;
    int32_t draft_count;
    int32_t draft_capacity;
    struct purse purse; /* when it last looked */

    int64_t draft_ticks;
    int64_t sales_under_fire;
    int64_t holds; /* stuns and pulls */
};

void detail_free(struct game_detail *detail);

/* Call one of these after each command and each tick, while the board has its events. */
void detail_note_command(struct game_detail *detail, const struct board *board);
void detail_note_tick(struct game_detail *detail, const struct board *board);

/* Appends it as an object. `board` is the last that it noted. */
void detail_write(struct buffer *out, const struct game_detail *detail, const struct board *board);

#endif
