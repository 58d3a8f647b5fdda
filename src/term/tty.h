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

/* `undo` is copied: it is the sequence that reverses whatever modes the caller goes on to set. */
bool tty_enter_raw_mode(const char *undo);

/* For quitting, suspending and crashing alike. Safe in a signal handler, and to call twice. */
void tty_restore(void);

/* Columns and rows. */
struct point tty_size(void);

/* Both return the bytes moved or TTY_CLOSED. Writing never waits; read only what poll() found. */
int32_t tty_read(char *bytes, int32_t capacity);
int32_t tty_write(const char *bytes, size_t length);

/* Writes everything. False if the terminal closes, or accepts nothing for a quarter of a second. */
bool tty_write_all(const char *bytes, size_t length);

#endif
