/* The scoreboard in its three sizes: beside a board, over it, and as the result of the match. */
#ifndef REDOUBT_VIEW_VERSUS_STANDINGS_H
#define REDOUBT_VIEW_VERSUS_STANDINGS_H

#include "view/versus/match_view.h"
#include "view/widgets/list.h"

/* By seat, with `watched` marked. */
void standings_draw_panel(const struct match_view *view, int32_t watched, struct canvas *canvas,
                          struct box box);

/* By seat, so that no row moves from under the selection. */
void standings_draw_window(const struct match_view *view, struct list *seats, struct canvas *canvas,
                           struct box page);

/* By place, on the whole screen. */
void standings_draw_result(const struct match_view *view, struct canvas *canvas);

#endif
