/* PvP on one board: the pulse, buying sends, and what the host passes in from the others. */
#ifndef REDOUBT_CORE_WAVES_VERSUS_H
#define REDOUBT_CORE_WAVES_VERSUS_H

#include "core/refusal.h"
#include "core/state/board.h"

void versus_start(struct board *board);

/* Runs the pulse if one is due, and late in a match the siege. */
void versus_step(struct board *board);

enum refusal versus_check_send(const struct board *board, int32_t send);
void versus_send(struct board *board, int32_t send);

/* Has a rival's send come with the next pulse. */
void versus_announce(struct board *board, int32_t send, int32_t sender);

/* Another board has lost. When no other team stands, this one has won. */
void versus_note_fall(struct board *board, int32_t seat);

#endif
