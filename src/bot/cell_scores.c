#include "bot/cell_scores.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/content/combat.h"
#include "core/units.h"

enum {
    MAX_RADIUS_CELLS = MAX_RANGE_TENTHS / TENTHS_PER_CELL,
};

/* The rows of a disc that have one width. Those of the next band are farther from the middle. */
struct band {
    int32_t half_width;
    int32_t half_height; /* the distance of its farthest rows */
};

struct disc {
    int32_t radius;
    struct band bands[MAX_RADIUS_CELLS + 1];
    int32_t band_count;
};

void cell_scores_free(struct cell_scores *scores)
{
    free(scores->sums);
    *scores = (struct cell_scores){0};
}

static int64_t *row_of(const struct cell_scores *scores, int32_t y)
{
    return &scores->sums[y * (scores->width + 1)];
}

void cell_scores_clear(struct cell_scores *scores, int32_t width, int32_t height)
{
    int32_t count = (width + 1) * (height + 1);

    scores->width = width;
    scores->height = height;
    MEMORY_RESERVE(scores->sums, scores->capacity, count);
    memset(scores->sums, 0, (size_t)count * sizeof *scores->sums);
}

void cell_scores_add(struct cell_scores *scores, struct point at, int64_t amount)
{
    row_of(scores, at.y + 1)[at.x + 1] += amount;
}

void cell_scores_accumulate(struct cell_scores *scores)
{
    for (int32_t y = 1; y <= scores->height; y++) {
        const int64_t *above = row_of(scores, y - 1);
        int64_t *row = row_of(scores, y);
        int64_t row_sum = 0;
        for (int32_t x = 1; x <= scores->width; x++) {
            row_sum += row[x];
            row[x] = above[x] + row_sum;
        }
    }
}

static void make_disc(struct disc *disc, int32_t tenths)
{
    tenths = int_min(tenths, MAX_RANGE_TENTHS);
    disc->radius = tenths / TENTHS_PER_CELL;
    disc->band_count = 0;
    for (struct point rim = {disc->radius, 0}; rim.y <= disc->radius; rim.y++) {
        while (!within_tenths((struct point){0, 0}, rim, tenths)) {
            rim.x--;
        }
        disc->band_count += rim.y == 0 || rim.x != disc->bands[disc->band_count - 1].half_width;
        disc->bands[disc->band_count - 1] = (struct band){rim.x, rim.y};
    }
}

/* The cells within `half_width` and `half_height` of `at`. */
static inline int64_t sum_box(const struct cell_scores *scores, struct point at, int32_t half_width,
                              int32_t half_height)
{
    const int64_t *top = row_of(scores, int_max(at.y - half_height, 0));
    const int64_t *bottom = row_of(scores, int_min(at.y + half_height + 1, scores->height));
    int32_t left = int_max(at.x - half_width, 0);
    int32_t right = int_min(at.x + half_width + 1, scores->width);

    return bottom[right] - bottom[left] - (top[right] - top[left]);
}

/* A band is the box that reaches to its rows, less the part of that in the bands before it. */
static int64_t sum_disc(const struct cell_scores *scores, const struct disc *disc, struct point at)
{
    const struct band *bands = disc->bands;
    int64_t sum = sum_box(scores, at, bands[0].half_width, bands[0].half_height);

    for (int32_t i = 1; i < disc->band_count; i++) {
        sum += sum_box(scores, at, bands[i].half_width, bands[i].half_height) -
               sum_box(scores, at, bands[i].half_width, bands[i - 1].half_height);
    }
    return sum;
}

int32_t cell_scores_best_sites(const struct cell_scores *scores, const struct point places[],
                               int32_t count, int32_t inner_tenths, int32_t outer_tenths,
                               struct site best[], int32_t wanted)
{
    struct disc outer;
    struct disc inner;
    int32_t found = 0;

    make_disc(&outer, outer_tenths);
    make_disc(&inner, int_max(inner_tenths - 1, 0));
    for (int32_t i = 0; i < count; i++) {
        int64_t to_beat = found == wanted ? best[found - 1].score : 0;

        /* No score is negative, so the square round a disc is a bound, and most places fail it. */
        if (sum_box(scores, places[i], outer.radius, outer.radius) <= to_beat) {
            continue;
        }
        struct site site = {places[i], sum_disc(scores, &outer, places[i])};
        site.score -= inner_tenths > 0 ? sum_disc(scores, &inner, site.at) : 0;
        if (site.score <= to_beat) {
            continue;
        }
        found += found < wanted;
        int32_t place = found - 1;
        for (; place > 0 && best[place - 1].score < site.score; place--) {
            best[place] = best[place - 1];
        }
        best[place] = site;
    }
    return found;
}
