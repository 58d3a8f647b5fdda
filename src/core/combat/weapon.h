/* A tower's effective weapon: its tier's, with boosts from its neighbours and from relics. */
#ifndef REDOUBT_CORE_COMBAT_WEAPON_H
#define REDOUBT_CORE_COMBAT_WEAPON_H

#include "core/state/board.h"

/* What a seat's tower of this kind and tier would have at `at`, whatever stands there now. */
struct weapon weapon_at(const struct board *board, int32_t seat, int32_t kind, int32_t tier,
                        struct point at);

/* The layers that it can hit, as a bit for each. */
static inline uint32_t weapon_layers(const struct weapon *weapon)
{
    return (uint32_t)weapon->hits_ground << LAYER_GROUND | (uint32_t)weapon->hits_air << LAYER_AIR;
}

/* Whether no rock lies between two cells of the board. */
bool weapon_sees(const struct board *board, struct point from, struct point to);

/* Whether a weapon at `from` reaches the cell `to`: in range, and in sight unless it lobs. */
bool weapon_reaches(const struct board *board, const struct weapon *weapon, struct point from,
                    struct point to);

/* Brings every tower's `weapon` up to date. */
void weapons_refresh(struct board *board);

#endif
