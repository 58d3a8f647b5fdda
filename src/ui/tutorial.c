#include "ui/tutorial.h"

#include "format/tutorial_file.h"
#include "store/content_files.h"
#include "store/shipped.h"
#include "ui/play.h"
#include "view/game/tutorial_progress.h"

enum {
    MAX_CHAPTER_BYTES = 1 << 20,
};

static bool load_content(const void *context, struct content_loader *loader, struct error *error)
{
    return content_files_load(loader, context, error);
}

static bool load_map(const void *context, const char *name, enum map_use use, struct map *map,
                     struct error *error)
{
    return map_files_load_named(name, context, use, map, error);
}

static void refresh(void *context, struct session *session)
{
    tutorial_progress_refresh(context, session->screen);
    session->is_done = session->is_done || tutorial_progress_is_done(context);
}

static bool press(void *context, struct session *session, struct key key)
{
    return tutorial_progress_press(context, session->screen, key);
}

static bool play_chapter(const struct user *user, const char *path, bool *is_finished,
                         struct error *error)
{
    static const struct replay_library library = {.load_content = load_content,
                                                  .load_map = load_map};
    struct buffer text = {0};
    struct replay_header header = {0};
    struct chapter chapter;
    struct tutorial_progress tutorial = {.chapter = &chapter};
    struct session_hooks hooks = {.context = &tutorial, .refresh = refresh, .press = press};
    struct solo *solo = solo_new(&(struct solo_options){0});
    bool done = file_read(path, MAX_CHAPTER_BYTES, &text, error) &&
                tutorial_read((struct source){path, buffer_text(&text), text.length}, &library,
                              &header, &chapter, error) &&
                solo_begin(solo, &header.setup, &header.loader, error) &&
                play_solo(user, solo, &hooks, error);
    *is_finished = done && tutorial_progress_is_done(&tutorial);
    solo_free(solo);
    tutorial_progress_free(&tutorial);
    setup_free(&header.setup);
    content_loader_free(&header.loader);
    json_free(header.tune);
    buffer_free(&text);
    return done;
}

bool tutorial_run(const struct user *user, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    struct file_list chapters = {0};
    bool done = shipped_path(folder, "tutorial", error) &&
                folder_walk(folder, ".chapter", &chapters, error);
    bool goes_on = done;
    for (int32_t i = 0; goes_on && i < chapters.count; i++) {
        done = play_chapter(user, chapters.paths[i], &goes_on, error);
    }
    file_list_free(&chapters);
    return done;
}
