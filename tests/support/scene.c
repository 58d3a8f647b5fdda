#include "support/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/require.h"
#include "support/shipped_content.h"

struct scene *scene_start(struct setup setup, const char *overlay)
{
    struct scene *scene;
    MEMORY_NEW(scene, 1);
    scene->setup = setup;
    scene->content = shipped_content();
    if (overlay != NULL) {
        scene->loader = shipped_content_with(overlay);
        scene->content = &scene->loader.content;
    }
    struct error error;
    REQUIRE(game_prepare(&scene->setup, scene->content, &error), "%s", error.text);
    scene->board = game_start(&scene->setup, scene->content);
    return scene;
}

struct map scene_map(const char *rows)
{
    int width = (int)strcspn(rows, "|");
    struct map map = map_new(width, ((int)strlen(rows) + 1) / (width + 1), MAP_GROUND);
    for (int y = 0; y < map.height; y++) {
        memcpy(&map.letters[y * width], &rows[y * (width + 1)], (size_t)width);
    }
    return map;
}

struct scene *scene_sandbox(const char *rows, const char *overlay)
{
    struct setup setup = setup_default();
    setup.mode = MODE_SANDBOX;
    setup.map = scene_map(rows);
    for (int i = 0; i < RESOURCE_COUNT; i++) {
        setup.start.amounts[i] = 100000;
    }
    return scene_start(setup, overlay);
}

void scene_free(struct scene *scene)
{
    board_free(scene->board);
    setup_free(&scene->setup);
    content_loader_free(&scene->loader);
    free(scene);
}

enum refusal scene_do(struct scene *scene, enum command_kind kind, const char *what, int x, int y)
{
    struct command command = command_make(kind, what, (struct point){x, y});
    return command_apply(scene->board, &command);
}

void scene_must(struct scene *scene, enum command_kind kind, const char *what, int x, int y)
{
    enum refusal refusal = scene_do(scene, kind, what, x, y);
    REQUIRE(refusal == REFUSAL_NONE, "refused at %d,%d: %s", x, y, refusal_names[refusal]);
}

void scene_spawn(struct scene *scene, const char *kind, int count, int hp)
{
    struct command command = command_make(COMMAND_SPAWN, kind, (struct point){0, 0});
    command.count = count;
    command.hp = hp;
    REQUIRE(command_apply(scene->board, &command) == REFUSAL_NONE, "cannot spawn %s", kind);
}

void scene_run(struct scene *scene, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        game_step(scene->board);
    }
}

const struct event *scene_await(struct scene *scene, enum event_kind kind, int max_ticks)
{
    for (int tick = 0; tick < max_ticks; tick++) {
        game_step(scene->board);
        for (int i = 0; i < scene->board->event_count; i++) {
            if (scene->board->events[i].kind == kind) {
                return &scene->board->events[i];
            }
        }
    }
    return NULL;
}

static const char *any_id(const struct board *board, enum section section, struct random *random)
{
    int count = board->content->counts[section];
    return count > 0 ? content_label(board->content, section, random_below(random, count))->id : "";
}

static struct point any_point(const struct board *board, struct random *random)
{
    struct point at;
    at.x = random_below(random, board->grid.width);
    at.y = random_below(random, board->grid.height);
    return at;
}

/* On or beside a route, where a building matters. */
static struct point near_route(const struct board *board, struct random *random)
{
    struct point at = any_point(board, random);
    for (int tries = 0; tries < 1000 && !board->on_route[grid_index(&board->grid, at)]; tries++) {
        at = any_point(board, random);
    }
    return point_step(at, random_below(random, DIRECTION_COUNT + 1));
}

static struct command about_a_building(const struct board *board, enum command_kind kind,
                                       struct random *random)
{
    const struct pool *pool = &board->building_pool;
    int slot = pool_next(pool, random_below(random, pool->span + 1));
    if (slot >= pool->span) {
        return command_make(kind, NULL, any_point(board, random));
    }
    const struct building *building = &board->buildings[slot];
    const struct building_kind *about = board_kind_of(board, building);
    const char *what = priority_names[random_below(random, PRIORITY_COUNT)];
    if (kind == COMMAND_UPGRADE) {
        bool choice = building->tier == about->level_count - 1;
        what = choice ? about->tiers[about->level_count + random_below(random, 2)].label.id : "";
    }
    return command_make(kind, what, building->at);
}

