/* The latest news of a game, in words. */
#ifndef REDOUBT_VIEW_GAME_JOURNAL_H
#define REDOUBT_VIEW_GAME_JOURNAL_H

#include "model/frame.h"
#include "view/widgets/sheet.h"

enum {
    JOURNAL_LINES = 100,
    JOURNAL_LINE_BYTES = 320,
};

struct journal_line {
    int32_t tick;
    enum colour ink;
    char text[JOURNAL_LINE_BYTES];
};

/* A ring, which forgets the oldest. Zeroed, it is empty. */
struct journal {
    struct journal_line lines[JOURNAL_LINES];
    int32_t count;
    int32_t next;
};

/* A line that repeats the last replaces it. */
PRINTF_LIKE(4, 5)
void journal_add(struct journal *journal, int32_t tick, enum colour ink, const char *format, ...);

/* Adds a line for each of the frame's events that is worth one. */
void journal_read_frame(struct journal *journal, const struct frame *frame);

/* 0 is the newest. NULL past the oldest. */
const struct journal_line *journal_line(const struct journal *journal, int32_t age);

/* A line with its time, wrapped. */
void journal_draw_line(struct sheet *sheet, const struct journal_line *line);

#endif
