/* Slow checks on whole boards, for tests and for chasing a desync. */
#ifndef REDOUBT_TESTS_BOARD_AUDIT_H
#define REDOUBT_TESTS_BOARD_AUDIT_H

#include "base/error.h"
#include "core/state/board.h"

/*
 * Whether two boards of one game are in the same state, with the same caches. It compares whole
 * structs byte for byte, and uses neither the snapshot nor its tables, so a new member is compared
 * without being listed anywhere. The error names the first part that differs.
 */
bool boards_equal(const struct board *a, const struct board *b, struct error *error);

/* A new board, read from a snapshot of this one. If that is refused, the process ends. */
struct board *board_restored(const struct board *board);

/* Checks the invariants, and compares the board with a restored one, whose caches are all fresh. */
bool board_audit(const struct board *board, struct error *error);

#endif
