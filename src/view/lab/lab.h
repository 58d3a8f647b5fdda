/* The whole state of the lab's screen. It is given the time, and touches no file or terminal. */
#ifndef REDOUBT_VIEW_LAB_LAB_H
#define REDOUBT_VIEW_LAB_LAB_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "core/state/board.h"
#include "model/graded_trace.h"
#include "model/settings.h"
#include "view/lab/autoplay.h"
#include "view/lab/camera.h"
#include "view/lab/editor.h"
#include "view/lab/exhibit.h"
#include "view/lab/lesson_progress.h"
#include "view/lab/overview.h"

enum {
    LAB_HELP_PAGES = 2,
};

/* It points into itself: never copy one. */
struct lab {
    const struct settings *settings; /* borrowed; NULL for the default keys */
    struct lab_map lab_map;
    struct editor editor;
    struct exhibit exhibit;
    struct autoplay autoplay;
    struct lesson_progress progress;
    struct camera camera;
    struct overview overviews[EXHIBIT_MAX_PANES];
    int32_t columns; /* of the canvas, when it was last drawn */

    struct point cursor;
    bool shows_cursor; /* a lesson hides it until it is moved */
    int32_t focus;     /* the pane that the keys change */
    char brush;
    char stroke; /* the letter that a dragged mouse paints, or 0 */
    bool pen_is_down;
    bool caption_is_chosen; /* until then it follows the zoom */
    bool wants_numbers;     /* the next drawing zooms in on the cursor, if it must to show them */
    bool has_unsaved_edits;
    bool has_new_repair;  /* D* Lite has one to play, for the edit that a key has just made */
    bool draws_for_level; /* the level editor has opened it, and gets the map back */

    int32_t help_page;        /* from 1; 0 when it is closed */
    char notice[ERROR_BYTES]; /* shown until the next key */
};

/* Takes over `map`. The content is borrowed, and may be NULL. */
void lab_init(struct lab *lab, const struct settings *settings, const struct content *content,
              struct map map);

/* The same on a game's board: its distance field, with buildings as walls and enemies marked. */
void lab_init_board(struct lab *lab, const struct settings *settings, const struct content *content,
                    const struct board *board);

void lab_free(struct lab *lab);

/* Takes over another map, in a way that can be undone. */
void lab_replace_map(struct lab *lab, struct map map);

/* Shows this search, or with a `rival` two. A problem with no map gives only the method. */
void lab_show_search(struct lab *lab, const struct search_problem *problem,
                     const struct search_method *rival);

/* Says how to see a repair, if the search is D* Lite. */
void lab_hint_at_repair(struct lab *lab);

/* Shows a trace of that search, which is borrowed, and if it is wrong, a right one. Nothing can
 * then be changed.
 */
void lab_show_trace(struct lab *lab, const struct graded_trace *trace);

/* Goes to the trace's first wrong step, or if it has none to the beginning. */
void lab_go_to_wrong_step(struct lab *lab);

void lab_show(struct lab *lab, enum exhibit_kind kind);

/* Call after a change to the map or the exhibit settings. Stays on the same frame, or the last. */
void lab_restart_exhibit(struct lab *lab);

/* Opens a page of a lesson, which is borrowed. */
void lab_open_page(struct lab *lab, const struct lesson *lesson, int32_t page);

/* Call at autoplay_deadline_ms(), and after moving through the frames by hand. */
void lab_advance(struct lab *lab, int64_t now_ms);

/* The cell under a place on the screen, in either pane. False if there is none. */
bool lab_pick_cell(const struct lab *lab, struct point place, struct point *cell);

PRINTF_LIKE(2, 3) void lab_notify(struct lab *lab, const char *format, ...);

#endif
