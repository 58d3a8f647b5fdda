/* The Mods page: a list with a switch for each mod, beside a card about the selected one. */
#ifndef REDOUBT_VIEW_MENU_MODS_H
#define REDOUBT_VIEW_MENU_MODS_H

#include "model/mod.h"
#include "view/widgets/page.h"

struct mods_page {
    struct page page; /* its list has a row for the player's own levels, if any, and for each mod */
    const struct mod *mods; /* borrowed, as is `folder`; their states may change between calls */
    const char *folder;     /* where mods go; NULL for a player who cannot add any */
    int32_t own_level_count;
};

void mods_page_init(struct mods_page *page, const struct mod mods[], int32_t count,
                    const char *folder, int32_t own_level_count);

/* The index of the selected mod; or NONE, for the player's own levels or an empty list. */
int32_t mods_page_selected(const struct mods_page *page);

void mods_page_draw(struct mods_page *page, const struct settings *settings, struct canvas *canvas);

#endif
