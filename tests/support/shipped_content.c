#include "support/shipped_content.h"

#include "store/content_files.h"
#include "support/require.h"

const struct catalogue *shipped_catalogue(void)
{
    static struct catalogue catalogue;
    if (catalogue.document == NULL) {
        struct error error;
        INSIST(content_files_lay(&catalogue, SOURCE_ROOT "/data", &error) &&
                   catalogue_resolve(&catalogue, &error),
               "%s", error.text);
    }
    return &catalogue;
}

const struct content *shipped_content(void)
{
    return &shipped_catalogue()->content;
}

bool shipped_content_try(struct catalogue *catalogue, const char *overlay, struct error *error)
{
    struct buffer text = {0};
    for (; *overlay != '\0'; overlay++) {
        buffer_append(&text, *overlay == '\'' ? "\"" : overlay, 1);
    }
    *catalogue = catalogue_branch(shipped_catalogue());
    bool is_loaded =
        catalogue_add(catalogue, (struct source){"overlay", text.bytes, text.length}, error) &&
        catalogue_resolve(catalogue, error);
    buffer_free(&text);
    return is_loaded;
}

struct catalogue shipped_content_with(const char *overlay)
{
    struct catalogue catalogue;
    struct error error;
    INSIST(shipped_content_try(&catalogue, overlay, &error), "%s", error.text);
    return catalogue;
}
