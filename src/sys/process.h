/* This program: where its file is, and starting another copy of it. */
#ifndef REDOUBT_SYS_PROCESS_H
#define REDOUBT_SYS_PROCESS_H

#include "base/buffer.h"
#include "base/error.h"
#include "sys/file.h"

/* Borrows argv[0], which may be NULL. Call it before any thread starts. */
void process_note_name(const char *name);

/* The absolute path of the running program, with links resolved. False if it cannot be found. */
bool process_find_program(char out[FILE_PATH_BYTES]);

/* The same of the program that a shell would start for a word. */
bool process_find_named(char out[FILE_PATH_BYTES], const char *name);

/*
 * Starts a copy that belongs to no terminal and outlives this one, with `words`, which end with
 * NULL, and with one more variable in its environment. Waits for the first line that it prints on
 * either stream, warnings apart, and appends that without its newline; all later output is lost.
 */
bool process_start_detached(const char *words[], const char *variable, const char *value,
                            struct buffer *first_line, struct error *error);

#endif
