/* The Mods page: a list with a switch for each mod, beside a card about the selected one. */
#ifndef REDOUBT_VIEW_MENU_MODS_H
#define REDOUBT_VIEW_MENU_MODS_H

#include "model/mod.h"
#include "view/widgets/page.h"

struct mods_page {
    struct page page;       /* its list has a row for each mod */
    const struct mod *mods; /* borrowed, as is `folder`; their states may change between calls */
    const char *folder;     /* where mods go; NULL for a player who cannot add any */
};

void mods_page_init(struct mods_page *page, const struct mod mods[], int32_t count,
                    const char *folder);
void mods_page_draw(struct mods_page *page, const struct settings *settings, struct canvas *canvas);

#endif
