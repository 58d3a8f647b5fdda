/* The screens before a match: the wait for the host, and the lobby. */
#ifndef REDOUBT_VIEW_VERSUS_LOBBY_H
#define REDOUBT_VIEW_VERSUS_LOBBY_H

#include "view/versus/match_view.h"
#include "view/widgets/list.h"

void lobby_draw_waiting(const struct match_view *view, struct canvas *canvas);

/* `seats` is the list in which the leader chooses where a bot goes, and whom to remove. */
void lobby_draw(const struct match_view *view, struct list *seats, struct canvas *canvas);

/* Whether this player leads the lobby, and another player has that seat. */
bool lobby_may_remove(const struct client_status *status, int32_t seat);

#endif
