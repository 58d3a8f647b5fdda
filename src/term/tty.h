/*
 * The terminal device on standard input and output: its modes, its size and its bytes. There is
 * one, and its state is global so that a crash can restore it.
 */
#ifndef REDOUBT_TERM_TTY_H
#define REDOUBT_TERM_TTY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/point.h"

enum {
    TTY_CLOSED = -1,
};

bool tty_check(struct error *error);

/* Makes it raw. `undo` is copied: it reverses whatever modes the caller goes on to set. */
bool tty_enter_raw_mode(const char *undo);

/* The one way back, for quitting, suspending and crashing. Safe in a signal handler, and twice. */
void tty_restore(void);

/* Columns and rows. */
struct point tty_size(void);

/* Both return the bytes moved or TTY_CLOSED. Writing never waits; read only what poll() found. */
int32_t tty_read(char *bytes, int32_t capacity);
int32_t tty_write(const char *bytes, size_t length);

/* Writes everything, unless the terminal takes nothing for a moment. */
bool tty_write_all(const char *bytes, size_t length);

#endif
