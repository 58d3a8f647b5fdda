/*
 * How each thing on a board looks in a small cell: two characters and a pen. A sprite needs no
 * board, so the guide and the view of a rival use the same ones.
 *
 * The pens keep an order of importance at every colour depth. Only enemies, and in co-op captains
 * and chests, are bright and filled. Next comes the route, a band with arrows; then all that blocks
 * it, on one paper, the masonry; and last the terrain, in muted inks.
 */
#ifndef REDOUBT_VIEW_COMMON_SPRITE_H
#define REDOUBT_VIEW_COMMON_SPRITE_H

#include "core/state/board.h"
#include "view/widgets/canvas.h"

enum {
    CELL_COLUMNS = 2,
    SHADED_COLOURS = 256, /* with fewer there are no dark papers, and any tint is a bright fill */
};

/* A sprite whose paper is COLOUR_DEFAULT keeps the paper of what it is drawn over. */
struct sprite {
    uint32_t characters[CELL_COLUMNS];
    struct pen pen;
};

/* All that decides how an enemy is drawn. */
struct enemy_look {
    int32_t kind;
    int32_t hp;
    int32_t max_hp; /* 1 or more, in the unit of `hp` */
    uint32_t statuses;
    bool elite;
    bool shielded;
    bool hidden;    /* cloaked or burrowed */
    int32_t others; /* how many share its cell */
};

/* All that decides how a captain is drawn. */
struct captain_look {
    int32_t seat;
    bool is_own;
    bool is_down;
    bool is_safe;     /* it has just got up */
    bool is_striding; /* on every other step of a walk */
};

enum colour colour_of_hue(enum hue hue);

/* `at` decides which cells of water have a ripple. */
struct sprite sprite_of_terrain(const struct canvas *canvas, enum terrain terrain, struct point at);

/* A cell of the route, with an arrow unless `direction` is NONE. */
struct sprite sprite_of_route(const struct canvas *canvas, int32_t direction);

struct sprite sprite_of_flight(void);
struct sprite sprite_of_rubble(void);

/* "ME", or "P2" for the second seat. */
struct sprite sprite_of_captain(const struct captain_look *look);
struct sprite sprite_of_chest(void);
struct sprite sprite_of_friends_cursor(int32_t seat);

/* Stands for a cell that a seat has pointed at, where the cell itself cannot be shown. */
struct sprite sprite_of_pointing(int32_t seat);

/* A cell that an announced move will hit. */
struct sprite sprite_of_danger(const struct canvas *canvas);

/* From the canvas's art, or else a hyphen, in the tower's colour. */
struct sprite sprite_of_shot(const struct canvas *canvas, const struct building_kind *tower);

/* A level above the last is a specialisation. */
struct sprite sprite_of_building(const struct building_kind *kind, int32_t level);

/* For panels and cards: in its full colour, which the board gives only to towers. */
struct sprite sprite_of_building_in_text(const struct building_kind *kind, int32_t level);
struct sprite sprite_of_enemy(const struct canvas *canvas, const struct content *content,
                              const struct enemy_look *look);

/* The status that colours an enemy, the first of those that it has; or NULL. */
const struct status_kind *enemy_shown_status(const struct content *content,
                                             const struct enemy_look *look);

/* One cell of a tile that has been turned clockwise `turn` times. A trap has the road's paper. */
struct sprite sprite_of_tile(const struct canvas *canvas, const struct content *content,
                             const struct tile *tile, int32_t turn, struct point at);

/* Highlights the ground of a tile that is not placed yet, both on its card and in its ghost. */
struct sprite sprite_as_new_ground(const struct canvas *canvas, struct sprite sprite,
                                   enum colour paper);

/* Whether an animation or a marker may be drawn on a cell without hiding anything important. */
bool sprite_may_cover(const struct cell *cell);

/* At a column and a row of the canvas. */
void sprite_draw(struct canvas *canvas, int32_t x, int32_t y, struct sprite sprite);

/* On the ground and in the air together. */
int32_t enemies_in_cell(const struct board *board, struct point at);

/*
 * The slot of the one enemy that is drawn for a cell, or NONE if it is empty. A boss comes first,
 * and then the oldest, so that the choice seldom changes from frame to frame.
 */
int32_t enemy_shown_in_cell(const struct board *board, struct point at);

/*
 * The same for every cell, by grid index, in an array for the caller to free. It reads the enemies
 * in slot order, which in a crowd misses the cache far less than going from cell to cell.
 */
int32_t *enemies_shown_by_cell(const struct board *board);

struct enemy_look enemy_look_of(const struct board *board, int32_t slot);

#endif
