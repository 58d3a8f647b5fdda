/*
 * The revisions of the rules. A stored game names one, and is played by it for ever.
 *
 * After a release, any change of outcome that content does not switch on gets a name at the end of
 * this list. The rule then asks revision_has() for that name, and keeps its old behaviour beside
 * the new. Raising a limit at which a rule clamps or refuses is such a change, and so is altering
 * the map that a seed makes.
 */
#ifndef REDOUBT_CORE_REVISION_H
#define REDOUBT_CORE_REVISION_H

#include <stdbool.h>
#include <stdint.h>

/* Files hold these numbers: add at the end, and never remove or reorder. */
enum revision {
    REVISION_ORIGINAL = 1, /* the rules of release 1.0 */
    REVISION_END,
};

enum {
    RULES_REVISION = REVISION_END - 1, /* the newest, which every new game gets */
};

/* Whether a game of a setup's `revision` has the change of that name. */
static inline bool revision_has(int32_t revision, enum revision change)
{
    return revision >= (int32_t)change;
}

#endif
