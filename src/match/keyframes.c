#include "match/keyframes.h"

#include <assert.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "format/history_codec.h"
#include "format/sealed_file.h"

enum {
    WORTH_KEEPING_TICKS = 30 * 60 * TICKS_PER_SECOND, /* of one ordinary board */
    ENEMIES_PER_BOARD = 100, /* so many of a horde cost about as much as such a board */
};

static size_t keyframe_bytes(const struct keyframe *keyframe)
{
    return sizeof *keyframe + keyframe->state.capacity;
}

void keyframes_free(struct keyframes *keyframes)
{
    for (int32_t i = 0; i < keyframes->count; i++) {
        buffer_free(&keyframes->items[i].state);
    }
    free(keyframes->items);
    buffer_free(&keyframes->events);
    *keyframes = (struct keyframes){.spacing_ticks = keyframes->spacing_ticks};
}

bool keyframes_are_worth_keeping(const struct setup *setup, int32_t ticks)
{
    int64_t boards = setup->seats.board_count + setup->horde / ENEMIES_PER_BOARD;
    return ticks * boards >= WORTH_KEEPING_TICKS;
}

int32_t keyframes_last_tick(const struct keyframes *keyframes)
{
    return keyframes->count > 0 ? keyframes->items[keyframes->count - 1].tick : 0;
}

int32_t keyframes_find(const struct keyframes *keyframes, int32_t tick)
{
    int32_t low = 0;
    int32_t high = keyframes->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (keyframes->items[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? low - 1 : NONE;
}

static struct keyframe *insert(struct keyframes *keyframes, const struct keyframe *keyframe)
{
    int32_t index = keyframes_find(keyframes, keyframe->tick) + 1;
    MEMORY_RESERVE(keyframes->items, keyframes->capacity, keyframes->count + 1);
    struct keyframe *place = &keyframes->items[index];
    memmove(place + 1, place, (size_t)(keyframes->count++ - index) * sizeof *place);
    *place = *keyframe;
    keyframes->used_bytes += keyframe_bytes(place);
    return place;
}

struct keyframe *keyframes_add(struct keyframes *keyframes, const struct match *match,
                               const struct game_history histories[])
{
    struct keyframe keyframe = {.tick = match->tick};
    struct codec codec = codec_writer(&keyframe.state);
    for (int32_t i = 0; i < match->board_count; i++) {
        /* A writer stores nothing. */
        history_code(&codec, (struct game_history *)&histories[i], match->boards[i]);
    }
    match_snapshot(match, &keyframe.state);
    for (int32_t seat = 0; seat < match->setup.seats.count; seat++) {
        keyframe.waves[seat] = match_board(match, seat)->state.waves.number;
    }
    return insert(keyframes, &keyframe);
}

void keyframes_merge(struct keyframes *to, struct keyframes *from)
{
    for (int32_t i = 0; i < from->count; i++) {
        insert(to, &from->items[i]);
    }
    buffer_free(&to->events);
    to->events = from->events;
    to->text_bytes = from->text_bytes;
    free(from->items);
    *from = (struct keyframes){0};
}

static void release(struct keyframes *keyframes, struct keyframe *keyframe)
{
    keyframes->used_bytes -= keyframe_bytes(keyframe);
    buffer_free(&keyframe->state);
}

void keyframes_remove(struct keyframes *keyframes, int32_t index)
{
    struct keyframe *place = &keyframes->items[index];
    release(keyframes, place);
    memmove(place, place + 1, (size_t)(--keyframes->count - index) * sizeof *place);
}

static void drop_between_multiples(struct keyframes *keyframes)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < keyframes->count; i++) {
        struct keyframe *keyframe = &keyframes->items[i];
        if (keyframe->tick % keyframes->spacing_ticks == 0 || i == keyframes->count - 1) {
            keyframes->items[kept++] = *keyframe;
        } else {
            release(keyframes, keyframe);
        }
    }
    keyframes->count = kept;
}

