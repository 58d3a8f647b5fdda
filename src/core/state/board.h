/*
 * The whole state of one board: a pure function of its setup, content and commands.
 *
 * Anyone may read it; only core/game.h and core/command.h change it. It belongs to one thread at
 * a time, even as const, because questions about it use its `scratch`. Other threads get a copy.
 * Between calls it is always settled: the field, routes and weapons match the layout.
 */
#ifndef REDOUBT_CORE_STATE_BOARD_H
#define REDOUBT_CORE_STATE_BOARD_H

#include <stddef.h>

#include "base/random.h"
#include "core/ruleset.h"
#include "core/state/bags.h"
#include "core/state/brains.h"
#include "core/state/building.h"
#include "core/state/enemies.h"
#include "core/state/event.h"
#include "core/state/party.h"
#include "core/state/timers.h"
#include "path/field.h"

enum {
    MAX_OPEN_WAVES = 64,
    MAX_QUEUED_DRAFTS = 256,
    MAX_HELD_RELICS = 256,
    MAX_ANNOUNCED_SENDS = 1024,
};

enum terrain {
    TERRAIN_WATER, /* also the border, and the sea where no tile lies yet */
    TERRAIN_GROUND,
    TERRAIN_ROCK,
    TERRAIN_ROAD, /* only where the ruleset has GROUND_ROAD */
    TERRAIN_SPAWN,
    TERRAIN_BASE,
    TERRAIN_TREES, /* the nodes, in the order of enum deposit */
    TERRAIN_QUARRY,
    TERRAIN_CRYSTAL,
    TERRAIN_COUNT,
};

enum outcome {
    OUTCOME_PLAYING,
    OUTCOME_WON,
    OUTCOME_LOST,
    OUTCOME_COUNT,
};

extern const char terrain_letters[TERRAIN_COUNT];
extern const char *const outcome_names[OUTCOME_COUNT];

struct cell {
    enum terrain terrain;
    int32_t building;        /* a slot, or NONE */
    int32_t rubble_until_id; /* rubble lies here until no enemy with this id or less lives; or 0 */
    int32_t harvested;       /* units taken from a node in this wave */
    int32_t ready_tick;      /* when the tower that was removed from here could have fired; or 0 */
};

/* Who is in a cell. OCCUPANTS_FOR_EACH visits them. */
struct occupants {
    int32_t bag[LAYER_COUNT]; /* among the board's `bags` */
    int32_t count[LAYER_COUNT];
    int16_t region;  /* the index of the one that the cell lies in */
    int16_t bit;     /* region_bit() */
    int32_t heading; /* field_direction(), if the cell has a route */
};

/* A square of cells. A set of them is a bitboard: a word with a bit for each, row by row. */
struct region {
    uint64_t occupied[LAYER_COUNT];
    int32_t cloaked;
    int32_t corner; /* the grid index of its top left cell */
};

struct route {
    struct point spawn;
    int32_t length_steps;
    int32_t speed_pct;
    int32_t hp_pct;
};

struct open_wave {
    int32_t number;
    int32_t enemies_left; /* alive or yet to come */
    int32_t leaks;
};

struct waves {
    int32_t number; /* the latest called; 0 before the first */
    int32_t cleared;
    int32_t countdown_ticks; /* to the next, or NONE if none will come by itself */
    int32_t speed_pct;       /* of the routes, as it was when the latest was called */
    int32_t open_count;
    struct open_wave open[MAX_OPEN_WAVES];
};

struct drafts {
    bool open;
    struct offer offer; /* while one is open */
    int32_t picked;     /* the Block or tile in hand, as an index in its section, or NONE */
    int32_t seat;       /* in co-op: whose turn it is, or last was */
    int32_t turn_tick;  /* and when that turn began */
    int32_t opened_pulse;
    int32_t opened_count;
    int32_t queued;
    uint8_t queue[MAX_QUEUED_DRAFTS];  /* the sections of those that wait behind it */
    uint8_t bosses[MAX_QUEUED_DRAFTS]; /* for each of those: 1 + the kind that earned it, or 0 */
};

