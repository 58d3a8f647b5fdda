#include "expect/lint.h"

#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "core/state/event.h"
#include "expect/state_keys.h"
#include "expect/state_values.h"

/* A path without its indexes, as state_keys_at() takes it. */
struct place {
    char text[2 * EXPECTATION_STEP_BYTES];
    bool is_choosing; /* within a "where" */
};

struct reading {
    const struct content *content;
    uint64_t *event_kinds;
    struct error *error;
};

/* Whether these suit what they are asked of is seen when they are answered. */
static const char *const asking_words[] = {"min", "max", "count", "where", "every"};

const char *expectation_take_step(const char *path, char step[EXPECTATION_STEP_BYTES])
{
    path += strspn(path, ".[");
    size_t length = strcspn(path, ".[]");
    text_copy(step, length < EXPECTATION_STEP_BYTES ? length + 1 : EXPECTATION_STEP_BYTES, path);
    return path + length + (path[length] == ']');
}

static bool is_index_or_asking_word(const char *step)
{
    int32_t index = 0;
    int32_t word = text_find(step, asking_words, COUNT_OF(asking_words));
    return text_to_i32(step, &index) || (word >= 0 && strcmp(step, asking_words[word]) == 0);
}

/* Moves `place` on by one step of `member`'s key. */
static bool descend(const struct reading *reading, const struct json *member, const char *step,
                    struct place *place)
{
    const struct place outer = *place;
    struct state_keys keys = state_keys_at(outer.text);
    bool is_state = outer.text[0] == '\0';
    bool is_log = strcmp(outer.text, "events") == 0;
    if (state_keys_has(&keys, step)) {
        if (is_log) {
            *reading->event_kinds |= UINT64_C(1)
                                     << text_find(step, event_kind_names, EVENT_KIND_COUNT);
        }
        text_format(place->text, sizeof place->text, "%s%s%s", outer.text, is_state ? "" : ".",
                    step);
        return true;
    }
    struct suggestion suggestion = {.typed = step};
    suggest_offer_all(&suggestion, keys.keys, keys.count);
    if (!is_state && !is_log) {
        if (is_index_or_asking_word(step)) {
            place->is_choosing |= strcmp(step, "where") == 0;
            return true;
        }
        suggest_offer_all(&suggestion, asking_words, COUNT_OF(asking_words));
    }
    return json_fail(member, reading->error, "unknown %s \"%s\"%s",
                     is_log ? "event" : "state field", step, suggest_hint(&suggestion));
}

static bool follow_key(const struct reading *reading, const struct json *member,
                       struct place *place)
{
    const char *path = member->key;
    do {
        char step[EXPECTATION_STEP_BYTES];
        path = expectation_take_step(path, step);
        if (!descend(reading, member, step, place)) {
            return false;
        }
    } while (*path != '\0');
    return true;
}

/* Elsewhere a slip fails the check. Here it would choose no item, and a count of 0 would hold. */
static bool check_choice(const struct reading *reading, const struct json *question,
                         const struct place *place)
{
    const struct json *min = json_get(question, "min");
    const struct json *max = json_get(question, "max");
    if (json_is(min, JSON_NUMBER) && json_is(max, JSON_NUMBER) && min->number > max->number) {
        return json_mismatch(max, "no less than \"min\"", reading->error);
    }
    return question->kind != JSON_STRING ||
           state_values_check(question, place->text, reading->content, reading->error);
}

/* The recursion is as deep as the JSON, which the parser limits. */
static bool check_within(const struct reading *reading, const struct json *question,
                         const struct place *place)
{
    if (strcmp(place->text, "events") == 0 && !json_expect(question, JSON_OBJECT, reading->error)) {
        return false;
    }
    /* As an item of a list it holds a place, and the list's length is still asked. */
    if (question->kind == JSON_OBJECT && question->count == 0 && question->key != NULL) {
        return json_fail(question, reading->error, "found {}, which asks nothing");
    }
    if (place->is_choosing && !check_choice(reading, question, place)) {
        return false;
    }
    JSON_FOR_EACH (member, question) {
        struct place inner = *place;
        if ((member->key != NULL && !follow_key(reading, member, &inner)) ||
            !check_within(reading, member, &inner)) {
            return false;
        }
    }
    return true;
}

bool expectation_lint(const struct json *expected, const struct content *content,
                      uint64_t *event_kinds, struct error *error)
{
    const struct reading reading = {content, event_kinds, error};
    return expected == NULL || check_within(&reading, expected, &(struct place){.text = ""});
}
