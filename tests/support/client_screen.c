#include "support/client_screen.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "support/screen_fixture.h"

struct client_screen *client_screen_new(struct network *network, const char *name,
                                        enum join_role role)
{
    struct client_screen *player = memory_new(1, sizeof *player);
    struct client_options options = {.name = name, .role = role};
    settings_init(&player->settings);
    match_client_init(&player->match, (struct match_view){.settings = &player->settings}, &options);
    player->network = network;
    player->endpoint = network_add_client(network, options);
    player->client = player->endpoint->client;
    canvas_resize(&player->canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    return player;
}

struct client_screen *client_screen_join(struct network *network, const char *name,
                                         enum join_role role)
{
    struct client_screen *player = client_screen_new(network, name, role);
    NETWORK_AWAIT(network, client_setup(player->client) != NULL);
    client_screen_show(player);
    return player;
}

static void forget_game(struct client_screen *player)
{
    if (player->game != NULL) {
        game_screen_free(player->game);
        player->game = NULL;
    }
    frame_free(&player->frame);
}

void client_screen_free(struct client_screen *player)
{
    forget_game(player);
    match_client_free(&player->match);
    canvas_free(&player->canvas);
    buffer_free(&player->text);
    free(player);
}

static void pass_requests(struct client_screen *player, struct versus_request request)
{
    match_client_pass(&player->match, player->client, request);
    for (struct game_request asked;
         player->game != NULL && game_screen_next_request(player->game, &asked);) {
        match_client_pass_game(player->client, &asked);
    }
    if (match_client_wants_next_lobby(&player->match)) {
        forget_game(player);
        match_client_enter_next_lobby(&player->match, player->client);
    }
}

void client_screen_show(struct client_screen *player)
{
    struct match_client *match = &player->match;
    if (match_client_read(match, player->client, &player->frame)) {
        if (player->game == NULL) {
            player->game = game_screen_new(match_client_game_kind(match), &player->settings);
        }
        game_screen_set_seat(player->game, int_max(match->status.seat, 0));
        game_screen_show(player->game, &player->frame);
        match->screen.game = player->game;
    }
    struct focus_change change = match_client_refresh(match);
    player->change = change.what != NULL ? change : player->change;
    pass_requests(player, (struct versus_request){0});
    canvas_clear(&player->canvas);
    versus_screen_draw(&match->screen, &player->canvas);
}

const char *client_screen_look(struct client_screen *player, int duration_ms)
{
    network_run_ms(player->network, duration_ms);
    client_screen_show(player);
    buffer_truncate(&player->text, 0);
    canvas_to_text(&player->canvas, &player->text);
    return buffer_text(&player->text);
}

enum versus_request_kind client_screen_press(struct client_screen *player, struct key key)
{
    struct versus_request request = versus_screen_press(&player->match.screen, key);
    pass_requests(player, request);
    return request.kind;
}

void client_screen_type(struct client_screen *player, const char *keys)
{
    for (; *keys != '\0'; keys++) {
        client_screen_press(player, screen_fixture_key_of(*keys));
    }
    client_screen_show(player);
}
