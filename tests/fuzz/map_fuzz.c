/* A map that is taken survives writing, and one that is taken for a game can be played. */
#include <assert.h>
#include <string.h>

#include "format/map_file.h"
#include "fuzz/fuzz.h"
#include "support/random_game.h"
#include "support/scene.h"

enum {
    PLAY_TICKS = 100,
};

static void check_written(const struct map *map, enum map_form form)
{
    struct error error;
    struct buffer text = {0};
    struct map again;
    map_write(map, form, &text);
    bool is_read =
        map_read((struct source){"again", text.bytes, text.length}, MAP_FOR_SEARCH, &again, &error);
    assert(is_read && again.width == map->width && again.height == map->height);
    assert(memcmp(again.letters, map->letters, (size_t)(map->width * map->height)) == 0);
    map_free(&again);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct map map;
    if (!map_read(fuzz_source(bytes, length), MAP_FOR_SEARCH, &map, &error)) {
        return 0;
    }
    check_written(&map, MAP_FORM_GRID);
    check_written(&map, MAP_FORM_JSON);
    if (map_check(&map, MAP_FOR_GAME, "fuzz", &error)) {
        struct setup setup = setup_default();
        setup.mode = map_check(&map, MAP_FOR_ROADS, "fuzz", &error) ? MODE_TILES : MODE_SANDBOX;
        setup.map = map_copy(&map);
        struct scene *scene = scene_start(setup, NULL);
        random_game_play(scene->board, length, PLAY_TICKS);
        scene_free(scene);
    }
    map_free(&map);
    return 0;
}
