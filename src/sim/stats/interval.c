#include "sim/stats/interval.h"

#include <math.h>

/* Standard deviations on either side of the mean that hold 95% of a normal distribution. */
static const double z = 1.959963984540054;

double percent_of(int64_t part, int64_t whole)
{
    return whole != 0 ? 100.0 * (double)part / (double)whole : 0.0;
}

struct interval interval_of_rate(int64_t successes, int64_t trials)
{
    double n = (double)trials;
    double rate = (double)successes / n;
    double middle = (rate + z * z / (2 * n)) / (1 + z * z / n);
    double half = z * sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / (1 + z * z / n);

    return (struct interval){percent_of(successes, trials), 100 * fmax(middle - half, 0),
                             100 * fmin(middle + half, 1)};
}

struct interval interval_of_change(int64_t gained, int64_t lost, int64_t pairs)
{
    double n = (double)pairs + 2;
    double net = (double)(gained - lost);
    double half = z * sqrt((double)(gained + lost + 1) - net * net / n) / n;

    return (struct interval){percent_of(gained - lost, pairs), 100 * fmax(net / n - half, -1),
                             100 * fmin(net / n + half, 1)};
}
