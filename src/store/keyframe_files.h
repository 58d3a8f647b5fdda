/*
 * Where the keyframes of a long game are kept: beside it as GAME.keyframes, if a store has it or a
 * copy of it; otherwise in the cache folder, under a hash of its text. A kiosk has no cache folder.
 * They can always be made again, so no failure is reported. Each `store` may be NULL.
 */
#ifndef REDOUBT_STORE_KEYFRAME_FILES_H
#define REDOUBT_STORE_KEYFRAME_FILES_H

#include "match/keyframes.h"
#include "store/store.h"

/* Tells this build of the program from any other. */
uint64_t keyframe_files_build(void);

/* Fills an empty list, if there is a file that fits the replay. */
bool keyframe_files_load(const struct store *store, const struct replay *replay,
                         struct keyframes *keyframes);

/* Keeps those of a replay that has held as far as the last of them. It sets their positions. */
void keyframe_files_keep(const struct store *store, const struct replay *replay,
                         struct keyframes *keyframes);

/*
 * Puts what keyframes_write() gave beside one of the store's games, if that is still there and
 * the quota has room.
 */
void keyframe_files_put(const struct store *store, const char *game_path,
                        const struct buffer *file);

#endif
