#include "ui/hall/title_news.h"

#include "base/text.h"
#include "runtime/hall_link.h"
#include "store/last_server.h"
#include "store/rejoin_token.h"

enum {
    FIRST_ANSWER_MS = 300,
    VERIFYING_MS = 2000, /* from the end of a match until its result can be asked for */
};

static void read_store(struct title_news *news, const struct app *app)
{
    if (app->host != NULL) {
        struct last_server server;
        last_server_load(&server, &app->store);
        news->seen_seconds = server.seen_seconds;
        struct rejoin_token token;
        news->has_token = rejoin_token_find(&token, &app->store);
    }
}

void title_news_init(struct title_news *news, const struct app *app)
{
    *news = (struct title_news){.latest_match.query = table_query_latest_match()};
    read_store(news, app);
    hall_link_await(app->hall, FIRST_ANSWER_MS);
    ui_attach_hall(app->ui, app->hall);
}

void title_news_free(struct title_news *news)
{
    table_page_free(&news->latest_match.page);
}

static void take_result(struct title_news *news, const struct app *app)
{
    const struct table_page *page = &news->latest_match.page;
    if (page->count > 0 && page->rows[0].played_seconds > news->seen_seconds) {
        text_copy(news->result, sizeof news->result, page->rows[0].text);
        news->seen_seconds = page->rows[0].played_seconds;
        last_server_save(&(struct last_server){.seen_seconds = news->seen_seconds}, &app->store);
    }
}

int64_t title_news_update(struct title_news *news, const struct app *app, struct title_menu *menu)
{
    if (!app_has_hall(app)) {
        bool is_host = hall_link_await(app->hall, 0) == HALL_UNAVAILABLE;
        title_set_server(menu, (struct title_server){.has_match = is_host && news->has_token,
                                                     .offers_return = !news->has_returned});
        return UI_NO_DEADLINE;
    }
    const struct hall_status *status = ui_hall_status(app->ui);
    bool has_match = status->has_match && status->match.phase == PHASE_PLAYING;
    if (news->had_match && !has_match) {
        page_poll_restart(&news->latest_match, VERIFYING_MS);
    }
    news->had_match = has_match;
    int64_t deadline_ms = page_poll_advance(&news->latest_match, app);
    take_result(news, app);
    title_set_server(menu,
                     (struct title_server){status, has_match, !news->has_returned, news->result});
    return deadline_ms;
}

void title_news_come_back(struct title_news *news, const struct app *app, enum title_entry entry)
{
    news->result[0] = '\0';
    news->has_returned |= entry == TITLE_MULTIPLAYER;
    read_store(news, app);
    page_poll_restart(&news->latest_match, 0);
}
