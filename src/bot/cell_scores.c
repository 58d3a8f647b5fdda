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

struct disc {
    int32_t radius;
    int32_t half_widths[MAX_RADIUS_CELLS + 1]; /* by distance from its middle row */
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
    int32_t count = (width + 1) * height;

    scores->width = width;
    scores->height = height;
    MEMORY_RESERVE(scores->sums, scores->capacity, count);
    memset(scores->sums, 0, (size_t)count * sizeof *scores->sums);
}

void cell_scores_add(struct cell_scores *scores, struct point at, int64_t amount)
{
    row_of(scores, at.y)[at.x + 1] += amount;
}

void cell_scores_accumulate(struct cell_scores *scores)
{
    for (int32_t y = 0; y < scores->height; y++) {
        int64_t *row = row_of(scores, y);
        for (int32_t x = 0; x < scores->width; x++) {
            row[x + 1] += row[x];
        }
    }
}

static struct disc disc_of(int32_t tenths)
{
    tenths = int_min(tenths, MAX_RANGE_TENTHS);
    struct disc disc = {.radius = tenths / TENTHS_PER_CELL};

    for (int32_t dy = 0; dy <= disc.radius; dy++) {
        int32_t rise = dy * TENTHS_PER_CELL;
        disc.half_widths[dy] =
            (int32_t)int_sqrt((uint64_t)(tenths * tenths - rise * rise)) / TENTHS_PER_CELL;
    }
    return disc;
}

static int64_t sum_disc(const struct cell_scores *scores, const struct disc *disc, struct point at)
{
    int32_t bottom = int_min(at.y + disc->radius, scores->height - 1);
    int64_t sum = 0;

    for (int32_t y = int_max(at.y - disc->radius, 0); y <= bottom; y++) {
        const int64_t *row = row_of(scores, y);
        int32_t half = disc->half_widths[int_abs(y - at.y)];
        sum += row[int_min(at.x + half + 1, scores->width)] - row[int_max(at.x - half, 0)];
    }
    return sum;
}

int32_t cell_scores_best_sites(const struct cell_scores *scores, const struct point places[],
                               int32_t count, int32_t inner_tenths, int32_t outer_tenths,
                               struct site best[], int32_t wanted)
{
    struct disc outer = disc_of(outer_tenths);
    struct disc inner = disc_of(int_max(inner_tenths - 1, 0));
    int32_t found = 0;

    for (int32_t i = 0; i < count; i++) {
        struct site site = {places[i], sum_disc(scores, &outer, places[i])};
        site.score -= inner_tenths > 0 ? sum_disc(scores, &inner, site.at) : 0;
        if (site.score <= (found == wanted ? best[found - 1].score : 0)) {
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
