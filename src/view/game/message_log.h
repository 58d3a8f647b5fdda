/* The log of a game: its events as sentences, and any lines that the screen's owner adds. */
#ifndef REDOUBT_VIEW_GAME_MESSAGE_LOG_H
#define REDOUBT_VIEW_GAME_MESSAGE_LOG_H

#include "model/frame.h"
#include "model/player.h"
#include "view/widgets/sheet.h"

enum {
    MESSAGE_LOG_LINES = 100,
    LOG_LINE_BYTES = NOTE_BYTES,
};

struct log_line {
    int32_t tick;
    enum colour ink;
    bool is_note; /* a player's, and no message of the game's */
    char text[LOG_LINE_BYTES];
};

/* A ring buffer that overwrites its oldest line. Zeroed, it is empty. */
struct message_log {
    struct log_line lines[MESSAGE_LOG_LINES];
    int32_t count;
    int32_t next;
};

/* A line that repeats the last replaces it. */
PRINTF_LIKE(4, 5)
void message_log_add(struct message_log *log, int32_t tick, enum colour ink, const char *format,
                     ...);

/* It goes before any lines of later ticks. */
void message_log_add_note(struct message_log *log, int32_t tick, const char *text);

/* Adds a line for one of the frame's events, if it is worth one. */
void message_log_add_event(struct message_log *log, const struct frame *frame,
                           const struct timed_event *timed);

/* 0 is the newest. NULL past the oldest. */
const struct log_line *message_log_line(const struct message_log *log, int32_t age);

/* The newest line that is no note, or NULL. */
const struct log_line *message_log_latest(const struct message_log *log);

/* A line with its time, wrapped. */
void message_log_draw_line(struct sheet *sheet, const struct log_line *line);

#endif
