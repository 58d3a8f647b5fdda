#include "ui/hall/page_poll.h"

#include "runtime/hall_link.h"
#include "sys/clock.h"

enum {
    RETRY_MS = 3000,
};

static void take_answer(struct page_poll *poll, struct hall_link *link)
{
    struct buffer answer = {0};
    enum query_state state = hall_link_take_answer(link, &answer, NULL);
    if (state == QUERY_ANSWERED) {
        table_page_read(&poll->page, answer.bytes, answer.length);
        page_poll_restart(poll, poll->interval_ms);
        poll->due_ms = poll->interval_ms > 0 ? poll->due_ms : UI_NO_DEADLINE;
    } else if (state != QUERY_WAITING) {
        page_poll_restart(poll, RETRY_MS);
    }
    buffer_free(&answer);
}

int64_t page_poll_advance(struct page_poll *poll, const struct app *app)
{
    if (poll->is_waiting) {
        take_answer(poll, app->hall);
    }
    if (poll->is_waiting || ui_hall_status(app->ui)->state != HALL_OPEN) {
        return UI_NO_DEADLINE;
    }
    if (clock_now_ms() < poll->due_ms) {
        return poll->due_ms;
    }
    struct buffer query = {0};
    table_query_write(&poll->query, &query);
    hall_link_query(app->hall, query.bytes, query.length);
    buffer_free(&query);
    poll->is_waiting = true;
    return UI_NO_DEADLINE;
}

void page_poll_restart(struct page_poll *poll, int32_t delay_ms)
{
    poll->is_waiting = false;
    poll->due_ms = clock_now_ms() + delay_ms;
}
