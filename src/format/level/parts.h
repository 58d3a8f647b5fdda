/* The readers of a level's parts, for a game and for the editor. `object` is the whole level. */
#ifndef REDOUBT_FORMAT_LEVEL_PARTS_H
#define REDOUBT_FORMAT_LEVEL_PARTS_H

#include "core/state/board.h"
#include "format/setup_json.h"
#include "model/level_design.h"

/* level_file.c: that it has no unknown key. */
bool level_check_keys(const struct json *object, struct error *error);

/* start.c: the map, tiles and buildings. It leaves the setup prepared. */
bool level_read_ground(const struct json *object, const struct content *content,
                       const struct replay_library *library, struct setup *setup,
                       struct error *error);

/* start.c: what the player holds, may build and is offered. */
bool level_read_allowed(const struct json *object, const struct content *content,
                        struct setup *setup, struct error *error);

/* waves.c. `board` is the one that the level starts with. */
bool level_read_waves(const struct json *object, const struct board *board, struct level *level,
                      struct error *error);

/* waves.c: the list alone, which the caller frees whether or not this succeeds. */
bool level_read_wave_list(const struct json *object, const struct content *content,
                          int32_t last_route, struct wave_list *waves, struct error *error);

/* medals.c: the goal that one member of a medal's expectation sets, or MEDAL_OTHER. */
struct medal_design level_recognise_bound(const struct json *member);

/* medals.c and story.c. `list` may be NULL. */
bool level_read_medals(const struct json *list, const struct board *board, struct level *level,
                       struct error *error);
bool level_read_story(const struct json *list, const struct map *map, struct level *level,
                      struct error *error);

#endif
