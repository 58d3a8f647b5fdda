/* One stay in the lab, on a map or in a lesson. It returns when the player leaves. */
#ifndef REDOUBT_UI_LAB_SESSION_H
#define REDOUBT_UI_LAB_SESSION_H

#include "model/lesson.h"
#include "ui/ui.h"

struct lab_visit {
    const struct app *app;
    const struct lesson *lesson; /* or NULL, and then `map` is shown */
    const struct map *map;       /* NULL for a new one that suits the screen */

    /* Starts a game on a map. NULL where that cannot be, as within another game. */
    bool (*play)(const struct app *app, const struct map *map, struct error *error);

    /* Set by the visit. */
    bool is_finished; /* the lesson was followed to its end */
    int32_t right_answers;
    int32_t question_count;
};

void lab_visit_run(struct lab_visit *visit);

/* From a paused game: its board with buildings as walls, and where its enemies stand. */
void lab_visit_board(const struct app *app, const struct map *map, const struct point enemies[],
                     int32_t count);

#endif
