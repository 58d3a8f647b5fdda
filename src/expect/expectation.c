#include "expect/expectation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "expect/lint.h"
#include "json/write.h"

enum {
    WORDS_BYTES = 64,
};

/* In rising order of gravity, so that the worst of several is the greatest. */
enum answer {
    ANSWER_MET,
    ANSWER_UNMET,
    ANSWER_SENSELESS, /* the error is filled */
};

struct inquiry {
    struct buffer path;    /* to the fact in hand */
    struct buffer *misses; /* NULL while a "where" is only choosing items */
    struct error *error;
};

/* The items of a list that a "where" chose. */
struct selection {
    const struct state_node *list;
    int32_t *indexes; /* NULL for all of them */
    int32_t count;
};

static enum answer compare(struct inquiry *inquiry, const struct json *expected,
                           const struct state_node *node);

static enum answer worst(enum answer a, enum answer b)
{
    return a > b ? a : b;
}

static bool refuse_key(const struct json *member, const struct state_node *object, const char *key,
                       struct error *error)
{
    struct suggestion suggestion = {.typed = key};
    for (int32_t i = 0; state_node_key_at(object, i) != NULL; i++) {
        suggest_offer(&suggestion, state_node_key_at(object, i));
    }
    return json_fail(member, error, "unknown state field \"%s\"%s", key, suggest_hint(&suggestion));
}

static enum answer miss(struct inquiry *inquiry, const char *expected, const char *found)
{
    if (inquiry->misses != NULL) {
        buffer_printf(inquiry->misses, "%s: expected %s, found %s\n", buffer_text(&inquiry->path),
                      expected, found);
    }
    return ANSWER_UNMET;
}

static enum answer miss_value(struct inquiry *inquiry, const struct json *expected,
                              const struct state_node *node)
{
    struct buffer wanted = {0};
    struct buffer found = {0};
    if (inquiry->misses != NULL) {
        struct state_node wish = state_node_of_value(expected);
        state_node_describe(&wish, &wanted);
        state_node_describe(node, &found);
    }
    miss(inquiry, buffer_text(&wanted), buffer_text(&found));
    buffer_free(&wanted);
    buffer_free(&found);
    return ANSWER_UNMET;
}

static enum answer senseless(struct inquiry *inquiry, const struct json *expected,
                             const char *wanted)
{
    json_mismatch(expected, wanted, inquiry->error);
    return ANSWER_SENSELESS;
}

/* Either bound may be NULL. */
static enum answer compare_bounds(struct inquiry *inquiry, const struct json *min,
                                  const struct json *max, int64_t number)
{
    int64_t low = -JSON_MAX_WHOLE;
    int64_t high = JSON_MAX_WHOLE;
    if (!json_to_i64(min, low, high, &low, inquiry->error) ||
        !json_to_i64(max, -JSON_MAX_WHOLE, high, &high, inquiry->error)) {
        return ANSWER_SENSELESS;
    }
    if (number >= low && number <= high) {
        return ANSWER_MET;
    }
    char wanted[WORDS_BYTES];
    char found[WORDS_BYTES];
    if (min != NULL && max != NULL && low != high) {
        text_format(wanted, sizeof wanted, "%" PRId64 " to %" PRId64, low, high);
    } else {
        const char *words = max == NULL ? "at least " : min == NULL ? "at most " : "";
        text_format(wanted, sizeof wanted, "%s%" PRId64, words, min != NULL ? low : high);
    }
    text_format(found, sizeof found, "%" PRId64, number);
    return miss(inquiry, wanted, found);
}

static enum answer compare_number(struct inquiry *inquiry, const struct json *expected,
                                  int64_t number)
{
    static const char *const keys[] = {"min", "max"};
    if (expected->kind == JSON_NUMBER) {
        return compare_bounds(inquiry, expected, expected, number);
    }
    if (expected->kind != JSON_OBJECT || expected->count == 0) {
        return senseless(inquiry, expected, "a number, or {\"min\": A, \"max\": B}");
    }
    if (!json_expect_keys(expected, keys, COUNT_OF(keys), inquiry->error)) {
        return ANSWER_SENSELESS;
    }
    return compare_bounds(inquiry, json_get(expected, "min"), json_get(expected, "max"), number);
}

static enum answer follow(struct inquiry *inquiry, const char *path, const struct json *expected,
                          const struct state_node *node);

