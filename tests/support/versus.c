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
