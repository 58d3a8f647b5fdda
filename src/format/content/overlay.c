#include "format/content/overlay.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/text.h"

struct json *overlay_find(const struct json *list, const char *key)
{
    int32_t index = -1;
    if (list == NULL || (list->kind == JSON_ARRAY && !text_to_i32(key, &index))) {
        return NULL;
    }
    struct json *item = list->first;
    for (int32_t i = 0; item != NULL; i++, item = item->next) {
        if (list->kind == JSON_ARRAY ? i == index : text_same(item->key, key)) {
            break;
        }
    }
    return item;
}

/* Puts `fresh` in the place of `old`, which is freed; or just removes it, if `fresh` is NULL. */
static void replace(struct json *list, struct json *old, struct json *fresh)
{
    struct json *item = list->first;
    list->first = NULL;
    list->last = NULL;
    list->count = 0;
    while (item != NULL) {
        struct json *next = item->next;
        if (item != old || fresh != NULL) {
            json_append(list, item == old ? fresh : item);
        }
        item = next;
    }
    json_free(old);
}

/* Gives a value its lasting file name, and drops the nulls, which had nothing to remove. */
static void adopt(struct json *value, const char *file)
{
    struct json *item = value->first;
    value->file = file;
    value->first = NULL;
    value->last = NULL;
    value->count = 0;
    while (item != NULL) {
        struct json *next = item->next;
        if (item->kind == JSON_NULL && value->kind == JSON_OBJECT) {
            json_free(item);
        } else {
            adopt(item, file);
            json_append(value, item);
        }
        item = next;
    }
}

static bool refuse_size(const struct json *value, struct error *error)
{
    return json_fail(value, error, "too many entries; the limit is %d", OVERLAY_MAX_MEMBERS);
}

static bool check_sizes(const struct json *value, struct error *error)
{
    JSON_FOR_EACH (item, value) {
        if (!check_sizes(item, error)) {
            return false;
        }
    }
    return value->count <= OVERLAY_MAX_MEMBERS || refuse_size(value, error);
}

static bool merges_into(const struct json *change, const struct json *old)
{
    return change->kind == JSON_OBJECT && !json_is(json_get(change, "node"), JSON_STRING) &&
           (json_is(old, JSON_OBJECT) || json_is(old, JSON_ARRAY));
}

static bool put(struct json *target, struct json *old, const struct json *change, const char *file,
                struct error *error)
{
    if (change->kind == JSON_NULL && target->kind == JSON_OBJECT) {
        replace(target, old, NULL);
        return true;
    }
    if (old == NULL && target->count == OVERLAY_MAX_MEMBERS) {
        return refuse_size(change, error);
    }
    /* The old key stays: an item has none, and a member's may differ in letter case. */
    struct json renamed = *change;
    renamed.key = old != NULL ? old->key : change->key;
    struct json *fresh = json_copy(&renamed);
    adopt(fresh, file);
    if (old == NULL) {
        json_append(target, fresh);
    } else {
        replace(target, old, fresh);
    }
    return true;
}

static bool merge(struct json *target, const struct json *patch, const char *file,
                  struct error *error)
{
    target->file = file;
    target->line = patch->line;
    JSON_FOR_EACH (change, patch) {
        struct json *old = overlay_find(target, change->key);
        if (old == NULL && target->kind == JSON_ARRAY) {
            return json_fail(change, error,
                             "no such item; the list has %" PRId32 ", numbered from 0",
                             target->count);
        }
        if (!(merges_into(change, old) ? merge(old, change, file, error)
                                       : put(target, old, change, file, error))) {
            return false;
        }
    }
    return true;
}

bool overlay_apply(struct json *target, const struct json *patch, const char *file,
                   struct error *error)
{
    return check_sizes(patch, error) && merge(target, patch, file, error);
}

struct json *overlay_take(struct json *patch, const char *file, struct error *error)
{
    if (!check_sizes(patch, error)) {
        return NULL;
    }
    struct json *result = memory_new(1, sizeof *result);
    *result = (struct json){.kind = JSON_OBJECT, .line = patch->line, .first = patch->first};
    patch->first = NULL;
    patch->last = NULL;
    patch->count = 0;
    adopt(result, file);
    return result;
}
