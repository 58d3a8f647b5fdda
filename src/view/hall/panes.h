/* The five panes of the hall, each a heading over a list, and the words for their selections. */
#ifndef REDOUBT_VIEW_HALL_PANES_H
#define REDOUBT_VIEW_HALL_PANES_H

#include "view/hall/screen.h"
#include "view/widgets/sheet.h"

/* The first row of the box is for the heading. */
void hall_pane_draw(struct hall_screen *screen, enum hall_pane pane, struct canvas *canvas,
                    struct box box);

/* Of the row under the panes, which must not be taken for a line of chat. */
struct pen hall_foot_pen(const struct canvas *canvas);

/* Writes a line about the selection. Returns what choosing it does, in a word; or NULL. */
const char *hall_pane_explain(const struct hall_screen *screen, struct sheet *sheet);

#endif
