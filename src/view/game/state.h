/* The inside of the game screen, shared by the files that read its keys and draw it. */
#ifndef REDOUBT_VIEW_GAME_STATE_H
#define REDOUBT_VIEW_GAME_STATE_H

#include "core/command.h"
#include "view/common/display_text.h"
#include "view/game/board/animations.h"
#include "view/game/board/moments.h"
#include "view/game/board/scenery.h"
#include "view/game/input/cursor.h"
#include "view/game/input/keys.h"
#include "view/game/message_log.h"
#include "view/game/request.h"
#include "view/game/screen_layout.h"
#include "view/guide/guide.h"

enum {
    MAX_UNDO_LINES = 32,
    MAX_BUTTONS = 32,
};

/* The open window, which gets the keys in place of the board. */
enum game_window {
    WINDOW_NONE,
    WINDOW_QUIT,
    WINDOW_HELP,
    WINDOW_GUIDE,
    WINDOW_BUILD,
    WINDOW_SPECIALISE,
    WINDOW_NODE,
    WINDOW_MARKET,
    WINDOW_SPAWN,
    WINDOW_DRAFT,
    WINDOW_SCOUT,
    WINDOW_REPORT,
    WINDOW_LOG,
    WINDOW_ENDING,
    WINDOW_SHARE,
    WINDOW_GIFT,
    WINDOW_COMMANDER,
    WINDOW_COUNT,
};

enum board_overlay {
    OVERLAY_NONE,
    OVERLAY_OWNERS, /* in co-op */
    OVERLAY_ROUTES,
    OVERLAY_FIELD,
    OVERLAY_ARROWS,
    OVERLAY_BLOCKING,
    OVERLAY_COVERAGE,
    OVERLAY_ENGINE,
    OVERLAY_COUNT,
};

/*
 * Client-side prediction: the latest frame's board, with the commands that are still on their way
 * applied to a copy. It hides the lag of a simulation thread and of a distant host alike.
 */
struct predicted_board {
    const struct board *board; /* the frame's, or `copy` */
    struct board *copy;
    struct command *pending; /* sent, but in no frame yet; the oldest first */
    int32_t pending_count;
    int32_t pending_capacity;
    uint32_t done_count; /* the frame's `commands_done` */
};

/* The depths of the board's undo stack before and after a line of walls. */
struct undo_line {
    int32_t begin;
    int32_t end;
};

enum mouse_state {
    MOUSE_IDLE,
    MOUSE_POINTING,
    MOUSE_DRAGGING, /* a line of walls */
    MOUSE_SELECTED,
};

struct mouse {
    enum mouse_state state;
    struct point cell;  /* where it last put the cursor, which a key may have moved since */
    struct point place; /* the pointer's column and row */
};

/* What the meaning of a key depends on, of all that a frame can change. */
struct key_context {
    int32_t wave;
    int32_t draft; /* the open one's number, or NONE */
    int32_t draft_seat;
    enum game_window window;
};

/* The cards of a draft that were last drawn, side by side and of equal width. */
struct card_row {
    struct box box;
    int32_t first;
    int32_t count;
};

/* What each Block on offer could do at best, which is too slow to find every frame. */
struct block_gains {
    int32_t draft; /* the drafts' `opened_count` when it was filled */
    uint32_t layout_revision;
    int32_t steps[MAX_CHOICES];         /* block_best_gain() */
    int32_t covered_cells[MAX_CHOICES]; /* block_best_cover() */
};

/* Double buffering: one preview is shown while the other is being computed. */
struct previews {
    struct preview slots[2];
    const struct preview *shown; /* or NULL */
    bool is_lent;
    bool is_stale; /* the board has changed since the last was prepared */
    int32_t tick;  /* when the last was prepared */
};

/* What view/game/notes.h shows. Zeroed, it is nothing. */
struct note_panel {
    int32_t note_tick;
    char note[NOTE_BYTES];
    int32_t refusal_tick;
    struct display_text refusal;

    /* How far it has followed a list. */
    int32_t seat;
    int32_t tick;
    int32_t next_index;
};

