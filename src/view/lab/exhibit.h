/*
 * Something that the lab shows frame by frame on a map: a search, or one of the game's routines.
 * Each kind says what a cell looks like and what is going on, and the screen draws them all alike.
 */
#ifndef REDOUBT_VIEW_LAB_EXHIBIT_H
#define REDOUBT_VIEW_LAB_EXHIBIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/integer.h"
#include "base/macros.h"
#include "base/memory.h"
#include "base/progress.h"
#include "model/exhibit_settings.h"
#include "model/lab_map.h"
#include "view/widgets/canvas.h"

/* What a cell is to the algorithm. Where many cells share a character, the highest role shows. */
enum cell_role {
    CELL_PLAIN,
    CELL_EARLIER, /* reached before the latest restart */
    CELL_TAKEN,
    CELL_TAKEN_BY_GOAL,
    CELL_JUMPED,
    CELL_WAITING,
    CELL_WAITING_FOR_GOAL,
    CELL_FRESH,
    CELL_IMPROVED,
    CELL_POCKET,
    CELL_FORBIDDEN,
    CELL_TRACED,
    CELL_ROUTE,
    CELL_TOWER,
    CELL_ENEMY,
    CELL_BOSS,
    CELL_LOOKED_AT,
    CELL_CURRENT,
    CELL_WRONG, /* the first that a student took wrongly */
    CELL_COUNT,
};

enum {
    EXHIBIT_LAST_FRAME = INT32_MAX,
    EXHIBIT_SLICE_FRAMES = 4096, /* of a search, between two reports of progress */
    LOOK_NOTHING = -1,
    LOOK_ONE = 1000, /* a cell's numbers are in thousandths */
    COMMENTARY_LINE_BYTES = 200,
    COMMENTARY_ITEM_BYTES = 48,
    COMMENTARY_MAX_CODE_LINES = 12,
    COMMENTARY_MAX_ITEMS = 96,
};

#define EXHIBIT_UNIT "steps"

/* The refusal of an exhibit whose start was stopped. */
#define EXHIBIT_STOPPED "Stopped before it was ready. Choose it again to see it."

/* Any number may be LOOK_NOTHING. */
struct cell_look {
    enum cell_role role;
    char letter;    /* in place of the role's sign, unless 0 */
    int32_t arrow;  /* a move */
    int32_t onward; /* on a route: the move to its next cell */
    int64_t g_thousandths;
    int64_t h_thousandths;
    int64_t f_thousandths;
    int32_t place; /* in the queue, from 1 */

    /* In a search, where `arrow` and `onward` lead: not to a neighbour, if it is any-angle. */
    bool has_parent;
    bool has_next;
    struct point parent;
    struct point next;
};

#define CELL_LOOK_PLAIN                                \
    ((struct cell_look){.arrow = LOOK_NOTHING,         \
                        .onward = LOOK_NOTHING,        \
                        .g_thousandths = LOOK_NOTHING, \
                        .h_thousandths = LOOK_NOTHING, \
                        .f_thousandths = LOOK_NOTHING, \
                        .place = LOOK_NOTHING})

/* A line of pseudocode in at most 31 columns, and in at most 17. */
struct code_line {
    const char *text;
    const char *brief;
};

/* All the text around the map for one frame. It starts zeroed; an empty string is not drawn. */
struct commentary {
    char title[COMMENTARY_ITEM_BYTES];
    char totals[COMMENTARY_ITEM_BYTES];
    char narration[COMMENTARY_LINE_BYTES];  /* what just happened */
    char inspection[COMMENTARY_LINE_BYTES]; /* of the cell under the cursor */
    int32_t queue_place;                    /* of that cell, from 1; 0 if it is not waiting */
    char warning[COMMENTARY_LINE_BYTES];

    struct code_line code[COMMENTARY_MAX_CODE_LINES];
    int32_t code_count;
    int32_t lit_line;

    bool has_current;
    struct point current; /* the cell in hand */

    bool is_stack; /* the list is, and so is any trail */
    char list_title[COMMENTARY_ITEM_BYTES];
    char list_order[COMMENTARY_ITEM_BYTES];
    char items[COMMENTARY_MAX_ITEMS][COMMENTARY_ITEM_BYTES];
    int32_t item_count; /* may be more than are written */
};

