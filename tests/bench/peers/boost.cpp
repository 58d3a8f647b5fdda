// Boost's BFS at its best: compressed rows, 32-bit indexes, an array for its queue, and buffers
// kept between searches.
#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "edges.hpp"
#include "peers.h"

// A byte for each colour, in place of an enum four times the size.
template <> struct boost::color_traits<uint8_t> {
    static uint8_t white()
    {
        return boost::white_color;
    }
    static uint8_t gray()
    {
        return boost::gray_color;
    }
    static uint8_t black()
    {
        return boost::black_color;
    }
};

namespace
{

using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, uint32_t, uint32_t>;

// In place of boost::queue, a std::deque that allocates as it goes.
struct Queue {
    uint32_t *head;
    uint32_t *tail;

    void push(uint32_t vertex)
    {
        *tail++ = vertex;
    }
    void pop()
    {
        head++;
    }
    uint32_t &top()
    {
        return *head;
    }
    bool empty() const
    {
        return head == tail;
    }
};

struct Peer {
    Graph graph;
    std::vector<int32_t> steps;
    std::vector<uint8_t> colours;
    std::vector<uint32_t> queue;
};

void *build(const uint8_t open[], int width, int height)
{
    const auto edges = grid_edges(open, width, height);
    const size_t cells = size_t(width) * size_t(height);
    return new Peer{Graph(boost::edges_are_sorted, edges.begin(), edges.end(), cells),
                    std::vector<int32_t>(cells), std::vector<uint8_t>(cells),
                    std::vector<uint32_t>(cells)};
}

__attribute__((flatten)) void fill(void *pointer, int goal)
{
    Peer &peer = *static_cast<Peer *>(pointer);
    std::fill(peer.steps.begin(), peer.steps.end(), -1);
    std::fill(peer.colours.begin(), peer.colours.end(), boost::white_color);
    peer.steps[goal] = 0;
    Queue queue{peer.queue.data(), peer.queue.data()};
    boost::breadth_first_visit(
        peer.graph, uint32_t(goal), queue,
        boost::make_bfs_visitor(boost::record_distances(peer.steps.data(), boost::on_tree_edge())),
        peer.colours.data());
}

void read_steps(void *pointer, int32_t steps[])
{
    const Peer &peer = *static_cast<Peer *>(pointer);
    std::copy(peer.steps.begin(), peer.steps.end(), steps);
}

void release(void *pointer)
{
    delete static_cast<Peer *>(pointer);
}

} // namespace

const field_peer boost_field = {"Boost CSR BFS", build, fill, read_steps, release};
