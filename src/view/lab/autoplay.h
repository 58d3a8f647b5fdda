/* Plays an exhibit forwards or backwards at a chosen speed, from times that it is given. */
#ifndef REDOUBT_VIEW_LAB_AUTOPLAY_H
#define REDOUBT_VIEW_LAB_AUTOPLAY_H

#include <stdbool.h>
#include <stdint.h>

#include "view/lab/exhibit.h"

enum {
    PLAYBACK_BY_LINE = 0, /* as a speed: a line of pseudocode at a time, slowly enough to read */
};

/* Zeroed, it is paused. */
struct playback {
    int32_t direction;  /* 1, -1, or 0 when paused */
    int32_t speed;      /* frames a second */
    int32_t last_frame; /* where playing forwards stops */
    int64_t done_ms;    /* the time up to which steps have been made */
};

void playback_play(struct playback *playback, int32_t direction, int32_t last_frame,
                   int64_t now_ms);

/* To the next of a ladder of speeds, up or down. */
void playback_change_speed(struct playback *playback, bool faster);

/* Makes the steps that are due, and pauses at either end. */
void playback_advance(struct playback *playback, struct exhibit *exhibit, int64_t now_ms);

/* When to advance next; INT64_MAX if paused. */
int64_t playback_deadline_ms(const struct playback *playback);

/* "|| 20/s" when paused, ">> by line", "<< 5/s". */
void playback_describe(const struct playback *playback, char *out, size_t out_bytes);

#endif
