/* Runs the multiplayer menu and its forms, and hosts or joins the match that they describe. */
#include "view/menu/multiplayer.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "runtime/background_host.h"
#include "runtime/resume_file.h"
#include "ui/menu/pages.h"
#include "ui/versus.h"

struct multiplayer {
    const struct app *app;
    struct form menu;
    struct rejoin_token token;
    char stopped_game[SUMMARY_NAME_BYTES]; /* the replay of a match that can be resumed */
    struct match_form match;
};

static void offer_choices(struct multiplayer *multiplayer)
{
    const struct app *app = multiplayer->app;
    bool is_kiosk = ui_is_kiosk(app->ui);
    struct multiplayer_offer offer = {
        .is_kiosk = is_kiosk,
        .has_kiosk_host = app->host != NULL,
        .can_return = app->has_store && rejoin_token_find(&multiplayer->token, &app->store),
        .can_resume =
            app->has_store && !is_kiosk && saved_match_find(&app->store, multiplayer->stopped_game),
    };
    multiplayer_menu_init(&multiplayer->menu, offer);
}

struct login {
    struct tunnel_url url;
    struct client_thread_options *options;
    struct error *error;
};

static void log_in(void *context)
{
    struct login *login = context;
    dprintf(STDOUT_FILENO, "Connecting to %s\n", login->url.text);
    client_thread_log_in(login->options, &login->url,
                         (struct tunnel_echo){.descriptor = STDOUT_FILENO}, login->error);
}

/* A kiosk starts no program, so there no address is a URL. */
static bool find_host(const struct app *app, struct client_thread_options *options,
                      const char *address, struct error *error)
{
    if (ui_is_kiosk(app->ui) || !tunnel_is_url(address)) {
        return (ui_is_kiosk(app->ui) || tunnel_check_no_user(address, error)) &&
               address_parse(&options->address, address, DEFAULT_PORT, error);
    }
    struct login login = {.options = options, .error = error};
    if (tunnel_url_parse(&login.url, address, DEFAULT_PORT, error)) {
        options->store = app_store(app);
        ui_lend_terminal(app->ui, log_in, &login);
    }
    return options->tunnel != NULL;
}

static bool join(const struct multiplayer *multiplayer, const char *address,
                 struct client_options client, struct error *error)
{
    struct versus_options versus = {.options.client = client,
                                    .download = &(struct replay_download){0}};
    struct client_status status;
    bool went_well = find_host(multiplayer->app, &versus.options, address, error) &&
                     versus_run(multiplayer->app, &versus, &status, error);
    tunnel_close(versus.options.tunnel);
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

static bool host_or_join(const struct multiplayer *multiplayer, struct error *error)
{
    const struct match_form *form = &multiplayer->match;
    struct client_options client = {
        .name = form->name.text,
        .password = form->password.text,
        .role = form->spectates && !form->is_hosting ? JOIN_AS_SPECTATE : JOIN_AS_ANY,
    };
    if (!form->is_hosting) {
        return join(multiplayer, form->address.text, client, error);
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
    match_form_begin(&multiplayer->match, is_hosting, &loader.content);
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
    } else {
        const char *address = ui_is_kiosk(app->ui) ? app->host : multiplayer->token.address;
        went_well = join(multiplayer, address, client, &error);
    }
    offer_choices(multiplayer);
    if (!went_well) {
        multiplayer->menu.page.error = error;
    }
}

bool multiplayer_open(const struct app *app, struct error *error)
{
    (void)error; /* each failure is shown on the page that led to it */
    struct multiplayer multiplayer = {.app = app};
    char name[ROSTER_NAME_BYTES];
    client_thread_default_name(name);
    match_form_init(&multiplayer.match, ui_is_kiosk(app->ui) ? app_player_name(app) : name,
                    DEFAULT_PORT);
    offer_choices(&multiplayer);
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
    return true;
}
