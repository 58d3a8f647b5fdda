/* The screens of teams and co-op, of absences and of rematches, on the seeded network. */
#include <string.h>

#include "base/text.h"
#include "support/client_screen.h"
#include "support/harness.h"
#include "support/screen_fixture.h"
#include "support/shipped_content.h"
#include "view/versus/rated.h"

enum {
    COOP = 1, /* as a number of teams */
};

/* Ada has the first seat and Bo the second, and idle bots have the last. */
struct table {
    struct content_loader loader;
    struct network *network;
    struct client_screen *ada;
    struct client_screen *bo;
};

static void open_table(struct table *table, int seats, int teams, int bots)
{
    table->loader = shipped_content_with("{}");
    struct network_plan plan = network_plan(&table->loader, seats, bots);
    plan.setup.seats = teams == COOP ? seats_coop(seats) : seats_teams(seats, teams);
    plan.bot_name = "idle";
    plan.offers_rematch = true;
    plan.is_resumable = true;
    table->network = network_new(plan);
    table->ada = client_screen_join(table->network, "Ada", JOIN_AS_ANY);
    table->bo = client_screen_join(table->network, "Bo", JOIN_AS_ANY);
}

static void start_match(struct table *table)
{
    client_screen_type(table->ada, "B\n");
    client_screen_type(table->bo, "\n");
    network_await_boards(table->network);
    client_screen_show(table->ada);
    client_screen_show(table->bo);
}

static void close_table(struct table *table)
{
    client_screen_free(table->ada);
    client_screen_free(table->bo);
    network_free(table->network);
    content_loader_free(&table->loader);
}

/* Runs the network until the screen has the text. */
#define AWAIT_TEXT(player, wanted) \
    NETWORK_AWAIT((player)->network, strstr(client_screen_look((player), 50), (wanted)) != NULL)

static void assert_lacks(const char *text, const char *unwanted)
{
    ck_assert_msg(strstr(text, unwanted) == NULL, "\"%s\" is in:\n%s", unwanted, text);
}

/* Of two against two, Ada and Bo are the Blue team. */
static void start_as_teammates(struct table *table)
{
    open_table(table, 4, 2, 0);
    client_screen_type(table->bo, "m");
    NETWORK_AWAIT(table->network, client_status(table->bo->client)->seat == 2);
    client_screen_show(table->bo);
    start_match(table);
}

/* On the host alone, so the board's replica needs a resync. */
static void leave_one_life(const struct table *table, int seat)
{
    struct purse *purses = host_match(table->network->host)->boards[seat]->state.purses;
    for (int i = 0; i < table->network->setup.seats.purse_count; i++) {
        purses[i].amounts[LIVES] = 1;
    }
}

static void lose_together(const struct table *table)
{
    leave_one_life(table, 0);
    client_screen_type(table->ada, "n");
    client_screen_type(table->bo, "n");
    NETWORK_AWAIT(table->network, client_status_has_ended(client_status(table->ada->client)));
}

TEST_EACH(sixteen_in_teams_fit_every_list, 3)
{
    struct table table;
    int teams = 2 << row;
    open_table(&table, MAX_SEATS, teams, MAX_SEATS - 2);
    const char *lobby = client_screen_look(table.ada, 100);
    ck_assert_contains(lobby, row == 0   ? "8 against 8"
                              : row == 1 ? "4 teams of 4"
                                         : "8 teams of 2");
    ck_assert_contains(lobby, "Yellow team");
    ck_assert_contains(lobby, "the last team with a base wins");
    for (int page = 0; page < 4; page++) {
        if (page == 1) {
            start_match(&table);
            client_screen_type(table.ada, "S");
        } else if (page == 2) {
            client_screen_type(table.ada, "Sf");
        } else if (page == 3) {
            host_stop(table.network->host);
        }
        const char *text = client_screen_look(table.ada, 200);
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            ck_assert_contains(text, client_status(table.ada->client)->lobby.seats[seat].name);
        }
    }
    close_table(&table);
}

