/* A board from its first tick to its last. */
#ifndef REDOUBT_CORE_GAME_H
#define REDOUBT_CORE_GAME_H

#include "base/error.h"
#include "core/refusal.h"
#include "core/state/board.h"

/*
 * Generates the setup's map from its seed if it has none, and checks all that the rules rely on:
 * the map's size, base, spawns and routes, and the size of the horde. The error names no file.
 */
bool game_prepare(struct setup *setup, const struct content *content, struct error *error);

/* A board at tick 0. It borrows a prepared setup and the content; release with board_free(). */
struct board *game_start(const struct setup *setup, const struct content *content);

/* Why the first of a level's pieces that cannot be laid is refused; `*piece` is its index. */
enum refusal game_check_pieces(const struct setup *setup, const struct content *content,
                               int32_t *piece);

/* For whoever has judged a level that is won, as the core cannot: medals are expectations. */
void game_award_medals(struct board *board, uint32_t medals);

/* Runs one tick, up to MAX_GAME_TICKS. Once the game is decided only the clock moves. */
void game_step(struct board *board);

/* Decided, or out of time. */
bool game_is_over(const struct board *board);

/* The total is the sum of the points, times each percentage in turn, rounded down each time. */
struct score_parts {
    int64_t waves;
    int64_t kills;
    int64_t lives; /* these two only in a game that is won */
    int64_t win;
    int32_t difficulty_pct;
    int32_t rank_pct;
    int64_t total;
};

struct score_parts game_score_parts(const struct board *board);
int64_t game_score(const struct board *board);

#endif
