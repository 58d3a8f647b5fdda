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
    SAMPLE_COUNT = MODE_COUNT + 1, /* the last is of co-op */
    SAMPLE_TICKS = 500,
    PLAY_TICKS = 40,
    RICHES = 5000,
};

static const struct scene *sample(int index)
{
    static struct scene *scenes[SAMPLE_COUNT];
    enum mode mode = (enum mode)(index % MODE_COUNT);
    if (scenes[index] == NULL) {
        struct setup setup = setup_default();
        setup.mode = mode;
        setup.seats = index == MODE_COUNT ? seats_coop(3) : setup.seats;
        for (int i = 0; i < RESOURCE_COUNT; i++) {
            setup.start.amounts[i] = RICHES;
        }
        scene_vary_setup(&setup, shipped_content(), &(struct random){mode});
        if (mode != MODE_TILES) {
            setup.map = scene_map("S....T....|..#.......|S.....~..B|..Q.......");
        }
        scenes[index] = scene_start(setup, NULL);
        random_game_play(scenes[index]->board, mode, SAMPLE_TICKS);
    }
    return scenes[index];
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (length == 0) {
        return 0;
    }
    const struct scene *scene = sample(bytes[0] % SAMPLE_COUNT);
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
