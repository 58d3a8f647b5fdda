#include "base/codec.h"

#include <string.h>

struct codec codec_writer(struct buffer *out)
{
    return (struct codec){.out = out};
}

struct codec codec_reader(const void *bytes, size_t length)
{
    return (struct codec){.in = bytes, .left_bytes = length};
}

bool codec_finished(const struct codec *codec)
{
    return !codec->failed && codec->left_bytes == 0;
}

bool codec_require(struct codec *codec, bool condition)
{
    codec->failed |= !condition;
    return !codec->failed;
}

static uint64_t read_varint(struct codec *codec)
{
    uint64_t value = 0;
    for (int32_t shift = 0; codec_require(codec, codec->left_bytes > 0 && shift < 64); shift += 7) {
        uint8_t byte = *codec->in++;
        codec->left_bytes--;
        value |= (uint64_t)(byte & (CODEC_VARINT_MORE - 1)) << shift;
        if (byte < CODEC_VARINT_MORE) {
            return value;
        }
    }
    return 0;
}

void codec_u64(struct codec *codec, uint64_t *value)
{
    if (codec_is_reading(codec)) {
        *value = read_varint(codec);
    } else {
        codec_write_u64(codec->out, *value);
    }
}

void codec_u32(struct codec *codec, uint32_t *value)
{
    if (codec_is_reading(codec)) {
        uint64_t wide = read_varint(codec);
        *value = codec_require(codec, wide <= UINT32_MAX) ? (uint32_t)wide : 0;
    } else {
        codec_write_u64(codec->out, *value);
    }
}

void codec_i64(struct codec *codec, int64_t *value, int64_t low, int64_t high)
{
    if (!codec_is_reading(codec)) {
        codec_write_i64(codec->out, *value, low, high);
        return;
    }
    uint64_t bits = read_varint(codec);
    int64_t read = (int64_t)(low >= 0 ? bits : bits & 1 ? ~(bits >> 1) : bits >> 1);
    *value = codec_require(codec, read >= low && read <= high) ? read : low;
}

void codec_i32(struct codec *codec, int32_t *value, int32_t low, int32_t high)
{
    if (!codec_is_reading(codec)) {
        codec_write_i64(codec->out, *value, low, high);
        return;
    }
    int64_t wide;
    codec_i64(codec, &wide, low, high);
    *value = (int32_t)wide;
}

void codec_bool(struct codec *codec, bool *value)
{
    int32_t bit = !codec_is_reading(codec) && *value;
    codec_i32(codec, &bit, 0, 1);
    if (codec_is_reading(codec)) {
        *value = bit == 1;
    }
}

void codec_bytes(struct codec *codec, void *bytes, size_t count)
{
    if (count == 0) {
        return;
    }
    if (!codec_is_reading(codec)) {
        buffer_append(codec->out, bytes, count);
    } else if (codec_require(codec, count <= codec->left_bytes)) {
        memcpy(bytes, codec->in, count);
        codec->in += count;
        codec->left_bytes -= count;
    } else {
        memset(bytes, 0, count);
    }
}

void codec_text(struct codec *codec, char *text, size_t text_bytes)
{
    int32_t length = codec_is_reading(codec) ? 0 : (int32_t)strlen(text);
    codec_count(codec, &length, (int32_t)text_bytes - 1);
    codec_bytes(codec, text, (size_t)length);
    if (codec_is_reading(codec)) {
        text[length] = '\0';
    }
}

void codec_count(struct codec *codec, int32_t *count, int32_t limit)
{
    codec_i32(codec, count, 0, limit);
    if (codec_is_reading(codec) && !codec_require(codec, (size_t)*count <= codec->left_bytes)) {
        *count = 0;
    }
}
