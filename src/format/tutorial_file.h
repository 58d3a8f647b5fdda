/* A chapter of the tutorial, as JSON: {"game": a replay's header, "tasks": [...]}. */
#ifndef REDOUBT_FORMAT_TUTORIAL_FILE_H
#define REDOUBT_FORMAT_TUTORIAL_FILE_H

#include "format/replay/header.h"
#include "model/tutorial.h"

/* Fills `header` as replay_header_read() does: the caller frees its parts in any case. */
bool tutorial_read(struct source source, const struct replay_library *library,
                   struct replay_header *header, struct chapter *chapter, struct error *error);

#endif
