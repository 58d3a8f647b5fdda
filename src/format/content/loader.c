#include "format/content/loader.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/ruleset.h"
#include "format/content/overlay.h"
#include "format/content/resolve.h"
#include "json/parse.h"
#include "json/write.h"

enum {
    STEP_BYTES = 64,
};

void content_loader_free(struct content_loader *loader)
{
    content_free(&loader->content);
    json_free(loader->document);
    content_history_free(&loader->history);
    for (int32_t i = 0; i < loader->file_count; i++) {
        free(loader->files[i]);
    }
    free(loader->files);
    *loader = (struct content_loader){0};
}

struct content_loader content_loader_branch(const struct content_loader *from)
{
    return (struct content_loader){.document =
                                       from->document != NULL ? json_copy(from->document) : NULL,
                                   .revision = from->revision,
                                   .text_bytes = from->text_bytes};
}

void content_loader_begin_layer(struct content_loader *loader)
{
    loader->layer_start = loader->file_count;
    content_history_begin_layer(&loader->history, loader->document);
}

static const char *keep_name(struct content_loader *loader, const char *name)
{
    MEMORY_RESERVE(loader->files, loader->file_capacity, loader->file_count + 1);
    loader->files[loader->file_count] = memory_duplicate(name, strlen(name) + 1, 1);
    return loader->files[loader->file_count++];
}

static bool count_bytes(struct content_loader *loader, const char *file, int32_t line, size_t bytes,
                        struct error *error)
{
    if (bytes > CONTENT_LOADER_MAX_BYTES - loader->text_bytes) {
        return error_at(error, file, line, "too much content; the limit is %d MiB for all of it",
                        CONTENT_LOADER_MAX_BYTES >> 20);
    }
    loader->text_bytes += bytes;
    return true;
}

static bool is_of_newest_layer(const struct content_loader *loader, const struct json *entry)
{
    for (int32_t i = loader->layer_start; i < loader->file_count; i++) {
        if (entry->file == loader->files[i]) {
            return true;
        }
    }
    return false;
}

/* Two files of one layer may not define one id: which won would depend on the files' names. */
static bool check_entries_are_new(const struct content_loader *loader, const struct json *section,
                                  struct error *error)
{
    if (section->kind != JSON_OBJECT || strcmp(section->key, "rules") == 0) {
        return true;
    }
    const struct json *earlier = json_get(loader->document, section->key);
    JSON_FOR_EACH (entry, section) {
        const struct json *duplicate = overlay_find(earlier, entry->key);
        if (duplicate != NULL && is_of_newest_layer(loader, duplicate)) {
            return json_fail(entry, error, "duplicate id; it is also given at %s:%d",
                             duplicate->file, (int)duplicate->line);
        }
    }
    return true;
}

static bool merge(struct content_loader *loader, const struct json *layer, struct error *error)
{
    if (!content_check_sections(layer, error)) {
        return false;
    }
    JSON_FOR_EACH (section, layer) {
        if (!check_entries_are_new(loader, section, error)) {
            return false;
        }
    }
    if (loader->document == NULL) {
        MEMORY_NEW(loader->document, 1);
        loader->document->kind = JSON_OBJECT;
    }
    const char *file = keep_name(loader, layer->file);
    if (!overlay_apply(loader->document, layer, file, error)) {
        return false;
    }
    content_history_add(&loader->history, layer, file);
    return true;
}

bool content_loader_add(struct content_loader *loader, struct source source, struct error *error)
{
    if (!count_bytes(loader, source.name, 0, source.length, error)) {
        return false;
    }
    struct json *layer = json_parse(source, error);
    bool is_added = layer != NULL && merge(loader, layer, error);
    json_free(layer);
    return is_added;
}

static bool count_value(struct content_loader *loader, const struct json *layer,
                        struct error *error)
{
    struct buffer text = {0};
    json_write_value(&text, NULL, layer);
    bool fits = count_bytes(loader, layer->file, layer->line, text.length, error);
    buffer_free(&text);
    return fits;
}