struct announced_send {
    int32_t send;
    int32_t sender;
};

/* PvP, as far as one board knows it. */
struct versus {
    int32_t pulse; /* how many have passed */
    int32_t income_gold;
    int32_t stock[MAX_SENDS];
    uint32_t fallen; /* a bit for each rival's seat */
    int32_t announced_count;
    struct announced_send announced[MAX_ANNOUNCED_SENDS]; /* come with the next pulse */
};

/* All that is not in an array of its own, and so is copied by assignment. */
struct board_state {
    int32_t tick; /* how many have run */
    enum outcome outcome;
    struct purse purses[MAX_PARTY]; /* see core/economy/payments.h */
    struct party party;
    struct random draft_random;
    struct random behaviour_random;
    struct random horde_random;
    struct waves waves;
    struct drafts drafts;
    struct versus versus;
    int32_t bounty_cents; /* the hundredths of gold left over from bounties so far */
    int32_t nodes_bought;
    int32_t first_route_steps; /* the mean route of the map as it began */
    bool sealed;               /* no tile will ever fit again */
    bool is_extended;          /* it was won, and has gone on endlessly */
    bool unlocked[MAX_BUILDING_KINDS];
    int32_t relic_count;
    int32_t relics[MAX_HELD_RELICS];
    int32_t trades_made[MAX_TRADES];

    /* For reports. No rule reads them. */
    struct tally tallies[MAX_BUILDING_KINDS]; /* by kind, sold ones included */
    int32_t kills;
    int32_t leaks;
    int32_t earned_gold;
    int32_t spent_gold; /* less refunds */
    uint32_t medals;    /* of a level that is won, as bits; see medals_count() */
};

/* What is needed to undo one build, upgrade or sale. */
struct undo {
    struct point at;
    struct purse price;    /* what was paid, or for a sale what was refunded */
    int32_t upgraded_from; /* a tier, or NONE if it is no upgrade */
    int32_t rubble_until_id;
    int32_t replaced_id; /* the wall or platform that the tower took the place of, or 0 */
    int32_t replaced_kind;
    int32_t replaced_tier;
    struct purse replaced_paid;
    int32_t sold_id; /* or 0 */
    struct building sold;
};

struct field_job {
    struct field *field;
    const struct grid *grid;
    int32_t goal;
};

struct board;

/* Other ways to compute the same results, for threads and tests. Zeroed, none is used. */
struct board_hooks {
    /* `start` may hand the job's field_compute() to another thread; `join` waits for it. */
    void (*start_field)(void *context, struct field_job job);
    void (*join_field)(void *context);
    void *context;

    /* For oracles: other ways to choose a target (a slot, or NONE), and to find who is near. */
    int32_t (*choose_target)(const struct board *board, const struct building *tower);
    void (*gather_near)(const struct board *board, struct point centre, int32_t radius_tenths,
                        uint32_t layers, struct handles *found);
    bool ignore_regions;
};

struct board {
    const struct content *content; /* borrowed */
    const struct setup *setup;     /* borrowed */
    struct ruleset ruleset;        /* follows from those two, and `state.is_extended` */
    struct board_hooks hooks;      /* the owner may set them at any time; never copied */

    struct board_state state;
    struct cell *cells; /* like all arrays of cells, by grid index */
    struct enemies enemies;
    struct brains brains;
    struct pool building_pool;
    struct building *buildings;
    int32_t building_capacity;
    struct timers timers;
    struct undo *undos;
    int32_t undo_count;
    int32_t undo_capacity;

    /* Of the latest step or command alone. */
    struct event *events;
    int32_t event_count;
    int32_t event_capacity;

