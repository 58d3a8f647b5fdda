/* Whatever a bot writes, each line gets one line of JSON in reply, or an error that is safe. */
#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "external/line_splitter.h"
#include "external/stepped_game.h"
#include "fuzz/fuzz.h"
#include "support/scene.h"
#include "json/parse.h"

enum {
    MAX_TICKS = 100,
    MAX_LINES = 8,
};

static void check_reply(const struct buffer *out)
{
    assert(out->length > 0 && strchr(out->bytes, '\n') == out->bytes + out->length - 1);
    struct error error;
    struct json *reply = json_parse((struct source){"reply", out->bytes, out->length}, &error);
    assert(json_is(json_get(reply, "event"), JSON_STRING));
    json_free(reply);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct scene *scene;
    if (scene == NULL) {
        scene = scene_sandbox("......|S....B|......", NULL);
    }
    struct stepped_game game = {match_new(&scene->setup, scene->content), .max_ticks = MAX_TICKS};
    dialogue_observe(&game.dialogue, match_board(game.match, 0), NULL);

    struct buffer in = {0};
    struct buffer out = {0};
    struct line_splitter splitter = {0};
    struct line line;
    buffer_append(&in, bytes, length);
    buffer_append_byte(&in, '\n');
    for (int i = 0; i < MAX_LINES && line_splitter_next(&splitter, &in, &line); i++) {
        struct error error;
        buffer_truncate(&out, 0);
        if (stepped_game_take(&game, &line, &out, &error)) {
            assert(text_is_safe(game.dialogue.answer.note));
            check_reply(&out);
        } else {
            assert(out.length == 0 && text_has_prefix(error.text, "line "));
            assert(text_is_safe(error.text));
        }
    }
    stepped_game_free(&game);
    buffer_free(&in);
    buffer_free(&out);
    return 0;
}
