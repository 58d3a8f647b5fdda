/* The parts of a snapshot, in the order in which they go. Each relies on those before it. */
#ifndef REDOUBT_CORE_SNAPSHOT_PARTS_H
#define REDOUBT_CORE_SNAPSHOT_PARTS_H

#include "core/snapshot/board_codec.h"

void transfer_state(struct board_codec *transfer);

/* Cells, buildings and the undo stack. A reader has its field and routes after this. */
void transfer_layout(struct board_codec *transfer);

void transfer_enemies(struct board_codec *transfer);

/* Towers' targets and shots, which refer to enemies. */
void transfer_towers(struct board_codec *transfer);

void transfer_timers(struct board_codec *transfer);

#endif
