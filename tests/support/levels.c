#include "support/levels.h"

#include "support/replays.h"
#include "support/require.h"
#include "sys/file.h"

bool level_sample_try(struct level_sample *sample, struct source source, struct error *error)
{
    struct level_document document = {0};
    *sample = (struct level_sample){.setup = setup_default()};
    bool is_read =
        level_document_parse(&document, source, error) &&
        shipped_library.load_content(NULL, RULES_REVISION, &sample->loader, error) &&
        level_file_load(&document, &sample->loader, &shipped_library, &sample->setup, error);
    level_document_free(&document);
    return is_read;
}

static void read_text(struct level_sample *sample, const char *name, struct buffer *text)
{
    struct error error;
    REQUIRE(level_sample_try(sample, (struct source){name, text->bytes, text->length}, &error),
            "%s", error.text);
    buffer_free(text);
}

void level_sample_read(struct level_sample *sample, const char *text)
{
    struct buffer json = {0};
    for (; *text != '\0'; text++) {
        buffer_append_byte(&json, *text == '\'' ? '"' : (uint8_t)*text);
    }
    read_text(sample, "t.level", &json);
}

void level_sample_read_file(struct level_sample *sample, const char *path)
{
    struct buffer text = {0};
    struct error error;
    REQUIRE(file_read(path, LEVEL_FILE_MAX_BYTES, &text, &error), "%s", error.text);
    read_text(sample, path, &text);
}

void level_sample_free(struct level_sample *sample)
{
    setup_free(&sample->setup);
    content_loader_free(&sample->loader);
}
