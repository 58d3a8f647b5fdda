#include "base/random.h"
#include "core/state/bags.h"
#include "support/harness.h"

enum {
    BAG_COUNT = 3,
    SLOTS = 600,
};

struct rig {
    struct bags bags;
    int32_t bag[BAG_COUNT];
    int32_t home[SLOTS]; /* the index of its bag, or NONE */
    int32_t place[SLOTS];
};

static void rig_init(struct rig *rig)
{
    *rig = (struct rig){.bag = {NONE, NONE, NONE}};
    bags_init(&rig->bags, 1, 1);
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        rig->home[slot] = NONE;
    }
}

static void move(struct rig *rig, int32_t slot, int32_t home)
{
    if (rig->home[slot] != NONE) {
        bags_remove(&rig->bags, &rig->bag[rig->home[slot]], rig->place[slot]);
    }
    rig->home[slot] = home;
    if (home != NONE) {
        rig->place[slot] = bags_add(&rig->bags, &rig->bag[home], slot);
    }
}

static void require_contents(const struct rig *rig)
{
    int32_t visits[SLOTS] = {0};
    for (int32_t home = 0; home < BAG_COUNT; home++) {
        BAG_FOR_EACH (slot, &rig->bags, rig->bag[home]) {
            REQUIRE(rig->home[slot] == home, "%d is in the wrong bag", slot);
            visits[slot]++;
        }
    }
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        REQUIRE(visits[slot] == (rig->home[slot] != NONE), "%d visits to %d", visits[slot], slot);
    }
}

TEST(bags_hold_what_was_put_in_as_they_fill_and_drain)
{
    struct rig rig;
    struct random random = {1};
    rig_init(&rig);
    for (int32_t turn = 0; turn < 40000; turn++) {
        bool drains = turn / 5000 % 2 == 1;
        int32_t home = drains ? NONE : random_below(&random, BAG_COUNT);
        move(&rig, random_below(&random, SLOTS), home);
        if (turn % 100 == 0) {
            require_contents(&rig);
        }
    }
    ck_assert_int_le(rig.bags.span, 2 * SLOTS / BAG_PAGE_ENTRIES + BAG_COUNT);
    bags_free(&rig.bags);
}

/* Like a slow enemy in a stream of fast ones. */
TEST(those_who_stay_do_not_each_keep_a_page)
{
    struct rig rig;
    rig_init(&rig);
    for (int32_t stayer = BAG_PAGE_ENTRIES; stayer < SLOTS; stayer++) {
        move(&rig, stayer, 0);
        for (int32_t turn = 0; turn < 2 * BAG_PAGE_ENTRIES; turn++) {
            move(&rig, turn % BAG_PAGE_ENTRIES, turn < BAG_PAGE_ENTRIES ? 0 : NONE);
        }
    }
    require_contents(&rig);
    ck_assert_int_le(rig.bags.span, 2 * SLOTS / BAG_PAGE_ENTRIES);
    bags_free(&rig.bags);
}
