/* The file of achievements, as redoubt-content(5) describes it, and which of them a game meets. */
#ifndef REDOUBT_FORMAT_ACHIEVEMENTS_FILE_H
#define REDOUBT_FORMAT_ACHIEVEMENTS_FILE_H

#include "base/lines.h"
#include "inspect/event_json.h"
#include "model/career.h"

/* Fills a zeroed list. On failure it is zeroed again. */
bool achievements_read(struct source source, struct achievements *achievements,
                       struct error *error);
void achievements_free(struct achievements *achievements);

/* Checks their expectations against a content, and gives a bit for each kind of event named. */
bool achievements_lint(const struct achievements *achievements, const struct content *content,
                       uint64_t *event_kinds, struct error *error);

/*
 * Writes the ids of those whose expectation a finished game meets, between spaces. They must have
 * passed achievements_lint(), and `log` must hold the game's events of the kinds that it gave.
 */
void achievements_list_met(const struct achievements *achievements, const struct board *board,
                           const struct event_log *log, char ids[SUMMARY_LIST_BYTES]);

#endif
