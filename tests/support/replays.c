#include "support/replays.h"

#include "support/require.h"
#include "support/shipped_content.h"

static bool load_content(const void *context, int32_t revision, struct content_loader *loader,
                         struct error *error)
{
    (void)context;
    *loader =
        content_loader_branch(revision == REVISION_ORIGINAL ? original_loader() : shipped_loader());
    return content_loader_resolve(loader, error);
}

static bool load_map(const void *context, const char *name, enum map_use use, struct map *map,
                     struct error *error)
{
    (void)context;
    (void)use;
    (void)map;
    return error_set(error, "there is no map \"%s\"", name);
}

static bool load_level(const void *context, const char *name, struct level_document *level,
                       struct error *error)
{
    (void)context;
    (void)level;
    return error_set(error, "there is no level \"%s\"", name);
}

const struct replay_library shipped_library = {
    .load_content = load_content, .load_map = load_map, .load_level = load_level};

bool sample_try(struct sample *sample, const char *text, struct error *error)
{
    sample->text = (struct buffer){0};
    buffer_append_text(&sample->text, text);
    struct source source = {"test.replay", buffer_text(&sample->text), sample->text.length};
    return replay_read(&sample->replay, source, &shipped_library, error);
}

void sample_read(struct sample *sample, const char *text)
{
    struct error error;
    REQUIRE(sample_try(sample, text, &error), "%s", error.text);
}

void sample_free(struct sample *sample)
{
    replay_free(&sample->replay);
    buffer_free(&sample->text);
}

const char *sample_quoted(const char *text)
{
    static struct buffer quoted;
    buffer_truncate(&quoted, 0);
    for (const char *letter = text; *letter != '\0'; letter++) {
        buffer_append_byte(&quoted, *letter == '\'' ? '"' : (uint8_t)*letter);
    }
    return buffer_text(&quoted);
}

struct match *match_resume(const struct replay *replay, int32_t tick,
                           struct match_observer *observer, struct error *error)
{
    struct playback playback = playback_start_recording(replay);
    if (observer != NULL) {
        match_observe(playback.match, observer);
    }
    if (!playback_run(&playback, tick, error)) {
        playback_free(&playback);
    }
    return playback.match;
}

struct verdict sample_judge(const char *text)
{
    struct verdict verdict = {0};
    struct sample sample;
    struct error error;
    if (sample_try(&sample, text, &error)) {
        struct playback playback = playback_start(&sample.replay);
        verdict_check(&verdict, &playback);
        playback_free(&playback);
    } else {
        verdict_add_fault(&verdict, VERDICT_UNUSABLE, &error);
    }
    sample_free(&sample);
    return verdict;
}
