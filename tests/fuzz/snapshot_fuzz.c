/*
 * A snapshot that is taken is safe to play on. The first byte picks a real snapshot, and each three
 * after it change one of its bytes, so that no stored input goes stale when the codec changes.
 */
#include "core/snapshot/snapshot.h"
#include "fuzz/fuzz.h"
#include "support/random_game.h"
#include "support/scene.h"
#include "support/shipped_content.h"

enum {
    SAMPLE_TICKS = 500,
    PLAY_TICKS = 40,
    RICHES = 5000,
};

static const struct scene *sample(enum mode mode)
{
    static struct scene *scenes[MODE_COUNT];
    if (scenes[mode] == NULL) {
        struct setup setup = setup_default();
        setup.mode = mode;
        for (int i = 0; i < RESOURCE_COUNT; i++) {
            setup.start.amounts[i] = RICHES;
        }
        scene_vary_setup(&setup, shipped_content(), &(struct random){mode});
        if (mode != MODE_TILES) {
            setup.map = scene_map("S....T....|..#.......|S.....~..B|..Q.......");
        }
        scenes[mode] = scene_start(setup, NULL);
        random_game_play(scenes[mode]->board, mode, SAMPLE_TICKS);
    }
    return scenes[mode];
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (length == 0) {
        return 0;
    }
    const struct scene *scene = sample((enum mode)(bytes[0] % MODE_COUNT));
    struct buffer snapshot = {0};
    snapshot_write(scene->board, &snapshot);
    for (size_t i = 1; i + 2 < length; i += 3) {
        snapshot.bytes[(size_t)(bytes[i] << 8 | bytes[i + 1]) % snapshot.length] =
            (char)bytes[i + 2];
    }
    struct board *board =
        snapshot_read(&scene->setup, scene->content, snapshot.bytes, snapshot.length);
    if (board != NULL) {
        /* A forged game need not stay consistent, only safe. */
        struct random random = random_stream(bytes[0], 0);
        for (int tick = 0; tick < PLAY_TICKS && random_game_step(board, &random); tick++) {
        }
        board_free(board);
    }
    buffer_free(&snapshot);
    return 0;
}
