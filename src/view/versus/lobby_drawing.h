/* Draws the screens before a match: the wait for the host, and the lobby. */
#ifndef REDOUBT_VIEW_VERSUS_LOBBY_DRAWING_H
#define REDOUBT_VIEW_VERSUS_LOBBY_DRAWING_H

#include "view/versus/lobby.h"

void lobby_draw_waiting(const struct match_view *view, struct canvas *canvas);
void lobby_draw(struct lobby_page *page, const struct match_view *view, struct canvas *canvas);

#endif
