#include "store/settings_store.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "format/settings_file.h"
#include "sys/folder.h"

void settings_store_find(char path[FILE_PATH_BYTES])
{
    const char *config = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (config != NULL && *config != '\0') {
        file_join(path, config, "redoubt/" SETTINGS_FILE_NAME);
    } else if (home != NULL && *home != '\0') {
        file_join(path, home, ".config/redoubt/" SETTINGS_FILE_NAME);
    } else {
        *path = '\0';
    }
}

bool settings_store_load(const char *path, struct settings *settings, struct error *error)
{
    if (file_describe(path).kind == FILE_MISSING) {
        settings_init(settings);
        return true;
    }
    struct buffer text = {0};
    bool loaded =
        file_read(path, SETTINGS_MAX_FILE_BYTES, &text, error) &&
        settings_read((struct source){path, buffer_text(&text), text.length}, settings, error);
    buffer_free(&text);
    return loaded;
}

bool settings_store_save(const char *path, const struct settings *settings, struct error *error)
{
    if (*path == '\0') {
        return error_set(error, "there is nowhere to keep settings: set HOME or XDG_CONFIG_HOME");
    }
    struct settings stored;
    char folder[FILE_PATH_BYTES];
    file_parent(folder, path);
    if (!settings_store_load(path, &stored, error) || !folder_make(folder, error)) {
        return false;
    }
    struct buffer text = {0};
    settings_write(settings, &text);
    bool saved = file_write(path, text.bytes, text.length, error);
    buffer_free(&text);
    return saved;
}
