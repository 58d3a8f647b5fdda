/* How a match works, in a picture and a few lines, for the pages that lead to one. */
#ifndef REDOUBT_VIEW_VERSUS_PRIMER_H
#define REDOUBT_VIEW_VERSUS_PRIMER_H

#include "model/settings.h"
#include "view/widgets/canvas.h"

/* Both go round a narrow page of the menu: the ring beside its list, the rules under it. */
void primer_draw_ring(struct canvas *canvas);
void primer_draw_rules(const struct settings *settings, struct canvas *canvas);

#endif
