#include "ui/menu/account.h"

#include "base/text.h"
#include "model/lobby.h"
#include "runtime/hall_link.h"
#include "store/people/account.h"
#include "view/menu/account.h"

/* One of the two screens. */
struct account_screen {
    const struct app *app;
    struct greeting *greeting; /* or NULL */
    struct account_page *page;
};

typedef bool account_change(struct kiosk_login *login, const char *text, struct error *error);

static void draw_backdrop(void *context, struct canvas *canvas)
{
    const struct account_screen *screen = context;
    account_draw_backdrop(screen->app->login->name, canvas);
}

static void make_sentence(struct error *error)
{
    error_format(error, "%c%s.", text_upper(error->text[0]), error->text + 1);
}

/* Asks for a text until `change` takes it, with each refusal shown. False if it is cancelled. */
static bool ask(struct account_screen *screen, struct dialog *dialog, account_change *change)
{
    struct error refusal;
    bool is_changed = false;
    while (!is_changed && ui_run_dialog(screen->app->ui, dialog, draw_backdrop, screen)) {
        is_changed = change(screen->app->login, dialog->text, &refusal);
        if (!is_changed) {
            make_sentence(&refusal);
            dialog->note = refusal.text;
            dialog->is_touched = false;
        }
    }
    dialog->note = NULL;
    return is_changed;
}

static bool ask_for_code(struct account_screen *screen, const char *note)
{
    struct dialog dialog = {.title = "Join my other account", .note = note};
    return ask(screen, &dialog, account_link);
}

static void serve_newcomer(struct account_screen *screen, enum account_action action)
{
    struct kiosk_login *login = screen->app->login;
    struct error refusal;
    if (action == ACCOUNT_ENTER_CODE) {
        ask_for_code(screen, "Type the code that \"Link another key\" gave you.");
    } else if (action == ACCOUNT_REGISTER
                   ? !login_register(login, screen->greeting->name.text, &refusal)
                   : !login_as_guest(login, &refusal)) {
        make_sentence(&refusal);
        screen->greeting->page.error = refusal;
    }
}

bool account_greet(const struct app *app, struct error *error)
{
    struct kiosk_login *login = app->login;
    struct greeting greeting = {0};
    struct account_screen screen = {app, &greeting, NULL};
    while (login->kind == LOGIN_NEWCOMER && !login->key_has_moved) {
        struct newcomer_offer offer;
        if (!login_read_offer(login, &offer, error)) {
            return false;
        }
        greeting_set_offer(&greeting, &offer);
        enum account_action action = ACCOUNT_NOTHING;
        while (action == ACCOUNT_NOTHING && !ui_is_quitting(app->ui)) {
            struct ui_event event =
                ui_next_for(app->ui, greeting_focus(&greeting), UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
            if (event.kind == UI_DRAW) {
                greeting_draw(&greeting, ui_settings(app->ui), event.canvas);
            } else if (event.kind == UI_KEY) {
                action = greeting_press(&greeting, ui_settings(app->ui), event.key);
            }
        }
        if (action == ACCOUNT_NOTHING || action == ACCOUNT_LEAVE) {
            login_log(login, "left", offer.account_wait_s != 0 && offer.has_key ? "limit" : "");
            break;
        }
        serve_newcomer(&screen, action);
    }
    return true;
}

static void rename_player(struct account_screen *screen)
{
    struct error note;
    error_format(&note,
                 "Up to %d letters, digits, - and _. You can change it %d times in %d days, and "
                 "nobody else can take the old one for a month.",
                 MAX_NAME_CHARACTERS, ACCOUNT_RENAMES, ACCOUNT_RENAME_DAYS);
    struct dialog dialog = {.title = "Change my name", .note = note.text};
    if (ask(screen, &dialog, account_rename)) {
        hall_link_reconnect(screen->app->hall);
        screen->page->news = "Your name is changed. A match that has begun keeps the old one.";
    }
}

static void join_other_account(struct account_screen *screen)
{
    const struct account *account = &screen->page->account;
    struct error note;
    error_format(&note,
                 "Type the code that \"Link another key\" gave you there. This key will then open "
                 "that account. The games and scores of %s are not moved, and not lost: %s.",
                 account->name,
                 account->key_count > 1 ? "your other keys still open them"
                                        : "unlink this key there, and it opens them again");
    ask_for_code(screen, note.text);
}

static bool unlink_key(struct account_screen *screen, struct error *error)
{
    static const struct list_item answers[] = {{.label = "Keep it"}, {.label = "Unlink it"}};
    const struct account_key *key = account_page_key(screen->page);
    bool has_former = key->former_name[0] != '\0';
    struct error note;
    error_format(&note, "%s will %s%s.%s", key->fingerprint,
                 has_former ? "again open the account of " : "be a stranger here", key->former_name,
                 key->is_in_use ? " It is the key that you are using now." : "");
    struct dialog dialog = {.title = "Unlink this key?",
                            .note = note.text,
                            .items = answers,
                            .list.count = COUNT_OF(answers)};
    if (!ui_run_dialog(screen->app->ui, &dialog, draw_backdrop, screen) ||
        dialog.list.selected == 0) {
        return true;
    }
    screen->page->news = "The key is unlinked.";
    return account_unlink(screen->app->login, key->fingerprint, error);
}

static void serve_player(struct account_screen *screen, enum account_action action)
{
    struct error refusal;
    char code[ACCOUNT_CODE_BYTES];
    bool went_well = true;
    if (action == ACCOUNT_RENAME) {
        rename_player(screen);
    } else if (action == ACCOUNT_ENTER_CODE) {
        join_other_account(screen);
    } else if (action == ACCOUNT_UNLINK) {
        went_well = unlink_key(screen, &refusal);
    } else {
        went_well = account_issue_code(screen->app->login, code, &refusal);
        text_copy(screen->page->code, sizeof screen->page->code, went_well ? code : "");
    }
    if (!went_well) {
        make_sentence(&refusal);
        screen->page->page.error = refusal;
    }
}

bool account_open(const struct app *app, struct error *error)
{
    if (app->login == NULL) {
        return error_set(error, "accounts are for those who log in to the server by ssh");
    }
    struct account_page page = {0};
    struct account_screen screen = {app, NULL, &page};
    while (!app->login->key_has_moved) {
        struct account account;
        if (!account_read(app->login, &account, error)) {
            return false;
        }
        account_page_set(&page, &account);
        enum account_action action = ACCOUNT_NOTHING;
        while (action == ACCOUNT_NOTHING && !ui_is_quitting(app->ui)) {
            struct ui_event event = ui_next(app->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
            if (event.kind == UI_DRAW) {
                account_page_draw(&page, ui_settings(app->ui), event.canvas);
            } else if (event.kind == UI_KEY) {
                action = account_page_press(&page, ui_settings(app->ui), event.key);
            }
        }
        if (action == ACCOUNT_NOTHING || action == ACCOUNT_LEAVE) {
            return true;
        }
        serve_player(&screen, action);
    }
    ui_quit(app->ui);
    return true;
}
