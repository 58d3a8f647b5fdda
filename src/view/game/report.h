/* How the latest wave went, and what each kind of tower has done. */
#ifndef REDOUBT_VIEW_GAME_REPORT_H
#define REDOUBT_VIEW_GAME_REPORT_H

#include "view/common/display_text.h"
#include "view/game/state.h"

/* For the side panel: as much as the sheet has room for. */
void report_draw_brief(const struct game_screen *screen, struct sheet *sheet);

/* For a page: leaks, damage for gold, and the towers that never fired. */
void report_draw_full(const struct game_screen *screen, struct sheet *sheet);

/* A bar for each of the `most` kinds that have dealt the most damage in the whole game. */
void report_draw_totals(struct sheet *sheet, const struct board *board, int32_t most);

#endif
