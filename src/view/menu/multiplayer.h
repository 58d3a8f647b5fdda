/* The multiplayer menu, and the forms on which a player describes a match to host or to join. */
#ifndef REDOUBT_VIEW_MENU_MULTIPLAYER_H
#define REDOUBT_VIEW_MENU_MULTIPLAYER_H

#include "core/ruleset.h"
#include "view/menu/run_choice.h"

enum multiplayer_choice {
    MULTIPLAYER_RETURN,
    MULTIPLAYER_HOST,
    MULTIPLAYER_JOIN,
    MULTIPLAYER_PLAY, /* at a kiosk's host, as is the next */
    MULTIPLAYER_WATCH,
};

/* A form of buttons, for which form_selected() gives an `enum multiplayer_choice`. */
void multiplayer_menu_init(struct form *menu, bool is_kiosk, bool has_kiosk_host, bool can_return);
void multiplayer_menu_draw(struct form *menu, const struct settings *settings,
                           struct canvas *canvas);

/* Hosting and joining share it, so a name is typed once. */
struct match_form {
    struct form form;
    bool is_hosting;

    struct text_field name;
    struct text_field password;
    struct text_field address;
    struct text_field port;
    bool spectates;
    bool is_public; /* other machines may join */
    int32_t seats;
    int32_t bots;
    enum mode modes[MODE_COUNT]; /* those that allow rivals */
    int32_t mode_count;
    int32_t mode_index;
    enum difficulty difficulty;
    struct run_choice run;
};

void match_form_init(struct match_form *match, const char *name, int32_t port);

/* Turns to the rows for hosting, or those for joining. It borrows the content, which may be empty.
 */
void match_form_begin(struct match_form *match, bool is_hosting, const struct content *content);

/* The mode, difficulty, commander, rank and island that a host has chosen. It owns nothing. */
struct setup match_form_setup(const struct match_form *match);

enum form_outcome match_form_press(struct match_form *match, const struct settings *settings,
                                   struct key key);
void match_form_draw(struct match_form *match, const struct settings *settings,
                     struct canvas *canvas);

#endif
