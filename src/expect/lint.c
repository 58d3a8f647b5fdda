#include "expect/lint.h"

#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "inspect/event_json.h"

/* Where a path into the state has led. Indexes are ignored, so a list stands for its items. */
struct lint_path {
    char text[2 * EXPECTATION_STEP_BYTES]; /* "" for the state, "camps.worker", "events.death" */
    struct state_field field;              /* its row; for a list, that of the innermost item */
    uint32_t roles;                        /* of the buildings that it is about; 0 for any */
    int32_t event_kind;                    /* NONE unless it ends at a list of events */
    bool is_in_list;
    bool is_in_where;
};

struct linter {
    const struct content *content;
    uint64_t *event_kinds;
    struct error *error;
};

/* Whether one of these suits the value that it is applied to is checked only on a board. */
static const char *const query_words[] = {"min", "max", "count", "where", "every"};

const char *expectation_take_step(const char *path, char step[EXPECTATION_STEP_BYTES])
{
    path += strspn(path, ".[");
    size_t length = strcspn(path, ".[]");
    text_copy(step, length < EXPECTATION_STEP_BYTES ? length + 1 : EXPECTATION_STEP_BYTES, path);
    return path + length + (path[length] == ']');
}

bool expectation_is_query_word(const char *key)
{
    int32_t word = text_find(key, query_words, COUNT_OF(query_words));
    return word >= 0 && strcmp(key, query_words[word]) == 0;
}

/* An expectation sees the state's fields, and then "events", which has a list for each kind. */
static const struct state_field root_fields[] = {
    {.type = STATE_GROUP, .fields = board_fields},
    {.type = STATE_RECORD, .key = "events", .position = MAX_STATE_KEYS},
    {0},
};

static void list_keys(const struct lint_path *path, struct state_keys *keys)
{
    if (path->event_kind != NONE) {
        event_keys_list(keys, (enum event_kind)path->event_kind);
        return;
    }
    state_keys_list(keys, path->field.fields, path->roles);
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT && strcmp(path->text, "events") == 0; kind++) {
        keys->fields[keys->count++] = (struct state_field){.key = event_kind_names[kind]};
    }
}

static void enter(struct lint_path *path, const char *key, const struct state_field *field)
{
    const struct lint_path outer = *path;
    bool is_log = strcmp(outer.text, "events") == 0;
    text_format(path->text, sizeof path->text, "%s%s%s", outer.text, outer.text[0] ? "." : "", key);
    path->event_kind = is_log ? text_find(key, event_kind_names, EVENT_KIND_COUNT) : NONE;
    path->roles = field->roles != 0 ? field->roles : outer.roles;
    path->is_in_list |= is_log || field->item != NULL;
    while (field->item != NULL && !field->is_keyed) {
        field = field->item;
    }
    path->field = *field;
}

/* Moves `path` on by one step of `member`'s key. */
static bool descend(const struct linter *linter, const struct json *member, const char *step,
                    struct lint_path *path)
{
    struct state_keys keys;
    list_keys(path, &keys);
    const struct state_field *field = state_keys_find(&keys, step);
    if (field != NULL || path->field.is_keyed) {
        enter(path, step, field != NULL ? field : path->field.item);
        *linter->event_kinds |= path->event_kind != NONE ? UINT64_C(1) << path->event_kind : 0;
        return true;
    }
    struct suggestion suggestion = {.typed = step};
    for (int32_t i = 0; i < keys.count; i++) {
        suggest_offer(&suggestion, keys.fields[i].key);
    }
    bool is_log = strcmp(path->text, "events") == 0;
    if (path->text[0] != '\0' && !is_log) {
        if (text_to_i32(step, &(int32_t){0}) || expectation_is_query_word(step)) {
            path->is_in_where |= strcmp(step, "where") == 0;
            return true;
        }
        suggest_offer_all(&suggestion, query_words, COUNT_OF(query_words));
    }
    return json_fail(member, linter->error, "unknown %s \"%s\"%s", is_log ? "event" : "state field",
                     step, suggest_hint(&suggestion));
}

static bool follow_key(const struct linter *linter, const struct json *member,
                       struct lint_path *path)
{
    const char *rest = member->key;
    do {
        char step[EXPECTATION_STEP_BYTES];
        rest = expectation_take_step(rest, step);
        if (!descend(linter, member, step, path)) {
            return false;
        }
    } while (*rest != '\0');
    return true;
}

/* Offers each name that the field can hold. */
static void suggest_names(const struct state_field *field, uint32_t roles,
                          const struct content *content, struct suggestion *names)
{
    if (field->suggest != NULL) {
        field->suggest(content, roles, names);
    } else if (field->type == STATE_CHOICE) {
        for (int64_t i = field->low; i <= field->high; i++) {
            if (field->names[i] != NULL) {
                suggest_offer(names, field->names[i]);
            }
        }
    } else if (field->type == STATE_ID && field->section == SECTION_BUILDINGS && roles != 0) {
        for (int32_t i = 0; i < content->counts[SECTION_BUILDINGS]; i++) {
            if (roles >> content->buildings[i].role & 1) {
                suggest_offer(names, content->buildings[i].label.id);
            }
        }
    } else if (field->type == STATE_ID && field->section_offset != 0) {
        content_suggest_prizes(content, names);
    } else if (field->type == STATE_ID) {
        content_suggest_ids(content, 1U << field->section, names);
    }
}

/*
 * Outside a "where", a misspelt name makes the expectation fail. Within one it would only select no
 * item, and a count of 0 would hold, so it is caught here.
 */
static bool check_where(const struct linter *linter, const struct json *question,
                        const struct lint_path *path)
{
    const struct json *min = json_get(question, "min");
    const struct json *max = json_get(question, "max");
    if (json_is(min, JSON_NUMBER) && json_is(max, JSON_NUMBER) && min->number > max->number) {
        return json_mismatch(max, "no less than \"min\"", linter->error);
    }
    bool is_free_text = path->field.type == STATE_TEXT && path->field.suggest == NULL;
    if (question->kind != JSON_STRING || is_free_text) {
        return true;
    }
    struct suggestion names = {.typed = question->text};
    if (path->is_in_list) {
        suggest_names(&path->field, path->roles, linter->content, &names);
    }
    return (names.nearest != NULL && text_same(names.nearest, question->text)) ||
           json_fail(question, linter->error, "%s is never \"%.40s\"%s", path->text, question->text,
                     suggest_hint(&names));
}

/* The recursion is as deep as the JSON, which the parser limits. */
static bool check_within(const struct linter *linter, const struct json *question,
                         const struct lint_path *path)
{
    if (strcmp(path->text, "events") == 0 && !json_expect(question, JSON_OBJECT, linter->error)) {
        return false;
    }
    /* As an item of a list, {} is a placeholder, and still asks about the list's length. */
    if (question->kind == JSON_OBJECT && question->count == 0 && question->key != NULL) {
        return json_fail(question, linter->error, "found {}, which asks nothing");
    }
    if (path->is_in_where && !check_where(linter, question, path)) {
        return false;
    }
    JSON_FOR_EACH (member, question) {
        struct lint_path inner = *path;
        if ((member->key != NULL && !follow_key(linter, member, &inner)) ||
            !check_within(linter, member, &inner)) {
            return false;
        }
    }
    return true;
}

bool expectation_lint(const struct json *expected, const struct content *content,
                      uint64_t *event_kinds, struct error *error)
{
    const struct linter linter = {content, event_kinds, error};
    const struct lint_path root = {.field.fields = root_fields, .event_kind = NONE};
    return expected == NULL || check_within(&linter, expected, &root);
}
