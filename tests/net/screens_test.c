/* The screens of a match, above all of a ring, on a real client of the seeded network. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/client_screen.h"
#include "support/harness.h"
#include "support/screen_fixture.h"
#include "support/shipped_content.h"
#include "view/game/input/keys.h"

static struct content_loader loader;

static struct client_screen *join_match(struct network_plan plan, const char *overlay,
                                        enum join_role role)
{
    loader = shipped_content_with(overlay);
    plan.loader = &loader;
    struct client_screen *player = client_screen_new(network_new(plan), "Ada", role);
    ck_assert_contains(client_screen_look(player, 0), "Calling the host");
    NETWORK_AWAIT(player->network, client_setup(player->client) != NULL);
    client_screen_show(player);
    return player;
}

static void leave(struct client_screen *player)
{
    struct network *network = player->network;
    client_screen_free(player);
    network_free(network);
    content_loader_free(&loader);
}

static struct client_screen *start(int seats, int delay_ms, const char *overlay)
{
    struct network_plan plan = network_plan(NULL, seats, seats - 1);
    plan.faults.delay_ms = delay_ms;
    plan.bot_name = seats > 2 ? "idle" : "simple";
    struct client_screen *player = join_match(plan, overlay, JOIN_AS_SEAT);
    client_screen_type(player, "\n");
    network_await_boards(player->network);
    client_screen_show(player);
    return player;
}

TEST(sixteen_rows_fit_the_lobby_the_scoreboard_the_side_panel_and_the_result)
{
    struct client_screen *player =
        join_match(network_plan(NULL, MAX_SEATS, MAX_SEATS - 1), "{}", JOIN_AS_SEAT);
    const char *keys[] = {"", "\n", "S", "Sf"};
    for (int page = 0; page <= COUNT_OF(keys); page++) {
        if (page < COUNT_OF(keys)) {
            client_screen_type(player, keys[page]);
        } else {
            host_stop(player->network->host);
        }
        const char *text = client_screen_look(player, 300);
        for (int i = 0; page != 1 && i < MAX_SEATS; i++) {
            ck_assert_contains(text, host_lobby(player->network->host)->seats[i].name);
        }
    }
    ck_assert_contains(buffer_text(&player->text), "stopped before it was decided");
    leave(player);
}

TEST(a_build_is_a_ghost_until_the_host_confirms_it)
{
    struct client_screen *player = start(2, 200, "{}");
    player->canvas.colours = 256;
    client_screen_type(player, "1\n\033");
    const struct board *predicted = game_screen_board(player->game);
    ck_assert_int_eq(predicted->towers.count, 1);
    client_screen_type(player, "HH");
    client_screen_look(player, 100);
    ck_assert_int_eq(client_board(player->client)->towers.count, 0);
    struct glyph *before = memory_duplicate(player->canvas.glyphs, (size_t)80 * 24, sizeof *before);
    client_screen_look(player, 500);
    ck_assert_int_eq(client_board(player->client)->towers.count, 1);
    int changed_rows = 0;
    for (int y = 1; y <= 20; y++) {
        bool changed = false;
        for (int x = 0; x < 60; x++) {
            changed |= !glyph_equal(before[80 * y + x], *canvas_at(&player->canvas, x, y));
        }
        changed_rows += changed;
    }
    ck_assert_int_eq(changed_rows, 1);
    free(before);
    leave(player);
}

TEST(a_send_raises_the_income_and_is_shown_as_bought)
{
    struct client_screen *player = start(2, 0, "{'rules':{'versus':{'income_gold':500}}}");
    int income_gold = 500 + loader.content.sends[0].income_gold;
    client_screen_type(player, "s1");
    ck_assert_contains(client_screen_look(player, 100), "SEND TO Bastion");
    ck_assert(screen_cursor_is_at(&player->canvas, ">"));
    ck_assert_int_eq(client_status(player->client)->scores.held_sends[0], 1);
    ck_assert_int_eq(host_match(player->network->host)->boards[0]->state.versus.income_gold,
                     income_gold);
    leave(player);
}

TEST(one_key_shows_a_rival_and_a_fallen_player_goes_on_watching)
{
    struct client_screen *player = start(3, 0, "{}");
    client_screen_type(player, "f");
    ck_assert_contains(client_screen_look(player, 200), "WATCHING");
    ck_assert_contains(buffer_text(&player->text), "@@");
    ck_assert_int_eq(player->match.rival.seat, client_status(player->client)->scores.target);
    client_screen_type(player, "\033");
    ck_assert_contains(client_screen_look(player, 0), "PULSE");

    host_match(player->network->host)->boards[0]->state.purses[0].amounts[LIVES] = 1;
    NETWORK_AWAIT(player->network, client_status(player->client)->scores.seats[0].place > 0);
    ck_assert_contains(client_screen_look(player, 0), "YOUR BASE HAS FALLEN");
    ck_assert(screen_cursor_is_at(&player->canvas, "YOUR BASE HAS FALLEN"));
    client_screen_type(player, "\033");
    ck_assert_contains(client_screen_look(player, 0), "WATCHING Bastion");
    ck_assert(screen_cursor_is_at(&player->canvas, "WATCHING Bastion"));
    network_finish(player->network);
    ck_assert_contains(client_screen_look(player, 0),
                       "You came 3rd of 3. Bastion shares first place.");
    ck_assert(screen_cursor_is_at(&player->canvas, "You came 3rd"));
    leave(player);
}

TEST(a_winner_is_never_told_of_a_fall)
{
    struct client_screen *player = start(2, 0, "{}");
    struct client_status early = *client_status(player->client);
    early.scores.seats[0].place = 1; /* as it is while FINISHED waits behind a view */
    player->match.screen.match_view.status = &early;
    ck_assert_ptr_null(strstr(client_screen_look(player, 0), "HAS FALLEN"));
    leave(player);
}

