/* One game's file in a store, write-locked from its first tick to its last. */
#ifndef REDOUBT_STORE_SAVE_H
#define REDOUBT_STORE_SAVE_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"
#include "model/summary.h"
#include "store/store.h"

/* Zeroed, it is closed. */
struct save {
    const struct store *store; /* borrowed */
    char game[SUMMARY_NAME_BYTES];
    struct write_lock write_lock;
    enum store_list list; /* where it is kept until it is finished; STORE_SAVES by default */
    bool has_claimed_day;
    bool has_noted_result;
};

/*
 * Reserves an unused name, made of the date and `mode`. Nothing is written yet. On failure it is
 * closed, but has its store and its list.
 */
bool save_create(struct save *save, const struct store *store, enum store_list list,
                 const char *mode, struct error *error);

/* Fails if another process holds it. Read the file, at `write_lock.path`, only afterwards. */
bool save_open(struct save *save, const struct store *store, const char *game, struct error *error);

void save_close(struct save *save);

static inline bool save_is_open(const struct save *save)
{
    return write_lock_is_held(&save->write_lock);
}

/* Fills in `game` and `player`, and unranks a guest's, as the two below do in their copy. */
void save_name_summary(const struct save *save, struct summary *summary);

/* On failure the last save stays as it was. A daily that counts also claims its day. */
bool save_write(struct save *save, struct summary summary, const struct buffer *recording,
                struct error *error);

/*
 * Keeps the result if the game counts, writes the recording among the replays, and removes the
 * save. After a failure it may be called again.
 */
bool save_finish(struct save *save, struct summary summary, const struct buffer *recording,
                 struct error *error);

/* Removes a save that nobody is playing. */
bool save_delete(const struct store *store, const char *game, struct error *error);

#endif
