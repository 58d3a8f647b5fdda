#include "base/calendar.h"

#include <assert.h>
#include <inttypes.h>

#include "base/macros.h"
#include "base/text.h"

enum {
    FIRST_YEAR = 1970,
    LAST_YEAR = 9999,
    MONTHS = 12,
    LONGEST_YEAR_DAYS = 366,
    SECONDS_PER_MINUTE = 60,
    SECONDS_PER_HOUR = 3600,
    SECONDS_PER_DAY = 86400,

    /* The place values in 20310704. */
    MONTH_PLACE = 100,
    YEAR_PLACE = 10000,
};

static int32_t leap_years_before(int32_t year)
{
    return (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
}

/* `month` is from 1, and 13 is the next January. */
static int32_t first_day_of(int32_t year, int32_t month)
{
    static const int32_t days_before[MONTHS + 1] = {0,   31,  59,  90,  120, 151, 181,
                                                    212, 243, 273, 304, 334, 365};
    int32_t leap_days = leap_years_before(year + (month > 2)) - leap_years_before(FIRST_YEAR);
    return (year - FIRST_YEAR) * days_before[MONTHS] + leap_days + days_before[month - 1];
}

int32_t calendar_day_at(int64_t wall_seconds)
{
    int64_t day = wall_seconds / SECONDS_PER_DAY;
    return day < 0 ? 0 : day > CALENDAR_LAST_DAY ? CALENDAR_LAST_DAY : (int32_t)day;
}

uint64_t calendar_digits(int32_t day)
{
    assert(day >= 0 && day <= CALENDAR_LAST_DAY);
    int32_t year = FIRST_YEAR + day / LONGEST_YEAR_DAYS;
    while (first_day_of(year + 1, 1) <= day) {
        year++;
    }
    int32_t month = 1;
    while (first_day_of(year, month + 1) <= day) {
        month++;
    }
    int32_t digits = year * YEAR_PLACE + month * MONTH_PLACE + day - first_day_of(year, month) + 1;
    return (uint64_t)digits;
}

struct calendar_text calendar_text(int32_t day)
{
    uint64_t digits = calendar_digits(day);
    struct calendar_text date;
    text_format(date.text, sizeof date.text, "%04" PRIu64 "-%02" PRIu64 "-%02" PRIu64,
                digits / YEAR_PLACE, digits % YEAR_PLACE / MONTH_PLACE, digits % MONTH_PLACE);
    return date;
}

struct calendar_stamp calendar_stamp(int64_t wall_seconds)
{
    int32_t second = wall_seconds < 0 ? 0 : (int32_t)(wall_seconds % SECONDS_PER_DAY);
    struct calendar_stamp stamp;
    text_format(stamp.text, sizeof stamp.text, "%sT%02" PRId32 ":%02" PRId32 ":%02" PRId32 "Z",
                calendar_text(calendar_day_at(wall_seconds)).text, second / SECONDS_PER_HOUR,
                second % SECONDS_PER_HOUR / SECONDS_PER_MINUTE, second % SECONDS_PER_MINUTE);
    return stamp;
}

const char *calendar_weekday(int32_t day)
{
    static const char *const from_day_0[] = {"Thursday", "Friday",  "Saturday", "Sunday",
                                             "Monday",   "Tuesday", "Wednesday"};
    return from_day_0[day % COUNT_OF(from_day_0)];
}

bool calendar_from_digits(uint64_t digits, int32_t *day)
{
    uint64_t year = digits / YEAR_PLACE;
    int32_t month = (int32_t)(digits % YEAR_PLACE / MONTH_PLACE);
    int32_t day_of_month = (int32_t)(digits % MONTH_PLACE);
    if (year < FIRST_YEAR || year > LAST_YEAR || month < 1 || month > MONTHS || day_of_month < 1) {
        return false;
    }
    *day = first_day_of((int32_t)year, month) + day_of_month - 1;
    return *day < first_day_of((int32_t)year, month + 1);
}

bool calendar_parse(const char *text, int32_t *day)
{
    uint64_t digits = 0;
    for (const char *form = "0000-00-00"; *form != '\0'; form++, text++) {
        if (*form == '-' ? *text != '-' : *text < '0' || *text > '9') {
            return false;
        }
        digits = *form == '-' ? digits : digits * 10 + (uint64_t)(*text - '0');
    }
    return *text == '\0' && calendar_from_digits(digits, day);
}
