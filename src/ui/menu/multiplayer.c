/* Runs the multiplayer menu and its forms, and hosts or joins the match that they describe. */
#include "view/menu/multiplayer.h"

#include <stdlib.h>

#include "base/text.h"
#include "runtime/background_host.h"
#include "runtime/resume_file.h"
#include "store/last_server.h"
#include "ui/hall/hall.h"
#include "ui/join.h"
#include "ui/menu/account.h"
#include "ui/menu/pages.h"
#include "ui/versus.h"

struct multiplayer {
    const struct app *app;
    struct form menu;
    struct rejoin_token token;
    char stopped_game[SUMMARY_NAME_BYTES]; /* the replay of a match that can be resumed */
    struct last_server server;
    struct match_form match;
};

static void offer_choices(struct multiplayer *multiplayer)
{
    const struct app *app = multiplayer->app;
    bool is_kiosk = ui_is_kiosk(app->ui);
    if (app->has_store && !is_kiosk) {
        last_server_load(&multiplayer->server, &app->store);
    }
    struct multiplayer_offer offer = {
        .server = multiplayer->server.address[0] != '\0' ? multiplayer->server.address : NULL,
        .is_kiosk = is_kiosk,
        .has_kiosk_host = app->host != NULL,
        .can_return = app->has_store && rejoin_token_find(&multiplayer->token, &app->store),
        .can_resume =
            app->has_store && !is_kiosk && saved_match_find(&app->store, multiplayer->stopped_game),
    };
    multiplayer_menu_init(&multiplayer->menu, offer);
}

static bool join(const struct multiplayer *multiplayer, const char *address,
                 struct client_options client, struct error *error)
{
    struct client_status status;
    return join_match(multiplayer->app, address, client, &status, error);
}

/* Opens the hall if the address is a server's, and otherwise joins. Only a host has a password. */
static bool visit(struct multiplayer *multiplayer, const char *address,
                  struct client_options client, struct error *error)
{
    struct app app = *multiplayer->app;
    struct joined_hall hall = {0};
    bool has_password = client.password != NULL && client.password[0] != '\0';
    if (!has_password && !join_hall(&hall, &app, address, client.name, error)) {
        return false;
    }
    if (hall.link == NULL) {
        return join(multiplayer, address, client, error);
    }
    struct last_server server = {0};
    text_copy(server.address, sizeof server.address, address);
    text_copy(server.name, sizeof server.name, client.name);
    if (app.has_store) {
        last_server_save(&server, &app.store);
    }
    app.hall = hall.link;
    ui_attach_hall(app.ui, hall.link);
    bool went_well =
        hall_run(&app, (struct hall_visit){.address = address, .name = client.name}, error);
    ui_attach_hall(app.ui, NULL);
    joined_hall_close(&hall);
    return went_well;
}

/* The host writes the replay in case the player has left by then; both use the one name. */
static bool join_own_host(const struct app *app, const struct background_host *host,
                          struct client_options client, struct error *error)
{
    struct replay_download download = {0};
    text_copy(download.game, sizeof download.game, host->replay_name);
    struct versus_options versus = {
        {.address = host->address, .client = client}, &download, host->is_public};
    struct client_status status;
    return versus_run(app, &versus, &status, error);
}

static bool host_or_join(struct multiplayer *multiplayer, struct error *error)
{
    const struct match_form *form = &multiplayer->match;
    bool is_hosting = form->purpose == PURPOSE_HOST;
    struct client_options client = {
        .name = form->name.text,
        .password = form->password.text,
        .role = form->spectates && !is_hosting ? JOIN_AS_SPECTATE : JOIN_AS_ANY,
    };
    if (!is_hosting) {
        return visit(multiplayer, form->address.text, client, error);
    }
    struct setup setup = match_form_setup(form);
    struct background_host host = {
        .setup = &setup,
        .bots = form->bots,
        .is_public = form->is_public,
        .port = form->port.text,
        .password = form->password.text,
        .content = multiplayer->app->content,
        .store = app_store(multiplayer->app),
    };
    return background_host_start(&host, error) &&
           join_own_host(multiplayer->app, &host, client, error);
}

/* The player gets their seat back by their rejoin token, and without one can only watch. */
static bool resume(const struct multiplayer *multiplayer, struct error *error)
{
    const struct app *app = multiplayer->app;
    struct background_host host = {.store = &app->store};
    text_copy(host.replay_name, sizeof host.replay_name, multiplayer->stopped_game);
    const char *name = multiplayer->token.name;
    struct client_options client = {.name = name[0] != '\0' ? name : multiplayer->match.name.text,
                                    .role = JOIN_AS_ANY};
    return background_host_resume(&host, error) && join_own_host(app, &host, client, error);
}

