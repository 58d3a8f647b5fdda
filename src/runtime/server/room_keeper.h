/*
 * Gives a server's rooms their hosts, and keeps them under its root: a file in `rooms` for each,
 * and the replays in `matches`. A finished match is verified and entered in the tables, and only
 * then is its room file removed, so a kill at any point loses neither a room nor a result.
 */
#ifndef REDOUBT_RUNTIME_SERVER_ROOM_KEEPER_H
#define REDOUBT_RUNTIME_SERVER_ROOM_KEEPER_H

#include "runtime/server/room_store.h"

/* The owner zeroes it, and fills the first part. It is used on the loop's simulation thread. */
struct room_keeper {
    const char *root;
    struct server_loop *loop;
    struct host_settings settings; /* each room has its own bots and seed */

    struct content_loader loaders[RULES_REVISION]; /* by revision, from 1 */
    bool has_loader[RULES_REVISION];
    int32_t newest_revision; /* that the mods fit */
    struct room_store store;
    int64_t check_due_ms;
};

/* Loads the content, which all new rooms share, and makes the folders. */
bool room_keeper_open(struct room_keeper *keeper, const struct content_choice *content,
                      struct error *error);

/* Opens the rooms that the last server left. One that cannot be is logged, and its files stay. */
void room_keeper_resume(struct room_keeper *keeper);

/* For `open_room` of the server's options. */
bool room_keeper_open_room(struct room_keeper *keeper, struct room *room, struct error *error);

/* After each update: records, enters results, opens rematches and removes rooms that are over. */
void room_keeper_update(struct room_keeper *keeper, int64_t now_ms);

/* Suspends every match. Lobbies stay as they are, for the next server. */
void room_keeper_suspend(struct room_keeper *keeper);

/* Whether anybody is still taking the result or the replay of a finished match. */
bool room_keeper_has_results_to_give(const struct room_keeper *keeper);

/* Removes all rooms, and returns once all is on disk. Call it even if it failed to open. */
void room_keeper_close(struct room_keeper *keeper);

#endif
