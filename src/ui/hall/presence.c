#include "ui/hall/presence.h"

#include "view/hall/notice.h"

void hall_presence_attach(struct hall_presence *presence, struct hall_link *link)
{
    hall_status_free(&presence->status);
    *presence = (struct hall_presence){.link = link};
    hall_link_copy_status(link, &presence->status);
}

bool hall_presence_update(struct hall_presence *presence, bool is_readable, int64_t now_ms)
{
    bool has_expired = now_ms >= hall_presence_deadline_ms(presence);
    if (has_expired) {
        presence->notice_ends_ms = 0;
    }
    if (!is_readable) {
        return has_expired;
    }
    hall_link_catch_up(presence->link);
    hall_link_copy_status(presence->link, &presence->status);
    presence->has_changed = true;
    for (struct hall_notice notice; hall_link_take_notice(presence->link, &notice);) {
        int32_t duration_ms = hall_notice_duration_ms(&notice);
        if (duration_ms > 0) {
            presence->notice = notice;
            presence->notice_ends_ms = now_ms + duration_ms;
        }
    }
    return true;
}

int64_t hall_presence_deadline_ms(const struct hall_presence *presence)
{
    return presence->notice_ends_ms != 0 ? presence->notice_ends_ms : INT64_MAX;
}

const char *hall_presence_dismissal(const struct hall_presence *presence)
{
    const struct hall_status *status = &presence->status;
    return status->state == HALL_DISMISSED && status->name[0] != '\0' ? status->cause : NULL;
}

void hall_presence_draw(const struct hall_presence *presence, struct canvas *canvas)
{
    if (presence->notice_ends_ms != 0) {
        hall_notice_draw(&presence->notice, canvas);
    }
}
