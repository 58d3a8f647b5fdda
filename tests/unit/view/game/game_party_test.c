/* Co-op and teams on the game screen. */
#include <string.h>

#include "unit/view/game/party_fixture.h"
#include "view/common/seat_colour.h"

TEST(a_commander_is_offered_at_the_start_and_the_tower_keys_follow_it)
{
    open_party(2, SMALL_MAP);
    ck_assert_contains(look(), "C changes your commander");
    type("C");
    ck_assert_contains(look(), "Choose your commander");
    ck_assert_contains(look(), "Marshal ME");
    type("jj\n");
    const struct commander *chosen = &scene->content->commanders[2];
    ck_assert_int_eq(board_commander(scene->board, 0), 2);
    for (int32_t i = 0; i < chosen->tower_count; i++) {
        ck_assert_int_eq(fixture->screen->tower_keys[i], chosen->towers[i]);
    }
    ck_assert_int_eq(fixture->screen->tower_key_count, chosen->tower_count);
    screen_fixture_go_to(fixture, 3, 3);
    type("1\nC");
    ck_assert_contains(look(), "A commander is chosen before the first wave, and before building.");
    close_party();
}

TEST(the_commanders_window_closes_when_the_owner_sends_a_choice)
{
    open_party(2, SMALL_MAP);
    type("C");
    friend_does(0, COMMAND_COMMANDER, "ranger", 0, 0);
    screen_fixture_catch_up(fixture);
    ck_assert(!game_screen_has_window(fixture->screen));
    screen_fixture_catch_up(fixture);
    ck_assert_contains(fixture->change.what, "commander");
    close_party();
}

TEST(a_friends_tower_has_their_colour_and_its_refusal_names_them)
{
    open_party(2, SMALL_MAP);
    friend_builds(3, 3);
    screen_fixture_catch_up(fixture);
    ck_assert_str_eq(cell(3, 3), "A.");
    fixture->canvas.colours = 256;
    ck_assert_int_eq(screen_fixture_glyphs(fixture, 3, 3)->pen.ink, seat_colour(1).ink);
    type("v");
    ck_assert_str_eq(cell(3, 3), "A2");
    screen_fixture_go_to(fixture, 3, 3);
    type("\033x");
    ck_assert_contains(look(), "|south's");
    ck_assert_contains(look(), "That is south's, who can let friends sell and aim it with A.");
    friend_does(1, COMMAND_ALLOW, "selling", 0, 0);
    screen_fixture_catch_up(fixture);
    type("x");
    ck_assert_contains(look(), " for south.");
    type("A");
    ck_assert(board_member(scene->board, 0)->allows_selling);
    type("A");
    ck_assert(!board_member(scene->board, 0)->allows_selling);
    close_party();
}

TEST(a_friend_who_builds_first_gets_the_cell_and_the_prediction_is_undone)
{
    open_party(2, SMALL_MAP);
    screen_fixture_go_to(fixture, 3, 3);
    fixture->lags = true;
    type("2\n");
    ck_assert_int_lt(game_screen_purse(fixture->screen)->amounts[GOLD], gold_of(0));
    friend_builds(3, 3);
    frame_publish(&fixture->frame, &fixture->observer, scene->board);
    game_screen_show(fixture->screen, &fixture->frame);
    ck_assert_int_eq(game_screen_purse(fixture->screen)->amounts[GOLD], gold_of(0));
    ck_assert_str_eq(cell(3, 3), "A.");
    screen_fixture_catch_up(fixture);
    ck_assert_contains(look(), "Too late: south built there first.");
    close_party();
}

