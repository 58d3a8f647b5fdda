/* The screens of a match, on a real client of the seeded network. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/harness.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "view/versus/screen.h"

struct client_screen {
    struct content_loader loader;
    struct network *network;
    struct client *client;
    struct settings settings;
    struct frame observer;
    struct frame frame;
    struct public_board rival;
    struct game_screen *game;
    struct versus_screen screen;
    struct canvas canvas;
    struct buffer text;
};

static void show(struct client_screen *seat)
{
    struct client *client = seat->client;
    seat->screen.match_view.setup = client_setup(client);
    seat->screen.match_view.content = client_content(client);
    if (client_rival(client) != NULL) {
        public_board_copy(&seat->rival, client_rival(client));
    }
    if (client_board(client) != NULL) {
        seat->observer.notes = client_notes(client);
        frame_publish(&seat->frame, &seat->observer, client_board(client));
        game_screen_show(seat->game, &seat->frame);
        seat->screen.game = seat->game;
    }
    versus_screen_refresh(&seat->screen);
    client_watch(client, seat->screen.rival.seat, rival_area(&seat->screen.rival));
    canvas_clear(&seat->canvas);
    versus_screen_draw(&seat->screen, &seat->canvas);
}

static const char *look_after(struct client_screen *seat, int duration_ms)
{
    network_run_ms(seat->network, duration_ms);
    show(seat);
    buffer_truncate(&seat->text, 0);
    canvas_to_text(&seat->canvas, &seat->text);
    return buffer_text(&seat->text);
}

static struct client_screen *sit(struct network_plan plan, const char *overlay, enum join_role role)
{
    struct client_screen *seat = memory_new(1, sizeof *seat);
    seat->loader = shipped_content_with(overlay);
    plan.loader = &seat->loader;
    seat->network = network_new(plan);
    struct client_options options = {.name = "Ada", .role = role, .frame = &seat->observer};
    seat->client = network_add_client(seat->network, options)->client;
    settings_init(&seat->settings);
    seat->game = game_screen_new(GAME_VERSUS, &seat->settings);
    struct match_view match_view = {&seat->settings, client_status(seat->client),
                                    .rival = &seat->rival};
    versus_screen_init(&seat->screen, match_view, NONE);
    canvas_resize(&seat->canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    ck_assert_contains(look_after(seat, 0), "Calling the host");
    NETWORK_AWAIT(seat->network, client_setup(seat->client) != NULL);
    show(seat);
    return seat;
}

static void leave(struct client_screen *seat)
{
    game_screen_free(seat->game);
    frame_free(&seat->frame);
    frame_free(&seat->observer);
    public_board_free(&seat->rival);
    canvas_free(&seat->canvas);
    buffer_free(&seat->text);
    network_free(seat->network);
    content_loader_free(&seat->loader);
    free(seat);
}

static void press(struct client_screen *seat, struct key key)
{
    struct versus_request request = versus_screen_press(&seat->screen, key);
    if (request.kind == VERSUS_REQUEST_READY) {
        client_set_ready(seat->client, request.yes);
    } else if (request.kind == VERSUS_REQUEST_SAY) {
        client_say(seat->client, request.text);
    } else if (request.kind == VERSUS_REQUEST_REMOVE) {
        client_remove(seat->client, request.text);
    }
    for (struct game_request asked; game_screen_next_request(seat->game, &asked);) {
        if (asked.kind == GAME_REQUEST_COMMAND) {
            client_command(seat->client, &asked.command);
        }
    }
}

static void type(struct client_screen *seat, const char *keys)
{
    for (; *keys != '\0'; keys++) {
        press(seat, (struct key){.code = *keys == '\n'     ? INPUT_ENTER
                                         : *keys == '\033' ? INPUT_ESCAPE
                                                           : (uint32_t)*keys});
    }
    show(seat);
}

static struct client_screen *start(int seats, int delay_ms, const char *overlay)
{
    struct network_plan plan = network_plan(NULL, seats, seats - 1);
    plan.faults.delay_ms = delay_ms;
    plan.bot_name = seats > 2 ? "idle" : "simple";
    struct client_screen *seat = sit(plan, overlay, JOIN_AS_SEAT);
    type(seat, "\n");
    network_await_boards(seat->network);
    show(seat);
    return seat;
}

TEST(sixteen_rows_fit_the_lobby_the_scoreboard_the_side_panel_and_the_result)
{
    struct client_screen *seat =
        sit(network_plan(NULL, MAX_SEATS, MAX_SEATS - 1), "{}", JOIN_AS_SEAT);
    const char *keys[] = {"", "\n", "S", "Sf"};
    for (int page = 0; page <= COUNT_OF(keys); page++) {
        if (page < COUNT_OF(keys)) {
            type(seat, keys[page]);
        } else {
            host_stop(seat->network->host);
        }
        const char *text = look_after(seat, 300);
        for (int i = 0; page != 1 && i < MAX_SEATS; i++) {
            ck_assert_contains(text, host_lobby(seat->network->host)->seats[i].name);
        }
    }
    ck_assert_contains(buffer_text(&seat->text), "stopped before it was decided");
    leave(seat);
}

TEST(a_build_is_a_ghost_until_the_host_confirms_it)
{
    struct client_screen *seat = start(2, 200, "{}");
    seat->canvas.colours = 256;
    type(seat, "1\n\033");
    const struct board *hoped = game_screen_board(seat->game);
    ck_assert_int_eq(hoped->towers.count, 1);
    type(seat, "HH");
    look_after(seat, 100);
    ck_assert_int_eq(client_board(seat->client)->towers.count, 0);
    struct glyph *before = memory_duplicate(seat->canvas.glyphs, (size_t)80 * 24, sizeof *before);
    look_after(seat, 500);
    ck_assert_int_eq(client_board(seat->client)->towers.count, 1);
    int changed_rows = 0;
    for (int y = 1; y <= 20; y++) {
        bool changed = false;
        for (int x = 0; x < 60; x++) {
            changed |= !glyph_equal(before[80 * y + x], *canvas_at(&seat->canvas, x, y));
        }
        changed_rows += changed;
    }
    ck_assert_int_eq(changed_rows, 1);
    free(before);
    leave(seat);
}

TEST(a_send_raises_the_income_and_is_shown_as_bought)
{
    struct client_screen *seat = start(2, 0, "{'rules':{'versus':{'income_gold':500}}}");
    int income_gold = 500 + seat->loader.content.sends[0].income_gold;
    type(seat, "s1");
    ck_assert_contains(look_after(seat, 100), "SEND TO Bastion");
    ck_assert_int_eq(client_status(seat->client)->scores.held_sends[0], 1);
    ck_assert_int_eq(host_match(seat->network->host)->boards[0]->state.versus.income_gold,
                     income_gold);
    leave(seat);
}

TEST(one_key_shows_a_rival_and_a_fallen_player_goes_on_watching)
{
    struct client_screen *seat = start(3, 0, "{}");
    type(seat, "f");
    ck_assert_contains(look_after(seat, 200), "WATCHING");
    ck_assert_contains(buffer_text(&seat->text), "@@");
    ck_assert_int_eq(seat->rival.seat, client_status(seat->client)->scores.target);
    type(seat, "\033");
    ck_assert_contains(look_after(seat, 0), "PULSE");

    host_match(seat->network->host)->boards[0]->state.purses[0].amounts[LIVES] = 1;
    NETWORK_AWAIT(seat->network, client_status(seat->client)->scores.seats[0].place > 0);
    ck_assert_contains(look_after(seat, 0), "YOUR BASE HAS FALLEN");
    type(seat, "\033");
    ck_assert_contains(look_after(seat, 0), "WATCHING Bastion");
    network_finish(seat->network);
    ck_assert_contains(look_after(seat, 0), "You came 3rd of 3. Bastion shares first place.");
    leave(seat);
}

TEST(a_winner_is_never_told_of_a_fall)
{
    struct client_screen *seat = start(2, 0, "{}");
    struct client_status early = *client_status(seat->client);
    early.scores.seats[0].place = 1; /* as it is while FINISHED waits behind a view */
    seat->screen.match_view.status = &early;
    ck_assert_ptr_null(strstr(look_after(seat, 0), "HAS FALLEN"));
    leave(seat);
}

