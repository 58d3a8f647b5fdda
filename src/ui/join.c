#include "ui/join.h"

#include <stdio.h>
#include <unistd.h>

#include "sys/clock.h"
#include "ui/versus.h"

enum {
    HALL_WAIT_SECONDS = 10,
    HALL_POLL_MS = 20,
};

/* Of ssh, for a match or else for a hall. */
struct login {
    struct tunnel_url url;
    struct client_thread_options *match;
    struct hall_link_options *hall;
    bool went_well;
    struct error *error;
};

static void log_in(void *context)
{
    struct login *login = context;
    struct tunnel_echo echo = {.descriptor = STDOUT_FILENO};
    dprintf(STDOUT_FILENO, "Connecting to %s for %s\n", login->url.text,
            login->match != NULL ? "the match" : "its hall, if it has one");
    login->went_well = login->match != NULL
                           ? client_thread_log_in(login->match, &login->url, echo, login->error)
                           : hall_link_log_in(login->hall, &login->url, echo, login->error);
}

/* A kiosk starts no program, so there no address is a URL. */
static bool find_host(const struct app *app, const char *text, struct address *address,
                      struct login login)
{
    if (ui_is_kiosk(app->ui) || !tunnel_is_url(text)) {
        return (ui_is_kiosk(app->ui) || tunnel_check_no_user(text, login.error)) &&
               address_parse(address, text, DEFAULT_PORT, login.error);
    }
    if (tunnel_url_parse(&login.url, text, DEFAULT_PORT, login.error)) {
        ui_lend_terminal(app->ui, log_in, &login);
    }
    return login.went_well;
}

bool join_match(const struct app *app, const char *address, struct client_options client,
                struct client_status *status, struct error *error)
{
    client.pass = app->pass;
    struct versus_options versus = {.options = {.client = client, .store = app_store(app)},
                                    .download = &(struct replay_download){0}};
    struct login login = {.match = &versus.options, .error = error};
    bool went_well = find_host(app, address, &versus.options.address, login) &&
                     versus_run(app, &versus, status, error);
    tunnel_close(versus.options.tunnel);
    return went_well;
}

/* False if the player has stopped it. */
static bool await_answer(const struct app *app, struct hall_link *link)
{
    int64_t start_ms = clock_now_ms();
    int64_t seconds = 0;
    while (seconds < HALL_WAIT_SECONDS && hall_link_await(link, HALL_POLL_MS) == HALL_CONNECTING) {
        seconds = (clock_now_ms() - start_ms) / CLOCK_MS_PER_SECOND;
        if (!progress_report(&app->progress, "s without an answer", seconds, HALL_WAIT_SECONDS)) {
            return false;
        }
    }
    return true;
}

bool join_hall(struct joined_hall *hall, const struct app *app, const char *address,
               const char *name, struct error *error)
{
    struct hall_link_options options = {.name = name};
    bool is_found =
        client_thread_check_name(name, error) &&
        find_host(app, address, &options.address, (struct login){.hall = &options, .error = error});
    *hall = (struct joined_hall){is_found ? hall_link_open(&options, error) : NULL, options.tunnel};
    bool went_well = hall->link != NULL && (await_answer(app, hall->link) ||
                                            error_set(error, "%s has not answered", address));
    if (hall_link_await(hall->link, 0) != HALL_OPEN || !went_well) {
        joined_hall_close(hall);
    }
    return went_well;
}

void joined_hall_close(struct joined_hall *hall)
{
    hall_link_close(hall->link);
    tunnel_close(hall->tunnel);
    *hall = (struct joined_hall){0};
}
