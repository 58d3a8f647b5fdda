/* Gaining a relic, and the odds of drawing one. */
#ifndef REDOUBT_CORE_DRAFTS_RELICS_H
#define REDOUBT_CORE_DRAFTS_RELICS_H

#include "core/state/board.h"

/* Each relic is drawn in one of these ways. */
enum relic_source {
    RELIC_FROM_DRAFT,
    RELIC_FROM_BOSS,
    RELIC_UNINVITED,
};

void relic_gain(struct board *board, int32_t relic);

/* After a change to what is in force: updates the effects, and the towers and enemies by them. */
void relics_take_effect(struct board *board);

bool relic_is_held(const struct board *board, int32_t relic);

/* 0 if it is held, or of no use yet, or comes from another source. */
int32_t relic_weight(const struct board *board, int32_t relic, enum relic_source source);

#endif
