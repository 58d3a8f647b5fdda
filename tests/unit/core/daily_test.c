#include "core/daily.h"

#include "core/game.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/shipped_content.h"

enum {
    FIRST_DAY = 20820, /* 2027-01-02 */
    DAYS = 3000,
};

static struct setup setup_of(int day)
{
    return daily_setup(day, RULES_REVISION, shipped_content());
}

/* Players have compared results for this day, so a change of the decks would be a new revision. */
TEST(a_date_keeps_its_game)
{
    struct setup setup = setup_of(FIRST_DAY);
    ck_assert_uint_eq(setup.seed, 20270102);
    ck_assert_int_eq(setup.mode, MODE_TILES);
    ck_assert_str_eq(setup.commander, "architect");
    ck_assert_str_eq(setup.twists[0], "glass-keep");
    ck_assert_str_eq(setup.twists[1], "plague");
}

TEST(under_the_first_rules_a_date_is_only_a_seed)
{
    struct setup setup = daily_setup(FIRST_DAY, REVISION_ORIGINAL, shipped_content());
    ck_assert_uint_eq(setup.seed, 20270102);
    ck_assert_int_eq(setup.mode, MODE_MAZE);
    ck_assert(setup.commander[0] == '\0' && setup.island[0] == '\0' && setup.twist_count == 0);
}

static void require_suits(const struct ruleset *ruleset, int side, int day)
{
    const struct twist *twist = &shipped_content()->twists[ruleset->twists[side]];
    REQUIRE((int)twist->side == side && (twist->modes >> ruleset->content_mode & 1), "day %d", day);
    for (int i = 0; i < twist->not_for_count; i++) {
        REQUIRE(twist->not_for[i] != ruleset->commander, "the commander of day %d", day);
    }
    for (int i = 0; i < twist->not_with_count; i++) {
        REQUIRE(twist->not_with[i] != ruleset->twists[!side], "the pair of day %d", day);
    }
}

TEST(every_day_has_two_twists_that_suit_it_and_each_twist_comes_often)
{
    const struct content *content = shipped_content();
    int days_with[MAX_TWISTS] = {0};
    for (int day = FIRST_DAY; day < FIRST_DAY + DAYS; day++) {
        struct setup setup = setup_of(day);
        struct ruleset ruleset = ruleset_resolve(&setup, content);
        REQUIRE(ruleset.twist_count == 2, "day %d", day);
        REQUIRE((ruleset.island == NONE) == (setup.mode == MODE_TILES), "day %d", day);
        for (int side = 0; side < TWIST_SIDE_COUNT; side++) {
            require_suits(&ruleset, side, day);
            days_with[ruleset.twists[side]]++;
        }
    }
    for (int i = 0; i < content->counts[SECTION_TWISTS]; i++) {
        REQUIRE(days_with[i] > DAYS / 25 && days_with[i] < DAYS / 8, "%s comes on %d days",
                content->twists[i].label.id, days_with[i]);
    }
}

TEST(a_round_of_the_deck_has_each_commander_once)
{
    int count = shipped_content()->counts[SECTION_COMMANDERS];
    for (int first = 0; first < 50 * count; first += count) {
        unsigned seen = 0;
        for (int day = first; day < first + count; day++) {
            seen |=
                1U << content_find(shipped_content(), SECTION_COMMANDERS, setup_of(day).commander);
        }
        REQUIRE(seen == (1U << count) - 1, "from day %d", first);
    }
}

TEST(content_with_nothing_to_deal_gives_a_plain_game)
{
    struct scene *scene = scene_start(setup_default(), "{'twists': null, 'islands': null}");
    struct setup setup = daily_setup(FIRST_DAY + 1, RULES_REVISION, scene->board->content);
    struct error error;
    ck_assert_int_eq(setup.twist_count, 0);
    ck_assert(game_prepare(&setup, scene->board->content, &error));
    setup_free(&setup);
    scene_free(scene);
}
