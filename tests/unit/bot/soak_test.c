/*
 * Whole games of random commands, as a check on the rules. REDOUBT_SOAK_GAMES sets how many in
 * each mode, and REDOUBT_SOAK_SEED the first seed.
 */
#include <stdlib.h>

#include "core/drafts/tiles.h"
#include "match/verdict.h"
#include "support/board_audit.h"
#include "support/bot_game.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/shipped_content.h"

enum {
    PLENTY_OF_LIVES = 1000000,
    AUDIT_TICKS = 97,

    /* No wave may be open this long: ten minutes. */
    STUCK_TICKS = 12000,
};

static bool fits_anywhere(const struct board *board, int tile)
{
    for (int y = 0; y < board->grid.height; y += TILE_SIDE) {
        for (int x = 0; x < board->grid.width; x += TILE_SIDE) {
            for (int turn = 0; turn < DIRECTION_COUNT; turn++) {
                if (tile_check(board, tile, turn, (struct point){x, y}) == REFUSAL_NONE) {
                    return true;
                }
            }
        }
    }
    return false;
}

static void check_offer(const struct board *board, int seed)
{
    const struct offer *offer = &board->state.drafts.offer;

    for (int i = 0; i < offer->count; i++) {
        if (fits_anywhere(board, offer->choices[i])) {
            return;
        }
    }
    for (int tile = 0; tile < board->content->counts[SECTION_TILES]; tile++) {
        REQUIRE(!tile_is_offered(board, tile) || !fits_anywhere(board, tile),
                "seed %d, tick %d: %s fits, and nothing on offer does", seed, board->state.tick,
                board->content->tiles[tile].label.id);
    }
}

static void check_recording(struct match *match, int seed)
{
    struct replay replay;
    struct verdict verdict = {0};
    struct error error;

    match_end(match);
    struct source source = {"soak.replay", match->recording.bytes, match->recording.length};
    REQUIRE(replay_read(&replay, source, NULL, &error), "seed %d: %s", seed, error.text);

    struct playback playback = playback_start(&replay);
    verdict_check(&verdict, &playback);
    REQUIRE(verdict.level == VERDICT_PASSED && replay_is_complete(&replay), "seed %d: %s", seed,
            buffer_text(&verdict.faults));
    verdict_free(&verdict);
    playback_free(&playback);
    replay_free(&replay);
}

static void soak(enum mode mode, int seed)
{
    static int called_ticks[MAX_WAVE + 1];
    struct setup setup = bot_game_setup(mode, (uint64_t)seed, NULL);
    struct error error;
    int checked_drafts = 0;
    int called = 0;

    setup.difficulty = (enum difficulty)(seed % DIFFICULTY_COUNT);
    setup.start.amounts[LIVES] = PLENTY_OF_LIVES;
    scene_vary_setup(&setup, shipped_content(), &(struct random){setup.seed});
    struct bot_game game = bot_game_start(setup, shipped_content(), "random");
    const struct board_state *state = &game.board->state;

    match_record(game.match, shipped_loader(), NULL);
    while (!match_is_over(game.match)) {
        if (state->drafts.open && state->drafts.offer.section == SECTION_TILES &&
            checked_drafts != state->drafts.opened_count) {
            checked_drafts = state->drafts.opened_count;
            check_offer(game.board, seed);
        }
        bool has_acted = bot_game_act(&game);
        if (!has_acted) {
            match_step(game.match);
        }
        REQUIRE((!has_acted && state->tick % AUDIT_TICKS != 0) || board_audit(game.board, &error),
                "seed %d, tick %d: %s", seed, state->tick, error.text);
        for (; called < state->waves.number; called++) {
            called_ticks[called + 1] = state->tick;
        }
        int oldest = state->waves.open_count > 0 ? state->waves.open[0].number : called;
        REQUIRE(state->tick - (oldest > 0 ? called_ticks[oldest] : 0) < STUCK_TICKS,
                "seed %d, tick %d: stuck at wave %d", seed, state->tick, oldest);
    }

    /* With so many lives, only the last boss can defeat it, or a sealed map where that is fatal. */
    bool may_lose = state->sealed || state->waves.number == game.board->ruleset.fatal_boss_wave;
    REQUIRE(state->outcome == OUTCOME_WON || (state->outcome == OUTCOME_LOST && may_lose),
            "seed %d: %s at wave %d", seed, outcome_names[state->outcome], state->waves.number);
    check_recording(game.match, seed);
    bot_game_free(&game);
}

TEST_EACH(random_games_end_soundly_and_verify, 2)
{
    int first = harness_setting("REDOUBT_SOAK_SEED", 1);
    int count = harness_setting("REDOUBT_SOAK_GAMES", 3);

    for (int seed = first; seed < first + count; seed++) {
        soak(row == 0 ? MODE_MAZE : MODE_TILES, seed);
    }
}