bool content_loader_lay(struct content_loader *loader, const struct json *layer,
                        struct error *error)
{
    content_loader_begin_layer(loader);
    return count_value(loader, layer, error) && merge(loader, layer, error);
}

bool content_loader_take(struct content_loader *loader, struct json *layer, struct error *error)
{
    assert(loader->document == NULL);
    content_loader_begin_layer(loader);
    if (count_value(loader, layer, error) && content_check_sections(layer, error)) {
        loader->document = overlay_take(layer, keep_name(loader, layer->file), error);
    }
    return loader->document != NULL;
}

/* Takes "a" off the front of "a.b", "a[0]" or "[a]". False at the end of the path. */
static bool take_step(const char **path, char step[STEP_BYTES])
{
    *path += strspn(*path, ".[]");
    size_t length = strcspn(*path, ".[]");
    text_format(step, STEP_BYTES, "%.*s", (int)length, *path);
    *path += length;
    return length > 0;
}

bool content_loader_set(struct content_loader *loader, const char *path, const char *json,
                        struct error *error)
{
    struct buffer text = {0};
    char step[STEP_BYTES];
    int32_t depth = 0;
    for (const char *rest = path; take_step(&rest, step); depth++) {
        json_begin_object(&text, NULL);
        json_write_text(&text, NULL, step);
        buffer_append_byte(&text, ':');
    }
    buffer_append_text(&text, json);
    for (; depth > 0; depth--) {
        json_end_object(&text);
    }
    content_loader_begin_layer(loader);
    bool is_set = content_loader_add(loader, (struct source){path, text.bytes, text.length}, error);
    buffer_free(&text);
    return is_set;
}

static int32_t revision_of(const struct content_loader *loader)
{
    return loader->revision != 0 ? loader->revision : RULES_REVISION;
}

bool content_loader_resolve(struct content_loader *loader, struct error *error)
{
    if (loader->document == NULL) {
        return error_set(error, "found no content; expected files named *.json");
    }
    struct content content;
    if (!content_load(loader->document, revision_of(loader), &content, error)) {
        struct buffer line = {0};
        content_history_attribute(&loader->history, error->text, &line);
        error_format(error, "%.*s", (int)strcspn(buffer_text(&line), "\n"), buffer_text(&line));
        buffer_free(&line);
        return false;
    }
    content_history_free(&loader->history);
    content_free(&loader->content);
    loader->content = content;
    return true;
}

void content_loader_list_faults(const struct content_loader *loader, bool lacks_entries,
                                struct buffer *lines)
{
    struct buffer faults = {0};
    content_list_faults(loader->document, revision_of(loader), lacks_entries, &faults);
    content_history_attribute(&loader->history, buffer_text(&faults), lines);
    buffer_free(&faults);
}

static bool offers_blocks(const struct setup *setup)
{
    for (int32_t i = 0; i < setup->offer_count; i++) {
        if (setup->offers[i].section == SECTION_BLOCKS) {
            return true;
        }
    }
    return false;
}

/* Only a section that no other refers to can be left out. */
static bool is_reachable(const char *key, const struct content *content, const struct setup *setup)
{
    struct ruleset ruleset = ruleset_resolve(setup, content);
    if (strcmp(key, "tiles") == 0) {
        return ruleset.ground == GROUND_ROAD;
    }
    if (strcmp(key, "blocks") == 0) {
        return content->rules.modes[ruleset.content_mode].block_every > 0 || offers_blocks(setup) ||
               setup->level != NULL;
    }
    if (strcmp(key, "twists") == 0) {
        return ruleset.twist_count > 0;
    }
    return strcmp(key, "sends") != 0 || ruleset.has_rivals;
}

void content_loader_write(struct buffer *out, const char *key, const struct content_loader *loader,
                          const struct setup *setup)
{
    json_begin_object(out, key);
    JSON_FOR_EACH (section, loader->document) {
        if (setup == NULL || is_reachable(section->key, &loader->content, setup)) {
            json_write_value(out, section->key, section);
        }
    }
    json_end_object(out);
}
