/* The parts of a setup that a replay's header and a level spell alike. */
#ifndef REDOUBT_FORMAT_SETUP_JSON_H
#define REDOUBT_FORMAT_SETUP_JSON_H

#include "base/progress.h"
#include "format/content/loader.h"
#include "format/map_file.h"

struct level_document;

/* Where a header or a level gets what it only names or leaves out. */
struct replay_library {
    bool (*load_content)(const void *context, int32_t revision, struct content_loader *loader,
                         struct error *error);
    bool (*load_map)(const void *context, const char *name, enum map_use use, struct map *map,
                     struct error *error);
    bool (*load_level)(const void *context, const char *name, struct level_document *level,
                       struct error *error);
    /* Asked only if `replaces_content`: whether a mod has a level of that name. */
    bool (*replaces_level)(const void *context, const char *name);
    const void *context;
    bool replaces_content;           /* even that of a header which holds its own */
    const struct progress *progress; /* or NULL */
};

/* Each of these leaves as it was what the JSON leaves out. */

/* The keys mode, seed, difficulty, world, commander, rank, island, twists and start. */
bool setup_json_read_choices(const struct json *object, struct setup *setup, struct error *error);

/* Rows; or a name, if there is a `library`. */
bool setup_json_read_map(const struct json *value, const struct replay_library *library,
                         struct setup *setup, struct error *error);

/* The index of an id. The error calls an entry of the section a `noun`. */
bool setup_json_read_id(const struct json *id, const struct content *content, enum section section,
                        const char *noun, int32_t *index, struct error *error);

/* A list of the ids that one draft offers. It must be there. */
bool setup_json_read_offer(const struct json *ids, const struct content *content, enum mode mode,
                           struct offer *offer, struct error *error);

#endif
