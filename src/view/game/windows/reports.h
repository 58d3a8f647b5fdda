/*
 * The windows that are only read: the last wave's report, and the waves to come. The
 * panels and the ending show parts of the report too.
 */
#ifndef REDOUBT_VIEW_GAME_WINDOWS_REPORTS_H
#define REDOUBT_VIEW_GAME_WINDOWS_REPORTS_H

#include "view/game/state.h"

/* Lists the kinds that dealt any damage, most first, and returns how many. */
int32_t report_rank_kinds(const struct content *content, const int64_t damage[],
                          int32_t ranked[MAX_BUILDING_KINDS]);

/* The last wave's leaks and damage, in as many rows as the sheet has left. */
void report_draw_brief(const struct game_screen *screen, struct sheet *sheet);

/* A bar for each of the `most` kinds that have dealt the most damage in the whole game. */
void report_draw_totals(struct sheet *sheet, const struct board *board, int32_t most);

#endif
