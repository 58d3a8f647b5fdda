/* A command with the reason for it, which a hint puts into words. */
#ifndef REDOUBT_BOT_MOVE_H
#define REDOUBT_BOT_MOVE_H

#include "core/build/construction.h"
#include "core/command.h"

/* Beside each: what the move's `detail` is. */
enum motive {
    MOTIVE_PLAIN,   /* the command speaks for itself */
    MOTIVE_MAZE,    /* steps that the finished wall adds */
    MOTIVE_FIRE,    /* the `enum threat_type` that it helps most against */
    MOTIVE_SUPPORT, /* it makes other towers better */
    MOTIVE_GATHER,
    MOTIVE_SURPLUS,  /* a trade of what can be spared */
    MOTIVE_ROAD,     /* steps of the shortest route afterwards */
    MOTIVE_INCOME,   /* gold a pulse */
    MOTIVE_PRESSURE, /* a send that is meant to leak */
};

struct move {
    struct command command;
    enum motive motive;
    int32_t detail;
};

/* What one choice of a draft is worth, and where it is best placed. */
struct choice_rating {
    int64_t worth; /* 0 if it is better declined; comparable within one draft */
    int32_t turn;
    struct point at;
    int32_t route_steps; /* the shortest route afterwards; of a tile alone */
};

/* A worth above 0 for a bot that chooses at random. It is the same all through one draft. */
static inline int32_t move_random_worth(uint64_t seed, const struct board *board, int32_t choice)
{
    uint64_t purpose = (uint64_t)board->state.drafts.opened_count << 32 | (uint32_t)choice;
    struct random random = random_stream(seed, purpose);
    return 1 + random_below(&random, INT32_MAX - 1);
}

/* `what` may be NULL. */
static inline struct move move_make(int32_t seat, enum command_kind kind, const char *what,
                                    struct point at)
{
    struct move move = {.command = command_make(kind, what, at)};
    move.command.seat = seat;
    return move;
}

static inline struct move move_because(struct move move, enum motive motive, int32_t detail)
{
    move.motive = motive;
    move.detail = detail;
    return move;
}

static inline bool move_is_legal(const struct board *board, const struct move *move)
{
    return command_check(board, &move->command) == REFUSAL_NONE;
}

/* The unlock that must come before this building can be built, or else the building itself. */
static inline struct move move_build(const struct board *board, int32_t seat, int32_t kind,
                                     struct point at)
{
    return move_make(seat, construction_is_open(board, seat, kind) ? COMMAND_BUILD : COMMAND_UNLOCK,
                     board->content->buildings[kind].label.id, at);
}

static inline struct move move_trade(const struct board *board, int32_t seat, int32_t trade)
{
    return move_make(seat, COMMAND_TRADE, board->content->trades[trade].label.id,
                     (struct point){0, 0});
}

/* `tier` is the next level, or a specialisation. */
static inline struct move move_upgrade(const struct board *board, int32_t seat,
                                       const struct building *building, int32_t tier)
{
    const struct building_kind *kind = board_kind_of(board, building);
    return move_make(seat, COMMAND_UPGRADE,
                     tier >= kind->level_count ? kind->tiers[tier].label.id : NULL, building->at);
}

#endif
