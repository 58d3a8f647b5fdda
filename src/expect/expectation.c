#include "expect/expectation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "expect/lint.h"
#include "json/write.h"

enum {
    WORDS_BYTES = 64,
};

/* From best to worst, so that the worst of several is the greatest. */
enum check_result {
    RESULT_MET,
    RESULT_UNMET,
    RESULT_INVALID, /* the error is filled */
};

struct checker {
    struct buffer path;    /* to the node being compared */
    struct buffer *misses; /* NULL while a "where" is only choosing items */
    struct error *error;
};

/* The items of a list that a "where" chose. */
struct selection {
    const struct state_node *list;
    int32_t *indexes; /* NULL for all of them */
    int32_t count;
};

static enum check_result compare(struct checker *checker, const struct json *expected,
                                 const struct state_node *node);

static enum check_result worst(enum check_result a, enum check_result b)
{
    return a > b ? a : b;
}

static enum check_result miss(struct checker *checker, const char *expected, const char *found)
{
    if (checker->misses != NULL) {
        buffer_printf(checker->misses, "%s: expected %s, found %s\n", buffer_text(&checker->path),
                      expected, found);
    }
    return RESULT_UNMET;
}

static enum check_result miss_value(struct checker *checker, const struct json *expected,
                                    const struct state_node *node)
{
    struct buffer wanted = {0};
    struct buffer found = {0};
    if (checker->misses != NULL) {
        struct state_node expected_node = state_node_of_value(expected);
        state_node_describe(&expected_node, &wanted);
        state_node_describe(node, &found);
    }
    miss(checker, buffer_text(&wanted), buffer_text(&found));
    buffer_free(&wanted);
    buffer_free(&found);
    return RESULT_UNMET;
}

static enum check_result reject(struct checker *checker, const struct json *expected,
                                const char *wanted)
{
    json_mismatch(expected, wanted, checker->error);
    return RESULT_INVALID;
}

