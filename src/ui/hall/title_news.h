/* What a kiosk's title tells of its server: who is on, and the player's running or last match. */
#ifndef REDOUBT_UI_HALL_TITLE_NEWS_H
#define REDOUBT_UI_HALL_TITLE_NEWS_H

#include "ui/hall/page_poll.h"
#include "view/menu/title.h"

struct title_news {
    struct page_poll latest_match;
    int64_t seen_seconds;          /* results up to this time have been told */
    char result[TABLE_TEXT_BYTES]; /* of a match that ended without the player; or empty */
    bool had_match;
    bool has_token;    /* of a seat at a host that is no server */
    bool has_returned; /* since the login */
};

/* Waits a moment for the server, so that the first frame is the right one. */
void title_news_init(struct title_news *news, const struct app *app);
void title_news_free(struct title_news *news);

/* Call it before each event. Returns the deadline for that event. */
int64_t title_news_update(struct title_news *news, const struct app *app, struct title_menu *menu);

/* Call it when the screens of an entry have closed. */
void title_news_come_back(struct title_news *news, const struct app *app, enum title_entry entry);

#endif
