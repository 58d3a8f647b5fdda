/*
 * The enemies of a board, as a structure of arrays: what every tick reads for every enemy is in
 * columns, so that the loops vectorise, and the rest is in a record. All are indexed by slot.
 */
#ifndef REDOUBT_CORE_STATE_ENEMIES_H
#define REDOUBT_CORE_STATE_ENEMIES_H

#include <stdbool.h>
#include <stdint.h>

#include "base/cache.h"
#include "base/pool.h"
#include "core/content/content.h"

enum {
    MAX_FATIGUE = 15,
    MAX_GENERATION = 3, /* the last cannot summon, so that every wave ends */
    MAX_HASTE_PCT = 250,
    ENEMY_WAVE_MASK = (1 << 14) - 1,
    DIRECTION_MASK = DIRECTION_COUNT - 1,
    /* The columns are whole groups of this many slots, so that no vector loop has a remainder. */
    ENEMY_GROUP_SLOTS = 64,
};

enum enemy_flag {
    ENEMY_FLYING = 1 << 0,
    ENEMY_CLOAKED = 1 << 1,
    ENEMY_REVEALED = 1 << 2, /* by the latest vision pass */
    ENEMY_BURROWED = 1 << 3,
    ENEMY_STANDING = 1 << 4, /* winding up an ability */
    ENEMY_LEAVING = 1 << 5,  /* dead or leaked; removed before the tick ends */
    ENEMY_SPLIT = 1 << 6,
};

enum layer {
    LAYER_GROUND,
    LAYER_AIR,
    LAYER_COUNT,
};

/* A cell in two bytes. */
struct small_point {
    uint8_t x;
    uint8_t y;
};

/* All that a step into the next cell needs. It is small, so that a horde's fit in the cache. */
struct enemy_position {
    int32_t cell;              /* grid index: where it is drawn, and where towers find it */
    int32_t place;             /* in the board's `bags` */
    struct small_point origin; /* where it appeared, and so where a flyer's line starts */
    uint8_t came : 2;          /* the direction in which it entered its cell */
    uint8_t heading : 2;       /* and in which it will leave */

    /* Copies of its flags, made by occupancy_enter(). */
    uint8_t layer : 1;
    bool cloaked;
};

struct enemy {
    int32_t hp;
    int32_t max_hp;
    int32_t shield;
    int32_t incoming; /* reserved by shots in flight */
    int32_t brain;    /* slot of its first, or NONE */
    uint16_t route;
    uint16_t wave : 14;      /* 0 if it belongs to none */
    uint16_t generation : 2; /* 0, or one more than its summoner's */
    uint16_t statuses;       /* a bit for each */
    int8_t trait;            /* or NONE */
    int8_t sender;           /* a seat, or NONE */
    uint8_t kind;
    uint8_t flags;
    uint8_t haste_pct;
    uint8_t fatigue; /* stuns and pulls suffered */
};

struct status_column {
    uint16_t *ticks_left;
    uint16_t *power;
    struct small_point *source; /* the building to credit; only for statuses that deal damage */
    int32_t afflicted;
    uint64_t *afflicted_by_group; /* a bit for each slot */
};

struct enemies {
    struct pool pool;
    int32_t capacity;
    struct enemy *records;
    struct enemy_position *positions;
    int16_t *progress; /* units from the edge where it entered its cell; the centre is half way */
    int16_t *speed;    /* units a tick, with all that slows or hastens it; 0 in a free slot */
    struct status_column statuses[MAX_STATUSES];
    uint16_t statuses_by_effect[STATUS_EFFECT_COUNT]; /* sets of statuses, from the content */
};

void enemies_init(struct enemies *enemies, const struct content *content, int32_t reserve);
void enemies_free(struct enemies *enemies);
void enemies_copy(struct enemies *to, const struct enemies *from, const struct content *content);

/* The memory that one slot takes in all the arrays, with the pool and the cells' bags. */
int32_t enemies_bytes_each(const struct content *content);

/* Makes the arrays as long as the pool, after a slot was taken. */
void enemies_fit(struct enemies *enemies, const struct content *content);

/*
 * Moves the enemies to the first slots, in the order in which `order` lists all their slots.
 * `spare` has room for as many records.
 */
void enemies_reorder(struct enemies *enemies, const struct handles *order, void *spare);

/* Starts to load what any event about an enemy reads. */
static inline void enemies_prefetch(const struct enemies *enemies, int32_t slot)
{
    cache_prefetch(&enemies->records[slot]);
    cache_prefetch(&enemies->positions[slot]);
    cache_prefetch(&enemies->pool.ids[slot]);
}

/* Counts an enemy in among the afflicted (1), or out (-1). */
static inline void status_column_count(struct status_column *column, int32_t slot, int32_t change)
{
    column->afflicted_by_group[(uint32_t)slot / ENEMY_GROUP_SLOTS] ^=
        UINT64_C(1) << (uint32_t)slot % ENEMY_GROUP_SLOTS;
    column->afflicted += change;
}

static inline struct small_point small_point_of(struct point at)
{
    return (struct small_point){(uint8_t)at.x, (uint8_t)at.y};
}

static inline struct point small_point_widen(struct small_point spot)
{
    return (struct point){spot.x, spot.y};
}

static inline void enemy_set_flag(struct enemy *enemy, enum enemy_flag flag, bool set)
{
    enemy->flags = (uint8_t)(set ? enemy->flags | flag : enemy->flags & ~(uint32_t)flag);
}

static inline void enemy_position_face(struct enemy_position *position, int32_t came,
                                       int32_t heading)
{
    position->came = (uint32_t)came & DIRECTION_MASK;
    position->heading = (uint32_t)heading & DIRECTION_MASK;
}

static inline enum layer enemy_layer(const struct enemy *enemy)
{
    return enemy->flags & ENEMY_FLYING ? LAYER_AIR : LAYER_GROUND;
}

static inline bool enemy_has_status(const struct enemy *enemy, int32_t status)
{
    return (enemy->statuses >> status & 1) != 0;
}

#endif
