/* Another copy of this program, which belongs to no terminal and outlives this one. */
#ifndef REDOUBT_SYS_PROCESS_H
#define REDOUBT_SYS_PROCESS_H

#include "base/buffer.h"
#include "base/error.h"

/*
 * Starts it with `words`, which end with NULL, and with one more variable in its environment. Waits
 * for the first line that it prints on either stream, and appends that without its newline; all
 * later output is lost. No other thread may be running.
 */
bool process_start_detached(const char *const words[], const char *variable, const char *value,
                            struct buffer *first_line, struct error *error);

#endif
