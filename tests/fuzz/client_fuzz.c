/*
 * Any bytes to a client that has its board, or if the first is odd as a view of a rival. Whatever
 * it accepts must then be safe to draw.
 */
#include "fuzz/fuzz.h"
#include "net/view.h"
#include "support/network.h"
#include "support/shipped_content.h"
#include "view/versus/screen.h"

static const struct buffer *opening(void)
{
    static struct network *network;
    if (network == NULL) {
        network = network_new(network_plan(shipped_catalogue(), 2, 1));
        network_seat_players(network, 1);
        network_await_boards(network);
    }
    return &network->stations[0].heard;
}

static void draw(const struct client *client, const struct public_board *rival)
{
    struct canvas canvas = {0};
    struct versus_screen screen;
    struct scene scene = {.bulletin = client_bulletin(client),
                          .setup = client_setup(client),
                          .content = client_content(client),
                          .rival = rival};
    versus_screen_init(&screen, scene, rival->seat);
    versus_screen_refresh(&screen);
    screen.window = VERSUS_WINDOW_SCORES;
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    versus_screen_draw(&screen, &canvas);
    canvas_free(&canvas);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (length == 0) {
        return 0;
    }
    struct client *client = client_new(&(struct client_options){.host_name = "", .name = ""}, 0);
    struct public_board rival = {0};
    client_advance(client, 0);
    client_receive(client, opening()->bytes, opening()->length, 0);
    if (bytes[0] & 1) {
        struct buffer view = {0};
        buffer_append(&view, bytes + 1, length - 1);
        if (view_read(&view, &rival, client_setup(client), client_content(client))) {
            draw(client, &rival);
        }
        buffer_free(&view);
    } else {
        client_receive(client, bytes + 1, length - 1, 0);
        if (client_bulletin(client)->contact != CONTACT_FAILED) {
            draw(client, client_rival(client) != NULL ? client_rival(client) : &rival);
        }
    }
    public_board_free(&rival);
    client_free(client);
    return 0;
}