void keyframes_thin(struct keyframes *keyframes, int32_t max_count, size_t max_bytes)
{
    drop_between_multiples(keyframes);
    while ((keyframes->count > max_count || keyframes->used_bytes > max_bytes) &&
           keyframes->spacing_ticks <= keyframes_last_tick(keyframes)) {
        keyframes->spacing_ticks *= 2;
        drop_between_multiples(keyframes);
    }
}

/* Restoring. */

static void advance(const struct replay *replay, struct playback_position *position)
{
    position->has_next = replay_next(replay, &position->reader, &position->next);
}

static bool is_checkpoint(const struct playback_position *position, int32_t tick, int32_t board)
{
    const struct entry *next = &position->next;
    return position->has_next && next->kind == ENTRY_HASH && next->tick == tick &&
           next->seat == board;
}

static bool agrees_with_checkpoint(const struct playback *playback)
{
    const struct match *match = playback->match;
    struct playback_position ahead = playback->position;
    for (int32_t board = 0; board < match->board_count; board++) {
        if (!is_checkpoint(&ahead, match->tick, board) ||
            !text_same(ahead.next.hash, match_checkpoint_entry(match, board).hash)) {
            return false;
        }
        advance(playback->replay, &ahead);
    }
    return true;
}

bool keyframe_restore(const struct keyframe *keyframe, struct playback *playback,
                      struct game_history histories[])
{
    struct match *match = playback->match;
    struct codec codec = codec_reader(keyframe->state.bytes, keyframe->state.length);
    for (int32_t i = 0; i < match->board_count; i++) {
        history_code(&codec, &histories[i], match->boards[i]);
    }
    playback->position = keyframe->position;
    bool is_sound = !codec.failed && match_restore(match, codec.in, codec.left_bytes) &&
                    match->tick == keyframe->tick &&
                    (!keyframe->is_from_file || agrees_with_checkpoint(playback));
    assert(is_sound || keyframe->is_from_file);
    return is_sound;
}

/* The file. */

struct keyframe_file {
    uint64_t build;
    uint64_t text_bytes;
    uint64_t text_hash;
    struct keyframes *keyframes;
};

static void code_buffer(struct codec *codec, struct buffer *buffer)
{
    int32_t length = (int32_t)buffer->length;
    codec_count(codec, &length, INT32_MAX);
    char *bytes = codec_is_reading(codec) ? buffer_extend(buffer, (size_t)length) : buffer->bytes;
    codec_bytes(codec, bytes, (size_t)length);
}

static void code_keyframe(struct codec *codec, struct keyframe *keyframe, int32_t earlier_tick)
{
    codec_i32(codec, &keyframe->tick, earlier_tick + 1, MAX_GAME_TICKS);
    codec_require(codec, keyframe->tick % CHECKPOINT_TICKS == 0);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        codec_i32(codec, &keyframe->waves[seat], 0, MAX_WAVE);
    }
    code_buffer(codec, &keyframe->state);
}

static void code_file(struct codec *codec, void *fields)
{
    struct keyframe_file *file = fields;
    struct keyframes *keyframes = file->keyframes;
    int32_t count = keyframes->count;
    codec_u64(codec, &file->build);
    codec_u64(codec, &file->text_bytes);
    codec_u64(codec, &file->text_hash);
    codec_count(codec, &count, KEYFRAMES_MAX_IN_FILE);
    for (int32_t i = 0; i < count && !codec->failed; i++) {
        int32_t earlier_tick = i > 0 ? keyframes->items[i - 1].tick : 0;
        if (codec_is_reading(codec)) {
            struct keyframe keyframe = {.is_from_file = true};
            code_keyframe(codec, &keyframe, earlier_tick);
            insert(keyframes, &keyframe);
        } else {
            code_keyframe(codec, &keyframes->items[i], earlier_tick);
        }
    }
    code_buffer(codec, &keyframes->events);
}

