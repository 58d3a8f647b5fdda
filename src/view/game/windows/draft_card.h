/* One choice of a draft, as a card: its name, picture and facts, and what it would do here. */
#ifndef REDOUBT_VIEW_GAME_WINDOWS_DRAFT_CARD_H
#define REDOUBT_VIEW_GAME_WINDOWS_DRAFT_CARD_H

#include "view/game/state.h"

/* From the tallest to the shortest. Each has all the facts, and less else than the one before. */
enum card_format {
    CARD_SPACED,
    CARD_UNSPACED,
    CARD_WITHOUT_ABOUT,
    CARD_WITHOUT_EMBLEM,
};

/* What laying a tile at its best place would do. */
struct tile_outcome {
    bool fits;
    bool seals;
    struct route_figures before;
    struct route_figures after;
};

struct draft_card {
    const struct game_screen *screen;
    int32_t choice; /* in the open offer */
    struct tile_outcome tile;
};

/* Valid for one frame. */
struct draft_card draft_card_of(struct game_screen *screen, int32_t choice);

/* Sizes include the frame. */
int32_t draft_card_rows(const struct draft_card *card, struct canvas *canvas, int32_t columns,
                        enum card_format format);

void draft_card_draw(const struct draft_card *card, struct canvas *canvas, struct box box,
                     enum card_format format);

#endif
