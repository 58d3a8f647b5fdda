#include "cli/level_check.h"

#include "cli/output.h"
#include "view/game/story.h"

static void warn_of_story(const struct json *lines, const struct level *level)
{
    const struct story_line *line = level->story;
    JSON_FOR_EACH (written, lines) {
        const char *faults[] = {story_text_fault(line->say), story_text_fault(line->with_mouse)};
        for (int32_t i = 0; i < COUNT_OF(faults); i++) {
            if (faults[i] != NULL) {
                struct error warning;
                json_format_error(json_get(written, i == 0 ? "say" : "with_mouse"), &warning,
                                  "warning: %s", faults[i]);
                output_error(&warning);
            }
        }
        line++;
    }
}

static void warn_of_medals(const struct json *entries, const struct level *level)
{
    const struct medal *medal = level->medals;
    JSON_FOR_EACH (entry, entries) {
        if (medal->lacks_words) {
            struct error warning;
            json_format_error(entry, &warning,
                              "warning: give it an \"about\", or players will read: %s",
                              medal->about);
            output_error(&warning);
        }
        medal++;
    }
}

int32_t level_check(struct source source, const struct content_loader *loader,
                    const struct content_choice *mods, struct file_list *own_ids)
{
    struct level_document document = {0};
    struct content_loader own = content_loader_branch(loader);
    struct replay_library library = library_for(mods);
    struct setup setup = setup_default();
    struct error error;
    int32_t kind = NONE;
    setup.revision = loader->revision;
    if (level_document_parse(&document, source, &error) &&
        level_file_check_version(document.root, loader->revision, &error) &&
        level_file_tune(document.root, &own, &error) &&
        level_file_read(document.root, document.name,
                        json_get(document.root, "tune") != NULL ? &own.content : &loader->content,
                        &library, &setup, &error)) {
        warn_of_story(json_get(document.root, "story"), setup.level);
        warn_of_medals(json_get(document.root, "medals"), setup.level);
        kind = (int32_t)setup.level->kind;
    } else {
        output_error(&error);
    }
    JSON_FOR_EACH (section, json_get(document.root, "tune")) {
        JSON_FOR_EACH (entry, section) {
            file_list_add(own_ids, entry->key != NULL ? entry->key : "");
        }
    }
    setup_free(&setup);
    content_loader_free(&own);
    level_document_free(&document);
    return kind;
}

int32_t level_check_campaign(const char *parent)
{
    char folder[FILE_PATH_BYTES];
    struct file_list levels = {0};
    struct chart chart;
    struct error error;
    file_join(folder, parent, LEVEL_FILES_FOLDER);
    bool sound = level_files_list(folder, &levels, &error) &&
                 level_files_read_chart(folder, levels.count, &chart, &error);
    if (!sound) {
        output_error(&error);
    }
    file_list_free(&levels);
    return !sound;
}
