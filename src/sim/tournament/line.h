/*
 * One line of a tournament's results, as redoubt-bots(7) specifies. Each stands alone, so files can
 * be joined in any order. A line tells programs apart by a hash, and never says how to start one.
 */
#ifndef REDOUBT_SIM_TOURNAMENT_LINE_H
#define REDOUBT_SIM_TOURNAMENT_LINE_H

#include "bot/style.h"
#include "external/forfeit.h"
#include "sim/result.h"

#define TOURNAMENT_LINE_START "{\"tournament\":"

enum {
    TOURNAMENT_SEATS = 2, /* in PvP */
};

/* Both ends belong to it. */
struct seed_range {
    uint64_t first;
    uint64_t last;
};

static inline bool seed_range_holds(struct seed_range range, struct seed_range part)
{
    return range.first <= part.first && part.last <= range.last;
}

struct tournament_seat {
    char name[BOT_NAME_BYTES];
    uint64_t id; /* a hash of its command, or of the name of the built-in bot */

    /* Of a game. */
    enum ending ending;
    int32_t wave; /* that it reached: at most one more than it cleared */
    int32_t lives;
    int32_t medals;
    int32_t refused_count; /* of a program's commands */
    uint64_t hash;
    struct forfeit forfeit;
};

/* A plain value. It is a game that was played, or else an entry: a bot is to play these seeds. */
struct tournament_line {
    bool is_game;
    bool is_pvp;
    uint64_t conditions;            /* a hash of the game, its content and the limits on bots */
    char label[RESULT_LABEL_BYTES]; /* of an entry: the conditions in words */
    struct seed_range seeds;        /* a game has one */
    int32_t ticks;
    struct tournament_seat seats[TOURNAMENT_SEATS];
};

static inline int32_t tournament_line_seats(const struct tournament_line *line)
{
    return line->is_game && line->is_pvp ? TOURNAMENT_SEATS : 1;
}

/* Appends the line with its newline. */
void tournament_line_write(struct buffer *out, const struct tournament_line *line);

/* Ignores the members that it does not know. */
bool tournament_line_read(const struct json *object, struct tournament_line *line,
                          struct error *error);

#endif