#define COMMENTARY_SET_CODE(out, lines) \
    (MEMORY_COPY((out)->code, (lines), COUNT_OF(lines)), (out)->code_count = COUNT_OF(lines))

struct content;
struct exhibit;
struct graded_trace;

/* Told of cells whose roles may have changed. The box may reach outside the map. */
struct change_listener {
    void (*on_change)(void *context, struct box cells);
    void *context;
};

static inline void change_report(struct change_listener listener, struct point at, int32_t radius)
{
    listener.on_change(listener.context,
                       (struct box){at.x - radius, at.y - radius, 2 * radius + 1, 2 * radius + 1});
}

/* What a kind of exhibit implements. Screens call it through view/lab/exhibits.h. */
struct exhibit_class {
    size_t state_bytes;
    bool reuses_state; /* `start` gets it as the last start left it, and not zeroed */

    /* What each caption means here; NULL for one that does not apply. */
    const char *captions[CAPTION_COUNT];

    /* Returns why the exhibit cannot be shown, or NULL. */
    const char *(*start)(struct exhibit *exhibit);
    void (*release)(void *state);

    /* Goes to a frame, or the last, and sets `frame` and `at_end`. */
    void (*seek)(struct exhibit *exhibit, int32_t frame);

    /* Optional: the number of the last frame, more cheaply than by going there; or NONE. */
    int32_t (*find_last_frame)(const struct exhibit *exhibit);

    /* Optional: moves by one line of pseudocode, and sets the same. */
    void (*step_line)(struct exhibit *exhibit, bool forwards);

    struct cell_look (*look)(const struct exhibit *exhibit, int32_t pane, struct point at);

    /* Optional: of the cells that are `stride` apart in a box, more cheaply than by their looks. */
    enum cell_role (*highest_role)(const struct exhibit *exhibit, int32_t pane, struct box cells,
                                   int32_t stride);

    /*
     * Optional: reports all cells whose roles differ from those of the moment `since`, and perhaps
     * more. Returns the present moment. Moments count from 0, and hold until the next start.
     */
    int32_t (*list_changes)(const struct exhibit *exhibit, int32_t pane, int32_t since,
                            struct change_listener listener);

    void (*describe)(const struct exhibit *exhibit, int32_t pane, struct point cursor,
                     struct commentary *out);

    /* Optional: fills the panel, in place of the commentary's code and list. */
    void (*draw_panel)(const struct exhibit *exhibit, struct canvas *canvas, struct box box);
};

/* Each is in the file of the same name. */
extern const struct exhibit_class search_exhibit;
extern const struct exhibit_class field_exhibit;
extern const struct exhibit_class routes_exhibit;
extern const struct exhibit_class cuts_exhibit;
extern const struct exhibit_class tree_exhibit;

/* The owner sets the first six fields, and starts it again after any change to them. */
struct exhibit {
    const struct lab_map *lab_map;
    const struct content *content; /* NULL if there is none, which rules out only the tree */
    struct exhibit_settings settings;
    const struct progress *progress;  /* may stop a long seek short; or NULL */
    const struct graded_trace *trace; /* for the first of two searches to follow; or NULL */
    bool is_forward_only; /* a search keeps no checkpoints, so to go back it begins again */

    const struct exhibit_class *class;
    int32_t start_count;
    void *state;
    const char *refusal;         /* why there is only the map to show, or NULL */
    const char *refused_setting; /* the name of the setting at fault; NULL if the map is */
    int32_t frame;
    bool at_end;
    bool follows_edit;      /* for `start`: it may repair what it showed, and not begin afresh */
    bool is_repair;         /* and then sets this */
    int32_t first_part_end; /* in an exhibit of two parts, the last frame of the first; else 0 */
};

struct search_outcome;

/* If the first pane has a search that is over, replaces `outcome` with its own. */
void search_exhibit_read_outcome(const struct exhibit *exhibit, struct search_outcome *outcome);

/* The next stop on the way from one frame to another. */
static inline int32_t exhibit_slice_end(int32_t from, int32_t to, int32_t slice_frames)
{
    return int_clamp(to, from - slice_frames, int_add(from, slice_frames));
}

static inline int32_t exhibit_pane_count(const struct exhibit *exhibit)
{
    return exhibit->settings.kind == EXHIBIT_SEARCH && exhibit->settings.compares ? 2 : 1;
}

#endif
