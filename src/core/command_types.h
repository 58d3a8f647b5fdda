/* What a command is, and the tables that say all that is known of each kind and each argument. */
#ifndef REDOUBT_CORE_COMMAND_TYPES_H
#define REDOUBT_CORE_COMMAND_TYPES_H

#include <stddef.h>

#include "core/refusal.h"
#include "core/state/board.h"

/* Each has a row in `command_types`. The numbers are on the wire, so add at the end. */
enum command_kind {
    COMMAND_BUILD,
    COMMAND_NODE,
    COMMAND_SELL,
    COMMAND_UPGRADE,
    COMMAND_TARGET,
    COMMAND_WAVE,
    COMMAND_UNDO,
    COMMAND_SKIP,
    COMMAND_UNLOCK,
    COMMAND_PICK,
    COMMAND_SEND,
    COMMAND_PLACE,
    COMMAND_SPAWN,
    COMMAND_ARRIVE,
    COMMAND_TRADE,
    COMMAND_ENDLESS,
    COMMAND_RESIGN,
    COMMAND_WALK,
    COMMAND_GIVE,
    COMMAND_ALLOW,
    COMMAND_COMMANDER,
    COMMAND_PRESENCE,
    COMMAND_KIND_COUNT,
};

enum arrival {
    ARRIVAL_SEND,
    ARRIVAL_GOLD,
    ARRIVAL_FALL, /* the seat `from` has fallen; when all rivals have, the board has won */
    ARRIVAL_COUNT,
};

extern const char *const arrival_names[ARRIVAL_COUNT];

/* What `allow` names: whether friends may sell and aim a player's buildings. */
extern const char *const permission_names[2];

/*
 * Things are named by id, in any letter case. Zero is the default of every field. With its seat and
 * its two kinds in range and its strings terminated, any command is safe to check.
 */
struct command {
    enum command_kind kind;
    int32_t seat; /* who gives it, and pays; for an arrival, whose board it comes to */
    char what[ID_BYTES];
    struct point at;
    int32_t turn; /* quarters, clockwise */
    char trait[ID_BYTES];
    int32_t count; /* 0 is one */
    int32_t route;
    int32_t hp; /* 0 is the kind's own */
    enum arrival arrival;
    int32_t from;
    int32_t to;
    int32_t gold;
};

/* The arguments that a command can have, in the order in which a replay writes them. */
enum command_key {
    ARG_ARRIVAL,
    ARG_FROM,
    ARG_TO,
    ARG_GOLD,
    ARG_WHAT,
    ARG_TURN,
    ARG_AT,
    ARG_PRIORITY,
    ARG_TRAIT,
    ARG_COUNT,
    ARG_ROUTE,
    ARG_HP,
    COMMAND_KEY_COUNT,
};

/* A set of keys is a mask of these. */
#define ARG(key) (UINT32_C(1) << ARG_##key)

enum command_value {
    VALUE_ARRIVAL,
    VALUE_ID,
    VALUE_POINT,
    VALUE_NUMBER,
};

/* How one key is spelt, and where in a command its value lies. */
struct command_field {
    const char *name;
    enum command_value value;
    size_t offset;
    int32_t low; /* of a number that a file or a peer gives */
    int32_t high;
    bool omits_zero; /* a replay leaves it out if it is 0 */
};

/* A command with what its check has looked up, which applying it then relies on. */
struct checked_command {
    const struct command *command;
    int32_t what;
    int32_t trait;
    struct purse price;
};

/* All that is known of one kind of command. Replays and the wire are read and written by this. */
struct command_type {
    const char *name;
    uint32_t required; /* keys */
    uint32_t optional;
    uint32_t wire; /* keys that go on the wire, besides the what, at and turn of every command */
    enum refusal (*check)(const struct board *board, struct checked_command *checked);
    void (*apply)(struct board *board, const struct checked_command *checked);
    enum revision since; /* that brings it, if it is not of the first */
    bool keeps_undo;
    bool follows_end;     /* its check decides whether a game that is over can take it */
    bool is_referee_only; /* no player may give it */
};

extern const struct command_field command_fields[COMMAND_KEY_COUNT];
extern const struct command_type command_types[COMMAND_KIND_COUNT];

#endif
