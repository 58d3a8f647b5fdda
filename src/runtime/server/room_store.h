/* The work on disk for a server's rooms, done by two threads: room files, and entering results. */
#ifndef REDOUBT_RUNTIME_SERVER_ROOM_STORE_H
#define REDOUBT_RUNTIME_SERVER_ROOM_STORE_H

#include "runtime/server/room_file.h"
#include "runtime/server/server_loop.h"
#include "runtime/server/task_thread.h"

/* The owner zeroes it, and fills the first part. Failures go to the loop's log. */
struct room_store {
    const char *root;
    struct server_loop *loop;

    struct task_thread files;
    struct task_thread results;
    int32_t file_task_count; /* that have not finished */
};

/* Makes the folders, and clears them of what a killed server had half written. */
bool room_store_open(struct room_store *store, struct error *error);

/* Returns once all is on disk. Call it even if it failed to open. */
void room_store_close(struct room_store *store);

/* At each update. */
void room_store_collect(struct room_store *store);

void room_store_replay_path(const struct room_store *store, const char *match_name,
                            char path[FILE_PATH_BYTES]);

/* Writes a match's room file, or with NULL removes it. */
void room_store_update(struct room_store *store, const char *match_name,
                       const struct room_file *fields);

/* Verifies a match and enters it, and then removes its room file. `is_news` tells the hall. */
void room_store_enter_result(struct room_store *store, const char *match_name,
                             const char *room_name, const struct person seated[], bool is_news);

#endif
