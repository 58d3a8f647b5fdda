/* The lobby's selection and keys, and what they would do. */
#ifndef REDOUBT_VIEW_VERSUS_LOBBY_H
#define REDOUBT_VIEW_VERSUS_LOBBY_H

#include "view/versus/match_view.h"
#include "view/widgets/list.h"

/* Zeroed, it is new. */
struct lobby_page {
    struct list seats;        /* by match_view_seat_at() */
    char commander[ID_BYTES]; /* this player's choice in co-op; empty for the game's own */

    /* As last refreshed. */
    int32_t own_seat;
    char selected_name[ROSTER_NAME_BYTES];

    struct box rows[MAX_SEATS]; /* as last drawn, by position */
};

/* After each change of status. True if someone else now has the selected seat. */
bool lobby_refresh(struct lobby_page *page, const struct match_view *view);

/* For any key but that of chat. */
struct versus_request lobby_press(struct lobby_page *page, const struct match_view *view,
                                  struct key key);

bool lobby_is_leader(const struct client_status *status);

/* Whether this player leads the lobby, and another player has that seat. */
bool lobby_may_remove(const struct client_status *status, int32_t seat);

int32_t lobby_selected_seat(const struct lobby_page *page, const struct match_view *view);

/* The selected seat if it can be taken, or else the next such outside the own team; or NONE. */
int32_t lobby_seat_to_take(const struct lobby_page *page, const struct match_view *view);

/* Whom this player will play; NONE in a game without commanders. */
int32_t lobby_commander(const struct lobby_page *page, const struct match_view *view);
bool lobby_may_choose_commander(const struct lobby_page *page, const struct match_view *view);

#endif
