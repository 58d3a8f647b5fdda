/*
 * What a server keeps of a room, so that the next server can open it again. There is one file for
 * each match, from its lobby until its result has been entered.
 */
#ifndef REDOUBT_RUNTIME_SERVER_ROOM_FILE_H
#define REDOUBT_RUNTIME_SERVER_ROOM_FILE_H

#include "model/server/person.h"
#include "model/server/room.h"
#include "runtime/server/hosted_room.h"

#define ROOMS_FOLDER_NAME "rooms"
#define ROOM_FILE_SUFFIX ".room"

struct room_file {
    struct room_request request;
    struct lobby_draw draw;
    struct lobby_save lobby;
    struct person seated[MAX_SEATS]; /* their kinds, accounts and names */
};

void room_file_write(const struct room_file *file, struct buffer *out);
bool room_file_read(struct source source, struct room_file *file, struct error *error);

#endif
