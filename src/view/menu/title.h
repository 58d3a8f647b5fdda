/* The title screen. It has no animation, so that an idle player costs a server nothing. */
#ifndef REDOUBT_VIEW_MENU_TITLE_H
#define REDOUBT_VIEW_MENU_TITLE_H

#include "model/summary.h"
#include "view/widgets/page.h"

enum title_entry {
    TITLE_CONTINUE,
    TITLE_TUTORIAL,
    TITLE_NEW_GAME,
    TITLE_DAILY,
    TITLE_LAB,
    TITLE_MULTIPLAYER,
    TITLE_REPLAYS,
    TITLE_SCORES,
    TITLE_GUIDE,
    TITLE_OPTIONS,
    TITLE_QUIT,
    TITLE_ENTRY_COUNT,
};

/* It points into itself: never copy one. */
struct title_menu {
    struct page page; /* its list has a row for each entry */
    struct list_item items[TITLE_ENTRY_COUNT];
    char saves[SUMMARY_WORD_BYTES];
};

/* The corner shows `player`, or the version if that is NULL. */
void title_init(struct title_menu *menu, const char *player);

/* Sets what "Continue" shows. `wave` is that of the only save, if there is just one. */
void title_set_saves(struct title_menu *menu, int32_t count, int32_t wave);

void title_draw(struct title_menu *menu, const struct settings *settings, struct canvas *canvas);

#endif
