/*
 * The thread that searches: the distance field for the simulation, and previews for the screen.
 * The core waits for a field before it reads it, so the thread cannot change any result.
 */
#ifndef REDOUBT_RUNTIME_PATH_THREAD_H
#define REDOUBT_RUNTIME_PATH_THREAD_H

#include "core/state/board.h"
#include "model/preview.h"
#include "sys/thread.h"

struct path_thread;

/* Wakes `waker`, which may be NULL, when a preview is done. NULL if there can be no thread. */
struct path_thread *path_thread_start(const struct waker *waker, struct error *error);

/* Finishes what it was given, and returns the preview that it still held, if any. */
struct preview *path_thread_stop(struct path_thread *path);

/* Has the board's fields computed there, for one thread at a time; or inline again, if NULL. */
void path_thread_attach(struct path_thread *path, struct board *board);

/* Lends it a prepared preview, one at a time, which path_thread_take_preview() gives back done. */
void path_thread_preview(struct path_thread *path, struct preview *preview);
struct preview *path_thread_take_preview(struct path_thread *path);

/* The same, but waits for one that is not done yet. NULL if none is lent. */
struct preview *path_thread_await_preview(struct path_thread *path);

#endif
