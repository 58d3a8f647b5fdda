#include "format/content/loader.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/content/overlay.h"
#include "format/content/resolve.h"
#include "json/parse.h"
#include "json/write.h"

enum {
    STEP_BYTES = 64,
};

void catalogue_free(struct catalogue *catalogue)
{
    content_free(&catalogue->content);
    json_free(catalogue->document);
    for (int32_t i = 0; i < catalogue->file_count; i++) {
        free(catalogue->files[i]);
    }
    free(catalogue->files);
    *catalogue = (struct catalogue){0};
}

struct catalogue catalogue_branch(const struct catalogue *from)
{
    return (struct catalogue){.document = from->document != NULL ? json_copy(from->document) : NULL,
                              .text_bytes = from->text_bytes};
}

void catalogue_begin_layer(struct catalogue *catalogue)
{
    catalogue->layer_start = catalogue->file_count;
}

static const char *keep_name(struct catalogue *catalogue, const char *name)
{
    MEMORY_RESERVE(catalogue->files, catalogue->file_capacity, catalogue->file_count + 1);
    catalogue->files[catalogue->file_count] = memory_duplicate(name, strlen(name) + 1, 1);
    return catalogue->files[catalogue->file_count++];
}

static bool count_bytes(struct catalogue *catalogue, const char *file, int32_t line, size_t bytes,
                        struct error *error)
{
    if (bytes > CATALOGUE_MAX_BYTES - catalogue->text_bytes) {
        return error_at(error, file, line, "too much content; the limit is %d MiB for all of it",
                        CATALOGUE_MAX_BYTES >> 20);
    }
    catalogue->text_bytes += bytes;
    return true;
}

static bool is_of_newest_layer(const struct catalogue *catalogue, const struct json *entry)
{
    for (int32_t i = catalogue->layer_start; i < catalogue->file_count; i++) {
        if (entry->file == catalogue->files[i]) {
            return true;
        }
    }
    return false;
}

/* Two files of one folder that define one id are a slip: which won would depend on their names. */
static bool check_entries_are_new(const struct catalogue *catalogue, const struct json *section,
                                  struct error *error)
{
    if (section->kind != JSON_OBJECT || strcmp(section->key, "rules") == 0) {
        return true;
    }
    const struct json *earlier = json_get(catalogue->document, section->key);
    JSON_FOR_EACH (entry, section) {
        const struct json *rival = overlay_find(earlier, entry->key);
        if (rival != NULL && is_of_newest_layer(catalogue, rival)) {
            return json_fail(entry, error, "duplicate id; it is also given at %s:%d", rival->file,
                             (int)rival->line);
        }
    }
    return true;
}

static bool merge(struct catalogue *catalogue, const struct json *layer, struct error *error)
{
    if (!content_check_sections(layer, error)) {
        return false;
    }
    JSON_FOR_EACH (section, layer) {
        if (!check_entries_are_new(catalogue, section, error)) {
            return false;
        }
    }
    if (catalogue->document == NULL) {
        MEMORY_NEW(catalogue->document, 1);
        catalogue->document->kind = JSON_OBJECT;
    }
    return overlay_apply(catalogue->document, layer, keep_name(catalogue, layer->file), error);
}

bool catalogue_add(struct catalogue *catalogue, struct source source, struct error *error)
{
    if (!count_bytes(catalogue, source.name, 0, source.length, error)) {
        return false;
    }
    struct json *layer = json_parse(source, error);
    bool is_added = layer != NULL && merge(catalogue, layer, error);
    json_free(layer);
    return is_added;
}

bool catalogue_lay(struct catalogue *catalogue, const struct json *layer, struct error *error)
{
    struct buffer text = {0};
    json_write_value(&text, NULL, layer);
    bool fits = count_bytes(catalogue, layer->file, layer->line, text.length, error);
    buffer_free(&text);
    catalogue_begin_layer(catalogue);
    return fits && merge(catalogue, layer, error);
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

bool catalogue_set(struct catalogue *catalogue, const char *path, const char *json,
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
    catalogue_begin_layer(catalogue);
    bool is_set = catalogue_add(catalogue, (struct source){path, text.bytes, text.length}, error);
    buffer_free(&text);
    return is_set;
}

bool catalogue_resolve(struct catalogue *catalogue, struct error *error)
{
    if (catalogue->document == NULL) {
        return error_set(error, "found no content; expected files named *.json");
    }
    struct content content;
    if (!content_load(catalogue->document, &content, error)) {
        return false;
    }
    content_free(&catalogue->content);
    catalogue->content = content;
    return true;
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

/* Only sections that nothing else refers to can go. */
static bool is_reachable(const char *key, const struct rules *rules, const struct setup *setup)
{
    if (strcmp(key, "tiles") == 0) {
        return setup->mode == MODE_TILES;
    }
    if (strcmp(key, "blocks") == 0) {
        return rules->modes[setup->mode].block_every > 0 || offers_blocks(setup);
    }
    return strcmp(key, "sends") != 0 || setup->seats > 0;
}

void catalogue_write(struct buffer *out, const char *key, const struct catalogue *catalogue,
                     const struct setup *setup)
{
    json_begin_object(out, key);
    JSON_FOR_EACH (section, catalogue->document) {
        if (setup == NULL || is_reachable(section->key, &catalogue->content.rules, setup)) {
            json_write_value(out, section->key, section);
        }
    }
    json_end_object(out);
}
