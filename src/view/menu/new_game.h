/* The form on which a player chooses a game, beside a preview of its map. */
#ifndef REDOUBT_VIEW_MENU_NEW_GAME_H
#define REDOUBT_VIEW_MENU_NEW_GAME_H

#include "core/ruleset.h"
#include "view/menu/run_choice.h"

struct new_game_form {
    struct form form;
    struct setup setup; /* as chosen, but for the map, which the owner reads */
    struct run_choice run;
    int32_t map; /* a file, from 1; or 0 for an island made from the seed */
    int32_t map_count;
    char map_name[ID_BYTES]; /* the owner keeps it up to date with `map` */
};

void new_game_form_init(struct new_game_form *game, const struct content *content, uint64_t seed,
                        int32_t map_count);

/* Whether the chosen game is played on the file `map`. */
bool new_game_form_uses_file(const struct new_game_form *game);

enum form_outcome new_game_form_press(struct new_game_form *game, const struct settings *settings,
                                      struct key key);

/* `preview` has no map if the game cannot be played. */
void new_game_form_draw(struct new_game_form *game, const struct setup *preview,
                        const struct settings *settings, struct canvas *canvas);

#endif
