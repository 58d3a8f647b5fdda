/* Whether a match on a server is rated, as far as a client can tell, and what it did to a rating.
 */
#ifndef REDOUBT_VIEW_VERSUS_RATED_H
#define REDOUBT_VIEW_VERSUS_RATED_H

#include "view/versus/match_view.h"
#include "view/widgets/sheet.h"

/* Looks up the players in the hall's list, and remembers them in case they log out. */
void rated_note_players(struct rating_facts *facts, const struct match_view *view);

/* Whether the server may yet give this player a new rating for the match. */
bool rated_is_possible(const struct match_view *view);

/* One line, for the lobby or the result page. False if there is nothing to say, as at a host. */
bool rated_put(const struct match_view *view, struct sheet *sheet);

#endif
