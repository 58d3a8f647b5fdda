/*
 * Other libraries behind one interface. They are weak symbols: scripts/bench links them in, and
 * any other build of a benchmark finds their addresses NULL and runs without them.
 *
 * A grid is given row by row, with 1 for an open cell and no border; a cell is its index there.
 */
#ifndef REDOUBT_TESTS_BENCH_PEERS_H
#define REDOUBT_TESTS_BENCH_PEERS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Distances from one cell with four moves. Only `fill` is timed. */
struct field_peer {
    const char *name;
    void *(*build)(const uint8_t open[], int width, int height);
    void (*fill)(void *peer, int goal);
    void (*read)(void *peer, int32_t steps[]); /* -1 where it did not reach */
    void (*release)(void *peer);
};

/* A route with eight moves and no corner cut. */
struct route_peer {
    const char *name;
    void *(*build)(const uint8_t open[], int width, int height);
    double (*find)(void *peer, int start, int goal); /* its length, or -1 */
    void (*release)(void *peer);
};

__attribute__((weak)) extern const struct field_peer boost_field, igraph_field, libtcod_field;
__attribute__((weak)) extern const struct route_peer boost_route, libtcod_route;

#ifdef __cplusplus
}
#endif

#endif
