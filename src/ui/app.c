/* `struct app`, of ui.h: what the screens of one run share, and when the terminal is opened. */
#include "model/server/hall.h"
#include "store/people/login.h"
#include "sys/clock.h"
#include "sys/stream.h"
#include "ui/ui.h"

/* Without a terminal the work goes on, and that is reported after any fault that the work finds. */
static bool report_app_work(void *context, const char *unit, int64_t done, int64_t total)
{
    struct app *app = context;
    struct error reported_later;
    if (app->ui == NULL && app->work_start_ms == 0) {
        app->work_start_ms = clock_now_ms();
    } else if (app->ui == NULL && clock_now_ms() - app->work_start_ms >= UI_QUIET_WORK_MS) {
        app->work_start_ms = INT64_MAX;
        app_open_terminal(app, &reported_later);
    }
    return app->ui == NULL || ui_report_work(app->ui, unit, done, total);
}

void app_init(struct app *app)
{
    *app = (struct app){.progress = {report_app_work, app}};
}

bool app_open_terminal(struct app *app, struct error *error)
{
    if (app->ui == NULL && streams_leave_terminal(error)) {
        struct ui_options options = {.painter = app->painter, .content = app->content};
        app->ui = ui_open(&options, error);
    }
    return app->ui != NULL;
}

bool app_close_terminal(struct app *app)
{
    bool has_stopped_work = app->ui != NULL && ui_has_stopped_work(app->ui);
    if (app->ui != NULL) {
        ui_close(app->ui);
        app->ui = NULL;
    }
    return has_stopped_work;
}

const char *app_player_name(const struct app *app)
{
    if (app->login == NULL) {
        return NULL;
    }
    /* The server hears of an admin's rename, and the kiosk does not. */
    const struct hall_status *hall = ui_hall_status(app->ui);
    bool is_known = hall != NULL && hall->state == HALL_OPEN && hall->kind != PERSON_VISITOR;
    return is_known ? hall->name : app->login->name;
}

bool app_has_hall(const struct app *app)
{
    const struct hall_status *status = ui_hall_status(app->ui);
    return status != NULL && status->name[0] != '\0' && status->state != HALL_UNAVAILABLE;
}
