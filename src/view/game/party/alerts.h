/*
 * The places on a co-op board that call for the player: captains that are down, chests, and cells
 * that somebody has just pointed at.
 */
#ifndef REDOUBT_VIEW_GAME_PARTY_ALERTS_H
#define REDOUBT_VIEW_GAME_PARTY_ALERTS_H

#include "view/game/state.h"

enum {
    MAX_ALERTS = 2 * MAX_PARTY + MAX_CHESTS,
};

enum alert_kind {
    ALERT_DOWN,
    ALERT_CHEST,
    ALERT_POINTED,
};

struct alert {
    enum alert_kind kind;
    int32_t seat; /* NONE for a chest */
    struct point at;
    int32_t start_tick;
    int32_t seconds_left; /* of a chest */
};

struct alert_list {
    struct alert items[MAX_ALERTS]; /* the newest first */
    int32_t count;
};

/* Outside co-op there are none. */
struct alert_list alerts_of(const struct game_screen *screen);

/* How it looks on the board, on the minimap and at the edge of the view. */
struct sprite alert_sprite(const struct game_screen *screen, const struct alert *alert);

/* Takes any new pointing from the owner's status, and logs it. */
void alerts_follow_status(struct game_screen *screen);

#endif
