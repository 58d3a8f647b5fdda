/*
 * Ratings by Glickman's Glicko system. A player has a rating, and a deviation that says how unsure
 * it is. A result moves the rating by how far it was from the expected one: more if the player's
 * deviation is high, and less if the rival's is. Playing lowers the deviation, and time raises it.
 *
 * Glicko is for games of two. Here a match is one rating period, in which each player has a game
 * against each rival.
 */
#ifndef REDOUBT_MODEL_SERVER_RATING_H
#define REDOUBT_MODEL_SERVER_RATING_H

#include "model/server/match_record.h"

enum {
    RATING_START = 1500,
    RATING_START_DEVIATION = 350,
    RATING_LOWEST_DEVIATION = 45,

    /* A rating is provisional until it rests on this many matches and different rivals. */
    RATING_ESTABLISHED_MATCHES = 5,
    RATING_ESTABLISHED_RIVALS = 3,

    /* Each earlier meeting of two players within this time halves the weight of the next. */
    RATING_REPEAT_SECONDS = 24 * 3600,
};

struct rating {
    double value;
    double deviation;
};

struct rated_game {
    double lead; /* of the player's rating over the rival's */
    double rival_deviation;
    double score;  /* 1 for a win, 0.5 for a draw, 0 for a loss */
    double weight; /* 1 for a whole game */
};

/* One rating period. */
struct rating rating_after_games(struct rating rating, const struct rated_game games[],
                                 int32_t count);

/* With no games, the deviation goes from its lowest back to its highest in two years. */
struct rating rating_after_rest(struct rating rating, int64_t rest_seconds);

/*
 * A seat's rating after a rated match. `before` has that of each seat, and `repeats` how often this
 * player has met each within RATING_REPEAT_SECONDS.
 */
struct rating rating_after_match(const struct match_record *match, int32_t seat,
                                 const struct rating before[], const int32_t repeats[]);

#endif
