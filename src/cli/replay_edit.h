/* What `pin` and `rehash` share: rewriting replays in place. */
#ifndef REDOUBT_CLI_REPLAY_EDIT_H
#define REDOUBT_CLI_REPLAY_EDIT_H

#include "store/replay_file.h"

/*
 * Fills `text` with what the file should become, and `report` with a few words on it. Leaving
 * `text` empty leaves the file alone. A failure fills the error.
 */
typedef enum exit_status replay_editor(const struct arguments *arguments,
                                       const struct replay_file *file, struct buffer *text,
                                       struct buffer *report, struct error *error);

/*
 * Edits each replay that the operands name, opened with `content_folder`, and tells of each. One
 * that fails stays as it was and stops no other. Returns the highest status.
 */
enum exit_status replay_edit_all(const struct arguments *arguments, const char *content_folder,
                                 replay_editor *editor);

#endif
