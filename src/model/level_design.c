#include "model/level_design.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/waves/wave_source.h"

enum {
    FIRST_GOLD = 150,
    FIRST_LIVES = 10,
    FIRST_TOWER_COUNT = 3,
    SECONDS_PER_MINUTE = 60,
};

const struct medal_goal_kind medal_goal_kinds[MEDAL_GOAL_COUNT] = {
    [MEDAL_LEAKS] = {"Few leaks", "leaks", false, 1, 0, 1, 9999},
    [MEDAL_LIVES] = {"Lives kept", "lives", true, 1, 5, 1, 9999},
    [MEDAL_TOWERS] = {"Few towers", "towers", false, 1, 3, 1, 9999},
    [MEDAL_SPENT] = {"Little spent", "spent", false, 1, 200, 10, 999999},
    [MEDAL_GOLD] = {"Gold kept", "gold", true, 1, 100, 10, 999999},
    [MEDAL_ROUTE] = {"A long route", "route", true, 1, 40, 1, 9999},
    [MEDAL_SECONDS] = {"A quick win", "tick", false, TICKS_PER_SECOND, 180, 10, 86400},
    [MEDAL_SCORE] = {"A high score", "score", true, 1, 1000, 100, 999999},
};

struct medal_design medal_design_new(enum medal_goal goal, int32_t amount)
{
    /* The words before the amount, and after one and after any other amount. */
    static const char *const words[MEDAL_GOAL_COUNT][3] = {
        [MEDAL_LEAKS] = {"Let at most ", " enemy through", " enemies through"},
        [MEDAL_LIVES] = {"Keep at least ", " life", " lives"},
        [MEDAL_TOWERS] = {"End with at most ", " tower", " towers"},
        [MEDAL_SPENT] = {"Spend at most $", "", ""},
        [MEDAL_GOLD] = {"End with at least $", "", ""},
        [MEDAL_ROUTE] = {"Make the route at least ", " step long", " steps long"},
        [MEDAL_SCORE] = {"Score at least ", "", ""},
    };
    struct medal_design medal = {.goal = goal, .amount = amount};

    if (goal == MEDAL_SECONDS) {
        text_format(medal.about, sizeof medal.about, "Win within %" PRId32 ":%02" PRId32,
                    amount / SECONDS_PER_MINUTE, amount % SECONDS_PER_MINUTE);
    } else if (goal == MEDAL_LEAKS && amount == 0) {
        text_copy(medal.about, sizeof medal.about, "Let no enemy through");
    } else {
        text_format(medal.about, sizeof medal.about, "%s%" PRId32 "%s", words[goal][0], amount,
                    words[goal][amount == 1 ? 1 : 2]);
    }
    return medal;
}

int32_t level_design_list_of(const struct building_kind *kind)
{
    if (building_is_square(kind) || kind->block_only) {
        return NONE;
    }
    return kind->role == ROLE_TOWER ? DESIGN_TOWERS : DESIGN_BUILDINGS;
}

/* `listed_count` if it is not there. */
static int32_t find_listed(const struct level_design *design, int32_t kind)
{
    int32_t position = 0;

    while (position < design->listed_count && design->listed[position] != kind) {
        position++;
    }
    return position;
}

bool level_design_lists(const struct level_design *design, int32_t kind)
{
    return find_listed(design, kind) < design->listed_count;
}

void level_design_set_listed(struct level_design *design, int32_t kind, bool is_listed)
{
    int32_t position = find_listed(design, kind);

    if (is_listed && position == design->listed_count) {
        design->listed[design->listed_count++] = kind;
    } else if (!is_listed && position < design->listed_count) {
        memmove(&design->listed[position], &design->listed[position + 1],
                (size_t)(--design->listed_count - position) * sizeof kind);
    }
}

struct wave_group level_design_group(const struct content *content, int32_t kind, int32_t count,
                                     int32_t position)
{
    return (struct wave_group){.kind = kind,
                               .trait = NONE,
                               .count = count,
                               .route = NONE,
                               .delay_ticks = position * WAVE_STAGGER_TICKS,
                               .gap_ticks = content->enemies[kind].gap_ticks};
}

void level_design_init(struct level_design *design, const struct content *content)
{
    static const int32_t counts[] = {5, 8, 12};

    *design = (struct level_design){
        .title = "My level",
        .choices = setup_default(),
        .has_countdown = true,
        .has_list[DESIGN_TOWERS] = true,
        .medal_count = 2,
        .medals = {medal_design_new(MEDAL_LEAKS, 0),
                   medal_design_new(MEDAL_TOWERS, medal_goal_kinds[MEDAL_TOWERS].usual)},
    };
    design->choices.start.amounts[GOLD] = FIRST_GOLD;
    design->choices.start.amounts[LIVES] = FIRST_LIVES;
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        level_design_set_listed(design, kind,
                                design->listed_count < FIRST_TOWER_COUNT &&
                                    level_design_list_of(&content->buildings[kind]) ==
                                        DESIGN_TOWERS);
    }
    for (int32_t i = 0; content->counts[SECTION_ENEMIES] > 0 && i < COUNT_OF(counts); i++) {
        level_design_insert_wave(
            design, i,
            (struct wave_plan){.group_count = 1,
                               .groups = {level_design_group(content, 0, counts[i], 0)}});
    }
}

void level_design_copy(struct level_design *to, const struct level_design *from)
{
    *to = *from;
    to->waves.items =
        memory_duplicate(from->waves.items, (size_t)from->waves.count, sizeof *from->waves.items);
}

void level_design_free(struct level_design *design)
{
    free(design->waves.items);
    design->waves = (struct wave_list){0};
}

void level_design_insert_wave(struct level_design *design, int32_t index, struct wave_plan plan)
{
    struct wave_list *waves = &design->waves;

    assert(waves->count < MAX_LISTED_WAVES);
    MEMORY_RESIZE(waves->items, waves->count, waves->count + 1);
    memmove(&waves->items[index + 1], &waves->items[index],
            (size_t)(waves->count++ - index) * sizeof plan);
    waves->items[index] = plan;
}

void level_design_remove_wave(struct level_design *design, int32_t index)
{
    struct wave_list *waves = &design->waves;

    memmove(&waves->items[index], &waves->items[index + 1],
            (size_t)(--waves->count - index) * sizeof *waves->items);
}