    /* Caches: all follow from the above. */
    int32_t base; /* grid index */
    struct grid grid;
    struct field field;
    struct route *routes; /* by the spawn's row, then its column */
    int32_t route_count;
    int32_t route_capacity;
    int32_t *on_route; /* by cell: not 0 on the route from any spawn */
    struct occupants *occupants;
    struct bags bags;
    struct region *regions; /* row by row */
    int32_t region_columns;
    int32_t region_rows;
    struct handles towers; /* in order of id */
    struct handles camps;
    struct handles boosters; /* buildings whose boost has a radius */
    int32_t rubble_count;
    struct effect *effects; /* all that are in force; see core/economy/effects.h */
    int32_t effect_count;
    int32_t effect_capacity;
    int32_t effect_totals[EFFECT_KIND_COUNT]; /* by kind: the sum of those that are for all */
    uint64_t effect_kinds;                    /* a bit for each kind that is among them */
    uint32_t layout_revision;                 /* changes whenever a cell or a building does */

    struct scratch *scratch;
};

/*
 * Declares `slot` and visits each enemy of one layer in a cell, in an order that means nothing.
 * The body must not add, move or remove any.
 */
#define OCCUPANTS_FOR_EACH(slot, board, cell, layer) \
    BAG_FOR_EACH (slot, &(board)->bags, (board)->occupants[cell].bag[layer])

/* Whether this game is played with the change of that name. */
static inline bool board_has_change(const struct board *board, enum revision change)
{
    return revision_has(board->setup->revision, change);
}

static inline bool board_contains(const struct board *board, struct point at)
{
    return grid_contains(&board->grid, at);
}

/* These take a point on the board or its border. */
static inline const struct cell *board_cell(const struct board *board, struct point at)
{
    return &board->cells[grid_index(&board->grid, at)];
}

static inline int32_t board_distance_steps(const struct board *board, struct point at)
{
    return board->field.steps[grid_index(&board->grid, at)];
}

/* NULL if there is none, or `at` is off the board. */
static inline const struct building *board_building_at(const struct board *board, struct point at)
{
    int32_t slot = board_contains(board, at) ? board_cell(board, at)->building : NONE;
    return slot != NONE ? &board->buildings[slot] : NULL;
}

static inline int32_t board_building_id(const struct board *board, const struct building *building)
{
    return board->building_pool.ids[building - board->buildings];
}

static inline const struct building_kind *board_kind_of(const struct board *board,
                                                        const struct building *building)
{
    return &board->content->buildings[building->kind];
}

static inline const struct tier *board_tier_of(const struct board *board,
                                               const struct building *building)
{
    return &board_kind_of(board, building)->tiers[building->tier];
}

/* The kind of the platform that is at `at`, bare or under a tower; or NONE. */
static inline int32_t board_platform_at(const struct board *board, struct point at)
{
    const struct building *building = board_building_at(board, at);
    if (building == NULL) {
        return NONE;
    }
    return board_kind_of(board, building)->role == ROLE_PLATFORM ? building->kind
                                                                 : building->platform;
}

/* From 1. Either specialisation is one above the last level. */
static inline int32_t board_level_of(const struct board *board, const struct building *building)
{
    int32_t level_count = board_kind_of(board, building)->level_count;
    return (building->tier < level_count ? building->tier : level_count) + 1;
}

/* Ground with no rubble, and no building but perhaps a trap. */
static inline bool board_is_clear_ground(const struct board *board, const struct cell *cell)
{
    return cell->terrain == TERRAIN_GROUND && cell->rubble_until_id == 0 &&
           (cell->building == NONE ||
            board_kind_of(board, &board->buildings[cell->building])->role == ROLE_TRAP);
}

static inline struct point board_enemy_at(const struct board *board, int32_t slot)
{
    return grid_point(&board->grid, board->enemies.positions[slot].cell);
}

static inline struct point board_enemy_origin(const struct board *board, int32_t slot)
{
    return small_point_widen(board->enemies.positions[slot].origin);
}