TEST(the_leader_removes_the_player_that_is_pointed_at)
{
    struct client_screen *player = join_match(network_plan(NULL, 3, 0), "{}", JOIN_AS_SEAT);
    const struct client *bo =
        network_add_client(player->network, (struct client_options){.name = "Bo"})->client;
    client_screen_look(player, 500);
    player->change.what = NULL;
    client_screen_type(player, "Xj");
    ck_assert_contains(client_screen_look(player, 500), "X remove player");
    ck_assert(screen_cursor_is_at(&player->canvas, "> [ ]  Bo"));
    ck_assert_ptr_null(player->change.what);
    client_screen_type(player, "X");
    ck_assert_contains(client_screen_look(player, 500), "Ada removes Bo.");
    ck_assert_int_eq(client_dismissal(bo), DISMISSAL_REMOVED);
    ck_assert_contains(player->change.what, "seat has just changed");
    leave(player);
}

TEST(keys_meant_for_a_match_do_not_leave_its_result)
{
    struct client_screen *player = start(2, 0, "{}");
    client_screen_type(player, "/good ");
    host_stop(player->network->host);
    ck_assert_contains(client_screen_look(player, 300), "stopped before it was decided");
    ck_assert_int_eq(player->change.action, GAME_DROP);
    ck_assert_int_eq(versus_screen_focus(&player->match.screen).field, FOCUS_TEXT);
    ck_assert_int_eq(client_screen_press(player, (struct key){.code = 'q'}), VERSUS_REQUEST_NONE);
    ck_assert_contains(client_screen_look(player, 0), "Say: good q");
    leave(player);
}

TEST(a_send_acts_once_and_a_capital_confirms_leaving)
{
    struct client_screen *player = start(2, 0, "{}");
    client_screen_type(player, "s");
    struct focus focus = versus_screen_focus(&player->match.screen);
    for (const char *key = "0123456789 "; *key != '\0'; key++) {
        ck_assert(!focus_repeats(&focus, NULL, (struct key){.code = (uint32_t)*key}));
    }
    ck_assert(focus_repeats(&focus, NULL, (struct key){.code = INPUT_DOWN}));
    client_screen_type(player, "sq");
    ck_assert_int_eq(client_screen_press(player, (struct key){.code = 'Y'}), VERSUS_REQUEST_LEAVE);
    leave(player);
}

TEST_EACH(random_keys_at_any_size_upset_neither_screen_nor_match, 6)
{
    static const uint32_t codes[] = {INPUT_ENTER,  INPUT_ENTER, INPUT_ESCAPE,
                                     INPUT_ESCAPE, INPUT_UP,    INPUT_DOWN,
                                     INPUT_LEFT,   INPUT_RIGHT, INPUT_BACKSPACE,
                                     INPUT_CLICK,  INPUT_END,   'f',
                                     's',          'S',         'T',
                                     '1',          0x4E2D};
    struct network_plan plan = network_plan(NULL, 3, row == 0 ? 3 : 2);
    if (row >= 4) {
        plan.setup.seats = row == 4 ? seats_teams(4, 2) : seats_coop(4);
        plan.bot_count = 3;
        plan.max_ticks = 400;
    }
    plan.setup.mode = row % 2 == 0 ? MODE_MAZE : MODE_TILES;
    plan.setup.world = row == 3 ? WORLD_WIDE : WORLD_STANDARD;
    plan.faults = (struct network_faults){.delay_ms = 30, .cut_every_ms = 9000};
    struct client_screen *player =
        join_match(plan, network_short_match, row == 0 ? JOIN_AS_SPECTATE : JOIN_AS_SEAT);
    struct random random = {row};
    while (!client_status_has_ended(client_status(player->client))) {
        struct key key = {codes[random_below(&random, COUNT_OF(codes))], {0, 0}};
        key.code =
            random_chance(&random, 50) ? key.code : (uint32_t)random_between(&random, ' ', '~');
        key.at.x = random_below(&random, 80);
        key.at.y = random_below(&random, 24);
        client_screen_press(player, key);
        if (random_chance(&random, 5)) {
            int columns = random_between(&random, 1, 200);
            canvas_resize(&player->canvas, columns, random_between(&random, 1, 60));
        }
        network_run_ms(player->network, 25);
        client_screen_show(player);
    }
    ck_assert_int_eq(client_status(player->client)->resyncs, 0);
    ck_assert_int_gt(client_status(player->client)->tick, 100);
    leave(player);
}

TEST(a_watcher_sees_a_fall_and_then_moves_on)
{
    struct network_plan plan = network_plan(NULL, 3, 3);
    plan.bot_name = "idle";
    struct client_screen *player = join_match(plan, "{}", JOIN_AS_SPECTATE);
    ck_assert_contains(client_screen_look(player, 200), "WATCHING Abatis");
    host_match(player->network->host)->boards[0]->state.purses[0].amounts[LIVES] = 1;
    NETWORK_AWAIT(player->network, client_status(player->client)->scores.seats[0].place > 0);
    ck_assert_contains(client_screen_look(player, 1000), "WATCHING Abatis   fell at");
    ck_assert_contains(client_screen_look(player, 2500), "WATCHING Bastion");
    client_screen_type(player, "S\n");
    ck_assert_contains(client_screen_look(player, 200), "WATCHING Abatis");
    leave(player);
}
