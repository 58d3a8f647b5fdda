#include "format/level/level_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/game.h"
#include "format/level/parts.h"
#include "json/parse.h"
#include "json/write.h"

const char *const level_kind_names[LEVEL_KIND_COUNT] = {
    [LEVEL_ORDINARY] = "level",
    [LEVEL_PUZZLE] = "puzzle",
    [LEVEL_TUTORIAL] = "tutorial",
};

static const char *const level_keys[] = {
    "level",  "name",      "title",  "about",  "kind",   "mode",      "map",         "tiles",
    "built",  "seed",      "world",  "island", "rank",   "commander", "difficulty",  "start",
    "towers", "buildings", "blocks", "relics", "forbid", "drafts",    "build_first", "countdown",
    "waves",  "tune",      "goal",   "best",   "story",  "medals",    "twists",
};

void level_file_name(char name[LEVEL_NAME_BYTES], const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *base = slash != NULL ? slash + 1 : path;
    size_t length =
        text_has_suffix(base, LEVEL_FILE_SUFFIX) ? strlen(base) - strlen(LEVEL_FILE_SUFFIX) : 0;
    text_format(name, LEVEL_NAME_BYTES, "%.*s", (int)length, base);
    text_sanitize(name, LEVEL_NAME_BYTES, name);
}

bool level_check_keys(const struct json *object, struct error *error)
{
    return json_expect_keys(object, level_keys, COUNT_OF(level_keys), error);
}

bool level_document_parse(struct level_document *document, struct source source,
                          struct error *error)
{
    document->path = memory_duplicate(source.name, strlen(source.name) + 1, 1);
    level_file_name(document->name, source.name);
    source.name = document->path;
    document->root = json_parse(source, error);
    if (document->root == NULL) {
        level_document_free(document);
    }
    return document->root != NULL;
}

void level_document_free(struct level_document *document)
{
    json_free(document->root);
    free(document->path);
    *document = (struct level_document){0};
}

bool level_file_check_version(const struct json *level, int32_t revision, struct error *error)
{
    const struct json *version = json_get(level, "level");
    int32_t format = 0;
    if (version == NULL) {
        return json_fail(level, error, "found no level; one starts with {\"level\":1,");
    }
    if (json_is(version, JSON_NUMBER) && version->number > LEVEL_FORMAT) {
        return json_fail(version, error,
                         "version %.16g is newer than this program's %d; it needs a newer Redoubt",
                         version->number, LEVEL_FORMAT);
    }
    return json_to_i32(version, 1, LEVEL_FORMAT, &format, error) &&
           (revision_has(revision, REVISION_LEVELS) ||
            json_fail(level, error,
                      "a level needs revision %d of the rules, and the game is of revision %d",
                      (int)REVISION_LEVELS, (int)revision));
}

bool level_file_tune(const struct json *level, struct content_loader *loader, struct error *error)
{
    const struct json *tune = json_get(level, "tune");
    return tune == NULL ||
           (content_loader_lay(loader, tune, error) && content_loader_resolve(loader, error));
}

static bool read_names(const struct json *object, const char *name, struct level *level,
                       struct error *error)
{
    int32_t kind = LEVEL_ORDINARY;
    bool sound =
        json_to_text(json_get(object, "name"), level->name, sizeof level->name, error) &&
        json_to_text(json_get(object, "title"), level->title, sizeof level->title, error) &&
        json_to_text(json_get(object, "about"), level->about, sizeof level->about, error) &&
        json_to_choice(json_get(object, "kind"), level_kind_names, LEVEL_KIND_COUNT, &kind, error);
    level->kind = (enum level_kind)kind;
    if (name[0] != '\0' || level->name[0] == '\0') {
        text_copy(level->name, sizeof level->name,
                  name[0] != '\0'           ? name
                  : level->title[0] != '\0' ? level->title
                                            : "untitled");
    }
    if (level->title[0] == '\0') {
        text_copy(level->title, sizeof level->title, level->name);
    }
    return sound;
}

static bool check_choice(const struct json *id, const struct content *content, enum section section,
                         struct error *error)
{
    int32_t index = NONE;
    return id == NULL || id->text[0] == '\0' || text_same(id->text, "none") ||
           setup_json_read_id(id, content, section, id->key, &index, error);
}

/* A level that lists its towers has a commander only if it names one. */
static bool read_choices(const struct json *object, const struct content *content,
                         struct setup *setup, struct error *error)
{
    struct level *level = setup->level;
    if (!setup_json_read_choices(object, setup, error) ||
        !check_choice(json_get(object, "commander"), content, SECTION_COMMANDERS, error) ||
        !check_choice(json_get(object, "island"), content, SECTION_ISLANDS, error)) {
        return false;
    }
    if (!(mode_kinds[setup->mode].ruleset.goals & GOAL_CLEAR_WAVES)) {
        return json_mismatch(json_get(object, "mode"), "maze or tiles", error);
    }
    if (setup->commander[0] == '\0') {
        bool has_none =
            json_get(object, "towers") != NULL || content->counts[SECTION_COMMANDERS] == 0;
        text_copy(setup->commander, ID_BYTES, has_none ? "none" : content->commanders[0].label.id);
    }
    level->seed = setup->seed;
    level->difficulty = setup->difficulty;
    text_copy(level->commander, ID_BYTES, setup->commander);
    level->rank = setup->rank;
    return true;
}

