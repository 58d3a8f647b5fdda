/*
 * The windows that are only read: the last wave's report, and the waves to come. The
 * panels and the ending show parts of the report too.
 */
#ifndef REDOUBT_VIEW_GAME_WINDOWS_REPORTS_H
#define REDOUBT_VIEW_GAME_WINDOWS_REPORTS_H

#include "view/game/state.h"

/* The last wave's leaks and damage, in as many rows as the sheet has left. */
void report_draw_brief(const struct game_screen *screen, struct sheet *sheet);

/* A bar for each of the `most` kinds that have dealt the most damage in the whole game. */
void report_draw_totals(struct sheet *sheet, const struct board *board, int32_t most);

#endif
