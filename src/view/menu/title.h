/* The title screen. It has no animation, so that an idle player costs a server nothing. */
#ifndef REDOUBT_VIEW_MENU_TITLE_H
#define REDOUBT_VIEW_MENU_TITLE_H

#include "model/server/hall.h"
#include "model/summary.h"
#include "view/widgets/page.h"

enum title_entry {
    TITLE_CONTINUE,
    TITLE_TUTORIAL,
    TITLE_CAMPAIGN,
    TITLE_NEW_GAME,
    TITLE_DAILY,
    TITLE_PUZZLES,
    TITLE_LAB,
    TITLE_MULTIPLAYER,
    TITLE_REPLAYS,
    TITLE_PROGRESS,
    TITLE_GUIDE,
    TITLE_MODS,
    TITLE_OPTIONS,
    TITLE_QUIT,
    TITLE_ENTRY_COUNT,
};

enum title_key {
    TITLE_KEY_HALL,
};

extern const struct keymap title_keymap;

/* What a kiosk knows of its host. Zeroed, it is nothing. Its pointers are borrowed. */
struct title_server {
    const struct hall_status *hall; /* NULL unless the host is a server */
    bool has_match;                 /* in which the player has a seat */
    bool offers_return;             /* if so, TITLE_MULTIPLAYER goes straight back to it */
    const char *result;             /* how their last match ended; or NULL or empty */
};

/* It points into itself: never copy one. */
struct title_menu {
    struct page page; /* its list has a row for each entry */
    struct list_item items[TITLE_ENTRY_COUNT];
    char saves[SUMMARY_WORD_BYTES];
    char mods[SUMMARY_WORD_BYTES];
    char mods_note[CANVAS_MIN_COLUMNS]; /* in place of the motto, unless empty */
    struct title_server server;
    char online[SUMMARY_WORD_BYTES];
    char hall_label[SUMMARY_WORD_BYTES];
};

/* The corner shows `player`, or the version if that is NULL. */
void title_init(struct title_menu *menu, const char *player);

/* Sets what "Continue" shows. `wave` is that of the only save, if there is just one. */
void title_set_saves(struct title_menu *menu, int32_t count, int32_t wave);

/* Says how many mods are in use, and how many are switched on but do not load. */
void title_set_mods(struct title_menu *menu, int32_t used_count, bool changes_rules,
                    int32_t left_out_count);

void title_set_server(struct title_menu *menu, struct title_server server);

/* Whether TITLE_MULTIPLAYER now returns to a match. */
bool title_offers_return(const struct title_menu *menu);

/* The game's name in stone, on the first seven rows of a page's area. */
void title_draw_logo(struct canvas *canvas, struct box area);

void title_draw(struct title_menu *menu, const struct settings *settings, struct canvas *canvas);

#endif
