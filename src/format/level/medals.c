/* A level's medals: each an expectation, with words for the player. */
#include <string.h>

#include "base/text.h"
#include "expect/expectation.h"
#include "expect/lint.h"
#include "format/level/parts.h"
#include "json/write.h"

struct medal_design level_recognise_bound(const struct json *member)
{
    for (int32_t goal = 0; goal < MEDAL_GOAL_COUNT; goal++) {
        const struct medal_goal_kind *kind = &medal_goal_kinds[goal];
        const struct json *bound = json_get(member, kind->is_minimum ? "min" : "max");
        struct error ignored;
        int32_t amount = 0;
        if (strcmp(member->key, kind->field) == 0 && bound != NULL && member->count == 1 &&
            json_to_i32(bound, 0, kind->most * kind->scale, &amount, &ignored) &&
            amount % kind->scale == 0) {
            return medal_design_new((enum medal_goal)goal, amount / kind->scale);
        }
    }
    return (struct medal_design){.goal = MEDAL_OTHER};
}

/* Appends a sentence for one member of an expectation. False if it has to quote the JSON. */
static bool describe(struct buffer *out, const struct json *member)
{
    static const char *const nevers[][2] = {
        {"leaks", "Let no enemy through"},
        {"events.leak", "Let no enemy through"},
        {"events.sell", "Never sell"},
        {"events.upgrade", "Never upgrade"},
    };
    struct medal_design known = level_recognise_bound(member);
    const char *words = known.goal != MEDAL_OTHER ? known.about : NULL;
    for (int32_t i = 0; member->kind == JSON_NUMBER && i < COUNT_OF(nevers); i++) {
        words =
            member->number == 0 && strcmp(member->key, nevers[i][0]) == 0 ? nevers[i][1] : words;
    }
    buffer_append_text(out, out->length > 0 ? ". " : "");
    if (words != NULL) {
        buffer_append_text(out, words);
    } else {
        buffer_printf(out, "End with %s:", member->key);
        json_write_value(out, NULL, member);
    }
    return words != NULL;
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
            bool has_words = describe(&words, member);
            medal->lacks_words |= !has_words && about == NULL;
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