TEST(a_line_goes_to_the_team_unless_tab_says_everyone)
{
    struct table table;
    open_table(&table, 4, 2, 2);
    start_match(&table);
    client_screen_type(table.ada, "/rush now");
    ck_assert_contains(client_screen_look(table.ada, 0), "To your team: rush now");
    client_screen_type(table.ada, "\n/\tgood luck");
    ck_assert_contains(client_screen_look(table.ada, 0), "To everyone: good luck");
    client_screen_type(table.ada, "\n");
    ck_assert_contains(client_screen_look(table.ada, 200), "Ada (team): rush now");
    client_screen_type(table.bo, "/");
    ck_assert_contains(client_screen_look(table.bo, 0), "Ada: good luck");
    assert_lacks(buffer_text(&table.bo->text), "rush");
    close_table(&table);
}

TEST(a_teammate_sees_the_whole_board_even_after_falling)
{
    struct table table;
    start_as_teammates(&table);
    client_screen_type(table.bo, "1\n\033");
    client_screen_type(table.ada, "T");
    char gold[32];
    text_format(gold, sizeof gold, "Gold %d", game_screen_purse(table.bo->game)->amounts[GOLD]);
    AWAIT_TEXT(table.ada, gold);
    client_screen_type(table.ada, "p\t");
    ck_assert_contains(client_screen_look(table.ada, 100), "Arrow");
    ck_assert(!game_screen_pace(table.ada->match.screen.friend_game).paused);
    client_screen_type(table.ada, "\033");
    assert_lacks(client_screen_look(table.ada, 0), gold);
    client_screen_type(table.ada, "TG\n");
    AWAIT_TEXT(table.bo, "Ada gave you $");

    leave_one_life(&table, 0);
    NETWORK_AWAIT(table.network, client_status(table.ada->client)->scores.seats[0].fell_tick > 0);
    ck_assert_contains(client_screen_look(table.ada, 0), "Your team plays on");
    client_screen_type(table.ada, "\033");
    AWAIT_TEXT(table.ada, "T teammate");
    ck_assert_int_eq(game_screen_board(table.ada->match.screen.friend_game)->towers.count, 1);

    leave_one_life(&table, 1);
    leave_one_life(&table, 3);
    NETWORK_AWAIT(table.network, client_status_has_ended(client_status(table.ada->client)));
    ck_assert_contains(client_screen_look(table.ada, 0), "Your team wins");
    ck_assert_contains(buffer_text(&table.ada->text), "1st Blue   Ada");
    close_table(&table);
}

TEST(the_commander_chosen_in_the_lobby_is_played_on_a_screen_without_rivals)
{
    struct table table;
    open_table(&table, 2, COOP, 0);
    const struct commander *commanders = table.loader.content.commanders;
    ck_assert_contains(client_screen_look(table.bo, 100), commanders[1].label.name);
    client_screen_type(table.bo, "l");
    ck_assert_contains(client_screen_look(table.bo, 0), commanders[2].label.name);
    ck_assert_contains(buffer_text(&table.bo->text), "Beat wave");
    start_match(&table);
    client_screen_type(table.bo, "f/over here\n");
    ck_assert_contains(client_screen_look(table.ada, 300), "Bo: over here");
    assert_lacks(client_screen_look(table.bo, 0), "PULSE");
    assert_lacks(buffer_text(&table.bo->text), "WATCHING");
    client_screen_type(table.ada, "S");
    ck_assert_contains(client_screen_look(table.ada, 0), commanders[2].label.name);
    client_screen_type(table.ada, "S");
    assert_lacks(client_screen_look(table.ada, 11000), "over here");
    close_table(&table);
}

TEST(a_spectator_queues_sees_the_shared_board_and_enters_the_next_lobby)
{
    struct table table;
    open_table(&table, 2, COOP, 0);
    struct client_screen *cy = client_screen_join(table.network, "Cy", JOIN_AS_ANY);
    AWAIT_TEXT(cy, "You are 1st of 1 in the queue");
    start_match(&table);
    client_screen_type(table.ada, "1\n");
    AWAIT_TEXT(cy, "v overlay");
    client_screen_type(cy, "1l\n");
    client_screen_look(cy, 300);
    ck_assert_int_eq(game_screen_board(cy->game)->towers.count, 1);

    /* Whoever waits for a seat enters the next lobby without a key. */
    lose_together(&table);
    AWAIT_TEXT(cy, "LOBBY");
    client_screen_free(cy);
    close_table(&table);
}

