/*
 * A level from JSON, as redoubt-level(5) describes it. A level may change the content that it then
 * refers to, so it is read in steps: check its version, tune the content, and read the rest.
 */
#ifndef REDOUBT_FORMAT_LEVEL_LEVEL_FILE_H
#define REDOUBT_FORMAT_LEVEL_LEVEL_FILE_H

#include "format/setup_json.h"

#define LEVEL_FILE_SUFFIX ".level"

enum {
    LEVEL_FORMAT = 1,
    LEVEL_FILE_MAX_BYTES = 2 << 20,
};

extern const char *const level_kind_names[LEVEL_KIND_COUNT];

/* What the level in a file is called: the base name, less LEVEL_FILE_SUFFIX; empty without that. */
void level_file_name(char name[LEVEL_NAME_BYTES], const char *path);

/* A file's JSON, with the names that go with it. Zeroed, it is empty. */
struct level_document {
    struct json *root;
    char *path; /* which the values borrow */
    char name[LEVEL_NAME_BYTES];
};

/* On failure there is nothing to free. */
bool level_document_parse(struct level_document *document, struct source source,
                          struct error *error);
void level_document_free(struct level_document *document);

/* Fails unless this program can read the level, and that revision of the rules has levels. */
bool level_file_check_version(const struct json *level, int32_t revision, struct error *error);

/* Lays the level's changes, if it has any, over a loader and resolves that. `level` may be NULL. */
bool level_file_tune(const struct json *level, struct content_loader *loader, struct error *error);

/*
 * Gives a default setup the level, its choices and its map; the caller frees the setup whether or
 * not this succeeds. With an empty `name` the level names itself. `library` may be NULL.
 */
bool level_file_read(const struct json *level, const char *name, const struct content *content,
                     const struct replay_library *library, struct setup *setup,
                     struct error *error);

/* All three steps, over a resolved loader. */
bool level_file_load(const struct level_document *document, struct content_loader *loader,
                     const struct replay_library *library, struct setup *setup,
                     struct error *error);

/* Reads a setup's level again, for content that has been changed since. */
bool level_file_reread(struct setup *setup, const struct content *content, struct error *error);

#endif
