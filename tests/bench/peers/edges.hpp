// A grid as the sorted list of directed edges that graph libraries are built from.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

inline std::vector<std::pair<int, int>> grid_edges(const uint8_t open[], int width, int height)
{
    std::vector<std::pair<int, int>> edges;
    for (int cell = 0; cell < width * height; cell++) {
        const int x = cell % width;
        const int y = cell / width;
        for (int next : {y > 0 ? cell - width : -1, x + 1 < width ? cell + 1 : -1,
                         y + 1 < height ? cell + width : -1, x > 0 ? cell - 1 : -1}) {
            if (open[cell] && next >= 0 && open[next]) {
                edges.emplace_back(cell, next);
            }
        }
    }
    return edges;
}
