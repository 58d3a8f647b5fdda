/* What passes between the game screen and whoever runs the game, besides frames and keys. */
#ifndef REDOUBT_VIEW_GAME_REQUEST_H
#define REDOUBT_VIEW_GAME_REQUEST_H

#include "core/command.h"
#include "model/career.h"
#include "model/lobby.h"
#include "view/widgets/focus.h"

enum game_screen_kind {
    GAME_PLAYED,  /* alone, at the keys */
    GAME_WATCHED, /* a replay or a bot: the cursor, overlays and pace, but no commands */
    GAME_VERSUS,  /* a seat of a match, co-op included: no speed or undo, and a pause by vote */
};

struct game_pace {
    bool paused;
    int32_t speed_pct; /* 50 to 800 by the keys */
};

enum game_request_kind {
    GAME_REQUEST_COMMAND, /* count each in the frame's notes, even if it is refused */
    GAME_REQUEST_PACE,    /* also sent when a window that covers the board opens or closes */
    GAME_REQUEST_STEP,    /* one tick; the game is paused already */
    GAME_REQUEST_HINT,    /* answer with game_screen_hint() */
    GAME_REQUEST_LAB,     /* open the lab on this board; the game is paused already */
    GAME_REQUEST_LEAVE,   /* confirmed, or the game is over: save and return */
    GAME_REQUEST_GUARD,   /* a frame has changed what a key does: tell the key guard */

    /* In co-op. */
    GAME_REQUEST_CURSOR,     /* the cursor has moved to `at` */
    GAME_REQUEST_POINT,      /* show `at` to the party */
    GAME_REQUEST_PAUSE_VOTE, /* for `pace.paused`; a vote for the present state withdraws one */
};

/* What a player who leaves a finished game wants to follow it. */
enum sequel {
    SEQUEL_NONE,
    SEQUEL_RETRY, /* the same game afresh */
    SEQUEL_NEXT,
    SEQUEL_ENDLESS, /* more waves on the same board */
};

struct game_request {
    enum game_request_kind kind;
    struct command command;
    int32_t wave; /* the one that a call is meant to bring */
    enum sequel sequel;
    struct game_pace pace;
    struct point at;
    struct focus_change change;
};

/* Parts of the screen that its owner may replace. Pointers are borrowed; NULL is the default. */
struct game_screen_overrides {
    const char *badge;         /* the right end of the top bar: "REPLAY 4:10/18:02" */
    const char *hints;         /* in place of the row of key hints */
    const char *extra_hints;   /* at the end of the screen's own: "/ chat" */
    const char *instructions;  /* two rows, in place of the message and the hints */
    const char *replay_path;   /* for the ending window */
    const char *save_failure;  /* why the game is on no disk; it marks the top bar */
    const char *quit_question; /* in place of "Save and leave?" */
    const struct keymap *keys; /* the owner's own, for the help window */
    bool gives_tasks;          /* the instructions say what to do, so the status row need not */
    bool has_marker;           /* whether to mark a cell for the player to go to */
    struct point marker;
    int32_t watcher_count; /* for the top bar, unless it is 0 */
    bool is_live; /* a watched game is being played elsewhere, so the owner alone sets the pace */
    bool hides_ending;     /* the owner shows an ending of its own */
    bool can_extend;       /* the owner can play on after a win, if the rules allow that */
    bool can_try_again;    /* the owner can start the game afresh once it is over */
    const char *next_game; /* what the owner can start next: "rank 4, on a new island" */

    /* For the last page: the game as it was stored, and then what that added to the career. */
    const struct summary *result;
    const struct gains *gains;

    /*
     * The other players. A live match has a status, of which the screen reads the names, cursors,
     * stalls and votes for a pause whenever it draws. A recording has only a roster.
     */
    const struct client_status *status;
    const struct roster *roster;

    /* Draws at the head of the side panel, 19 columns wide, and returns the rows that it took. */
    int32_t (*draw_panel)(void *context, struct canvas *canvas, struct box box);
    void *context;
};

#endif
