#include "sim/tournament/standings.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    WIN_HALF_POINTS = 2,
    MISSING_SEEDS_NAMED = 5,
};

static const double significance = 0.05;

/* Statistics. The seeds are the sample: games on one seed share an island, and go alike. */

/*
 * The 97.5th percentile of Student's t distribution. Past the table it is the Cornish-Fisher
 * expansion about the normal's, which is right there to four decimal places.
 */
static double student_quantile(int64_t freedom)
{
    static const double exact[] = {12.70620, 4.30265, 3.18245, 2.77645, 2.57058,
                                   2.44691,  2.36462, 2.30600, 2.26216, 2.22814};
    static const double terms[] = {1.959964, 2.372271, 2.822499, 2.555850, 1.589534};
    double sum = 0;

    if (freedom <= COUNT_OF(exact)) {
        return exact[freedom - 1];
    }
    for (int32_t i = COUNT_OF(terms) - 1; i >= 0; i--) {
        sum = sum / (double)freedom + terms[i];
    }
    return sum;
}

/* The square of the standard error. `count` > 1. */
static double variance_of_mean(int64_t sum, int64_t square_sum, int64_t count)
{
    double squares = (double)square_sum - (double)sum * (double)sum / (double)count;
    return fmax(squares, 0) / (double)(count - 1) / (double)count;
}

/* Student's interval, for values that are never negative. */
static struct interval interval_of_mean(int64_t sum, int64_t square_sum, int64_t count)
{
    double mean = mean_of(sum, count);

    if (count < 2) {
        return (struct interval){mean, (double)NAN, (double)NAN};
    }
    double half = student_quantile(count - 1) * sqrt(variance_of_mean(sum, square_sum, count));
    return (struct interval){mean, fmax(mean - half, 0), mean + half};
}

/*
 * Wilson's interval, with each seed as one trial however many matches it had. A seed's share of the
 * points can vary no more than a win or a loss would, so this errs on the wide side.
 */
static struct interval interval_of_points(const struct standings *standings,
                                          const struct standings_row *row)
{
    double most = WIN_HALF_POINTS * (double)standings->game_count;

    return interval_of_share((double)row->score[CRITERION_HALF_POINTS] / most,
                             (double)standings->seed_count);
}

/*
 * The exact two-sided sign test: whether tossing a coin for each seed that tells the two apart
 * would rarely be as one-sided. The binomial tail is summed in logarithms, since 2^-n underflows.
 */
static bool is_clearly_ahead(int64_t ahead, int64_t behind)
{
    int64_t tosses = ahead + behind;
    double log_chance = (double)tosses * log(0.5);
    double tail = 0;

    for (int64_t heads = 0; heads < behind; heads++) {
        tail += exp(log_chance);
        log_chance += log((double)(tosses - heads) / (double)(heads + 1));
    }
    return 2 * (tail + exp(log_chance)) < significance;
}

/* Scoring. Until they are sorted, the rows are in the order of the entrants. */

static int32_t compare_scores(const int64_t a[CRITERION_COUNT], const int64_t b[CRITERION_COUNT])
{
    int32_t order = 0;

    for (int32_t i = 0; order == 0 && i < CRITERION_COUNT; i++) {
        order = int_compare(a[i], b[i]);
    }
    return order;
}

static struct head_to_head *pair_of(const struct standings *standings, int32_t entrant,
                                    int32_t other)
{
    return &standings->pairs[entrant * standings->count + other];
}

/* For a seat that did not forfeit. It wins if its rival did, however the boards stood. */
static enum ending match_ending(const struct tournament_game *game, int32_t seat)
{
    enum ending ending = (enum ending)game->endings[seat];

    if (game->forfeits[1 - seat] != FORFEIT_NONE) {
        return ENDING_WON;
    }
    return game->endings[1 - seat] == ending ? ENDING_DRAWN
           : ending == ENDING_WON            ? ENDING_WON
                                             : ENDING_LOST;
}

