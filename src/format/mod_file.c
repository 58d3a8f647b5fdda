#include "format/mod_file.h"

#include <string.h>

#include "json/parse.h"
#include "json/write.h"

enum {
    MANIFEST_FORMAT = 1,
};

static bool read_needs(const struct json *needs, struct mod_manifest *manifest, struct error *error)
{
    if (!json_expect_array(needs, 0, MOD_MAX_NEEDS, error)) {
        return false;
    }
    JSON_FOR_EACH (item, needs) {
        struct mod_need *need = &manifest->needs[manifest->need_count++];
        need->line = item->line;
        if (!json_to_text(item, need->name, sizeof need->name, error)) {
            return false;
        }
        if (need->name[0] == '\0' || need->name[0] == '.' || strchr(need->name, '/') != NULL) {
            return json_mismatch(item, "the name of a mod's folder, and not a path", error);
        }
    }
    return true;
}

static bool read_manifest(const struct json *root, struct mod_manifest *out, struct error *error)
{
    static const char *const keys[] = {"mod", "title", "about", "version", "author", "needs"};
    int32_t format = MANIFEST_FORMAT;

    return json_to_i32(json_get(root, "mod"), MANIFEST_FORMAT, MANIFEST_FORMAT, &format, error) &&
           json_expect_keys(root, keys, COUNT_OF(keys), error) &&
           json_to_text(json_get(root, "title"), out->title, sizeof out->title, error) &&
           json_to_text(json_get(root, "about"), out->about, sizeof out->about, error) &&
           json_to_text(json_get(root, "version"), out->version, sizeof out->version, error) &&
           json_to_text(json_get(root, "author"), out->author, sizeof out->author, error) &&
           read_needs(json_get(root, "needs"), out, error);
}

bool mod_manifest_read(struct source source, struct mod_manifest *manifest, struct error *error)
{
    struct json *root = json_parse(source, error);
    struct mod_manifest read = {0};
    bool is_read = root != NULL && read_manifest(root, &read, error);

    *manifest = is_read ? read : (struct mod_manifest){0};
    json_free(root);
    return is_read;
}

bool mod_switches_read(struct source source, void (*take)(void *context, const char *name),
                       void *context, struct error *error)
{
    struct json *root = json_parse(source, error);
    const struct json *names = json_get(root, "on");
    bool is_read =
        root != NULL && json_require(root, "on", error) && json_expect(names, JSON_ARRAY, error);

    JSON_FOR_EACH (name, names) {
        is_read = is_read && json_expect(name, JSON_STRING, error);
    }
    JSON_FOR_EACH (name, is_read ? names : NULL) {
        take(context, name->text);
    }
    json_free(root);
    return is_read;
}

void mod_switches_write(struct buffer *out, char *const names[], int32_t count)
{
    json_begin_object(out, NULL);
    json_begin_array(out, "on");
    for (int32_t i = 0; i < count; i++) {
        json_write_text(out, NULL, names[i]);
    }
    json_end_array(out);
    json_end_object(out);
    buffer_append_byte(out, '\n');
}
