/* The guide: a book with an entry for all that a player meets in the content. */
#ifndef REDOUBT_VIEW_GUIDE_GUIDE_H
#define REDOUBT_VIEW_GUIDE_GUIDE_H

#include "core/content/content.h"
#include "view/widgets/list.h"

/* Stands for the chapter on co-op, whose entries are an `enum coop_topic` and in no section. */
#define GUIDE_COOP SECTION_COUNT

/* Start one as `struct guide guide = {.content = content};`. It owns nothing. */
struct guide {
    const struct content *content;
    int32_t chapter;
    struct list list;
    int32_t scroll_rows;
};

/* Opens it at an entry. A section that has no chapter leaves it as it is. */
void guide_turn_to(struct guide *guide, enum section section, int32_t index);

/* False once the reader has closed it. */
bool guide_press(struct guide *guide, const struct settings *settings, struct key key);

/* Covers the canvas. */
void guide_draw(struct guide *guide, const struct settings *settings, struct canvas *canvas);

#endif
