#include "view/menu/account.h"

#include <inttypes.h>
#include <string.h>

#include "base/calendar.h"
#include "base/text.h"
#include "model/lobby.h"
#include "view/menu/title.h"
#include "view/widgets/sheet.h"

enum {
    GREETING_X = 9,
    GREETING_COLUMNS = 62,
    GREETING_TEXT_Y = 8,
    GREETING_LIST_Y = 14,
    GREETING_LIST_ROWS = 4,
    FIELD_X = 14,
    CARD_Y = 2,
    CARD_ROWS = 6,
    LIST_Y = 9,
    LIST_ROWS = 11,
    CODE_ROWS = 13,
    ROW_BYTES = 96,
    SECONDS_PER_MINUTE = 60,
    SECONDS_PER_DAY = 24 * 3600,
};

static const struct {
    const char *label;
    const char *help;
} rows[ACCOUNT_ACTION_COUNT] = {
    [ACCOUNT_LEAVE] = {"Leave", "Nothing has been stored."},
    [ACCOUNT_REGISTER] = {"Your name", "Type a name, or press Enter to keep this one. You can "
                                       "change it later."},
    [ACCOUNT_BE_GUEST] = {"Play as a guest", "A guest can play everything, but is in no table, "
                                             "and keeps nothing after leaving."},
    [ACCOUNT_ENTER_CODE] = {"Join my other account",
                            "If you play here with another key, get a code from its account page "
                            "(in the Hall, or under Multiplayer)."},
    [ACCOUNT_RENAME] = {"Change my name", "Your games, scores and ratings stay yours."},
    [ACCOUNT_ISSUE_CODE] = {"Link another key",
                            "Gives a code with which another computer can play as you."},
    [ACCOUNT_UNLINK] = {NULL, "An unlinked key no longer opens this account."},
};

static int32_t round_up(int32_t seconds, int32_t unit_s)
{
    return (seconds - 1) / unit_s + 1;
}

static void add_row(struct page *page, enum account_action actions[], enum account_action action)
{
    actions[page->list.count++] = action;
}

static void keep_selection(struct list *list)
{
    list->selected = list->selected < list->count ? list->selected : 0;
}

void greeting_set_offer(struct greeting *greeting, const struct newcomer_offer *offer)
{
    struct page *page = &greeting->page;
    greeting->offer = *offer;
    page->list.count = 0;
    if (offer->account_wait_s == 0) {
        add_row(page, greeting->actions, ACCOUNT_REGISTER);
    }
    if (offer->guest_wait_s == 0) {
        add_row(page, greeting->actions, ACCOUNT_BE_GUEST);
    }
    if (offer->has_key) {
        add_row(page, greeting->actions, ACCOUNT_ENTER_CODE);
    }
    add_row(page, greeting->actions, ACCOUNT_LEAVE);
    keep_selection(&page->list);
    greeting->name.limit_characters = MAX_NAME_CHARACTERS;
    if (!greeting->is_touched) {
        text_field_set(&greeting->name, offer->name);
    }
}

static bool is_typing(const struct greeting *greeting)
{
    return greeting->actions[greeting->page.list.selected] == ACCOUNT_REGISTER;
}

struct focus greeting_focus(const struct greeting *greeting)
{
    struct focus focus = list_focus();
    focus.field = is_typing(greeting) ? FOCUS_TEXT : FOCUS_NO_FIELD;
    return focus;
}

enum account_action greeting_press(struct greeting *greeting, const struct settings *settings,
                                   struct key key)
{
    if (is_typing(greeting)) {
        if (key_is_text(key.code) && !greeting->is_touched) {
            text_field_set(&greeting->name, "");
        }
        if (text_field_press(&greeting->name, key)) {
            greeting->is_touched = true;
            greeting->page.error.text[0] = '\0';
            return ACCOUNT_NOTHING;
        }
    }
    int32_t action = page_press(&greeting->page, settings, key);
    if (action != LIST_CHOOSE) {
        return action == LIST_BACK ? ACCOUNT_LEAVE : ACCOUNT_NOTHING;
    }
    if (is_typing(greeting) && greeting->name.text[0] == '\0') {
        text_field_set(&greeting->name, greeting->offer.name);
        greeting->is_touched = false;
        return ACCOUNT_NOTHING;
    }
    /* A click on the field only selects it. */
    return is_typing(greeting) && key.code != INPUT_ENTER
               ? ACCOUNT_NOTHING
               : greeting->actions[greeting->page.list.selected];
}

static void write_wait(struct sheet *sheet, const char *who, int32_t wait_s)
{
    struct pen pen = INK(COLOUR_YELLOW);
    if (wait_s == OFFER_NEVER) {
        sheet_flow(sheet, pen, "This server takes no %s. ", who);
    } else if (wait_s > 0) {
        int32_t minutes = round_up(wait_s, SECONDS_PER_MINUTE);
        sheet_flow(sheet, pen,
                   "This server has taken all the %s that it may in an hour; try again in "
                   "%" PRId32 " minute%s. ",
                   who, minutes, plural(minutes));
    }
}

