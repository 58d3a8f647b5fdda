/* Learns from a server's hall whether the match on the screen is rated, and the new rating. */
#ifndef REDOUBT_UI_HALL_RATING_NEWS_H
#define REDOUBT_UI_HALL_RATING_NEWS_H

#include "ui/hall/page_poll.h"
#include "view/versus/match_view.h"

/* Start one zeroed. */
struct rating_news {
    struct page_poll latest_match;
    int64_t playing_seconds; /* when the match was last seen in play, since 1970 */
    int64_t told_number;     /* of the latest match whose result was taken */
    int64_t give_up_ms;
    bool is_looking;
};

void rating_news_free(struct rating_news *news);

/* Call it before each event. It fills in `view->rating`, and returns the event's deadline. */
int64_t rating_news_update(struct rating_news *news, const struct app *app,
                           struct match_view *view);

#endif
