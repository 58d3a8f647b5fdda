/* Levels from the disk: those that ship with the program, a mod's, and a player's own. */
#ifndef REDOUBT_STORE_LEVEL_FILES_H
#define REDOUBT_STORE_LEVEL_FILES_H

#include "format/level/chart_file.h"
#include "format/level/level_file.h"
#include "store/content_files.h"

/* The folder of a mod, or of a player's files, that holds levels. */
#define LEVEL_FILES_FOLDER "levels"

/*
 * Adds the path of each level under a folder, if there is such a folder: first those that its file
 * "order" names, one a line, and then the others.
 */
bool level_files_list(const char *folder, struct file_list *list, struct error *error);

/* The same for the levels of a mod, or of a player, whose folder `parent` is. */
bool level_files_list_in(const char *parent, struct file_list *list, struct error *error);

/* The folder of the campaign, the puzzles or the tutorial; and the list of that folder. */
bool level_files_find_shipped(char folder[FILE_PATH_BYTES], enum level_kind kind,
                              struct error *error);
bool level_files_list_shipped(enum level_kind kind, struct file_list *list, struct error *error);

/* Those that a name can mean: each overlay's, the top one's first; the campaign; the puzzles. */
bool level_files_list_chosen(const struct content_choice *content, struct file_list *list,
                             struct error *error);

/*
 * Lays a level's changes over a resolved loader, and gives a default setup the level. The caller
 * frees both whether or not this succeeds.
 */
bool level_files_read(const char *path, const struct content_choice *content,
                      struct content_loader *loader, struct setup *setup, struct error *error);

/*
 * For a list, without checking the level: its title, or else its name. Returns how many medals it
 * has to give, or 0 if it is not JSON.
 */
int32_t level_files_skim(const char *path, char title[LEVEL_TITLE_BYTES]);

/* The chart of a folder that has `level_count` levels. It is zeroed if there is none. */
bool level_files_read_chart(const char *folder, int32_t level_count, struct chart *chart,
                            struct error *error);

/* For a command line: a path, a name of level_files_list_chosen(), or one of the player's own. */
bool level_files_find(const char *name_or_path, const struct content_choice *content,
                      char path[FILE_PATH_BYTES], struct error *error);

/* Whether it is, word for word, the level of its name in the campaign or among the puzzles. */
bool level_files_is_shipped(const struct level *level);

/* The title of the shipped level of that name, or "" if there is none. */
void level_files_shipped_title(const char *name, char title[LEVEL_TITLE_BYTES]);

/* Whether the file is directly in a folder called LEVEL_FILES_FOLDER. */
bool level_files_is_in_folder(const char *path);

/* Whether --content can find it by name: with this choice, or with the parent of its folder. */
bool level_files_is_of_mod(const char *path, const struct content_choice *content);

/* How a replay or a level loads the content, maps and levels that it only names. */
struct replay_library library_for(const struct content_choice *content);

#endif
