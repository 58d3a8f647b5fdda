/* Plays an exhibit forwards or backwards at a chosen speed. The caller supplies the time. */
#ifndef REDOUBT_VIEW_LAB_AUTOPLAY_H
#define REDOUBT_VIEW_LAB_AUTOPLAY_H

#include <stdbool.h>
#include <stdint.h>

#include "view/lab/exhibit.h"

enum {
    AUTOPLAY_BY_LINE = 0, /* as a speed: a line of pseudocode at a time, slowly enough to read */
};

/* Zeroed, it is paused. */
struct autoplay {
    int32_t direction;  /* 1, -1, or 0 when paused */
    int32_t speed;      /* frames a second */
    int32_t last_frame; /* where playing forwards stops */
    int64_t done_ms;    /* the time up to which steps have been made */
};

void autoplay_play(struct autoplay *autoplay, int32_t direction, int32_t last_frame,
                   int64_t now_ms);

/* To the next preset speed, up or down. */
void autoplay_change_speed(struct autoplay *autoplay, bool faster);

/* Makes the steps that are due, and pauses at either end. */
void autoplay_advance(struct autoplay *autoplay, struct exhibit *exhibit, int64_t now_ms);

/* When to advance next; INT64_MAX if paused. */
int64_t autoplay_deadline_ms(const struct autoplay *autoplay);

/* "|| 20/s" when paused, ">> by line", "<< 5/s". */
void autoplay_describe(const struct autoplay *autoplay, char *out, size_t out_bytes);

#endif
