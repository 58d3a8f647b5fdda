/* The scoreboard: beside a board, in a window over it, and as the table of the result page. */
#ifndef REDOUBT_VIEW_VERSUS_STANDINGS_H
#define REDOUBT_VIEW_VERSUS_STANDINGS_H

#include "view/versus/match_view.h"
#include "view/widgets/list.h"

/* Team by team, with `watched` marked. Returns the rows that it took. */
int32_t standings_draw_panel(const struct match_view *view, int32_t watched, struct canvas *canvas,
                             struct box box);

/*
 * The same order, so that no row moves from under the selection; `seats` is by
 * match_view_seat_at(). Here and below, `board` is the shared one of co-op, or NULL.
 */
void standings_draw_window(const struct match_view *view, const struct board *board,
                           struct list *seats, struct canvas *canvas, struct box page);

/* A row of headings, and a row for each seat by its final place. */
void standings_draw_final(const struct match_view *view, const struct board *board,
                          struct canvas *canvas, struct point at);

/* From 1, and shared by a team; 0 while it is open, or if the match was stopped before that. */
int32_t standings_place(const struct match_view *view, int32_t seat);

/* Fills `order` with the seats, best first, and teammates together. */
void standings_rank(const struct match_view *view, int32_t order[MAX_SEATS]);

#endif
