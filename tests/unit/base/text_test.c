#include "base/error.h"
#include "base/suggest.h"
#include "base/text.h"
#include "support/harness.h"

TEST(sanitizing_removes_all_that_could_drive_a_terminal)
{
    char out[64];
    text_sanitize(out, sizeof out, "a\033[2J\a\r\xC2\x9B\xFF\xE2\x80\xAE caf\xC3\xA9");
    ck_assert_str_eq(out, "a?[2J????? caf\xC3\xA9");
    ck_assert(text_is_safe(out));
    ck_assert(!text_is_safe("\xC0\x80"));
    ck_assert(!text_is_safe("\xED\xA0\x80"));
}

TEST(sanitizing_never_cuts_a_character_in_two)
{
    char out[3];
    text_sanitize(out, sizeof out, "a\xC3\xA9");
    ck_assert_str_eq(out, "a");
}

TEST(numbers_are_read_whole_or_not_at_all)
{
    uint64_t seed;
    ck_assert(text_to_u64("18446744073709551615", &seed) && seed == UINT64_MAX);
    ck_assert(!text_to_u64("18446744073709551616", &seed));
    ck_assert(!text_to_u64("", &seed) && !text_to_u64("-1", &seed) && !text_to_u64("1x", &seed));
    int32_t number;
    ck_assert(text_to_i32("-2147483648", &number) && number == INT32_MIN);
    ck_assert(!text_to_i32("2147483648", &number));
}

TEST(a_hint_names_the_nearest_or_else_the_choices)
{
    static const char *const names[] = {"sequence", "selector", "wait"};
    struct suggestion near = {.typed = "Seqeunce"};
    suggest_offer_all(&near, names, 3);
    ck_assert_str_eq(suggest_hint(&near), "; did you mean \"sequence\"?");
    struct suggestion far = {.typed = "banana"};
    suggest_offer_all(&far, names, 3);
    ck_assert_str_eq(suggest_hint(&far), "; expected one of: sequence, selector, wait");
}

TEST(an_error_can_wrap_its_own_text)
{
    struct error error;
    ck_assert(!error_set(&error, "bad \033 byte"));
    ck_assert(!error_at(&error, "a.map", 3, "%s", error.text));
    ck_assert_str_eq(error.text, "a.map:3: bad ? byte");
}
