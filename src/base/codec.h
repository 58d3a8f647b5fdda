/*
 * Binary encoding in both directions from one description: a function that passes each field to
 * a codec writes the fields or reads them, so the two cannot drift apart. Integers are LEB128
 * varints, the same on every machine.
 *
 * Reading trusts nothing. The first short or out-of-range value sets `failed`; from then on every
 * read gives the lowest value allowed, so a caller checks once, at the end. Writing never stores
 * through its pointers.
 */
#ifndef REDOUBT_BASE_CODEC_H
#define REDOUBT_BASE_CODEC_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

enum {
    CODEC_VARINT_MORE = 0x80, /* set in each byte of a varint but its last */
    CODEC_MAX_VARINT_BYTES = 10,
};

struct codec {
    struct buffer *out; /* NULL when reading */
    const uint8_t *in;
    size_t left_bytes;
    bool failed;
};

struct codec codec_writer(struct buffer *out);
struct codec codec_reader(const void *bytes, size_t length);

static inline bool codec_is_reading(const struct codec *codec)
{
    return codec->out == NULL;
}

/* Whether a reader took all of its input and found nothing wrong. */
bool codec_finished(const struct codec *codec);

/* Fails the codec unless `condition` holds. Returns false once it has failed. */
bool codec_require(struct codec *codec, bool condition);

void codec_u64(struct codec *codec, uint64_t *value);
void codec_u32(struct codec *codec, uint32_t *value);
void codec_i64(struct codec *codec, int64_t *value, int64_t low, int64_t high);
void codec_i32(struct codec *codec, int32_t *value, int32_t low, int32_t high);
void codec_bool(struct codec *codec, bool *value);
void codec_bytes(struct codec *codec, void *bytes, size_t count);

/* A string in an array of `text_bytes`. */
void codec_text(struct codec *codec, char *text, size_t text_bytes);

/* The length of a list whose items take a byte or more each: never more than the input left. */
void codec_count(struct codec *codec, int32_t *count, int32_t limit);

/*
 * The writing half of codec_u64() and codec_i64(), for a writer of many values. It makes room for a
 * run of up to `count`, puts each at `end` to get the next end, and then ends the run.
 */
static inline uint8_t *codec_begin_run(struct buffer *out, size_t count)
{
    size_t length = out->length;
    if (length + count * CODEC_MAX_VARINT_BYTES >= out->capacity) {
        buffer_extend(out, count * CODEC_MAX_VARINT_BYTES);
    }
    return (uint8_t *)out->bytes + length;
}

static inline uint8_t *codec_put_u64(uint8_t *end, uint64_t value)
{
    for (; value >= CODEC_VARINT_MORE; value >>= 7) {
        *end++ = (uint8_t)(value | CODEC_VARINT_MORE);
    }
    *end++ = (uint8_t)value;
    return end;
}

/* A range with negative values is zigzag encoded (0, -1, 1, -2...), so small ones stay short. */
static inline uint8_t *codec_put_i64(uint8_t *end, int64_t value, int64_t low, int64_t high)
{
    assert(value >= low && value <= high);
    uint64_t bits = (uint64_t)value;
    return codec_put_u64(end, low >= 0 ? bits : value < 0 ? ~(bits << 1) : bits << 1);
}

static inline void codec_end_run(struct buffer *out, uint8_t *end)
{
    out->length = (size_t)(end - (uint8_t *)out->bytes);
    *end = '\0';
}

/* Runs of one. */
static inline void codec_write_u64(struct buffer *out, uint64_t value)
{
    codec_end_run(out, codec_put_u64(codec_begin_run(out, 1), value));
}

static inline void codec_write_i64(struct buffer *out, int64_t value, int64_t low, int64_t high)
{
    codec_end_run(out, codec_put_i64(codec_begin_run(out, 1), value, low, high));
}

/* For an enum or a narrow integer, which has no int32_t to point at. */
#define CODEC_FIELD(codec, type, field, low, high)       \
    do {                                                 \
        int32_t codec_value = (int32_t)(field);          \
        codec_i32((codec), &codec_value, (low), (high)); \
        if (codec_is_reading(codec)) {                   \
            (field) = (type)codec_value;                 \
        }                                                \
    } while (0)

#endif
