/*
 * What a client may ask of a server's results, and the page that answers it, each with its bytes.
 * A query names things only by number, so it can lead to no file of the asker's choosing.
 */
#ifndef REDOUBT_MODEL_SERVER_TABLE_H
#define REDOUBT_MODEL_SERVER_TABLE_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/roster.h"
#include "model/summary.h"

enum {
    TABLE_MAX_ROWS = 1000, /* besides the asker's own */
    TABLE_TEXT_BYTES = 256,
    TABLE_MAX_COMMANDERS = 64,
    TABLE_MAX_RANKS = 64,
};

/* The numbers are sent, so a new kind goes last. */
enum table_kind {
    TABLE_INDEX,        /* a row for each table of scores, with its best score */
    TABLE_SCORES,       /* each player's best in the table of that number */
    TABLE_TODAY,        /* each player's best of this day in UTC, in whichever table */
    TABLE_PVP_RATINGS,  /* from matches of each against all */
    TABLE_TEAM_RATINGS, /* from matches of teams */
    TABLE_MATCHES,      /* the latest first */
    TABLE_OWN_MATCHES,  /* those in which the asker had a seat */
    TABLE_SCORE_REPLAY, /* of the score with that number */
    TABLE_MATCH_REPLAY,
    TABLE_LATEST_MATCH, /* the asker's, with their new rating in its text */
    TABLE_KIND_COUNT,
};

struct table_query {
    enum table_kind kind;
    int64_t number; /* a row's, where the kind needs one */
    int32_t limit;  /* of rows; 0 for TABLE_MAX_ROWS */

    /* For TABLE_SCORES. */
    char commander[ID_BYTES]; /* empty for any */
    bool has_rank;
    int32_t rank;
};

/* What does not apply to the kind of its page is zero. */
struct table_row {
    int64_t number; /* of the table, the score or the match */
    int32_t place;  /* from 1. In the index and in a match it is the asker's, or 0 */
    bool is_own;    /* the asker's score or rating, or a match of theirs */
    char name[ROSTER_NAME_BYTES];
    int32_t score; /* or rating */
    int64_t played_seconds;

    /* A table's title, or how a match ended, as in "ada beat bob in a duel". */
    char text[TABLE_TEXT_BYTES];
    int32_t player_count; /* of a table in the index, or of a match */
    bool has_other_rules; /* a table that is not of this release */

    /* Of a score. */
    char outcome[SUMMARY_WORD_BYTES];
    char difficulty[SUMMARY_WORD_BYTES];
    char commander[ID_BYTES];
    int32_t rank;
    int32_t wave; /* of a match too */
    int32_t lives;
    uint64_t seed;

    /* Of a rating. */
    int32_t deviation;
    bool is_provisional;
    int32_t match_count;
    int32_t win_count;

    /* Of a match. If it was the asker's and is rated, `score` is their rating after it. */
    bool is_rated;
    int32_t rating_change;
};

/* Zeroed, it is empty. It owns its rows and its replay. */
struct table_page {
    enum table_kind kind;
    struct error refusal; /* if not empty, why there is nothing else; it names no path */
    char title[TABLE_TEXT_BYTES];
    int32_t total; /* rows that there would be with no limit */

    /* In order. The asker's own score or rating follows them if it is further down. */
    struct table_row *rows;
    int32_t count;
    int32_t capacity;

    /* Those that have a score in this table, for the next query to choose from. */
    char commanders[TABLE_MAX_COMMANDERS][ID_BYTES];
    int32_t commander_count;
    uint64_t ranks; /* a bit for each */

    struct buffer replay; /* the text of the file */
};

/* The hall's "day's best". */
static inline struct table_query table_query_today(int32_t limit)
{
    return (struct table_query){.kind = TABLE_TODAY, .limit = limit};
}

/* One row, or none if the asker has finished no match. */
static inline struct table_query table_query_latest_match(void)
{
    return (struct table_query){.kind = TABLE_LATEST_MATCH, .limit = 1};
}

static inline bool table_kind_is_replay(enum table_kind kind)
{
    return kind == TABLE_SCORE_REPLAY || kind == TABLE_MATCH_REPLAY;
}

/* Appends a zeroed row, which stays where it is until the next is added. */
struct table_row *table_page_add(struct table_page *page);
void table_page_free(struct table_page *page);

/* Writing appends. Reading trusts nothing, and makes every text but a replay's safe to show. */
void table_query_write(const struct table_query *query, struct buffer *out);
bool table_query_read(struct table_query *query, const void *bytes, size_t length);
void table_page_write(const struct table_page *page, struct buffer *out);

/* Replaces `page`. If the bytes are malformed it is left empty, with a refusal that says so. */
bool table_page_read(struct table_page *page, const void *bytes, size_t length);

#endif
