#include "format/achievements_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "expect/expectation.h"
#include "expect/lint.h"
#include "json/parse.h"

static bool read_id(const struct json *entry, struct label *label, struct error *error)
{
    size_t length = strlen(entry->key);
    return json_key_to_text(entry, label->id, sizeof label->id, error) &&
           ((length > 0 && strspn(entry->key, "abcdefghijklmnopqrstuvwxyz0123456789-") == length) ||
            json_fail(entry, error, "an id is made of small letters, digits and dashes"));
}

static bool read_achievement(const struct json *entry, struct achievement *out, struct error *error)
{
    static const char *const keys[] = {"name", "about", "game", "figure", "goal"};
    struct label *label = &out->label;
    if (!read_id(entry, label, error) || !json_expect_keys(entry, keys, COUNT_OF(keys), error) ||
        !json_require(entry, "name", error) || !json_require(entry, "about", error) ||
        !json_to_text(json_get(entry, "name"), label->name, sizeof label->name, error) ||
        !json_to_text(json_get(entry, "about"), label->about, sizeof label->about, error)) {
        return false;
    }
    out->expectation = json_get(entry, "game");
    bool has_figure = json_get(entry, "figure") != NULL || json_get(entry, "goal") != NULL;
    if (has_figure == (out->expectation != NULL)) {
        return json_fail(entry, error, "expected either \"game\", or \"figure\" and \"goal\"");
    }
    if (!has_figure) {
        return json_expect(out->expectation, JSON_OBJECT, error);
    }
    int32_t figure = 0;
    bool sound =
        json_require(entry, "figure", error) && json_require(entry, "goal", error) &&
        json_to_choice(json_get(entry, "figure"), figure_names, FIGURE_COUNT, &figure, error) &&
        json_to_i64(json_get(entry, "goal"), 1, JSON_MAX_WHOLE, &out->goal, error);
    out->figure = (enum figure)figure;
    return sound;
}

static bool read_all(struct achievements *achievements, struct error *error)
{
    size_t id_bytes = 0;
    JSON_FOR_EACH (entry, achievements->json) {
        if (achievements->count == MAX_ACHIEVEMENTS) {
            return json_fail(entry, error, "there may be at most %d achievements",
                             MAX_ACHIEVEMENTS);
        }
        struct achievement *achievement = &achievements->items[achievements->count++];
        if (!read_achievement(entry, achievement, error)) {
            return false;
        }
        id_bytes += achievement->expectation != NULL ? strlen(entry->key) + 1 : 0;
        if (id_bytes > SUMMARY_LIST_BYTES) {
            return json_fail(entry, error, "the ids of those with a \"game\" are over %d bytes",
                             SUMMARY_LIST_BYTES);
        }
    }
    return true;
}

bool achievements_read(struct source source, struct achievements *achievements, struct error *error)
{
    achievements->file = memory_duplicate(source.name, strlen(source.name) + 1, 1);
    source.name = achievements->file;
    achievements->json = json_parse(source, error);
    if (achievements->json != NULL && json_expect(achievements->json, JSON_OBJECT, error) &&
        read_all(achievements, error)) {
        return true;
    }
    achievements_free(achievements);
    return false;
}

void achievements_free(struct achievements *achievements)
{
    json_free(achievements->json);
    free(achievements->file);
    *achievements = (struct achievements){0};
}

bool achievements_lint(const struct achievements *achievements, const struct content *content,
                       uint64_t *event_kinds, struct error *error)
{
    *event_kinds = 0;
    for (int32_t i = 0; i < achievements->count; i++) {
        if (!expectation_lint(achievements->items[i].expectation, content, event_kinds, error)) {
            return false;
        }
    }
    return true;
}

void achievements_list_met(const struct achievements *achievements, const struct board *board,
                           const struct event_log *log, char ids[SUMMARY_LIST_BYTES])
{
    struct state_node state = state_node_of_state(board, log);
    struct buffer met = {0};
    struct buffer misses = {0};
    for (int32_t i = 0; i < achievements->count; i++) {
        const struct achievement *achievement = &achievements->items[i];
        struct error senseless; /* a question that makes no sense is not met */
        buffer_truncate(&misses, 0);
        if (achievement->expectation != NULL &&
            expectation_check(achievement->expectation, &state, &misses, &senseless) &&
            misses.length == 0) {
            buffer_printf(&met, "%s%s", met.length > 0 ? " " : "", achievement->label.id);
        }
    }
    text_copy(ids, SUMMARY_LIST_BYTES, buffer_text(&met));
    buffer_free(&met);
    buffer_free(&misses);
    state_node_free(&state);
}
