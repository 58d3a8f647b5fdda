#include "store/edited_level.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/drafts/tiles.h"
#include "core/game.h"
#include "format/level/design_text.h"
#include "store/game_options.h"
#include "store/level_files.h"
#include "store/user_file.h"

/* What errors call the text. It is cut from them, with a line number that nobody can look up. */
#define TEXT_NAME "level"

bool edited_level_new(struct edited_level *level, const struct map *map,
                      const struct content_choice *choice, struct error *error)
{
    *level = (struct edited_level){.choice = content_choice_copy(choice)};
    if (!content_files_load(&level->loader, choice, error) ||
        (map != NULL && !edited_level_set_map(level, map, error))) {
        return false;
    }
    level_design_init(&level->first_design, &level->loader.content);
    level->first_design.choices.seed = map != NULL ? 0 : game_options_fresh_seed();
    edited_level_update(level, &level->first_design);
    buffer_append(&level->saved_text, level->text.bytes, level->text.length);
    return true;
}

/* Rows are taken as they are, so that a map with no route can be mended. */
static bool read_design(struct edited_level *level, const struct json *root, struct error *error)
{
    const struct json *map = json_get(root, "map");

    level->has_tiles = json_first(json_get(root, "tiles")) != NULL;
    return level_file_check_version(root, RULES_REVISION, error) &&
           level_file_tune(root, &level->loader, error) &&
           design_text_read(root, &level->loader.content, &level->first_design, error) &&
           (!json_is(map, JSON_OBJECT) || map_read_json(map, MAP_FOR_SEARCH, &level->map, error));
}

bool edited_level_open(struct edited_level *level, const char *path,
                       const struct content_choice *choice, struct error *error)
{
    struct level_document document = {0};
    struct buffer *text = &level->first_text;

    *level =
        (struct edited_level){.choice = content_choice_copy(choice), .file = file_describe(path)};
    text_copy(level->path, sizeof level->path, user_file_is_standard(path) ? "" : path);
    bool is_open =
        content_files_load(&level->loader, choice, error) &&
        user_file_read(path, LEVEL_FILE_MAX_BYTES, text, error) &&
        level_document_parse(&document, (struct source){path, text->bytes, text->length}, error) &&
        read_design(level, document.root, error);
    level_document_free(&document);
    if (is_open) {
        edited_level_update(level, &level->first_design);
        buffer_append(&level->saved_text, text->bytes, text->length);
    }
    return is_open;
}

static void forget_game(struct edited_level *level)
{
    if (level->board != NULL) {
        board_free(level->board);
    }
    level->board = NULL;
    setup_free(&level->setup);
}

void edited_level_free(struct edited_level *level)
{
    forget_game(level);
    map_free(&level->map);
    level_design_free(&level->first_design);
    content_loader_free(&level->loader);
    content_choice_free(&level->choice);
    buffer_free(&level->first_text);
    buffer_free(&level->text);
    buffer_free(&level->saved_text);
}

bool edited_level_can_draw(const struct edited_level *level, struct error *error)
{
    return !level->has_tiles || level->board != NULL ||
           error_set(error, "Its tiles cannot be drawn on until this is mended: %s",
                     level->fault.text);
}

/* Adds the squares of a laid tile, but for those whose cells are drawn over. Returns how many. */
static int32_t list_squares(const struct edited_level *level, const struct level_piece *laid,
                            const struct map *drawn, struct level_piece squares[])
{
    const struct tile *tile = &level->loader.content.tiles[laid->index];
    int32_t count = 0;

    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        struct point within = {i % TILE_SIDE, i / TILE_SIDE};
        struct point at = point_add(laid->at, within);
        int32_t kind = tile_square(tile, laid->turn, within);
        if (kind != NONE && point_inside(at, drawn->width, drawn->height) &&
            map_at(drawn, at) == map_at(&level->map, at)) {
            squares[count++] =
                (struct level_piece){.section = SECTION_BUILDINGS, .index = kind, .at = at};
        }
    }
    return count;
}

/* The drawn map has the tiles' ground. Their squares go under "built", before what is there. */
static void replace_tiles(struct edited_level *level, const struct map *drawn)
{
    const struct level *laid = level->setup.level;
    struct level_piece *buildings;
    int32_t count = 0;

    MEMORY_NEW(buildings, laid->piece_count * TILE_SIDE * TILE_SIDE);
    for (int32_t i = 0; i < laid->piece_count; i++) {
        if (laid->pieces[i].section == SECTION_TILES) {
            count += list_squares(level, &laid->pieces[i], drawn, &buildings[count]);
        } else {
            buildings[count++] = laid->pieces[i];
        }
    }
    design_text_replace_tiles(&level->first_text, buildings, count, &level->loader.content);
    level->has_tiles = false;
    free(buildings);
}