TEST(a_captain_shows_its_route_and_marks_the_towers_that_it_strengthens)
{
    open_party(2, SMALL_MAP);
    put_captain(0, 9, 3, false);
    put_captain(1, 11, 4, false);
    screen_fixture_go_to(fixture, 3, 3);
    type("1\n\033");
    ck_assert_contains(look(), "; walks your captain ME to the cursor. Towers near it do 30% more");
    type("l;jj");
    ck_assert_str_eq(screen_fixture_cells(fixture, 3, 3, 7), "A.()+ + + + ME");
    ck_assert_str_eq(cell(11, 4), "P2");
    screen_fixture_run(fixture, 20);
    ck_assert_str_eq(screen_fixture_cells(fixture, 3, 3, 4), "A+ME,   ");
    screen_fixture_go_to(fixture, 4, 3);
    ck_assert_contains(look(), "|towers in reach: 1");
    screen_fixture_go_to(fixture, 3, 3);
    ck_assert_contains(look(), "Yours  captain +30%");
    screen_fixture_point(fixture, INPUT_RIGHT_CLICK, 7, 2);
    ck_assert(point_equal(captain_of(0)->goal, (struct point){7, 2}));
    type("1");
    screen_fixture_point(fixture, INPUT_RIGHT_CLICK, 8, 2);
    ck_assert(point_equal(captain_of(0)->goal, (struct point){7, 2}));
    ck_assert_int_eq(fixture->screen->cursor.tool, TOOL_NONE);
    close_party();
}

TEST(two_keys_revive_a_friend_from_beside_the_route)
{
    open_party(2, SMALL_MAP);
    put_captain(1, 3, 0, true);
    ck_assert_contains(look(), "south is down. ' goes there; then ; sends your captain to revive.");
    ck_assert_contains(look(), "HELP");
    ck_assert_contains(look(), "DOWN");
    ck_assert_str_eq(cell(3, 0), "_2");
    type("';");
    ck_assert(point_equal(captain_of(0)->goal, (struct point){4, 1}));
    screen_fixture_run(fixture, 30);
    ck_assert_contains(look(), "You revived south.");
    ck_assert_str_eq(cell(3, 1), "2)");
    put_captain(0, 5, 0, true);
    screen_fixture_run(fixture, 100);
    ck_assert_contains(look(), "Your captain is down until a friend's reaches it");
    close_party();
}

TEST(what_is_out_of_view_is_marked_at_the_edge_and_found_newest_first)
{
    open_party(2, "S" WIDE_ROW "B|." WIDE_ROW ".|." WIDE_ROW ".|." WIDE_ROW ".");
    screen_fixture_go_to(fixture, 58, 2);
    struct party *party = &scene->board->state.party;
    party->chests[party->chest_count++] = (struct chest){.at = {2, 2}, .until_tick = 200};
    screen_fixture_run(fixture, 20);
    status.cursors[1] = (struct seat_cursor){.point_count = 1, .pointed_at = {9, 3}};
    ck_assert_contains(look(), "<$!");
    ck_assert_contains(look(), "<*2");
    ck_assert_contains(look(), "south points at a cell. ' goes there.");
    ck_assert(game_screen_take_call(fixture->screen));
    type("'");
    ck_assert_contains(look(), "=>  <=");
    ck_assert_contains(look(), "ME>");
    type("'");
    ck_assert(point_equal(fixture->screen->cursor.at, (struct point){2, 2}));
    ck_assert_contains(look(), "|$! Chest         9s");
    ck_assert_contains(look(), "A chest, for 9s more. ; sends your captain to fetch it.");
    type("'");
    ck_assert(point_equal(fixture->screen->cursor.at, captain_of(0)->at));
    screen_fixture_run(fixture, 200);
    ck_assert_ptr_null(strstr(look(), "<$!"));
    ck_assert_ptr_null(strstr(look(), "<*2"));
    close_party();
}

TEST(cursors_pointing_and_pause_votes_pass_between_the_screen_and_its_owner)
{
    open_party(3, SMALL_MAP);
    status.cursors[2] = (struct seat_cursor){.is_shown = true, .at = {2, 3}};
    ck_assert_str_eq(cell(2, 3), "[3");
    screen_fixture_go_to(fixture, 5, 4);
    ck_assert_int_eq(fixture->to_host.kind, GAME_REQUEST_CURSOR);
    ck_assert(point_equal(fixture->to_host.at, (struct point){5, 4}));
    type("!");
    ck_assert_int_eq(fixture->to_host.kind, GAME_REQUEST_POINT);
    for (int32_t i = 0; i < 4; i++) {
        static const bool wants_pause[] = {true, false, false, true};
        status.waits = (struct waits){.is_paused = i / 2, .pause_votes = (uint32_t)i % 2};
        type("p");
        ck_assert_int_eq(fixture->to_host.kind, GAME_REQUEST_PAUSE_VOTE);
        ck_assert_int_eq(fixture->to_host.pace.paused, wants_pause[i]);
    }
    close_party();
}