TEST(the_leader_removes_the_player_that_is_pointed_at)
{
    struct client_screen *seat = sit(network_plan(NULL, 3, 0), "{}", JOIN_AS_SEAT);
    const struct client *bo =
        network_add_client(seat->network, (struct client_options){.name = "Bo"})->client;
    look_after(seat, 500);
    type(seat, "Xj");
    ck_assert_contains(look_after(seat, 500), "X remove player");
    type(seat, "X");
    ck_assert_contains(look_after(seat, 500), "Ada removes Bo.");
    ck_assert_int_eq(client_dismissal(bo), DISMISSAL_REMOVED);
    leave(seat);
}

TEST_EACH(random_keys_at_any_size_upset_neither_screen_nor_match, 4)
{
    static const uint32_t codes[] = {
        INPUT_ENTER, INPUT_ENTER,     INPUT_ESCAPE, INPUT_ESCAPE, INPUT_UP, INPUT_DOWN, INPUT_LEFT,
        INPUT_RIGHT, INPUT_BACKSPACE, INPUT_CLICK,  INPUT_END,    'f',      's',        'S',
        '1',         0x4E2D};
    struct network_plan plan = network_plan(NULL, 3, row == 0 ? 3 : 2);
    plan.setup.mode = row % 2 == 0 ? MODE_MAZE : MODE_TILES;
    plan.setup.world = row == 3 ? WORLD_WIDE : WORLD_STANDARD;
    plan.faults = (struct network_faults){.delay_ms = 30, .cut_every_ms = 9000};
    struct client_screen *seat =
        sit(plan, network_short_match, row == 0 ? JOIN_AS_SPECTATE : JOIN_AS_SEAT);
    struct random random = {row};
    while (!client_status_has_ended(client_status(seat->client))) {
        struct key key = {codes[random_below(&random, COUNT_OF(codes))], {0, 0}};
        key.code =
            random_chance(&random, 50) ? key.code : (uint32_t)random_between(&random, ' ', '~');
        key.at.x = random_below(&random, 80);
        key.at.y = random_below(&random, 24);
        press(seat, key);
        if (random_chance(&random, 5)) {
            int columns = random_between(&random, 1, 200);
            canvas_resize(&seat->canvas, columns, random_between(&random, 1, 60));
        }
        network_run_ms(seat->network, 25);
        show(seat);
    }
    ck_assert_int_eq(client_status(seat->client)->resyncs, 0);
    ck_assert_int_gt(client_status(seat->client)->tick, 100);
    leave(seat);
}

TEST(a_watcher_sees_a_fall_and_then_moves_on)
{
    struct network_plan plan = network_plan(NULL, 3, 3);
    plan.bot_name = "idle";
    struct client_screen *seat = sit(plan, "{}", JOIN_AS_SPECTATE);
    ck_assert_contains(look_after(seat, 200), "WATCHING Abatis");
    host_match(seat->network->host)->boards[0]->state.purses[0].amounts[LIVES] = 1;
    NETWORK_AWAIT(seat->network, client_status(seat->client)->scores.seats[0].place > 0);
    ck_assert_contains(look_after(seat, 1000), "WATCHING Abatis   fell at");
    ck_assert_contains(look_after(seat, 2500), "WATCHING Bastion");
    type(seat, "S\n");
    ck_assert_contains(look_after(seat, 200), "WATCHING Abatis");
    leave(seat);
}
