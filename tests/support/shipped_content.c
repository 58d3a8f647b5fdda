#include "support/shipped_content.h"

#include "format/sound_file.h"
#include "store/content_files.h"
#include "store/sprite_files.h"
#include "support/require.h"

static const struct content_loader *load_once(struct content_loader *loader, const char *path)
{
    if (loader->document == NULL) {
        struct error error;
        REQUIRE(content_files_lay(loader, path, &error) && content_loader_resolve(loader, &error),
                "%s", error.text);
    }
    return loader;
}

const struct content_loader *shipped_loader(void)
{
    static struct content_loader loader;
    return load_once(&loader, SOURCE_ROOT "/data");
}

const struct content_loader *original_loader(void)
{
    static struct content_loader loader = {.revision = REVISION_ORIGINAL};
    return load_once(&loader, SOURCE_ROOT "/data/revisions/1.content");
}

const struct art *shipped_art(void)
{
    static struct art art;
    struct error error;
    REQUIRE(art.count > 0 || sprite_files_lay(&art, SOURCE_ROOT "/data", &error), "%s", error.text);
    return &art;
}

const struct content *shipped_content(void)
{
    return &shipped_loader()->content;
}

const struct sound_bank *shipped_sounds(void)
{
    static const char path[] = SOURCE_ROOT "/data/" SOUND_FILE_SHIPPED;
    static const struct sound_bank *bank;
    if (bank == NULL) {
        struct error error;
        struct buffer text = {0};
        REQUIRE(file_read(path, SOUND_FILE_MAX_BYTES, &text, &error), "%s", error.text);
        bank = sound_file_read((struct source){path, text.bytes, text.length}, &error);
        REQUIRE(bank != NULL, "%s", error.text);
        buffer_free(&text);
    }
    return bank;
}

bool content_try(struct content_loader *loader, const struct content_loader *base,
                 const char *overlay, struct error *error)
{
    struct buffer text = {0};
    for (; *overlay != '\0'; overlay++) {
        buffer_append(&text, *overlay == '\'' ? "\"" : overlay, 1);
    }
    *loader = content_loader_branch(base);
    bool is_loaded =
        content_loader_add(loader, (struct source){"overlay", text.bytes, text.length}, error) &&
        content_loader_resolve(loader, error);
    buffer_free(&text);
    return is_loaded;
}

bool shipped_content_try(struct content_loader *loader, const char *overlay, struct error *error)
{
    return content_try(loader, shipped_loader(), overlay, error);
}

struct content_loader shipped_content_with(const char *overlay)
{
    struct content_loader loader;
    struct error error;
    REQUIRE(shipped_content_try(&loader, overlay, &error), "%s", error.text);
    return loader;
}
