/* What a match puts on the game screens that it wraps: a badge, key hints and a side panel. */
#ifndef REDOUBT_VIEW_VERSUS_OVERRIDES_H
#define REDOUBT_VIEW_VERSUS_OVERRIDES_H

#include "view/versus/state.h"

/* After each change of status, or of the board on show. */
void overrides_update(struct versus_screen *screen);

#endif
