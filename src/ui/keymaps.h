/* Every screen's key table: what a settings file may name, and what the options screen lists. */
#ifndef REDOUBT_UI_KEYMAPS_H
#define REDOUBT_UI_KEYMAPS_H

#include <stdint.h>

#include "view/widgets/keymap.h"

extern const struct keymap *const all_keymaps[];
extern const int32_t all_keymap_count;

#endif
