/* The distance field against a plain BFS, Boost, libtcod and igraph. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "bench/peers/peers.h"
#include "bot/bot.h"
#include "path/field.h"
#include "support/bench_timer.h"
#include "support/grid_samples.h"
#include "support/moving_ai.h"
#include "support/plain_bfs.h"
#include "support/replays.h"

enum {
    /* A set has about this many cells, too many for the processor to learn its branches. */
    SET_CELLS = 130000,
    MAX_SAMPLES = 256,
    TURNS = 9,
    TARGET = 6,
    SPARSE_SIDE = 512,
    WORD_BYTES = 64,
};

enum entrant {
    OURS,
    PLAIN,
    BOOST,
    LIBTCOD,
    IGRAPH,
    ENTRANT_COUNT,
};

/* Products of the times of others over ours, with a factor for each set of samples. */
struct leads {
    int count;
    double over[ENTRANT_COUNT];
    double over_fastest; /* whichever that is for each set */
};

static const struct leads no_leads = {.over = {1, 1, 1, 1, 1}, .over_fastest = 1};

/* The samples of a set are all one size. */
struct field_entry {
    const struct grid_sample *samples;
    int count;
    const struct field_peer *peer; /* NULL for our two */
    void *graphs[MAX_SAMPLES];
    struct field field;
    struct plain_bfs plain;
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
    return entrant == OURS ? "ours" : entrant == PLAIN ? "plain BFS" : peer_of(entrant)->name;
}

static void fill(struct field_entry *entry, int index)
{
    const struct grid_sample *sample = &entry->samples[index];
    const struct grid *grid = &sample->grid;
    if (entry->peer != NULL) {
        entry->peer->fill(entry->graphs[index], sample->goal.y * grid->width + sample->goal.x);
    } else if (entry->field.steps != NULL) {
        field_compute(&entry->field, grid, grid_index(grid, sample->goal));
    } else {
        plain_bfs_run(&entry->plain, grid, grid_index(grid, sample->goal));
    }
}

static void fill_all(void *context)
{
    struct field_entry *entry = context;
    for (int index = 0; index < entry->count; index++) {
        fill(entry, index);
    }
}

static void check_agreement(struct field_entry entries[], int index)
{
    const struct grid *grid = &entries[OURS].samples[index].grid;
    int32_t *steps;
    MEMORY_NEW(steps, grid->cell_count);
    fill(&entries[OURS], index);
    for (int entrant = PLAIN; entrant < entrant_count(); entrant++) {
        struct field_entry *entry = &entries[entrant];
        fill(entry, index);
        if (entry->peer != NULL) {
            entry->peer->read(entry->graphs[index], steps);
        }
        for (int cell = 0; cell < grid->width * grid->height; cell++) {
            int at = grid_index(grid, (struct point){cell % grid->width, cell / grid->width});
            int32_t theirs = entry->peer != NULL ? steps[cell]
                                                 : int_max(entry->plain.steps[at], FIELD_UNREACHED);
            bench_require(theirs == entries[OURS].field.steps[at], name_of(entrant));
        }
    }
    free(steps);
}

/* Prints the rest of a set's line. */
static void add_leads(struct leads *leads, const struct contender contenders[])
{
    double least = contenders[PLAIN].ns / contenders[OURS].ns;
    for (int entrant = PLAIN; entrant < entrant_count(); entrant++) {
        double lead = contenders[entrant].ns / contenders[OURS].ns;
        leads->over[entrant] *= lead;
        least = lead < least ? lead : least;
        printf(" %.*s %.1fx", (int)strcspn(name_of(entrant), " '"), name_of(entrant), lead);
    }
    putchar('\n');
    leads->over_fastest *= least;
    leads->count++;
}