/* What the screen remembers of one seat of a co-op game. */
struct seat_news {
    int32_t down_tick;   /* when its captain was last knocked down */
    int32_t point_count; /* as last seen in the status */
    bool has_pointed;
    struct point pointed_at;
    int32_t pointed_tick;
    bool allows_selling; /* in the last frame */
};

/* What the files of party/ share. Zeroed, it is as a game starts. */
struct party_news {
    struct seat_news seats[MAX_PARTY];
    bool has_seen_status;
    bool is_called; /* a friend has pointed since game_screen_take_call() */
    bool has_walked;
    int32_t robbed_until_tick; /* the gold is marked until then */
    int32_t gift_gold;         /* as last chosen, or 0 */
    bool has_sent_cursor;
    struct point sent_cursor;

    /* The ids of the player's buildings in the last frame, since a sold one is gone from this. */
    int32_t *own_ids;
    int32_t own_count;
    int32_t own_capacity;
};

/* The draft that view/game/live.h last saw. Zeroed, there is none. */
struct live_draft {
    bool is_open;
    int32_t number;
    struct offer offer;
    bool was_shown;     /* its window has opened by itself */
    bool closes_itself; /* and has been open since */
};

struct game_screen {
    enum game_screen_kind kind;
    int32_t seat; /* whose purse is shown, and who gives the commands */
    const struct settings *settings;
    struct game_screen_overrides overrides;
    const struct frame *frame;
    struct predicted_board predicted;
    int32_t tick;
    uint32_t refusals_seen;

    struct game_request *requests;
    int32_t request_count;
    int32_t request_capacity;
    int32_t requests_taken;
    struct game_pace pace;      /* as the player set it */
    struct game_pace sent_pace; /* the same, but paused while a window is open */

    struct key_context key_context; /* after the last key or frame */
    struct cursor cursor;
    struct mouse mouse;
    int32_t tower_keys[TOWER_KEY_COUNT]; /* kinds, in the order that they were unlocked */
    int32_t tower_key_count;
    int32_t tower_key_commander; /* whose towers those began with */
    struct undo_line undo_lines[MAX_UNDO_LINES];
    int32_t undo_line_count;
    struct previews previews;

    enum game_window window;
    bool is_hinted;      /* a hint opened the window, for one move */
    struct list list;    /* the open window's selection */
    int32_t scroll_rows; /* and how far it has been scrolled */
    struct guide guide;
    struct card_row card_row;
    struct block_gains block_gains;
    bool ending_seen;
    char ending_notice[LOG_LINE_BYTES]; /* why the last key did nothing on the last page */

    enum board_overlay overlay;
    bool shows_tree;
    enum zoom zoom;
    int32_t own_view_end_tick; /* until then a watched game does not scroll to the enemies */
    struct animations animations;
    struct moments moments;
    struct message_log log;
    struct note_panel notes;
    struct party_news party;
    struct live_draft live;
    struct log_line chat;      /* the latest line of game_screen_chat() */
    struct log_line reply;     /* to the latest key; empty if it had none */
    char hint[LOG_LINE_BYTES]; /* the text of screen_advise() */
    bool bell;
    bool has_refused; /* since game_screen_take_refusal() */
    int32_t frame_bytes;
    bool link_congested;

    /* As last drawn. */
    struct screen_layout layout;
    struct viewport viewport;
    struct scenery_layer scenery;
    struct box window_frame; /* by window_draw_fitted() */
    struct button buttons[MAX_BUTTONS];
    int32_t button_count;
};

void predicted_board_free(struct predicted_board *predicted);

/* Borrows a new board that has seen `done_count` commands, and applies the rest to it again. */
void predicted_board_rebase(struct predicted_board *predicted, const struct board *board,
                            uint32_t done_count);

static inline const struct board *screen_board(const struct game_screen *screen)
{
    return screen->predicted.board;
}

static inline const struct purse *screen_purse(const struct game_screen *screen)
{
    return board_purse(screen_board(screen), screen->seat);
}

