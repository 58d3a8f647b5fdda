/*
 * Any bytes to a client that has its board, or if the first is odd as a view of a rival; the rest
 * of that byte chooses the table of seats. Whatever it accepts must then be safe to draw.
 */
#include "fuzz/fuzz.h"
#include "net/board_view.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "support/versus.h"
#include "view/versus/screen.h"

enum {
    TABLE_COUNT = 3,
};

static const struct endpoint *honest_endpoint(int table)
{
    static struct network *networks[TABLE_COUNT];
    if (networks[table] == NULL) {
        const struct seat_table tables[] = {seats_ring(2), seats_coop(2), seats_teams(4, 2)};
        struct network_plan plan = network_plan(shipped_loader(), 2, tables[table].count - 1);
        plan.setup.seats = tables[table];
        networks[table] = network_new(plan);
        network_seat_players(networks[table], 1);
        struct client *client = networks[table]->endpoints[0].client;
        client_follow(client, 2);
        NETWORK_AWAIT(networks[table], client_status(client)->tick > TICKS_PER_SECOND);
    }
    return &networks[table]->endpoints[0];
}

static void draw(const struct client *client, const struct public_board *rival)
{
    struct canvas canvas = {0};
    struct versus_screen screen;
    struct settings settings;
    settings_init(&settings);
    struct match_view match_view = {.settings = &settings,
                                    .status = client_status(client),
                                    .setup = client_setup(client),
                                    .content = client_content(client),
                                    .rival = rival};
    versus_screen_init(&screen, match_view, rival->seat);
    versus_screen_refresh(&screen);
    screen.window = VERSUS_WINDOW_SCORES;
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    versus_screen_draw(&screen, &canvas);
    canvas_free(&canvas);
}

static void try_view(int table, const uint8_t *bytes, size_t length)
{
    const struct client *client = honest_endpoint(table)->client;
    struct public_board rival = {0};
    struct buffer view = {0};
    buffer_append(&view, bytes, length);
    if (board_view_read(&view, &rival, client_setup(client), client_content(client))) {
        draw(client, &rival);
    }
    buffer_free(&view);
    public_board_free(&rival);
}

/* Loading the game is slow, so a client gets input after input until one of them ends it. */
static void try_messages(int table, const uint8_t *bytes, size_t length)
{
    static struct client *clients[TABLE_COUNT];
    struct client *client = clients[table];
    static const struct public_board no_rival;
    struct buffer input = {0};
    struct message message;
    size_t whole_bytes = 0;
    versus_frame_messages(&input, bytes, length);
    while (message_read(&input, &whole_bytes, &message) == READ_WHOLE) {
    }
    if (client == NULL) {
        const struct buffer *opening = &honest_endpoint(table)->heard;
        client =
            client_new(&(struct client_options){.host_name = "", .name = "", .stays = true}, 0);
        client_advance(client, 0);
        client_receive(client, opening->bytes, opening->length, 0);
    }
    client_receive(client, buffer_text(&input), whole_bytes, 0);
    buffer_free(&input);
    enum connection_state connection = client_status(client)->connection;
    if (whole_bytes > 0 && connection != CONNECTION_FAILED) {
        draw(client, client_rival(client) != NULL ? client_rival(client) : &no_rival);
    }
    client_enter_rematch(client);
    clients[table] = client;
    if (connection != CONNECTION_JOINED) {
        client_free(client);
        clients[table] = NULL;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (length > 0) {
        (bytes[0] & 1 ? try_view : try_messages)(bytes[0] / 2 % TABLE_COUNT, bytes + 1, length - 1);
    }
    return 0;
}