TEST(the_wave_key_votes)
{
    open_party(4, SMALL_MAP);
    friend_does(1, COMMAND_WAVE, NULL, 0, 0);
    screen_fixture_catch_up(fixture);
    ck_assert_contains(look(), "south votes for the next wave.");
    ck_assert_contains(look(), "n votes for wave 1: 1 of 3.");
    ck_assert_contains(look(), "|2 south  voted $5");
    ck_assert_contains(look(), "|3 east         $5");
    type("n");
    ck_assert_contains(look(), "You vote for wave 1: 2 of 3.");
    ck_assert_int_eq(scene->board->state.waves.number, 0);
    close_party();
}

TEST(a_friends_draft_can_be_looked_at_but_takes_no_keys)
{
    open_party(2, SMALL_MAP);
    scene_offer(scene, SECTION_RELICS, scene->content->relics[0].label.id,
                scene->content->relics[1].label.id);
    scene->board->state.drafts.seat = 1;
    screen_fixture_catch_up(fixture);
    screen_fixture_catch_up(fixture); /* serves any request that the last frame made */
    ck_assert_ptr_null(fixture->change.what);
    ck_assert_contains(look(), "south is choosing a relic. d shows the cards.");
    screen_fixture_go_to(fixture, 3, 3);
    type("\n");
    ck_assert_int_eq(fixture->screen->window, WINDOW_BUILD);
    type("\033d\n");
    ck_assert_contains(look(), "south IS CHOOSING A RELIC");
    ck_assert_contains(look(), "This draft is south's.");
    type("\033");
    screen_fixture_run(fixture, 220);
    ck_assert_contains(look(), "Your turn: press d to choose a relic  It passes on in 9s.");
    ck_assert_contains(look(), "|  Marshal       *9s");
    type("d\n");
    ck_assert_int_eq(scene->board->state.relic_count, 1);
    close_party();
}

TEST(gold_is_given_to_the_chosen_friend)
{
    open_party(3, SMALL_MAP);
    int32_t own = gold_of(0);
    int32_t theirs = gold_of(2);
    type("Gjl");
    ck_assert_contains(look(), "Give < $50 >");
    type("\n");
    ck_assert_int_eq(gold_of(0), own - 50);
    ck_assert_int_eq(gold_of(2), theirs + 50);
    ck_assert_contains(look(), "You gave east $50.");
    type("Gllllllllllll\n");
    ck_assert_int_eq(gold_of(0), 0);
    close_party();
}

TEST(a_team_match_offers_gifts_to_teammates_alone_and_no_captain)
{
    open_table(seats_teams(4, 2), SMALL_MAP, GAME_VERSUS);
    ck_assert(!game_screen_press(fixture->screen, (struct key){.code = ';'}));
    type("G");
    ck_assert_contains(look(), "> east");
    ck_assert_ptr_null(strstr(look(), "south"));
    type("\n");
    ck_assert_contains(look(), "You gave east $25.");
    close_party();
}

TEST(eight_players_fit_beside_the_prices_in_the_smallest_terminal)
{
    open_party(8, SMALL_MAP);
    game_screen_overrides(fixture->screen)->extra_hints = "/ chat";
    friend_does(2, COMMAND_PRESENCE, "away", 0, 0);
    put_captain(7, 2, 2, true);
    status.waits.stalled = 1 << 3;
    screen_fixture_go_to(fixture, 5, 4);
    ck_assert_contains(look(), "3eas away 4wes lags");
    ck_assert_contains(look(), "8eig DOWN");
    ck_assert_contains(look(), "east has lost the link.");
    ck_assert_contains(look(), "BUILD");
    ck_assert_contains(look(), "/ chat  ? help");
    close_party();
}

