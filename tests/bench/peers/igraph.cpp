// igraph's simplest BFS. Turning its layers into distances is left out of the time.
#include <algorithm>
#include <igraph.h>

#include "edges.hpp"
#include "peers.h"

namespace
{

struct Peer {
    igraph_t graph;
    igraph_vector_int_t order;
    igraph_vector_int_t layers;
};

void *build(const uint8_t open[], int width, int height)
{
    igraph_vector_int_t ends;
    igraph_vector_int_init(&ends, 0);
    for (const auto &edge : grid_edges(open, width, height)) {
        igraph_vector_int_push_back(&ends, edge.first);
        igraph_vector_int_push_back(&ends, edge.second);
    }
    Peer *peer = new Peer;
    igraph_create(&peer->graph, &ends, width * height, IGRAPH_DIRECTED);
    igraph_vector_int_destroy(&ends);
    igraph_vector_int_init(&peer->order, 0);
    igraph_vector_int_init(&peer->layers, 0);
    return peer;
}

void fill(void *pointer, int goal)
{
    Peer *peer = static_cast<Peer *>(pointer);
    igraph_bfs_simple(&peer->graph, goal, IGRAPH_OUT, &peer->order, &peer->layers, nullptr);
}

void read_steps(void *pointer, int32_t steps[])
{
    const Peer *peer = static_cast<Peer *>(pointer);
    std::fill_n(steps, igraph_vcount(&peer->graph), -1);
    for (int layer = 0; layer + 1 < igraph_vector_int_size(&peer->layers); layer++) {
        for (auto at = VECTOR(peer->layers)[layer]; at < VECTOR(peer->layers)[layer + 1]; at++) {
            steps[VECTOR(peer->order)[at]] = layer;
        }
    }
}

void release(void *pointer)
{
    Peer *peer = static_cast<Peer *>(pointer);
    igraph_destroy(&peer->graph);
    igraph_vector_int_destroy(&peer->order);
    igraph_vector_int_destroy(&peer->layers);
    delete peer;
}

} // namespace

const field_peer igraph_field = {"igraph", build, fill, read_steps, release};
