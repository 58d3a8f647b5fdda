/* A kiosk's greeting of a newcomer, and its page for a player's name and keys. */
#ifndef REDOUBT_VIEW_MENU_ACCOUNT_H
#define REDOUBT_VIEW_MENU_ACCOUNT_H

#include "model/server/account.h"
#include "view/widgets/page.h"
#include "view/widgets/text_field.h"

enum account_action {
    ACCOUNT_NOTHING,
    ACCOUNT_LEAVE,
    ACCOUNT_REGISTER, /* under the name that was typed */
    ACCOUNT_BE_GUEST,
    ACCOUNT_ENTER_CODE,
    ACCOUNT_RENAME,
    ACCOUNT_ISSUE_CODE,
    ACCOUNT_UNLINK, /* the selected key */
    ACCOUNT_ACTION_COUNT,
};

enum {
    ACCOUNT_MAX_ROWS = ACCOUNT_ACTION_COUNT + ACCOUNT_MAX_KEYS,
};

/* Zeroed at first. A failure is shown by setting the page's error. */
struct greeting {
    struct page page;
    enum account_action actions[ACCOUNT_MAX_ROWS]; /* by row */
    struct newcomer_offer offer;
    struct text_field name;
    bool is_touched; /* until then the name is a suggestion, which typing replaces */
};

/* Before the first key, and whenever the offer may have changed. */
void greeting_set_offer(struct greeting *greeting, const struct newcomer_offer *offer);
struct focus greeting_focus(const struct greeting *greeting);
enum account_action greeting_press(struct greeting *greeting, const struct settings *settings,
                                   struct key key);
void greeting_draw(struct greeting *greeting, const struct settings *settings,
                   struct canvas *canvas);

/* Likewise. */
struct account_page {
    struct page page;
    enum account_action actions[ACCOUNT_MAX_ROWS];
    struct account account;
    const char *news; /* borrowed; shown in place of the help until the next key; or NULL */
    char code[ACCOUNT_CODE_BYTES]; /* shown in a window, until a key closes it; or empty */
};

void account_page_set(struct account_page *page, const struct account *account);
enum account_action account_page_press(struct account_page *page, const struct settings *settings,
                                       struct key key);

/* After ACCOUNT_UNLINK. */
const struct account_key *account_page_key(const struct account_page *page);

void account_page_draw(struct account_page *page, const struct settings *settings,
                       struct canvas *canvas);

/* What is behind a dialog of either screen. */
void account_draw_backdrop(const char *name, struct canvas *canvas);

#endif
