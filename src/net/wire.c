#include "net/wire.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"

enum {
    LENGTH_BYTES = 2,
};

void wire_write(struct buffer *out, wire_coder *code, const void *message)
{
    size_t start = out->length;
    buffer_extend(out, LENGTH_BYTES);
    struct codec codec = codec_writer(out);
    code(&codec, (void *)message); /* a writer stores nothing */
    size_t length = out->length - start - LENGTH_BYTES;
    assert(length <= MAX_MESSAGE_BYTES);
    out->bytes[start] = (char)(length >> 8);
    out->bytes[start + 1] = (char)(length & UINT8_MAX);
}

enum read_result wire_read(const struct buffer *in, size_t *offset, wire_coder *code, void *message,
                           size_t message_bytes)
{
    size_t left_bytes = in->length - *offset;
    if (left_bytes < LENGTH_BYTES) {
        return READ_INCOMPLETE;
    }
    const uint8_t *bytes = (const uint8_t *)in->bytes + *offset;
    size_t length = (size_t)bytes[0] << 8 | bytes[1];
    if (length > MAX_MESSAGE_BYTES) {
        return READ_TOO_LONG;
    }
    if (left_bytes < LENGTH_BYTES + length) {
        return READ_INCOMPLETE;
    }
    memset(message, 0, message_bytes);
    struct codec codec = codec_reader(bytes + LENGTH_BYTES, length);
    code(&codec, message);
    if (!codec_finished(&codec)) {
        return READ_MALFORMED;
    }
    *offset += LENGTH_BYTES + length;
    return READ_WHOLE;
}

const char *read_failure_text(enum read_result result)
{
    return result == READ_TOO_LONG ? "a message longer than the limit of 4 KiB"
                                   : "a malformed message";
}

void code_shown_text(struct codec *codec, char *text, size_t text_bytes)
{
    codec_text(codec, text, text_bytes);
    if (codec_is_reading(codec)) {
        text_sanitize(text, text_bytes, text);
    }
}

void code_room_game(struct codec *codec, struct room_game *game)
{
    codec_i32(codec, &game->revision, 0, INT32_MAX);
    CODEC_FIELD(codec, enum mode, game->mode, 0, MODE_COUNT - 1);
    CODEC_FIELD(codec, enum difficulty, game->difficulty, 0, DIFFICULTY_COUNT - 1);
    CODEC_FIELD(codec, enum world, game->world, 0, WORLD_COUNT - 1);
    codec_bool(codec, &game->has_seed);
    codec_u64(codec, &game->seed);
    code_shown_text(codec, game->commander, sizeof game->commander);
    codec_i32(codec, &game->rank, 0, MAX_RANKS);
    code_shown_text(codec, game->island, sizeof game->island);
    codec_bool(codec, &game->endless);
    codec_i32(codec, &game->seat_count, 2, MAX_SEATS);
    codec_i32(codec, &game->bot_count, 0, game->seat_count);
    codec_i32(codec, &game->team_count, 0, MAX_SEATS / 2);
    codec_bool(codec, &game->is_coop);
    codec_i32(codec, &game->map_width, 0, MAX_BOARD_SIDE);
    if (game->map_width > 0) {
        codec_i32(codec, &game->map_height, 1, ROOM_MAP_CELLS / game->map_width);
        codec_bytes(codec, game->map_letters, (size_t)game->map_width * (size_t)game->map_height);
    }
}

void code_room_listing(struct codec *codec, struct room_listing *room)
{
    code_shown_text(codec, room->name, sizeof room->name);
    codec_bool(codec, &room->is_private);
    codec_bool(codec, &room->is_quick);
    CODEC_FIELD(codec, enum phase, room->phase, 0, PHASE_COUNT - 1);
    CODEC_FIELD(codec, enum mode, room->mode, 0, MODE_COUNT - 1);
    CODEC_FIELD(codec, enum difficulty, room->difficulty, 0, DIFFICULTY_COUNT - 1);
    codec_i32(codec, &room->team_count, 0, MAX_SEATS / 2);
    codec_bool(codec, &room->is_coop);
    codec_i32(codec, &room->seat_count, 2, MAX_SEATS);
    codec_i32(codec, &room->player_count, 0, room->seat_count);
    codec_i32(codec, &room->bot_count, 0, room->seat_count);
    codec_i32(codec, &room->spectator_count, 0, MAX_SPECTATORS);
    codec_i32(codec, &room->wave, 0, INT32_MAX);
}
