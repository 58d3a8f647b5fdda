#include "cli/sprite_check.h"

#include <string.h>

#include "base/suggest.h"
#include "cli/output.h"
#include "format/sprite_file.h"
#include "store/sprite_files.h"

/* A picture's name is an id, and perhaps a slash and more. */
static bool is_picture_of(const char *name, const char *id)
{
    size_t length = strcspn(name, "/");
    return strlen(id) == length && strncmp(id, name, length) == 0;
}

/* Offers every name that a picture of the group could have. True if one is the name wanted. */
static bool is_known(enum art_group group, const struct content *content, const struct art *shipped,
                     struct suggestion *wanted)
{
    static const enum section sections[ART_GROUP_COUNT] = {
        [ART_BUILDING] = SECTION_BUILDINGS, [ART_ENEMY] = SECTION_ENEMIES,
        [ART_BOSS] = SECTION_ENEMIES,       [ART_SHOT] = SECTION_BUILDINGS,
        [ART_PORTRAIT] = SECTION_BUILDINGS, [ART_RELIC] = SECTION_RELICS,
    };
    bool is_found = false;
    for (int32_t i = 0; i < shipped->count; i++) {
        if (shipped->pictures[i].group == group) {
            is_found |= strcmp(shipped->pictures[i].name, wanted->typed) == 0;
            suggest_offer(wanted, shipped->pictures[i].name);
        }
    }
    for (int32_t i = 0; group != ART_TERRAIN && i < content->counts[sections[group]]; i++) {
        const char *id = content_label(content, sections[group], i)->id;
        is_found |= is_picture_of(wanted->typed, id);
        suggest_offer(wanted, id);
    }
    return is_found;
}

/* Only a warning, since a file may have pictures for a mod that is not loaded. */
static void warn_of_unused(const char *file, const struct art *art, const struct content *content,
                           const struct file_list *level_ids)
{
    struct art shipped;
    struct error error;
    if (!sprite_files_load(&shipped, NULL, &error)) {
        return;
    }
    for (int32_t i = 0; i < art->count; i++) {
        const struct picture *picture = &art->pictures[i];
        struct suggestion wanted = {.typed = picture->name};
        bool is_of_level = false;
        for (int32_t j = 0; j < level_ids->count; j++) {
            is_of_level |= is_picture_of(picture->name, level_ids->paths[j]);
        }
        if (!is_of_level && !is_known(picture->group, content, &shipped, &wanted)) {
            error_at(&error, file, picture->line, "warning: nothing is drawn with %s %s%s",
                     art_group_names[picture->group], picture->name,
                     wanted.nearest != NULL ? suggest_hint(&wanted) : "");
            output_error(&error);
        }
    }
    art_free(&shipped);
}

int32_t sprite_check(struct source source, const struct content *content,
                     const struct file_list *level_ids)
{
    struct art art;
    struct error error;
    if (!sprite_file_read(source, &art, &error)) {
        output_error(&error);
        return NONE;
    }
    if (content != NULL) {
        warn_of_unused(source.name, &art, content, level_ids);
    }
    int32_t count = art.count;
    art_free(&art);
    return count;
}
