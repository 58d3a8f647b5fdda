/* Which enemies a screen singles out, and how they look. Enemies are named by slot. */
#ifndef REDOUBT_VIEW_GAME_CROWD_H
#define REDOUBT_VIEW_GAME_CROWD_H

#include "view/common/sprite.h"

int32_t crowd_size(const struct board *board, struct point at);

/* Of those on a cell: a boss, else the oldest, who changes least often. NONE if it is empty. */
int32_t crowd_leader(const struct board *board, struct point at);

/* The boss that has lived longest, or NONE. */
int32_t crowd_boss(const struct board *board);

/* The one whose mind is shown: under the cursor, else a boss, else the oldest that has one. */
int32_t crowd_thinker(const struct board *board, struct point cursor);

struct enemy_look crowd_look(const struct board *board, int32_t slot);

#endif
