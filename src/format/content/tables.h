/* The schema of each kind of entry. */
#ifndef REDOUBT_FORMAT_CONTENT_TABLES_H
#define REDOUBT_FORMAT_CONTENT_TABLES_H

#include "format/content/schema.h"

/* building_tables.c */
extern const struct schema damage_kind_schema;
extern const struct schema status_schema;
extern const struct schema tower_schema;
extern const struct schema building_schema;
extern const char tile_letters[]; /* those that no square may take */

/* enemy_tables.c */
extern const struct schema enemy_schema;
extern const struct schema trait_schema;
extern const struct schema ability_schema;
extern const struct schema theme_schema;
extern const struct schema send_schema;

/* tree_tables.c */
extern const struct schema tree_schema;

/* prize_tables.c */
extern const struct schema block_schema;
extern const struct schema tile_schema;
extern const struct schema relic_schema;

/* effect_tables.c */
extern const struct schema effect_schema;
extern const struct schema family_schema;
extern const struct schema trade_schema;
extern const struct schema commander_schema;
extern const struct schema rank_schema;
extern const struct schema twist_schema;
extern const struct schema island_schema;

enum {
    ALL_MODES = (1 << CONTENT_MODE_COUNT) - 1,
};

/* The row for a member that is a struct effect_list. */
#define EFFECTS(record, member, fewest) \
    .key = #member, LIST(record, member.items, member.count, fewest, RECORD(effect_schema))

/* rule_tables.c */
extern const struct schema rules_schema;

#endif
