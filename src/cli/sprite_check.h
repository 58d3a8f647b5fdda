/* What `redoubt check` does with a file of pictures. */
#ifndef REDOUBT_CLI_SPRITE_CHECK_H
#define REDOUBT_CLI_SPRITE_CHECK_H

#include "base/lines.h"
#include "core/content/content.h"
#include "sys/folder.h"

/*
 * Prints the file's fault, or else a warning for each picture that is of nothing in `content`,
 * which may be NULL if it did not load. `level_ids` are of what levels add to it. Returns how many
 * pictures there are, or NONE after a fault.
 */
int32_t sprite_check(struct source source, const struct content *content,
                     const struct file_list *level_ids);

#endif
