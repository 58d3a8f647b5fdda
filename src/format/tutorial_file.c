#include "format/tutorial_file.h"

#include "json/parse.h"

static bool read_task(const struct json *object, const struct map *map, struct task *task,
                      struct error *error)
{
    static const char *const keys[] = {"say", "with_mouse", "until", "count", "at"};
    static const char *const task_names[TASK_COUNT] = {
        [TASK_READ] = "read",         [TASK_HOLDING] = "holding",   [TASK_CURSOR] = "cursor",
        [TASK_ANCHORED] = "anchored", [TASK_TOWERS] = "towers",     [TASK_LEVEL] = "level",
        [TASK_ROUTE] = "route",       [TASK_CLEARED] = "cleared",   [TASK_CAMPS] = "camps",
        [TASK_GATHERED] = "gathered", [TASK_UNLOCKED] = "unlocked", [TASK_PICKED] = "picked",
        [TASK_DRAFTED] = "drafted",   [TASK_MOUSE] = "mouse",       [TASK_PAUSED] = "paused",
        [TASK_SPEED] = "speed",       [TASK_SCOUTING] = "scouting", [TASK_CALLED] = "called",
        [TASK_NODES] = "nodes",       [TASK_MARKET] = "market",     [TASK_CLOSED] = "closed",
    };
    int32_t until = TASK_READ;
    const struct json *at = json_get(object, "at");
    *task = (struct task){.count = 1, .has_place = at != NULL};
    if (!json_expect_keys(object, keys, COUNT_OF(keys), error) ||
        !json_require(object, "say", error) ||
        !json_to_text(json_get(object, "say"), task->say, sizeof task->say, error) ||
        !json_to_text(json_get(object, "with_mouse"), task->with_mouse, sizeof task->with_mouse,
                      error) ||
        !json_to_choice(json_get(object, "until"), task_names, TASK_COUNT, &until, error) ||
        !json_to_i32(json_get(object, "count"), 1, MAX_CONTENT_AMOUNT, &task->count, error) ||
        !json_to_point(at, 0, MAX_BOARD_SIDE, &task->at, error)) {
        return false;
    }
    task->until = (enum task_measure)until;
    if (at != NULL && !point_inside(task->at, map->width, map->height)) {
        return json_mismatch(at, "a cell of the map", error);
    }
    return until != TASK_CURSOR || json_require(object, "at", error);
}

bool tutorial_read(struct source source, const struct replay_library *library,
                   struct replay_header *header, struct chapter *chapter, struct error *error)
{
    static const char *const keys[] = {"game", "tasks"};
    struct json *root = json_parse(source, error);
    const struct json *tasks = json_get(root, "tasks");
    bool done = root != NULL && json_expect_keys(root, keys, COUNT_OF(keys), error) &&
                json_require(root, "game", error) && json_require(root, "tasks", error) &&
                json_expect_array(tasks, 1, TUTORIAL_MAX_TASKS, error) &&
                replay_header_read(json_get(root, "game"), library, header, error);
    chapter->task_count = 0;
    JSON_FOR_EACH (task, tasks) {
        done = done &&
               read_task(task, &header->setup.map, &chapter->tasks[chapter->task_count++], error);
    }
    json_free(root);
    return done;
}
