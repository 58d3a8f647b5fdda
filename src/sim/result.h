/* How one game went for one player, and its form as a line of `sim --json`. */
#ifndef REDOUBT_SIM_RESULT_H
#define REDOUBT_SIM_RESULT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "core/setup.h"
#include "external/forfeit.h"
#include "json/json.h"

enum {
    RESULT_NAME_BYTES = 64,
    RESULT_LABEL_BYTES = 1024,
    RESULT_MAX_TOWERS = 128,
    RESULT_MAX_ENEMIES = 256,
    RESULT_MAX_MEDALS = 32,
    RESULT_MAX_WAVE = 9999,
};

enum ending {
    ENDING_WON,
    ENDING_LOST,
    ENDING_DRAWN, /* first place in a match, but shared */
    ENDING_QUIT,  /* stopped undecided */
    ENDING_COUNT,
};

extern const char *const result_ending_names[ENDING_COUNT];

/* Games with the same key differ only in their seed, and form one cohort of a report. */
struct cohort_key {
    char mode[RESULT_NAME_BYTES];
    char difficulty[RESULT_NAME_BYTES];
    char bot[RESULT_NAME_BYTES];
    char level[RESULT_NAME_BYTES];   /* empty in an ordinary game */
    char lineup[RESULT_LABEL_BYTES]; /* a match's bots by seat, between commas; else empty */
    int32_t seat;
    int32_t party_size;               /* in co-op, where one result is of all the seats; else 0 */
    uint64_t conditions;              /* a hash of the content, the map and the other options */
    char variant[RESULT_LABEL_BYTES]; /* the flags that set those; empty for the defaults */
};

struct tower_result {
    char id[RESULT_NAME_BYTES];
    int64_t gold;
    int64_t damage;
};

/* The enemies of one kind that reached the base. */
struct leak_result {
    char id[RESULT_NAME_BYTES];
    int32_t count;
    int32_t lives; /* that they took, which is never more than there were */
    bool is_boss;
};

/* One seat's part in a game of co-op. */
struct member_result {
    char bot[RESULT_NAME_BYTES];
    const char *commander; /* borrowed, or NULL */
    int32_t kills;
    int64_t damage;
    int32_t falls; /* of its captain */
    enum forfeit_cause forfeit;
};

struct sim_result {
    struct cohort_key key;
    uint64_t seed;
    enum ending ending;
    int32_t refused_count; /* of a program's commands; written, and not read */
    enum forfeit_cause forfeit;
    int32_t wave;
    int32_t ticks;
    int32_t lives;
    uint64_t hash;

    int32_t place;       /* in a match, from 1; else 0 */
    int32_t fatal_wave;  /* of the enemy that took the last life, or 0 */
    bool fatal_boss;     /* that wave had a boss */
    int32_t route_steps; /* the shortest, at the end */
    int32_t earned_gold;
    int32_t spent_gold; /* on all buildings */
    int32_t tower_count;
    struct tower_result towers[RESULT_MAX_TOWERS]; /* the kinds that were built */
    int32_t medals;                                /* how many; 0 unless a level was won */
    bool has_leaks;                                /* the lines of revision 1 have none */
    int32_t leak_count;
    struct leak_result leaks[RESULT_MAX_ENEMIES];

    int32_t cleared_waves; /* neither written nor read */

    /* These are written, and not read: a cohort's variant names those that were chosen. */
    bool has_choices;      /* the rules are of a revision that has the next three */
    const char *commander; /* borrowed, or NULL; as is `island` */
    int32_t rank;
    const char *island;
    int32_t twist_count;
    const char *twists[MAX_GAME_TWISTS]; /* borrowed */
    bool has_team;
    int32_t team;
    int32_t peak_enemies; /* the most at once; this and `members` are a party's */
    struct member_result members[MAX_PARTY];
    struct buffer detail; /* a JSON object, or empty; whoever asked for it frees it */
};

/*
 * Makes the first of a party's results stand for them all, with the first forfeit among them. Each
 * must have its own seat's part as its first member.
 */
void sim_result_merge_party(struct sim_result results[], int32_t count);

/* Whether it is of a party of different bots, which only the lineup names. */
bool result_is_of_mixed_party(const struct cohort_key *key);

/* Appends the line with its newline. */
void sim_result_write(struct buffer *out, const struct sim_result *result);

/* Appends the key's members to an open object. */
void sim_result_write_key(struct buffer *out, const struct cohort_key *key);

/* A getter, as those of json/json.h are, for what json_write_hash() writes. */
bool sim_result_read_hash(const struct json *value, uint64_t *hash, struct error *error);

/* Another, for the cause of a forfeit. */
bool sim_result_read_forfeit(const struct json *value, enum forfeit_cause *cause,
                             struct error *error);

/* Needs only the fields that every version writes, and ignores those that it does not know. */
bool sim_result_read(const struct json *line, struct sim_result *result, struct error *error);

#endif