/* From the owner's status or roster; failing those, "seat 1", or in co-op its captain's "P2". */
struct display_text screen_seat_name(const struct game_screen *screen, int32_t seat);

/* Whether the player at the keys plays that seat. A watcher plays none. */
static inline bool screen_is_own_seat(const struct game_screen *screen, int32_t seat)
{
    return seat == screen->seat && screen->kind != GAME_WATCHED;
}

struct captain_look screen_captain_look(const struct game_screen *screen, int32_t seat);

/* Whether the seat may still choose a commander. */
enum refusal screen_check_commander(const struct game_screen *screen);

void screen_request(struct game_screen *screen, struct game_request request);

/*
 * These give each command the screen's seat, so no caller need set it. screen_issue() sends a
 * command that the board will accept, or replies with why it would not.
 */
enum refusal screen_check(const struct game_screen *screen, const struct command *command);
bool screen_issue(struct game_screen *screen, const struct command *command);
void screen_prepare_preview(const struct game_screen *screen, struct preview *preview,
                            const struct plan *plan);

/* Why a command is refused, as a whole sentence that names what is lacking or in the way. */
struct display_text screen_refusal_text(const struct game_screen *screen,
                                        const struct command *command, enum refusal refusal);

/* Replies for a command that the frame has refused. Call it before predicted_board_rebase(). */
void screen_explain_late_refusal(struct game_screen *screen, const struct frame *frame);

/* Shows a line under the board, until the next key or for a few seconds. */
PRINTF_LIKE(3, 4)
void screen_reply(struct game_screen *screen, enum colour ink, const char *format, ...);

/* Ends the reply and the advice, as each key does. */
void screen_clear_reply(struct game_screen *screen);

/* Shows advice until the next key, and leaves the ghost's status in view if there is room. */
void screen_advise(struct game_screen *screen, const char *text);

void screen_open_window(struct game_screen *screen, enum game_window window);

/* Requests the pace, if it has changed. An open window pauses the game, except for the ending. */
void screen_send_pace(struct game_screen *screen);

void screen_add_button(struct game_screen *screen, struct box box, enum game_action action);

/* The focus while no window is open. */
struct focus screen_board_focus(const struct game_screen *screen);

/* Whether the cursor is where the pointer has led it. */
bool screen_follows_pointer(const struct game_screen *screen);

/* What would build the ghost, to begin a sentence: "Enter", "Click" or "Release". */
struct key_label screen_place_key(const struct game_screen *screen);

/* Whether an action is available on this kind of screen, under this ruleset. */
bool screen_allows(const struct game_screen *screen, enum game_action action);

/* The first key of an action, as the player has bound it. */
struct key_label screen_key(const struct game_screen *screen, enum game_action action);

/* The first kind of building with that role that a player may build and could use, or NONE. */
int32_t screen_kind_for_role(const struct game_screen *screen, enum role role);

/*
 * The kinds of the build list: the towers that have a digit, in that order, then the others that
 * can be built, and last those that can be unlocked for a price. Returns how many.
 */
int32_t screen_list_buildable(const struct game_screen *screen, int32_t kinds[MAX_BUILDING_KINDS]);

/* Whether it is locked, and a price would unlock it. */
bool screen_can_unlock(const struct game_screen *screen, int32_t kind);

/* Gives a digit key to each tower that has become available. A new commander starts them afresh. */
void screen_assign_tower_keys(struct game_screen *screen);

/* Its place in `tower_keys`, or NONE. */
int32_t screen_digit_of(const struct game_screen *screen, int32_t kind);

/* False if the cursor has no tool, or is on a building that its tool could not replace. */
bool screen_shows_ghost(const struct game_screen *screen);

/*
 * The ghost's latest preview, or NULL if the layout has changed since. Just after the cursor moves
 * this is still the preview of the previous cell, which flickers less than showing none.
 */
const struct preview *screen_preview(const struct game_screen *screen);

/* The weapon whose range is shown: the ghost's, or that of the tower under the cursor. */
bool screen_shown_weapon(const struct game_screen *screen, struct weapon *weapon);

#endif
