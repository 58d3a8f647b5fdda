/* Boards for tests and benchmarks, set up in a line. A failure to set one up ends the process. */
#ifndef REDOUBT_TESTS_SCENE_H
#define REDOUBT_TESTS_SCENE_H

#include "core/command.h"
#include "core/game.h"
#include "format/content/loader.h"

struct scene {
    struct content_loader loader; /* empty if the shipped content is used as it is */
    const struct content *content;
    struct setup setup;
    struct board *board;
};

/* Takes over the setup. `overlay` is NULL, or JSON with ' for ", laid over the shipped content. */
struct scene *scene_start(struct setup setup, const char *overlay);

/* A sandbox with plenty of every resource. The rows of its map are separated by '|'. */
struct scene *scene_sandbox(const char *rows, const char *overlay);

/* A horde on a square board, in a zigzag lined with towers of every kind and level. */
struct scene *scene_siege(int side, int towers, int enemies);

/* Sets a random rank and, if the content has any, a random commander. */
void scene_vary_setup(struct setup *setup, const struct content *content, struct random *random);

void scene_free(struct scene *scene);

struct map scene_map(const char *rows);

enum refusal scene_do(struct scene *scene, enum command_kind kind, const char *what, int x, int y);

/* The same, for a command that must be carried out. */
void scene_must(struct scene *scene, enum command_kind kind, const char *what, int x, int y);

/* Opens a draft of these two, as if a wave had earned it. */
void scene_offer(struct scene *scene, enum section section, const char *first, const char *second);

/* Queues enemies at the first spawn; `hp` may be 0. */
void scene_spawn(struct scene *scene, const char *kind, int count, int hp);

void scene_run(struct scene *scene, int ticks);

/* Steps until a tick leaves an event of this kind, and returns the first; NULL if none comes. */
const struct event *scene_await(struct scene *scene, enum event_kind kind, int max_ticks);

/* A random command for seat 0, or in co-op for any, in the mix of tests and fuzzers. Many fail. */
struct command scene_random_command(const struct board *board, struct random *random);

#endif
