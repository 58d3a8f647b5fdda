/* A level's list of waves. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/waves/wave_source.h"
#include "format/level/parts.h"

/* Where a draft can add a tile, routes come and go; a number past the last then counts round. */
static int32_t find_last_route(const struct board *board, const struct level *level)
{
    bool can_change = level->has_usual_drafts || level->draft_count > 0;
    return board->ruleset.ground == GROUND_ROAD && can_change ? MAX_BOARD_SIDE
                                                              : board->route_count - 1;
}

static bool read_group(const struct json *object, const struct content *content, int32_t last_route,
                       struct wave_group *group, struct error *error)
{
    static const char *const keys[] = {"what",  "count",       "hp",       "trait",
                                       "route", "delay_ticks", "gap_ticks"};
    if (!json_expect_keys(object, keys, COUNT_OF(keys), error) ||
        !json_require(object, "what", error) ||
        !setup_json_read_id(json_get(object, "what"), content, SECTION_ENEMIES, "enemy",
                            &group->kind, error)) {
        return false;
    }
    group->gap_ticks = int_max(1, content->enemies[group->kind].gap_ticks);
    return setup_json_read_id(json_get(object, "trait"), content, SECTION_TRAITS, "trait",
                              &group->trait, error) &&
           json_to_i32(json_get(object, "count"), 1, MAX_GROUP_COUNT, &group->count, error) &&
           json_to_i32(json_get(object, "hp"), 1, MAX_HP, &group->hp, error) &&
           json_to_i32(json_get(object, "route"), 0, last_route, &group->route, error) &&
           json_to_i32(json_get(object, "delay_ticks"), 0, MAX_CONTENT_TICKS, &group->delay_ticks,
                       error) &&
           json_to_i32(json_get(object, "gap_ticks"), 1, MAX_CONTENT_TICKS, &group->gap_ticks,
                       error);
}

/* A plan has its boss last. Each group has its own delay, so no enemy comes at another time. */
static void move_boss_last(const struct content *content, struct wave_plan *plan)
{
    for (int32_t i = plan->group_count - 1; i >= 0 && plan->boss == NONE; i--) {
        struct wave_group group = plan->groups[i];
        if (content->enemies[group.kind].boss) {
            memmove(&plan->groups[i], &plan->groups[i + 1],
                    (size_t)(plan->group_count - 1 - i) * sizeof group);
            plan->groups[plan->group_count - 1] = group;
            plan->boss = group.kind;
        }
    }
}

static bool read_wave(const struct json *wave, const struct content *content, int32_t last_route,
                      struct wave_plan *plan, struct error *error)
{
    static const char *const keys[] = {"groups", "countdown_ticks", "gold"};
    const struct json *groups = wave->kind == JSON_OBJECT ? json_get(wave, "groups") : wave;
    *plan = (struct wave_plan){.theme = NONE, .boss = NONE};
    if (json_get(wave, "what") != NULL) {
        return json_fail(wave, error, "found a group; a wave is a list of groups, as in [{...}]");
    }
    if (wave->kind == JSON_OBJECT &&
        (!json_expect_keys(wave, keys, COUNT_OF(keys), error) ||
         !json_require(wave, "groups", error) ||
         !json_to_i32(json_get(wave, "countdown_ticks"), 1, MAX_CONTENT_TICKS,
                      &plan->countdown_ticks, error) ||
         !json_to_i32(json_get(wave, "gold"), 0, MAX_CONTENT_AMOUNT, &plan->gold, error))) {
        return false;
    }
    if (!json_expect_array(groups, 1, MAX_WAVE_GROUPS, error)) {
        return false;
    }
    JSON_FOR_EACH (object, groups) {
        struct wave_group *group = &plan->groups[plan->group_count];
        *group = (struct wave_group){.trait = NONE,
                                     .count = 1,
                                     .route = NONE,
                                     .delay_ticks = plan->group_count * WAVE_STAGGER_TICKS};
        plan->group_count++;
        if (!read_group(object, content, last_route, group, error)) {
            return false;
        }
    }
    move_boss_last(content, plan);
    return true;
}

/* The game ends with its last wave, so a draft after that would never be seen. */
static bool check_drafts(const struct json *drafts, const struct level *level, struct error *error)
{
    return level->draft_count == 0 || level->waves.count == 0 ||
           level->drafts[level->draft_count - 1].after_waves < level->waves.count ||
           json_fail(json_get(drafts->last, "after"), error,
                     "the level is over once wave %d is cleared", (int)level->waves.count);
}

bool level_read_wave_list(const struct json *object, const struct content *content,
                          int32_t last_route, struct wave_list *waves, struct error *error)
{
    const struct json *list = json_get(object, "waves");
    if (!json_require(object, "waves", error)) {
        return false;
    }
    if (list->kind != JSON_ARRAY) {
        return (list->kind == JSON_STRING && text_same(list->text, "seeded")) ||
               json_mismatch(list, "a list of waves, or \"seeded\"", error);
    }
    if (!json_expect_array(list, 1, MAX_LISTED_WAVES, error)) {
        return false;
    }
    MEMORY_NEW(waves->items, list->count);
    JSON_FOR_EACH (wave, list) {
        if (!read_wave(wave, content, last_route, &waves->items[waves->count++], error)) {
            return false;
        }
    }
    return true;
}

bool level_read_waves(const struct json *object, const struct board *board, struct level *level,
                      struct error *error)
{
    level->has_countdown = true;
    return json_to_bool(json_get(object, "countdown"), &level->has_countdown, error) &&
           level_read_wave_list(object, board->content, find_last_route(board, level),
                                &level->waves, error) &&
           check_drafts(json_get(object, "drafts"), level, error);
}
