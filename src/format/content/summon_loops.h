/* Every wave must end, so no enemy may summon or split into its own kind, however indirectly. */
#ifndef REDOUBT_FORMAT_CONTENT_SUMMON_LOOPS_H
#define REDOUBT_FORMAT_CONTENT_SUMMON_LOOPS_H

#include "format/content/schema.h"

/* For content whose enemies, abilities and trees are all read. */
bool summon_loops_check(const struct schema_reader *reader);

#endif
