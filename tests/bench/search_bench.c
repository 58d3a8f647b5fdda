/* A* against libtcod's, and jump points against our A*, on Moving AI's queries. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "bench/peers/peers.h"
#include "format/search_trace.h"
#include "support/contest.h"
#include "support/moving_ai.h"

enum {
    SAMPLED_QUERIES = 40, /* spread evenly over a file, so all lengths are there */
    TURNS = 5,
    TARGET_OVER_LIBTCOD = 3,
    TARGET_FOR_JUMPS = 10,
};

struct runner {
    const struct ground *ground;
    const struct queries *queries;
    struct search_method method;
    struct search search;
    struct search_route route;
    void *peer; /* in place of the search, if not NULL */
    int wrong;
    long expanded;
};

static double find(struct runner *runner, const struct query *query)
{
    if (runner->peer != NULL) {
        int width = runner->ground->map.width;
        return libtcod_route.find(runner->peer, query->from.y * width + query->from.x,
                                  query->to.y * width + query->to.x);
    }
    search_start(&runner->search, &runner->ground->terrain, &runner->method, query->from,
                 query->to);
    search_run(&runner->search);
    search_route_read(&runner->route, &runner->search);
    runner->expanded += runner->search.expanded;
    return runner->route.count > 0 ? search_route_real_length(&runner->route) : -1;
}

static void run_queries(void *context)
{
    struct runner *runner = context;
    runner->wrong = 0;
    runner->expanded = 0;
    int stride = runner->queries->count / SAMPLED_QUERIES + 1;
    for (int index = stride / 2; index < runner->queries->count; index += stride) {
        const struct query *query = &runner->queries->items[index];
        double length = find(runner, query);
        runner->wrong += length >= 0 ? !query_accepts(query, length) : query->expected > 0;
    }
}

static void *build_peer(const struct map *map)
{
    uint8_t *open;
    MEMORY_NEW(open, map->width * map->height);
    for (int cell = 0; cell < map->width * map->height; cell++) {
        open[cell] = map_letter_is_walkable(map->letters[cell]);
    }
    void *peer = libtcod_route.build(open, map->width, map->height);
    free(open);
    return peer;
}

static void measure(const char *path)
{
    struct ground ground = {0};
    moving_ai_load(path, &ground);
    struct queries queries = moving_ai_queries(path, &ground);
    struct runner runners[3];
    struct contender contenders[3] = {{.name = "astar"}, {.name = "jps"}, {.name = "libtcod"}};
    int count = &libtcod_route != NULL ? 3 : 2;
    for (int index = 0; index < count; index++) {
        runners[index] = (struct runner){.ground = &ground, .queries = &queries};
        runners[index].method = search_method_plain(index == 1 ? SEARCH_JPS : SEARCH_ASTAR);
        runners[index].method.diagonals = true;
        runners[index].peer = index == 2 ? build_peer(&ground.map) : NULL;
        contenders[index].run = run_queries;
        contenders[index].context = &runners[index];
    }
    contest_hold(contenders, count, TURNS);
    for (int index = 0; index < count; index++) {
        contest_require(runners[index].wrong == 0, contenders[index].name);
    }

    char work[FILE_PATH_BYTES];
    const char *name = file_base_name(path);
    if (count == 3) {
        text_format(work, sizeof work, "astar, %s", name);
        contest_report(work, libtcod_route.name, contenders[2].ns / contenders[0].ns,
                       TARGET_OVER_LIBTCOD);
        libtcod_route.release(runners[2].peer);
    }
    /* Among scattered rocks nearly every cell is a turn, and jumping can save little. */
    bool has_target = strstr(name, "room") != NULL || strstr(name, "maze") != NULL;
    text_format(work, sizeof work, "jps, %s", name);
    contest_report(work, "our astar", contenders[0].ns / contenders[1].ns,
                   has_target ? TARGET_FOR_JUMPS : 1);
    for (int index = 0; index < 2; index++) {
        printf("    %s: %ld cells expanded, %.0f ns each\n", contenders[index].name,
               runners[index].expanded, contenders[index].ns / (double)runners[index].expanded);
        search_free(&runners[index].search);
        search_route_free(&runners[index].route);
    }
    free(queries.items);
    ground_free(&ground);
}

int main(void)
{
    struct file_list maps = {0};
    moving_ai_list(&maps);
    for (int index = 0; index < maps.count; index++) {
        measure(maps.paths[index]);
    }
    file_list_free(&maps);
    return 0;
}
