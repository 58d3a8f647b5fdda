/*
 * Content from text: layers of JSON laid one over another into a single document, and the
 * `struct content` that is made from it. Add what is wanted, then call content_loader_resolve().
 *
 * A later layer changes an earlier one field by field; see overlay.h.
 */
#ifndef REDOUBT_FORMAT_CONTENT_LOADER_H
#define REDOUBT_FORMAT_CONTENT_LOADER_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/lines.h"
#include "core/content/content.h"
#include "core/setup.h"
#include "format/content/history.h"
#include "json/json.h"

enum {
    CONTENT_LOADER_MAX_BYTES = 4 << 20,
};

/* Zeroed, it is empty. After a failure to add, it may hold part of that file, and be added to. */
struct content_loader {
    struct content content; /* as of the last content_loader_resolve() */
    struct json *document;
    int32_t revision; /* of the rules, which decides the keys that it takes; 0 for the newest */
    size_t text_bytes;
    char **files; /* the names that the document's values borrow */
    int32_t file_count;
    int32_t file_capacity;
    int32_t layer_start;            /* the first file of the newest layer */
    struct content_history history; /* of the layers since it was last resolved */
};

void content_loader_free(struct content_loader *loader);

/* An unresolved copy to lay more over. It borrows file names, so `from` must outlive it. */
struct content_loader content_loader_branch(const struct content_loader *from);

/* Files that are added from now on may change entries of those before. */
void content_loader_begin_layer(struct content_loader *loader);

/* Adds a file to the newest layer, where no other file may have an entry of the same id. */
bool content_loader_add(struct content_loader *loader, struct source source, struct error *error);

/* Adds a value as a layer of its own: a replay's whole content, or its changes. Borrows nothing. */
bool content_loader_lay(struct content_loader *loader, const struct json *layer,
                        struct error *error);

/* The same for the first layer. It moves the sections out of `layer`, in place of copying them. */
bool content_loader_take(struct content_loader *loader, struct json *layer, struct error *error);

/* Sets one value to some JSON, by a path such as "towers.arrow.levels.0.weapon.damage". */
bool content_loader_set(struct content_loader *loader, const char *path, const char *json,
                        struct error *error);

/* Checks the document against every range and rule, and replaces `content`. */
bool content_loader_resolve(struct content_loader *loader, struct error *error);

/* Appends a line for each fault of a loader that has a document, as content_list_faults() does. */
void content_loader_list_faults(const struct content_loader *loader, bool lacks_entries,
                                struct buffer *lines);

/*
 * Appends a resolved loader as one line of JSON, without the sections that a game of `setup`
 * cannot reach (with all of them if that is NULL). Laid in an empty loader, it gives the same
 * game, with every entry at the same index.
 */
void content_loader_write(struct buffer *out, const char *key, const struct content_loader *loader,
                          const struct setup *setup);

#endif
