/* The players of one board, apart from their purses. Outside co-op a party has one member. */
#ifndef REDOUBT_CORE_STATE_PARTY_H
#define REDOUBT_CORE_STATE_PARTY_H

#include <stdbool.h>
#include <stdint.h>

#include "core/state/building.h"
#include "core/units.h"

enum {
    MAX_CHESTS = 16,
};

/* Who plays a seat of a match. */
enum presence {
    PRESENCE_HERE,
    PRESENCE_AWAY,     /* its player has lost the link, and nobody plays it */
    PRESENCE_STAND_IN, /* a bot has taken over from that player */
    PRESENCE_BOT,      /* it has never had a player */
    PRESENCE_COUNT,
};

extern const char *const presence_names[PRESENCE_COUNT];

struct captain {
    struct point at;
    struct point goal;  /* `at` while it stands still */
    int32_t step_units; /* towards the next cell */
    bool is_down;
    int32_t safe_until_tick; /* no touch counts before this */
};

struct member {
    enum presence presence;
    int32_t left_tick;    /* when its latest absence began */
    int32_t absent_ticks; /* of the absences that have ended */
    int32_t absence_count;

    /* In co-op. */
    int32_t commander;   /* or NONE */
    bool allows_selling; /* others may sell and aim what it owns */
    bool has_built;      /* or upgraded: its commander can no longer change */
    bool has_voted;      /* to call the next wave */
    struct captain captain;

    /* For reports on co-op. No rule reads them. */
    struct tally tally; /* the damage and kills of its towers, sold ones included */
    int32_t revive_count;
    int32_t chest_count;
};

/* What a dead boss or elite leaves for a captain to pick up. */
struct chest {
    struct point at;
    bool is_from_boss;
    int32_t until_tick;
};

struct party {
    struct member members[MAX_PARTY]; /* by purse */
    int32_t chest_count;
    struct chest chests[MAX_CHESTS];
    int32_t elite_chest_wave; /* the latest whose elites have left one */
};

static inline bool presence_is_absence(enum presence presence)
{
    return presence == PRESENCE_AWAY || presence == PRESENCE_STAND_IN;
}

#endif
