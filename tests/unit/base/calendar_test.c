#include "base/calendar.h"

#include <string.h>
#include <time.h>

#include "base/macros.h"
#include "support/harness.h"

enum {
    DAY_SECONDS = 86400,
    LAST_DAY_OF_32_BITS = 24854,
};

TEST(every_day_agrees_with_the_c_library)
{
    for (int day = 0; day <= LAST_DAY_OF_32_BITS; day++) {
        time_t noon = (time_t)day * DAY_SECONDS + DAY_SECONDS / 2;
        struct tm parts;
        char date[32];
        char weekday[32];
        gmtime_r(&noon, &parts);
        strftime(date, sizeof date, "%Y-%m-%d", &parts);
        strftime(weekday, sizeof weekday, "%A", &parts);
        int32_t parsed;
        REQUIRE(calendar_day_at(noon) == day && strcmp(calendar_text(day).text, date) == 0 &&
                    strcmp(calendar_weekday(day), weekday) == 0 && calendar_parse(date, &parsed) &&
                    parsed == day,
                "%s", date);
    }
}

TEST(a_stamp_has_the_date_and_the_time_in_utc)
{
    ck_assert_str_eq(calendar_stamp(1234567890).text, "2009-02-13T23:31:30Z");
    ck_assert_str_eq(calendar_stamp(-1).text, "1970-01-01T00:00:00Z");
}

TEST(the_range_ends_with_the_year_9999)
{
    ck_assert_str_eq(calendar_text(CALENDAR_LAST_DAY).text, "9999-12-31");
    ck_assert_uint_eq(calendar_digits(CALENDAR_LAST_DAY), 99991231);
    ck_assert_int_eq(calendar_day_at(INT64_MAX), CALENDAR_LAST_DAY);
    ck_assert_int_eq(calendar_day_at(INT64_MIN), 0);
    int32_t day;
    ck_assert(calendar_parse("2400-02-29", &day));
    ck_assert(!calendar_from_digits(UINT64_MAX, &day));
}

static const char *const not_dates[] = {"",           "2027-1-2",   "20270102",   "2027-01-02 ",
                                        "2027-00-10", "2027-13-01", "2027-04-31", "2027-01-00",
                                        "2027-02-29", "2100-02-29", "1969-12-31", "2027-01-0x"};

TEST_EACH(what_is_no_date_is_refused, COUNT_OF(not_dates))
{
    int32_t day;
    ck_assert_msg(!calendar_parse(not_dates[row], &day), "%s", not_dates[row]);
}