static struct command answer_draft(const struct board *board, struct random *random)
{
    const struct drafts *drafts = &board->state.drafts;
    struct command command = command_make(COMMAND_SKIP, NULL, any_point(board, random));
    if (drafts->picked == NONE) {
        int choice = drafts->offer.choices[random_below(random, drafts->offer.count)];
        return command_make(COMMAND_PICK,
                            content_label(board->content, drafts->offer.section, choice)->id,
                            command.at);
    }
    for (int tries = 0; tries < 300; tries++) {
        struct command place = command_make(COMMAND_PLACE, NULL, any_point(board, random));
        place.turn = random_below(random, DIRECTION_COUNT);
        if (drafts->offer.section == SECTION_TILES) {
            place.at = (struct point){place.at.x / TILE_SIDE * TILE_SIDE,
                                      place.at.y / TILE_SIDE * TILE_SIDE};
        }
        if (command_check(board, &place) == REFUSAL_NONE) {
            return place;
        }
    }
    return command;
}

struct command scene_random_command(const struct board *board, struct random *random)
{
    static const int32_t weights[COMMAND_KIND_COUNT] = {
        [COMMAND_BUILD] = 30, [COMMAND_NODE] = 1,   [COMMAND_SELL] = 6, [COMMAND_UPGRADE] = 20,
        [COMMAND_TARGET] = 6, [COMMAND_WAVE] = 3,   [COMMAND_UNDO] = 4, [COMMAND_UNLOCK] = 4,
        [COMMAND_SEND] = 2,   [COMMAND_SPAWN] = 12,
    };
    if (board->state.drafts.open && random_chance(random, 50)) {
        return answer_draft(board, random);
    }
    enum command_kind kind =
        (enum command_kind)random_weighted(random, weights, COMMAND_KIND_COUNT);
    struct point at = near_route(board, random);
    switch (kind) {
    case COMMAND_SELL:
    case COMMAND_UPGRADE:
    case COMMAND_TARGET:
        return about_a_building(board, kind, random);
    case COMMAND_NODE:
        return command_make(kind, deposit_names[random_below(random, DEPOSIT_COUNT)], at);
    case COMMAND_SEND:
        return command_make(kind, any_id(board, SECTION_SENDS, random), at);
    case COMMAND_SPAWN: {
        struct command spawn = command_make(kind, any_id(board, SECTION_ENEMIES, random), at);
        snprintf(spawn.trait, sizeof spawn.trait, "%s",
                 random_chance(random, 30) ? any_id(board, SECTION_TRAITS, random) : "");
        spawn.count = random_between(random, 1, 4);
        spawn.hp = random_below(random, 1500);
        return spawn;
    }
    default:
        return command_make(
            kind, random_chance(random, 30) ? "wall" : any_id(board, SECTION_BUILDINGS, random),
            at);
    }
}

/* Puts towers of every kind and tier on walls, or takes some away, until there are `count`. */
static void arm(struct scene *scene, int count)
{
    struct board *board = scene->board;
    struct random random = {1};
    while (board->towers.count > count) {
        struct point at =
            board->buildings[board->towers.items[random_below(&random, board->towers.count)].slot]
                .at;
        scene_must(scene, COMMAND_SELL, NULL, at.x, at.y);
        scene_must(scene, COMMAND_BUILD, "wall", at.x, at.y);
    }
    while (board->towers.count < count) {
        struct point at = any_point(board, &random);
        int kind = board->towers.count % board->content->counts[SECTION_BUILDINGS];
        while (board->content->buildings[kind].role != ROLE_TOWER) {
            kind = random_below(&random, board->content->counts[SECTION_BUILDINGS]);
        }
        if (board_building_at(board, at) != NULL) {
            scene_do(scene, COMMAND_BUILD, board->content->buildings[kind].label.id, at.x, at.y);
        }
    }
    for (int i = 0; i < 10 * count; i++) {
        struct command upgrade = about_a_building(board, COMMAND_UPGRADE, &random);
        command_apply(board, &upgrade);
    }
}

struct scene *scene_siege(int side, int towers, int enemies)
{
    struct setup setup = setup_default();
    setup.mode = MODE_SANDBOX;
    setup.horde = enemies;
    setup.start.amounts[GOLD] = setup.start.amounts[WOOD] = INT32_MAX / 2;
    setup.start.amounts[STONE] = setup.start.amounts[CRYSTAL] = INT32_MAX / 2;
    setup.map = map_new(side, side, MAP_GROUND);
    map_set(&setup.map, (struct point){0, side / 2}, MAP_SPAWN);
    map_set(&setup.map, (struct point){side - 1, side / 2}, MAP_BASE);
    struct scene *scene = scene_start(setup, NULL);
    arm(scene, towers);
    return scene;
}
