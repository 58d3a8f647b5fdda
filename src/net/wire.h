/* What the messages of a match and those of the hall share: their framing, and some fields. */
#ifndef REDOUBT_NET_WIRE_H
#define REDOUBT_NET_WIRE_H

#include "base/buffer.h"
#include "base/codec.h"
#include "model/server/room.h"

enum {
    MAX_MESSAGE_BYTES = 4096,
};

enum read_result {
    READ_WHOLE,
    READ_INCOMPLETE,
    READ_TOO_LONG,
    READ_MALFORMED,
};

/*
 * Every message, of whichever service, is two bytes of length, and then what `code` makes
 * of it. That is one function for both directions, so that a layout is stated once.
 */
typedef void wire_coder(struct codec *codec, void *message);
void wire_write(struct buffer *out, wire_coder *code, const void *message);

/* Reads the one at `*offset` into `message`, which it clears, and if whole moves past it. */
enum read_result wire_read(const struct buffer *in, size_t *offset, wire_coder *code, void *message,
                           size_t message_bytes);

/* Why a sender is dismissed, for a result that is neither whole nor incomplete. */
const char *read_failure_text(enum read_result result);

/* Reading makes the text safe to show. */
void code_shown_text(struct codec *codec, char *text, size_t text_bytes);

void code_room_game(struct codec *codec, struct room_game *game);
void code_room_listing(struct codec *codec, struct room_listing *room);

#endif
