/*
 * Any command is safe to try, and one that is refused changes nothing. Each is a plausible one,
 * with a field that the input may make absurd.
 */
#include <assert.h>

#include "core/snapshot/snapshot.h"
#include "fuzz/fuzz.h"
#include "support/random_game.h"
#include "support/scene.h"
#include "support/shipped_content.h"

enum {
    MAX_COMMANDS = 60,
    MAX_GAP_TICKS = 32,
    FIRST_PLAIN_CHOICE = 176,
};

static void distort(struct command *command, uint8_t choice)
{
    static const int32_t extremes[] = {INT32_MIN, -1, 0, 1, 4, MAX_SEATS, 65536, INT32_MAX};
    int32_t *const fields[] = {&command->at.x,  &command->at.y,  &command->turn,
                               &command->count, &command->route, &command->hp,
                               &command->from,  &command->gold,  &command->to};
    if (choice < COUNT_OF(extremes) * COUNT_OF(fields) * 2) {
        *fields[choice / COUNT_OF(extremes) % COUNT_OF(fields)] =
            extremes[choice % COUNT_OF(extremes)];
    }
    if (choice >= COUNT_OF(extremes) * COUNT_OF(fields) && choice < FIRST_PLAIN_CHOICE) {
        command->kind = (enum command_kind)(choice % COMMAND_KIND_COUNT);
        command->arrival = (enum arrival)(choice % ARRIVAL_COUNT);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (length == 0) {
        return 0;
    }
    struct setup setup = setup_default();
    setup.mode = (enum mode)(bytes[0] % MODE_COUNT);
    setup.seats = seats_ring(setup.mode != MODE_SANDBOX && bytes[0] > INT8_MAX ? 3 : 1);
    setup.seats = bytes[0] % 4 == 3 ? seats_coop(3) : setup.seats;
    scene_vary_setup(&setup, shipped_content(), &(struct random){bytes[0]});
    if (setup.mode != MODE_TILES) {
        setup.map = scene_map("S....T..|..#.....|S...~..B");
    }
    struct scene *scene = scene_start(setup, NULL);
    struct board *board = scene->board;
    for (size_t i = 1; i + 2 < length && i < 3 * MAX_COMMANDS; i += 3) {
        struct random random = random_stream(bytes[i], 0);
        struct command command = scene_random_command(board, &random);
        distort(&command, bytes[i + 1]);
        uint64_t before = snapshot_hash(board);
        enum refusal foreseen = command_check(board, &command);
        enum refusal refusal = command_apply(board, &command);
        assert(refusal == foreseen && (refusal == REFUSAL_NONE || snapshot_hash(board) == before));
        scene_run(scene, bytes[i + 2] % MAX_GAP_TICKS);
    }
    random_game_audit(board);
    scene_free(scene);
    return 0;
}
