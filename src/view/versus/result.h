/* The page after a match: who won, each seat's figures, chat, and the rematch. */
#ifndef REDOUBT_VIEW_VERSUS_RESULT_H
#define REDOUBT_VIEW_VERSUS_RESULT_H

#include "view/versus/match_view.h"

/* `board` is the shared one of co-op, or NULL. `wants_rematch` is this player's wish. */
void result_draw(const struct match_view *view, const struct board *board, bool wants_rematch,
                 struct canvas *canvas);

#endif
