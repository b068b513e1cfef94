#pragma once

#include <span>

#include "farshore/marine/surface_grid.hpp"
#include "floating/six.hpp"
#include "floating/voxel_data.hpp"

namespace farshore {

/// The surface around a body: a plane, and a grid of heights that stray from it by at most `roughness`.
struct LocalSurface {
    /// Flat water.
    LocalSurface() = default;
    LocalSurface(const SurfaceGrid& heights, DVec2 near);

    double plane_height(DVec2 position) const { return height + glm::dot(slope, position - centre); }

    const SurfaceGrid* grid = nullptr;
    DVec2 centre{0};
    double height = 0;
    DVec2 slope{0};
    double roughness = 0;
};

/// Where a hull is in the world.
struct HullPlace {
    DVec3 centre{0};
    DMat3 axes{1};
};

/// A volume or an area, with its centroid and its mean r rᵀ about that.
struct Extent {
    double amount = 0;
    DVec3 centre{0};
    DMat3 spread{0};
};

/// In the hull's axes, from its centre.
struct Immersion {
    Extent wet;
    Extent waterplane;
};

/// `wetness` is empty, or has room for every lane of every block.
Immersion immerse(const Voxels& hull, const HullPlace& place, const LocalSurface& surface,
                  std::span<float> wetness = {});

}  // namespace farshore
