/* The UI's end of a link to a hall, which it serves under every screen. Only ui.c uses it. */
#ifndef REDOUBT_UI_HALL_PRESENCE_H
#define REDOUBT_UI_HALL_PRESENCE_H

#include "runtime/hall_link.h"
#include "view/widgets/canvas.h"

/* Zeroed, it has no link. */
struct hall_presence {
    struct hall_link *link; /* borrowed */
    struct hall_status status;
    bool has_changed; /* since the UI cleared this */
    struct hall_notice notice;
    int64_t notice_ends_ms; /* 0 if none shows */
};

/* Forgets all of the last link. NULL frees it. */
void hall_presence_attach(struct hall_presence *presence, struct hall_link *link);

/* Call it after each sleep. Returns whether the screen should be drawn again. */
bool hall_presence_update(struct hall_presence *presence, bool is_readable, int64_t now_ms);
int64_t hall_presence_deadline_ms(const struct hall_presence *presence);

/* Why the server, having let the player in, has sent them away; or NULL. */
const char *hall_presence_dismissal(const struct hall_presence *presence);

void hall_presence_draw(const struct hall_presence *presence, struct canvas *canvas);

#endif
