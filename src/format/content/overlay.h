/*
 * Lays one JSON value over another:
 *
 *   - an object over an object changes it member by member, and null removes a member;
 *   - an object over a list changes the items whose indexes, from 0, are its keys;
 *   - anything else replaces what was there, as does a tree's node: an object with "node" in it.
 *
 * What is changed keeps its place in the order, and what is new goes last.
 */
#ifndef REDOUBT_FORMAT_CONTENT_OVERLAY_H
#define REDOUBT_FORMAT_CONTENT_OVERLAY_H

#include "json/json.h"

enum {
    /* The most that any section holds. It keeps looking up by key cheap. */
    OVERLAY_MAX_MEMBERS = 1024,
};

/* Both are objects. Whatever the patch touches takes its lines, and `file`, which is borrowed. */
bool overlay_apply(struct json *target, const struct json *patch, const char *file,
                   struct error *error);

/* The same over an empty object, which it returns; or NULL. It empties the patch, and copies none.
 */
struct json *overlay_take(struct json *patch, const char *file, struct error *error);

/* What `key` names: a member, in any letter case, or an item by its index. Else NULL. */
struct json *overlay_find(const struct json *list, const char *key);

#endif
