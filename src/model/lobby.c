#include "model/lobby.h"

#include <stddef.h>

void chat_add(struct chat *chat, const struct chat_line *line)
{
    chat->lines[chat->total++ % CHAT_KEPT_LINES] = *line;
}

const struct chat_line *chat_line_back(const struct chat *chat, int32_t age)
{
    if (age >= chat->total || age >= CHAT_KEPT_LINES) {
        return NULL;
    }
    return &chat->lines[(chat->total - 1 - age) % CHAT_KEPT_LINES];
}
