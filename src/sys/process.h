/* Finding and starting programs, with no shell: this one, and those on the PATH. */
#ifndef REDOUBT_SYS_PROCESS_H
#define REDOUBT_SYS_PROCESS_H

#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"
#include "sys/file.h"

/* Borrows argv[0], which may be NULL. Call it before any thread starts. */
void process_note_name(const char *name);

/* The absolute path of the running program, with links resolved. False if it cannot be found. */
bool process_find_program(char out[FILE_PATH_BYTES]);

/* The file of the running program; on Linux even if it has been replaced. */
struct file_info process_describe_program(void);

/* The path of the program that a shell would start for a word. */
bool process_find_named(char out[FILE_PATH_BYTES], const char *name);

/*
 * Starts the program at `path` with `words`, which end with NULL, and three standard streams.
 * Unless it `has_terminal` it leads a new session, and cannot open ours. The caller reaps it. Any
 * thread may call this; errno has the cause of a failure.
 */
bool process_start(pid_t *process, const char *path, const char *const words[], const int streams[],
                   bool has_terminal);

/*
 * Starts a copy that belongs to no terminal and outlives this one, with `words`, which end with
 * NULL, and with one more variable in its environment. Waits for the first line that it prints on
 * either stream, warnings apart, and appends that without its newline; all later output is lost.
 */
bool process_start_detached(const char *words[], const char *variable, const char *value,
                            struct buffer *first_line, struct error *error);

#endif