TEST(a_slow_link_shows_progress_and_an_unready_player_a_countdown)
{
    struct table table;
    open_table(&table, 3, COOP, 0);
    table.network->faults.down_bytes_per_s = 50000;
    struct client_screen *cy = client_screen_new(table.network, "Cy", JOIN_AS_ANY);
    NETWORK_AWAIT(table.network, client_status(cy->client)->loaded_pct >= 50);
    ck_assert_contains(client_screen_look(cy, 0), "Fetching the game: 5");
    client_screen_type(table.ada, "\n");
    client_screen_type(table.bo, "\n");
    AWAIT_TEXT(cy, "The match starts in 59 s");
    client_screen_free(cy);
    close_table(&table);
}

TEST(a_restarted_host_says_whom_it_waits_for)
{
    struct table table;
    open_table(&table, 2, COOP, 0);
    start_match(&table);
    network_run_ms(table.network, 1000);
    network_kill_host(table.network);
    table.bo->endpoint->is_mute = true;
    AWAIT_TEXT(table.ada, "Calling it again");
    table.ada->match.screen.match_view.ssh_failure = "Permission denied.";
    ck_assert_contains(client_screen_look(table.ada, 0), "ssh failed: \"Permission denied.\"");
    network_resume_host(table.network);
    AWAIT_TEXT(table.ada, "The host has restarted");
    ck_assert_contains(buffer_text(&table.ada->text), "Bo to");
    table.bo->endpoint->is_mute = false;
    NETWORK_AWAIT(table.network, !client_status(table.ada->client)->waits.is_paused);
    assert_lacks(client_screen_look(table.ada, 0), "PAUSED");
    close_table(&table);
}

TEST(a_lost_co_op_game_shows_its_cause_the_captains_and_how_long_a_quitter_was_away)
{
    struct table table;
    open_table(&table, 2, COOP, 0);
    start_match(&table);
    host_match(table.network->host)->boards[0]->state.purses[1].amounts[GOLD] = 0;
    network_drop(table.network, table.bo->endpoint);
    NETWORK_AWAIT(table.network, match_has_quit(host_match(table.network->host), 1));
    struct member *members = host_match(table.network->host)->boards[0]->state.party.members;
    members[0].revive_count = 3;
    members[1].chest_count = 2;
    leave_one_life(&table, 0);
    client_screen_look(table.ada, 2000);
    client_screen_type(table.ada, "n");
    AWAIT_TEXT(table.ada, "RESULT");
    const char *text = buffer_text(&table.ada->text);
    ck_assert_contains(text, "Worst enemy: ");
    ck_assert_contains(text, "quit, away 0:");
    ck_assert_contains(text, "REVIVES  Ada 3");
    ck_assert_contains(text, "CHESTS   Bo 2");
    close_table(&table);
}

TEST(a_pause_shows_who_has_voted)
{
    struct table table;
    open_table(&table, 2, COOP, 0);
    start_match(&table);
    client_screen_type(table.ada, "p");
    ck_assert_contains(client_screen_look(table.bo, 200), "Ada votes to pause (1 of 2). p agrees.");
    ck_assert_contains(client_screen_look(table.ada, 0), "p withdraws.");
    client_screen_type(table.bo, "p");
    ck_assert_contains(client_screen_look(table.bo, 200), "PAUSED. p votes to play on.");
    close_table(&table);
}

