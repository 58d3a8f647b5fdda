/* A server's notice, which shows for a while over whichever screen is open, and takes no key. */
#ifndef REDOUBT_VIEW_HALL_NOTICE_H
#define REDOUBT_VIEW_HALL_NOTICE_H

#include "model/server/hall.h"
#include "view/widgets/canvas.h"

/* Long enough to notice it and read it; or 0 for a kind that is shown in another way. */
int32_t hall_notice_duration_ms(const struct hall_notice *notice);

/* A band under the top row, which on most screens has the figures that matter most. */
void hall_notice_draw(const struct hall_notice *notice, struct canvas *canvas);

#endif
