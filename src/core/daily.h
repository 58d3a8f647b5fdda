/* The game of a date: the same on every machine, for the same revision and content. */
#ifndef REDOUBT_CORE_DAILY_H
#define REDOUBT_CORE_DAILY_H

#include "core/setup.h"

/*
 * The setup, not yet prepared, for a day of base/calendar.h. Its seed is the date's digits. Before
 * REVISION_DAILY that is all; since then the day also has its mode, island, commander and twists.
 */
struct setup daily_setup(int32_t day, int32_t revision, const struct content *content);

#endif