static enum answer follow_item(struct inquiry *inquiry, const char *rest,
                               const struct json *expected, const struct selection *selection,
                               int32_t place)
{
    size_t mark = inquiry->path.length;
    bool exists = place >= 0 && place < selection->count;
    int32_t index = exists && selection->indexes != NULL ? selection->indexes[place] : place;
    buffer_printf(&inquiry->path, "[%" PRId32 "]", index);
    enum answer answer = ANSWER_MET;
    if (exists) {
        struct state_node item = state_node_item(selection->list, index);
        answer = follow(inquiry, rest, expected, &item);
        state_node_free(&item);
    } else {
        char found[WORDS_BYTES];
        text_format(found, sizeof found, "a list of %" PRId32, selection->count);
        answer = miss(inquiry, "such an item", found);
    }
    buffer_truncate(&inquiry->path, mark);
    return answer;
}

static enum answer follow_index(struct inquiry *inquiry, const char *path,
                                const struct json *expected, const struct selection *selection)
{
    char step[EXPECTATION_STEP_BYTES];
    const char *rest = expectation_take_step(path, step);
    int32_t index = 0;
    if (!text_to_i32(step, &index)) {
        json_format_error(expected, inquiry->error,
                          "unknown key \"%s\" for a list; expected an index, or within braces: "
                          "min, max, count, where, every",
                          step);
        return ANSWER_SENSELESS;
    }
    bool from_end = index < 0 && index >= -selection->count;
    return follow_item(inquiry, rest, expected, selection,
                       from_end ? index + selection->count : index);
}

static enum answer follow(struct inquiry *inquiry, const char *path, const struct json *expected,
                          const struct state_node *node)
{
    if (*path == '\0') {
        return compare(inquiry, expected, node);
    }
    if (node->kind == JSON_ARRAY) {
        return follow_index(inquiry, path, expected, &(struct selection){node, NULL, node->count});
    }
    if (node->kind == JSON_NULL) {
        return miss(inquiry, "something", "null");
    }
    char key[EXPECTATION_STEP_BYTES];
    const char *rest = expectation_take_step(path, key);
    struct state_node member;
    if (!state_node_member(node, key, &member)) {
        refuse_key(expected, node, key, inquiry->error);
        return ANSWER_SENSELESS;
    }
    size_t mark = inquiry->path.length;
    buffer_printf(&inquiry->path, "%s%s", mark > 0 ? "." : "", key);
    enum answer answer = follow(inquiry, rest, expected, &member);
    buffer_truncate(&inquiry->path, mark);
    state_node_free(&member);
    return answer;
}

static bool select_items(struct inquiry *inquiry, const struct json *where,
                         struct selection *selection)
{
    struct buffer *misses = inquiry->misses;
    inquiry->misses = NULL;
    MEMORY_NEW(selection->indexes, selection->list->count);
    selection->count = 0;
    enum answer answer = ANSWER_MET;
    for (int32_t i = 0; i < selection->list->count && answer != ANSWER_SENSELESS; i++) {
        struct state_node item = state_node_item(selection->list, i);
        answer = compare(inquiry, where, &item);
        state_node_free(&item);
        if (answer == ANSWER_MET) {
            selection->indexes[selection->count++] = i;
        }
    }
    inquiry->misses = misses;
    return answer != ANSWER_SENSELESS;
}

/* With no word on how many, there must be one: a question about nothing could not fail. */
static enum answer compare_count(struct inquiry *inquiry, const struct json *query, int32_t count)
{
    const struct json *where = json_get(query, "where");
    const struct json *exact = json_get(query, "count");
    const struct json *min = json_get(query, "min");
    const struct json *max = json_get(query, "max");
    size_t mark = inquiry->path.length;
    if (where != NULL) {
        struct buffer text = {0};
        json_write_value(&text, NULL, where);
        buffer_printf(&inquiry->path, " where %s", buffer_text(&text));
        buffer_free(&text);
    }
    enum answer answer = compare_bounds(inquiry, min, max, count);
    if (exact != NULL && answer != ANSWER_SENSELESS) {
        answer = worst(answer, compare_number(inquiry, exact, count));
    } else if (min == NULL && max == NULL && count == 0) {
        answer = miss(inquiry, "at least 1", "0");
    }
    buffer_truncate(&inquiry->path, mark);
    return answer;
}

