#include "base/hash.h"
#include "base/integer.h"
#include "base/random.h"
#include "support/harness.h"

TEST(the_generator_gives_the_published_splitmix64_sequence)
{
    struct random random = {0};
    ck_assert_uint_eq(random_next(&random), UINT64_C(0xE220A8397B1DCDAF));
    ck_assert_uint_eq(random_next(&random), UINT64_C(0x6E789E6AA1B965F4));
}

TEST(words_are_hashed_low_byte_first)
{
    static const int32_t words[] = {0x04030201, -1};
    ck_assert_uint_eq(hash_words(words, 2, 9), hash_bytes("\1\2\3\4\xFF\xFF\xFF\xFF", 8, 9));
}

TEST(square_roots_round_down)
{
    for (uint64_t root = 1; root <= UINT32_MAX; root = root * 3 + 1) {
        ck_assert_uint_eq(int_sqrt(root * root), root);
        ck_assert_uint_eq(int_sqrt(root * root - 1), root - 1);
    }
    for (int bit = 0; bit < 64; bit++) {
        uint64_t value = UINT64_C(1) << bit;
        uint64_t root = int_sqrt(value);
        ck_assert(root * root <= value && value - root * root <= 2 * root);
    }
    ck_assert_uint_eq(int_sqrt(UINT64_MAX), UINT32_MAX);
}

TEST(percentages_saturate)
{
    ck_assert_int_eq(int_percent(199, 70), 139);
    ck_assert_int_eq(int_percent(INT32_MAX, 200), INT32_MAX);
}
