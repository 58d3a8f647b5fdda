#include "view/lab/editor.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    UNDO_BUDGET_CELLS = 4 << 20,
};

struct ground_memory {
    struct map map;
    struct point start;
    struct point goal;
    struct marks marks;
};

static void forget(struct editor *editor, int32_t index)
{
    map_free(&editor->memories[index]->map);
    free(editor->memories[index]);
    for (editor->count--; index < editor->count; index++) {
        editor->memories[index] = editor->memories[index + 1];
    }
}

void editor_forget(struct editor *editor)
{
    forget(editor, editor->count - 1);
}

void editor_free(struct editor *editor)
{
    while (editor->count > 0) {
        editor_forget(editor);
    }
}

void editor_remember(struct editor *editor, const struct ground *ground)
{
    int32_t affordable = UNDO_BUDGET_CELLS / (ground->map.width * ground->map.height);
    while (editor->count > 0 &&
           (editor->count == EDITOR_MAX_UNDOS || editor->count >= affordable)) {
        forget(editor, 0);
    }
    struct ground_memory *memory;
    MEMORY_NEW(memory, 1);
    *memory =
        (struct ground_memory){map_copy(&ground->map), ground->start, ground->goal, ground->marks};
    editor->memories[editor->count++] = memory;
}

bool editor_undo(struct editor *editor, struct ground *ground)
{
    if (editor->count == 0) {
        return false;
    }
    struct ground_memory *memory = editor->memories[--editor->count];
    ground_load(ground, memory->map);
    ground->start = memory->start;
    ground->goal = memory->goal;
    ground->marks = memory->marks;
    free(memory);
    return true;
}

static const char *move_end(struct ground *ground, struct point *end, char letter, struct point to)
{
    if (point_equal(to, letter == MAP_SPAWN ? ground->goal : ground->start)) {
        return "The start and the goal need a cell each.";
    }
    if (map_at(&ground->map, *end) == letter) {
        ground_set(ground, *end, MAP_GROUND);
    }
    ground_set(ground, to, letter);
    *end = to;
    return NULL;
}

const char *editor_move_start(struct ground *ground, struct point to)
{
    return move_end(ground, &ground->start, MAP_SPAWN, to);
}

const char *editor_paint(struct ground *ground, struct point at, char letter)
{
    if (letter == MAP_BASE) {
        return move_end(ground, &ground->goal, MAP_BASE, at);
    }
    if (point_equal(at, ground->start) || point_equal(at, ground->goal)) {
        return "An end of the search is here. Move it first.";
    }
    ground_set(ground, at, letter == '1' ? (char)MAP_GROUND : letter);
    return NULL;
}

struct map editor_finished_map(const struct ground *ground)
{
    struct map map = map_copy(&ground->map);
    map_set(&map, ground->start, MAP_SPAWN);
    map_set(&map, ground->goal, MAP_BASE);
    return map;
}
