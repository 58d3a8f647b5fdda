/* What the co-op game screen tells a player of the deeds of friends and thieves. */
#include <string.h>

#include "unit/view/game/party_fixture.h"
#include "view/guide/describe.h"

TEST(a_player_is_told_what_a_friend_does_to_their_towers_and_to_nobody_elses)
{
    open_party(2, SMALL_MAP);
    friend_builds(5, 3);
    screen_fixture_go_to(fixture, 3, 3);
    type("1\n\033A");
    friend_does(1, COMMAND_SELL, NULL, 5, 3);
    screen_fixture_catch_up(fixture);
    ck_assert_ptr_null(strstr(look(), "south sold"));
    friend_does(1, COMMAND_UPGRADE, NULL, 3, 3);
    screen_fixture_catch_up(fixture);
    ck_assert_contains(look(), "south upgraded your Arrow.");
    int32_t before = gold_of(0);
    friend_does(1, COMMAND_SELL, NULL, 3, 3);
    screen_fixture_catch_up(fixture);
    struct display_text line;
    text_format(line.text, sizeof line.text, "south sold your Arrow. You get the $%d.",
                gold_of(0) - before);
    ck_assert_contains(look(), line.text);
    close_party();
}

TEST(a_friends_pick_is_named)
{
    open_party(2, SMALL_MAP);
    const struct relic *prize = scene->content->relics;
    while (relic_is_bane(prize)) {
        prize++;
    }
    const struct label *relic = &prize->label;
    scene_offer(scene, SECTION_RELICS, relic->id, scene->content->relics[1].label.id);
    scene->board->state.drafts.seat = 1;
    friend_does(1, COMMAND_PICK, relic->id, 0, 0);
    screen_fixture_catch_up(fixture);
    struct display_text line;
    text_format(line.text, sizeof line.text, "south took %s.", relic->name);
    ck_assert_contains(look(), line.text);
    const struct label *block = &scene->content->blocks[0].label;
    scene_offer(scene, SECTION_BLOCKS, block->id, scene->content->blocks[1].label.id);
    scene->board->state.drafts.seat = 1;
    friend_does(1, COMMAND_PICK, block->id, 0, 0);
    friend_does(1, COMMAND_PLACE, NULL, 4, 2);
    screen_fixture_catch_up(fixture);
    text_format(line.text, sizeof line.text, "south placed a Block: %s.", block->name);
    ck_assert_contains(look(), line.text);
    close_party();
}

TEST_EACH(a_theft_is_told_to_its_victim_alone, 2)
{
    open_party(2, SMALL_MAP);
    game_screen_set_seat(fixture->screen, row);
    friend_does(0, COMMAND_BUILD, "arrow", 2, 1);
    int32_t before[] = {gold_of(0), gold_of(1)};
    scene->board->ruleset.can_spawn = true;
    scene_spawn(scene, "thief", 1, 100000);
    for (int32_t i = 0; i < 400 && gold_of(0) + gold_of(1) == before[0] + before[1]; i++) {
        screen_fixture_run(fixture, 1);
    }
    ck_assert_int_lt(gold_of(0) + gold_of(1), before[0] + before[1]);
    int32_t lost = before[row] - gold_of(row);
    struct display_text line;
    text_format(line.text, sizeof line.text, "Thief has stolen $%d of yours.", lost);
    ck_assert_int_eq(strstr(look(), lost > 0 ? line.text : "stolen") != NULL, lost > 0);
    int32_t column = (int32_t)(strstr(look(), "Gold") - fixture->text.bytes);
    ck_assert_int_eq((canvas_at(&fixture->canvas, column, 0)->pen.style & PEN_UNDERLINE) != 0,
                     lost > 0);
    close_party();
}

TEST(the_key_for_sales_is_hinted_on_ones_own_towers_with_what_it_would_do)
{
    open_party(2, SMALL_MAP);
    game_screen_overrides(fixture->screen)->extra_hints = "/ chat";
    friend_builds(5, 3);
    screen_fixture_go_to(fixture, 3, 3);
    type("1\n\033");
    ck_assert_contains(look(), "A allow sales");
    type("A");
    ck_assert_contains(look(), "A forbid sales");
    screen_fixture_go_to(fixture, 5, 3);
    ck_assert(strstr(look(), " sales") == NULL && strstr(look(), "x sell") == NULL);
    friend_does(1, COMMAND_ALLOW, "selling", 0, 0);
    screen_fixture_catch_up(fixture);
    ck_assert_contains(look(), "south lets you sell and aim their towers.");
    ck_assert_contains(look(), "x sell");
    close_party();
}
