#include "view/lab/editor.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    UNDO_BUDGET_CELLS = 4 << 20,
};

struct saved_map {
    struct map map;
    struct point start;
    struct point goal;
    struct marks marks;
};

static void remove_undo(struct editor *editor, int32_t index)
{
    map_free(&editor->undos[index]->map);
    free(editor->undos[index]);
    for (editor->count--; index < editor->count; index++) {
        editor->undos[index] = editor->undos[index + 1];
    }
}

void editor_drop_undo(struct editor *editor)
{
    remove_undo(editor, editor->count - 1);
}

void editor_free(struct editor *editor)
{
    while (editor->count > 0) {
        editor_drop_undo(editor);
    }
}

void editor_push_undo(struct editor *editor, const struct lab_map *lab_map)
{
    int32_t affordable = UNDO_BUDGET_CELLS / (lab_map->map.width * lab_map->map.height);
    while (editor->count > 0 &&
           (editor->count == EDITOR_MAX_UNDOS || editor->count >= affordable)) {
        remove_undo(editor, 0);
    }
    struct saved_map *saved;
    MEMORY_NEW(saved, 1);
    *saved =
        (struct saved_map){map_copy(&lab_map->map), lab_map->start, lab_map->goal, lab_map->marks};
    editor->undos[editor->count++] = saved;
}

bool editor_undo(struct editor *editor, struct lab_map *lab_map)
{
    if (editor->count == 0) {
        return false;
    }
    struct saved_map *saved = editor->undos[--editor->count];
    lab_map_load(lab_map, saved->map);
    lab_map->start = saved->start;
    lab_map->goal = saved->goal;
    lab_map->marks = saved->marks;
    free(saved);
    return true;
}

static const char *move_end(struct lab_map *lab_map, struct point *end, char letter,
                            struct point to)
{
    if (point_equal(to, letter == MAP_SPAWN ? lab_map->goal : lab_map->start)) {
        return "The start and the goal need a cell each.";
    }
    if (map_at(&lab_map->map, *end) == letter) {
        lab_map_set(lab_map, *end, MAP_GROUND);
    }
    lab_map_set(lab_map, to, letter);
    *end = to;
    return NULL;
}

const char *editor_move_start(struct lab_map *lab_map, struct point to)
{
    return move_end(lab_map, &lab_map->start, MAP_SPAWN, to);
}

const char *editor_paint(struct lab_map *lab_map, struct point at, char letter)
{
    if (letter == MAP_BASE) {
        return move_end(lab_map, &lab_map->goal, MAP_BASE, at);
    }
    if (point_equal(at, lab_map->start) || point_equal(at, lab_map->goal)) {
        return "An end of the search is here. Move it first.";
    }
    lab_map_set(lab_map, at, letter == '1' ? (char)MAP_GROUND : letter);
    return NULL;
}

void editor_mark_ends(struct map *map, const struct lab_map *lab_map)
{
    map_set(map, lab_map->start, MAP_SPAWN);
    map_set(map, lab_map->goal, MAP_BASE);
}

struct map editor_finished_map(const struct lab_map *lab_map)
{
    struct map map = map_copy(&lab_map->map);
    editor_mark_ends(&map, lab_map);
    return map;
}
