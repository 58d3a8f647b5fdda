/*
 * Any bytes to a server that has a match running, from a new caller; and the same as a room file.
 * Unless the first byte is 0, a request for a room is made of the next ones, and a hello follows,
 * since a fuzzer would seldom find both.
 */
#include "fuzz/fuzz.h"
#include "runtime/server/room_file.h"
#include "support/server_rig.h"
#include "support/versus.h"

enum {
    LINK = RIG_CONNECTIONS - 1,
    ROOM_LIMIT = 3,
    RUNS_A_SERVER = 100, /* so that its match is young and cheap, and its caller under the limits */
};

static void read_as_room_file(const uint8_t *bytes, size_t length)
{
    struct buffer text = fuzz_seal("redoubt room file 1\n", bytes, length);
    struct room_file file;
    struct error error;
    room_file_read((struct source){"fuzz", text.bytes, text.length}, &file, &error);
    buffer_free(&text);
}

/* A field that is out of range reads as its lowest value, so any bytes make a request. */
static size_t write_greeting(struct buffer *out, const uint8_t *bytes, size_t length)
{
    struct message message = {.kind = MESSAGE_SERVICE};
    struct service_request *request = &message.service;
    request->room.choice = (enum room_choice)(bytes[0] % ROOM_CHOICE_COUNT);
    request->pass.bytes[0] = bytes[0] >> 6;
    struct codec codec = codec_reader(bytes + 1, length - 1);
    code_shown_text(&codec, request->room.name, sizeof request->room.name);
    code_room_game(&codec, &request->room.game);
    message_write(out, &message);
    message = versus_hello((enum join_role)(bytes[0] / ROOM_CHOICE_COUNT % JOIN_AS_COUNT));
    message_write(out, &message);
    return length - codec.left_bytes;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct server_rig *rig;
    static int run_count;
    if (length == 0) {
        return 0;
    }
    read_as_room_file(bytes, length);
    if (run_count++ % RUNS_A_SERVER == 0) {
        if (rig != NULL) {
            rig_free(rig);
        }
        rig = rig_new(ROOM_LIMIT);
        struct room_request request = {ROOM_NAMED, "a", room_game_default()};
        request.game.bot_count = 1;
        rig_join(rig, (struct client_options){.awaits_player = true, .room = &request});
    }
    struct buffer input = {0};
    size_t used = bytes[0] != 0 ? write_greeting(&input, bytes, length) : 1;
    versus_frame_messages(&input, bytes + used, length - used);
    server_open_connection(rig->server, LINK, "192.0.2.1", rig->now_ms);
    server_receive(rig->server, LINK, input.bytes, input.length, rig->now_ms);
    rig_run_ms(rig, TICK_MS);
    server_close_connection(rig->server, LINK, "");
    buffer_free(&input);
    return 0;
}
