/* A solo player's side of being watched: what the hall is told, who watches, and their chat. */
#ifndef REDOUBT_UI_HALL_AUDIENCE_H
#define REDOUBT_UI_HALL_AUDIENCE_H

#include "runtime/local_game.h"
#include "ui/session.h"
#include "view/common/display_text.h"
#include "view/replay/live_chat.h"

/* With no hall, none of its calls does anything. */
struct audience_state {
    const struct app *app;
    const struct hall_status *status; /* NULL with no hall */
    bool is_daily;
    const char *earlier_activity;
    struct live_chat chat;
    struct display_text hint;
    bool can_chat;   /* it stays set, or a reply to one who has just left would be game keys */
    bool was_paused; /* before the line that is being typed */
};

/* Before local_game_start(): has the game published, unless the player has opted out. */
void audience_open(struct audience_state *audience, const struct app *app,
                   struct local_game *local);

/* After local_game_stop(). */
void audience_close(struct audience_state *audience);

/* Each is for the hook of that name in `struct session_hooks`. */
void audience_refresh(struct audience_state *audience, struct session *session);
bool audience_press(struct audience_state *audience, struct session *session, struct key key);
struct focus audience_focus(const struct audience_state *audience, struct focus game);
void audience_draw(const struct audience_state *audience, const struct session *session,
                   struct canvas *canvas);

#endif