static void score_seat(struct standings *standings, const struct tournament_game *game,
                       int32_t seat, int64_t score[CRITERION_COUNT])
{
    bool is_pvp = standings->tournament->is_pvp;
    struct standings_row *row = &standings->rows[game->pairing.entrants[seat]];

    if (game->forfeits[seat] != FORFEIT_NONE) {
        row->forfeits[game->forfeits[seat]]++;
        row->forfeit_count++;
        return;
    }
    enum ending ending = is_pvp ? match_ending(game, seat) : (enum ending)game->endings[seat];
    row->endings[ending]++;
    row->refused_count += game->refused_counts[seat];
    score[CRITERION_HALF_POINTS] += ending == ENDING_WON ? WIN_HALF_POINTS : 0;
    score[CRITERION_PLAYED]++;
    if (is_pvp) {
        score[CRITERION_HALF_POINTS] += ending == ENDING_DRAWN;
        pair_of(standings, row->index, game->pairing.entrants[1 - seat])->better +=
            ending == ENDING_WON;
    } else {
        score[CRITERION_MEDALS] += game->medals;
        score[CRITERION_WAVES] += game->wave;
        score[CRITERION_LIVES] += game->lives;
    }
}

static void score_round(struct standings *standings, const struct tournament_round *round)
{
    bool is_pvp = standings->tournament->is_pvp;
    int64_t(*scores)[CRITERION_COUNT];

    MEMORY_NEW(scores, standings->count);
    for (int32_t i = 0; i < round->count; i++) {
        const struct tournament_game *game = &round->games[i];
        for (int32_t seat = 0; seat < (is_pvp ? TOURNAMENT_SEATS : 1); seat++) {
            score_seat(standings, game, seat, scores[game->pairing.entrants[seat]]);
        }
    }
    for (int32_t i = 0; i < standings->count; i++) {
        standings->rows[i].square_sum += scores[i][CRITERION_WAVES] * scores[i][CRITERION_WAVES];
        for (int32_t criterion = 0; criterion < CRITERION_COUNT; criterion++) {
            standings->rows[i].score[criterion] += scores[i][criterion];
        }
        for (int32_t other = 0; other < standings->count; other++) {
            bool is_ahead = compare_scores(scores[i], scores[other]) > 0;
            pair_of(standings, i, other)->seeds_ahead += is_ahead;
            pair_of(standings, i, other)->better += is_ahead && !is_pvp;
        }
    }
    free(scores);
    standings->seed_count++;
}

/* Repeats. On a level whose waves are listed, the seed may change nothing but the state's hash. */

static bool is_complete(const struct tournament *tournament, const struct tournament_round *round)
{
    return round->count == tournament_round_size(tournament);
}

static bool went_alike(const struct tournament_game *a, const struct tournament_game *b)
{
    return a->ticks == b->ticks && a->lives == b->lives && a->wave == b->wave &&
           a->medals == b->medals && memcmp(a->endings, b->endings, sizeof a->endings) == 0 &&
           memcmp(a->forfeits, b->forfeits, sizeof a->forfeits) == 0;
}

/*
 * Forfeits and stopped games look alike on any island. So none is taken to be repeating unless some
 * entrant's games were decided, and on the same tick each time. There are two seeds or more.
 */
static void find_repeats(struct standings *standings)
{
    const struct tournament *tournament = standings->tournament;
    const struct tournament_round *first = tournament->rounds;
    struct standings_row *rows = standings->rows;
    bool is_shown = false;

    while (!is_complete(tournament, first)) {
        first++;
    }
    for (int32_t i = 0; i < standings->count; i++) {
        rows[i].is_repeating = true;
    }
    for (int32_t i = 0; i < tournament->round_count; i++) {
        const struct tournament_round *round = &tournament->rounds[i];
        for (int32_t game = 0; is_complete(tournament, round) && game < round->count; game++) {
            if (!went_alike(&round->games[game], &first->games[game])) {
                rows[round->games[game].pairing.entrants[0]].is_repeating = false;
                rows[round->games[game].pairing.entrants[1]].is_repeating = false;
            }
        }
    }
    for (int32_t i = 0; i < first->count; i++) {
        const struct tournament_game *game = &first->games[i];
        is_shown |= game->endings[0] != ENDING_QUIT && rows[game->pairing.entrants[0]].is_repeating;
    }
    for (int32_t i = 0; i < standings->count; i++) {
        rows[i].is_repeating &= is_shown;
    }
}

/* Ranking. */

static int compare_rows(const void *left, const void *right)
{
    const struct standings_row *a = left;
    const struct standings_row *b = right;
    int32_t order = compare_scores(b->score, a->score);

    return order != 0 ? order : strcmp(a->entrant->name, b->entrant->name);
}

static enum lead lead_of(const struct standings *standings, int32_t row)
{
    if (row == standings->count - 1) {
        return LEAD_NONE;
    }
    if (compare_scores(standings->rows[row].score, standings->rows[row + 1].score) == 0) {
        return LEAD_TIED;
    }
    if (standings->rows[row].is_repeating && standings->rows[row + 1].is_repeating) {
        return LEAD_UNCLEAR;
    }
    return is_clearly_ahead(standings_pair(standings, row, row + 1).seeds_ahead,
                            standings_pair(standings, row + 1, row).seeds_ahead)
               ? LEAD_CLEAR
               : LEAD_UNCLEAR;
}

