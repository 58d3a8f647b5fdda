/* The ids of some content, as the choices for a name that may be misspelt. */
#ifndef REDOUBT_FORMAT_CONTENT_IDS_H
#define REDOUBT_FORMAT_CONTENT_IDS_H

#include "base/suggest.h"
#include "core/content/content.h"

enum {
    /* What drafts offer. An offer lists ids without saying of what, so these share theirs. */
    PRIZE_SECTIONS = 1 << SECTION_BLOCKS | 1 << SECTION_TILES | 1 << SECTION_RELICS,
};

/* Offers each id of the sections that have a bit in `sections`. */
void ids_offer(const struct content *content, uint32_t sections, struct suggestion *suggestion);

#endif
