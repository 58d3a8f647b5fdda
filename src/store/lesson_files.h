/* Lessons from the disk: those that ship with the program, a teacher's own, and a mod's. */
#ifndef REDOUBT_STORE_LESSON_FILES_H
#define REDOUBT_STORE_LESSON_FILES_H

#include "base/error.h"
#include "model/lesson.h"
#include "store/content_files.h"

/* Adds the shipped ones in their order, then those of `own_folder`, unless it is NULL, and of each
 * overlay. */
bool lesson_files_list(const struct content_choice *content, const char *own_folder,
                       struct file_list *list, struct error *error);

/* Adds those of `parent`/lessons, if there is one. */
bool lesson_files_list_in(const char *parent, struct file_list *list, struct error *error);

bool lesson_files_read(const char *path, struct lesson *lesson, struct error *error);

/* By name, by number or by path: "3-routes.json" is "routes" and "3". */
bool lesson_files_load(const char *word, const struct content_choice *content,
                       const char *own_folder, struct lesson *lesson, struct error *error);

#endif