/* What an undo would take back; NULL if there is nothing. */
static inline const struct undo *board_last_undo(const struct board *board)
{
    return board->undo_count > 0 ? &board->undos[board->undo_count - 1] : NULL;
}

/* NULL if it is cleared, or is no wave. */
struct open_wave *board_find_wave(struct board *board, int32_t number);

static inline struct region *board_region(const struct board *board, struct point at)
{
    return &board->regions[at.y / REGION_CELLS * board->region_columns + at.x / REGION_CELLS];
}

static inline int32_t region_bit(struct point at)
{
    return at.y % REGION_CELLS * REGION_CELLS + at.x % REGION_CELLS;
}

/* How many players share the board. */
static inline int32_t board_party_size(const struct board *board)
{
    return board->setup->seats.purse_count;
}

/*
 * A seat's place in the party, and so its purse: in co-op its own number, and otherwise 0. Such a
 * place can therefore stand for the seat in any question about the board.
 */
static inline int32_t board_place_of(const struct board *board, int32_t seat)
{
    return board->setup->seats.items[seat].purse;
}

static inline const struct purse *board_purse(const struct board *board, int32_t seat)
{
    return &board->state.purses[board_place_of(board, seat)];
}

static inline const struct member *board_member(const struct board *board, int32_t seat)
{
    return &board->state.party.members[board_place_of(board, seat)];
}

/* An index in the content, or NONE. */
static inline int32_t board_commander(const struct board *board, int32_t seat)
{
    return board->ruleset.is_coop ? board_member(board, seat)->commander : board->ruleset.commander;
}

/* Whether one of the board's `effects` holds for this seat. */
static inline bool board_effect_is_for(const struct board *board, const struct effect *effect,
                                       int32_t seat)
{
    return effect->purses == 0 || (effect->purses >> board_place_of(board, seat) & 1) != 0;
}

static inline int32_t board_lives(const struct board *board)
{
    return board->state.purses[0].amounts[LIVES];
}

static inline bool terrain_is_node(enum terrain terrain)
{
    return terrain >= TERRAIN_TREES;
}

static inline enum deposit terrain_deposit(enum terrain node)
{
    return (enum deposit)(node - TERRAIN_TREES);
}

/*
 * Where workers and captains can walk: round buildings and rubble, but unlike enemies always off
 * the road too. It lasts until the layout changes.
 */
const struct grid *board_foot_grid(const struct board *board);

/* A terrain's letter in a map, and back. On open ground, a road is plain ground. */
static inline char terrain_letter(enum terrain terrain)
{
    return terrain_letters[terrain];
}

enum terrain terrain_from_letter(char letter, enum ground ground);

/* Allocates the arrays for the setup's map, which is left all water. For core/game.c. */
struct board *board_allocate(const struct setup *setup, const struct content *content);

void board_free(struct board *board);

/*
 * Makes `to` equal to `from`, events included, and returns it. `to` is NULL, or any board: its
 * memory is used again if it is of the same setup and content, which must still be alive.
 */
struct board *board_copy(struct board *to, const struct board *from);

/* Each of these adds an event, and returns it to be filled in. It is valid until the next. */
struct event *emit(struct board *board, enum event_kind kind, int32_t what, int32_t amount);

struct event *emit_enemy(struct board *board, enum event_kind kind, int32_t slot, int32_t what,
                         int32_t amount);

struct event *emit_building(struct board *board, enum event_kind kind,
                            const struct building *building, int32_t amount);

/* Sets the outcome, and emits its event. */
void emit_outcome(struct board *board, enum outcome outcome);

/*
 * Schedules one of an enemy's brains for `tick`, in place of the tick that it had. A brain that
 * waits is only an entry among the timers, and costs nothing until then.
 */
void brain_wake_at(struct board *board, int32_t slot, int32_t brain, int32_t tick);

/* Makes all of an enemy's brains halt their running actions when they next run. */
void brain_interrupt(struct board *board, int32_t slot);

#endif
