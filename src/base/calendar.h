/* Days of the Gregorian calendar, as numbers that count from 1970-01-01, which is day 0. */
#ifndef REDOUBT_BASE_CALENDAR_H
#define REDOUBT_BASE_CALENDAR_H

#include <stdbool.h>
#include <stdint.h>

enum {
    CALENDAR_LAST_DAY = 2932896, /* 9999-12-31 */
};

struct calendar_text {
    char text[sizeof "2031-07-04"];
};

struct calendar_stamp {
    char text[sizeof "2031-07-04T09:30:00Z"];
};

/* The day in UTC of a time in seconds since 1970, kept within 0..CALENDAR_LAST_DAY. */
int32_t calendar_day_at(int64_t wall_seconds);

/* That time as a log has it, in the form of RFC 3339. */
struct calendar_stamp calendar_stamp(int64_t wall_seconds);

/* These take a day from 0 to CALENDAR_LAST_DAY, and give "2031-07-04", 20310704 and "Friday". */
struct calendar_text calendar_text(int32_t day);
uint64_t calendar_digits(int32_t day);
const char *calendar_weekday(int32_t day);

/* The inverses. False unless it is a date in that form and that range. */
bool calendar_parse(const char *text, int32_t *day);
bool calendar_from_digits(uint64_t digits, int32_t *day);

#endif
