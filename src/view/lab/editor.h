/* Edits to a map, with undo. They keep it valid: one base, and a walkable start and goal. */
#ifndef REDOUBT_VIEW_LAB_EDITOR_H
#define REDOUBT_VIEW_LAB_EDITOR_H

#include <stdbool.h>
#include <stdint.h>

#include "model/lab_map.h"

enum {
    EDITOR_MAX_UNDOS = 100,
};

/* Zeroed, it has nothing to undo. Large maps get fewer undos, and always one. */
struct editor {
    struct saved_map *undos[EDITOR_MAX_UNDOS]; /* the oldest first */
    int32_t count;
};

void editor_free(struct editor *editor);

/* Call before a change, or before a stroke of several. */
void editor_push_undo(struct editor *editor, const struct lab_map *lab_map);

/* Discards the newest undo, when the change was refused after all. */
void editor_drop_undo(struct editor *editor);

/* False if there is nothing to undo. */
bool editor_undo(struct editor *editor, struct lab_map *lab_map);

/*
 * The rest return why not, as a sentence, or NULL when done. Painting a base moves the goal, and
 * painting a spawn adds one.
 */
const char *editor_paint(struct lab_map *lab_map, struct point at, char letter);
const char *editor_move_start(struct lab_map *lab_map, struct point to);

/* A copy of the map with a spawn on the start and a base on the goal, as a file or a game needs. */
struct map editor_finished_map(const struct lab_map *lab_map);

/* The same, in a map that is the lab's or a copy of it. */
void editor_mark_ends(struct map *map, const struct lab_map *lab_map);

#endif
