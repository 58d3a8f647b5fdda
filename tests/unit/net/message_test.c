#include "net/message.h"

#include <string.h>

#include "support/harness.h"

static enum read_result read_bytes(const char *bytes, size_t length, struct message *message)
{
    struct buffer in = {0};
    size_t offset = 0;
    buffer_append(&in, bytes, length);
    enum read_result reading = message_read(&in, &offset, message);
    ck_assert_uint_eq(offset, reading == READ_WHOLE ? length : 0);
    buffer_free(&in);
    return reading;
}

static struct message echo(struct message message)
{
    struct buffer out = {0};
    message_write(&out, &message);
    struct message read;
    for (size_t length = 0; length < out.length; length++) {
        ck_assert_int_eq(read_bytes(out.bytes, length, &read), READ_INCOMPLETE);
    }
    ck_assert_int_eq(read_bytes(out.bytes, out.length, &read), READ_WHOLE);
    buffer_free(&out);
    return read;
}

/* The example in redoubt-protocol(7). */
TEST(a_command_has_the_bytes_that_the_manual_gives)
{
    struct message message = {.kind = MESSAGE_ASK, .request.serial = 1};
    message.request.command = command_make(COMMAND_BUILD, "wall", (struct point){12, 7});
    struct buffer out = {0};
    message_write(&out, &message);
    ck_assert_uint_eq(out.length, 13);
    ck_assert_mem_eq(out.bytes, "\x00\x0b\x05\x01\x00\x04wall\x18\x0e\x00", 13);
    buffer_free(&out);
}

TEST(the_hello_of_any_protocol_gives_its_versions)
{
    static const char later[] = "\x00\x0f\x00RDBT\x09\x04\x03"
                                "7.0"
                                "new!";
    struct message message;
    ck_assert_int_eq(read_bytes(later, sizeof later - 1, &message), READ_WHOLE);
    ck_assert_int_eq(message.hello.protocol, 9);
    ck_assert_int_eq(message.hello.rules, 4);
    ck_assert_str_eq(message.hello.version, "7.0");
}

TEST(a_length_over_the_limit_is_refused_before_its_body_comes)
{
    struct message message;
    ck_assert_int_eq(read_bytes("\x10\x00", 2, &message), READ_INCOMPLETE);
    ck_assert_int_eq(read_bytes("\x10\x01", 2, &message), READ_TOO_LONG);
    ck_assert_int_eq(read_bytes("\x00\x00", 2, &message), READ_MALFORMED);
}

TEST(the_fullest_lobby_fits_one_message)
{
    struct message message = {.kind = MESSAGE_LOBBY,
                              .lobby = {PHASE_PLAYING, MAX_SEATS, 15, .spectator_count = 64}};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        memset(message.lobby.seats[seat].name, 'a' + seat, ROSTER_NAME_BYTES - 1);
    }
    struct message read = echo(message);
    ck_assert_int_eq(read.lobby.spectator_count, 64);
    ck_assert_str_eq(read.lobby.seats[15].name, message.lobby.seats[15].name);
}

TEST(every_text_that_could_be_shown_is_filtered_on_the_way_in)
{
#define HOSTILE              \
    "a\033]0;b\a\rc\xc2\x9b" \
    "2J\x9b"
    struct hello hello =
        echo((struct message){
                 .kind = MESSAGE_HELLO,
                 .hello = {.protocol = PROTOCOL_VERSION, .version = HOSTILE, .name = HOSTILE}})
            .hello;
    struct message chat =
        echo((struct message){MESSAGE_CHAT, .chat = {HOSTILE, 0, HOSTILE, false}});
    struct message say = echo((struct message){MESSAGE_SAY, .chat.text = HOSTILE});
    struct message dismiss = echo((struct message){MESSAGE_DISMISS, .dismiss.text = HOSTILE});
    struct message ask = echo((struct message){MESSAGE_ASK, .request.command.what = HOSTILE});
    struct message lobby =
        echo((struct message){MESSAGE_LOBBY, .lobby = {.seat_count = 2, .seats[1].name = HOSTILE}});
    const char *texts[] = {
        hello.version, hello.name,           chat.chat.name,           chat.chat.text,
        say.chat.text, dismiss.dismiss.text, ask.request.command.what, lobby.lobby.seats[1].name};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        ck_assert_str_eq(texts[i], "a?]0;b??c?2J?");
    }
}

TEST(secrets_are_compared_whole)
{
    struct token token = {0};
    ck_assert(!token_is_set(&token));
    for (int i = 0; i < TOKEN_BYTES; i++) {
        token = (struct token){0};
        token.bytes[i] = 1;
        ck_assert(token_is_set(&token));
    }
}
