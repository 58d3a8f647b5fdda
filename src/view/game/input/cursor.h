/* The cursor, the tool that it holds, and the commands that Enter would issue with that tool. */
#ifndef REDOUBT_VIEW_GAME_INPUT_CURSOR_H
#define REDOUBT_VIEW_GAME_INPUT_CURSOR_H

#include "model/best_places.h"
#include "model/preview.h"
#include "view/widgets/canvas.h"

enum tool {
    TOOL_NONE,
    TOOL_BUILDING,
    TOOL_NODE,
    TOOL_BLOCK,
    TOOL_TILE,
};

struct cursor {
    struct point at; /* always on the board; with a tile, in the middle of a plot */
    enum tool tool;
    int32_t index; /* the building kind, deposit, Block or tile */
    int32_t turn;
    bool anchored; /* a line runs from `anchor` to the cursor */
    struct point anchor;
};

/* A piece is what a draft gives to be placed: a Block or a tile. */
static inline bool cursor_holds_piece(const struct cursor *cursor)
{
    return cursor->tool == TOOL_BLOCK || cursor->tool == TOOL_TILE;
}

static inline enum section cursor_piece_section(const struct cursor *cursor)
{
    return cursor->tool == TOOL_TILE ? SECTION_TILES : SECTION_BLOCKS;
}

/* A cursor with no tool, on a buildable cell by the route near `middle`. */
struct cursor cursor_near(const struct board *board, struct point middle);

/*
 * Near mid-route. A co-op island may not fit the screen, so there it is near a spawn, or, once the
 * waves have begun, near the seat's captain.
 */
struct cursor cursor_start(const struct board *board, int32_t seat);

/* A piece goes to its best place, if it fits anywhere. */
void cursor_take_tool(struct cursor *cursor, const struct board *board, enum tool tool,
                      int32_t index);

/* A tile moves only between the plots where it fits, and turns only in the ways that fit. */
void cursor_move(struct cursor *cursor, const struct board *board, int32_t direction,
                 int32_t cells);
void cursor_move_to(struct cursor *cursor, const struct board *board, struct point at);
void cursor_turn(struct cursor *cursor, const struct board *board, int32_t step);

/* For a piece in hand. The rank is the index of the place that it is at, or NONE. */
struct best_places cursor_best_places(const struct cursor *cursor, const struct board *board);
int32_t cursor_place_rank(const struct cursor *cursor, const struct board *board,
                          const struct best_places *places);
void cursor_move_to_place(struct cursor *cursor, const struct board *board,
                          const struct piece_place *place);

/* The cells that bound a piece in hand. */
struct box cursor_piece_box(const struct cursor *cursor, const struct board *board);

/* Sets the tool and position that would give this command. Other commands only move it. */
void cursor_from_command(struct cursor *cursor, const struct board *board,
                         const struct command *command);

/* The commands that Enter would issue. With no tool, there are none. */
void cursor_plan(const struct cursor *cursor, const struct board *board, struct plan *plan);

/* Whether a tile fits in some turn on the plot whose top left cell is `corner`. */
bool tile_fits_plot(const struct board *board, int32_t tile, struct point corner);

#endif