static void write_welcome(struct sheet *sheet, const struct newcomer_offer *offer)
{
    sheet_put(sheet, BOLD(COLOUR_GOLD), "Welcome. ");
    if (!offer->has_key) {
        sheet_flow(sheet, PLAIN,
                   "This server knows its players by their SSH keys, and you came with none. To "
                   "keep your games and be ranked, run ssh-keygen on your computer, and log in "
                   "again. ");
    } else if (offer->account_wait_s == 0) {
        sheet_flow(sheet, PLAIN,
                   "This server has not seen your SSH key before. From now on it is all that you "
                   "need here: there is no password, and your games wait for you.");
        sheet_end(sheet);
        sheet_end(sheet);
        sheet_flow(sheet, PLAIN, "What should the other players call you?");
    } else {
        write_wait(sheet, "new players", offer->account_wait_s);
    }
    if (offer->account_wait_s != 0 && (!offer->has_key || offer->guest_wait_s != OFFER_NEVER)) {
        write_wait(sheet, "guests", offer->guest_wait_s);
    }
}

static void draw_name_field(const struct greeting *greeting, struct canvas *canvas, struct box list)
{
    struct box box = {list.x + FIELD_X, list.y, MAX_NAME_CHARACTERS + 1, 1};
    struct pen pen = PEN(greeting->is_touched ? COLOUR_WHITE : COLOUR_TAN, COLOUR_BAR, PEN_BOLD);
    canvas_fill(canvas, (struct box){box.x - 1, box.y, box.width + 2, 1}, ' ', pen);
    text_field_draw(&greeting->name, canvas, box, pen, is_typing(greeting));
}

void greeting_draw(struct greeting *greeting, const struct settings *settings,
                   struct canvas *canvas)
{
    struct page *page = &greeting->page;
    struct box area = page_area(canvas);
    title_draw_logo(canvas, area);
    struct sheet sheet = {.canvas = canvas,
                          .box = {area.x + GREETING_X, area.y + GREETING_TEXT_Y, GREETING_COLUMNS,
                                  GREETING_LIST_Y - GREETING_TEXT_Y}};
    write_welcome(&sheet, &greeting->offer);

    struct list_item items[ACCOUNT_MAX_ROWS] = {0};
    for (int32_t i = 0; i < page->list.count; i++) {
        items[i].label = rows[greeting->actions[i]].label;
    }
    struct box list = {area.x + GREETING_X - 2, area.y + GREETING_LIST_Y, GREETING_COLUMNS + 4,
                       GREETING_LIST_ROWS};
    list_draw(&page->list, canvas,
              (struct box){list.x, list.y, FIELD_X + MAX_NAME_CHARACTERS + 2, list.height}, items);
    if (greeting->actions[0] == ACCOUNT_REGISTER) {
        draw_name_field(greeting, canvas, list);
    }
    page->help = rows[greeting->actions[page->list.selected]].help;
    page->choose_hint = "choose";
    page->back_hint = "leave";
    page_draw_foot(page, settings, canvas, list);
    if (is_typing(greeting)) {
        /* The list's hints may name letters, which would be typed. */
        struct box hints = {area.x, area.y + area.height - 1, area.width, 1};
        canvas_fill(canvas, hints, ' ', PLAIN);
        canvas_text(canvas, hints.x + 3, hints.y, FAINT, "Enter play  Down more  Esc leave");
    }
}

void account_page_set(struct account_page *page, const struct account *account)
{
    page->account = *account;
    page->page.list.count = 0;
    if (account->kind == LOGIN_BY_KEY) {
        add_row(&page->page, page->actions, ACCOUNT_RENAME);
        add_row(&page->page, page->actions, ACCOUNT_ISSUE_CODE);
        add_row(&page->page, page->actions, ACCOUNT_ENTER_CODE);
    }
    for (int32_t i = 0; i < account->key_count; i++) {
        add_row(&page->page, page->actions, ACCOUNT_UNLINK);
    }
    keep_selection(&page->page.list);
}

static const struct account_key *key_of_row(const struct account_page *page, int32_t row)
{
    return &page->account.keys[row - (page->page.list.count - page->account.key_count)];
}

const struct account_key *account_page_key(const struct account_page *page)
{
    return key_of_row(page, page->page.list.selected);
}

enum account_action account_page_press(struct account_page *page, const struct settings *settings,
                                       struct key key)
{
    page->news = NULL;
    if (page->code[0] != '\0') {
        /* A click leaves it, since the code is there to be selected and copied. */
        if (key.code == INPUT_ENTER || key.code == INPUT_ESCAPE || key_is_text(key.code)) {
            page->code[0] = '\0';
        }
        return ACCOUNT_NOTHING;
    }
    int32_t action = page_press(&page->page, settings, key);
    if (action != LIST_CHOOSE) {
        return action == LIST_BACK ? ACCOUNT_LEAVE : ACCOUNT_NOTHING;
    }
    enum account_action chosen = page->actions[page->page.list.selected];
    if (chosen == ACCOUNT_RENAME && page->account.rename_wait_s > 0) {
        error_format(&page->page.error, "A name can be changed only %d times in %d days.",
                     ACCOUNT_RENAMES, ACCOUNT_RENAME_DAYS);
    } else if (chosen == ACCOUNT_UNLINK && page->account.key_count == 1) {
        error_format(&page->page.error, "That is your only key. Link another first.");
    }
    return page->page.error.text[0] == '\0' ? chosen : ACCOUNT_NOTHING;
}

