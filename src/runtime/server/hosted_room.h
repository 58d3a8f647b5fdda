/*
 * The host of one room, with the games of its lobbies and the recording of its match, which it
 * keeps on disk as that goes. One thread at a time may use it.
 */
#ifndef REDOUBT_RUNTIME_SERVER_HOSTED_ROOM_H
#define REDOUBT_RUNTIME_SERVER_HOSTED_ROOM_H

#include "net/host/host.h"
#include "runtime/autosave.h"
#include "runtime/resume_file.h"

/* As the games of `struct host_options`. It owns the setups, and borrows the rest. */
struct game_set {
    int32_t count;
    struct setup setups[RULES_REVISION];
    const struct content_loader *loaders[RULES_REVISION];
};

/* It takes the setup over. */
void game_set_add(struct game_set *games, struct setup setup, const struct content_loader *loader);

/* What was drawn for a lobby. With the same, a later process opens the same lobby. */
struct lobby_draw {
    uint64_t seed;
    uint64_t match_id;
};

/* How far the current match has been handed to the autosave. */
struct submission {
    size_t bytes;
    size_t due_bytes;    /* of those, the ones that it was told to write */
    int64_t due_ms;      /* when */
    uint32_t serial;     /* of the host's save */
    int32_t permissions; /* of the replay, which the autosave has */
    bool is_resumable;   /* likewise */
    bool is_final;
};

/* The owner zeroes it and fills the first part. It must not move. */
struct hosted_room {
    struct host_settings settings;
    struct game_set games;    /* not prepared; or none, and then... */
    struct saved_match saved; /* ...the match to go on with, which later ones are like */

    /*
     * Gets the recording of each match, if it is open when that starts. A regular file grows as the
     * match goes, and can be resumed. A stream gets it at the end, and then there is no rematch.
     */
    struct user_file replay;

    bool keeps_bots; /* these three as in `struct host_options` */
    bool is_quick;
    bool is_one_of_many;
    bool threaded;
    void (*report)(void *context, const struct host_event *event);
    void *context;

    struct host *host;
    struct lobby_draw draw;
    struct game_set lobbies[2]; /* in turn, since the host borrows the old until it has the new */
    int32_t lobby_count;
    struct autosave *autosave; /* from the start of a match to its end, if it is recorded */
    struct error unsaved;
    struct submission submitted;
};

struct host_ending {
    struct host_result result;
    bool is_suspended; /* stopped undecided, to be resumed */
    bool is_recorded;
    struct error unsaved; /* why it is not, though it should be; or empty */
};

/*
 * Makes its host, in place of any that it had: for the saved match, if that has not been taken;
 * or else in a lobby, with `draw`, or if that is NULL a new one.
 */
bool hosted_room_open(struct hosted_room *room, const struct lobby_draw *draw, struct error *error);
void hosted_room_free(struct hosted_room *room);

/* After each update of the host. With threads it never waits for the disk. */
void hosted_room_record(struct hosted_room *room, int64_t now_ms);

/* Whether the match has finished, and hosted_room_end_match() would not wait for the disk. */
bool hosted_room_can_end(const struct hosted_room *room);

/* Whether the latest write of the recording has failed, and why. A thread keeps trying. */
bool hosted_room_is_unwritten(const struct hosted_room *room, struct error *failure);

/* For a host that has finished, or is suspended. Returns once the recording is written. */
void hosted_room_end_match(struct hosted_room *room, struct host_ending *ending);

/* As host_rematch(), once the match has been ended. */
bool hosted_room_rematch(struct hosted_room *room, struct error *error);

static inline bool hosted_room_is_resumable(const struct hosted_room *room)
{
    return user_file_is_open(&room->replay) && !room->replay.is_stream;
}

#endif