TEST(an_absence_shows_at_each_stage_and_in_the_result)
{
    struct table table;
    open_table(&table, 2, 2, 0);
    start_match(&table);
    network_cut(table.network, table.bo->endpoint, false);
    ck_assert_contains(client_screen_look(table.ada, 1000), "Nothing is coming from Bo.");
    ck_assert_contains(client_screen_look(table.bo, 0), "Nothing is coming from the host.");
    table.bo->endpoint->is_mute = true;
    AWAIT_TEXT(table.ada, "Bo is away. A stand-in starts in 1 s.");
    assert_lacks(client_screen_look(table.ada, 2000), "Bo is away. A stand-in starts in");

    table.bo->endpoint->is_mute = false;
    AWAIT_TEXT(table.bo, "WHILE YOU WERE AWAY");
    client_screen_type(table.bo, "1\n");
    ck_assert_contains(client_screen_look(table.bo, 0), "| You were away for 0:");
    client_screen_type(table.bo, "\033");
    assert_lacks(client_screen_look(table.bo, 0), "WHILE YOU WERE AWAY");
    host_stop(table.network->host);
    AWAIT_TEXT(table.ada, "RESULT");
    ck_assert_contains(buffer_text(&table.ada->text), "away 0:");
    close_table(&table);
}

/* Under a sanitizer this also shows that no screen keeps anything of the first game. */
TEST_EACH(a_rematch_keeps_the_lobby_and_starts_on_a_fresh_screen, 2)
{
    struct table table;
    if (row == 0) {
        start_as_teammates(&table);
    } else {
        open_table(&table, 2, COOP, 0);
        start_match(&table);
    }
    client_screen_type(table.bo, "1\n\033");
    client_screen_type(table.ada, "T");
    client_screen_look(table.ada, 300);
    if (row == 0) {
        leave_one_life(&table, 2);
    }
    lose_together(&table);
    AWAIT_TEXT(table.ada, "R rematch");
    ck_assert_contains(buffer_text(&table.ada->text), "Bo has joined");
    client_screen_type(table.ada, "/again?\nR");
    AWAIT_TEXT(table.bo, "For a rematch: Ada. The next lobby opens in");
    ck_assert_contains(buffer_text(&table.bo->text), "Ada: again?");
    ck_assert_contains(buffer_text(&table.bo->text),
                       row == 0 ? "The Yellow team wins" : "base fell in wave");

    /* Whoever has not asked stays on the page until they do. */
    AWAIT_TEXT(table.ada, "LOBBY");
    ck_assert_contains(client_screen_look(table.bo, 0), "The next lobby is open.");
    client_screen_type(table.bo, "R");
    AWAIT_TEXT(table.bo, "LOBBY");
    ck_assert_contains(buffer_text(&table.bo->text), "Ada: again?");
    assert_lacks(client_screen_look(table.ada, 0), "has joined");
    ck_assert_ptr_null(table.bo->game);
    start_match(&table);
    ck_assert_contains(client_screen_look(table.bo, 100), "Wave 0");
    ck_assert_int_eq(game_screen_board(table.bo->game)->towers.count, 0);
    close_table(&table);
}

TEST(resigning_takes_a_second_yes_and_loses_at_once)
{
    struct table table;
    open_table(&table, 2, 2, 0);
    start_match(&table);
    client_screen_type(table.ada, "q");
    ck_assert_contains(client_screen_look(table.ada, 0), "y leave  Esc stay  r resign");
    client_screen_type(table.ada, "cqrr");
    assert_lacks(client_screen_look(table.ada, 500), "RESULT");
    client_screen_type(table.ada, "qr");
    ck_assert_contains(client_screen_look(table.ada, 0), "you lose the match");
    client_screen_type(table.ada, "y");
    ck_assert_contains(client_screen_look(table.ada, 500), "Bo wins the match.");
    ck_assert_contains(buffer_text(&table.ada->text), "fell 0:00");
    close_table(&table);
}

TEST(co_op_has_no_resigning)
{
    struct table table;
    open_table(&table, 2, COOP, 0);
    start_match(&table);
    client_screen_type(table.ada, "q");
    assert_lacks(client_screen_look(table.ada, 0), "resign");
    client_screen_type(table.ada, "r");
    assert_lacks(client_screen_look(table.ada, 0), "RESIGN");
    close_table(&table);
}

