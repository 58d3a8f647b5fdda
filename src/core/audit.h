/* A slow check that a board's caches and invariants hold, for tests and for chasing a desync. */
#ifndef REDOUBT_CORE_AUDIT_H
#define REDOUBT_CORE_AUDIT_H

#include "base/error.h"
#include "core/state/board.h"

/* Recomputes every cache and compares. The error names the first that differs. */
bool board_audit(const struct board *board, struct error *error);

#endif
