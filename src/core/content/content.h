/*
 * Every number and list that the rules use. It is read-only once loaded, so any number of boards
 * and threads may share one. Entries refer to each other by index, and their order matters to
 * the outcome, since weighted draws walk it.
 */
#ifndef REDOUBT_CORE_CONTENT_CONTENT_H
#define REDOUBT_CORE_CONTENT_CONTENT_H

#include "base/suggest.h"
#include "core/content/building_kind.h"
#include "core/content/combat.h"
#include "core/content/enemy_kind.h"
#include "core/content/prize.h"
#include "core/content/rules.h"
#include "core/content/tree.h"
#include "core/content/variant.h"
#include "core/units.h"

enum section {
    SECTION_DAMAGE_KINDS,
    SECTION_STATUSES,
    SECTION_BUILDINGS, /* "towers", then "buildings" */
    SECTION_ENEMIES,   /* "enemies", then "bosses" */
    SECTION_TRAITS,
    SECTION_ABILITIES,
    SECTION_TREES,
    SECTION_THEMES,
    SECTION_BLOCKS,
    SECTION_TILES,
    SECTION_RELICS,
    SECTION_SENDS,
    SECTION_FAMILIES,
    SECTION_MARKET,
    SECTION_COMMANDERS,
    SECTION_RANKS,
    SECTION_ISLANDS,
    SECTION_TWISTS,
    SECTION_COUNT,
};

/* Owns its arrays and its trees' nodes. Any section may be empty. */
struct content {
    struct rules rules;
    int32_t counts[SECTION_COUNT];
    struct damage_kind *damage_kinds;
    struct status_kind *statuses;
    struct building_kind *buildings;
    struct enemy_kind *enemies;
    struct trait *traits;
    struct ability *abilities;
    struct tree *trees;
    struct theme *themes;
    struct block *blocks;
    struct tile *tiles;
    struct relic *relics;
    struct send *sends;
    struct family *families;
    struct trade *trades;
    struct commander *commanders;
    struct rank *ranks;
    struct island *islands;
    struct twist *twists;
};

void content_free(struct content *content);

const struct label *content_label(const struct content *content, enum section section,
                                  int32_t index);

/* The index of an id, in any letter case, or NONE. */
int32_t content_find(const struct content *content, enum section section, const char *id);

enum {
    /* What drafts offer. An offer lists ids without saying of what, so these share theirs. */
    PRIZE_SECTIONS = 1 << SECTION_BLOCKS | 1 << SECTION_TILES | 1 << SECTION_RELICS,
};

/* Offers each id of the sections that have a bit in `sections`. */
void content_suggest_ids(const struct content *content, uint32_t sections,
                         struct suggestion *suggestion);

/* Offers each id that a draft can hold: Blocks, tiles, relics and the towers that are drafted. */
void content_suggest_prizes(const struct content *content, struct suggestion *suggestion);

#endif
