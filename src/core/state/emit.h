/* Adds to the board's events. Each returns the new one to fill in, valid until the next. */
#ifndef REDOUBT_CORE_STATE_EMIT_H
#define REDOUBT_CORE_STATE_EMIT_H

#include "core/state/board.h"

struct event *emit(struct board *board, enum event_kind kind, int32_t what, int32_t amount);

struct event *emit_enemy(struct board *board, enum event_kind kind, int32_t slot, int32_t what,
                         int32_t amount);

struct event *emit_building(struct board *board, enum event_kind kind,
                            const struct building *building, int32_t amount);

/* Decides the game, and says so. */
void emit_outcome(struct board *board, enum outcome outcome);

#endif
