// Boost's A* at its best: compressed rows, whole-number lengths, the octile heuristic with ties to
// the least h, and buffers that are kept between searches and reset only where they were touched.
#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <cmath>
#include <vector>

#include "peers.h"

namespace
{

// Lengths leave their low bits for h, which so breaks ties.
constexpr int h_bits = 25;
constexpr int32_t straight = 2378;
constexpr int32_t diagonal = 3363;
constexpr int64_t infinite = INT64_MAX / 2;

using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, uint32_t, uint32_t>;

struct Peer {
    uint32_t width;
    Graph graph;
    std::vector<uint16_t> lengths; // by edge
    std::vector<int64_t> g;
    std::vector<int64_t> f;
    std::vector<uint32_t> parents;
    std::vector<boost::default_color_type> colours;
    std::vector<uint32_t> touched;
};

struct Found {
};

// An exception is Boost's one way to stop a search.
struct Visitor : boost::default_astar_visitor {
    Peer *peer;
    uint32_t goal;

    void discover_vertex(uint32_t cell, const Graph &)
    {
        peer->touched.push_back(cell);
    }
    void examine_vertex(uint32_t cell, const Graph &)
    {
        if (cell == goal) {
            throw Found{};
        }
    }
};

void *build(const uint8_t open[], int width, int height)
{
    const auto is_open = [&](int x, int y) {
        return x >= 0 && x < width && y >= 0 && y < height && open[y * width + x];
    };
    const size_t cells = size_t(width) * size_t(height);
    std::vector<std::pair<int, int>> edges;
    std::vector<uint16_t> lengths;
    for (int cell = 0; cell < int(cells); cell++) {
        const int x = cell % width;
        const int y = cell / width;
        for (int to_y = y - 1; to_y <= y + 1; to_y++) {
            for (int to_x = x - 1; to_x <= x + 1; to_x++) {
                if ((to_x != x || to_y != y) && open[cell] && is_open(to_x, to_y) &&
                    is_open(to_x, y) && is_open(x, to_y)) {
                    edges.emplace_back(cell, to_y * width + to_x);
                    lengths.push_back(to_x != x && to_y != y ? diagonal : straight);
                }
            }
        }
    }
    return new Peer{uint32_t(width),
                    Graph(boost::edges_are_sorted, edges.begin(), edges.end(), cells),
                    lengths,
                    std::vector<int64_t>(cells, infinite),
                    std::vector<int64_t>(cells),
                    std::vector<uint32_t>(cells),
                    std::vector<boost::default_color_type>(cells, boost::white_color),
                    {}};
}

bool search(Peer &peer, uint32_t start, uint32_t goal)
{
    const uint32_t width = peer.width;
    const auto estimate = [width, x = int(goal % width), y = int(goal / width)](uint32_t cell) {
        const int dx = std::abs(int(cell % width) - x);
        const int dy = std::abs(int(cell / width) - y);
        const int64_t h = std::max(dx, dy) * straight + std::min(dx, dy) * (diagonal - straight);
        return h << h_bits | h;
    };
    const auto weights = boost::make_function_property_map<Graph::edge_descriptor>(
        [lengths = peer.lengths.data()](Graph::edge_descriptor edge) {
            return int64_t(lengths[edge.idx]) << h_bits;
        });
    peer.g[start] = 0;
    peer.f[start] = estimate(start);
    try {
        boost::astar_search_no_init(peer.graph, start, estimate, Visitor{{}, &peer, goal},
                                    peer.parents.data(), peer.f.data(), peer.g.data(), weights,
                                    peer.colours.data(), get(boost::vertex_index, peer.graph),
                                    std::less<int64_t>(), std::plus<int64_t>(), infinite,
                                    int64_t(0));
    } catch (const Found &) {
        return true;
    }
    return false;
}

double find(void *pointer, int start, int goal)
{
    Peer &peer = *static_cast<Peer *>(pointer);
    for (uint32_t cell : peer.touched) {
        peer.g[cell] = infinite;
        peer.colours[cell] = boost::white_color;
    }
    peer.touched.clear();
    if (!search(peer, uint32_t(start), uint32_t(goal))) {
        return -1;
    }
    double length = 0;
    for (uint32_t cell = uint32_t(goal); cell != uint32_t(start); cell = peer.parents[cell]) {
        length += (peer.g[cell] - peer.g[peer.parents[cell]]) >> h_bits == straight ? 1 : M_SQRT2;
    }
    return length;
}

void release(void *pointer)
{
    delete static_cast<Peer *>(pointer);
}

} // namespace

const route_peer boost_route = {"Boost's A*", build, find, release};
