/* The options screen: the settings, and under them a page of keys for each key table. */
#ifndef REDOUBT_VIEW_OPTIONS_SCREEN_H
#define REDOUBT_VIEW_OPTIONS_SCREEN_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "model/settings.h"
#include "view/options/keys_page.h"
#include "view/widgets/canvas.h"
#include "view/widgets/key.h"
#include "view/widgets/keymap.h"
#include "view/widgets/list.h"

struct options_screen {
    struct settings settings; /* as the player has left them */
    const struct keymap *const *keymaps;
    int32_t keymap_count;
    struct list list;
    struct keys_page page; /* shown while it has a key table */
    struct error error;    /* for the caller to fill if the settings cannot be stored */
};

/* It borrows the key tables. */
void options_init(struct options_screen *screen, const struct settings *settings,
                  const struct keymap *const keymaps[], int32_t keymap_count);

enum options_outcome options_press(struct options_screen *screen, struct key key);
void options_draw(struct options_screen *screen, struct canvas *canvas);

#endif
