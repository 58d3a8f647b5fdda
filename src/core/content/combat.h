/*
 * Content: kinds of damage, and statuses.
 *
 * In all of core/content a field's name is its key in JSON, and the range beside it is what the
 * loader enforces and the rules rely on. Unless stated, ticks are 0..MAX_CONTENT_TICKS, tenths
 * 0..MAX_RANGE_TENTHS, percentages 0..MAX_CONTENT_PCT and other amounts 0..MAX_CONTENT_AMOUNT.
 */
#ifndef REDOUBT_CORE_CONTENT_COMBAT_H
#define REDOUBT_CORE_CONTENT_COMBAT_H

#include <stdbool.h>
#include <stdint.h>

#include "core/content/label.h"

enum {
    MAX_CONTENT_TICKS = 36000,
    MAX_RANGE_TENTHS = 200,
    MAX_CONTENT_PCT = 1000,
    MAX_CONTENT_AMOUNT = 1000000,
    MAX_DAMAGE_KINDS = 16,
    MAX_STATUSES = 16,
    MAX_STATUS_POWER = 60000,
};

/* One row of the table of damage against defence: how much of a hit each defence lets through. */
struct damage_kind {
    struct label label;
    int32_t armour_pct;
    int32_t shield_pct; /* 1.. */
    int32_t flying_pct;
    bool passes_shield;
};

/* What a status does, and so what its power means. */
enum status_effect {
    STATUS_INERT,  /* nothing but its combinations */
    STATUS_SLOW,   /* takes `power` percent of the speed, at most 90 */
    STATUS_DAMAGE, /* deals `power` every pulse */
    STATUS_HALT,   /* stops the enemy and its running action; shorter each time */
    STATUS_SHRED,  /* cancels `power` percent of what armour stops */
    STATUS_EXPOSE, /* adds `power` percent to all damage */
    STATUS_EFFECT_COUNT,
};

/* What a second dose does. */
enum stacking {
    STACKING_STRONGEST, /* the greater power and the longer time */
    STACKING_ADD,       /* powers add up, and the longer time */
    STACKING_NONE,      /* nothing until the first has worn off */
    STACKING_COUNT,
};

extern const char *const status_effect_names[STATUS_EFFECT_COUNT];
extern const char *const stacking_names[STACKING_COUNT];

/*
 * A set of statuses is a mask, with a bit for each index. An enemy is drawn in the first that it
 * has.
 */
struct status_kind {
    struct label label;
    struct look look; /* the glyph stands for it where there is no colour */
    enum status_effect effect;
    enum stacking stacking;
    int32_t max_power;   /* 0..MAX_STATUS_POWER */
    int32_t pulse_ticks; /* 1.. */
    int32_t damage_kind; /* of its pulses, or NONE for damage that no defence alters */
    uint32_t quenches;   /* statuses that it ends, and keeps off while it lasts */
    int32_t conducts;    /* a damage kind that hurts `conducts_pct` more, or NONE */
    int32_t conducts_pct;
    bool reveals;
};

/* A dose of a status. */
struct infliction {
    int32_t status;
    int32_t power; /* 0..MAX_STATUS_POWER */
    int32_t ticks; /* 1.. */
};

#endif
