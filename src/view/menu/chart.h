/* Draws one act of a campaign's chart: its islands, the way between them, and each level's mark. */
#ifndef REDOUBT_VIEW_MENU_CHART_H
#define REDOUBT_VIEW_MENU_CHART_H

#include "model/chart.h"
#include "view/widgets/canvas.h"

/* How the player stands with a level. */
struct level_status {
    bool is_open;
    int32_t medal_count; /* that it has to give */
    uint32_t medals;     /* held */
};

/* The act that a level is in. */
const struct chart_act *chart_act_of(const struct chart *chart, int32_t level);

/* `statuses` has every level of the chart, and `selected` is one of them. */
void chart_draw(struct canvas *canvas, struct point corner, const struct chart_act *act,
                const struct level_status statuses[], int32_t selected);

/* The level whose mark is at a place, counted from the corner; or NONE. */
int32_t chart_level_at(const struct chart_act *act, struct point place);

#endif
