/* Time. Nothing that decides a game may read it. */
#ifndef REDOUBT_SYS_CLOCK_H
#define REDOUBT_SYS_CLOCK_H

#include <stdint.h>

enum {
    CLOCK_NS_PER_MS = 1000000,
    CLOCK_MS_PER_SECOND = 1000,
    CLOCK_NS_PER_SECOND = 1000000000,
};

/* Monotonic, from an arbitrary start. */
int64_t clock_now_ns(void);
int64_t clock_now_ms(void);

/* Processor time that all threads of this process have used; and the calling thread alone. */
int64_t clock_cpu_ns(void);
int64_t clock_thread_cpu_ns(void);

/* Seconds since 1970 began in UTC. It may jump: use it for dates, never for intervals. */
int64_t clock_wall_seconds(void);

/* May return early, after a signal. */
void clock_sleep_ms(int64_t duration_ms);

/* The timeout for poll() that ends at `deadline_ms` on clock_now_ms(); none for INT64_MAX. */
int clock_timeout_ms(int64_t deadline_ms);

struct date {
    int32_t year;
    int32_t month; /* from 1 */
    int32_t day;   /* from 1 */
    int32_t hour;
    int32_t minute;
    int32_t second;
};

/* Zeroed for a time that the system cannot express. */
struct date clock_utc_date(int64_t wall_seconds);
struct date clock_local_date(int64_t wall_seconds);

#endif
