/* A level's medals: each an expectation, with words for the player. */
#include <string.h>

#include "base/text.h"
#include "expect/expectation.h"
#include "expect/lint.h"
#include "format/level/parts.h"
#include "json/write.h"

/* Appends words such as "lives at least 5" for one member of an expectation. */
static void describe(struct buffer *out, const struct json *member)
{
    const struct json *min = json_get(member, "min");
    const struct json *max = json_get(member, "max");
    struct buffer value = {0};
    bool is_bound = member->count == 1 && (min != NULL || max != NULL);
    json_write_value(&value, NULL, is_bound ? member->first : member);
    buffer_printf(out, "%s%s%s %s", out->length > 0 ? ", " : "End with ", member->key,
                  !is_bound     ? ""
                  : min != NULL ? " at least"
                                : " at most",
                  buffer_text(&value));
    buffer_free(&value);
}

/* Asking it of any board finds a question that makes no sense, such as text for a number. */
static bool check_expectation(const struct json *expectation, const struct board *board,
                              struct error *error)
{
    uint64_t event_kinds = 0;
    struct event_log log = {0};
    struct buffer misses = {0};
    struct state_node state = state_node_of_state(board, &log);
    bool sound = expectation_lint(expectation, board->content, &event_kinds, error) &&
                 expectation_check(expectation, &state, &misses, error);
    state_node_free(&state);
    buffer_free(&misses);
    return sound;
}

static bool read_medal(const struct json *object, const struct board *board, struct level *level,
                       struct error *error)
{
    int32_t index = level->medal_count++;
    struct medal *medal = &level->medals[index];
    const struct json *about = json_get(object, "about");
    if (!json_expect(object, JSON_OBJECT, error) ||
        !json_to_text(about, medal->about, sizeof medal->about, error)) {
        return false;
    }
    if (json_get(object, "medals") != NULL) {
        return json_fail(json_get(object, "medals"), error, "a medal cannot ask about medals");
    }
    level->asks_spending |= json_get(object, "spent") != NULL;
    /* A copy without "about", under a key that makes an error name the entry's place. */
    char key[ID_BYTES];
    text_format(key, sizeof key, "medals[%d]", (int)index);
    struct json parent = {.kind = JSON_OBJECT};
    struct json *expectation = json_copy(&(struct json){
        .kind = JSON_OBJECT, .key = key, .file = object->file, .line = object->line});
    expectation->parent = &parent;
    struct buffer words = {0};
    struct buffer text = {0};
    JSON_FOR_EACH (member, object) {
        if (member != about) {
            json_append(expectation, json_copy(member));
            describe(&words, member);
        }
    }
    json_write_value(&text, NULL, expectation);
    bool sound = text.length < sizeof medal->expectation ||
                 json_fail(object, error, "it is longer than the limit of %d bytes",
                           MEDAL_EXPECTATION_BYTES - 1);
    sound = sound && check_expectation(expectation, board, error);
    text_copy(medal->expectation, sizeof medal->expectation, buffer_text(&text));
    if (medal->about[0] == '\0') {
        text_sanitize(medal->about, sizeof medal->about, buffer_text(&words));
    }
    expectation->parent = NULL;
    json_free(expectation);
    buffer_free(&words);
    buffer_free(&text);
    return sound;
}

bool level_read_medals(const struct json *list, const struct board *board, struct level *level,
                       struct error *error)
{
    bool sound = json_expect_array(list, 0, MAX_LEVEL_MEDALS, error);
    JSON_FOR_EACH (object, list) {
        sound = sound && read_medal(object, board, level, error);
    }
    return sound;
}
