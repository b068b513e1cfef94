#pragma once

#include <array>
#include <vector>

#include "farshore/terrain/terrain.hpp"

namespace farshore {

struct FarthestSample {
    float error = 0;
    IVec2 sample{0};
};

/// A copy of the heights of some cells, laid out for vectors. It counts samples from their north-west corner.
class TileHeights {
public:
    static constexpr int cells = 256;  ///< At most, each way.
    static constexpr int stride = cells + 16;

    TileHeights(const Terrain& terrain, SampleRect tile);

    /// Of the samples in or on a triangle, which is in `Delaunay`'s order, but for its corners and the tile's sides.
    FarthestSample farthest_from(const std::array<IVec2, 3>& triangle) const;

private:
    IVec2 last_;
    std::vector<float> heights_;
};

}  // namespace farshore
