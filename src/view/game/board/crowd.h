/*
 * The enemies in view, on the player's board or a rival's. One is drawn for each cell, with the
 * count of the others. A boss is drawn over them all, larger than its cell and with its name.
 */
#ifndef REDOUBT_VIEW_GAME_BOARD_CROWD_H
#define REDOUBT_VIEW_GAME_BOARD_CROWD_H

#include "view/game/board/viewport.h"

struct shown_enemy {
    struct enemy_look look;
    struct point at;
    struct point position_units; /* from the board's top left corner */
    const char *move;            /* the name of the ability that it has announced, or NULL */
};

struct crowd {
    const struct content *content;
    const struct viewport *viewport;
    struct shown_enemy *enemies;
    int32_t count;
    int32_t capacity;
    int32_t *by_cell; /* for each cell in view: one more than its enemy's index, or 0 */
};

/* Borrows both until crowd_free(). */
struct crowd crowd_new(const struct content *content, const struct viewport *viewport);
void crowd_free(struct crowd *crowd);

/* The first of a cell stands for it, unless a boss comes later. One out of view is left out. */
void crowd_add(struct crowd *crowd, const struct shown_enemy *enemy);

void crowd_draw(const struct crowd *crowd, struct canvas *canvas);

/* A dead boss where it fell, from whole at 0% to gone at 100%. */
void crowd_draw_remains(const struct enemy_kind *kind, struct point at, int32_t decay_pct,
                        const struct viewport *viewport, struct canvas *canvas);

/* The light of bosses, and of enemies that burn. Call it when all else is drawn. */
void crowd_light(const struct crowd *crowd, struct canvas *canvas);

#endif