static const struct sealed_kind file_kind = {"redoubt keyframes\n", "keyframe file", code_file};

bool keyframes_suit(const struct replay *replay)
{
    return replay->origin == REPLAY_RECORDING && !replay->has_chosen_content;
}

void keyframes_write(const struct keyframes *keyframes, const char *text, uint64_t build,
                     struct buffer *out)
{
    struct keyframe_file file = {build, keyframes->text_bytes,
                                 hash_bytes(text, keyframes->text_bytes, 0),
                                 (struct keyframes *)keyframes}; /* a writer stores nothing */
    sealed_file_write(&file_kind, &file, out);
}

bool keyframes_read(struct keyframes *keyframes, struct source file, const struct replay *replay,
                    uint64_t build)
{
    struct keyframe_file found = {.keyframes = keyframes};
    struct error ignored;
    if (keyframes_suit(replay) && sealed_file_read(&file_kind, file, &found, &ignored) &&
        keyframes->count > 0 && found.build == build && found.text_bytes < replay->source.length &&
        found.text_hash == hash_bytes(replay->source.text, (size_t)found.text_bytes, 0)) {
        keyframes->text_bytes = (size_t)found.text_bytes;
        return true;
    }
    keyframes_free(keyframes);
    return false;
}

/* Passing over the lines that keyframes spare. */

struct line_skipper {
    const struct replay *replay;
    struct match *match; /* that records them, or NULL */
    struct playback_position position;
    int32_t checkpoint_count; /* of the regular ones, a line for each board */
};

/* False if a regular checkpoint should come first. Only those are recorded, as in playing. */
static bool skip_line(struct line_skipper *skipper)
{
    struct playback_position *position = &skipper->position;
    struct entry *entry = &position->next;
    int32_t boards = skipper->replay->setup.seats.board_count;
    int32_t due_tick = (skipper->checkpoint_count / boards + 1) * CHECKPOINT_TICKS;
    bool is_recorded = entry->kind == ENTRY_NOTE ||
                       (entry->kind == ENTRY_COMMAND && entry->refused == REFUSAL_NONE);
    if (entry->tick >= due_tick) {
        uint64_t hash;
        if (!is_checkpoint(position, due_tick, skipper->checkpoint_count++ % boards) ||
            !hash_from_text(entry->hash, &hash)) {
            return false;
        }
        hash_to_text(hash, entry->hash); /* in the letter case of a recording */
        is_recorded = true;
    }
    if (entry->kind == ENTRY_HASH) {
        position->good_ticks[entry->seat] = entry->tick;
        position->good_lines[entry->seat] = entry->line.number;
    }
    if (is_recorded && skipper->match != NULL) {
        match_record_past(skipper->match, entry);
    }
    advance(skipper->replay, position);
    return true;
}

bool keyframes_locate(struct keyframes *keyframes, const struct replay *replay, struct match *match)
{
    struct line_skipper skipper = {replay, match, playback_first_position(replay), 0};
    const struct playback_position *position = &skipper.position;
    for (int32_t i = 0; i < keyframes->count; i++) {
        struct keyframe *keyframe = &keyframes->items[i];
        while (position->has_next && position->next.tick < keyframe->tick) {
            if (!skip_line(&skipper)) {
                return false;
            }
        }
        int32_t earlier_checkpoints = keyframe->tick / CHECKPOINT_TICKS - 1;
        if (!is_checkpoint(position, keyframe->tick, 0) ||
            skipper.checkpoint_count != earlier_checkpoints * replay->setup.seats.board_count) {
            return false;
        }
        keyframe->position = *position;
    }
    size_t expected_bytes = keyframes->text_bytes;
    keyframes->text_bytes = (size_t)(position->next.line.text - replay->source.text);
    return !keyframes->items[keyframes->count - 1].is_from_file ||
           keyframes->text_bytes == expected_bytes;
}
