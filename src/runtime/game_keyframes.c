#include "runtime/game_keyframes.h"

#include "base/memory.h"
#include "format/history_codec.h"
#include "store/keyframe_files.h"

enum {
    INTERVAL_TICKS = 16 * CHECKPOINT_TICKS,
    /* Few, since all are written again with each new one. The viewer fills the gaps. */
    MAX_KEYFRAMES = 8,
    BUDGET_BYTES = 320 << 10,
};

void game_keyframes_init(struct game_keyframes *keyframes, struct event_log *events,
                         uint64_t event_kinds)
{
    *keyframes = (struct game_keyframes){
        .list.spacing_ticks = INTERVAL_TICKS, .events = events, .event_kinds = event_kinds};
}

void game_keyframes_free(struct game_keyframes *keyframes)
{
    keyframes_free(&keyframes->list);
    frame_free(&keyframes->whole_game);
}

bool game_keyframes_are_due(const struct game_keyframes *keyframes, const struct match *match)
{
    return keyframes_are_worth_keeping(&match->setup, keyframes_last_tick(&keyframes->list));
}

/* A reader fails unless the bytes have every kind of event that the game needs. */
static void code_events(struct codec *codec, struct game_keyframes *keyframes,
                        const struct board *board)
{
    uint64_t kinds = keyframes->event_kinds;
    codec_u64(codec, &kinds);
    codec_require(codec, (keyframes->event_kinds & ~kinds) == 0);
    frame_events_code(codec, &keyframes->whole_game, board);
    event_log_code(codec, keyframes->events, kinds, board);
}

/* A tick is noticed before its commands, and before the match records its checkpoint. */
void game_keyframes_notice(struct game_keyframes *keyframes, const struct match *match)
{
    struct keyframes *list = &keyframes->list;
    frame_observe(&keyframes->whole_game, match->boards[0]);
    if (match->tick % INTERVAL_TICKS != 0 || match->tick <= keyframes_last_tick(list)) {
        return;
    }
    keyframes_add(list, match, &keyframes->whole_game.history);
    keyframes_thin(list, MAX_KEYFRAMES, BUDGET_BYTES);
    keyframes->recorded_bytes = match->recording.length;
    buffer_truncate(&list->events, 0);
    if (game_keyframes_are_due(keyframes, match) &&
        match->tick + INTERVAL_TICKS > keyframes->resumed_tick) {
        struct codec codec = codec_writer(&list->events);
        code_events(&codec, keyframes, match->boards[0]);
    }
}

static bool restore_last(struct game_keyframes *keyframes, struct playback *playback)
{
    struct keyframes *list = &keyframes->list;
    struct codec codec = codec_reader(list->events.bytes, list->events.length);
    code_events(&codec, keyframes, playback->match->boards[0]);
    return codec_finished(&codec) && keyframes_locate(list, playback->replay, playback->match) &&
           keyframe_restore(&list->items[list->count - 1], playback,
                            &keyframes->whole_game.history);
}

bool game_keyframes_restore(struct game_keyframes *keyframes, struct playback *playback,
                            int32_t tick, struct frame *observer)
{
    if (keyframes_last_tick(&keyframes->list) > tick || !restore_last(keyframes, playback)) {
        game_keyframes_free(keyframes);
        event_log_free(keyframes->events);
        return false;
    }
    keyframes_thin(&keyframes->list, MAX_KEYFRAMES, BUDGET_BYTES);
    keyframes->recorded_bytes = playback->match->recording.length;
    match_checkpoint(playback->match);

    const struct frame *seen = &keyframes->whole_game;
    MEMORY_RESERVE(observer->events, observer->event_capacity, seen->event_count);
    MEMORY_COPY(observer->events, seen->events, seen->event_count);
    observer->event_count = seen->event_count;
    observer->history = seen->history;
    return true;
}

void game_keyframes_write(struct game_keyframes *keyframes, const struct match *match,
                          bool is_final, struct buffer *out)
{
    if (game_keyframes_are_due(keyframes, match) &&
        (is_final || keyframes->written_tick != keyframes_last_tick(&keyframes->list))) {
        keyframes->list.text_bytes = keyframes->recorded_bytes;
        keyframes->written_tick = keyframes_last_tick(&keyframes->list);
        keyframes_write(&keyframes->list, match->recording.bytes, keyframe_files_build(), out);
    }
}