/* Either bound may be NULL. */
static enum check_result compare_bounds(struct checker *checker, const struct json *min,
                                        const struct json *max, int64_t number)
{
    int64_t low = -JSON_MAX_WHOLE;
    int64_t high = JSON_MAX_WHOLE;
    if (!json_to_i64(min, low, high, &low, checker->error) ||
        !json_to_i64(max, -JSON_MAX_WHOLE, high, &high, checker->error)) {
        return RESULT_INVALID;
    }
    if (number >= low && number <= high) {
        return RESULT_MET;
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
    return miss(checker, wanted, found);
}

static enum check_result compare_number(struct checker *checker, const struct json *expected,
                                        int64_t number)
{
    static const char *const keys[] = {"min", "max"};
    if (expected->kind == JSON_NUMBER) {
        return compare_bounds(checker, expected, expected, number);
    }
    if (expected->kind != JSON_OBJECT || expected->count == 0) {
        return reject(checker, expected, "a number, or {\"min\": A, \"max\": B}");
    }
    if (!json_expect_keys(expected, keys, COUNT_OF(keys), checker->error)) {
        return RESULT_INVALID;
    }
    return compare_bounds(checker, json_get(expected, "min"), json_get(expected, "max"), number);
}

static enum check_result follow(struct checker *checker, const char *path,
                                const struct json *expected, const struct state_node *node);

static enum check_result follow_item(struct checker *checker, const char *rest,
                                     const struct json *expected, const struct selection *selection,
                                     int32_t place)
{
    size_t mark = checker->path.length;
    bool exists = place >= 0 && place < selection->count;
    int32_t index = exists && selection->indexes != NULL ? selection->indexes[place] : place;
    buffer_printf(&checker->path, "[%" PRId32 "]", index);
    enum check_result result = RESULT_MET;
    if (exists) {
        struct state_node item = state_node_item(selection->list, index);
        result = follow(checker, rest, expected, &item);
        state_node_free(&item);
    } else {
        char found[WORDS_BYTES];
        text_format(found, sizeof found, "a list of %" PRId32, selection->count);
        result = miss(checker, "such an item", found);
    }
    buffer_truncate(&checker->path, mark);
    return result;
}

static enum check_result follow_index(struct checker *checker, const char *path,
                                      const struct json *expected,
                                      const struct selection *selection)
{
    char step[EXPECTATION_STEP_BYTES];
    const char *rest = expectation_take_step(path, step);
    int32_t index = 0;
    if (!text_to_i32(step, &index)) {
        json_format_error(expected, checker->error,
                          "unknown key \"%s\" for a list; expected an index, or within braces: "
                          "min, max, count, where, every",
                          step);
        return RESULT_INVALID;
    }
    bool from_end = index < 0 && index >= -selection->count;
    return follow_item(checker, rest, expected, selection,
                       from_end ? index + selection->count : index);
}

static enum check_result follow(struct checker *checker, const char *path,
                                const struct json *expected, const struct state_node *node)
{
    if (*path == '\0') {
        return compare(checker, expected, node);
    }
    if (node->kind == JSON_ARRAY) {
        return follow_index(checker, path, expected, &(struct selection){node, NULL, node->count});
    }
    if (node->kind == JSON_NULL) {
        return miss(checker, "something", "null");
    }
    char key[EXPECTATION_STEP_BYTES];
    const char *rest = expectation_take_step(path, key);
    struct state_node member;
    if (!state_node_member(node, key, &member)) {
        struct suggestion suggestion = {.typed = key};
        JSON_FOR_EACH (known, node->value) {
            suggest_offer(&suggestion, known->key);
        }
        json_format_error(expected, checker->error, "unknown state field \"%s\"%s", key,
                          suggest_hint(&suggestion));
        return RESULT_INVALID;
    }
    size_t mark = checker->path.length;
    buffer_printf(&checker->path, "%s%s", mark > 0 ? "." : "", key);
    enum check_result result = follow(checker, rest, expected, &member);
    buffer_truncate(&checker->path, mark);
    state_node_free(&member);
    return result;
}

static bool select_items(struct checker *checker, const struct json *where,
                         struct selection *selection)
{
    struct buffer *misses = checker->misses;
    checker->misses = NULL;
    MEMORY_NEW(selection->indexes, selection->list->count);
    selection->count = 0;
    enum check_result result = RESULT_MET;
    for (int32_t i = 0; i < selection->list->count && result != RESULT_INVALID; i++) {
        struct state_node item = state_node_item(selection->list, i);
        result = compare(checker, where, &item);
        state_node_free(&item);
        if (result == RESULT_MET) {
            selection->indexes[selection->count++] = i;
        }
    }
    checker->misses = misses;
    return result != RESULT_INVALID;
}

/* If no count is asked for, at least one item is: a question about no items could not fail. */
static enum check_result compare_count(struct checker *checker, const struct json *query,
                                       int32_t count)
{
    const struct json *where = json_get(query, "where");
    const struct json *exact = json_get(query, "count");
    const struct json *min = json_get(query, "min");
    const struct json *max = json_get(query, "max");
    size_t mark = checker->path.length;
    if (where != NULL) {
        struct buffer text = {0};
        json_write_value(&text, NULL, where);
        buffer_printf(&checker->path, " where %s", buffer_text(&text));
        buffer_free(&text);
    }
    enum check_result result = compare_bounds(checker, min, max, count);
    if (exact != NULL && result != RESULT_INVALID) {
        result = worst(result, compare_number(checker, exact, count));
    } else if (min == NULL && max == NULL && count == 0) {
        result = miss(checker, "at least 1", "0");
    }
    buffer_truncate(&checker->path, mark);
    return result;
}

static enum check_result compare_selection(struct checker *checker, const struct json *query,
                                           const struct selection *selection)
{
    enum check_result result = compare_count(checker, query, selection->count);
    for (const struct json *member = query->first; member != NULL && result != RESULT_INVALID;
         member = member->next) {
        enum check_result found = RESULT_MET;
        if (strcmp(member->key, "every") == 0) {
            for (int32_t i = 0; i < selection->count && found == RESULT_MET; i++) {
                found = follow_item(checker, "", member, selection, i);
            }
        } else if (!expectation_is_query_word(member->key)) {
            found = follow_index(checker, member->key, member, selection);
        }
        result = worst(result, found);
    }
    return result;
}

static enum check_result compare_items(struct checker *checker, const struct json *expected,
                                       const struct selection *all)
{
    struct buffer *misses = checker->misses;
    bool is_plain = !json_is(expected->first, JSON_OBJECT) && !json_is(expected->first, JSON_ARRAY);
    if (expected->count != all->count) {
        return miss_value(checker, expected, all->list);
    }
    /* A cell or a list of names reads better whole than item by item. */
    checker->misses = is_plain ? NULL : misses;
    enum check_result result = RESULT_MET;
    int32_t index = 0;
    for (const struct json *item = expected->first; item != NULL && result != RESULT_INVALID;
         item = item->next) {
        result = worst(result, follow_item(checker, "", item, all, index++));
    }
    checker->misses = misses;
    return is_plain && result == RESULT_UNMET ? miss_value(checker, expected, all->list) : result;
}

static enum check_result compare_list(struct checker *checker, const struct json *expected,
                                      const struct state_node *list)
{
    struct selection selection = {list, NULL, list->count};
    if (expected->kind == JSON_NUMBER) {
        return compare_number(checker, expected, list->count);
    }
    if (expected->kind == JSON_ARRAY) {
        return compare_items(checker, expected, &selection);
    }
    if (expected->kind != JSON_OBJECT) {
        return reject(checker, expected, "a length, a list or a question in braces");
    }
    const struct json *where = json_get(expected, "where");
    bool sound = where == NULL || select_items(checker, where, &selection);
    enum check_result result =
        sound ? compare_selection(checker, expected, &selection) : RESULT_INVALID;
    free(selection.indexes);
    return result;
}

static enum check_result compare_object(struct checker *checker, const struct json *expected,
                                        const struct state_node *object)
{
    if (!json_expect(expected, JSON_OBJECT, checker->error)) {
        return RESULT_INVALID;
    }
    enum check_result result = RESULT_MET;
    for (const struct json *member = expected->first; member != NULL && result != RESULT_INVALID;
         member = member->next) {
        result = worst(result, follow(checker, member->key, member, object));
    }
    return result;
}

static enum check_result compare(struct checker *checker, const struct json *expected,
                                 const struct state_node *node)
{
    if (expected->kind == JSON_NULL || node->kind == JSON_NULL) {
        return expected->kind == node->kind ? RESULT_MET : miss_value(checker, expected, node);
    }
    if (node->kind == JSON_ARRAY) {
        return compare_list(checker, expected, node);
    }
    if (node->kind == JSON_OBJECT) {
        return compare_object(checker, expected, node);
    }
    if (node->kind == JSON_NUMBER) {
        return compare_number(checker, expected, (int64_t)node->value->number);
    }
    if (!json_expect(expected, node->kind, checker->error)) {
        return RESULT_INVALID;
    }
    bool same = node->kind == JSON_BOOL ? expected->truth == node->value->truth
                                        : text_same(expected->text, node->value->text);
    return same ? RESULT_MET : miss_value(checker, expected, node);
}

bool expectation_check(const struct json *expected, const struct state_node *state,
                       struct buffer *misses, struct error *error)
{
    struct checker checker = {.misses = misses, .error = error};
    enum check_result result = compare(&checker, expected, state);
    buffer_free(&checker.path);
    return result != RESULT_INVALID;
}
