#pragma once

#include <variant>
#include <vector>

#include "farshore/core/mesh_data.hpp"

/// Sizes are in metres, from 0.001 to 10,000 times the length scale. All but the hull and the mesh are centred on the
/// body.
namespace farshore {

struct SphereShape {
    float radius = 0.5F;
};

struct BoxShape {
    Vec3 size{1};  ///< Whole edges.
};

/// Along the body's Y.
struct CapsuleShape {
    float radius = 0.5F;
    float height = 2;  ///< From tip to tip; at least twice the radius.
};

/// Wraps at least four points that are not in one plane. Up to 256 of them become corners.
struct ConvexHullShape {
    std::vector<Vec3> points;
};

/// Exact triangles, for a fixed or kinematic body. It has no inside: bodies meet only the front of each triangle.
struct MeshShape {
    MeshData mesh;
};

using CollisionShape = std::variant<SphereShape, BoxShape, CapsuleShape, ConvexHullShape, MeshShape>;

}  // namespace farshore
