/* The inside of the game screen, shared by the files that read its keys and draw it. */
#ifndef REDOUBT_VIEW_GAME_STATE_H
#define REDOUBT_VIEW_GAME_STATE_H

#include "view/game/animations.h"
#include "view/game/input/cursor.h"
#include "view/game/input/keys.h"
#include "view/game/message_log.h"
#include "view/game/predicted_board.h"
#include "view/game/request.h"
#include "view/game/screen_layout.h"
#include "view/guide/guide.h"

enum {
    MAX_UNDO_LINES = 32,
    MAX_BUTTONS = 32,
};

/* What has the keys in place of the board. */
enum game_page {
    PAGE_NONE,
    PAGE_QUIT,
    PAGE_HELP,
    PAGE_GUIDE,
    PAGE_BUILD,
    PAGE_SPECIALISE,
    PAGE_NODE,
    PAGE_SPAWN,
    PAGE_DRAFT,
    PAGE_SCOUT,
    PAGE_REPORT,
    PAGE_LOG,
    PAGE_ENDING,
    PAGE_COUNT,
};

enum overlay {
    OVERLAY_NONE,
    OVERLAY_ROUTES,
    OVERLAY_FIELD,
    OVERLAY_ARROWS,
    OVERLAY_BLOCKING,
    OVERLAY_COVERAGE,
    OVERLAY_ENGINE,
    OVERLAY_COUNT,
};

/* The depths of the board's undo stack before and after a line of walls. */
struct undo_line {
    int32_t begin;
    int32_t end;
};

/* Words on the screen that a click acts on. */
struct button {
    struct box box;
    enum game_action action;
};

/* What each Block on offer could add to the route, which is too slow to find for every frame. */
struct block_gains {
    int32_t draft; /* by the count of those opened */
    uint32_t layout_revision;
    int32_t steps[MAX_CHOICES];
};

/* One preview is shown while the other is being computed. */
struct previews {
    struct preview slots[2];
    const struct preview *shown; /* or NULL */
    bool is_lent;
    bool is_stale; /* the board has changed since the last was prepared */
    int32_t tick;  /* of that one */
};

struct game_screen {
    enum game_screen_kind kind;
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
    struct game_pace sent_pace; /* with the hold of an open page */

    struct cursor cursor;
    int32_t tower_keys[TOWER_KEY_COUNT]; /* kinds, in the order that they were unlocked */
    int32_t tower_key_count;
    struct undo_line undo_lines[MAX_UNDO_LINES];
    int32_t undo_line_count;
    struct previews previews;

    enum game_page page;
    struct list list;    /* the open page's choice */
    int32_t scroll_rows; /* and how far down it has been read */
    struct guide guide;
    struct block_gains block_gains;
    bool ending_seen;

    enum overlay overlay;
    bool shows_mind;
    struct animations animations;
    struct message_log log;
    struct log_line reply;       /* to the latest key; empty if it had none */
    char advice[LOG_LINE_BYTES]; /* a hint, which holds only until the next key */
    bool bell;
    int32_t frame_bytes;
    bool link_congested;

    /* As last drawn. */
    struct screen_layout layout;
    struct viewport viewport;
    struct button buttons[MAX_BUTTONS];
    int32_t button_count;
};

static inline const struct board *screen_board(const struct game_screen *screen)
{
    return screen->predicted.board;
}

void screen_request(struct game_screen *screen, struct game_request request);

/* Sends a command that the board will accept, or replies with why it would not. */
bool screen_issue(struct game_screen *screen, const struct command *command);

PRINTF_LIKE(3, 4)
void screen_reply(struct game_screen *screen, enum colour ink, const char *format, ...);

void screen_open(struct game_screen *screen, enum game_page page);

/* Requests the pace, if it has changed. A game is held while a page covers it. */
void screen_send_pace(struct game_screen *screen);

void screen_add_button(struct game_screen *screen, struct box box, enum game_action action);

/* The action of the button at a column and a row, or KEYMAP_NO_ACTION. */
int32_t screen_button_at(const struct game_screen *screen, struct point place);

/* Whether an action does anything in this form of the game. */
bool screen_allows(const struct game_screen *screen, enum game_action action);

/* The first key of an action, as the player has bound it. */
struct key_label screen_key(const struct game_screen *screen, enum game_action action);

/* The first kind of building with that role that a player may build, or NONE. */
int32_t screen_kind_for_role(const struct game_screen *screen, enum role role);

#endif