static void draw_card(const struct account *account, struct canvas *canvas, struct box window)
{
    static const char *const about[] = {
        [LOGIN_NEWCOMER] = "",
        [LOGIN_BY_KEY] = "The server knows you by the SSH keys below. Keep more than one linked: "
                         "if you lose the last, you lose the account.",
        [LOGIN_BY_NAME] = "Whoever runs this server has chosen your name, and says which keys "
                          "may use it.",
        [LOGIN_GUEST] = "A guest is in no table, and keeps nothing after leaving. For an account, "
                        "log in with an SSH key; ssh-keygen makes one.",
    };
    struct sheet sheet = {.canvas = canvas, .box = box_inside(window)};
    canvas_window(canvas, window, INK(COLOUR_GREY), NULL);
    sheet_line(&sheet, BOLD(COLOUR_GOLD), "%s", account->name);
    sheet_end(&sheet);
    sheet_paragraph(&sheet, PLAIN, about[account->kind]);
}

static void draw_rows(struct account_page *page, struct canvas *canvas, struct box box)
{
    struct list_item items[ACCOUNT_MAX_ROWS] = {0};
    char labels[ACCOUNT_MAX_ROWS][ROW_BYTES];
    char details[ACCOUNT_MAX_ROWS][ROW_BYTES];
    for (int32_t i = 0; i < page->page.list.count; i++) {
        items[i].label = rows[page->actions[i]].label;
        if (page->actions[i] == ACCOUNT_UNLINK) {
            const struct account_key *key = key_of_row(page, i);
            text_format(labels[i], ROW_BYTES, "Key %s", key->fingerprint);
            text_format(details[i], ROW_BYTES, "%s%s", key->is_in_use ? "in use" : "since ",
                        key->is_in_use ? "" : calendar_text(key->added_day).text);
            items[i] = (struct list_item){labels[i], details[i], false};
        } else if (page->actions[i] == ACCOUNT_RENAME && page->account.rename_wait_s > 0) {
            int32_t days = round_up(page->account.rename_wait_s, SECONDS_PER_DAY);
            text_format(details[i], ROW_BYTES, "in %" PRId32 " day%s", days, plural(days));
            items[i].detail = details[i];
            items[i].dimmed = true;
        }
    }
    list_draw(&page->page.list, canvas, box, items);
}

static void draw_code(const char *code, struct canvas *canvas, struct box area)
{
    struct box window = {area.x + 1, area.y + LIST_Y, area.width - 2, CODE_ROWS};
    struct sheet sheet = {.canvas = canvas, .box = box_inside(window)};
    canvas_window(canvas, window, INK(COLOUR_SILVER), "Link another key");
    sheet_flow(&sheet, PLAIN, "Log in with the other key, choose \"%s\", and type this code:",
               rows[ACCOUNT_ENTER_CODE].label);
    sheet_end(&sheet);
    sheet_end(&sheet);
    sheet.column = (sheet.box.width - (int32_t)strlen(code) - 4) / 2;
    sheet_set_cursor(&sheet);
    sheet_line(&sheet, PEN(COLOUR_GOLD, COLOUR_BLACK, PEN_BOLD | PEN_REVERSE), "  %s  ", code);
    sheet_end(&sheet);
    sheet_flow(&sheet, PLAIN,
               "It works once, for %d minutes, even if you log out. That login then takes the "
               "place of this one.",
               ACCOUNT_CODE_MINUTES);
    sheet_end(&sheet);
    sheet_end(&sheet);
    sheet_paragraph(&sheet, INK(COLOUR_YELLOW),
                    "Tell it to nobody: whoever types it can play as you.");
    sheet.row = sheet.box.height - 1;
    sheet_line(&sheet, FAINT, "Enter closes");
}

void account_page_draw(struct account_page *page, const struct settings *settings,
                       struct canvas *canvas)
{
    struct box area = page_area(canvas);
    struct box list = {area.x + 1, area.y + LIST_Y, area.width - 2, LIST_ROWS};
    account_draw_backdrop("", canvas);
    draw_card(&page->account, canvas, (struct box){list.x, area.y + CARD_Y, list.width, CARD_ROWS});
    if (page->code[0] != '\0') {
        draw_code(page->code, canvas, area);
        return;
    }
    if (page->page.list.count > 0) {
        enum account_action action = page->actions[page->page.list.selected];
        draw_rows(page, canvas, list);
        page->page.help = page->news != NULL ? page->news : rows[action].help;
        page->page.choose_hint = action == ACCOUNT_UNLINK ? "unlink" : "choose";
    }
    page_draw_foot(&page->page, settings, canvas, list);
}

void account_draw_backdrop(const char *name, struct canvas *canvas)
{
    page_draw_bar(canvas, page_area(canvas), "ACCOUNT", name);
}