static enum answer compare_selection(struct inquiry *inquiry, const struct json *query,
                                     const struct selection *selection)
{
    static const char *const counting_keys[] = {"min", "max", "count", "where"};
    enum answer answer = compare_count(inquiry, query, selection->count);
    JSON_FOR_EACH (member, query) {
        int32_t counting = text_find(member->key, counting_keys, COUNT_OF(counting_keys));
        if (answer == ANSWER_SENSELESS ||
            (counting >= 0 && strcmp(member->key, counting_keys[counting]) == 0)) {
            continue;
        }
        enum answer found = ANSWER_MET;
        if (strcmp(member->key, "every") == 0) {
            for (int32_t i = 0; i < selection->count && found == ANSWER_MET; i++) {
                found = follow_item(inquiry, "", member, selection, i);
            }
        } else {
            found = follow_index(inquiry, member->key, member, selection);
        }
        answer = worst(answer, found);
    }
    return answer;
}

static enum answer compare_items(struct inquiry *inquiry, const struct json *expected,
                                 const struct selection *all)
{
    struct buffer *misses = inquiry->misses;
    bool is_plain = !json_is(expected->first, JSON_OBJECT) && !json_is(expected->first, JSON_ARRAY);
    if (expected->count != all->count) {
        return miss_value(inquiry, expected, all->list);
    }
    /* A cell or a list of names reads better whole than item by item. */
    inquiry->misses = is_plain ? NULL : misses;
    enum answer answer = ANSWER_MET;
    int32_t index = 0;
    for (const struct json *item = expected->first; item != NULL && answer != ANSWER_SENSELESS;
         item = item->next) {
        answer = worst(answer, follow_item(inquiry, "", item, all, index++));
    }
    inquiry->misses = misses;
    return is_plain && answer == ANSWER_UNMET ? miss_value(inquiry, expected, all->list) : answer;
}

static enum answer compare_list(struct inquiry *inquiry, const struct json *expected,
                                const struct state_node *list)
{
    struct selection selection = {list, NULL, list->count};
    if (expected->kind == JSON_NUMBER) {
        return compare_number(inquiry, expected, list->count);
    }
    if (expected->kind == JSON_ARRAY) {
        return compare_items(inquiry, expected, &selection);
    }
    if (expected->kind != JSON_OBJECT) {
        return senseless(inquiry, expected, "a length, a list or a question in braces");
    }
    const struct json *where = json_get(expected, "where");
    bool sound = where == NULL || select_items(inquiry, where, &selection);
    enum answer answer =
        sound ? compare_selection(inquiry, expected, &selection) : ANSWER_SENSELESS;
    free(selection.indexes);
    return answer;
}

static enum answer compare_object(struct inquiry *inquiry, const struct json *expected,
                                  const struct state_node *object)
{
    if (!json_expect(expected, JSON_OBJECT, inquiry->error)) {
        return ANSWER_SENSELESS;
    }
    enum answer answer = ANSWER_MET;
    for (const struct json *member = expected->first; member != NULL && answer != ANSWER_SENSELESS;
         member = member->next) {
        answer = worst(answer, follow(inquiry, member->key, member, object));
    }
    return answer;
}

static enum answer compare(struct inquiry *inquiry, const struct json *expected,
                           const struct state_node *node)
{
    if (expected->kind == JSON_NULL || node->kind == JSON_NULL) {
        return expected->kind == node->kind ? ANSWER_MET : miss_value(inquiry, expected, node);
    }
    if (node->kind == JSON_ARRAY) {
        return compare_list(inquiry, expected, node);
    }
    if (node->kind == JSON_OBJECT) {
        return compare_object(inquiry, expected, node);
    }
    if (node->kind == JSON_NUMBER) {
        return compare_number(inquiry, expected, (int64_t)node->value->number);
    }
    if (!json_expect(expected, node->kind, inquiry->error)) {
        return ANSWER_SENSELESS;
    }
    bool same = node->kind == JSON_BOOL ? expected->truth == node->value->truth
                                        : text_same(expected->text, node->value->text);
    return same ? ANSWER_MET : miss_value(inquiry, expected, node);
}

bool expectation_check(const struct json *expected, const struct state_node *state,
                       struct buffer *misses, struct error *error)
{
    struct inquiry inquiry = {.misses = misses, .error = error};
    enum answer answer = compare(&inquiry, expected, state);
    buffer_free(&inquiry.path);
    return answer != ANSWER_SENSELESS;
}
