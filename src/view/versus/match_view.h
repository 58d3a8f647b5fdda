/* What all the screens of a match share: their keys, the data that they draw, and some pieces. */
#ifndef REDOUBT_VIEW_VERSUS_MATCH_VIEW_H
#define REDOUBT_VIEW_VERSUS_MATCH_VIEW_H

#include "model/lobby.h"
#include "model/public_board.h"
#include "model/server/hall.h"
#include "view/common/display_text.h"
#include "view/widgets/keymap.h"

/* The keys of a match, besides those of the game and of lists. */
enum versus_action {
    VERSUS_CHAT,
    VERSUS_SCORES,

    /* Not in co-op. */
    VERSUS_WATCH_NEXT,
    VERSUS_WATCH_PREVIOUS,

    /* In teams alone. */
    VERSUS_WATCH_FRIEND,

    /* Before or after the match. */
    VERSUS_BOT,
    VERSUS_ALL_BOTS,
    VERSUS_REMOVE,
    VERSUS_MOVE,
    VERSUS_REMATCH,

    /* Answers to the question of leaving. */
    VERSUS_RESIGN,
    VERSUS_CLAIM,
    VERSUS_ACTION_COUNT,
};

extern const struct keymap versus_keymap;

enum versus_request_kind {
    VERSUS_REQUEST_NONE,
    VERSUS_REQUEST_READY,     /* `yes` or not */
    VERSUS_REQUEST_FILL,      /* `seat`, or every open one if NONE; with a bot if `yes` */
    VERSUS_REQUEST_REMOVE,    /* the player named `text` */
    VERSUS_REQUEST_MOVE,      /* to `seat` */
    VERSUS_REQUEST_COMMANDER, /* the one whose id is `text` */
    VERSUS_REQUEST_SAY,       /* `text`; to the team alone if `yes` */
    VERSUS_REQUEST_REMATCH,   /* `yes` or not */
    VERSUS_REQUEST_RESIGN,
    VERSUS_REQUEST_CLAIM,
    VERSUS_REQUEST_LEAVE,
};

/* What a key asks of the host. `text` is valid until the next key or change of status. */
struct versus_request {
    enum versus_request_kind kind;
    int32_t seat;
    bool yes;
    const char *text;
};

enum match_kind {
    MATCH_RING,
    MATCH_TEAMS,
    MATCH_COOP,
};

/* What a server's hall has told of a match. Zeroed, it is nothing. */
struct rating_facts {
    struct {
        char name[ROSTER_NAME_BYTES];
        enum person_kind kind; /* which holds while the seat has that name */
    } seats[MAX_SEATS];

    bool is_entered; /* the result is in the tables, and so the rest is known */
    bool is_rated;
    int32_t rating; /* this player's, after it */
    int32_t change;
};

/* All is borrowed, and the owner keeps it up to date. */
struct match_view {
    const struct settings *settings;
    const struct client_status *status;
    const struct setup *setup; /* NULL until the game is loaded, like the content */
    const struct content *content;
    const struct public_board *rival;   /* it may be empty, or of a seat watched earlier */
    const char *address;                /* of the host; NULL to hide it */
    const struct game_history *history; /* of the client's own board; or NULL */
    const char *ssh_failure;            /* why the latest ssh ended; empty or NULL if none failed */
    const char *replay_news;            /* what has become of the replay; or NULL */
    const struct hall_status *hall;     /* of the server; or NULL */
    struct rating_facts rating;
};

/* What the player knows the other end as: "server" or "host". */
const char *match_view_host_word(const struct match_view *view);

enum match_kind match_view_kind(const struct match_view *view);

/* The part of versus_keymap that works over a board of this kind of match. */
const struct keymap *match_view_board_keymap(const struct match_view *view);

/* "3rd" */
struct display_text match_view_ordinal(int32_t place);

const char *match_view_name(const struct match_view *view, int32_t seat);

/* "Ada", "Ada and Bo", or "Ada and 2 others", for a set with a bit for each seat. */
struct display_text match_view_names(const struct match_view *view, uint32_t seats);

/* Teammates share a colour. */
enum colour match_view_seat_colour(const struct match_view *view, int32_t seat);

/* "Blue", after the colour of that seat's team. */
const char *match_view_team_name(const struct match_view *view, int32_t seat);

/*
 * Lists show the seats team by team. A group is a team; or in a ring and in co-op, all the seats.
 * The other two convert between a seat and its position in such a list.
 */
int32_t match_view_group_size(const struct match_view *view);
int32_t match_view_seat_at(const struct match_view *view, int32_t position);
int32_t match_view_position_of(const struct match_view *view, int32_t seat);

/* Whether it is another seat of this player's team or party. */
bool match_view_is_friend(const struct match_view *view, int32_t seat);

/* Whether this player has a seat, whose base stands in a match that is not decided. */
bool match_view_is_playing(const struct match_view *view);

/* Whether this player defends a board against rivals, under rules that let them give it up. */
bool match_view_may_resign(const struct match_view *view);

/*
 * The rivals who have quit, with a bit for each seat, if by resigning now this player would end the
 * match and come first; otherwise 0. match_ranking() has a quitter fall when they left.
 */
uint32_t match_view_beaten_quitters(const struct match_view *view);

/* "stalled", "away" or "stand-in"; NULL if its player is there, or it is a bot's. */
const char *match_view_absence(const struct match_view *view, int32_t seat);

/* "You are watching", or "2nd in the queue" for a seat. */
struct display_text match_view_spectator_note(const struct match_view *view);

/* For the top bar: what is holding the match up, or else its clock. */
struct display_text match_view_badge(const struct match_view *view);

/* The columns that a line of chat takes on one row. */
int32_t match_view_chat_columns(const struct chat_line *line, const struct canvas *canvas);

/* A line of chat, wrapped, as far as the box goes. Returns the rows that all of it needs. */
int32_t match_view_draw_chat_line(const struct match_view *view, const struct chat_line *line,
                                  struct canvas *canvas, struct box box);

/* The latest chat that fits, with the newest at the bottom. */
void match_view_draw_chat(const struct match_view *view, struct canvas *canvas, struct box box);

/* While reconnecting through an ssh that has failed: its error, and what to do. Otherwise false. */
bool match_view_explain_ssh(const struct match_view *view, struct error *advice);

#endif
