#include "support/sample_replays.h"

#include <assert.h>

#include "match/match.h"
#include "support/scene.h"
#include "support/shipped_content.h"

enum {
    PLENTY = 1000000,
    GAME_TICKS = 2000,
    HORDE_TICKS = 200,
    COMMAND_PCT = 30,
};

static struct setup make_setup(enum sample_replay_kind kind, uint64_t seed)
{
    struct setup setup = setup_default();
    setup.seed = seed;
    setup.mode = kind == SAMPLE_REPLAY_SANDBOX ? MODE_SANDBOX
                 : kind == SAMPLE_REPLAY_TILES ? MODE_TILES
                                               : MODE_MAZE;
    setup.seats = seats_ring(kind == SAMPLE_REPLAY_VERSUS ? 3 : 1);
    setup.horde = kind == SAMPLE_REPLAY_HORDE ? 300 : 0;
    setup.start = (struct purse){{PLENTY, PLENTY, PLENTY, PLENTY, PLENTY, PLENTY}};
    scene_vary_setup(&setup, shipped_content(), &(struct random){seed + kind});
    struct error error;
    bool is_prepared = game_prepare(&setup, shipped_content(), &error);
    assert(is_prepared);
    return setup;
}

static void play(struct match *match, int32_t last_tick)
{
    struct random random = random_stream(match->setup.seed, 0);
    match_start_referee(match, match->setup.seed);
    while (match->tick < last_tick && !match_is_over(match)) {
        int32_t seat = random_below(&random, match->setup.seats.count);
        struct command command = scene_random_command(match_board(match, seat), &random);
        command.seat = seat;
        if (match->setup.seats.count > 1 || random_chance(&random, COMMAND_PCT)) {
            match_issue(match, &command);
        }
        match_step(match);
    }
}

void sample_replay_record(enum sample_replay_kind kind, uint64_t seed, struct buffer *recording)
{
    struct setup setup = make_setup(kind, seed);
    struct match *match = match_new(&setup, shipped_content());
    match_record(match, shipped_loader(), &(struct roster){.host_seed = seed});
    play(match, kind == SAMPLE_REPLAY_HORDE ? HORDE_TICKS : GAME_TICKS);
    match_end(match);
    buffer_truncate(recording, 0);
    buffer_append_text(recording, buffer_text(&match->recording));
    match_free(match);
    setup_free(&setup);
}
