/* The files of a tournament's results: those that are only counted, and the one that is added to.
 */
#ifndef REDOUBT_CLI_RESULTS_TOURNAMENT_FILES_H
#define REDOUBT_CLI_RESULTS_TOURNAMENT_FILES_H

#include "sim/tournament/tournament.h"
#include "store/user_file.h"

/* Set the first four, and zero the rest. While a file is open it must not move. */
struct tournament_files {
    struct tournament *tournament; /* borrowed */
    bool has_all_entrants;         /* so the lines of any other are not added */
    bool has_seeds;                /* likewise; every entrant is then entered for these */
    struct seed_range seeds;

    int64_t unchosen_count; /* games that were left out for either reason */
    struct user_file results;
    bool prints_results; /* in place of a file */
};

/* Adds the lines of a file, of "-", or of every .jsonl file in a folder. */
bool tournament_files_read(struct tournament_files *files, const char *path, struct error *error);

/*
 * Locks the file that is to be added to, which may be new or "-", and adds its lines. It is refused
 * if it has an entrant that the tournament lacks. Then any torn last line is cut off, and each of
 * `entries` is written unless it is there. They are those of the tournament, in its order.
 */
bool tournament_files_open(struct tournament_files *files, const char *path,
                           const struct tournament_line entries[], struct error *error);

/* Adds a line to the tournament, and to any file that is open. */
bool tournament_files_add(struct tournament_files *files, const struct tournament_line *line,
                          struct error *error);

void tournament_files_close(struct tournament_files *files);

#endif
