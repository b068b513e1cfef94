#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Geometry/AABox.h>

#include <array>

#include "farshore/core/function_ref.hpp"
#include "farshore/terrain/terrain.hpp"
#include "frame.hpp"

namespace farshore {

/// Counter-clockwise from above.
struct TerrainTriangle {
    std::array<IVec2, 3> samples;
    std::array<JPH::Vec3, 3> corners;
    unsigned index;
};

/// A terrain's triangles in one of Jolt's frames. Corners are worked out in double, so far terrain loses nothing.
class TerrainTriangles {
public:
    static constexpr unsigned index_bits = 30;

    TerrainTriangles(const Terrain& terrain, const SolverFrame& frame) : terrain_(terrain), frame_(frame) {}

    const Terrain& terrain() const { return terrain_; }
    /// Holds the surface of these cells, each of which is named by its north-west sample.
    JPH::AABox bounds(SampleRect cells) const;
    JPH::AABox bounds() const { return bounds({0, 0, terrain_.columns() - 1, terrain_.rows() - 1}); }
    SampleRect cells_under(const JPH::AABox& box) const;

    /// Visits the triangles of these cells, skipping holes and every block of them whose bounds `may_touch` refuses.
    void for_each(SampleRect cells, FunctionRef<bool(const JPH::AABox&)> may_touch,
                  FunctionRef<void(const TerrainTriangle&)> visit) const;

    /// Jolt's mask of the edges that can be hit from the side: ridges and the rim, but not creases or flat seams.
    JPH::uint8 active_edges(const TerrainTriangle& triangle) const;

    /// Whether a ball would touch this triangle: its nearest point to `centre` is within `reach`, and no neighbour
    /// comes nearer from there. The seams of a smooth slope fail this, so a ball rolls over them without a bump.
    bool meets_ball(const TerrainTriangle& triangle, JPH::Vec3Arg centre, float reach) const;

private:
    JPH::Vec3 point(IVec2 sample, float height) const;
    JPH::Vec3 corner(IVec2 sample) const { return point(sample, terrain_.height(sample.x, sample.y)); }
    bool is_solid(IVec2 cell) const {
        return terrain_.cells().contains(cell.x, cell.y) && terrain_.data().holes.at(cell.x, cell.y) == 0;
    }
    /// Whether there is a triangle with those corners.
    bool has(IVec2 first, IVec2 second, IVec2 third) const {
        return is_solid(glm::min(glm::min(first, second), third));
    }
    void visit_cell(IVec2 cell, FunctionRef<bool(const JPH::AABox&)> may_touch,
                    FunctionRef<void(const TerrainTriangle&)> visit) const;

    const Terrain& terrain_;
    const SolverFrame& frame_;
};

}  // namespace farshore
