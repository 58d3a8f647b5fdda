/*
 * The only way to act on a board. Keys, bots, files and the network all make these; previews,
 * bots and the host all ask the same check.
 */
#ifndef REDOUBT_CORE_COMMAND_H
#define REDOUBT_CORE_COMMAND_H

#include "core/refusal.h"
#include "core/state/board.h"

/* Beside each kind: the fields that it reads. */
enum command_kind {
    COMMAND_BUILD,   /* what, at */
    COMMAND_NODE,    /* what (a deposit), at */
    COMMAND_SELL,    /* at */
    COMMAND_UPGRADE, /* at, and what for a specialisation */
    COMMAND_TARGET,  /* at, what (a priority) */
    COMMAND_WAVE,
    COMMAND_UNDO,
    COMMAND_SKIP,
    COMMAND_UNLOCK, /* what */
    COMMAND_PICK,   /* what; another pick changes the Block or tile in hand */
    COMMAND_SEND,   /* what */
    COMMAND_PLACE,  /* turn, at */
    COMMAND_SPAWN,  /* what, trait, count, route, hp */
    COMMAND_ARRIVE, /* arrival, from; and what (a send) or gold. Only a host makes one */
    COMMAND_KIND_COUNT,
};

enum arrival {
    ARRIVAL_SEND,
    ARRIVAL_GOLD,
    ARRIVAL_FALL, /* the seat `from` has fallen; when all rivals have, the board has won */
    ARRIVAL_COUNT,
};

extern const char *const command_kind_names[COMMAND_KIND_COUNT];
extern const char *const arrival_names[ARRIVAL_COUNT];

/*
 * Things are named by id, in any letter case. Zero is the default of every field. With its two
 * kinds in range and its strings terminated, any command is safe to check.
 */
struct command {
    enum command_kind kind;
    char what[ID_BYTES];
    struct point at;
    int32_t turn; /* quarters, clockwise */
    char trait[ID_BYTES];
    int32_t count; /* 0 is one */
    int32_t route;
    int32_t hp; /* 0 is the kind's own */
    enum arrival arrival;
    int32_t from;
    int32_t gold;
};

/* `what` may be NULL. */
struct command command_make(enum command_kind kind, const char *what, struct point at);

enum refusal command_check(const struct board *board, const struct command *command);

/* Checks, and unless it is refused carries out. A refusal changes nothing and leaves no event. */
enum refusal command_apply(struct board *board, const struct command *command);

/* What it would cost: nothing, if it is free or names nothing that has a price. */
struct purse command_price(const struct board *board, const struct command *command);

#endif
