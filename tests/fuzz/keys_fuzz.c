/* Keys, ticks and window sizes against the game screen. The first byte chooses the game. */
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "support/board_audit.h"
#include "support/scene.h"
#include "support/screen_fixture.h"

enum {
    MAX_BYTES = 400,
    FIRST_RUN_BYTE = 224,
    FIRST_RESIZE_BYTE = 248,
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (length == 0 || length > MAX_BYTES) {
        return 0;
    }
    struct setup setup = setup_default();
    setup.mode = (enum mode)(bytes[0] % MODE_COUNT);
    setup.seed = bytes[0];
    struct scene *scene = scene_start(setup, NULL);
    struct screen_fixture *fixture = screen_fixture_open(
        scene->board, (enum game_screen_kind)(bytes[0] / MODE_COUNT % (GAME_VERSUS + 1)));
    for (size_t i = 1; i < length; i++) {
        if (bytes[i] >= FIRST_RESIZE_BYTE) {
            canvas_resize(&fixture->canvas, 1 + bytes[i - 1],
                          1 + (bytes[i] - FIRST_RESIZE_BYTE) * 8);
        } else if (bytes[i] >= FIRST_RUN_BYTE) {
            screen_fixture_run(fixture, (bytes[i] - FIRST_RUN_BYTE) * 10);
        } else {
            fixture->lags = i % 3 != 0;
            screen_fixture_press(fixture, screen_fixture_any_key(
                                              bytes[i] + FIRST_RUN_BYTE * (uint32_t)bytes[i - 1]));
        }
        screen_fixture_look(fixture);
    }
    struct error error;
    if (!board_audit(scene->board, &error)) {
        abort();
    }
    screen_fixture_close(fixture);
    scene_free(scene);
    return 0;
}