bool edited_level_set_map(struct edited_level *level, const struct map *map, struct error *error)
{
    const struct map *old = &level->map;

    if (!edited_level_can_draw(level, error) ||
        !map_check_size((size_t)map->width, (size_t)map->height, MAP_FOR_GAME, error) ||
        (old->width == map->width && old->height == map->height &&
         memcmp(old->letters, map->letters, (size_t)map->width * (size_t)map->height) == 0)) {
        return false;
    }
    if (level->has_tiles) {
        replace_tiles(level, map);
    }
    map_free(&level->map);
    level->map = map_copy(map);
    level->is_map_drawn = true;
    return true;
}

static void read_game(struct edited_level *level)
{
    struct replay_library library = library_for(&level->choice);
    struct source source = {TEXT_NAME, level->text.bytes, level->text.length};
    struct level_document document = {0};
    struct error error;

    forget_game(level);
    level->setup = setup_default();
    level->fault.text[0] = '\0';
    if (level_document_parse(&document, source, &error) &&
        level_file_read(document.root, "", &level->loader.content, &library, &level->setup,
                        &error)) {
        level->board = game_start(&level->setup, &level->loader.content);
    } else {
        const char *cause = error.text;
        if (text_has_prefix(cause, TEXT_NAME ":")) {
            cause += strspn(cause + strlen(TEXT_NAME), ":0123456789 ") + strlen(TEXT_NAME);
        }
        error_format(&level->fault, "%s", cause);
    }
    level_document_free(&document);
}

/* The level's map, with the ground of any tiles that it lays. */
static void take_map(struct edited_level *level)
{
    struct map *map = &level->map;

    map_free(map);
    *map = map_copy(&level->setup.map);
    for (int32_t i = 0; level->board != NULL && i < map->width * map->height; i++) {
        struct point at = {i % map->width, i / map->width};
        enum terrain terrain = board_cell(level->board, at)->terrain;
        if (terrain != terrain_from_letter(map_at(map, at), level->board->ruleset.ground)) {
            map_set(map, at, terrain_letter(terrain));
        }
    }
}

bool edited_level_update(struct edited_level *level, const struct level_design *design)
{
    struct design_origin origin = {{TEXT_NAME, level->first_text.bytes, level->first_text.length},
                                   &level->first_design};
    struct buffer text = {0};

    design_text_write(&text, level->first_text.length > 0 ? &origin : NULL, design,
                      level->is_map_drawn ? &level->map : NULL, &level->loader.content);
    bool has_changed = strcmp(buffer_text(&text), buffer_text(&level->text)) != 0;
    buffer_free(&level->text);
    level->text = text;
    read_game(level);
    if (!level->is_map_drawn && level->setup.map.letters != NULL) {
        take_map(level);
    }
    return has_changed;
}

bool edited_level_is_unsaved(const struct edited_level *level)
{
    return strcmp(buffer_text(&level->text), buffer_text(&level->saved_text)) != 0;
}

void edited_level_path(char path[FILE_PATH_BYTES], const struct store *store, const char *name)
{
    const char *suffix = text_has_suffix(name, LEVEL_FILE_SUFFIX) ? "" : LEVEL_FILE_SUFFIX;

    if (store != NULL && strpbrk(name, "./") == NULL) {
        text_format(path, FILE_PATH_BYTES, "%s/%s/%s%s", store->folder, LEVEL_FILES_FOLDER, name,
                    suffix);
    } else {
        text_format(path, FILE_PATH_BYTES, "%s%s", name, suffix);
    }
}

bool edited_level_would_replace(const struct edited_level *level, const char *path)
{
    struct file_info there = file_describe(path);

    return there.kind != FILE_MISSING && !file_info_equal(there, level->file);
}

bool edited_level_save(struct edited_level *level, const struct store *store, const char *path,
                       struct error *error)
{
    char folder[FILE_PATH_BYTES] = "";

    if (store != NULL) {
        file_join(folder, store->folder, LEVEL_FILES_FOLDER);
    }
    bool is_own = store != NULL && text_has_prefix(path, folder);
    if ((is_own && !folder_make(folder, FOLDER_PRIVATE, error)) ||
        !user_file_write_once(path, USER_FILE_EDITED, &level->text, error)) {
        return false;
    }
    text_copy(level->path, sizeof level->path, path);
    level->file = file_describe(path);
    buffer_truncate(&level->saved_text, 0);
    buffer_append(&level->saved_text, level->text.bytes, level->text.length);
    return true;
}
