#include "ui/keymaps.h"

#include "view/game/input/keys.h"
#include "view/lab/input.h"
#include "view/replay/bar.h"
#include "view/versus/match_view.h"
#include "view/widgets/list.h"
#include "view/widgets/page.h"

const struct keymap *const all_keymaps[] = {
    &game_keymap, &versus_keymap, &list_keymap, &lab_keymap, &page_keymap, &replay_keymap,
};

const int32_t all_keymap_count = COUNT_OF(all_keymaps);
