#include "format/settings_file.h"

#include <inttypes.h>

#include "json/edit.h"
#include "json/parse.h"
#include "json/write.h"

/* An action takes one key, or a list of them. */
static bool read_rebinding(const struct json *member, struct rebinding *rebinding,
                           struct error *error)
{
    if (!json_key_to_text(member, rebinding->action, sizeof rebinding->action, error)) {
        return false;
    }
    rebinding->line = member->line;
    if (!json_is(member, JSON_ARRAY)) {
        rebinding->key_count = 1;
        return json_to_text(member, rebinding->keys[0], KEY_NAME_BYTES, error);
    }
    if (!json_expect_array(member, 0, KEYS_PER_ACTION, error)) {
        return false;
    }
    JSON_FOR_EACH (key, member) {
        if (!json_to_text(key, rebinding->keys[rebinding->key_count++], KEY_NAME_BYTES, error)) {
            return false;
        }
    }
    return true;
}

static bool read_keys(const struct json *keys, struct settings *settings, struct error *error)
{
    if (!json_expect(keys, JSON_OBJECT, error)) {
        return false;
    }
    JSON_FOR_EACH (member, keys) {
        if (settings->rebinding_count == SETTINGS_MAX_REBINDINGS) {
            return json_fail(member, error, "more than the limit of %d actions",
                             SETTINGS_MAX_REBINDINGS);
        }
        if (!read_rebinding(member, &settings->rebindings[settings->rebinding_count++], error)) {
            return false;
        }
    }
    return true;
}

static bool read_volume(const struct json *value, enum volume *volume, struct error *error)
{
    int32_t index = (int32_t)*volume;
    bool is_valid = json_to_choice(value, volume_names, VOLUME_COUNT, &index, error);
    *volume = (enum volume)index;
    return is_valid;
}

static bool read_object(const struct json *object, struct settings *settings, struct error *error)
{
    static const char *const names[] = {"palette", "effects",    "frame_rate", "bell",
                                        "mouse",   "utf8",       "sound",      "music",
                                        "cells",   "unlock_all", "private",    "keys"};
    int32_t palette = (int32_t)settings->palette;
    int32_t animations = (int32_t)settings->animations;
    int32_t zoom = (int32_t)settings->zoom;
    bool sound = json_expect_keys(object, names, COUNT_OF(names), error) &&
                 json_to_choice(json_get(object, "palette"), palette_names, PALETTE_COUNT, &palette,
                                error) &&
                 json_to_choice(json_get(object, "effects"), animation_level_names,
                                ANIMATION_LEVEL_COUNT, &animations, error) &&
                 json_to_choice(json_get(object, "cells"), zoom_names, ZOOM_COUNT, &zoom, error) &&
                 json_to_i32(json_get(object, "frame_rate"), SETTINGS_MIN_FRAME_RATE,
                             SETTINGS_MAX_FRAME_RATE, &settings->frame_rate, error) &&
                 json_to_bool(json_get(object, "bell"), &settings->bell, error) &&
                 json_to_bool(json_get(object, "mouse"), &settings->mouse, error) &&
                 json_to_bool(json_get(object, "utf8"), &settings->utf8, error) &&
                 json_to_bool(json_get(object, "unlock_all"), &settings->unlock_all, error) &&
                 json_to_bool(json_get(object, "private"), &settings->is_private, error) &&
                 read_volume(json_get(object, "sound"), &settings->sound, error) &&
                 read_volume(json_get(object, "music"), &settings->music, error) &&
                 read_keys(json_get(object, "keys"), settings, error);
    settings->palette = (enum palette)palette;
    settings->animations = (enum animation_level)animations;
    settings->zoom = (enum zoom)zoom;
    return sound;
}

bool settings_read(struct source source, struct settings *settings, struct error *error)
{
    struct settings read;
    settings_init(&read);

    /* A blank file leaves every setting at its default. */
    struct line_reader reader;
    struct line first;
    bool sound = lines_open(&reader, source, error);
    if (sound && lines_next_nonblank(&reader, &first)) {
        struct json *object = json_parse(source, error);
        sound = object != NULL && read_object(object, &read, error);
        json_free(object);
    }
    if (sound) {
        *settings = read;
    }
    return sound;
}

static const char *truth_name(bool truth)
{
    return truth ? "true" : "false";
}

void settings_write(const struct settings *settings, struct buffer *out)
{
    buffer_printf(out, "{\n  \"palette\": \"%s\",\n", palette_names[settings->palette]);
    buffer_printf(out, "  \"effects\": \"%s\",\n", animation_level_names[settings->animations]);
    buffer_printf(out, "  \"frame_rate\": %" PRId32 ",\n", settings->frame_rate);
    buffer_printf(out, "  \"bell\": %s,\n", truth_name(settings->bell));
    buffer_printf(out, "  \"mouse\": %s,\n", truth_name(settings->mouse));
    buffer_printf(out, "  \"utf8\": %s,\n", truth_name(settings->utf8));
    buffer_printf(out, "  \"cells\": \"%s\",\n", zoom_names[settings->zoom]);
    buffer_printf(out, "  \"sound\": \"%s\",\n", volume_names[settings->sound]);
    buffer_printf(out, "  \"music\": \"%s\",\n", volume_names[settings->music]);
    buffer_printf(out, "  \"unlock_all\": %s,\n", truth_name(settings->unlock_all));
    buffer_printf(out, "  \"private\": %s,\n", truth_name(settings->is_private));
    buffer_append_text(out, "  \"keys\": {");
    struct buffer member = {0};
    for (int32_t i = 0; i < settings->rebinding_count; i++) {
        const struct rebinding *rebinding = &settings->rebindings[i];
        buffer_truncate(&member, 0);
        json_begin_array(&member, rebinding->action);
        for (int32_t key = 0; key < rebinding->key_count; key++) {
            json_write_text(&member, NULL, rebinding->keys[key]);
        }
        json_end_array(&member);
        buffer_printf(out, "%s\n    %s", i > 0 ? "," : "", buffer_text(&member));
    }
    buffer_free(&member);
    buffer_append_text(out, settings->rebinding_count > 0 ? "\n  }\n}\n" : "}\n}\n");
}

void settings_rewrite(const struct settings *settings, struct source old, struct buffer *out)
{
    struct buffer fresh = {0};
    settings_write(settings, &fresh);
    json_edit_update(out, old, buffer_text(&fresh));
    buffer_free(&fresh);
}
