/*
 * The revisions of the rules. A stored game names one, and is played by it for ever.
 *
 * Each change gets a name in this list, under the revision that is not yet released. A rule asks
 * for that name, and keeps its old behaviour beside the new; a new key of the content or field of
 * the state gives it as `.since`. Raising a limit at which a rule clamps or refuses is a change,
 * and so is altering the map that a seed makes, or what a bot does.
 */
#ifndef REDOUBT_CORE_REVISION_H
#define REDOUBT_CORE_REVISION_H

#include <stdbool.h>
#include <stdint.h>

/* Each change has the number of the revision that brings it. Files hold these numbers. */
enum revision {
    REVISION_ORIGINAL = 1, /* release 1.0 */

    /* Release 1.1. */
    REVISION_UNDO_SALE = 2,
    REVISION_TARGET_EACH_SHOT = 2,
    REVISION_CELL_RELOAD = 2,
    REVISION_LAST_BOSS = 2,
    REVISION_LEAK_RESULTS = 2, /* no rule: the lines of `sim --json` list the leaks */
    REVISION_BOT_TACTICS = 2,
    REVISION_COMMANDERS = 2, /* with ranks, drafts of towers, and the effects that came with them */
    REVISION_ISLANDS = 2,
    REVISION_TILES = 2,
    REVISION_BLOCKS = 2,
    REVISION_RELIC_FAMILIES = 2,
    REVISION_MARKET = 2,
    REVISION_EXTENSION = 2, /* a game that is won can go on */
    REVISION_DAILY = 2,     /* twists, and a date that chooses more than the seed */
    REVISION_LEVELS = 2,
    REVISION_RESIGN = 2,
    REVISION_NOTES = 2,    /* no rule: a recording holds its players' notes */
    REVISION_FRIENDS = 2,  /* co-op and teams */
    REVISION_PRESENCE = 2, /* a board knows who is absent */
};

enum {
    RULES_REVISION = 2, /* the newest, which a new game gets unless it asks for another */
};

/* Whether a game of a setup's `revision` has the change of that name. */
static inline bool revision_has(int32_t revision, enum revision change)
{
    return revision >= (int32_t)change;
}

#endif
