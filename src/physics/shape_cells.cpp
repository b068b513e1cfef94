#include "shape_cells.hpp"

#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

#include <cmath>

#include "farshore/core/shapes.hpp"
#include "farshore/physics/floater.hpp"
#include "make_shape.hpp"
#include "simulation.hpp"

namespace farshore {
namespace {

constexpr int segments = 48;

MeshData convex_mesh(const JPH::ConvexHullShape& hull) {
    MeshData mesh;
    for (JPH::uint point = 0; point < hull.GetNumPoints(); ++point) {
        mesh.vertices.push_back({from_jolt(hull.GetPoint(point) + hull.GetCenterOfMass())});
    }
    std::array<JPH::uint, JPH::ConvexHullShape::cMaxPointsInHull> corners{};
    for (JPH::uint face = 0; face < hull.GetNumFaces(); ++face) {
        const JPH::uint count = hull.GetFaceVertices(face, corners.size(), corners.data());
        for (JPH::uint last = 2; last < count; ++last) {
            mesh.indices.insert(mesh.indices.end(), {corners[0], corners[last - 1], corners[last]});
        }
    }
    return mesh;
}

}  // namespace

Voxels voxelize(const JPH::Shape& shape, float unit, const VoxelizeOptions& options) {
    const Vec3 size = from_jolt(shape.GetLocalBounds().GetSize());
    MeshData mesh;
    if (shape.GetSubType() == JPH::EShapeSubType::ConvexHull) {
        mesh.append(convex_mesh(static_cast<const JPH::ConvexHullShape&>(shape)), {}, Vec3(unit));
    } else if (shape.GetSubType() == JPH::EShapeSubType::Box) {
        mesh = box_mesh(size * unit);
    } else {
        // Facets cut inside a round shape, so the mesh grows to make up the volume.
        const MeshData round = capsule_mesh(size.x / 2, std::max(size.y, size.x), segments);
        mesh.append(round, {}, Vec3(unit * static_cast<float>(std::cbrt(shape.GetVolume() / Solid(round).volume()))));
    }
    return voxelize(mesh, options);
}

Voxels voxelize(const CollisionShape& shape, const VoxelizeOptions& options) {
    if (const auto* triangles = std::get_if<MeshShape>(&shape)) {
        return voxelize(triangles->mesh, options);
    }
    const Simulation::Library library;
    return voxelize(*make_shape(shape, 1), 1, options);
}

}  // namespace farshore
