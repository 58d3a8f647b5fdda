#include "base/codec.h"
#include "support/harness.h"

TEST(values_come_back_as_they_went_in)
{
    static const int64_t values[] = {0, 1, -1, 127, 128, -129, INT64_MAX, INT64_MIN};
    struct buffer bytes = {0};
    struct codec writer = codec_writer(&bytes);
    for (int i = 0; i < COUNT_OF(values); i++) {
        int64_t value = values[i];
        codec_i64(&writer, &value, INT64_MIN, INT64_MAX);
    }
    struct codec reader = codec_reader(bytes.bytes, bytes.length);
    for (int i = 0; i < COUNT_OF(values); i++) {
        int64_t value = 5;
        codec_i64(&reader, &value, INT64_MIN, INT64_MAX);
        ck_assert_int_eq(value, values[i]);
    }
    ck_assert(codec_finished(&reader));
    buffer_free(&bytes);
}

TEST(a_value_out_of_range_fails_this_read_and_all_later_ones)
{
    struct codec reader = codec_reader("\x11\x03", 2);
    int32_t value = 0;
    codec_i32(&reader, &value, 2, 16);
    ck_assert(reader.failed);
    ck_assert_int_eq(value, 2);
    codec_i32(&reader, &value, 1, 16);
    ck_assert_int_eq(value, 1);
}

TEST(a_count_cannot_exceed_the_input)
{
    struct codec reader = codec_reader("\x7F\x01", 2);
    int32_t count = 0;
    codec_count(&reader, &count, 1000);
    ck_assert(reader.failed);
    ck_assert_int_eq(count, 0);
}
