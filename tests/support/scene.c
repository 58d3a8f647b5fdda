#include "support/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "bot/random_command.h"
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

void scene_vary_setup(struct setup *setup, const struct content *content, struct random *random)
{
    setup->rank = random_between(random, 0, content->counts[SECTION_RANKS]);
    if (content->counts[SECTION_COMMANDERS] > 0) {
        int commander = random_below(random, content->counts[SECTION_COMMANDERS]);
        text_copy(setup->commander, sizeof setup->commander,
                  content->commanders[commander].label.id);
    }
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

void scene_offer(struct scene *scene, enum section section, const char *first, const char *second)
{
    struct drafts *drafts = &scene->board->state.drafts;
    drafts->open = true;
    drafts->opened_count++;
    drafts->picked = NONE;
    drafts->offer = (struct offer){.section = section,
                                   .count = 2,
                                   .choices = {content_find(scene->content, section, first),
                                               content_find(scene->content, section, second)}};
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

/* One of those that only a party has, or a vote. */
static struct command party_command(const struct board *board, int seat, struct random *random)
{
    static const enum command_kind kinds[] = {COMMAND_WALK,     COMMAND_WALK,     COMMAND_WALK,
                                              COMMAND_WAVE,     COMMAND_GIVE,     COMMAND_ALLOW,
                                              COMMAND_PRESENCE, COMMAND_COMMANDER};
    const struct content *content = board->content;
    struct command command = {.kind = kinds[random_below(random, COUNT_OF(kinds))], .seat = seat};
    command.at.x = random_below(random, board->grid.width);
    command.at.y = random_below(random, board->grid.height);
    command.to = random_below(random, MAX_PARTY);
    command.gold = random_below(random, 100);
    const char *what = permission_names[random_below(random, 2)];
    if (command.kind == COMMAND_PRESENCE) {
        what = presence_names[random_below(random, PRESENCE_COUNT)];
    } else if (command.kind == COMMAND_COMMANDER && content->counts[SECTION_COMMANDERS] > 0) {
        what =
            content->commanders[random_below(random, content->counts[SECTION_COMMANDERS])].label.id;
    }
    text_copy(command.what, sizeof command.what, what);
    return command;
}

struct command scene_random_command(const struct board *board, struct random *random)
{
    static const struct command_mix mix = {
        .weights = {[COMMAND_BUILD] = 30,
                    [COMMAND_NODE] = 1,
                    [COMMAND_SELL] = 6,
                    [COMMAND_UPGRADE] = 20,
                    [COMMAND_TARGET] = 6,
                    [COMMAND_WAVE] = 3,
                    [COMMAND_UNDO] = 5,
                    [COMMAND_SKIP] = 1,
                    [COMMAND_UNLOCK] = 4,
                    [COMMAND_SEND] = 2,
                    [COMMAND_SPAWN] = 12,
                    [COMMAND_TRADE] = 4},
        .is_near_routes = true,
        .picks_evenly = true,
        .usual_building = "wall",
        .usual_building_pct = 30,
        .trait_pct = 30,
        .max_count = 4,
        .max_hp = 1499,
    };
    int seat = board->ruleset.is_coop ? random_below(random, board_party_size(board)) : 0;
    if (board->ruleset.is_coop && random_chance(random, 30)) {
        return party_command(board, seat, random);
    }
    return board->state.drafts.open && random_chance(random, 50)
               ? random_draft_command(board, seat, random)
               : random_command(&mix, board, seat, random);
}

/* Puts towers of every kind and tier on walls, or takes some away, until there are `count`. */
static void set_tower_count(struct scene *scene, int count)
{
    static const struct command_mix upgrades = {.weights[COMMAND_UPGRADE] = 1,
                                                .picks_evenly = true};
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
        struct point at;
        at.x = random_below(&random, board->grid.width);
        at.y = random_below(&random, board->grid.height);
        int kind = board->towers.count % board->content->counts[SECTION_BUILDINGS];
        while (board->content->buildings[kind].role != ROLE_TOWER) {
            kind = random_below(&random, board->content->counts[SECTION_BUILDINGS]);
        }
        if (board_building_at(board, at) != NULL) {
            scene_do(scene, COMMAND_BUILD, board->content->buildings[kind].label.id, at.x, at.y);
        }
    }
    for (int i = 0; i < 10 * count; i++) {
        struct command upgrade = random_command(&upgrades, board, 0, &random);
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
    set_tower_count(scene, towers);
    return scene;
}
