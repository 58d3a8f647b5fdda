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

static bool is_ahead(const struct seat_score *a, const struct seat_score *b)
{
    return a->place != b->place ? a->place < b->place : a->lives > b->lives;
}

void scoreboard_rank(const struct scoreboard *scores, int32_t order[MAX_SEATS])
{
    /* An insertion sort, because ties must stay in order of seat and qsort is not stable. */
    for (int32_t seat = 0; seat < scores->seat_count; seat++) {
        int32_t row = seat;
        for (; row > 0 && is_ahead(&scores->seats[seat], &scores->seats[order[row - 1]]); row--) {
            order[row] = order[row - 1];
        }
        order[row] = seat;
    }
}
