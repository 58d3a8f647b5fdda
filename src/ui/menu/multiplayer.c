#include "ui/menu/multiplayer.h"

#include <stdlib.h>

#include "base/text.h"
#include "runtime/background_host.h"
#include "ui/versus.h"
#include "view/versus/form.h"
#include "view/versus/primer.h"

enum choice {
    CHOICE_RETURN,
    CHOICE_HOST,
    CHOICE_JOIN,
    CHOICE_PLAY, /* at a kiosk's host */
    CHOICE_WATCH,
    CHOICE_COUNT,
};

static const struct {
    const char *label;
    const char *about;
} choices[CHOICE_COUNT] = {
    [CHOICE_RETURN] = {"Return to your match", "A bot has held your board since you left."},
    [CHOICE_HOST] = {"Host a match", "For 2 to 16: friends, bots or both."},
    [CHOICE_JOIN] = {"Join a match", "Take a seat at someone else's host, or only watch."},
    [CHOICE_PLAY] = {"Play", "Take a seat here. If a match is under way, you watch it to its end."},
    [CHOICE_WATCH] = {"Watch", "Look at any board of the match under way."},
};

struct hall {
    const struct user *user;
    struct page page;
    struct list_item items[CHOICE_COUNT];
    enum choice offered[CHOICE_COUNT];
    struct rejoin_token rejoin;
    struct match_form form;
};

static void offer(struct hall *hall, enum choice choice)
{
    int32_t index = hall->page.list.count++;
    hall->offered[index] = choice;
    hall->items[index] = (struct list_item){.label = choices[choice].label};
}

static void survey(struct hall *hall)
{
    const struct user *user = hall->user;
    hall->page.list = (struct list){0};
    if (ui_is_kiosk(user->ui) && user->host == NULL) {
        return;
    }
    bool has_rejoin_token = user->has_store && rejoin_token_find(&hall->rejoin, &user->store);
    if (has_rejoin_token) {
        offer(hall, CHOICE_RETURN);
    }
    if (!ui_is_kiosk(user->ui)) {
        offer(hall, CHOICE_HOST);
        offer(hall, CHOICE_JOIN);
        return;
    }
    if (!has_rejoin_token) {
        offer(hall, CHOICE_PLAY);
    }
    offer(hall, CHOICE_WATCH);
}

static bool join(const struct hall *hall, const char *address, struct client_options client,
                 struct error *error)
{
    struct versus_plan plan = {.options.client = client, .copy = &(struct replay_download){0}};
    struct client_status status;
    return address_parse(&plan.options.address, address, DEFAULT_PORT, error) &&
           versus_run(hall->user, &plan, &status, error);
}

static bool obey_form(const struct hall *hall, struct error *error)
{
    const struct match_form *form = &hall->form;
    struct client_options client = {
        .name = form->name.text,
        .password = form->password.text,
        .role = form->spectates && !form->is_hosting ? JOIN_AS_SPECTATE : JOIN_AS_ANY,
    };
    if (!form->is_hosting) {
        return join(hall, form->address.text, client, error);
    }
    struct background_host host = {
        .mode = form->mode,
        .difficulty = form->difficulty,
        .seats = form->seats,
        .bots = form->bots,
        .is_public = form->is_public,
        .port = form->port.text,
        .password = form->password.text,
        .store = user_store(hall->user),
    };
    if (!background_host_start(&host, error)) {
        return false;
    }

    /* The host writes the replay in case the player has left by then; both use the one name. */
    struct replay_download copy = {0};
    text_copy(copy.game, sizeof copy.game, host.replay_name);
    struct versus_plan plan = {{.address = host.address, .client = client}, &copy, host.is_public};
    struct client_status status;
    return versus_run(hall->user, &plan, &status, error);
}

/* Stays on the form after a failure, so that a typing mistake costs no more than itself. */
static void fill_form(struct hall *hall, bool is_hosting)
{
    struct ui *ui = hall->user->ui;
    match_form_begin(&hall->form, is_hosting);
    enum match_form_outcome outcome = MATCH_FORM_OPEN;
    while (outcome == MATCH_FORM_OPEN && !ui_is_quitting(ui)) {
        struct ui_event event = ui_next(ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            match_form_draw(&hall->form, ui_settings(ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            outcome = match_form_press(&hall->form, ui_settings(ui), event.key);
        }
        if (outcome == MATCH_FORM_ACCEPTED && !obey_form(hall, &hall->form.page.error)) {
            outcome = MATCH_FORM_OPEN;
        }
    }
}

static void choose(struct hall *hall, enum choice choice)
{
    const struct user *user = hall->user;
    struct client_options client = {
        .name = choice == CHOICE_RETURN ? hall->rejoin.name : hall->form.name.text,
        .password = getenv(PASSWORD_VARIABLE),
        .role = choice == CHOICE_WATCH  ? JOIN_AS_SPECTATE
                : ui_is_kiosk(user->ui) ? JOIN_AS_ANY
                                        : JOIN_AS_RETURN,
    };
    struct error error;
    if (choice == CHOICE_HOST || choice == CHOICE_JOIN) {
        fill_form(hall, choice == CHOICE_HOST);
    } else if (!join(hall, ui_is_kiosk(user->ui) ? user->host : hall->rejoin.address, client,
                     &error)) {
        hall->page.error = error;
    }
    survey(hall);
}

bool multiplayer_open(const struct user *user, struct error *error)
{
    (void)error; /* each failure is shown on the page that led to it */
    struct hall hall = {
        .user = user,
        .page = {.title = "MULTIPLAYER",
                 .is_narrow = true,
                 .when_empty = "This server has no host for matches.",
                 .choose_hint = "choose"},
    };
    struct page *page = &hall.page;
    page->items = hall.items;
    char name[ROSTER_NAME_BYTES];
    client_thread_default_name(name);
    match_form_init(&hall.form, ui_is_kiosk(user->ui) ? user->store.player : name, DEFAULT_PORT);
    survey(&hall);
    for (int32_t action = KEYMAP_NO_ACTION; action != LIST_BACK && !ui_is_quitting(user->ui);) {
        struct ui_event event = ui_next(user->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            page->help =
                page->list.count > 0 ? choices[hall.offered[page->list.selected]].about : NULL;
            page_draw(page, ui_settings(user->ui), event.canvas);
            if (page->list.count > 0) {
                primer_draw_ring(event.canvas);
                primer_draw_rules(ui_settings(user->ui), event.canvas);
            }
        } else if (event.kind == UI_KEY) {
            page->error.text[0] = '\0';
            action = list_press(&page->list, ui_settings(user->ui), event.key);
            if (action == LIST_CHOOSE) {
                choose(&hall, hall.offered[page->list.selected]);
            }
        }
    }
    return true;
}
