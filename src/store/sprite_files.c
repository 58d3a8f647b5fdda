#include "store/sprite_files.h"

#include "base/text.h"
#include "format/sprite_file.h"
#include "store/shipped.h"
#include "store/user_file.h"

static bool add_file(struct art *layer, const char *path, struct error *error)
{
    struct buffer text = {0};
    struct art read = {0};
    bool sound = user_file_read(path, SPRITE_FILE_MAX_BYTES, &text, error) &&
                 sprite_file_read((struct source){path, text.bytes, text.length}, &read, error);
    for (int32_t i = 0; i < read.count; i++) {
        art_add(layer, &read.pictures[i]);
    }
    art_free(&read);
    buffer_free(&text);
    return sound;
}

bool sprite_files_lay(struct art *art, const char *path, struct error *error)
{
    struct file_list files = {0};
    bool sound = true;
    if (file_describe(path).kind == FILE_FOLDER) {
        sound = folder_walk(path, SPRITE_FILE_SUFFIX, &files, error);
    } else if (text_has_suffix(path, SPRITE_FILE_SUFFIX)) {
        file_list_add(&files, path);
    }
    struct art layer = {0};
    for (int32_t i = 0; sound && i < files.count; i++) {
        sound = add_file(&layer, files.paths[i], error);
    }
    art_lay(art, &layer);
    art_free(&layer);
    file_list_free(&files);
    return sound;
}

bool sprite_files_load(struct art *art, const struct content_choice *choice, struct error *error)
{
    *art = (struct art){0};
    char shipped[FILE_PATH_BYTES];
    struct error no_data; /* `join` and `watch` need none, and the others report it */
    bool sound = !shipped_path(shipped, "", &no_data) || sprite_files_lay(art, shipped, error);
    for (int32_t i = 0; sound && i < content_choice_count(choice); i++) {
        sound = sprite_files_lay(art, choice->overlays.paths[i], error);
    }
    if (!sound) {
        art_free(art);
    }
    return sound;
}
