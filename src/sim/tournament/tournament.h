/*
 * All that is known of a tournament: who entered, for which seeds, and how each game went. It is
 * the sum of its lines, and neither their order nor a repeat changes what is made of it.
 */
#ifndef REDOUBT_SIM_TOURNAMENT_TOURNAMENT_H
#define REDOUBT_SIM_TOURNAMENT_TOURNAMENT_H

#include "sim/tournament/line.h"

enum {
    TOURNAMENT_MAX_ENTRANTS = 1000,
};

/* Who plays a game, by seat, as indices of entrants. One that plays alone is in both. */
struct pairing {
    int16_t entrants[TOURNAMENT_SEATS];
};

/*
 * The little that is kept of a game. When a forfeit comes can depend on timing, and it changes no
 * score, so of such a game only the causes are kept.
 */
struct tournament_game {
    struct pairing pairing;
    uint32_t digest; /* of the whole result, to tell a repeat from a conflict */
    int32_t ticks;
    int32_t refused_counts[TOURNAMENT_SEATS];
    int32_t lives; /* of the first seat, as are the next two */
    int16_t wave;
    uint8_t medals;
    uint8_t endings[TOURNAMENT_SEATS];
    uint8_t forfeits[TOURNAMENT_SEATS];
};

/* The games of one seed. */
struct tournament_round {
    uint64_t seed;
    struct tournament_game *games; /* in order of pairing */
    int32_t count;
    int32_t capacity;
};

/* An entrant's first forfeit of one cause, in order of seed, rival, seat, tick and message. */
struct forfeit_sample {
    struct forfeit forfeit;
    uint64_t seed;
    char rival[BOT_NAME_BYTES]; /* empty if it played alone */
    int32_t seat;
};

struct tournament_entrant {
    char name[BOT_NAME_BYTES];
    uint64_t id;
    struct forfeit_sample *samples[FORFEIT_CAUSE_COUNT]; /* NULL for a cause that never came */
};

/*
 * Zeroed, it is empty. The first line sets its conditions. While games of known entrants are added,
 * other threads may read those, and ask for a pairing.
 */
struct tournament {
    bool is_pvp;
    uint64_t conditions;
    char label[RESULT_LABEL_BYTES];
    struct tournament_entrant *entrants; /* in order of arrival */
    int32_t entrant_count;
    int32_t entrant_capacity;
    struct tournament_round *rounds; /* in order of seed */
    int32_t round_count;
    int32_t round_capacity;
    struct seed_range *ranges; /* every seed that was named: in order, and with no overlap */
    int32_t range_count;
    int32_t range_capacity;
    int64_t repeat_count; /* games that were left out, being known already */
};

void tournament_free(struct tournament *tournament);

/*
 * Fails if the line is of other conditions, or gives a known name to another bot. Neither this
 * error nor the next says where the line is.
 */
bool tournament_check(const struct tournament *tournament, const struct tournament_line *line,
                      struct error *error);

/* Checks it first. Fails too for a game that is known with another result. */
bool tournament_add(struct tournament *tournament, const struct tournament_line *line,
                    struct error *error);

/* The index of the entrant with exactly that name, or NONE. */
int32_t tournament_find_entrant(const struct tournament *tournament, const char *name);

/* How many games a seed has: one for each entrant, or in PvP two for each pair. */
int32_t tournament_round_size(const struct tournament *tournament);

/* Those games, by `index` from 0. */
struct pairing tournament_pairing(const struct tournament *tournament, int32_t index);

/* NULL if that seed has no game yet. It is valid until a line is added. */
const struct tournament_round *tournament_find_round(const struct tournament *tournament,
                                                     uint64_t seed);

/* `round` may be NULL. */
bool tournament_round_has(const struct tournament_round *round, struct pairing pairing);

/* As in "alice", or "alice against bob". */
void tournament_write_pairing(struct buffer *out, const struct tournament *tournament,
                              struct pairing pairing);

#endif
