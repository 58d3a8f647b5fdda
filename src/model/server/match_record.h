/* How a server's match ended: all that its ratings and its row in the tables follow from. */
#ifndef REDOUBT_MODEL_SERVER_MATCH_RECORD_H
#define REDOUBT_MODEL_SERVER_MATCH_RECORD_H

#include "base/buffer.h"
#include "model/roster.h"
#include "model/summary.h"

/* The numbers are kept in the database. Each of the first two has ratings of its own. */
enum match_type {
    MATCH_TYPE_PVP, /* each against all */
    MATCH_TYPE_TEAMS,
    MATCH_TYPE_COOP,
    MATCH_TYPE_COUNT,
};

extern const char *const match_type_names[MATCH_TYPE_COUNT];

struct seat_record {
    char account[SUMMARY_NAME_BYTES]; /* empty for a bot, a guest or a visitor */
    char name[ROSTER_NAME_BYTES];
    int32_t team;
    int32_t place; /* as match_ranking() gives it */
    bool has_quit;

    /* Of a rated match that was read from the database. */
    int32_t rating; /* after it */
    int32_t rating_change;
};

struct match_record {
    int64_t number;                /* in the database, if it was read from there */
    char game[SUMMARY_NAME_BYTES]; /* the name of its replay */
    uint64_t seed;                 /* the host's, which tells apart two matches of one name */
    char mode[SUMMARY_WORD_BYTES];
    enum match_type kind;
    bool is_decided;
    int32_t wave;
    int32_t ticks;
    int64_t played_seconds; /* when it was entered, since 1970 */
    int32_t seat_count;
    struct seat_record seats[MAX_SEATS];
};

/* Whether it is decided, has rivals and a winner, and had a different member in every seat. */
bool match_record_is_rated(const struct match_record *match);

/* Whether the seat came first, and no other team did. */
bool match_record_is_win(const struct match_record *match, int32_t seat);

/* NONE if the account, which may be empty, had no seat. */
int32_t match_record_find(const struct match_record *match, const char *account);

/* Appends how it ended, as in "ada and bob beat cy and dee in a match of teams". */
void match_record_describe(const struct match_record *match, struct buffer *out);

#endif
