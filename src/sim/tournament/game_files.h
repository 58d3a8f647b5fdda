/* Where a tournament keeps the replay and the logs of a game, as redoubt-bots(7) lists them. */
#ifndef REDOUBT_SIM_TOURNAMENT_GAME_FILES_H
#define REDOUBT_SIM_TOURNAMENT_GAME_FILES_H

#include "sim/tournament/line.h"
#include "sys/file.h"

/* Each is borrowed, or NULL if such files are not kept. */
struct game_folders {
    const char *replays;
    const char *logs;
};

/* These read only the line's seed and names. A line that is no game stands for a trial. */

/* ROOT/NAME, or for two seats ROOT/NAME,NAME. It holds the next two. */
void game_files_folder(char out[FILE_PATH_BYTES], const char *root,
                       const struct tournament_line *line);

void game_files_replay(char out[FILE_PATH_BYTES], const char *root,
                       const struct tournament_line *line);

void game_files_log(char out[FILE_PATH_BYTES], const char *root, const struct tournament_line *line,
                    int32_t seat);

#endif
