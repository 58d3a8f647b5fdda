/* The game that a host hands to its clients: the header of its replay, without the roster. */
#ifndef REDOUBT_NET_GAME_TEXT_H
#define REDOUBT_NET_GAME_TEXT_H

#include "format/replay/replay.h"

void game_text_write(struct buffer *out, const struct setup *setup,
                     const struct content_loader *loader);

/* The deep hash of a board at tick 0. Builds that differ in it cannot share a snapshot. */
uint64_t game_text_start_hash(const struct setup *setup, const struct content *content);

/* `game` borrows the text, and is for replay_free() unless this fails. */
bool game_text_read(struct replay *game, const struct buffer *text, uint64_t start_hash,
                    struct error *error);

#endif
