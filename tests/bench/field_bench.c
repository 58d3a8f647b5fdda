/* The distance field against a textbook BFS, Boost, libtcod and igraph. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "bench/peers/peers.h"
#include "path/field.h"
#include "support/bench_timer.h"
#include "support/grid_samples.h"
#include "support/moving_ai.h"
#include "support/rule_oracle.h"

enum {
    /* A set has about this many cells, too many for the processor to learn its branches. */
    SET_CELLS = 130000,
    MAX_SAMPLES = 256,
    TURNS = 9,
};

enum entrant {
    OURS,
    TEXTBOOK,
    BOOST,
    LIBTCOD,
    IGRAPH,
    ENTRANT_COUNT,
};

static const double small_targets[ENTRANT_COUNT] = {
    [TEXTBOOK] = 5, [BOOST] = 5, [LIBTCOD] = 12, [IGRAPH] = 20};
static const double large_targets[ENTRANT_COUNT] = {[BOOST] = 7, [LIBTCOD] = 30};

/* The samples of a set are all one size. */
struct entry {
    const struct grid_sample *samples;
    int count;
    const struct field_peer *peer; /* NULL for our two */
    void *graphs[MAX_SAMPLES];
    struct field field;
    int32_t *steps;
};

static const struct field_peer *peer_of(int entrant)
{
    return entrant == BOOST     ? &boost_field
           : entrant == LIBTCOD ? &libtcod_field
           : entrant == IGRAPH  ? &igraph_field
                                : NULL;
}

static int entrant_count(void)
{
    return peer_of(BOOST) != NULL ? ENTRANT_COUNT : BOOST;
}

static const char *name_of(int entrant)
{
    return entrant == OURS ? "ours" : entrant == TEXTBOOK ? "textbook BFS" : peer_of(entrant)->name;
}

static void fill(struct entry *entry, int index)
{
    const struct grid_sample *sample = &entry->samples[index];
    const struct grid *grid = &sample->grid;
    if (entry->peer != NULL) {
        entry->peer->fill(entry->graphs[index], sample->goal.y * grid->width + sample->goal.x);
    } else if (entry->field.steps != NULL) {
        field_compute(&entry->field, grid, grid_index(grid, sample->goal));
    } else {
        oracle_distances(sample->open, grid->width, grid->height, sample->goal, entry->steps);
    }
}

static void fill_all(void *context)
{
    struct entry *entry = context;
    for (int index = 0; index < entry->count; index++) {
        fill(entry, index);
    }
}

static void check_agreement(struct entry entries[], int index)
{
    const struct grid *grid = &entries[OURS].samples[index].grid;
    fill(&entries[OURS], index);
    for (int entrant = TEXTBOOK; entrant < entrant_count(); entrant++) {
        struct entry *entry = &entries[entrant];
        fill(entry, index);
        if (entry->peer != NULL) {
            entry->peer->read(entry->graphs[index], entry->steps);
        }
        for (int cell = 0; cell < grid->width * grid->height; cell++) {
            int ours = grid_index(grid, (struct point){cell % grid->width, cell / grid->width});
            bench_require(entry->steps[cell] == entries[OURS].field.steps[ours], name_of(entrant));
        }
    }
}

