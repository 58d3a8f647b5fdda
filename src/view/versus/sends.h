/* The window in which a player buys sends, and the PvP rows at the top of the side panel. */
#ifndef REDOUBT_VIEW_VERSUS_SENDS_H
#define REDOUBT_VIEW_VERSUS_SENDS_H

#include "view/game/screen.h"
#include "view/versus/match_view.h"
#include "view/widgets/list.h"

struct command sends_command(const struct content *content, int32_t send);

void sends_draw_window(const struct match_view *view, const struct game_screen *game,
                       struct list *sends, struct canvas *canvas, struct box page);

/* The next pulse, the income, the team, the two neighbours and what is on its way. Returns its
 * rows. */
int32_t sends_draw_panel(const struct match_view *view, const struct board *board,
                         struct canvas *canvas, struct box box);

/* The same for the board of a teammate, `seat`, whose neighbours this player does not know. */
int32_t sends_draw_friend_panel(const struct match_view *view, const struct board *board,
                                int32_t seat, struct canvas *canvas, struct box box);

#endif
