/* The multiplayer menu, and the forms on which a player describes a match or a room. */
#ifndef REDOUBT_VIEW_MENU_MULTIPLAYER_H
#define REDOUBT_VIEW_MENU_MULTIPLAYER_H

#include "core/ruleset.h"
#include "model/server/room.h"
#include "view/menu/run_choice.h"

enum multiplayer_choice {
    MULTIPLAYER_RESUME, /* a match whose host, on this machine, has stopped */
    MULTIPLAYER_RETURN,
    MULTIPLAYER_HALL,      /* of the server that was joined last */
    MULTIPLAYER_HOST_RING, /* these three are in the order of `enum match_sides` */
    MULTIPLAYER_HOST_TEAMS,
    MULTIPLAYER_HOST_COOP,
    MULTIPLAYER_JOIN,
    MULTIPLAYER_PLAY, /* at a kiosk's host, as is the next */
    MULTIPLAYER_WATCH,
    MULTIPLAYER_ACCOUNT,
};

struct multiplayer_offer {
    bool is_kiosk;
    bool has_kiosk_host;
    bool can_return;
    bool can_resume;
    const char *server; /* borrowed: the address of that server, or NULL */
};

/* A form of buttons, for which form_selected() gives an `enum multiplayer_choice`. */
void multiplayer_menu_init(struct form *menu, struct multiplayer_offer offer);
void multiplayer_menu_draw(struct form *menu, const struct settings *settings,
                           struct canvas *canvas);

enum match_sides {
    SIDES_RING,
    SIDES_TEAMS,
    SIDES_COOP,
    SIDES_COUNT,
};

/* Whether a choice is to host a match; and if so, of what kind. */
bool multiplayer_choice_hosts(enum multiplayer_choice choice, enum match_sides *hosted);

enum match_purpose {
    PURPOSE_JOIN,
    PURPOSE_HOST,
    PURPOSE_ROOM, /* a new room of a server */
};

/* Hosting and joining share it, so a name is typed once. */
struct match_form {
    struct form form;
    enum match_purpose purpose;

    struct text_field name;
    struct text_field password;
    struct text_field address;
    struct text_field port;
    struct text_field room;
    bool is_private; /* the room has a code, and is not listed */
    bool spectates;
    bool is_public; /* other machines may join */
    enum match_sides sides;
    int32_t seats; /* unless there are teams */
    int32_t team_count;
    int32_t team_size;
    int32_t bots;
    enum mode modes[MODE_COUNT]; /* those that allow rivals */
    int32_t mode_count;
    int32_t mode_index;
    enum difficulty difficulty;
    struct run_choice run;
};

void match_form_init(struct match_form *match, const char *name, int32_t port);

/* Turns to the rows for that purpose. It borrows the content, which may be empty. */
void match_form_begin(struct match_form *match, enum match_purpose purpose,
                      const struct content *content);

/* It lowers the seats and bots to what those sides allow. */
void match_form_set_sides(struct match_form *match, enum match_sides chosen);

/* The seats, mode, difficulty, commander, rank and island that a host chose. It owns nothing. */
struct setup match_form_setup(const struct match_form *match);

/* The same for a room, with its name. */
void match_form_room(const struct match_form *match, struct room_request *request);

enum form_outcome match_form_press(struct match_form *match, const struct settings *settings,
                                   struct key key);
void match_form_draw(struct match_form *match, const struct settings *settings,
                     struct canvas *canvas);

#endif
