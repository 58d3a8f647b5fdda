/*
 * What a bot leaves to the others on a shared board. Alone on its board, it owns all and has nobody
 * to wait for.
 *
 * The board tells only who fills a seat, so a bot that the host has seated takes every other kind
 * of player for a person. A bot in a player's own seat takes the rest for its equals.
 */
#ifndef REDOUBT_BOT_PARTY_MANNERS_H
#define REDOUBT_BOT_PARTY_MANNERS_H

#include "core/state/board.h"

/* A bot upgrades, aims and sells nothing else, whatever the owners allow. */
static inline bool manners_owns(const struct board *board, int32_t seat,
                                const struct building *building)
{
    return building->owner == board_place_of(board, seat);
}

/* Whether it is a person's, so that the bot must not build on it. */
bool manners_is_persons(const struct board *board, int32_t seat, const struct building *building);

/* Whether the route is for people to shape: in the first waves, and once they have built walls. */
bool manners_keeps_route(const struct board *board, int32_t seat);

/* Whether it keeps its gold: it has a tower, and people are still laying out the first maze. */
bool manners_holds_back(const struct board *board, int32_t seat);

/* Whether a `wave` command would be carried out, and in co-op would count as a vote. */
bool manners_can_call_wave(const struct board *board, int32_t seat);

#endif