TEST(the_win_can_be_claimed_once_a_stand_in_has_the_only_rival_seat)
{
    struct table table;
    open_table(&table, 2, 2, 0);
    start_match(&table);
    network_drop(table.network, table.bo->endpoint);
    AWAIT_TEXT(table.ada, "Bo is away");
    client_screen_type(table.ada, "qc");
    AWAIT_TEXT(table.ada, "Bo has quit. To claim the win: q, then c.");
    client_screen_type(table.ada, "qc");
    const char *text = client_screen_look(table.ada, 500);
    ck_assert_contains(text, "You win the match. Bo had quit.");
    ck_assert_contains(text, "left early");
    assert_lacks(text, "fell");
    ck_assert_int_eq(match_winners(host_match(table.network->host)), 1);

    assert_lacks(text, "no rematch or chat");
    network_kill_host(table.network);
    AWAIT_TEXT(table.ada, "The host has closed, so there is no rematch or chat.");
    close_table(&table);
}

TEST(no_win_is_offered_while_somebody_else_would_play_on)
{
    struct table table;
    open_table(&table, 3, 3, 1);
    start_match(&table);
    network_drop(table.network, table.bo->endpoint);
    NETWORK_AWAIT(table.network, match_has_quit(host_match(table.network->host), 1));
    assert_lacks(client_screen_look(table.ada, 200), "claim");

    /* The third seat is made a stand-in's too, and then the first of them falls. */
    struct match_view *view = &table.ada->match.screen.match_view;
    struct client_status *status = &table.ada->match.status;
    status->lobby.seats[2].controller = CONTROLLER_STAND_IN;
    ck_assert_int_eq(match_view_beaten_quitters(view), 0);
    status->scores.seats[1].fell_tick = 1;
    ck_assert_int_eq(match_view_beaten_quitters(view), 1 << 2);
    close_table(&table);
}

/* As last shown, but in a room of a server. */
static const char *look_in_room(struct client_screen *player, const struct hall_status *hall)
{
    struct match_view *view = &player->match.screen.match_view;
    text_copy(player->match.status.room.name, ROSTER_NAME_BYTES, "dusk");
    view->hall = hall;
    rated_note_players(&view->rating, view);
    canvas_clear(&player->canvas);
    versus_screen_draw(&player->match.screen, &player->canvas);
    buffer_truncate(&player->text, 0);
    canvas_to_text(&player->canvas, &player->text);
    return buffer_text(&player->text);
}

TEST(the_lobby_of_a_server_says_whether_the_match_is_rated_and_why_not)
{
    struct table table;
    open_table(&table, 2, 2, 0);
    assert_lacks(client_screen_look(table.ada, 100), "ated");
    struct hall_person people[] = {{"Ada", .kind = PERSON_MEMBER}, {"Bo", .kind = PERSON_MEMBER}};
    struct hall_status hall = {.people = people, .person_count = 1};
    table.ada->match.screen.match_view.address = "far:1";
    ck_assert_contains(look_in_room(table.ada, NULL), "Not rated: you are a visitor");
    table.ada->match.screen.match_view.address = NULL;
    ck_assert_contains(look_in_room(table.ada, &hall), "Rated, unless a bot");
    hall.person_count = 2;
    ck_assert_contains(look_in_room(table.ada, &hall), "This match is rated.");
    people[1].kind = PERSON_GUEST;
    ck_assert_contains(look_in_room(table.ada, &hall), "Not rated: Bo is a guest");
    table.ada->match.status.lobby.seats[1].controller = CONTROLLER_BOT;
    ck_assert_contains(look_in_room(table.ada, &hall), "Not rated: a bot has a seat.");
    table.ada->match.status.connection = CONNECTION_RECONNECTING;
    ck_assert_contains(look_in_room(table.ada, &hall), "Calling the server again");
    close_table(&table);
}

TEST(the_longest_name_keeps_clear_of_its_lives)
{
    struct table table;
    open_table(&table, 2, 2, 0);
    start_match(&table);
    client_screen_look(table.ada, 200);
    text_copy(table.ada->match.status.lobby.seats[1].name, ROSTER_NAME_BYTES, "WWWWWWWWWWWWWWWW");
    ck_assert_contains(look_in_room(table.ada, NULL), "W 20");
    close_table(&table);
}