static bool check_best(const struct json *best, const struct level *level, struct error *error)
{
    if ((level->best.route_steps > 0) == (level->best.spent_gold > 0)) {
        return json_fail(best, error,
                         "expected either \"route\" or \"spent\", as in {\"route\":40}");
    }
    if (level->goal_route_steps > 0 && level->best.spent_gold > 0) {
        return json_fail(json_get(best, "spent"), error,
                         "a level with a route as its goal has a route as its best");
    }
    return level->best.spent_gold > 0 || level->best.route_steps >= level->goal_route_steps ||
           json_fail(json_get(best, "route"), error,
                     "it is short of the goal, %d, so nobody could win",
                     (int)level->goal_route_steps);
}

static bool read_goal(const struct json *object, struct level *level, struct error *error)
{
    static const char *const goal_keys[] = {"route"};
    static const char *const best_keys[] = {"route", "spent", "proved"};
    const struct json *goal = json_get(object, "goal");
    const struct json *best = json_get(object, "best");
    int32_t longest = MAX_BOARD_SIDE * MAX_BOARD_SIDE;
    return json_expect_keys(goal, goal_keys, COUNT_OF(goal_keys), error) &&
           (goal == NULL || json_require(goal, "route", error)) &&
           json_to_i32(json_get(goal, "route"), 1, longest, &level->goal_route_steps, error) &&
           json_expect_keys(best, best_keys, COUNT_OF(best_keys), error) &&
           json_to_i32(json_get(best, "route"), 1, longest, &level->best.route_steps, error) &&
           json_to_i32(json_get(best, "spent"), 1, INT32_MAX, &level->best.spent_gold, error) &&
           json_to_bool(json_get(best, "proved"), &level->best.is_proved, error) &&
           (best == NULL || check_best(best, level, error));
}

/* A recording must stand alone, so a map that the level only names is written out. */
static char *write_text(const struct json *object, const struct setup *setup)
{
    struct buffer text = {0};
    json_begin_object(&text, NULL);
    JSON_FOR_EACH (member, object) {
        if (member == json_get(object, "map") && member->kind == JSON_STRING) {
            map_write_json(&text, "map", &setup->map);
        } else if (member != json_get(object, "name")) {
            json_write_value(&text, member->key, member);
        }
    }
    json_write_text(&text, "name", setup->level->name);
    json_end_object(&text);
    return text.bytes;
}

/* Routes and medals are checked against the board that the level starts with. */
static bool read_with_board(const struct json *object, const struct content *content,
                            struct setup *setup, struct error *error)
{
    struct board *board = game_start(setup, content);
    bool sound = level_read_waves(object, board, setup->level, error) &&
                 level_read_medals(json_get(object, "medals"), board, setup->level, error);
    board_free(board);
    return sound;
}

bool level_file_read(const struct json *level, const char *name, const struct content *content,
                     const struct replay_library *library, struct setup *setup, struct error *error)
{
    MEMORY_NEW(setup->level, 1);
    bool sound = level_check_keys(level, error) && read_names(level, name, setup->level, error) &&
                 read_choices(level, content, setup, error) &&
                 read_goal(level, setup->level, error) &&
                 level_read_ground(level, content, library, setup, error) &&
                 level_read_allowed(level, content, setup, error) &&
                 read_with_board(level, content, setup, error) &&
                 level_read_story(json_get(level, "story"), &setup->map, setup->level, error);
    if (sound) {
        setup->level->text = write_text(level, setup);
    }
    return sound;
}

bool level_file_load(const struct level_document *document, struct content_loader *loader,
                     const struct replay_library *library, struct setup *setup, struct error *error)
{
    return level_file_check_version(document->root, setup->revision, error) &&
           level_file_tune(document->root, loader, error) &&
           level_file_read(document->root, document->name, &loader->content, library, setup, error);
}

bool level_file_reread(struct setup *setup, const struct content *content, struct error *error)
{
    struct level *old = setup->level;
    struct setup fresh = setup_default();
    struct json *level =
        json_parse((struct source){old->name, old->text, strlen(old->text)}, error);
    bool sound = level != NULL && level_file_read(level, "", content, NULL, &fresh, error);
    if (sound) {
        setup->level = fresh.level;
        fresh.level = old;
    }
    json_free(level);
    setup_free(&fresh);
    return sound;
}
