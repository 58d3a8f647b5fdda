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

/* A rectangle of the map, by the corners in the table. */
struct score_box {
    const int64_t *top;
    const int64_t *bottom;
    int32_t left;
    int32_t right;
};

static inline struct score_box box_around(const struct cell_scores *scores, struct point at,
                                          struct band band)
{
    return (struct score_box){row_of(scores, int_max(at.y - band.half_height, 0)),
                              row_of(scores, int_min(at.y + band.half_height + 1, scores->height)),
                              int_max(at.x - band.half_width, 0),
                              int_min(at.x + band.half_width + 1, scores->width)};
}

static inline int64_t sum_box(struct score_box box)
{
    return box.bottom[box.right] - box.bottom[box.left] - (box.top[box.right] - box.top[box.left]);
}

/*
 * A disc is the union of the boxes that reach to the rows of each band. Each is narrower and taller
 * than the last, so it adds the rows above and below that one.
 */
static int64_t sum_disc(const struct cell_scores *scores, const struct disc *disc, struct point at)
{
    const int64_t *last_top = row_of(scores, at.y);
    const int64_t *last_bottom = last_top;
    int64_t sum = 0;

    for (const struct band *band = disc->bands; band < &disc->bands[disc->band_count]; band++) {
        struct score_box box = box_around(scores, at, *band);
        sum +=
            sum_box(box) - sum_box((struct score_box){last_top, last_bottom, box.left, box.right});
        last_top = box.top;
        last_bottom = box.bottom;
    }
    return sum;
}

int32_t cell_scores_best_sites(const struct cell_scores *scores, const struct point places[],
                               int32_t count, int32_t inner_tenths, int32_t outer_tenths,
                               struct site best[], int32_t wanted)
{
    const struct cell_scores table = *scores; /* which no store to `best` can change */
    struct disc outer;
    struct disc inner;
    int32_t found = 0;
    int64_t to_beat = 0;

    make_disc(&outer, outer_tenths);
    make_disc(&inner, int_max(inner_tenths - 1, 0));
    const struct band square = {outer.radius, outer.radius};
    for (int32_t i = 0; i < count; i++) {
        /* No score is negative, so the square round a disc is a bound, and most places fail it. */
        if (sum_box(box_around(&table, places[i], square)) <= to_beat) {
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
        to_beat = found == wanted ? best[found - 1].score : 0;
    }
    return found;
}
