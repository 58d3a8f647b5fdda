#include "support/versus.h"

#include <stdlib.h>

struct command versus_legal_build(const struct board *board, const char *what)
{
    for (int y = 0; y < board->grid.height; y++) {
        for (int x = 0; x < board->grid.width; x++) {
            struct command command = command_make(COMMAND_BUILD, what, (struct point){x, y});
            if (command_check(board, &command) == REFUSAL_NONE) {
                return command;
            }
        }
    }
    abort();
}

struct command versus_cheap_send(const struct content *content)
{
    return command_make(COMMAND_SEND, content->sends[0].label.id, (struct point){0, 0});
}

struct message versus_hello(enum join_role role)
{
    return (struct message){
        .kind = MESSAGE_HELLO,
        .hello = {.protocol = PROTOCOL_VERSION, .rules = RULES_REVISION, .role = role},
    };
}

/* Returns the length of the shortest message that `bytes` begin with, or 0. */
static size_t frame_one(struct buffer *out, const uint8_t *bytes, size_t length)
{
    enum {
        LONGEST_BYTES = 48
    };
    size_t start = out->length;
    for (size_t tried = 1; tried <= length && tried <= LONGEST_BYTES; tried++) {
        buffer_append(out, (uint8_t[]){0, (uint8_t)tried}, 2);
        buffer_append(out, bytes, tried);
        struct message message;
        if (message_read(out, &(size_t){start}, &message) == READ_WHOLE) {
            return tried;
        }
        buffer_truncate(out, start);
    }
    return 0;
}

void versus_frame_messages(struct buffer *out, const uint8_t *bytes, size_t length)
{
    size_t taken = 0;
    for (size_t more; (more = frame_one(out, bytes + taken, length - taken)) > 0;) {
        taken += more;
    }
    buffer_append(out, bytes + taken, length - taken);
}
