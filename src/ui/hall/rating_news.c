#include "ui/hall/rating_news.h"

#include "runtime/hall_link.h"
#include "sys/clock.h"
#include "view/versus/rated.h"

enum {
    FIRST_QUERY_MS = 200, /* after the end, by when a short match has been verified */
    QUERY_INTERVAL_MS = 1500,
    PATIENCE_MS = 60000,
    LAG_SECONDS = 2, /* by which the screen may be behind the server */
};

void rating_news_free(struct rating_news *news)
{
    table_page_free(&news->latest_match.page);
}

/*
 * Until the server has verified this match, the player's latest is an earlier one. Only a kiosk's
 * player is rated, so the two clocks are the same.
 */
static void take_result(struct rating_news *news, struct match_view *view)
{
    const struct table_page *page = &news->latest_match.page;
    if (page->kind != TABLE_LATEST_MATCH || page->count == 0) {
        return;
    }
    const struct table_row *row = &page->rows[0];
    if (row->number > news->told_number &&
        row->played_seconds >= news->playing_seconds - LAG_SECONDS &&
        row->place == view->status->scores.seats[view->status->seat].place) {
        news->told_number = row->number;
        view->rating.is_entered = true;
        view->rating.is_rated = row->is_rated;
        view->rating.rating = row->score;
        view->rating.change = row->rating_change;
    }
}

int64_t rating_news_update(struct rating_news *news, const struct app *app, struct match_view *view)
{
    const struct client_status *status = view->status;
    if (view->hall == NULL || view->setup == NULL) {
        return UI_NO_DEADLINE;
    }

    /* The list of people says who has an account. It is not worth its bytes during play. */
    bool is_in_play = status->lobby.phase == PHASE_PLAYING;
    if (news->is_looking == is_in_play) {
        news->is_looking = !is_in_play;
        hall_link_look(app->hall, news->is_looking);
    }
    if (news->is_looking) {
        rated_note_players(&view->rating, view);
    }
    news->latest_match.query = table_query_latest_match();
    news->latest_match.interval_ms = QUERY_INTERVAL_MS;
    if (status->connection != CONNECTION_FINISHED) {
        view->rating.is_entered = false;
        if (status->connection == CONNECTION_JOINED && !status->is_host_stalled) {
            news->playing_seconds = clock_wall_seconds();
        }
        news->give_up_ms = clock_now_ms() + PATIENCE_MS;
        page_poll_restart(&news->latest_match, FIRST_QUERY_MS);
        return UI_NO_DEADLINE;
    }
    if (view->rating.is_entered || !rated_is_possible(view) || clock_now_ms() > news->give_up_ms) {
        return UI_NO_DEADLINE;
    }
    int64_t deadline_ms = page_poll_advance(&news->latest_match, app);
    take_result(news, view);
    return deadline_ms;
}
