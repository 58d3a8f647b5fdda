/* Commands and messages that many tests of PvP need. */
#ifndef REDOUBT_TESTS_VERSUS_H
#define REDOUBT_TESTS_VERSUS_H

#include "net/message.h"

/* The first `build` of that kind, row by row, that the board would carry out. There must be one. */
struct command versus_legal_build(const struct board *board, const char *what);

/* The first send of the content. */
struct command versus_cheap_send(const struct content *content);

/* Of this build, with no name. */
struct message versus_hello(enum join_role role);

/*
 * For fuzzers, which seldom guess the length of a message: appends each short message that `bytes`
 * begin with, putting its length before it, and then the rest as it is.
 */
void versus_frame_messages(struct buffer *out, const uint8_t *bytes, size_t length);

#endif
