#include "support/random_game.h"

#include "support/board_audit.h"
#include "support/require.h"
#include "support/scene.h"

enum {
    MAX_ENEMIES = 1000,
    AUDIT_TICKS = 64,
    COMMAND_PCT = 30,
    RELIC_PCT = 5,
    TRIAL_TICKS = 300,
    PLENTY = 1000000000,
};

void random_game_audit(const struct board *board)
{
    struct error error;
    REQUIRE(board_audit(board, &error), "audit at tick %d: %s", (int)board->state.tick, error.text);
}

/* Only the sandbox allows it. */
static void take_any_relic(struct board *board, struct random *random)
{
    int count = board->content->counts[SECTION_RELICS];
    if (count > 0) {
        const char *id = board->content->relics[random_below(random, count)].label.id;
        struct command pick = command_make(COMMAND_PICK, id, (struct point){0, 0});
        command_apply(board, &pick);
    }
}

bool random_game_step(struct board *board, struct random *random)
{
    if (game_is_over(board) || board->enemies.pool.active >= MAX_ENEMIES) {
        return false;
    }
    if (random_chance(random, COMMAND_PCT)) {
        struct command command = scene_random_command(board, random);
        command_apply(board, &command);
    } else if (random_chance(random, RELIC_PCT)) {
        take_any_relic(board, random);
    }
    game_step(board);
    return true;
}

void random_game_play(struct board *board, uint64_t seed, int ticks)
{
    struct random random = random_stream(seed, 0);
    for (int tick = 1; tick <= ticks && random_game_step(board, &random); tick++) {
        if (tick % AUDIT_TICKS == 0) {
            random_game_audit(board);
        }
    }
    random_game_audit(board);
}

void random_game_try_content(const struct content *content, uint64_t seed)
{
    struct random random = random_stream(seed, 1);
    struct setup setup = setup_default();
    setup.seed = seed;
    setup.mode = (enum mode)random_below(&random, MODE_COUNT);
    setup.difficulty = (enum difficulty)random_below(&random, DIFFICULTY_COUNT);
    setup.seats = seats_ring(setup.mode != MODE_SANDBOX && random_chance(&random, 20) ? 2 : 1);
    setup.seats = random_chance(&random, 15) ? seats_coop(3) : setup.seats;
    setup.horde = setup.seats.count == 1 && random_chance(&random, 10) ? 20 : 0;
    for (int i = 0; i < RESOURCE_COUNT; i++) {
        setup.start.amounts[i] = random_chance(&random, 80) ? PLENTY : NONE;
    }
    scene_vary_setup(&setup, content, &random);
    struct error error;
    if (game_prepare(&setup, content, &error)) {
        struct board *board = game_start(&setup, content);
        random_game_play(board, seed, TRIAL_TICKS);
        board_free(board);
    }
    setup_free(&setup);
}
