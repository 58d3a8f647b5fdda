/* A server's hall: ways to play, who is on, the rooms, the day's best and the chat. */
#ifndef REDOUBT_VIEW_HALL_SCREEN_H
#define REDOUBT_VIEW_HALL_SCREEN_H

#include "model/server/hall.h"
#include "model/server/table.h"
#include "view/widgets/list.h"
#include "view/widgets/text_field.h"

/* Those before HALL_KEY_WATCH are also the rows of HALL_PANE_PLAY. */
enum hall_key {
    HALL_KEY_RETURN,
    HALL_KEY_DUEL,
    HALL_KEY_TEAMS,
    HALL_KEY_COOP,
    HALL_KEY_NEW_ROOM,
    HALL_KEY_CODE,
    HALL_KEY_WATCH,
    HALL_KEY_CHAT,
    HALL_KEY_NEXT_PANE,
    HALL_KEY_PREVIOUS_PANE,
    HALL_KEY_TABLES,
    HALL_KEY_RATINGS,
    HALL_KEY_ACCOUNT,
    HALL_KEY_HELP,
    HALL_KEY_COUNT,
};

extern const struct keymap hall_keymap;

enum hall_pane {
    HALL_PANE_PLAY,
    HALL_PANE_PEOPLE,
    HALL_PANE_ROOMS,
    HALL_PANE_BEST,
    HALL_PANE_CHAT,
    HALL_PANE_COUNT,
};

enum {
    HALL_MAX_BUTTONS = 8,
};

/* Start one with its first four members, and the rest zeroed. */
struct hall_screen {
    const struct hall_status *status; /* borrowed, as are the next two */
    const struct settings *settings;
    const struct table_page *best;
    const char *address; /* of the server; NULL in a kiosk, which has accounts instead */

    enum hall_pane pane; /* that has the keys */
    struct list lists[HALL_PANE_COUNT];
    int32_t people[MAX_HALL_PEOPLE]; /* for each row, an index of the status's list */
    int32_t rooms[MAX_ROOMS];
    char selected_name[ROSTER_NAME_BYTES]; /* by which the selection follows a row that moves */
    bool had_match;
    int32_t chat_age; /* of the last line in view */
    bool is_typing;
    struct text_field line;
    bool shows_help;
    struct error error; /* shown until the next key */

    struct button buttons[HALL_MAX_BUTTONS]; /* as last drawn */
    int32_t button_count;
};

enum hall_request_kind {
    HALL_REQUEST_NONE,
    HALL_REQUEST_LEAVE,
    HALL_REQUEST_SAY,      /* `text` */
    HALL_REQUEST_SEAT,     /* in `room` */
    HALL_REQUEST_SPECTATE, /* likewise */
    HALL_REQUEST_WATCH,    /* the solo game of the person named in `text` */
    HALL_REQUEST_REPLAY,   /* of the score with that `number` */
    HALL_REQUEST_NEW_ROOM,
    HALL_REQUEST_CODE,
    HALL_REQUEST_TABLES,
    HALL_REQUEST_RATINGS,
    HALL_REQUEST_ACCOUNT,
};

struct hall_request {
    enum hall_request_kind kind;
    struct room_request room;
    char text[CHAT_TEXT_BYTES];
    int64_t number;
};

/*
 * Call it whenever the status or the page may have changed, and before any other call. It tells of
 * a change if the selection has had to move to something else.
 */
struct focus_change hall_screen_refresh(struct hall_screen *screen);

struct focus hall_screen_focus(const struct hall_screen *screen);
struct hall_request hall_screen_press(struct hall_screen *screen, struct key key);

/* A request for a room that there is already, by its name or its code. */
struct hall_request hall_request_room(const char *name, bool spectates);

/* What the rows show. */
enum hall_key hall_screen_play_row(const struct hall_screen *screen, int32_t row);
const struct hall_person *hall_screen_person(const struct hall_screen *screen, int32_t row);
const struct room_listing *hall_screen_room(const struct hall_screen *screen, int32_t row);

/* How many people wait in the lobbies of quick play for the game of that key. */
int32_t hall_screen_count_waiting(const struct hall_screen *screen, enum hall_key key);

/* 0 unless it is in its lobby. */
int32_t hall_room_free_seats(const struct room_listing *room);

#endif