static void measure(const char *title, const struct grid_sample samples[], int count,
                    struct leads *leads)
{
    const struct grid *grid = &samples[0].grid;
    struct field_entry entries[ENTRANT_COUNT];
    struct contender contenders[ENTRANT_COUNT];
    for (int entrant = 0; entrant < entrant_count(); entrant++) {
        struct field_entry *entry = &entries[entrant];
        *entry = (struct field_entry){.samples = samples, .count = count, .peer = peer_of(entrant)};
        for (int index = 0; index < count && entry->peer != NULL; index++) {
            entry->graphs[index] =
                entry->peer->build((const uint8_t *)samples[index].open, grid->width, grid->height);
        }
        contenders[entrant] = (struct contender){name_of(entrant), fill_all, entry, 0};
    }
    field_init(&entries[OURS].field, grid);
    plain_bfs_init(&entries[PLAIN].plain, grid);
    for (int index = 0; index < count; index++) {
        check_agreement(entries, index);
    }
    bench_hold(contenders, entrant_count(), TURNS);
    printf("    %-20s %4.2f ns a cell;", title,
           contenders[OURS].ns / count / grid->width / grid->height);
    add_leads(leads, contenders);
    for (int entrant = BOOST; entrant < entrant_count(); entrant++) {
        for (int index = 0; index < count; index++) {
            entries[entrant].peer->release(entries[entrant].graphs[index]);
        }
    }
    field_free(&entries[OURS].field);
    plain_bfs_free(&entries[PLAIN].plain);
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

/* The geometric means. */
static void report(const char *work, const struct leads *leads)
{
    if (leads->count == 0) {
        return;
    }
    bench_report(work, "the fastest peer", root_of(leads->over_fastest, leads->count), TARGET);
    for (int entrant = PLAIN; entrant < entrant_count(); entrant++) {
        char against[WORD_BYTES];
        text_format(against, sizeof against, "%s / %s", work, name_of(entrant));
        bench_figure(against, root_of(leads->over[entrant], leads->count), "x");
    }
}

static void measure_game_sizes(void)
{
    static const struct point sizes[] = {{30, 20}, {64, 64}, {128, 128}};
    struct leads leads = no_leads;
    for (int set = 0; set < COUNT_OF(sizes) * SAMPLE_KIND_COUNT; set++) {
        struct point size = sizes[set / SAMPLE_KIND_COUNT];
        enum sample_kind kind = (enum sample_kind)(set % SAMPLE_KIND_COUNT);
        struct grid_sample samples[MAX_SAMPLES];
        int count = kind == SAMPLE_RANDOM ? SET_CELLS / size.x / size.y : 1;
        for (int index = 0; index < count; index++) {
            samples[index] = grid_sample_new(kind, size.x, size.y, (uint64_t)index);
        }
        char title[WORD_BYTES];
        text_format(title, sizeof title, "%s %dx%d", sample_kind_names[kind], size.x, size.y);
        measure(title, samples, count, &leads);
        for (int index = 0; index < count; index++) {
            grid_sample_free(&samples[index]);
        }
    }
    report("field, game sizes", &leads);
}

static void measure_moving_ai(void)
{
    struct leads leads = no_leads;
    struct file_list maps = {0};
    moving_ai_list(&maps);
    for (int index = 0; index < maps.count; index++) {
        struct lab_map lab_map = {0};
        moving_ai_load(maps.paths[index], &lab_map);
        struct grid_sample sample = grid_sample_from_map(&lab_map.map, 0);
        measure(file_base_name(maps.paths[index]), &sample, 1, &leads);
        grid_sample_free(&sample);
        lab_map_free(&lab_map);
    }
    report("field, Moving AI maps", &leads);
    file_list_free(&maps);
}

/* A row of its own, outside the means that have a target. Frees the samples. */
static void measure_apart(const char *title, struct grid_sample samples[], int count)
{
    struct leads leads = no_leads;
    char work[WORD_BYTES];
    measure(title, samples, count, &leads);
    text_format(work, sizeof work, "field, %s / the fastest peer", title);
    bench_figure(work, leads.over_fastest, "x");
    for (int index = 0; index < count; index++) {
        grid_sample_free(&samples[index]);
    }
}

/* So few walls that the plain BFS seldom mispredicts a branch. */
static void measure_sparse(void)
{
    struct map map = map_new(SPARSE_SIDE, SPARSE_SIDE, MAP_GROUND);
    struct random random = random_stream(0, 0);
    for (int cell = 0; cell < SPARSE_SIDE * SPARSE_SIDE; cell++) {
        map.letters[cell] = random_chance(&random, 1) ? MAP_ROCK : MAP_GROUND;
    }
    struct grid_sample sample = grid_sample_from_map(&map, 0);
    measure_apart("sparse 512x512", &sample, 1);
    map_free(&map);
}

static struct grid_sample sample_of_board(const struct board *board)
{
    const struct grid *grid = &board->grid;
    struct map map = map_new(grid->width, grid->height, MAP_GROUND);
    for (int cell = 0; cell < grid->width * grid->height; cell++) {
        int index = grid_index(grid, (struct point){cell % grid->width, cell / grid->width});
        map.letters[cell] = grid->open[index] ? MAP_GROUND : MAP_ROCK;
    }
    struct point base = grid_point(grid, board->base);
    map.letters[base.y * grid->width + base.x] = MAP_BASE;
    struct grid_sample sample = grid_sample_from_map(&map, 0);
    map_free(&map);
    return sample;
}

/* Plays a game, and adds its board each time that changes, while there is room. */
static void add_planner_boards(int seed, struct grid_sample samples[], int *count)
{
    char text[WORD_BYTES];
    struct error error;
    struct sample header;
    struct player planner;
    text_format(text, sizeof text, "{\"redoubt\":2,\"mode\":\"maze\",\"seed\":%d}", seed);
    sample_read(&header, text);
    struct match *match = match_resume(&header.replay, 0, NULL, &error);
    bench_require(bot_take_seat(&planner, 0, "planner", 0, match->content, &error), "planner");
    const struct board *board = match->boards[0];
    while (!match_is_over(match) && *count < MAX_SAMPLES) {
        if (*count == 0 || memcmp(samples[*count - 1].grid.open, board->grid.open,
                                  (size_t)board->grid.cell_count) != 0) {
            samples[(*count)++] = sample_of_board(board);
        }
        match_poll(match, &planner, INT32_MAX);
        match_step(match);
    }
    player_free(&planner);
    match_free(match);
    sample_free(&header);
}

static void measure_planner_boards(void)
{
    struct grid_sample samples[MAX_SAMPLES];
    int count = 0;
    for (int seed = 1; count < MAX_SAMPLES; seed++) {
        add_planner_boards(seed, samples, &count);
    }
    measure_apart("planner's boards", samples, count);
}

int main(void)
{
    measure_game_sizes();
    measure_moving_ai();
    measure_sparse();
    measure_planner_boards();
    return 0;
}