TEST(a_recording_names_the_team_that_won_though_this_board_fell)
{
    open_table(seats_teams(4, 2), SMALL_MAP, GAME_WATCHED);
    game_screen_overrides(fixture->screen)->hides_ending = true;
    scene->board->state.outcome = OUTCOME_LOST;
    screen_fixture_catch_up(fixture);
    ck_assert_contains(look(), "FALLEN");
    fixture->observer.notes.ranking = (struct ranking){.is_decided = true, .leaders = 5};
    screen_fixture_catch_up(fixture);
    ck_assert_contains(look(), "VICTORY");
    ck_assert_contains(look(), "Blue team wins: north, east.");
    close_party();
}

TEST(any_keys_are_safe_in_a_party_at_either_zoom)
{
    open_table(seats_coop(8), SMALL_MAP, GAME_VERSUS);
    struct random random = random_stream(7, 0);
    for (int32_t i = 0; i < 1500; i++) {
        screen_fixture_press(fixture,
                             screen_fixture_any_key((uint32_t)random_below(&random, 1 << 30)));
        if (i % 10 == 0) {
            struct command command = scene_random_command(scene->board, &random);
            command.seat = 1 + i / 10 % 7;
            command_apply(scene->board, &command);
            screen_fixture_run(fixture, 10);
            look();
            ck_assert_int_eq(game_screen_purse(fixture->screen)->amounts[GOLD], gold_of(0));
        }
    }
    close_party();
}

TEST(every_captain_is_on_white_and_no_seat_has_the_colour_of_errors)
{
    open_party(MAX_PARTY, SMALL_MAP);
    fixture->canvas.colours = 256;
    screen_fixture_go_to(fixture, 0, 4);
    for (int32_t seat = 0; seat < MAX_PARTY; seat++) {
        put_captain(seat, 1 + seat, 3, false);
        struct pen pen = screen_fixture_glyphs(fixture, 1 + seat, 3)->pen;
        ck_assert(pen.ink == COLOUR_WHITE && (pen.style & PEN_REVERSE) != 0);
        ck_assert_int_ne(colour_look(seat_colour(seat).ink, false).as_paper, ANSI_RED);
    }
    close_party();
}

TEST(a_friends_cursor_and_pointing_hide_no_tower)
{
    open_party(2, SMALL_MAP);
    friend_builds(3, 3);
    friend_does(1, COMMAND_BUILD, "arrow", 4, 2);
    screen_fixture_go_to(fixture, 8, 4);
    screen_fixture_catch_up(fixture);
    status.cursors[1] = (struct seat_cursor){.is_shown = true, .at = {3, 3}};
    ck_assert_str_eq(cell(3, 3), "[A");
    status.cursors[1] = (struct seat_cursor){.point_count = 1, .pointed_at = {4, 3}};
    look();
    screen_fixture_run(fixture, 20);
    ck_assert_str_eq(screen_fixture_cells(fixture, 3, 3, 3), "A.  <=");
    ck_assert_str_eq(cell(4, 2), "A.");
    ck_assert_contains(screen_fixture_cells(fixture, 2, 4, 5), "south");
    close_party();
}

TEST(a_large_island_starts_with_a_spawn_and_the_towers_names_in_view)
{
    struct buffer rows = {0};
    buffer_printf(&rows, "S" WIDE_ROW "B");
    for (int32_t y = 0; y < 30; y++) {
        buffer_printf(&rows, "|." WIDE_ROW ".");
    }
    open_party(4, buffer_text(&rows));
    ck_assert_contains(look(), "1 A Arrow");
    ck_assert(viewport_shows(&fixture->screen->viewport, (struct point){0, 0}));
    buffer_free(&rows);
    close_party();
}

TEST(a_spectator_is_told_whose_purse_the_top_bar_shows)
{
    open_table(seats_coop(2), SMALL_MAP, GAME_WATCHED);
    ck_assert_contains(look(), "north's");
    game_screen_set_seat(fixture->screen, 1);
    ck_assert_contains(look(), "south's");
    close_party();
}
