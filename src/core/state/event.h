/* What happened in a tick or a command, for screens, reports and tests. No rule reads an event. */
#ifndef REDOUBT_CORE_STATE_EVENT_H
#define REDOUBT_CORE_STATE_EVENT_H

#include <stdint.h>

#include "base/point.h"

/*
 * Beside each kind: its `what`, `amount` and `from`, where it has them. The kinds down to
 * EVENT_MOVED are about an enemy and fill the enemy's fields too.
 */
enum event_kind {
    EVENT_SPAWN,   /* amount: route */
    EVENT_HIT,     /* what: damage kind; amount: damage; from: the building or the last link */
    EVENT_STATUS,  /* what: status; amount: ticks, as shortened */
    EVENT_RESIST,  /* what: status, or NONE for a pull; it is immune, or has had too many */
    EVENT_DEATH,   /* amount: gold */
    EVENT_LEAK,    /* what: the seat that sent it, or NONE; amount: lives */
    EVENT_ABILITY, /* what: ability, now chosen; amount: ticks until it is due */
    EVENT_CAST,    /* what: ability, now taking effect */
    EVENT_HALT,    /* what: ability, given up */
    EVENT_STAGE,   /* amount: stage */
    EVENT_MOVED,   /* from: where it jumped or was pulled from */

    /* About a building: `building` is its id, and `what` its kind. */
    EVENT_SHOT,   /* from: the tower; at: the aim; amount: ticks in flight; names the enemy too */
    EVENT_IMPACT, /* from: the tower; amount: radius in tenths. A line ends at `at` */
    EVENT_BUILD,
    EVENT_UPGRADE, /* amount: tier */
    EVENT_SELL,    /* amount: gold */
    EVENT_UNDO,    /* amount: gold returned, which for a sale is negative */
    EVENT_JAM,     /* amount: ticks */
    EVENT_BROKEN,
    EVENT_DELIVERY, /* what: deposit; amount: units */

    EVENT_WAVE,    /* what: wave; amount: gold for calling it early */
    EVENT_CLEARED, /* what: wave; amount: gold */
    EVENT_DRAFT,   /* what: section */
    EVENT_RELIC,   /* what: relic */
    EVENT_PLACE,   /* what: Block or tile; amount: section */
    EVENT_NODE,    /* what: deposit */
    EVENT_UNLOCK,  /* what: building kind */
    EVENT_SEALED,
    EVENT_PULSE, /* what: pulse, from 1; amount: gold */
    EVENT_SEND,  /* what: send */
    EVENT_END,   /* what: outcome */
    EVENT_TRADE, /* what: trade */

    /* Among friends. Each has its `seat`. */
    EVENT_GIFT,      /* seat: the giver; what: the seat that gets it; amount: gold */
    EVENT_VOTE,      /* to call the next wave */
    EVENT_TURN,      /* the open draft has passed to this seat */
    EVENT_COMMANDER, /* what: the commander that it has chosen */
    EVENT_PRESENCE,  /* what: presence */
    EVENT_DOWN,      /* its captain; names the enemy too */
    EVENT_REVIVE,    /* what: the seat whose captain reached it, or NONE at the end of a wave */
    EVENT_FREED,     /* about a building: a captain has ended its jam */
    EVENT_CHEST,     /* one has been dropped; amount: its gold. It has no seat */
    EVENT_PICKUP,    /* amount: gold for each player */
    EVENT_KIND_COUNT,
};

extern const char *const event_kind_names[EVENT_KIND_COUNT];

struct event {
    enum event_kind kind;
    int32_t what;
    int32_t amount;
    struct point at;
    struct point from;
    int32_t seat;     /* in the events of a command, who gave it */
    int32_t building; /* an id, or 0; in a hit, the one that dealt it */

    int32_t enemy; /* an id, or 0 */
    int32_t enemy_kind;
    int32_t enemy_trait;
    int32_t wave;
    int32_t hp;
    int32_t max_hp;
};

#endif
