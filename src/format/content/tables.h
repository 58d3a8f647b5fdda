/* The schema of each kind of entry. */
#ifndef REDOUBT_FORMAT_CONTENT_TABLES_H
#define REDOUBT_FORMAT_CONTENT_TABLES_H

#include "format/content/schema.h"

/* building_tables.c */
extern const struct schema damage_kind_schema;
extern const struct schema status_schema;
extern const struct schema tower_schema;
extern const struct schema building_schema;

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

/* rule_tables.c */
extern const struct schema rules_schema;

#endif
