/*
 * A game's history and its events as bytes, for keyframes. Each function writes or reads, as its
 * codec does. A reader fails on any index that is not in the board's content.
 */
#ifndef REDOUBT_FORMAT_HISTORY_CODEC_H
#define REDOUBT_FORMAT_HISTORY_CODEC_H

#include "base/codec.h"
#include "inspect/event_json.h"
#include "model/frame.h"

void history_code(struct codec *codec, struct game_history *history, const struct board *board);

/* The lists of the kinds that have a bit in `kinds`. */
void event_log_code(struct codec *codec, struct event_log *log, uint64_t kinds,
                    const struct board *board);

/* The frame's events, and nothing else of it. */
void frame_events_code(struct codec *codec, struct frame *frame, const struct board *board);

#endif
