#include "core/setup.h"

#include "base/text.h"

const char *const world_names[WORLD_COUNT] = {
    [WORLD_STANDARD] = "standard",
    [WORLD_WIDE] = "wide",
};

struct setup setup_default(void)
{
    struct setup setup = {
        .revision = RULES_REVISION, .difficulty = DIFFICULTY_NORMAL, .seats = seats_ring(1)};
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        setup.start.amounts[i] = NONE;
    }
    return setup;
}

struct setup setup_sandbox(void)
{
    struct setup setup = setup_default();
    setup.mode = MODE_SANDBOX;
    return setup;
}

void setup_free(struct setup *setup)
{
    map_free(&setup->map);
    level_free(setup->level);
    setup->level = NULL;
}

struct setup setup_copy(const struct setup *setup)
{
    struct setup copy = *setup;
    copy.map = map_copy(&setup->map);
    copy.level = level_copy(setup->level);
    return copy;
}

bool setup_has_level_as_written(const struct setup *setup)
{
    const struct level *level = setup->level;
    return level != NULL && setup->seed == level->seed && setup->difficulty == level->difficulty &&
           text_same(setup->commander, level->commander) && setup->rank == level->rank;
}
