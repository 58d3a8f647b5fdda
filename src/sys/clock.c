#include "sys/clock.h"

#include <limits.h>
#include <stddef.h>
#include <time.h>

enum {
    FIRST_TM_YEAR = 1900,
};

static int64_t read_ns(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * CLOCK_NS_PER_SECOND + now.tv_nsec;
}

int64_t clock_now_ns(void)
{
    return read_ns(CLOCK_MONOTONIC);
}

int64_t clock_now_ms(void)
{
    return clock_now_ns() / CLOCK_NS_PER_MS;
}

int64_t clock_cpu_ns(void)
{
    return read_ns(CLOCK_PROCESS_CPUTIME_ID);
}

int64_t clock_thread_cpu_ns(void)
{
    return read_ns(CLOCK_THREAD_CPUTIME_ID);
}

int64_t clock_wall_seconds(void)
{
    return read_ns(CLOCK_REALTIME) / CLOCK_NS_PER_SECOND;
}

void clock_sleep_ms(int64_t duration_ms)
{
    struct timespec duration = {
        .tv_sec = (time_t)(duration_ms / CLOCK_MS_PER_SECOND),
        .tv_nsec = (long)(duration_ms % CLOCK_MS_PER_SECOND * CLOCK_NS_PER_MS),
    };
    nanosleep(&duration, NULL);
}

int clock_timeout_ms(int64_t deadline_ms)
{
    if (deadline_ms == INT64_MAX) {
        return -1;
    }
    int64_t left_ms = deadline_ms - clock_now_ms();
    return left_ms <= 0 ? 0 : left_ms < INT_MAX ? (int)left_ms : INT_MAX;
}

static struct date date_of(const struct tm *parts)
{
    if (parts == NULL) {
        return (struct date){0};
    }
    return (struct date){
        .year = parts->tm_year + FIRST_TM_YEAR,
        .month = parts->tm_mon + 1,
        .day = parts->tm_mday,
        .hour = parts->tm_hour,
        .minute = parts->tm_min,
        .second = parts->tm_sec,
    };
}

struct date clock_utc_date(int64_t wall_seconds)
{
    time_t time = (time_t)wall_seconds;
    struct tm parts;
    return date_of(gmtime_r(&time, &parts));
}

struct date clock_local_date(int64_t wall_seconds)
{
    time_t time = (time_t)wall_seconds;
    struct tm parts;
    return date_of(localtime_r(&time, &parts));
}