/* Prints a line, and multiplies each entrant's product by its time over ours. */
static void measure(const char *title, const struct grid_sample samples[], int count,
                    double products[])
{
    const struct grid *grid = &samples[0].grid;
    struct entry entries[ENTRANT_COUNT];
    struct contender contenders[ENTRANT_COUNT];
    for (int entrant = 0; entrant < entrant_count(); entrant++) {
        struct entry *entry = &entries[entrant];
        *entry = (struct entry){.samples = samples, .count = count, .peer = peer_of(entrant)};
        MEMORY_NEW(entry->steps, grid->cell_count);
        for (int index = 0; index < count && entry->peer != NULL; index++) {
            entry->graphs[index] =
                entry->peer->build((const uint8_t *)samples[index].open, grid->width, grid->height);
        }
        contenders[entrant] = (struct contender){name_of(entrant), fill_all, entry, 0};
    }
    field_init(&entries[OURS].field, grid);
    for (int index = 0; index < count; index++) {
        check_agreement(entries, index);
    }
    bench_hold(contenders, entrant_count(), TURNS);
    printf("    %-20s %4.1f ns a cell;", title,
           contenders[OURS].ns / count / grid->width / grid->height);
    for (int entrant = 0; entrant < entrant_count(); entrant++) {
        double ratio = contenders[entrant].ns / contenders[OURS].ns;
        products[entrant] *= ratio;
        if (entrant != OURS) {
            printf(" %.*s %.1fx", (int)strcspn(name_of(entrant), " "), name_of(entrant), ratio);
        }
        for (int index = 0; index < count && entries[entrant].peer != NULL; index++) {
            entries[entrant].peer->release(entries[entrant].graphs[index]);
        }
        free(entries[entrant].steps);
    }
    putchar('\n');
    field_free(&entries[OURS].field);
}

/* By bisection, to spare every benchmark the mathematics library. */
static double root_of(double product, int degree)
{
    double low = 0;
    double high = 1000;
    while (high - low > 1e-3) {
        double middle = (low + high) / 2;
        double power = 1;
        for (int factor = 0; factor < degree; factor++) {
            power *= middle;
        }
        *(power < product ? &low : &high) = middle;
    }
    return low;
}

static void report(const char *work, const double products[], int count, const double targets[])
{
    for (int entrant = TEXTBOOK; entrant < entrant_count() && count > 0; entrant++) {
        char against[64];
        text_format(against, sizeof against, "%s / %s", work, name_of(entrant));
        double ratio = root_of(products[entrant], count);
        if (targets[entrant] > 0) {
            bench_at_least(against, ratio, "x", targets[entrant]);
        } else {
            bench_figure(against, ratio, "x");
        }
    }
}

static void measure_game_sizes(void)
{
    static const struct point sizes[] = {{30, 20}, {64, 64}, {128, 128}};
    double products[ENTRANT_COUNT] = {1, 1, 1, 1, 1};
    for (int set = 0; set < COUNT_OF(sizes) * SAMPLE_KIND_COUNT; set++) {
        struct point size = sizes[set / SAMPLE_KIND_COUNT];
        enum sample_kind kind = (enum sample_kind)(set % SAMPLE_KIND_COUNT);
        struct grid_sample samples[MAX_SAMPLES];
        int count = kind == SAMPLE_RANDOM ? SET_CELLS / size.x / size.y : 1;
        for (int index = 0; index < count; index++) {
            samples[index] = grid_sample_new(kind, size.x, size.y, (uint64_t)index);
        }
        char title[64];
        text_format(title, sizeof title, "%s %dx%d", sample_kind_names[kind], size.x, size.y);
        measure(title, samples, count, products);
        for (int index = 0; index < count; index++) {
            grid_sample_free(&samples[index]);
        }
    }
    report("field, game sizes", products, COUNT_OF(sizes) * SAMPLE_KIND_COUNT, small_targets);
}

static void measure_moving_ai(void)
{
    double products[ENTRANT_COUNT] = {1, 1, 1, 1, 1};
    struct file_list maps = {0};
    moving_ai_list(&maps);
    for (int index = 0; index < maps.count; index++) {
        struct lab_map lab_map = {0};
        moving_ai_load(maps.paths[index], &lab_map);
        struct grid_sample sample = grid_sample_from_map(&lab_map.map, 0);
        measure(file_base_name(maps.paths[index]), &sample, 1, products);
        grid_sample_free(&sample);
        lab_map_free(&lab_map);
    }
    report("field, Moving AI maps", products, maps.count, large_targets);
    file_list_free(&maps);
}

int main(void)
{
    measure_game_sizes();
    measure_moving_ai();
    return 0;
}