static void rank_rows(struct standings *standings)
{
    qsort(standings->rows, (size_t)standings->count, sizeof *standings->rows, compare_rows);
    for (int32_t i = 0; i < standings->count; i++) {
        struct standings_row *row = &standings->rows[i];
        row->rank = i > 0 && row[-1].lead == LEAD_TIED ? row[-1].rank : i + 1;
        row->lead = lead_of(standings, i);
        if (standings->tournament->is_pvp) {
            row->points_pct = interval_of_points(standings, row);
        } else {
            row->points_pct = interval_of_rate(row->endings[ENDING_WON], standings->game_count);
            row->mean_wave = interval_of_mean(row->score[CRITERION_WAVES], row->square_sum,
                                              standings->seed_count);
        }
        if (row->is_repeating) {
            row->points_pct.low = row->points_pct.high = (double)NAN;
            row->mean_wave.low = row->mean_wave.high = (double)NAN;
        }
    }
}

struct standings standings_make(const struct tournament *tournament)
{
    struct standings standings = {.tournament = tournament, .count = tournament->entrant_count};

    MEMORY_NEW(standings.rows, standings.count);
    MEMORY_NEW(standings.pairs, standings.count * standings.count);
    for (int32_t i = 0; i < standings.count; i++) {
        standings.rows[i] = (struct standings_row){.entrant = &tournament->entrants[i], .index = i};
    }
    for (int32_t i = 0; i < tournament->round_count; i++) {
        if (is_complete(tournament, &tournament->rounds[i])) {
            score_round(&standings, &tournament->rounds[i]);
        }
    }
    for (int32_t i = 0; i < tournament->range_count; i++) {
        standings.incomplete_count += tournament->ranges[i].last - tournament->ranges[i].first + 1;
    }
    standings.incomplete_count -= (uint64_t)standings.seed_count;
    standings.meeting_count = standings.seed_count * (tournament->is_pvp ? TOURNAMENT_SEATS : 1);
    standings.game_count = standings.meeting_count * (tournament->is_pvp ? standings.count - 1 : 1);
    if (standings.seed_count > 1) {
        find_repeats(&standings);
    }
    if (standings.seed_count > 0) {
        rank_rows(&standings);
    }
    return standings;
}

void standings_free(struct standings *standings)
{
    free(standings->rows);
    free(standings->pairs);
    *standings = (struct standings){0};
}

struct head_to_head standings_pair(const struct standings *standings, int32_t row, int32_t other)
{
    return *pair_of(standings, standings->rows[row].index, standings->rows[other].index);
}

double standings_share_pct(const struct standings *standings, int32_t row, int32_t other)
{
    int64_t margin =
        standings_pair(standings, row, other).better - standings_pair(standings, other, row).better;
    return percent_of(standings->meeting_count + margin, 2 * standings->meeting_count);
}

/* False if it lacks nothing. */
static bool write_missing_games(struct buffer *out, const struct tournament *tournament,
                                uint64_t seed)
{
    const struct tournament_round *round = tournament_find_round(tournament, seed);
    int32_t index = 0;

    if (round == NULL) {
        buffer_printf(out, "seed %" PRIu64 " lacks all its games\n", seed);
        return true;
    }
    int32_t count = tournament_round_size(tournament) - round->count;
    if (count == 0) {
        return false;
    }
    while (tournament_round_has(round, tournament_pairing(tournament, index))) {
        index++;
    }
    buffer_printf(out, "seed %" PRIu64 " lacks the game of ", seed);
    tournament_write_pairing(out, tournament, tournament_pairing(tournament, index));
    if (count > 1) {
        buffer_printf(out, ", and %d more", count - 1);
    }
    buffer_append_byte(out, '\n');
    return true;
}

void standings_write_missing(struct buffer *out, const struct standings *standings)
{
    const struct tournament *tournament = standings->tournament;
    int32_t named = 0;

    for (int32_t i = 0; i < tournament->range_count; i++) {
        for (uint64_t seed = tournament->ranges[i].first; named < MISSING_SEEDS_NAMED; seed++) {
            named += write_missing_games(out, tournament, seed);
            if (seed == tournament->ranges[i].last) {
                break;
            }
        }
    }
}