/* Stays on the form after a failure, so that the player can correct a typing mistake. */
static bool run_form(struct multiplayer *multiplayer, bool is_hosting, struct error *error)
{
    struct ui *ui = multiplayer->app->ui;
    struct content_loader loader = {0}; /* stays empty for joining: the host sends its own */
    if (is_hosting && !content_files_load(&loader, multiplayer->app->content, error)) {
        return false;
    }
    match_form_begin(&multiplayer->match, is_hosting ? PURPOSE_HOST : PURPOSE_JOIN,
                     &loader.content);
    enum form_outcome outcome = FORM_UNCHANGED;
    while (outcome != FORM_ACCEPTED && outcome != FORM_CLOSED && !ui_is_quitting(ui)) {
        struct ui_event event =
            ui_next_for(ui, form_focus(&multiplayer->match.form), UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            match_form_draw(&multiplayer->match, ui_settings(ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            outcome = match_form_press(&multiplayer->match, ui_settings(ui), event.key);
        }
        if (outcome == FORM_ACCEPTED &&
            !host_or_join(multiplayer, &multiplayer->match.form.page.error)) {
            outcome = FORM_UNCHANGED;
        }
    }
    content_loader_free(&loader);
    return true;
}

static void choose(struct multiplayer *multiplayer, enum multiplayer_choice choice)
{
    const struct app *app = multiplayer->app;
    struct client_options client = {
        .name =
            choice == MULTIPLAYER_RETURN ? multiplayer->token.name : multiplayer->match.name.text,
        .password = getenv(PASSWORD_VARIABLE),
        .role = choice == MULTIPLAYER_WATCH ? JOIN_AS_SPECTATE
                : ui_is_kiosk(app->ui)      ? JOIN_AS_ANY
                                            : JOIN_AS_RETURN,
    };
    struct error error;
    bool went_well;
    enum match_sides sides;
    if (multiplayer_choice_hosts(choice, &sides)) {
        match_form_set_sides(&multiplayer->match, sides);
        went_well = run_form(multiplayer, true, &error);
    } else if (choice == MULTIPLAYER_JOIN) {
        went_well = run_form(multiplayer, false, &error);
    } else if (choice == MULTIPLAYER_RESUME) {
        went_well = resume(multiplayer, &error);
    } else if (choice == MULTIPLAYER_HALL) {
        client = (struct client_options){.name = multiplayer->server.name};
        went_well = visit(multiplayer, multiplayer->server.address, client, &error);
    } else if (choice == MULTIPLAYER_ACCOUNT) {
        went_well = account_open(app, &error);
    } else {
        const char *address = ui_is_kiosk(app->ui) ? app->host : multiplayer->token.address;
        went_well = join(multiplayer, address, client, &error);
    }
    offer_choices(multiplayer);
    if (!went_well) {
        multiplayer->menu.page.error = error;
    }
}

/* Each failure is shown on the page that led to it. */
static void run_menu(const struct app *app, bool returns)
{
    struct multiplayer multiplayer = {.app = app};
    char name[ROSTER_NAME_BYTES];
    client_thread_default_name(name);
    match_form_init(&multiplayer.match, ui_is_kiosk(app->ui) ? app_player_name(app) : name,
                    DEFAULT_PORT);
    offer_choices(&multiplayer);
    if (returns && multiplayer.token.name[0] != '\0') {
        choose(&multiplayer, MULTIPLAYER_RETURN);
    }
    enum form_outcome outcome = FORM_UNCHANGED;
    while (outcome != FORM_CLOSED && !ui_is_quitting(app->ui)) {
        struct ui_event event = ui_next(app->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            multiplayer_menu_draw(&multiplayer.menu, ui_settings(app->ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            outcome = form_press(&multiplayer.menu, ui_settings(app->ui), event.key);
            if (outcome == FORM_ACCEPTED) {
                choose(&multiplayer, (enum multiplayer_choice)form_selected(&multiplayer.menu));
            }
        }
    }
}

static bool open_hall_or_menu(const struct app *app, bool returns, struct error *error)
{
    if (app_has_hall(app)) {
        return hall_run(app, (struct hall_visit){.address = app->host, .returns = returns}, error);
    }
    run_menu(app, returns);
    return true;
}

bool multiplayer_open(const struct app *app, struct error *error)
{
    return open_hall_or_menu(app, false, error);
}

bool multiplayer_return(const struct app *app, struct error *error)
{
    return open_hall_or_menu(app, true, error);
}
