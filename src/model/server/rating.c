#include "model/server/rating.h"

#include <math.h>

#include "base/integer.h"

enum {
    FULL_REST_SECONDS = 2 * 365 * 24 * 3600,
};

/* Glicko's q, which is ln(10) / 400: a lead of 400 points means odds of ten to one. */
static const double log_odds_per_point = 0.0057564627324851;
static const double pi = 3.14159265358979324;

static double square(double value)
{
    return value * value;
}

/* Glicko's g: how much of a lead to believe, given the rival's deviation. */
static double trust(double deviation)
{
    return 1 / sqrt(1 + 3 * square(log_odds_per_point * deviation / pi));
}

/*
 * A Bayesian update of a normal belief. Precision is one over the variance. Each game adds its
 * Fisher information to that, and the rating takes one Newton step along the log likelihood.
 */
struct rating rating_after_games(struct rating rating, const struct rated_game games[],
                                 int32_t count)
{
    double precision = 1 / square(rating.deviation);
    double gradient = 0;
    for (int32_t i = 0; i < count; i++) {
        const struct rated_game *game = &games[i];
        double slope = log_odds_per_point * trust(game->rival_deviation);
        double expected = 1 / (1 + exp(-slope * game->lead));
        precision += game->weight * square(slope) * expected * (1 - expected);
        gradient += game->weight * slope * (game->score - expected);
    }
    return (struct rating){rating.value + gradient / precision,
                           fmax(1 / sqrt(precision), RATING_LOWEST_DEVIATION)};
}

struct rating rating_after_rest(struct rating rating, int64_t rest_seconds)
{
    double growth = (square(RATING_START_DEVIATION) - square(RATING_LOWEST_DEVIATION)) *
                    fmax((double)rest_seconds, 0) / FULL_REST_SECONDS;
    rating.deviation = fmin(sqrt(square(rating.deviation) + growth), RATING_START_DEVIATION);
    return rating;
}

/* A place in which, of two who are level, the one who stayed comes before the one who quit. */
static int32_t order_of(const struct seat_record *seat)
{
    return 2 * seat->place + seat->has_quit;
}

struct team_rating {
    int32_t size;
    int32_t order;        /* of its best seat */
    struct rating rating; /* the mean of the ratings, and of the variances */
};

static struct team_rating rate_team(const struct match_record *match, int32_t seat,
                                    const struct rating before[])
{
    struct team_rating team = {.order = INT32_MAX};
    double sum = 0;
    double variance = 0;
    for (int32_t other = 0; other < match->seat_count; other++) {
        if (match->seats[other].team == match->seats[seat].team) {
            team.size++;
            team.order = int_min(team.order, order_of(&match->seats[other]));
            sum += before[other].value;
            variance += square(before[other].deviation);
        }
    }
    team.rating = (struct rating){sum / team.size, sqrt(variance / team.size)};
    return team;
}

/*
 * The players of a rival team share one game. The games of one match all rest on the same play, so
 * those against N teams together weigh the square root of N, and not N.
 */
struct rating rating_after_match(const struct match_record *match, int32_t seat,
                                 const struct rating before[], const int32_t repeats[])
{
    const struct seat_record *own = &match->seats[seat];
    struct team_rating own_team = rate_team(match, seat, before);
    struct rated_game games[MAX_SEATS];
    int32_t count = 0;
    double rival_teams = 0;
    for (int32_t rival = 0; rival < match->seat_count; rival++) {
        if (match->seats[rival].team == own->team) {
            continue;
        }
        struct team_rating team = rate_team(match, rival, before);
        rival_teams += 1.0 / team.size;
        games[count++] = (struct rated_game){
            .lead = own_team.rating.value - team.rating.value,
            .rival_deviation = team.rating.deviation,
            .score = (1 + int_compare(team.order, order_of(own))) / 2.0,
            .weight = ldexp(1.0 / team.size, -repeats[rival]),
        };
    }
    for (int32_t i = 0; i < count; i++) {
        games[i].weight /= sqrt(rival_teams);
    }
    return rating_after_games(before[seat], games, count);
}
