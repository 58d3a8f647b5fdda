/*
 * What a player must notice in the middle of play: pauses, stalls, absences, chat, and who sends
 * what. It is written in the game's log, or drawn over an edge of the board.
 */
#ifndef REDOUBT_VIEW_VERSUS_ALERTS_H
#define REDOUBT_VIEW_VERSUS_ALERTS_H

#include "view/game/screen.h"
#include "view/versus/match_view.h"

/* What has been reported so far, so that each thing is reported once. */
struct match_alerts {
    int64_t chat_total;
    int32_t chat_end_ticks[CHAT_KEPT_LINES]; /* until which each line stays over the board */
    int32_t target;
    int32_t pulse;
};

/* For a match that has not begun. */
struct match_alerts match_alerts_new(void);

/* `game` is the screen on show, or NULL. */
void match_alerts_read_chat(struct match_alerts *alerts, const struct match_view *view,
                            struct game_screen *game);

/* `game` has the player's own board, in a ring or a team. */
void match_alerts_log_sends(struct match_alerts *alerts, const struct match_view *view,
                            struct game_screen *game);

/*
 * Both keep away from the canvas's cursor. The first draws what holds up the match, and who is
 * absent of the friends, the neighbours and `watched`, and takes its rows from `board`. The second
 * draws what friends have just said; or with `shows_all`, the latest chat of any kind.
 */
void match_alerts_draw_waits(const struct match_view *view, int32_t watched, struct canvas *canvas,
                             struct box *board);
void match_alerts_draw_chat(const struct match_alerts *alerts, const struct match_view *view,
                            bool shows_all, struct canvas *canvas, struct box board);

#endif
